//! Merging the postings of the pages that did not change with those of the pages that did.

use super::run::{Entries, Run};
use rayon::prelude::*;
use std::iter::Peekable;
use zenrei_search::format::{Entry, PageNumber, Postings};

/// The terms are merged in this many ranges, in parallel.
const PIECES: usize = 16;
const TERMS_PER_SAMPLE: usize = 256;

/// The pages whose old postings no longer hold.
pub struct StalePages {
    is_stale: Vec<bool>,
    last: Option<PageNumber>,
}

impl StalePages {
    pub fn new(pages: impl Iterator<Item = PageNumber>, page_bits: u32) -> Self {
        let mut stale = Self {
            is_stale: vec![false; 1 << page_bits],
            last: None,
        };
        for page in pages {
            stale.is_stale[page.0 as usize] = true;
            stale.last = stale.last.max(Some(page));
        }
        stale
    }

    fn contains(&self, page: PageNumber) -> bool {
        self.is_stale[page.0 as usize]
    }
}

/// The postings of the `old` pieces and of the `fresh` runs, as pieces whose keys follow each other.
///
/// Pieces keep the bounds that they first got. A site that doubles is read anew, and gets others.
pub fn merge(old: &[&[u8]], fresh: &[Vec<u8>], stale: &StalePages, page_bits: u32) -> Vec<Vec<u8>> {
    let bounds = match old {
        [] => even_bounds(fresh),
        [_, later @ ..] => later
            .iter()
            .flat_map(|piece| Entries(piece).next())
            .map(|first| first.key)
            .collect(),
    };
    let divided: Vec<_> = fresh
        .par_iter()
        .map(|run| divide(Entries(run), &bounds))
        .collect();

    let pieces = (0..bounds.len() + 1).into_par_iter().with_max_len(1);
    pieces
        .map(|piece| {
            let old = Entries(old.get(piece).copied().unwrap_or_default());
            let fresh = divided.iter().map(|parts| parts[piece].clone());
            Merger::new(old, fresh, stale, page_bits).finish()
        })
        // An empty piece would have no first key to be the next bound.
        .filter(|piece| !piece.is_empty())
        .collect()
}

/// Keys that divide the terms about evenly. All runs are divided at these, so that a term is in the
/// same piece of each.
fn even_bounds(runs: &[Vec<u8>]) -> Vec<&str> {
    let samples = runs
        .par_iter()
        .flat_map_iter(|run| Entries(run).step_by(TERMS_PER_SAMPLE));
    let mut keys: Vec<&str> = samples.map(|entry| entry.key).collect();
    keys.sort_unstable();

    let step = keys.len().div_ceil(PIECES).max(1);
    keys.into_iter().step_by(step).skip(1).collect()
}

fn divide<'a>(mut run: Entries<'a>, bounds: &[&str]) -> Vec<Entries<'a>> {
    let mut parts = Vec::new();
    for bound in bounds {
        parts.push(run.split_off_before(bound));
    }

    parts.push(run);
    parts
}

/// What remains of a list.
struct Cursor<'a> {
    entries: Peekable<Entries<'a>>,
    /// Its postings do not hold for the pages that are stale.
    is_old: bool,
}

/// Merges sorted lists one term at a time, reusing its memory from one term to the next.
struct Merger<'a> {
    lists: Vec<Cursor<'a>>,
    stale: &'a StalePages,
    page_bits: u32,
    /// The current term's encoded postings in the lists that have it.
    encoded: Vec<Encoded<'a>>,
    /// For each list, those postings decoded.
    decoded: Vec<Postings>,
    origins: Vec<Origin>,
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
    fn new(
        old: Entries<'a>,
        fresh: impl Iterator<Item = Entries<'a>>,
        stale: &'a StalePages,
        page_bits: u32,
    ) -> Self {
        let mut lists = vec![Cursor {
            entries: old.peekable(),
            is_old: true,
        }];
        for entries in fresh {
            lists.push(Cursor {
                entries: entries.peekable(),
                is_old: false,
            });
        }

        Self {
            decoded: vec![Postings::default(); lists.len()],
            lists,
            stale,
            page_bits,
            encoded: Vec::new(),
            origins: Vec::new(),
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
    fn unchanged_value(&self) -> Option<&'a [u8]> {
        let [only] = self.encoded[..] else {
            return None;
        };

        if self.lists[only.list].is_old {
            let pages = Postings::decode_pages(only.value, self.page_bits);
            let mut doubtful = pages.take_while(|&page| Some(page) <= self.stale.last);
            if doubtful.any(|page| self.stale.contains(page)) {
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
                if !self.lists[list].is_old || !self.stale.contains(page) {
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
