//! Lists of entries that are sorted by key.

use std::ops::RangeInclusive;
use zenrei_search::format::{Entry, key};

/// The entries whose keys start with `prefix`.
pub fn starting_with<'a, 'b>(entries: &'b [Entry<'a>], prefix: char) -> &'b [Entry<'a>] {
    with_initial(entries, prefix..=prefix)
}

/// The entries whose keys start with an ASCII letter.
pub fn words<'a, 'b>(entries: &'b [Entry<'a>]) -> &'b [Entry<'a>] {
    with_initial(entries, 'a'..='z')
}

fn with_initial<'a, 'b>(entries: &'b [Entry<'a>], range: RangeInclusive<char>) -> &'b [Entry<'a>] {
    let start = entries.partition_point(|entry| entry.key.chars().next() < Some(*range.start()));
    let end = entries.partition_point(|entry| entry.key.chars().next() <= Some(*range.end()));
    &entries[start..end]
}

/// The entries whose keys start with an ASCII letter or digit.
pub fn latin<'a, 'b>(entries: &'b [Entry<'a>]) -> &'b [Entry<'a>] {
    with_initial(entries, '0'..='z')
}

/// The terms that queries use. Phrases, which sort first, are published only as synonyms.
pub fn without_phrases<'a, 'b>(terms: &'b [Entry<'a>]) -> &'b [Entry<'a>] {
    &terms[starting_with(terms, key::PHRASE).len()..]
}

/// `sorted`, with `others` sorted in among them.
pub fn with_others<'a>(
    sorted: &[Entry<'a>],
    others: impl Iterator<Item = Entry<'a>>,
) -> Vec<Entry<'a>> {
    let mut others: Vec<Entry> = others.collect();
    others.sort_by_key(|entry| entry.key);

    let mut rest = sorted;
    let mut entries = Vec::with_capacity(rest.len() + others.len());
    for other in others {
        let before = count_before(rest, other.key);
        entries.extend_from_slice(&rest[..before]);
        entries.push(other);
        rest = &rest[before..];
    }

    entries.extend_from_slice(rest);
    entries
}

/// Quick both where the place is near, as among the words, and where it is far.
fn count_before(entries: &[Entry], key: &str) -> usize {
    let mut reach = 1;
    while entries.get(reach).is_some_and(|entry| entry.key < key) {
        reach *= 2;
    }
    entries[..reach.min(entries.len())].partition_point(|entry| entry.key < key)
}
