//! Units: the steps in which positions are counted.

use super::fold::{Folding, Letter};
use super::{amounts, is_among};
use std::ops::Range;
use zenrei_script::{is_bopomofo, is_han, is_hangul};

/// The kana that end in an a or an i sound.
const A_AND_I_KANA: &str = "あかがさざただなはばぱまやゃらわぁきぎしじちにひびぴみりぃ";
/// After fewer kana than this, a ー tells words apart: ビール and ビル.
const KANA_BEFORE_OPTIONAL_LONG: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Script {
    /// Han characters, and Hangul, which is searched the same way.
    Han,
    Hiragana,
    Katakana,
    /// The long-vowel mark ー.
    Long,
    /// A run of letters and digits, or one emoji.
    Word,
}

/// What separates a unit from the one before it, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    None,
    /// `_` or `-`, as inside one name.
    Joiner,
    /// `.`, `:` or `/`, as between the names of a path.
    Path,
    Space,
    Punctuation,
}

/// One CJK character, or one Latin word.
#[derive(Clone, Debug)]
pub struct Unit {
    /// A range of [`Units::letters`].
    pub letters: Range<usize>,
    pub script: Script,
    pub gap: Gap,
    pub position: u32,
}

/// Analysed text. One value can be reused for many texts.
///
/// A parameter named `unit` is an index into `list`.
#[derive(Default)]
pub struct Units {
    pub letters: Vec<Letter>,
    pub list: Vec<Unit>,
}

impl Units {
    pub fn of(text: &str, folding: &Folding) -> Self {
        let mut units = Self::default();
        units.read(text, folding, 0);
        units
    }

