//! The glossary phrases of the query, each with the pages that say it in any language.

use super::Postings;
use super::order::descending;
use super::selection::Selection;
use super::text::QueryText;
use crate::analysis::{Known, find_phrases, is_among, is_unigram};
use crate::format::{Synonyms, key};
use crate::searcher::Searcher;
use std::ops::Range;

pub struct Concept<'a> {
    pub units: Range<usize>,
    /// As in [`Synonyms`].
    pub phrases: &'a str,
    pub postings: Postings,
    /// It has a segment of its own, rather than lying within or across longer ones.
    pub is_primary: bool,
}

/// Longest first. In 内存泄漏, the whole is primary, and 内存 and 泄漏 are nested in it.
pub fn find<'a>(
    searcher: &'a Searcher,
    query: &QueryText,
    selection: &Selection,
) -> Vec<Concept<'a>> {
    let mut concepts: Vec<Concept> = Vec::new();
    if query.is_quoted {
        return concepts;
    }

    let found = find_phrases(
        &query.units,
        |unit| selection.has(unit),
        |phrase| look_up(searcher, phrase),
    );
    for place in descending(found.len(), &|place| found[place].units.len() as u32) {
        let units = found[place].units.clone();
        if query.is_json_key(&units) {
            continue;
        }

        let synonyms = &found[place].phrase;
        concepts.push(Concept {
            is_primary: !units.clone().any(|unit| is_covered(&concepts, unit)),
            units,
            phrases: synonyms.phrases,
            postings: searcher.decode(synonyms.postings),
        });
    }
    concepts
}

/// Whether a unit belongs to a primary concept.
pub fn is_covered(concepts: &[Concept], unit: usize) -> bool {
    concepts
        .iter()
        .any(|concept| concept.is_primary && concept.units.contains(&unit))
}

/// The index has no list of the starts of phrases, so whatever is no phrase may start one.
fn look_up<'a>(searcher: &'a Searcher, phrase: &str) -> Known<Synonyms<'a>> {
    let one_character_phrases = &searcher.manifest.one_character_phrases;
    if is_unigram(phrase) && !phrase.starts_with(|ch| is_among(one_character_phrases, ch)) {
        return Known::Start;
    }

    let value = searcher.value(&key::suffixed(phrase, key::SYNONYMS));
    match value.and_then(Synonyms::decode) {
        Some(synonyms) => Known::Phrase(synonyms),
        None => Known::Start,
    }
}
