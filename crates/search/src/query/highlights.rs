//! Finding needles in a text, as byte ranges of the original.

use super::needles::{Fit, Needle};
use crate::analysis::{Folding, Gap, Units};
use std::ops::Range;

/// A place where a needle stands.
pub struct Mark<'a> {
    pub bytes: Range<usize>,
    pub needle: &'a Needle,
}

/// Every match, in order of start.
pub fn find<'a>(text: &str, needles: &'a [Needle], folding: &Folding) -> Vec<Mark<'a>> {
    let units = Units::of(text, folding);
    let mut marks = Vec::new();
    for unit in 0..units.len() {
        for (offset, letter) in units.letters_of(unit).iter().enumerate() {
            for needle in needles {
                let may_start = needle.letters.first() == Some(&letter.folded)
                    && (needle.fit == Fit::Anywhere || units.is_edge(unit, offset));
                if may_start && let Some(end) = match_end(&units, unit, offset, needle) {
                    let bytes = letter.start as usize..end;
                    marks.push(Mark { bytes, needle });
                }
            }
        }
    }
    marks
}

/// The byte at which a needle ends, if it starts at the letter `offset` of `first_unit`.
fn match_end(units: &Units, first_unit: usize, offset: usize, needle: &Needle) -> Option<usize> {
    let mut rest = &needle.letters[..];
    for unit in first_unit..units.len() {
        // Punctuation may lie between the words of a name, but not within a CJK word.
        let follows_punctuation = unit > first_unit && units.list[unit].gap > Gap::Space;
        if follows_punctuation && !units.is_word(unit) && !needle.is_quoted {
            return None;
        }
        if units.is_optional_long(0, unit) && rest[0] != 'ー' {
            continue;
        }

        let letters = units.letters_of(unit);
        let mut at = if unit == first_unit { offset } else { 0 };
        while let (Some(letter), [wanted, after @ ..]) = (letters.get(at), rest) {
            if letter.folded != *wanted {
                return None;
            }
            at += 1;
            rest = after;
        }
        if !rest.is_empty() {
            continue;
        }

        // `2.4` ends at an edge in `2.4.1`.
        let is_at_edge = units.is_edge(unit, at) || letters[at].folded == '.';
        if needle.fit == Fit::Whole && !is_at_edge {
            return None;
        }

        // サーバ highlights all of サーバー.
        let last = if units.is_optional_long(first_unit, unit + 1) {
            units.letters_of(unit + 1)[0]
        } else {
            letters[at - 1]
        };
        return Some(last.end as usize);
    }
    None
}

/// The marks within `window`, relative to its start, with overlapping and touching ones joined.
pub fn merged(marks: &[Mark], window: Range<usize>) -> Vec<Range<usize>> {
    let mut merged: Vec<Range<usize>> = Vec::new();
    for mark in marks {
        if !window.contains(&mark.bytes.start) {
            continue;
        }

        let start = mark.bytes.start - window.start;
        let end = mark.bytes.end.min(window.end) - window.start;
        match merged.last_mut() {
            Some(last) if start <= last.end => last.end = last.end.max(end),
            _ => merged.push(start..end),
        }
    }
    merged
}
