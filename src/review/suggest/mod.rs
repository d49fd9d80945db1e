//! What a write-up's text suggests for the fields that it leaves unstated.

use super::{Field, Pending};
use crate::privacy::secrets::MASK;
use crate::sources::config::Vocabulary;
use crate::sources::{Site, SourceFile};
use crate::writeup::Finding;
use crate::writeup::infer::{Reading, Weights};
use serde::Serialize;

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
}

impl<'a> Suggester<'a> {
    pub fn new(site: &'a Site, _writeups: &[SourceFile]) -> Self {
        Self { site }
    }

    pub fn suggest(&self, page: &Pending) -> Suggestions {
        let title = &page.writeup.version.title;
        let reading = Reading::new(title, &page.body.blocks, &self.site.phrases);
        let texts = reading.alternatives(Weights::built_in());

        let mut suggestions = Suggestions::default();
        for &field in &page.unstated {
            let mut offered = match field {
                Field::Summary(finding) => texts[finding as usize].clone(),
                Field::Kind(vocabulary) => {
                    let kinds = self.site.labels.kinds(vocabulary);
                    kinds.take(3).map(String::from).collect()
                }
                Field::Component | Field::Date => Vec::new(),
            };
            offered.retain(|text| !text.contains(MASK));
            *suggestions.of(field) = offered;
        }
        suggestions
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
