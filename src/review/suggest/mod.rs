//! What a write-up's text suggests for the fields that it leaves unstated.

mod components;
mod kinds;
mod summaries;

use super::{Field, Pending, fields};
use crate::privacy::secrets::MASK;
use crate::sources::config::Vocabulary;
use crate::sources::history::FirstCommits;
use crate::sources::{CONTENT_FOLDER, Site, SourceFile};
use crate::writeup::infer::{Alternatives, Reading, Weights};
use crate::writeup::markdown::BlockKind;
use crate::writeup::{Body, Finding};
use components::Components;
use kinds::{Kinds, MAX_SUMMARIES, Places};
use serde::Serialize;
use std::cell::LazyCell;
use std::sync::OnceLock;

/// Each list has the best first, and is empty for what is stated.
#[derive(Debug, Default, Serialize)]
pub struct Suggestions {
    pub symptom: Vec<String>,
    pub cause: Vec<String>,
    pub fix: Vec<String>,
    pub workaround: Vec<String>,
    pub component: Vec<String>,
    pub symptom_kind: Vec<String>,
    pub cause_kind: Vec<String>,
    pub fix_kind: Vec<String>,
    pub date: Vec<String>,
}

/// What the suggestions for all of a site's write-ups draw on.
pub struct Suggester<'a> {
    site: &'a Site,
    /// For each of [`Vocabulary::ALL`].
    kinds: [Kinds; Vocabulary::ALL.len()],
    components: Components,
    writeups: &'a [SourceFile],
    /// Git is asked only once a write-up has no date.
    first_commits: OnceLock<FirstCommits>,
}

impl<'a> Suggester<'a> {
    pub fn new(site: &'a Site, writeups: &'a [SourceFile]) -> Self {
        Self {
            site,
            kinds: Vocabulary::ALL.map(|vocabulary| Kinds::new(vocabulary, site)),
            components: Components::new(site, writeups),
            writeups,
            first_commits: OnceLock::new(),
        }
    }

    pub fn suggest(&self, page: &Pending) -> Suggestions {
        let title = &page.writeup.version.title;
        let reading = Reading::new(title, &page.body.blocks, &self.site.phrases);
        let passages = LazyCell::new(|| reading.alternatives(Weights::built_in()));
        let text = Text::of(&page.body);

        let mut suggestions = Suggestions::default();
        for &field in &page.unstated {
            let mut offered = match field {
                Field::Summary(finding) => summaries::suggest(finding, &page.writeup, &passages),
                Field::Kind(vocabulary) => self.kinds_of(vocabulary, page, &text, &passages),
                Field::Component => self.components.suggest(page, &text),
                Field::Date => Vec::from_iter(self.first_day(&page.source)),
            };
            offered.retain(|text| !text.contains(MASK));
            *suggestions.of(field) = offered;
        }
        suggestions
    }

    fn first_day(&self, source: &str) -> Option<String> {
        let file = self.writeups.iter().find(|file| file.name == source)?;
        let content = self.site.root.join(CONTENT_FOLDER);
        let first_commits = self
            .first_commits
            .get_or_init(|| FirstCommits::of(&content));
        first_commits.day(&file.path)
    }

    fn kinds_of(
        &self,
        vocabulary: Vocabulary,
        page: &Pending,
        text: &Text,
        passages: &Alternatives,
    ) -> Vec<String> {
        let version = &page.writeup.version;
        let finding = Finding::from(vocabulary);
        let (summaries, prose) = match fields::stated(&page.writeup, finding) {
            // The author's own words outweigh the title, and the rest has no say against them.
            Some(stated) => (vec![stated.to_owned(); MAX_SUMMARIES], ""),
            None => (
                summaries::suggest(finding, &page.writeup, passages),
                text.prose.as_str(),
            ),
        };

        self.kinds[vocabulary as usize].suggest(&Places {
            title: &version.title,
            summaries: &summaries,
            prose,
        })
    }
}

/// All that a page shows, a line for each block.
#[derive(Default)]
struct Text {
    prose: String,
    code: String,
}

impl Text {
    fn of(body: &Body) -> Self {
        let mut text = Self::default();
        for block in &body.blocks {
            let part = match block.kind {
                BlockKind::Code { .. } => &mut text.code,
                _ => &mut text.prose,
            };
            part.extend([&block.text, "\n"]);
        }
        text
    }
}

impl Suggestions {
    fn of(&mut self, field: Field) -> &mut Vec<String> {
        match field {
            Field::Summary(Finding::Symptom) => &mut self.symptom,
            Field::Summary(Finding::Cause) => &mut self.cause,
            Field::Summary(Finding::Fix) => &mut self.fix,
            Field::Summary(Finding::Workaround) => &mut self.workaround,
            Field::Kind(Vocabulary::Symptom) => &mut self.symptom_kind,
            Field::Kind(Vocabulary::Cause) => &mut self.cause_kind,
            Field::Kind(Vocabulary::Fix) => &mut self.fix_kind,
            Field::Component => &mut self.component,
            Field::Date => &mut self.date,
        }
    }
}
