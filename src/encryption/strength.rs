//! A low estimate of how hard a passphrase is to guess.
//!
//! It has no dictionary, and takes whatever can be pronounced for a common word. So it may refuse a
//! good passphrase, which costs its owner one `zenrei passphrase`.

use std::collections::HashSet;

/// The alphabet, a keyboard by rows and by columns, and the kana in their two orders.
const SEQUENCES: [&str; 6] = [
    "abcdefghijklmnopqrstuvwxyz",
    "01234567890qwertyuiopasdfghjklzxcvbnm",
    "1qaz2wsx3edc4rfv5tgb6yhn7ujm8ik9ol0p",
    "~!@#$%^&*()_+",
    "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわをん",
    "いろはにほへとちりぬるをわかよたれそつねならむうゐのおくやまけふこえてあさきゆめみしゑひもせす",
];

/// What people put between words.
const SEPARATORS: &str = " -_.,:/";
/// Digits that stand for letters, as in `p4ssw0rd`.
const LOOK_ALIKES: [(char, char); 4] = [('0', 'o'), ('1', 'i'), ('3', 'e'), ('4', 'a')];

const BITS_PER_RANDOM_LETTER: usize = 4;
/// Beyond its first two, since short words are few.
const BITS_PER_LETTER_OF_WORD: usize = 3;
/// One of a list of 8,000.
const MAX_BITS_PER_WORD: usize = 13;
const BITS_PER_SYMBOL: usize = 3;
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
    Symbol,
    Separator,
}

pub fn estimated_bits(passphrase: &str) -> usize {
    // An address is made of names, and is written down somewhere.
    if passphrase.contains("://") {
        return 0;
    }
    let chars = without_predictable(&as_plain_words(passphrase));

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

/// Undoes the usual disguises of words: `C0rr3ctHorse` gives `correct horse`.
fn as_plain_words(passphrase: &str) -> Vec<char> {
    let mut chars: Vec<char> = passphrase.chars().collect();

    // In hexadecimal, digits between letters are just digits.
    let is_hexadecimal = chars.iter().all(|&ch| ch.is_ascii_hexdigit() || ch == '-');
    for at in 1..chars.len().saturating_sub(1) {
        let is_in_word = chars[at - 1].is_ascii_alphabetic() && chars[at + 1].is_ascii_lowercase();
        let look_alike = LOOK_ALIKES.iter().find(|(digit, _)| *digit == chars[at]);
        if let Some(&(_, letter)) = look_alike
            && is_in_word
            && !is_hexadecimal
        {
            chars[at] = letter;
        }
    }

    let mut plain = Vec::new();
    for (at, &ch) in chars.iter().enumerate() {
        let rest = &chars[at + 1..];
        let smalls = &rest[..rest.iter().take_while(|ch| ch.is_ascii_lowercase()).count()];
        if ch.is_ascii_uppercase() && smalls.len() >= 2 && is_pronounceable(smalls) {
            plain.extend([' ', ch.to_ascii_lowercase()]);
        } else {
            plain.push(ch);
        }
    }
    plain
}

/// Drops each character that ends three which came before, or three of a well-known sequence.
fn without_predictable(passphrase: &[char]) -> Vec<char> {
    let mut known: HashSet<Vec<char>> = HashSet::new();
    for sequence in SEQUENCES {
        let forwards: Vec<char> = sequence.chars().collect();
        let backwards: Vec<char> = sequence.chars().rev().collect();
        known.extend(forwards.windows(3).map(Vec::from));
        known.extend(backwards.windows(3).map(Vec::from));
    }

    let mut kept = Vec::new();
    let mut typed = Vec::new();
    for &ch in passphrase {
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
        _ if ch.is_ascii_punctuation() && !SEPARATORS.contains(ch) => Class::Symbol,
        _ => Class::Separator,
    }
}

fn bits_of_run(run: &[char], class: Class) -> usize {
    let length = run.len();
    match class {
        Class::Small | Class::Capital if length > 2 && is_pronounceable(run) => {
            ((length - 2) * BITS_PER_LETTER_OF_WORD).min(MAX_BITS_PER_WORD)
        }
        // Such as `of` or `a`.
        Class::Small | Class::Capital if is_pronounceable(run) => length,
        Class::Small | Class::Capital => length * BITS_PER_RANDOM_LETTER,
        Class::Digit => (length * BITS_PER_DIGIT).min(MAX_BITS_PER_NUMBER),
        Class::OtherLetter => length * BITS_PER_OTHER_LETTER,
        Class::Symbol => length * BITS_PER_SYMBOL,
        Class::Separator => 0,
    }
}

fn is_pronounceable(letters: &[char]) -> bool {
    let vowels = letters.iter().filter(|&&ch| "aeiouyAEIOUY".contains(ch));
    vowels.count() * 6 >= letters.len()
}
