//! From an alert's texts to the words that are searched for.

use crate::vocabulary::{Vocabulary, plain};
use zenrei_script::is_cjk;

/// In Latin words and CJK characters. Each costs a download, and the first say the most.
const MAX_UNITS: usize = 56;
const MAX_UNITS_OF_ONE_TEXT: usize = 32;
const MAX_NAMES: usize = 6;
const MAX_NAME_BYTES: usize = 200;
/// Those of names in addresses. `Order.pay` and `java.io` have other endings.
const DOMAIN_ENDINGS: [&str; 9] = [
    ".com",
    ".net",
    ".org",
    ".cn",
    ".jp",
    ".local",
    ".internal",
    ".svc",
    ".example",
];
const SEPARATORS: &str = "()[]{}<>\"'|,;!?#%=~【】（）「」『』，。、；：！？・／｜～→";

pub fn push_new(list: &mut Vec<String>, text: &str) {
    if !text.is_empty() && !list.iter().any(|known| known == text) {
        list.push(text.into());
    }
}

/// Each word once, in the order of the texts.
pub fn query(texts: &[String], vocabulary: &Vocabulary) -> Vec<String> {
    let mut kept: Vec<String> = Vec::new();
    let mut units_left = MAX_UNITS;
    for text in texts
        .iter()
        .filter(|text| !is_boilerplate(text, vocabulary))
    {
        let mut allowance = units_left.min(MAX_UNITS_OF_ONE_TEXT);
        for word in telling_words(text, vocabulary) {
            let is_known = kept.iter().any(|known| known.eq_ignore_ascii_case(&word));
            let units = word.chars().filter(|&ch| is_cjk(ch)).count().max(1);
            if is_known || allowance == 0 {
                continue;
            }

            let length = if word.starts_with(is_cjk) {
                allowance
            } else {
                word.len()
            };
            kept.push(word.chars().take(length).collect());
            units_left -= units.min(allowance);
            allowance -= units.min(allowance);
        }
    }
    kept
}

/// Whether it says something, as against naming a thing or a state.
pub fn is_sentence(text: &str, vocabulary: &Vocabulary) -> bool {
    const MIN_WORDS: usize = 4;
    const MIN_CJK_CHARACTERS: usize = 8;
    text.chars().filter(|&ch| is_cjk(ch)).count() >= MIN_CJK_CHARACTERS
        || telling_words(text, vocabulary).len() >= MIN_WORDS
}

fn is_boilerplate(text: &str, vocabulary: &Vocabulary) -> bool {
    let letters = plain(text);
    let mut starts = vocabulary.list("boilerplate");
    starts.any(|start| letters.starts_with(&plain(start)))
}

/// Latin words and runs of CJK text.
fn telling_words(text: &str, vocabulary: &Vocabulary) -> Vec<String> {
    let mut text = text.to_owned();
    for filler in vocabulary
        .list("filler")
        .filter(|filler| !filler.is_ascii())
    {
        text = text.replace(filler, " ");
    }

    let mut words = Vec::new();
    for token in text.split_whitespace() {
        // An address runs to the next space, whatever it holds.
        let token = token
            .find("http")
            .filter(|_| token.contains("://"))
            .map_or(token, |at| &token[..at]);
        for piece in token.split(|ch| SEPARATORS.contains(ch)) {
            for run in runs_of_one_script(piece) {
                words.extend(telling_part(run, vocabulary));
            }
        }
    }
    words
}

fn runs_of_one_script(piece: &str) -> Vec<&str> {
    let mut runs = Vec::new();
    let mut rest = piece;
    while !rest.is_empty() {
        let is_in_cjk = rest.starts_with(is_cjk);
        let length = rest
            .find(|ch| is_cjk(ch) != is_in_cjk)
            .unwrap_or(rest.len());
        runs.push(&rest[..length]);
        rest = &rest[length..];
    }
    runs
}

