//! The passages that are offered as a symptom, cause, fix or workaround.

use crate::privacy::secrets::MASK;
use crate::review::fields::stated;
use crate::writeup::infer::Alternatives;
use crate::writeup::{Finding, Writeup};

/// Stands where a credential was, since a mask is never written to a file.
const GAP: char = '…';

/// The best first.
pub fn suggest(finding: Finding, writeup: &Writeup, passages: &Alternatives) -> Vec<String> {
    let mut texts = passages.of(finding).to_vec();
    if finding == Finding::Fix
        && let Some(at) = texts
            .iter()
            .position(|text| !tells_the_trouble(text, writeup, passages))
    {
        texts[..=at].rotate_right(1);
    }
    texts.iter().map(|text| without_masks(text)).collect()
}

/// Whether the text is the symptom or the cause, as stated or else as first suggested.
fn tells_the_trouble(text: &str, writeup: &Writeup, passages: &Alternatives) -> bool {
    [Finding::Symptom, Finding::Cause]
        .into_iter()
        .any(|finding| {
            let first = passages.of(finding).first().map(String::as_str);
            stated(writeup, finding).or(first) == Some(text)
        })
}

/// This goes by characters, since a line of a log may be cut in the middle of a mask.
fn without_masks(text: &str) -> String {
    let mut plain = String::new();
    for ch in text.chars() {
        if !MASK.contains(ch) {
            plain.push(ch);
        } else if !plain.ends_with(GAP) {
            plain.push(GAP);
        }
    }
    plain
}
