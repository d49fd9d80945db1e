//! Cutting the sorted entries into shards, at places that stay put when pages are added.
//!
//! Cutting after every so many bytes would move all later cuts whenever a term grew, and so rename
//! every file. Instead, each key has a rank that depends on nothing but it and its neighbour. A
//! range that is too large is halved at the best-ranked key in its middle third, and a few more
//! bytes seldom change which key that is.

use crate::base::hash;
use rayon::prelude::*;
use std::ops::Range;
use zenrei_search::format::{Entry, Shard, key};

/// A query reads a shard for each term, so small ones are cheap to search. But each is a file to
/// write and to upload, so their size grows with the square root of the index's.
const SMALLEST_LIMIT: usize = 4 << 10;
const INDEX_BYTES_AT_SMALLEST: usize = 20 << 20;
/// Few queries read these keys, and the list of words is read in long stretches. So their shards are
/// some times larger than the rest.
const BULKY_PREFIXES: [char; 2] = [key::RUN_EDGE, key::VOCABULARY];
const BULKY_FACTOR: usize = 4;

/// What a directory would list for a shard that began at `index`: the shortest start of its key
/// that sorts after the key before it. For `timer` after `timeout`, that is `timer`, and for
/// `token` after `timer` it is `to`.
pub fn first_key<'a>(entries: &[Entry<'a>], index: usize) -> &'a [u8] {
    if index == 0 {
        return &[];
    }

    let key = entries[index].key.as_bytes();
    let previous = entries[index - 1].key.as_bytes();
    let shared = key.iter().zip(previous).take_while(|(a, b)| a == b).count();
    &key[..=shared]
}

/// How good a place to cut is. The least is the best.
///
/// A short first key wins, since it keeps the lists small, and a term in one shard with its
/// other spellings. A hash decides between keys of one length.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank(u32);

impl Rank {
    /// The length is the top byte and the hash the rest. There is a rank for every term of the
    /// site, and a pair of numbers would take twice the memory.
    fn of(first_key: &[u8]) -> Self {
        let length = u8::try_from(first_key.len()).unwrap_or(u8::MAX);
        let [high, middle, low, _] = (hash::of_bytes(first_key) as u32).to_be_bytes();
        Self(u32::from_be_bytes([length, high, middle, low]))
    }
}

pub struct Cutter {
    /// The bytes before each entry and, last, those of all entries. Bulky ones count for less.
    offsets: Vec<usize>,
    /// Of a cut before each entry.
    ranks: Vec<Rank>,
    /// The most bytes in a shard of more than one entry.
    limit: usize,
}

impl Cutter {
    pub fn new(entries: &[Entry]) -> Self {
        let indexes = (0..entries.len()).into_par_iter();
        let ranks = indexes
            .map(|index| Rank::of(first_key(entries, index)))
            .collect();

        let mut offsets = Vec::with_capacity(entries.len() + 1);
        let mut total = 0;
        for (index, entry) in entries.iter().enumerate() {
            offsets.push(total);
            let mut bytes = Shard::entry_size(entries, index);
            if entry.key.starts_with(BULKY_PREFIXES) {
                bytes = bytes.div_ceil(BULKY_FACTOR);
            }
            total += bytes;
        }
        offsets.push(total);

        Self {
            offsets,
            ranks,
            limit: limit_for(total),
        }
    }

    /// Allows shards an eighth more.
    pub fn coarsen(&mut self) {
        self.limit += self.limit / 8;
    }

    /// The entries of each shard.
    pub fn ranges(&self) -> Vec<Range<usize>> {
        let mut ranges = Vec::new();
        if !self.ranks.is_empty() {
            self.split(0..self.ranks.len(), &mut ranges);
        }
        ranges
    }

    /// Adds the shards of a range of entries to `shards`, in order.
    fn split(&self, range: Range<usize>, shards: &mut Vec<Range<usize>>) {
        if range.len() == 1 || self.size(&range) <= self.limit {
            shards.push(range);
            return;
        }

        let candidates = self.middle_third(&range);
        let cut = candidates
            .min_by_key(|&index| self.ranks[index])
            .expect("there is a candidate");
        self.split(range.start..cut, shards);
        self.split(cut..range.end, shards);
    }

    fn size(&self, range: &Range<usize>) -> usize {
        self.offsets[range.end] - self.offsets[range.start]
    }

    /// The entries that start in the middle third of a range's bytes. Never none, and never the
    /// first of the range, so that both halves have an entry.
    fn middle_third(&self, range: &Range<usize>) -> Range<usize> {
        let size = self.size(range);
        let low = self.first_from(range, size / 3);
        let high = self.first_from(range, 2 * size / 3);
        if low < high {
            return low..high;
        }

        // One large entry covers the middle, so the cut is on either side of it.
        (low - 1).max(range.start + 1)..low + 1
    }

    /// The first entry that starts `bytes` or more into a range, from its second to its last.
    fn first_from(&self, range: &Range<usize>, bytes: usize) -> usize {
        let wanted = self.offsets[range.start] + bytes;
        let index = self.offsets.partition_point(|&offset| offset < wanted);
        index.clamp(range.start + 1, range.end - 1)
    }
}

/// The limit on a shard's bytes in an index of `total` bytes.
fn limit_for(total: usize) -> usize {
    let mut limit = SMALLEST_LIMIT;
    let mut capacity = INDEX_BYTES_AT_SMALLEST;
    while total > capacity {
        limit = limit * 7 / 5;
        capacity *= 2;
    }
    limit
}
