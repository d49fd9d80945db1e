//! Which bigrams of a long query are looked up, since each costs a shard.
//!
//! A *glance* takes those that are likely to start a word: in `连接池很快被占满`, 连接, 快被 and 占满.
//! Glossary phrases that start there come in the same shards. That finds most precedents, and a
//! search that it leaves in any doubt is made again, thoroughly.

use super::concepts::{Concept, is_covered};
use super::grammar::Grammar;
use super::text::QueryText;
use crate::analysis::Script;

/// A query of a few keywords is looked up whole, at once.
const MAX_UNITS_AT_ONCE: usize = 12;
/// A longer query has words enough, and even a thorough search leaves some of it out.
const MAX_UNITS_IN_FULL: usize = 48;
const MAX_BIGRAMS_AT_A_GLANCE: usize = 20;
/// Most Chinese words, and most Japanese ones in kanji, have so many characters.
const HAN_WORD_UNITS: usize = 2;

#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    Glance,
    Thorough,
}

/// For each unit, whether the word, bigram and phrases that start there are looked up.
pub struct Selection(Vec<bool>);

impl Selection {
    pub fn at_a_glance(query: &QueryText, grammar: &Grammar) -> Self {
        let units = &query.units;
        let is_whole = query.is_quoted || units.len() <= MAX_UNITS_AT_ONCE;
        let mut is_chosen = Vec::new();
        for unit in 0..units.len() {
            is_chosen.push(is_whole || units.is_word(unit));
        }

        // The starts of all stretches come before the later words of any.
        let mut left = MAX_BIGRAMS_AT_A_GLANCE;
        for starts_word in [starts_stretch, starts_later_word] {
            for (unit, is_chosen) in is_chosen.iter_mut().enumerate() {
                if left > 0 && !*is_chosen && starts_word(query, grammar, unit) {
                    *is_chosen = true;
                    left -= 1;
                }
            }
        }
        Self(is_chosen)
    }

    /// Adds all the rest or, in a long query, what is neither filler nor known to be in `concepts`.
    pub fn deepen(&mut self, query: &QueryText, grammar: &Grammar, concepts: &[Concept]) {
        let is_whole = query.units.len() <= MAX_UNITS_IN_FULL;
        for (unit, is_chosen) in self.0.iter_mut().enumerate() {
            let is_telling = starts_stretch(query, grammar, unit)
                || continues_stretch(query, grammar, unit + 1) && !is_covered(concepts, unit + 1);
            *is_chosen |= is_whole || is_telling && !is_covered(concepts, unit);
        }
    }

    pub fn has(&self, unit: usize) -> bool {
        self.0[unit]
    }

    pub fn is_whole(&self) -> bool {
        !self.0.contains(&false)
    }
}

/// Whether a stretch of Han characters or of katakana starts at `unit`.
fn starts_stretch(query: &QueryText, grammar: &Grammar, unit: usize) -> bool {
    stretch_script(query, grammar, unit).is_some() && !continues_stretch(query, grammar, unit)
}

/// Whether a word would start at `unit`, if its stretch were all Han words of the usual length.
fn starts_later_word(query: &QueryText, grammar: &Grammar, unit: usize) -> bool {
    let mut start = unit;
    while continues_stretch(query, grammar, start) {
        start -= 1;
    }

    (unit - start).is_multiple_of(HAN_WORD_UNITS)
        && query.units.script(unit) == Script::Han
        && continues_stretch(query, grammar, unit + 1)
}

/// Whether `unit` and the one before it are of one stretch.
fn continues_stretch(query: &QueryText, grammar: &Grammar, unit: usize) -> bool {
    if !query.units.continues_run(unit) {
        return false;
    }

    let script = stretch_script(query, grammar, unit);
    script.is_some() && script == stretch_script(query, grammar, unit - 1)
}

/// `None` for hiragana, filler and Latin words.
fn stretch_script(query: &QueryText, grammar: &Grammar, unit: usize) -> Option<Script> {
    match query.units.script(unit) {
        _ if grammar.is_filler(unit) => None,
        Script::Han => Some(Script::Han),
        Script::Katakana | Script::Long => Some(Script::Katakana),
        Script::Hiragana | Script::Word => None,
    }
}
