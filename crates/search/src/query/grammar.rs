//! Telling a sentence from keywords, and its particles and endings from what it is about.

use super::text::QueryText;
use crate::analysis::{Gap, Script, Units, is_among};
use std::ops::Range;

/// A longer run of CJK characters is read as a sentence.
const MAX_KEYWORD_UNITS: usize = 8;
/// Keywords seldom have particles, so in the length of a run each counts as this many units more.
const PARTICLE_SURCHARGE: usize = 2;
/// An ending such as ました or されて is no longer than this.
const MAX_ENDING_UNITS: usize = 4;

const CHINESE_PARTICLES: &str = "的了是在和与吗呢吧被把就都也很后时";
/// The particles that follow a Japanese noun. Of two that end alike, the longer is first.
const CASE_PARTICLES: [&str; 15] = [
    "から", "まで", "では", "には", "とは", "でも", "が", "は", "を", "に", "で", "の", "も", "と",
    "へ",
];
const KANA_BYTES: usize = 'が'.len_utf8();

/// Question words, pronouns, conjunctions and the like, folded, with white space between them.
const FUNCTION_WORDS: &str = include_str!("function_words.txt");
/// No function word has more units.
const MAX_FUNCTION_WORD_UNITS: usize = 5;

/// The bigrams of Japanese endings. Their postings are the largest, and tell the least.
const ENDING_BIGRAMS: [&str; 24] = [
    "ます", "です", "して", "する", "した", "され", "てい", "いる", "いま", "しま", "こと", "ない",
    "には", "では", "から", "れる", "れて", "ませ", "せん", "でき", "った", "って", "ため", "この",
];

pub struct Grammar {
    pub has_sentence: bool,
    /// For each unit.
    is_filler: Vec<bool>,
    is_function_word: Vec<bool>,
}

impl Grammar {
    pub fn of(query: &QueryText) -> Self {
        let units = &query.units;
        let mut grammar = Self {
            has_sentence: false,
            is_filler: vec![false; units.len()],
            is_function_word: vec![false; units.len()],
        };
        if query.is_quoted {
            return grammar;
        }

        for word in &query.words {
            if is_sentence(units, word) {
                grammar.has_sentence = true;
                for unit in word.clone() {
                    grammar.is_filler[unit] = is_particle(units, unit);
                }
            } else {
                grammar.mark_case_particles(query, word);
            }
            grammar.mark_function_words(query, word);
        }

        // With nothing else to match, the filler is what is sought.
        if !grammar.is_filler.contains(&false) {
            grammar.is_filler.fill(false);
            grammar.is_function_word.fill(false);
        }
        grammar
    }

    /// Marks the particles of a short phrase: the が of 鍵が and of ずれが, and the の of 鍵の更新.
    fn mark_case_particles(&mut self, query: &QueryText, word: &Range<usize>) {
        let units = &query.units;
        for end in word.start + 1..=word.end {
            let ends_hiragana = units.script(end - 1) == Script::Hiragana
                && (end == word.end || units.script(end) != Script::Hiragana);
            if !ends_hiragana {
                continue;
            }

            for particle in CASE_PARTICLES {
                let start = end
                    .saturating_sub(particle.len() / KANA_BYTES)
                    .max(word.start);
                if query.folded(start..end) == particle && is_noun(units, word.start..start) {
                    self.is_filler[start..end].fill(true);
                    break;
                }
            }
        }
    }

    /// A Latin word counts only on its own, and not within a name such as `is_ready`.
    fn mark_function_words(&mut self, query: &QueryText, word: &Range<usize>) {
        let units = &query.units;
        if query.is_json_key(word) {
            self.mark_function_word(word.clone());
            return;
        }
        if units.is_word(word.start) && (word.len() > 1 || is_abbreviation(units, word.start)) {
            return;
        }

        for start in word.clone() {
            for end in start + 1..=word.end.min(start + MAX_FUNCTION_WORD_UNITS) {
                if is_function_word(&query.folded(start..end)) {
                    self.mark_function_word(start..end);
                }
            }
        }
    }

    fn mark_function_word(&mut self, units: Range<usize>) {
        self.is_filler[units.clone()].fill(true);
        self.is_function_word[units].fill(true);
    }

    /// Whether a unit is of a particle, an ending or a function word, in a query that has other
    /// things to match.
    pub fn is_filler(&self, unit: usize) -> bool {
        self.is_filler[unit]
    }

    /// Whether a unit is of a word such as 为什么. Write-ups seldom ask, so its rarity misleads.
    pub fn is_function_word(&self, unit: usize) -> bool {
        self.is_function_word[unit]
    }

    /// Whether a Han character has only filler beside it, as 鍵 in 鍵が, and so is a word.
    pub fn is_lone_character(&self, units: &Units, unit: usize) -> bool {
        let joins_before = units.continues_run(unit) && !self.is_filler[unit - 1];
        let joins_after = units.continues_run(unit + 1) && !self.is_filler[unit + 1];
        !joins_before && !joins_after
    }

    /// Whether the bigram of two units is filler, and too common to be worth its shard.
    pub fn is_common_ending(&self, query: &QueryText, first: usize, second: usize) -> bool {
        self.is_filler[first]
            && self.is_filler[second]
            && ENDING_BIGRAMS.contains(&query.folded(first..second + 1).as_str())
    }

    /// Whether a stretch is no part of what is sought: filler, or a short ending or particle
    /// beside a glossary phrase, as the が of メモリが.
    pub fn is_only_grammar(&self, units: &Units, stretch: &Range<usize>) -> bool {
        if self.is_filler[stretch.start] {
            return true;
        }

        // What only a particle follows is a word, as ずれ in ずれが.
        let is_in_longer_word = units.continues_run(stretch.start)
            || (units.continues_run(stretch.end) && !self.is_filler[stretch.end]);
        is_in_longer_word
            && stretch.len() <= MAX_ENDING_UNITS
            && stretch.clone().all(|unit| is_particle(units, unit))
    }
}

pub fn is_function_word(folded: &str) -> bool {
    FUNCTION_WORDS
        .split_ascii_whitespace()
        .any(|known| known == folded)
}

/// A run of nothing but particles is no sentence, since nothing of it would be left to match.
fn is_sentence(units: &Units, word: &Range<usize>) -> bool {
    let particles = word
        .clone()
        .filter(|&unit| is_particle(units, unit))
        .count();
    !units.is_word(word.start)
        && particles < word.len()
        && word.len() + PARTICLE_SURCHARGE * particles > MAX_KEYWORD_UNITS
}

/// Whether what stands before a particle can be a noun. One kana cannot: なに has no particle.
fn is_noun(units: &Units, stem: Range<usize>) -> bool {
    match stem.len() {
        // The noun is a Latin word, as in Podが.
        0 => units.list[stem.start].gap == Gap::None,
        1 => units.script(stem.start) == Script::Han,
        _ => true,
    }
}

/// `BE` and `IT` are names, and so is the `A` of `A 记录`.
fn is_abbreviation(units: &Units, unit: usize) -> bool {
    let letters = units.letters_of(unit);
    letters
        .iter()
        .all(|letter| letter.written.is_ascii_uppercase())
}

/// In Japanese, hiragana is mostly particles and endings.
fn is_particle(units: &Units, unit: usize) -> bool {
    let lengthens_hiragana = units.script(unit) == Script::Long
        && units.continues_run(unit)
        && units.script(unit - 1) == Script::Hiragana;

    units.script(unit) == Script::Hiragana
        || lengthens_hiragana
        || is_among(CHINESE_PARTICLES, units.letters_of(unit)[0].folded)
}
