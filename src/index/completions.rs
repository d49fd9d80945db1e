//! The likeliest ends of a word that has too many for a search to read them all.

use super::derived::Derived;
use std::cmp::Reverse;
use zenrei_search::format::{Entry, Postings, Shard, key};

/// A search reads all the entries that start with a prefix, if they take no more than this.
const MAX_BYTES_READ_WHOLE: usize = 10 << 10;
const MAX_COMPLETIONS: usize = 10;
/// A prefix that is a word too is most likely finished, unless a longer word is nearly as common.
const MAX_TIMES_RARER: usize = 8;

/// `entries` are all those whose keys start with an ASCII letter or digit, in order.
pub fn of(entries: &[Entry]) -> Vec<Derived> {
    let mut lists = Vec::new();
    add_longer_prefixes(entries, 0, &mut lists);
    lists
}

/// `entries` share their first `shared` bytes.
fn add_longer_prefixes(entries: &[Entry], shared: usize, lists: &mut Vec<Derived>) {
    let next_byte = |entry: &Entry| entry.key.as_bytes().get(shared).copied();
    for alike in entries.chunk_by(|a, b| next_byte(a) == next_byte(b)) {
        let is_in_word = next_byte(&alike[0]).is_some_and(|byte| byte.is_ascii_graphic());
        if is_in_word && alike.len() > 1 && size(alike) > MAX_BYTES_READ_WHOLE {
            lists.push(list_for(&alike[0].key[..=shared], alike));
            add_longer_prefixes(alike, shared + 1, lists);
        }
    }
}

fn size(entries: &[Entry]) -> usize {
    let indexes = 0..entries.len();
    indexes.map(|index| Shard::entry_size(entries, index)).sum()
}

fn list_for(prefix: &str, entries: &[Entry]) -> Derived {
    let mut own_doc_freq = 0;
    let mut longer = Vec::new();
    for entry in entries {
        let doc_freq = Postings::decode_doc_freq(entry.value);
        if entry.key == prefix {
            own_doc_freq = doc_freq;
        } else if !entry.key.ends_with([key::SYNONYMS, key::ALERT]) {
            longer.push((Reverse(doc_freq), entry.key));
        }
    }
    longer.retain(|&(Reverse(doc_freq), _)| doc_freq * MAX_TIMES_RARER >= own_doc_freq);
    longer.sort_unstable();

    // In the alphabet's order, so that the list seldom changes.
    let mut words: Vec<&str> = longer
        .iter()
        .take(MAX_COMPLETIONS)
        .map(|&(_, word)| word)
        .collect();
    words.sort_unstable();
    Derived {
        key: key::suffixed(prefix, key::COMPLETIONS),
        value: words.join(" ").into(),
    }
}
