//! Finding many phrases at once, in any letter case and in Traditional characters too.

use crate::text::han::{Form, HAN};
use aho_corasick::{AhoCorasick, MatchKind};
use std::collections::BTreeMap;
use std::sync::OnceLock;

const MAX_SPELLINGS: usize = 12;

/// Phrases, each with a meaning.
pub struct Finder<T> {
    phrases: Vec<(String, T)>,
    /// Built when a write-up is first read, which a rebuild may never do.
    patterns: OnceLock<Patterns>,
}

pub struct Found<'a, T> {
    pub phrase: &'a str,
    pub meaning: &'a T,
    /// Where it ends in the text, in bytes.
    pub end: usize,
}

struct Patterns {
    automaton: AhoCorasick,
    /// For each of its patterns, the place of the phrase that it spells.
    phrase_of_pattern: Vec<usize>,
}

impl<T> Finder<T> {
    pub fn new(phrases: BTreeMap<String, T>) -> Self {
        Self {
            phrases: phrases.into_iter().collect(),
            patterns: OnceLock::new(),
        }
    }

    /// Each phrase in `text`. Of those that start in one place, the longest counts.
    pub fn find<'a>(&'a self, text: &str) -> impl Iterator<Item = Found<'a, T>> {
        let bytes = text.as_bytes();
        let patterns = self.patterns.get_or_init(|| Patterns::new(&self.phrases));
        patterns.automaton.find_iter(text).filter_map(move |found| {
            let (phrase, meaning) = &self.phrases[patterns.phrase_of_pattern[found.pattern()]];
            // `hang` is not in `change`.
            let is_within_word = bytes[found.start()].is_ascii_alphabetic()
                && bytes[..found.start()]
                    .last()
                    .is_some_and(u8::is_ascii_alphabetic);
            (!is_within_word).then_some(Found {
                phrase,
                meaning,
                end: found.end(),
            })
        })
    }
}

impl<T> Found<'_, T> {
    /// What is left of a Latin word that the phrase only starts: `ing` for `hang` in `hanging`.
    pub fn rest_of_word<'t>(&self, text: &'t str) -> &'t str {
        if !self.phrase.ends_with(|ch: char| ch.is_ascii_alphanumeric()) {
            return "";
        }

        // A version may follow a name, as in `mysql8`, but `502` is not in `5021`.
        let is_number = self.phrase.ends_with(|ch: char| ch.is_ascii_digit());
        let after = &text[self.end..];
        let end =
            after.find(|ch: char| !(ch.is_ascii_alphabetic() || is_number && ch.is_ascii_digit()));
        &after[..end.unwrap_or(after.len())]
    }
}

impl Patterns {
    fn new<T>(phrases: &[(String, T)]) -> Self {
        let traditional = traditional_forms();
        let mut patterns: BTreeMap<String, usize> = BTreeMap::new();
        for (place, (phrase, _)) in phrases.iter().enumerate() {
            patterns.insert(phrase.clone(), place);
            for spelling in spellings(phrase, &traditional) {
                patterns.entry(spelling).or_insert(place);
            }
        }

        let automaton = AhoCorasick::builder()
            .ascii_case_insensitive(true)
            .match_kind(MatchKind::LeftmostLongest)
            .build(patterns.keys())
            .expect("few enough phrases");
        Self {
            automaton,
            phrase_of_pattern: patterns.into_values().collect(),
        }
    }
}

/// The Traditional forms of each Simplified character.
fn traditional_forms() -> BTreeMap<char, Vec<char>> {
    let mut forms: BTreeMap<char, Vec<char>> = BTreeMap::new();
    for &(variant, simplified) in &HAN.pairs {
        if HAN.form(variant) == Some(Form::Japanese) {
            continue;
        }

        let forms = forms.entry(simplified).or_default();
        // 面 is a Traditional character too, beside 麵.
        if forms.is_empty() && HAN.form(simplified) != Some(Form::Simplified) {
            forms.push(simplified);
        }
        forms.push(variant);
    }
    forms
}

/// A phrase in Traditional characters: 没有效果 gives 沒有效果.
fn spellings(phrase: &str, traditional: &BTreeMap<char, Vec<char>>) -> Vec<String> {
    let mut spellings = vec![String::new()];
    for ch in phrase.chars() {
        let itself = [ch];
        let forms = traditional.get(&ch).map_or(&itself[..], Vec::as_slice);
        let mut longer = Vec::new();
        for start in &spellings {
            longer.extend(forms.iter().map(|form| format!("{start}{form}")));
        }
        longer.truncate(MAX_SPELLINGS);
        spellings = longer;
    }
    spellings
}
