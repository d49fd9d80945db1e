//! Reading and writing the baseline's file.

use super::BASELINE_FILE;
use super::entry::{Entry, line_of};
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::files;
use crate::sources::{decode, read_bytes};
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

const HEADER: &str = "\
# Old problems that `zenrei check` lets pass, one to a line. Commit this file.
# `zenrei check --update-baseline` removes those that are mended, and never adds any.
# When you rename a write-up, change its path here too.
";
const CONFLICT_MARKS: [&str; 4] = ["<<<<<<<", "|||||||", "=======", ">>>>>>>"];

pub struct Baseline {
    pub(super) lines: Vec<Line>,
    line_end: &'static str,
}

pub(super) struct Line {
    text: String,
    /// `None` for a comment or an empty line.
    pub entry: Option<Entry>,
}

impl Baseline {
    /// Holds all of `problems` that may be excused.
    pub fn of(problems: &[&Diagnostic]) -> Self {
        let mut recorded: Vec<String> = problems.iter().copied().filter_map(line_of).collect();
        recorded.sort();

        let mut lines = Vec::new();
        for text in HEADER.lines().map(String::from) {
            lines.push(Line { text, entry: None });
        }
        for text in recorded {
            let entry = Entry::parse(&text);
            lines.push(Line { text, entry });
        }
        Self {
            lines,
            line_end: "\n",
        }
    }

    /// `None` if the site has none.
    pub fn read(root: &Path) -> Result<Option<Self>, Diagnostic> {
        let path = root.join(BASELINE_FILE);
        if path.symlink_metadata().is_err() {
            return Ok(None);
        }

        let bytes = read_bytes(&path, BASELINE_FILE).map_err(unreadable)?;
        let text = decode(&bytes, BASELINE_FILE).map_err(unreadable)?;
        let line_end = if bytes.contains(&b'\r') { "\r\n" } else { "\n" };

        let mut lines = Vec::new();
        for (index, line) in text.lines().enumerate() {
            lines.push(Line::parse(line, index + 1)?);
        }
        Ok(Some(Self { lines, line_end }))
    }

    pub fn entry_count(&self) -> usize {
        let entries = self.lines.iter().filter(|line| line.entry.is_some());
        entries.count()
    }

    /// Replaces the file in one step, since a line that is lost can never be recorded again.
    pub fn write(&self, root: &Path) -> io::Result<()> {
        let mut text = String::new();
        for line in &self.lines {
            text.push_str(&line.text);
            text.push_str(self.line_end);
        }

        // Made this way, it has the permissions of any new file, and not a temporary one's.
        let mut file = tempfile::Builder::new().make_in(root, |path| File::create_new(path))?;
        file.write_all(text.as_bytes())?;
        files::persist(file, &root.join(BASELINE_FILE))
    }
}

impl Line {
    /// `number` counts from 1.
    fn parse(text: &str, number: usize) -> Result<Self, Diagnostic> {
        let trimmed = text.trim();
        let mut line = Self {
            text: text.into(),
            entry: None,
        };
        if trimmed.is_empty() || trimmed.starts_with('#') {
            return Ok(line);
        }

        line.entry = Entry::parse(trimmed);
        if line.entry.is_some() {
            return Ok(line);
        }

        let mut problem = fault_in(trimmed);
        problem.position = Some((number as u32, 1));
        Err(problem)
    }
}

fn fault_in(line: &str) -> Diagnostic {
    if CONFLICT_MARKS.iter().any(|mark| line.starts_with(mark)) {
        let hint = "keep the lines of both sides, remove the marks, \
                    and run `zenrei check --update-baseline`";
        return damaged("the baseline has an unresolved merge conflict").hint(hint);
    }

    let checks = Problem::LESSER.map(Problem::name).join(", ");
    let hint = format!("a line is `FILE: CHECK: MESSAGE`, where CHECK is one of: {checks}");
    damaged("this is not a problem that a baseline can hold").hint(hint)
}

fn damaged(message: &str) -> Diagnostic {
    Diagnostic::new(Problem::DamagedBaseline, BASELINE_FILE, message)
}

/// Unlike a source that cannot be read, this stops no build.
fn unreadable(problem: Diagnostic) -> Diagnostic {
    Diagnostic {
        problem: Problem::DamagedBaseline,
        ..problem.hint("restore it from version control")
    }
}
