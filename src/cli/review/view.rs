//! What the review page is told after each action. `page/server.js` has the same shapes.

use super::sheet::Step;
use serde::Serialize;

#[derive(Serialize)]
pub struct View {
    pub total: usize,
    /// With the one that is shown.
    pub left: usize,
    pub can_undo: bool,
    pub sheet: Option<Sheet>,
    /// In the sheet's place, once none is left.
    pub ending: Option<Ending>,
    pub notice: Option<Notice>,
}

/// One write-up, with what is asked of it.
#[derive(Serialize)]
pub struct Sheet {
    pub source: String,
    /// As text, since JavaScript's numbers are too small for it.
    pub hash: String,
    pub title: String,
    pub lang: &'static str,
    pub html: String,
    pub steps: Vec<Step>,
}

#[derive(Default, Serialize)]
pub struct Ending {
    pub saved: usize,
    pub notes: usize,
    pub skipped: Vec<Leftover>,
    pub unfinished: Vec<Leftover>,
}

#[derive(Serialize)]
pub struct Leftover {
    pub source: String,
    pub title: String,
    /// The keys of the answers that were not given.
    pub empty: Vec<String>,
}

/// What came of the action.
#[derive(Serialize)]
pub struct Notice {
    /// A key of `[review]` in `locales/`.
    label: &'static str,
    source: String,
    detail: String,
    is_problem: bool,
}

impl Notice {
    pub fn done(label: &'static str, source: &str) -> Self {
        Self {
            is_problem: false,
            ..Self::problem(label, source, "")
        }
    }

    pub fn problem(label: &'static str, source: &str, detail: impl ToString) -> Self {
        Self {
            label,
            source: source.into(),
            detail: detail.to_string(),
            is_problem: true,
        }
    }
}
