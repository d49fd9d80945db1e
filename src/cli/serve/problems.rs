//! The problems of a preview, for its pages to show: those that `check --drafts` would report.

use crate::base::diagnostic::Diagnostic;
use crate::base::paths::OutputPath;
use crate::pipeline::Outcome;
use crate::report::baseline::Sifted;
use crate::report::{self, Description};
use crate::sources::CONTENT_FOLDER;
use rustc_hash::FxHashMap;
use serde::Serialize;
use std::path::{Path, PathBuf};

/// They are located only when a page asks, since that reads their files again.
#[derive(Default)]
pub struct Problems {
    root: PathBuf,
    diagnostics: Vec<Diagnostic>,
    /// By the write-up's file, as diagnostics name it.
    pages: FxHashMap<String, OutputPath>,
}

/// What one page is told.
#[derive(Serialize)]
pub struct Listing {
    own: Vec<Listed>,
    /// Only those on this page, since they fail no check.
    notes: Vec<Listed>,
    other_count: usize,
    /// Empty unless they were asked for.
    others: Vec<Listed>,
}

#[derive(Serialize)]
struct Listed {
    #[serde(flatten)]
    description: Description,
    /// The address of the file's page, if it has one.
    url: Option<String>,
}

impl Problems {
    pub fn of(root: &Path, outcome: Outcome) -> Self {
        let mut diagnostics = Sifted::of_site(root, &report::distinct(&outcome.problems)).problems;
        diagnostics
            .retain(|found| found.problem.fails_check() || found.problem.is_note_to_author());

        let mut pages = FxHashMap::default();
        for (source, path) in outcome.page_paths {
            pages.insert(format!("{CONTENT_FOLDER}/{source}"), path);
        }
        Self {
            root: root.to_owned(),
            diagnostics,
            pages,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.diagnostics.is_empty()
    }

    pub fn seen_from(&self, page: &OutputPath, with_others: bool) -> Listing {
        let (own, mut others): (Vec<&Diagnostic>, Vec<&Diagnostic>) = self
            .diagnostics
            .iter()
            .partition(|found| self.pages.get(&found.file) == Some(page));

        let (own, notes) = own
            .into_iter()
            .partition(|found| found.problem.fails_check());
        others.retain(|found| found.problem.fails_check());

        let other_count = others.len();
        if !with_others {
            others.clear();
        }
        Listing {
            own: self.listed(own),
            notes: self.listed(notes),
            other_count,
            others: self.listed(others),
        }
    }

    fn listed(&self, diagnostics: Vec<&Diagnostic>) -> Vec<Listed> {
        if diagnostics.is_empty() {
            return Vec::new();
        }

        let mut listed = Vec::new();
        for found in report::locate(&self.root, diagnostics) {
            let description = found.description();
            let page = self.pages.get(&description.file);
            let url = page.map(|path| format!("/{}", path.url()));
            listed.push(Listed { description, url });
        }
        listed
    }
}
