//! The words by which follow-ups are read. They are in `phrases/actions.toml`.

use super::plain_name;
use crate::text::owners;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use unicode_normalization::UnicodeNormalization;

/// What a label or a column tells of an action.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ActionField {
    Task,
    Owner,
    Due,
    Status,
    DoneOn,
    Ticket,
}

/// The lists under `[values]`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ActionValue {
    Done,
    Open,
    DoneMarks,
    OpenMarks,
    Yes,
    None,
    BeforeDue,
    AfterDue,
    BeforeObject,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ActionFile {
    labels: BTreeMap<ActionField, Vec<String>>,
    columns: BTreeMap<ActionField, Vec<String>>,
    values: BTreeMap<ActionValue, Vec<String>>,
}

#[derive(Default)]
pub struct ActionWords {
    labels: FxHashMap<String, ActionField>,
    columns: FxHashMap<String, ActionField>,
    /// Whether each word means done.
    states: FxHashMap<String, bool>,
    /// In lower case, the longest first.
    values: BTreeMap<ActionValue, Vec<String>>,
}

impl ActionWords {
    pub(super) fn new(files: Vec<ActionFile>) -> Self {
        let mut words = Self::default();
        for file in files {
            for (field, names) in file.labels {
                words.labels.extend(keyed(&names, field));
            }
            for (field, names) in file.columns {
                words.columns.extend(keyed(&names, field));
            }
            for (value, names) in file.values {
                if matches!(value, ActionValue::Done | ActionValue::Open) {
                    words
                        .states
                        .extend(keyed(&names, value == ActionValue::Done));
                }

                let list = words.values.entry(value).or_default();
                list.extend(names.iter().map(|name| name.to_lowercase()));
                list.retain(|name| !name.is_empty());
                list.sort_by_key(|name| Reverse(name.len()));
            }
        }
        words
    }

    pub fn label(&self, name: &str) -> Option<ActionField> {
        self.labels.get(&key(name)).copied()
    }

    /// A heading may be in two languages, as `担当 / Owner` is.
    pub fn column(&self, heading: &str) -> Option<ActionField> {
        heading.split(['/', '／']).find_map(|name| {
            let column = self.columns.get(&key(name)).copied();
            column.or_else(|| self.label(name))
        })
    }

    /// Whether the word means done, if it names a state at all.
    pub fn state(&self, word: &str) -> Option<bool> {
        self.states.get(&key(word)).copied()
    }

    pub fn list(&self, value: ActionValue) -> &[String] {
        self.values.get(&value).map_or(&[], Vec::as_slice)
    }

    pub fn is(&self, value: ActionValue, text: &str) -> bool {
        self.list(value).contains(&text.trim().to_lowercase())
    }

    /// The length of the list's word that `text` starts with.
    pub fn prefix(&self, value: ActionValue, text: &str) -> Option<usize> {
        for word in self.list(value) {
            let start = text.get(..word.len());
            if start.is_some_and(|start| start.eq_ignore_ascii_case(word)) {
                return Some(word.len());
            }
        }
        None
    }

    /// As `TBD` and `—` are.
    pub fn is_blank(&self, text: &str) -> bool {
        let text = text.trim_matches(|ch: char| !ch.is_alphanumeric() || ch == 'ー');
        text.is_empty() || self.is(ActionValue::None, text)
    }

    /// Adds those whom `text` names, unless they are there already.
    pub fn add_owners(&self, text: &str, known: &mut Vec<String>) {
        if self.is_blank(text) {
            return;
        }
        for name in owners::split(text) {
            if !self.is_blank(&name) && !owners::includes(known, &name) {
                known.push(name);
            }
        }
    }
}

fn key(name: &str) -> String {
    plain_name(&name.nfkc().collect::<String>())
}

fn keyed<T: Copy>(names: &[String], meaning: T) -> impl Iterator<Item = (String, T)> {
    let entries = names.iter().map(move |name| (key(name), meaning));
    entries.filter(|(key, _)| !key.is_empty())
}
