//! Finding glossary phrases in analysed text.

use super::terms::push_word;
use super::units::{Gap, Script, Unit, Units};
use std::ops::Range;

const MAX_PHRASE_UNITS: usize = 20;
/// Kana phrases up to this length also turn up inside other words: ログ in ブログ.
const SHORT_KANA_UNITS: usize = 3;

/// What a glossary knows about a key.
pub enum Known<T> {
    /// No phrase starts this way.
    Nothing,
    /// It is no phrase, but a longer one may start this way.
    Start,
    Phrase(T),
}

pub struct PhraseMatch<T> {
    pub units: Range<usize>,
    pub phrase: T,
}

/// Whether phrases start or end just before a unit.
#[derive(Clone, Copy, Default)]
struct Boundary {
    starts_phrase: bool,
    ends_phrase: bool,
}

/// The key under which `look_up` is asked for a phrase: its folded letters, with a space between
/// two Latin words and without any optional ー.
pub fn phrase_key(units: &Units) -> String {
    let mut key = String::new();
    for unit in 0..units.len() {
        extend_key(&mut key, units, 0, unit);
    }
    key
}

/// Adds `unit` to the key of the phrase that begins at `start`.
fn extend_key(key: &mut String, units: &Units, start: usize, unit: usize) {
    if unit > start && units.is_word(unit) && units.is_word(unit - 1) {
        key.push(' ');
    }
    if !units.is_optional_long(start, unit) {
        push_word(key, units.letters_of(unit));
    }
}

/// Every phrase that starts where it may, nested and overlapping ones too, by start and then by length.
pub fn find_phrases<T>(
    units: &Units,
    may_start: impl Fn(usize) -> bool,
    mut look_up: impl FnMut(&str) -> Known<T>,
) -> Vec<PhraseMatch<T>> {
    let mut found = Vec::new();
    let mut key = String::new();
    for start in 0..units.len() {
        if !may_start(start) {
            continue;
        }

        key.clear();
        for unit in start..units.len().min(start + MAX_PHRASE_UNITS) {
            if unit > start && !can_continue_phrase(units, unit) {
                break;
            }

            extend_key(&mut key, units, start, unit);
            match look_up(&key) {
                Known::Nothing => break,
                Known::Phrase(phrase) if !is_lengthened(units, unit) => found.push(PhraseMatch {
                    units: start..unit + 1,
                    phrase,
                }),
                _ => {}
            }
        }
    }

    let mut boundaries = vec![Boundary::default(); units.len() + 1];
    for phrase in &found {
        boundaries[phrase.units.start].starts_phrase = true;
        boundaries[phrase.units.end].ends_phrase = true;
    }
    found.retain(|phrase| !is_inside_another_word(units, &phrase.units, &boundaries));
    found
}

/// Within a phrase, only Latin words have spaces around them.
fn can_continue_phrase(units: &Units, unit: usize) -> bool {
    let gap = units.list[unit].gap;
    if units.is_word(unit - 1) || units.is_word(unit) {
        gap <= Gap::Space
    } else {
        gap == Gap::None
    }
}

/// Whether a ー follows `unit`, so that no phrase can end between them.
fn is_lengthened(units: &Units, unit: usize) -> bool {
    units.continues_run(unit + 1) && units.script(unit + 1) == Script::Long
}

/// Whether a short kana phrase only happens to be there, as ログ in ブログ. In エラーログ it is a
/// word, since another phrase ends where it starts.
fn is_inside_another_word(units: &Units, phrase: &Range<usize>, boundaries: &[Boundary]) -> bool {
    let Range { start, end } = *phrase;
    let own = &units.list[start..end];
    if own.len() > SHORT_KANA_UNITS || !own.iter().all(Unit::is_kana) {
        return false;
    }

    // Nothing shows where a word in hiragana ends, so it has to stand alone.
    if own.iter().any(|unit| unit.script == Script::Hiragana) {
        return units.continues_run(start) || units.continues_run(end);
    }

    let starts_inside = continues_loanword(units, start) && !boundaries[start].ends_phrase;
    let ends_inside = continues_loanword(units, end) && !boundaries[end].starts_phrase;
    starts_inside || ends_inside
}

/// Whether `unit` and the one before it are katakana with nothing between them.
fn continues_loanword(units: &Units, unit: usize) -> bool {
    units.continues_run(unit)
        && !units.follows_dot(unit)
        && matches!(units.script(unit - 1), Script::Katakana | Script::Long)
        && matches!(units.script(unit), Script::Katakana | Script::Long)
}
