//! Entries that are no term's postings, and are worked out anew on every build.

use super::corpus::Corpus;
use super::entries::{starting_with, words};
use super::own_fields;
use super::synonyms::Concepts;
use crate::sources::Site;
use crate::text::language::Language;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use zenrei_search::format::{ByteWriter, Entry, FramePlace, Postings, StackWeight, key};
use zenrei_search::{Facet, FacetValue, frame_weight};

/// The lengths of the words that a slip can be corrected to.
const VOCABULARY_LETTERS: RangeInclusive<usize> = 4..=40;

pub struct Derived {
    pub key: String,
    pub value: Vec<u8>,
}

impl Derived {
    pub fn entry(&self) -> Entry<'_> {
        Entry {
            key: &self.key,
            value: &self.value,
        }
    }
}

pub fn all(terms: &[Entry], concepts: &Concepts, corpus: &Corpus, site: &Site) -> Vec<Derived> {
    let mut derived = facet_aliases(terms, site);
    derived.extend(vocabulary(terms, concepts));
    derived.extend(stack_weights(terms, corpus));
    derived
}

/// The Latin words of the pages, and those of the glossary that find something.
fn vocabulary(terms: &[Entry], concepts: &Concepts) -> Vec<Derived> {
    let mut vocabulary = Vec::new();
    let in_pages = words(terms);
    for entry in in_pages {
        if is_plain_word(entry.key) {
            vocabulary.push(vocabulary_entry(
                entry.key,
                Postings::decode_doc_freq(entry.value),
            ));
        }
    }

    for entry in concepts.entries() {
        let word = entry.key.trim_end_matches(key::SYNONYMS);
        if is_plain_word(word)
            && in_pages
                .binary_search_by_key(&word, |entry| entry.key)
                .is_err()
        {
            vocabulary.push(vocabulary_entry(word, 0));
        }
    }

    // Nearly the order of their keys, which saves most of the work of sorting them later.
    vocabulary.sort_by_key(|entry| entry.key.len());
    vocabulary
}

fn is_plain_word(word: &str) -> bool {
    VOCABULARY_LETTERS.contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_lowercase())
}

/// The value says how common the word is: coarsely, so that it rarely changes, and not at all for
/// the many words that only one page has.
fn vocabulary_entry(word: &str, doc_freq: usize) -> Derived {
    let mut value = Vec::new();
    if doc_freq > 1 {
        value.push(doc_freq.ilog2() as u8);
    }

    let key = key::vocabulary(word.len()) + word;
    Derived { key, value }
}

/// So that a filter can be typed as the site shows it: `symptom:崩溃` for `symptom:crash`.
fn facet_aliases(terms: &[Entry], site: &Site) -> Vec<Derived> {
    let mut aliases = BTreeMap::new();
    for entry in starting_with(terms, key::FACET) {
        let Some(meant) = key::facet_value(entry.key) else {
            continue;
        };
        for name in other_names(&meant, site) {
            let alias = FacetValue::new(meant.facet.clone(), name).encode();
            let key = key::suffixed(&key::prefixed(key::FACET, &alias), key::ALIAS);
            aliases.insert(key, meant.value.clone().into_bytes());
        }
    }

    aliases
        .into_iter()
        .map(|(key, value)| Derived { key, value })
        .collect()
}

fn other_names<'a>(meant: &'a FacetValue, site: &'a Site) -> Vec<&'a str> {
    let FacetValue { facet, value } = meant;
    match facet {
        Facet::Component => match site.config.components.get(value) {
            Some(component) => component.other_names().collect(),
            None => Vec::new(),
        },
        Facet::Language => match value.parse() {
            Ok(language) => vec![regional_tag(language)],
            Err(_) => Vec::new(),
        },
        Facet::Symptom | Facet::Cause | Facet::Fix | Facet::Status | Facet::Kind => {
            let labels = Language::ALL.map(|language| site.labels.of(language));
            labels
                .map(|labels| labels.get(facet.name(), value))
                .to_vec()
        }
        Facet::Own(name) => match site.config.fields.named(name) {
            Some(field) => own_fields::other_names(field, value),
            None => Vec::new(),
        },
        Facet::Severity | Facet::Tag | Facet::Date => Vec::new(),
    }
}

fn regional_tag(language: Language) -> &'static str {
    match language {
        Language::SimplifiedChinese => "zh-CN",
        Language::TraditionalChinese => "zh-TW",
        Language::Japanese => "ja-JP",
        Language::English => "en-US",
    }
}

/// The total weight of each stack of each page, if any page has a trace.
fn stack_weights(terms: &[Entry], corpus: &Corpus) -> Option<Derived> {
    let mut totals = BTreeMap::new();
    for entry in starting_with(terms, key::FRAME) {
        let postings = Postings::decoded(entry.value, corpus.page_bits);
        for (page, occurrences) in postings.iter() {
            for &occurrence in occurrences {
                let place = FramePlace::of(occurrence);
                let weight = frame_weight(corpus.pages.len(), postings.doc_freq(), place.depth);
                *totals.entry((page, place.stack)).or_insert(0.0) += weight;
            }
        }
    }
    if totals.is_empty() {
        return None;
    }

    let mut writer = ByteWriter::default();
    for ((page, stack), total) in totals {
        StackWeight { page, stack, total }.write(&mut writer);
    }
    Some(Derived {
        key: key::STACK_WEIGHTS.into(),
        value: writer.finish(),
    })
}