    /// Replaces the contents with `text`, counting from `position`. Returns the next free position.
    pub fn read(&mut self, text: &str, folding: &Folding, mut position: u32) -> u32 {
        self.letters.clear();
        self.list.clear();
        folding.letters(text, &mut self.letters);
        amounts::close_up(&mut self.letters);

        let mut at = 0;
        let mut gap = Gap::Punctuation;
        while let Some(letter) = self.letters.get(at) {
            let Some(script) = script_of(letter.written) else {
                if !is_dot_in_loanword(&self.letters, at) {
                    gap = gap.max(gap_of(letter.written));
                }
                at += 1;
                continue;
            };
            let end = if is_word_letter(letter.written) {
                word_end(&self.letters, at)
            } else {
                at + 1
            };

            // ー shares its kana's position, so that offsets agree whether or not it is written.
            let lengthens_kana = script == Script::Long
                && gap == Gap::None
                && self.list.last().is_some_and(Unit::is_kana);
            if !lengthens_kana {
                position += 1;
            }

            self.list.push(Unit {
                letters: at..end,
                script,
                gap,
                position: position - 1,
            });
            at = end;
            gap = Gap::None;
        }

        position
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub fn script(&self, unit: usize) -> Script {
        self.list[unit].script
    }

    pub fn is_word(&self, unit: usize) -> bool {
        self.script(unit) == Script::Word
    }

    pub fn letters_of(&self, unit: usize) -> &[Letter] {
        &self.letters[self.list[unit].letters.clone()]
    }

    /// The bytes of the original text under some units.
    pub fn span(&self, units: Range<usize>) -> Range<usize> {
        let first = self.letters[self.list[units.start].letters.start];
        let last = self.letters[self.list[units.end - 1].letters.end - 1];
        first.start as usize..last.end as usize
    }

    /// Whether `unit` and the one before it are CJK characters with nothing between them.
    pub fn continues_run(&self, unit: usize) -> bool {
        self.list.get(unit).is_some_and(|next| {
            next.gap == Gap::None && next.script != Script::Word && !self.is_word(unit - 1)
        })
    }

    /// Whether a ・ that does not end the run stands before `unit`. A word may well start there.
    pub(crate) fn follows_dot(&self, unit: usize) -> bool {
        self.continues_run(unit) && self.list[unit - 1].letters.end < self.list[unit].letters.start
    }

    /// Whether `unit` is a ー that writers leave out at will: one that follows an a or i sound and
    /// at least three kana of one script, from `start`. So in メモリー, but not in ビール.
    pub fn is_optional_long(&self, start: usize, unit: usize) -> bool {
        if unit < start + KANA_BEFORE_OPTIONAL_LONG
            || unit >= self.len()
            || self.script(unit) != Script::Long
        {
            return false;
        }

        let mut has_hiragana = false;
        let mut has_katakana = false;
        for kana in unit - KANA_BEFORE_OPTIONAL_LONG..unit {
            if !self.list[kana].is_kana() || !self.continues_run(kana + 1) {
                return false;
            }
            has_hiragana |= self.script(kana) == Script::Hiragana;
            has_katakana |= self.script(kana) == Script::Katakana;
        }

        let is_mixed = has_hiragana && has_katakana;
        !is_mixed && is_among(A_AND_I_KANA, self.letters_of(unit - 1)[0].folded)
    }

    /// The unit after `unit`, passing over an optional ー.
    pub(crate) fn after(&self, unit: usize) -> usize {
        if self.is_optional_long(0, unit + 1) {
            unit + 2
        } else {
            unit + 1
        }
    }
}

impl Unit {
    pub fn is_kana(&self) -> bool {
        matches!(
            self.script,
            Script::Hiragana | Script::Katakana | Script::Long
        )
    }
}

/// Where the word that begins at the letter `start` ends. Keeps `2.4`, `C++` and `C#` whole.
fn word_end(letters: &[Letter], start: usize) -> usize {
    let mut end = start + 1;
    while is_word_letter(folded_at(letters, end)) || is_decimal_point(letters, end) {
        end += 1;
    }
    if end > start + 1 {
        return end;
    }

    let initial = folded_at(letters, start);
    match (
        initial,
        folded_at(letters, end),
        folded_at(letters, end + 1),
    ) {
        ('c' | 'g', '+', '+') => end + 2,
        ('c' | 'f', '#', _) => end + 1,
        _ => end,
    }
}

/// A space, past the end.
pub(super) fn folded_at(letters: &[Letter], at: usize) -> char {
    letters.get(at).map_or(' ', |letter| letter.folded)
}

/// Writers put a ・ between katakana at will: データ・ガード is データガード.
fn is_dot_in_loanword(letters: &[Letter], at: usize) -> bool {
    if letters[at].written != '・' || at == 0 || at + 1 == letters.len() {
        return false;
    }

    let before = script_of(letters[at - 1].written);
    let after = script_of(letters[at + 1].written);
    matches!(before, Some(Script::Katakana | Script::Long)) && after == Some(Script::Katakana)
}

fn is_decimal_point(letters: &[Letter], at: usize) -> bool {
    folded_at(letters, at) == '.'
        && folded_at(letters, at - 1).is_ascii_digit()
        && folded_at(letters, at + 1).is_ascii_digit()
}

/// A letter or digit of the alphabets that are written with spaces: Latin, Greek, Cyrillic, etc.
pub(super) fn is_word_letter(ch: char) -> bool {
    ch.is_ascii_alphanumeric() || (matches!(ch, 'À'..='\u{1fff}') && !matches!(ch, '×' | '÷'))
}

/// `None` for a separator.
fn script_of(ch: char) -> Option<Script> {
    match ch {
        '\0'..='\u{1fff}' => is_word_letter(ch).then_some(Script::Word),
        _ if is_han(ch) || is_hangul(ch) || is_bopomofo(ch) => Some(Script::Han),
        'ぁ'..='ゖ' | 'ゝ' | 'ゞ' => Some(Script::Hiragana),
        'ァ'..='ヺ' | 'ヽ' | 'ヾ' => Some(Script::Katakana),
        'ー' => Some(Script::Long),
        // Symbols and emoji.
        '\u{2600}'..='\u{27bf}' | '\u{1f300}'..='\u{1faff}' => Some(Script::Word),
        _ => None,
    }
}

fn gap_of(separator: char) -> Gap {
    match separator {
        '_' | '-' => Gap::Joiner,
        '.' | ':' | '/' | '\'' | '’' => Gap::Path,
        ' ' | '\t' | '\n' | '・' => Gap::Space,
        _ => Gap::Punctuation,
    }
}
