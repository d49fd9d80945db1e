//! Lists of entries that are sorted by key.

use super::derived::Derived;
use super::synonyms::Concepts;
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

/// What goes into shards: the `terms` that queries use, with the others sorted in among them.
pub fn published<'a>(
    terms: &[Entry<'a>],
    concepts: &'a Concepts,
    derived: &'a [Derived],
) -> Vec<Entry<'a>> {
    // Phrases are published only as synonyms. They sort before every other term.
    let phrase_count = starting_with(terms, key::PHRASE).len();
    let mut rest = &terms[phrase_count..];

    let mut others: Vec<Entry> = derived.iter().map(Derived::entry).collect();
    others.extend(concepts.entries());
    others.sort_by_key(|entry| entry.key);

    let mut entries = Vec::with_capacity(rest.len() + others.len());
    for other in others {
        let before = rest
            .iter()
            .take_while(|entry| entry.key < other.key)
            .count();
        entries.extend_from_slice(&rest[..before]);
        entries.push(other);
        rest = &rest[before..];
    }

    entries.extend_from_slice(rest);
    entries
}
