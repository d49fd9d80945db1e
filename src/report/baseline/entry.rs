//! One line of the baseline: `content/a.md: missing-field: MESSAGE`.

use crate::base::diagnostic::{Diagnostic, Problem};
use crate::privacy::secrets;
use crate::report::printable;
use crate::sources::masked_name;
use crate::text::regex;
use regex::Regex;
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;

/// The file, the check and the message. A file's name may have colons of its own.
static LINE: LazyLock<Regex> = LazyLock::new(|| {
    let checks = Problem::LESSER.map(Problem::name).join("|");
    regex(&format!(
        r"(?x)
        ^ (?<file> .+? ) :\s+       # content/a.md:
        (?<check> {checks} ) :\s+   # missing-field:
        (?<message> .+ ) $          # `fix` is missing, and zenrei.toml requires it
        "
    ))
});

/// What tells one problem from another. It has no line number, since edits move lines, and none of
/// the message's own words, which a later zenrei may change.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Entry {
    pub file: String,
    check: String,
    /// What the message has in backticks: the field, or the link's target.
    subjects: Vec<String>,
}

impl Entry {
    /// `None` if the line is not that of a problem which may be excused.
    pub fn parse(line: &str) -> Option<Self> {
        let line: String = line.trim().nfc().collect();
        let parts = LINE.captures(&line)?;
        let in_backticks = parts["message"].split('`').skip(1).step_by(2);

        Some(Self {
            file: parts["file"].replace('\\', "/"),
            check: parts["check"].into(),
            subjects: in_backticks.map(String::from).collect(),
        })
    }

    /// By way of its line, so that whatever is recorded is recognised again.
    pub fn of(found: &Diagnostic) -> Option<Self> {
        Self::parse(&line_of(found)?)
    }

    /// Whether they are the same but for their files.
    pub fn is_like(&self, other: &Self) -> bool {
        self.check == other.check && self.subjects == other.subjects
    }
}

/// `None` for a problem that is never excused.
pub fn line_of(found: &Diagnostic) -> Option<String> {
    if !found.problem.is_lesser() {
        return None;
    }

    // Even the examples that the site allows are masked, since it may cease to allow them.
    let (file, _) = masked_name(&found.file, &[]);
    let (message, _) = secrets::mask(found.message.clone(), &[]);
    let line = format!("{file}: {}: {message}", found.problem.name());
    Some(printable(&line).nfc().collect())
}
