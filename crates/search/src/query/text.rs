//! The query's text: quotes, words, and what is kept of a long paste.

use super::grammar::is_function_word;
use crate::analysis::{Folding, Gap, Units, push_word};
use crate::answer::Substitution;
use std::ops::Range;

/// A longer query is condensed, since every distinct unit can cost a shard.
const MAX_UNITS: usize = 128;
const CONDENSED_UNITS: usize = 64;
/// A trace is found by its frames. Its text adds the exception and the message.
const TRACE_UNITS: usize = 10;

const QUOTES: [char; 8] = ['"', '＂', '“', '”', '「', '」', '『', '』'];

const STATUS_CODE_DIGITS: usize = 3;
/// A word of so many letters, with so many digits among them, is an id: `9f3a2b71`.
const MIN_ID_LETTERS: usize = 8;
const MIN_ID_DIGITS: usize = 3;
/// A shorter part of a name is not taken for a word.
const MIN_PART_LETTERS: usize = 3;

pub struct QueryText {
    text: String,
    pub units: Units,
    /// As ranges of units: runs of CJK characters, and Latin words with what dots, colons and
    /// hyphens join to them.
    pub words: Vec<Range<usize>>,
    /// The query is one quoted string.
    pub is_quoted: bool,
    /// Words were left out, so no page can be said to hold them all.
    pub is_condensed: bool,
}

impl QueryText {
    pub fn new(text: &str, folding: &Folding, is_trace: bool) -> Self {
        let inside_quotes = unquoted(text.trim());
        let mut query = Self::whole(inside_quotes.unwrap_or(text), folding);
        query.is_quoted = inside_quotes.is_some();

        if is_trace {
            query.condense(TRACE_UNITS, folding)
        } else if !query.is_quoted && query.units.len() > MAX_UNITS {
            query.condense(CONDENSED_UNITS, folding)
        } else {
            query
        }
    }

    fn whole(text: &str, folding: &Folding) -> Self {
        let units = Units::of(text, folding);
        Self {
            text: text.into(),
            words: words_of(&units),
            units,
            is_quoted: false,
            is_condensed: false,
        }
    }

    /// The first distinct words that tell, each up to its first number or id, in at most `budget` units.
    fn condense(&self, mut budget: usize, folding: &Folding) -> Self {
        let mut kept = String::from(" ");
        for word in &self.words {
            let affordable = word.clone().take(budget);
            let length = affordable
                .take_while(|&unit| !self.is_volatile(unit))
                .count();
            let is_idle = word.len() == 1 && is_function_word(&self.folded(word.clone()));
            if length == 0 || is_idle || self.is_json_key(word) {
                continue;
            }

            let typed = String::from(self.typed(word.start..word.start + length)) + " ";
            if !kept.split_inclusive(' ').any(|earlier| earlier == typed) {
                kept.push_str(&typed);
                budget -= length;
            }
        }

        let mut condensed = Self::whole(&kept, folding);
        condensed.is_condensed = true;
        condensed
    }

    /// The same query, with each part of some Latin words, given in order, as a word of a name.
    pub fn with_split_words(mut self, words: &[usize]) -> Self {
        for &unit in words.iter().rev() {
            self.units.split_word(unit);
        }
        self.words = words_of(&self.units);
        self
    }

    /// Whether a word is a name of several words, such as `DiskFull`, and may be split.
    pub fn is_made_of_words(&self, unit: usize) -> bool {
        let mut words = 0;
        for part in self.units.named_parts(unit) {
            if part.len() >= MIN_PART_LETTERS && part[0].folded.is_ascii_alphabetic() {
                words += 1;
            }
        }
        words > 1 && !self.is_quoted && !self.is_volatile(unit)
    }

