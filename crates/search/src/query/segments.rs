//! The query cut into segments, which are what a page holds or lacks.
//!
//! A segment is a glossary phrase, a Latin word, or the CJK text between them. With no dictionary,
//! this is as near to words as a sentence gets. A quoted query is one segment.

use super::Postings;
use super::concepts::{Concept, is_covered};
use super::grammar::Grammar;
use super::probes::Probes;
use super::text::QueryText;
use crate::analysis::Units;
use crate::searcher::Searcher;
use std::ops::Range;

pub struct Segment {
    pub units: Range<usize>,
    /// Where it stands as typed, after folding.
    pub literal: Postings,
    /// For a glossary phrase, its place among the query's concepts.
    pub concept: Option<usize>,
}

impl Segment {
    pub fn spans(&self, other: &Self) -> bool {
        self.units.start <= other.units.start && other.units.end <= self.units.end
    }
}

/// In the order of the query, without particles and endings.
pub fn cut(
    query: &QueryText,
    grammar: &Grammar,
    concepts: &[Concept],
    probes: &Probes,
) -> Vec<Segment> {
    let mut segments = Vec::new();
    let mut start = 0;
    while start < query.units.len() {
        let concept = concepts
            .iter()
            .position(|concept| concept.is_primary && concept.units.start == start);
        let end = if query.is_quoted {
            query.units.len()
        } else if let Some(concept) = concept {
            concepts[concept].units.end
        } else {
            plain_end(&query.units, grammar, concepts, start)
        };

        let units = start..end;
        // Nothing can be said of what a glance passed over.
        let is_sought = !grammar.is_only_grammar(&query.units, &units)
            && probes.has_any(query, with_neighbour(&query.units, &units));
        if query.is_quoted || concept.is_some() || is_sought {
            let mut literal = literal(query, probes, &units);
            // From some of its bigrams, a phrase seems to stand on pages that have only its start.
            if let Some(concept) = concept
                && probes.units[start..end - 1].iter().any(Option::is_none)
            {
                literal = literal.in_pages_of(&concepts[concept].postings);
            }

            segments.push(Segment {
                literal,
                units,
                concept,
            });
        }
        start = end;
    }
    segments
}

/// Where the text from `start` reaches a gap, a concept, or a change between filler and the rest.
fn plain_end(units: &Units, grammar: &Grammar, concepts: &[Concept], start: usize) -> usize {
    let mut end = start + 1;
    while units.continues_run(end)
        && !units.follows_dot(end)
        && !is_covered(concepts, end)
        && grammar.is_filler(end) == grammar.is_filler(start)
    {
        end += 1;
    }
    end
}

fn literal(query: &QueryText, probes: &Probes, units: &Range<usize>) -> Postings {
    for character in &probes.characters {
        if units.len() == 1 && character.unit == units.start {
            return character.probe.any.clone();
        }
    }

    probes.phrase(query, with_neighbour(&query.units, units))
}

/// One character of a longer word is looked for in its bigram, unless it was fetched on its own.
fn with_neighbour(units: &Units, stretch: &Range<usize>) -> Range<usize> {
    let Range { start, end } = *stretch;
    match stretch.len() {
        1 if units.continues_run(end) => start..end + 1,
        1 if units.continues_run(start) => start - 1..end,
        _ => start..end,
    }
}

/// The Latin names of several words, such as `a.b.c`. Each stands where its words follow each
/// other, and where they are written as one: `mem_tracker` stands in `MemTracker`.
pub fn names(searcher: &Searcher, query: &QueryText, probes: &Probes) -> Vec<Segment> {
    let mut names = Vec::new();
    for word in &query.words {
        if is_name(query, word) {
            let joined = searcher.postings(&query.folded(word.clone()));
            names.push(Segment {
                units: word.clone(),
                literal: probes.phrase(query, word.clone()).union(&joined),
                concept: None,
            });
        }
    }
    names
}

/// Asks for the shards that [`names`] will need, so that they take no round trip of their own.
pub fn prefetch_names(searcher: &Searcher, query: &QueryText) {
    for word in &query.words {
        if is_name(query, word) {
            searcher.value(&query.folded(word.clone()));
        }
    }
}

fn is_name(query: &QueryText, word: &Range<usize>) -> bool {
    !query.is_quoted && !query.is_condensed && word.len() > 1 && query.units.is_word(word.start)
}
