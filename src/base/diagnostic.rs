//! Problems in a site, as data. `report` turns them into text.

use serde::{Deserialize, Serialize};
use std::ops::Range;

/// A name is suggested if one edit in so many of its characters gives what was written.
const CHARS_PER_EDIT: usize = 3;
const MAX_LISTED_NAMES: usize = 20;

/// What kind of thing is wrong. Reports for CI systems give these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Problem {
    Configuration,
    File,
    FrontMatter,
    Template,
    Output,
    Credential,
    BrokenLink,
    MissingField,
    Inconsistent,
    StaleTranslation,
    NoDuration,
    GuessedDate,
    OutdatedStatus,
    UnclosedComment,
    UnclearComment,
    MisplacedDraft,
    Unexamined,
    UnknownFolder,
    DamagedBaseline,
    /// No problem, but a note on the old ones that were let pass.
    Baseline,
}

impl Problem {
    /// Those that a build only counts. They are all that a baseline can excuse.
    pub const LESSER: [Self; 4] = [
        Self::BrokenLink,
        Self::MissingField,
        Self::Inconsistent,
        Self::StaleTranslation,
    ];

    pub fn is_lesser(self) -> bool {
        Self::LESSER.contains(&self)
    }

    /// As serde writes it, such as `broken-link`.
    pub fn name(self) -> String {
        let name = serde_json::json!(self);
        name.as_str().unwrap_or_default().into()
    }

    /// The others fail only `check`: a site with a broken link is better than no site at 3 a.m.
    pub fn stops_build(self) -> bool {
        matches!(
            self,
            Self::Configuration
                | Self::File
                | Self::FrontMatter
                | Self::Template
                | Self::Output
                | Self::UnclearComment
        )
    }

    /// A file that cannot be examined is only listed, since nobody could mend that.
    pub fn fails_check(self) -> bool {
        !self.is_note_to_author() && !matches!(self, Self::Unexamined | Self::Baseline)
    }

    /// No problem, but something that the author of a write-up may not have meant.
    pub fn is_note_to_author(self) -> bool {
        matches!(
            self,
            Self::NoDuration | Self::GuessedDate | Self::OutdatedStatus
        )
    }

    /// A draft may be unfinished. But a credential in it is still in the repository, and a page
    /// may be hidden by a line that was not meant to.
    pub fn counts_in_drafts(self) -> bool {
        matches!(self, Self::Credential | Self::MisplacedDraft)
    }

    /// Whether a build shows it in full, because it stops the build, or changes what is published
    /// or reported.
    pub fn is_shown_by_build(self) -> bool {
        self.fails_check() && !self.is_lesser()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Diagnostic {
    pub problem: Problem,
    /// Relative to the site's folder, or as the user gave it.
    pub file: String,
    /// Bytes of the file's text, as `sources::read_text` gives it.
    pub span: Option<Range<usize>>,
    /// The line and column, from 1, where a library gives no span.
    pub position: Option<(u32, u32)>,
    pub message: String,
    pub hint: Option<String>,
}

impl Diagnostic {
    pub fn new(problem: Problem, file: impl Into<String>, message: impl Into<String>) -> Self {
        Self {
            problem,
            file: file.into(),
            span: None,
            position: None,
            message: message.into(),
            hint: None,
        }
    }

    /// Points it at some bytes of the file.
    pub fn at(self, span: impl Into<Option<Range<usize>>>) -> Self {
        Self {
            span: span.into(),
            ..self
        }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self {
            hint: Some(hint.into()),
            ..self
        }
    }
}

/// Lets `?` pass one problem on from a function that may report several.
impl From<Diagnostic> for Vec<Diagnostic> {
    fn from(problem: Diagnostic) -> Self {
        vec![problem]
    }
}

/// The hint for a `wrong` value: the closest of the `allowed` ones, or else all of them.
pub fn suggest<'a>(wrong: &str, allowed: impl IntoIterator<Item = &'a str>) -> String {
    let allowed: Vec<&str> = allowed.into_iter().collect();
    let wrong = wrong.to_lowercase();

    let closest = allowed
        .iter()
        .map(|name| (strsim::osa_distance(&wrong, &name.to_lowercase()), name))
        .min();
    if let Some((edits, name)) = closest
        && edits * CHARS_PER_EDIT <= name.chars().count()
    {
        return format!("did you mean `{name}`?");
    }

    if allowed.len() > MAX_LISTED_NAMES {
        format!("use one of: {}, …", allowed[..MAX_LISTED_NAMES].join(", "))
    } else {
        format!("use one of: {}", allowed.join(", "))
    }
}
