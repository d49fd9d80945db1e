//! The terms of analysed text: CJK unigrams and bigrams, and Latin words with their parts.

use super::fold::Letter;
use super::units::Units;
use super::words::MAX_WORD_LETTERS;
use crate::format::key;

/// The digest of a spelling is a polynomial hash, written as one printable ASCII character.
const DIGEST_BASE: u32 = 37;
const DIGEST_VALUES: u32 = 89;
const FIRST_DIGEST: u8 = b'!';

/// Calls `emit` with each term and its position. Positions never decrease. Each term is put
/// together in `scratch`, so that none is allocated.
pub fn each_term(units: &Units, scratch: &mut String, emit: impl FnMut(&str, u32)) {
    scratch.clear();
    let mut emitter = Emitter {
        units,
        term: scratch,
        emit,
    };

    for unit in 0..units.len() {
        if units.is_word(unit) {
            emitter.word_terms(unit);
        } else {
            emitter.cjk_terms(unit);
        }
    }
}

struct Emitter<'a, F> {
    units: &'a Units,
    /// The term that is being put together.
    term: &'a mut String,
    emit: F,
}

impl<F: FnMut(&str, u32)> Emitter<'_, F> {
    /// Emits the term at the position of `unit`, and starts the next.
    fn finish(&mut self, unit: usize) {
        (self.emit)(self.term, self.units.list[unit].position);
        self.term.clear();
    }

    fn cjk_terms(&mut self, unit: usize) {
        let units = self.units;
        push_gram(self.term, units, &[unit]);
        self.finish(unit);

        let starts_bigram = units.continues_run(unit + 1);
        if starts_bigram {
            push_gram(self.term, units, &[unit, unit + 1]);
            self.finish(unit);

            // サーバー側 also yields バ側, so that サーバ側 finds it.
            if units.is_optional_long(0, unit + 1) && units.continues_run(unit + 2) {
                push_gram(self.term, units, &[unit, unit + 2]);
                self.finish(unit);
            }
        }

        // Unigrams are stored without positions, but the quoted query "C盘" needs that of 盘. Such
        // a character is always at the edge of a run, so only those get a term with positions.
        if !starts_bigram || !units.continues_run(unit) {
            self.term.push(key::RUN_EDGE);
            self.term.push(units.letters_of(unit)[0].folded);
            self.finish(unit);
        }
    }

    fn word_terms(&mut self, unit: usize) {
        let units = self.units;
        push_word(self.term, units.letters_of(unit));
        self.finish(unit);

        for part in units.named_parts(unit) {
            push_word(self.term, part);
            self.finish(unit);
        }

        for prefix in units.dotted_prefixes(unit) {
            push_word(self.term, prefix);
            self.finish(unit);
        }

        // `mem_tracker` also yields `memtracker`, as `MemTracker` does.
        if let Some(name) = units.name_from(unit) {
            for word in name {
                push_word(self.term, units.letters_of(word));
            }
            self.finish(unit);
        }
    }
}

pub(crate) fn push_word(term: &mut String, letters: &[Letter]) {
    for letter in letters.iter().take(MAX_WORD_LETTERS) {
        term.push(letter.folded);
    }
}

/// The folded characters and, unless they were written just so, a digest of their spelling. Each
/// spelling is thus a term of its own beside the others, and the exact one can rank first.
pub(crate) fn push_gram(term: &mut String, units: &Units, gram: &[usize]) {
    let mut spelling = 0;
    for &unit in gram {
        let letter = units.letters[units.list[unit].letters.start];
        term.push(letter.folded);

        let difference = letter.written as u32 ^ letter.folded as u32;
        let is_lengthened = gram.len() > 1 && units.is_optional_long(0, unit + 1);
        spelling = spelling * DIGEST_BASE + difference * 2 + u32::from(is_lengthened);
    }

    if spelling != 0 {
        term.push(key::SPELLING);
        term.push(char::from(FIRST_DIGEST + (spelling % DIGEST_VALUES) as u8));
    }
}

/// Whether a term is one CJK character, in any spelling.
pub fn is_unigram(term: &str) -> bool {
    let mut chars = term.chars();
    // Of the characters that a term can start with, these are the CJK ones.
    let starts_with_cjk = matches!(chars.next(), Some('々'..='\u{faff}' | '\u{20000}'..));
    starts_with_cjk && matches!(chars.next(), None | Some(key::SPELLING))
}
