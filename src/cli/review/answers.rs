//! From what was accepted on the review page to changes of front matter.

use super::sheet::{Choice, Shape, Step};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;

const COMMAS: [char; 3] = [',', '，', '、'];

#[derive(Deserialize)]
pub struct Answers {
    /// The write-up is not an incident.
    #[serde(default, rename = "note")]
    pub is_note: bool,
    /// By the keys of [`Choice`]s. A blank is no answer.
    #[serde(default, rename = "answers")]
    texts: BTreeMap<String, String>,
}

impl Answers {
    /// Only what `steps` ask for, so what an author stated is never replaced.
    pub fn changes(&self, steps: &[Step]) -> Map<String, Value> {
        let mut changes = Map::new();
        if self.is_note {
            changes.insert("kind".into(), "note".into());
        }

        for step in steps.iter().filter(|step| self.applies(step)) {
            if let Some(kind) = step.kind.as_ref().and_then(|kind| self.to(kind)) {
                set_part(&mut changes, &step.field, "kind", kind);
            }
            let Some(text) = self.to(&step.value) else {
                continue;
            };

            match step.shape {
                Shape::Passage if step.kind.is_some() => {
                    set_part(&mut changes, &step.field, "summary", text);
                }
                // The one finding that has no kind is the workaround, a part of the fix.
                Shape::Passage => set_part(&mut changes, "fix", &step.field, text),
                Shape::Names => {
                    changes.insert(step.field.clone(), names_in(text).into());
                }
                Shape::Line | Shape::Choice => {
                    changes.insert(step.field.clone(), text.into());
                }
            }
        }
        changes
    }

    /// The keys of what was asked and not answered.
    pub fn left_empty(&self, steps: &[Step]) -> Vec<String> {
        let mut keys = Vec::new();
        for step in steps {
            if step.is_asked() && self.applies(step) {
                let empty = step
                    .open_choices()
                    .filter(|choice| self.to(choice).is_none());
                keys.extend(empty.map(|choice| choice.key.clone()));
            }
        }
        keys
    }

    fn applies(&self, step: &Step) -> bool {
        !self.is_note || step.for_note
    }

    fn to(&self, choice: &Choice) -> Option<&str> {
        let text = self.texts.get(&choice.key)?.trim();
        if choice.stated.is_some() || text.is_empty() {
            return None;
        }
        Some(text)
    }
}

fn set_part(changes: &mut Map<String, Value>, finding: &str, part: &str, text: &str) {
    changes.entry(finding).or_insert(json!({}))[part] = text.into();
}

fn names_in(text: &str) -> Vec<&str> {
    let names = text.split(COMMAS).map(str::trim);
    names.filter(|name| !name.is_empty()).collect()
}
