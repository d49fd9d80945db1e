//! The baseline: old problems that were recorded once, and that `check` lets pass.
//!
//! Each line excuses one problem, so a second one like it fails. Lines are only ever removed, and
//! the file stays when it is empty, or else the next update would record everything anew.

mod entry;
mod file;

pub use file::Baseline;

use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::paths::on_disk;
use entry::Entry;
use rustc_hash::FxHashMap;
use serde::Serialize;
use std::collections::BTreeSet;
use std::path::Path;

pub const BASELINE_FILE: &str = "zenrei-baseline.txt";

/// A site's problems, less those that its baseline excuses.
pub struct Sifted {
    pub problems: Vec<Diagnostic>,
    /// `None` without a baseline that can be read.
    pub tally: Option<Tally>,
    /// The indexes of the baseline's lines whose problems are mended.
    mended_lines: BTreeSet<usize>,
    /// Files that the baseline names, and that may have been renamed.
    lost_files: BTreeSet<String>,
}

#[derive(Clone, Copy, Serialize)]
pub struct Tally {
    /// Old problems that are still there.
    pub remaining: usize,
    /// Those that are not, and that the baseline still holds.
    pub mended: usize,
}

impl Sifted {
    /// Sifts by the site's own baseline, if it has one. `problems` are without repeats.
    pub fn of_site(root: &Path, problems: &[&Diagnostic]) -> Self {
        match Baseline::read(root) {
            Ok(Some(baseline)) => baseline.sift(root, problems),
            Ok(None) => Self::excusing_none(problems),
            Err(damage) => {
                // Which are old cannot be told, and hundreds of them would bury the cause.
                let mut sifted = Self::excusing_none(problems);
                sifted.problems.retain(|found| !found.problem.is_lesser());
                sifted.problems.push(damage);
                sifted
            }
        }
    }

    pub fn excusing_none(problems: &[&Diagnostic]) -> Self {
        Self {
            problems: problems.iter().copied().cloned().collect(),
            tally: None,
            mended_lines: BTreeSet::new(),
            lost_files: BTreeSet::new(),
        }
    }

    /// For a run in which a problem may be absent without having been mended.
    pub fn forget_absent(&mut self) {
        self.mended_lines.clear();
        self.lost_files.clear();
        if let Some(tally) = &mut self.tally {
            tally.mended = 0;
        }
    }

    /// What a report says of the baseline. None of it fails the check.
    pub fn notes(&self) -> Vec<Diagnostic> {
        let Some(Tally { remaining, mended }) = self.tally else {
            return Vec::new();
        };

        let mut notes = Vec::new();
        if remaining > 0 {
            let message = format!("old problems that remain: {remaining}");
            notes.push(note(message).hint("`zenrei check --no-baseline` shows them"));
        }
        if mended > 0 {
            let message = format!("old problems that are mended: {mended}");
            let hint = "run `zenrei check --update-baseline`, so that they cannot come back";
            notes.push(note(message).hint(hint));
        }
        for file in &self.lost_files {
            let message = format!("the baseline names {file}, which no longer exists");
            notes.push(note(message).hint("if it was renamed, change its path in the baseline"));
        }
        notes
    }
}

fn note(message: String) -> Diagnostic {
    Diagnostic::new(Problem::Baseline, BASELINE_FILE, message)
}

impl Baseline {
    fn sift(&self, root: &Path, problems: &[&Diagnostic]) -> Sifted {
        let mut unused_lines: FxHashMap<&Entry, Vec<usize>> = FxHashMap::default();
        for (index, line) in self.lines.iter().enumerate() {
            if let Some(entry) = &line.entry {
                unused_lines.entry(entry).or_default().push(index);
            }
        }

        let mut sifted = Sifted::excusing_none(&[]);
        let mut new_entries = Vec::new();
        let mut remaining = 0;
        let entries: Vec<Option<Entry>> = problems.iter().copied().map(Entry::of).collect();
        for (&found, entry) in problems.iter().zip(&entries) {
            let lines = entry.as_ref().and_then(|entry| unused_lines.get_mut(entry));
            if lines.and_then(Vec::pop).is_some() {
                remaining += 1;
            } else {
                sifted.problems.push(found.clone());
                new_entries.extend(entry);
            }
        }

        // A renamed file cannot be told from a new one, so its problems fail. But its lines are
        // kept meanwhile, for their paths to be corrected.
        for (entry, lines) in unused_lines {
            if lines.is_empty() {
                continue;
            }
            let may_have_moved = new_entries.iter().any(|new| new.is_like(entry));
            if may_have_moved && !on_disk(root, &entry.file).exists() {
                sifted.lost_files.insert(entry.file.clone());
            } else {
                sifted.mended_lines.extend(lines);
            }
        }

        let mended = sifted.mended_lines.len();
        sifted.tally = Some(Tally { remaining, mended });
        sifted
    }

    /// Removes the lines of mended problems, and returns how many. Comments stay.
    pub fn shrink(&mut self, root: &Path, problems: &[&Diagnostic]) -> usize {
        let mended_lines = self.sift(root, problems).mended_lines;
        for &index in mended_lines.iter().rev() {
            self.lines.remove(index);
        }
        mended_lines.len()
    }
}
