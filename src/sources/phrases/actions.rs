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
    BeforeDay,
    BeforeDoneDay,
    AfterDoneDay,
    Honorifics,
    Surnames,
    DoubtfulSurnames,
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
        for part in owners::split(text) {
            for name in self.people_in(&part) {
                let name = self.without_honorific(name);
                if !self.is_blank(name) && !owners::includes(known, name) {
                    known.push(name.into());
                }
            }
        }
    }

    /// Whether a surname or an honorific shows that this is someone's name.
    pub fn is_person(&self, name: &str) -> bool {
        self.prefix(ActionValue::Surnames, name).is_some() || self.without_honorific(name) != name
    }

    /// A space parts `张三 李四`, where each word has a surname, but not `山田 太郎`.
    fn people_in<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let words: Vec<&str> = text.split(' ').collect();
        let is_chinese = words.iter().any(|word| self.has_short_surname(word));
        for word in &words {
            let is_doubtful = self.prefix(ActionValue::DoubtfulSurnames, word).is_some();
            let is_person = self.is_person(word) || is_chinese && is_doubtful;
            if !is_person || word.chars().count() == 1 {
                return vec![text];
            }
        }
        words
    }

    /// One of a single character, as Chinese names have.
    fn has_short_surname(&self, name: &str) -> bool {
        let length = self.prefix(ActionValue::Surnames, name);
        length.is_some_and(|length| name[..length].chars().count() == 1)
    }

    fn without_honorific<'a>(&self, name: &'a str) -> &'a str {
        for honorific in self.list(ActionValue::Honorifics) {
            if let Some(bare) = name.strip_suffix(honorific.as_str()) {
                return bare.trim_end();
            }
        }
        name
    }
}

fn key(name: &str) -> String {
    plain_name(&name.nfkc().collect::<String>())
}

fn keyed<T: Copy>(names: &[String], meaning: T) -> impl Iterator<Item = (String, T)> {
    let entries = names.iter().map(move |name| (key(name), meaning));
    entries.filter(|(key, _)| !key.is_empty())
}