    /// Some units as a reader is shown them: as they were typed, but without escapes.
    pub fn shown(&self, units: Range<usize>) -> String {
        let typed = self.typed(units.clone());
        if !typed.bytes().any(|byte| byte == b'\\') {
            return typed.into();
        }

        let first = self.units.list[units.start].letters.start;
        let end = self.units.list[units.end - 1].letters.end;
        let letters = &self.units.letters[first..end];
        letters.iter().map(|letter| letter.written).collect()
    }

    /// Some units as they were typed.
    pub fn typed(&self, units: Range<usize>) -> &str {
        &self.text[self.units.span(units)]
    }

    /// Some units as the index spells them, without separators or an optional ー.
    pub fn folded(&self, units: Range<usize>) -> String {
        let mut folded = String::new();
        for unit in units {
            if !self.units.is_optional_long(0, unit) {
                push_word(&mut folded, self.units.letters_of(unit));
            }
        }
        folded
    }

    /// The text with each corrected word in its place. It ends with a space, so that its last word
    /// does not count as unfinished.
    pub fn corrected(&self, corrections: &[Substitution]) -> String {
        let mut text = String::new();
        let mut copied = 0;
        for unit in 0..self.units.len() {
            let span = self.units.span(unit..unit + 1);
            let typed = &self.text[span.clone()];
            if let Some(correction) = corrections.iter().find(|known| known.typed == typed) {
                // Units can share a span, since one character may normalise to several.
                text.push_str(self.text.get(copied..span.start).unwrap_or(""));
                text.push_str(&correction.found);
                copied = span.end;
            }
        }

        text + &self.text[copied..] + " "
    }

    /// A number, a time, an address or an id. Three digits alone are likely a status code.
    pub fn is_volatile(&self, unit: usize) -> bool {
        let letters = self.units.letters_of(unit);
        let numeric = letters
            .iter()
            .filter(|letter| matches!(letter.folded, '0'..='9' | '.'));
        let digits = numeric.count();

        if digits == letters.len() {
            digits != STATUS_CODE_DIGITS || self.is_joined(unit)
        } else {
            digits >= MIN_ID_DIGITS && letters.len() >= MIN_ID_LETTERS
        }
    }

    /// Whether a word is a key of pasted JSON, which names a field and not a fault.
    pub fn is_json_key(&self, word: &Range<usize>) -> bool {
        let span = self.units.span(word.clone());
        self.text[..span.start].ends_with('"') && self.text[span.end..].starts_with("\":")
    }

    /// Whether a word is the last, and may be unfinished. A number on its own is finished: `503`
    /// does not mean `5031`, but `ORA-006` goes on.
    pub fn is_being_typed(&self, unit: usize) -> bool {
        let is_last = self.units.span(unit..unit + 1).end == self.text.len();
        let starts_with_digit = self.units.letters_of(unit)[0].folded.is_ascii_digit();
        is_last && !self.is_quoted && (!starts_with_digit || self.is_joined(unit))
    }

    /// Whether less than a space lies before a unit.
    fn is_joined(&self, unit: usize) -> bool {
        self.units.list[unit].gap < Gap::Space
    }
}

fn words_of(units: &Units) -> Vec<Range<usize>> {
    let mut words: Vec<Range<usize>> = Vec::new();
    for unit in 0..units.len() {
        match words.last_mut() {
            Some(word) if continues_word(units, unit) => word.end += 1,
            _ => words.push(unit..unit + 1),
        }
    }
    words
}

/// Whether `unit`, which is not the first, belongs to the same word as the one before it.
fn continues_word(units: &Units, unit: usize) -> bool {
    if units.is_word(unit) {
        units.is_word(unit - 1) && units.list[unit].gap < Gap::Space
    } else {
        units.continues_run(unit)
    }
}

/// What is inside the quotes, if the text is one quoted string.
fn unquoted(text: &str) -> Option<&str> {
    let inside = text.strip_prefix(QUOTES)?.strip_suffix(QUOTES)?;
    (!inside.contains(QUOTES)).then_some(inside)
}