/// What is left of a word without its numbers and ids: `order-api-7d9f` gives `order-api`.
fn telling_part(run: &str, vocabulary: &Vocabulary) -> Option<String> {
    let is_mention_or_emoji = run.contains('@') || (run.starts_with(':') && run.ends_with(':'));
    let word = run.trim_matches(|ch: char| !ch.is_alphanumeric());
    let host = word.split([':', '/']).next().unwrap_or(word);
    if is_mention_or_emoji || DOMAIN_ENDINGS.iter().any(|ending| host.ends_with(ending)) {
        return None;
    }
    let is_negative = run.starts_with('-') && word.bytes().all(|byte| byte.is_ascii_digit());
    if is_negative && word.len() > 2 {
        return Some(["-", word].concat());
    }
    if word.starts_with(is_cjk) || is_error_code(word) {
        // A character alone is a unit or a particle that numbers have left behind.
        return (word.chars().count() > 1).then(|| word.into());
    }

    let mut kept = String::new();
    for part in word.split_inclusive(['-', '_', '.', '/', ':']) {
        let letters = plain(part);
        // `SSLV3_ALERT_CERTIFICATE_EXPIRED` is one name, and `prod-orders` is two.
        let is_filler = vocabulary.has("filler", &letters) && !word.contains('_');
        if !is_volatile(&letters) && !is_filler {
            kept.push_str(part);
        }
    }
    let kept = kept.trim_matches(|ch: char| !ch.is_alphanumeric());
    (kept.len() > 1).then(|| kept.into())
}

/// `502`, `5xx`, `ORA-00600`, `40P01` or `E_LEDGER_4711`.
fn is_error_code(word: &str) -> bool {
    const SHORT_CODE_BYTES: std::ops::RangeInclusive<usize> = 5..=8;
    let is_shouted = word.contains(|ch: char| ch.is_ascii_uppercase())
        && word
            .bytes()
            .all(|byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'_'));
    let is_numbered = word.contains(|ch: char| ch.is_ascii_digit());
    if is_shouted && is_numbered && (word.contains('_') || SHORT_CODE_BYTES.contains(&word.len())) {
        return true;
    }

    match word.as_bytes() {
        [b'4', b'0' | b'1' | b'2', b'1'..=b'9'] | [b'5', b'0', b'0'..=b'4'] => true,
        [b'4' | b'5', b'x' | b'X', b'x' | b'X'] => true,
        [b'A'..=b'Z', b'A'..=b'Z', b'A'..=b'Z', b'-', digits @ ..] => {
            digits.len() == 5 && digits.iter().all(u8::is_ascii_digit)
        }
        _ => false,
    }
}

/// A number with any unit, or an id such as `7d9f4`. `x509`, `k8s` and `nvme0n1` are names.
fn is_volatile(letters: &str) -> bool {
    const MAX_DIGITS_IN_NAME: usize = 3;
    let digits = letters.bytes().filter(u8::is_ascii_digit).count();
    let is_hex = digits > 0 && letters.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_hex || digits > MAX_DIGITS_IN_NAME || letters.starts_with(|ch: char| ch.is_ascii_digit())
}

/// A sender with no key for the name has it in a title: `[FIRING:2] DiskFull (db-1 critical)`.
pub fn possible_names(names: &[String], titles: &[String]) -> Vec<String> {
    let mut possible = Vec::new();
    for name in names {
        push_new(&mut possible, name);
    }

    for title in names.iter().chain(titles) {
        let unmarked = match title.rsplit_once([']', '】']) {
            Some((_, rest)) if rest.contains(char::is_alphanumeric) => rest,
            _ => title,
        };
        let before_labels = unmarked.split(['(', '{', '（']).next().unwrap_or(unmarked);
        push_new(&mut possible, before_labels.trim());
    }

    possible.retain(|name| name.len() <= MAX_NAME_BYTES);
    possible.truncate(MAX_NAMES);
    possible
}
