//! Turns of phrase that show what a sentence is for. The lists are in `phrases/cues.toml`.

use super::Finder;
use crate::base::diagnostic::{Diagnostic, Problem, suggest};
use std::collections::BTreeMap;

/// Some of the lists, as a bit for each.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct CueSet(u64);

pub struct Cues {
    /// The names of the lists, in the order of their bits.
    lists: Vec<String>,
    /// Each phrase, and the lists that have it.
    phrases: Finder<CueSet>,
}

impl CueSet {
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl Cues {
    /// The first file is the built-in one, whose lists alone have weights.
    pub(super) fn new(files: Vec<BTreeMap<String, Vec<String>>>) -> Result<Self, Diagnostic> {
        let lists: Vec<String> = files[0].keys().cloned().collect();
        assert!(
            lists.len() <= u64::BITS as usize,
            "a set has a bit for each list"
        );

        let mut phrases: BTreeMap<String, CueSet> = BTreeMap::new();
        for (list, listed) in files.iter().flatten() {
            let Ok(bit) = lists.binary_search(list) else {
                let message = format!("unknown list `{list}`");
                let unknown = Diagnostic::new(Problem::Configuration, "phrases/cues.toml", message);
                return Err(unknown.hint(suggest(list, lists.iter().map(String::as_str))));
            };
            for phrase in listed.iter().filter(|phrase| !phrase.is_empty()) {
                phrases.entry(phrase.to_ascii_lowercase()).or_default().0 |= 1 << bit;
            }
        }
        Ok(Self {
            lists,
            phrases: Finder::new(phrases),
        })
    }

    /// Each phrase in `text`, and its lists. The longest counts, so 解決しない is not 解決し.
    pub fn find<'a>(&'a self, text: &str) -> impl Iterator<Item = (&'a str, CueSet)> {
        let found = self.phrases.find(text);
        found.map(|found| (found.phrase, *found.meaning))
    }

    /// Whether `text` is no more than a word such as 未定 or `TBD`.
    pub fn is_placeholder(&self, text: &str) -> bool {
        let placeholder = self.named(&["placeholder"]);
        let mut found = self.find(text);
        found.any(|(phrase, lists)| lists.meets(placeholder) && phrase.len() == text.len())
    }

    /// The lists that have a phrase of `text`.
    pub fn of(&self, text: &str) -> CueSet {
        self.find(text)
            .fold(CueSet::default(), |all, (_, lists)| all.union(lists))
    }

    /// The built-in lists of these names.
    pub fn named(&self, names: &[&str]) -> CueSet {
        let mut set = CueSet::default();
        for name in names {
            let bit = self
                .lists
                .iter()
                .position(|list| list == name)
                .expect("a built-in list");
            set.0 |= 1 << bit;
        }
        set
    }

    pub fn names(&self, set: CueSet) -> impl Iterator<Item = &str> {
        let mut rest = set.0;
        std::iter::from_fn(move || {
            let name = self.lists.get(rest.trailing_zeros() as usize)?;
            // Clears the lowest bit.
            rest &= rest - 1;
            Some(name.as_str())
        })
    }
}
