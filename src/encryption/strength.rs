//! A low estimate of how hard a passphrase is to guess.
//!
//! It has no dictionary, and takes whatever can be pronounced for a common word. So it may refuse a
//! good passphrase, which costs its owner one `zenrei passphrase`.

use std::collections::HashSet;

/// The alphabet, and a keyboard by rows and by columns.
const SEQUENCES: [&str; 3] = [
    "abcdefghijklmnopqrstuvwxyz",
    "01234567890qwertyuiopasdfghjklzxcvbnm",
    "1qaz2wsx3edc4rfv5tgb6yhn7ujm8ik9ol0p",
];

const BITS_PER_RANDOM_LETTER: usize = 4;
/// Beyond its first two, since short words are few.
const BITS_PER_LETTER_OF_WORD: usize = 3;
/// One of a list of 8,000.
const MAX_BITS_PER_WORD: usize = 13;
const BITS_PER_DIGIT: usize = 2;
/// A long number is likely a date or a phone's.
const MAX_BITS_PER_NUMBER: usize = 16;
/// Chinese or Japanese text is likely a sentence, or a quotation.
const BITS_PER_OTHER_LETTER: usize = 2;
/// For each change between capitals, small letters and digits.
const BITS_PER_CHANGE: usize = 2;

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Small,
    Capital,
    Digit,
    OtherLetter,
    Separator,
}

pub fn estimated_bits(passphrase: &str) -> usize {
    let chars = without_predictable(passphrase);

    let mut bits = 0;
    let mut last_class = Class::Separator;
    for run in chars.chunk_by(|&left, &right| class_of(left) == class_of(right)) {
        let class = class_of(run[0]);
        bits += bits_of_run(run, class);
        if class != Class::Separator && last_class != Class::Separator {
            bits += BITS_PER_CHANGE;
        }
        last_class = class;
    }
    bits
}

/// Drops each character that ends three which came before, or three of a well-known sequence.
fn without_predictable(passphrase: &str) -> Vec<char> {
    let mut known: HashSet<Vec<char>> = HashSet::new();
    for sequence in SEQUENCES {
        let forwards: Vec<char> = sequence.chars().collect();
        let backwards: Vec<char> = sequence.chars().rev().collect();
        known.extend(forwards.windows(3).map(Vec::from));
        known.extend(backwards.windows(3).map(Vec::from));
    }

    let mut kept = Vec::new();
    let mut typed = Vec::new();
    for ch in passphrase.chars() {
        typed.push(ch.to_ascii_lowercase());
        let last_three = typed[typed.len().saturating_sub(3)..].to_vec();
        if known.insert(last_three) {
            kept.push(ch);
        }
    }
    kept
}

fn class_of(ch: char) -> Class {
    match ch {
        'a'..='z' => Class::Small,
        'A'..='Z' => Class::Capital,
        '0'..='9' => Class::Digit,
        _ if ch.is_alphabetic() => Class::OtherLetter,
        _ => Class::Separator,
    }
}

fn bits_of_run(run: &[char], class: Class) -> usize {
    let length = run.len();
    match class {
        Class::Small | Class::Capital if is_pronounceable(run) => {
            (length.saturating_sub(2) * BITS_PER_LETTER_OF_WORD).clamp(1, MAX_BITS_PER_WORD)
        }
        // Alone, a capital is most often the start of a word.
        Class::Capital if length == 1 => 1,
        Class::Small | Class::Capital => length * BITS_PER_RANDOM_LETTER,
        Class::Digit => (length * BITS_PER_DIGIT).min(MAX_BITS_PER_NUMBER),
        Class::OtherLetter => length * BITS_PER_OTHER_LETTER,
        Class::Separator => 0,
    }
}

fn is_pronounceable(letters: &[char]) -> bool {
    let vowels = letters.iter().filter(|&&ch| "aeiouyAEIOUY".contains(ch));
    vowels.count() * 6 >= letters.len()
}
