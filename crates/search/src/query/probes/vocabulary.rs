//! The index's list of Latin words, which is sorted by length.

use crate::format::{Entry, Manifest, key};
use crate::query::text::QueryText;
use crate::searcher::{ALL_SHARDS, Searcher, Unanswered};

/// The least lengths at which one and two edits are forgiven. Shorter words are too often that
/// near to another word.
const ONE_EDIT_LETTERS: usize = 5;
const TWO_EDIT_LETTERS: usize = 10;

const MIN_FRAGMENT_LETTERS: usize = 3;
const MAX_CONTAINING_WORDS: usize = 32;
/// The list is large, so it is scanned for a fragment only where that is most of the query.
const MAX_WORDS_WITH_FRAGMENT: usize = 2;
/// A site of some hundred write-ups.
const SMALL_SITE_TERMS: usize = 2_000_000;

/// The nearest word, and of those the commonest.
pub fn correction<'a>(
    searcher: &'a Searcher,
    word: &str,
    query: &QueryText,
) -> Result<Option<&'a str>, Unanswered> {
    let max_edits = match word.len() {
        ..ONE_EDIT_LETTERS => 0,
        ONE_EDIT_LETTERS..TWO_EDIT_LETTERS => 1,
        TWO_EDIT_LETTERS.. => 2,
    };
    if max_edits == 0 || !is_plain(word) || query.is_quoted {
        return Ok(None);
    }

    let candidates = of_lengths(searcher, word.len() - max_edits, word.len() + max_edits + 1)?;
    for edits in 1..=max_edits {
        let mut best = None;
        for candidate in &candidates {
            // The value grows with how common the word is. The alphabet breaks ties.
            let known = key::vocabulary_word(candidate.key);
            if within_edits(word.as_bytes(), known.as_bytes(), edits) {
                best = best.max(Some((candidate.value, known)));
            }
        }

        if let Some((_, known)) = best {
            return Ok(Some(known));
        }
    }
    Ok(None)
}

/// The shortest of the longer words that hold `word`.
pub fn containing<'a>(
    searcher: &'a Searcher,
    word: &str,
    query: &QueryText,
) -> Result<Vec<&'a str>, Unanswered> {
    let mut longer = Vec::new();
    if word.len() < MIN_FRAGMENT_LETTERS
        || !is_plain(word)
        || query.words.len() > MAX_WORDS_WITH_FRAGMENT
    {
        return Ok(longer);
    }

    for candidate in of_lengths(searcher, word.len() + 1, key::MAX_VOCABULARY_LENGTH)? {
        let known = key::vocabulary_word(candidate.key);
        if longer.len() < MAX_CONTAINING_WORDS && holds(known, word) {
            longer.push(known);
        }
    }
    Ok(longer)
}

/// Whether [`containing`] would read only a few shards. Counting those would make the answer to a
/// query depend on how the index is cut.
pub fn is_cheap_to_scan(searcher: &Searcher) -> bool {
    let mean_length = searcher.manifest.mean_length / Manifest::LENGTH_SCALE;
    mean_length.saturating_mul(searcher.page_count()) <= SMALL_SITE_TERMS
}

/// As `str::contains`, whose faster algorithm would weigh on the wasm.
pub fn holds(word: &str, fragment: &str) -> bool {
    let mut windows = word.as_bytes().windows(fragment.len());
    windows.any(|window| window == fragment.as_bytes())
}

/// The list has no other words.
fn is_plain(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_lowercase())
}

/// The entries of the words with `from` letters, and so on up to but not including `to`.
fn of_lengths(searcher: &Searcher, from: usize, to: usize) -> Result<Vec<Entry<'_>>, Unanswered> {
    let entries = searcher.range(&key::vocabulary(from), &key::vocabulary(to), ALL_SHARDS);
    searcher.settle()?;
    Ok(entries)
}

/// An edit adds, drops or changes a letter, or swaps two.
fn within_edits(a: &[u8], b: &[u8], edits: usize) -> bool {
    let shared = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let a = &a[shared..];
    let b = &b[shared..];
    if a.is_empty() || b.is_empty() || edits == 0 {
        return a.len() + b.len() <= edits;
    }

    // They differ in their first letters, so one edit is spent there.
    let left = edits - 1;
    let is_swap = a.get(1) == b.first() && b.get(1) == a.first();
    within_edits(&a[1..], &b[1..], left)
        || within_edits(&a[1..], b, left)
        || within_edits(a, &b[1..], left)
        || (is_swap && within_edits(&a[2..], &b[2..], left))
}
