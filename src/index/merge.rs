//! Merging the postings of the pages that did not change with those of the pages that did.

use super::run::{Entries, Run};
use rayon::prelude::*;
use std::iter::Peekable;
use zenrei_search::format::{Entry, PageNumber, Postings};

/// The terms are merged in this many ranges, in parallel.
const PIECES: usize = 16;
const TERMS_PER_SAMPLE: usize = 256;

/// The pages whose old postings still hold.
pub struct KeptPages(Vec<bool>);

impl KeptPages {
    pub fn none(page_bits: u32) -> Self {
        Self(vec![false; 1 << page_bits])
    }

    pub fn insert(&mut self, page: PageNumber) {
        self.0[page.0 as usize] = true;
    }

    fn contains(&self, page: PageNumber) -> bool {
        self.0[page.0 as usize]
    }
}

/// Terms in ascending order, with their postings.
#[derive(Clone)]
pub struct List<'a> {
    pub entries: Entries<'a>,
    /// Its postings hold only for the pages that are kept.
    pub is_old: bool,
}

/// The postings of all `lists`, as runs that follow each other.
pub fn merge(lists: &[List], kept: &KeptPages, page_bits: u32) -> Vec<Vec<u8>> {
    let bounds = bounds_of(lists);
    let divided: Vec<_> = lists.par_iter().map(|list| divide(list, &bounds)).collect();

    let pieces = (0..bounds.len() + 1).into_par_iter().with_max_len(1);
    pieces
        .map(|piece| {
            let parts = divided.iter().map(|parts| parts[piece].clone());
            Merger::new(parts, kept, page_bits).finish()
        })
        .collect()
}

/// Keys that divide the terms about evenly. All lists are divided at these, so that a term is in the
/// same piece of each.
fn bounds_of<'a>(lists: &[List<'a>]) -> Vec<&'a str> {
    let samples = lists
        .par_iter()
        .flat_map_iter(|list| list.entries.clone().step_by(TERMS_PER_SAMPLE));
    let mut keys: Vec<&str> = samples.map(|entry| entry.key).collect();
    keys.sort_unstable();

    let step = keys.len().div_ceil(PIECES).max(1);
    keys.into_iter().step_by(step).skip(1).collect()
}

fn divide<'a>(list: &List<'a>, bounds: &[&str]) -> Vec<List<'a>> {
    let mut rest = list.clone();
    let mut parts = Vec::new();
    for bound in bounds {
        let entries = rest.entries.split_off_before(bound);
        parts.push(List { entries, ..rest });
    }

    parts.push(rest);
    parts
}

/// What remains of a list.
struct Cursor<'a> {
    entries: Peekable<Entries<'a>>,
    is_old: bool,
}

/// Merges sorted lists one term at a time, reusing its memory from one term to the next.
struct Merger<'a> {
    lists: Vec<Cursor<'a>>,
    kept: &'a KeptPages,
    page_bits: u32,
    /// The current term's encoded postings in the lists that have it.
    encoded: Vec<Encoded<'a>>,
    /// For each list, those postings decoded.
    decoded: Vec<Postings>,
    origins: Vec<Origin>,
    pages: Vec<PageNumber>,
    merged: Postings,
}

#[derive(Clone, Copy)]
struct Encoded<'a> {
    list: usize,
    value: &'a [u8],
}

/// Where the occurrences of a page are: in which list's postings, and at which of their pages.
struct Origin {
    page: PageNumber,
    list: usize,
    index: usize,
}

impl<'a> Merger<'a> {
    fn new(parts: impl Iterator<Item = List<'a>>, kept: &'a KeptPages, page_bits: u32) -> Self {
        let mut lists = Vec::new();
        for List { entries, is_old } in parts {
            if !entries.0.is_empty() {
                let entries = entries.peekable();
                lists.push(Cursor { entries, is_old });
            }
        }

        Self {
            decoded: vec![Postings::default(); lists.len()],
            lists,
            kept,
            page_bits,
            encoded: Vec::new(),
            origins: Vec::new(),
            pages: Vec::new(),
            merged: Postings::default(),
        }
    }

    fn finish(mut self) -> Vec<u8> {
        let mut run = Run::default();
        while let Some(key) = self.next_term() {
            if let Some(value) = self.unchanged_value() {
                run.push(Entry { key, value });
                continue;
            }

            self.merge_postings();
            if !self.merged.is_empty() {
                run.push_postings(key, &self.merged, self.page_bits);
            }
        }
        run.finish()
    }

    /// Takes the least term off each list that has it.
    fn next_term(&mut self) -> Option<&'a str> {
        let heads = self.lists.iter_mut().filter_map(|list| list.entries.peek());
        let term = heads.map(|entry| entry.key).min()?;

        self.encoded.clear();
        for (list, cursor) in self.lists.iter_mut().enumerate() {
            if let Some(Entry { value, .. }) = cursor.entries.next_if(|entry| entry.key == term) {
                self.encoded.push(Encoded { list, value });
            }
        }
        Some(term)
    }

    /// Most terms are in one list only and lose no page, so their bytes can be copied.
    fn unchanged_value(&mut self) -> Option<&'a [u8]> {
        let [only] = self.encoded[..] else {
            return None;
        };

        if self.lists[only.list].is_old {
            Postings::decode_pages(only.value, self.page_bits, &mut self.pages)?;
            if !self.pages.iter().all(|&page| self.kept.contains(page)) {
                return None;
            }
        }
        Some(only.value)
    }

    fn merge_postings(&mut self) {
        self.origins.clear();
        for &Encoded { list, value } in &self.encoded {
            self.decoded[list].decode(value, self.page_bits);
            for (index, &page) in self.decoded[list].pages().iter().enumerate() {
                if !self.lists[list].is_old || self.kept.contains(page) {
                    self.origins.push(Origin { page, list, index });
                }
            }
        }
        // The stable sort, since it is quick on stretches that are in order already.
        self.origins.sort_by_key(|origin| origin.page);

        self.merged.clear();
        for origin in &self.origins {
            self.merged
                .extend(self.decoded[origin.list].at(origin.index));
            self.merged.end_page(origin.page);
        }
    }
}
