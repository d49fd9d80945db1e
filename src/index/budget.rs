//! How many files the index takes.
//!
//! A search downloads whole files, so it is cheapest when they are many and small. But hosts limit
//! their number, and a site that is over the limit is not published at all.

use super::corpus::Corpus;
use super::table::Table;
use zenrei_search::format::{PASSAGE_STEP, TextLayout};

/// Beyond this, longer passages save few files, and pages share them instead.
const MAX_PASSAGE_LENGTH: u32 = 16 * PASSAGE_STEP;
/// With less room than a file for so many pages, each search would take megabytes. A site that has
/// outgrown its limit so far needs another host, and is better off with a quick search.
const MAX_PAGES_PER_FILE: usize = 2;

const MIN_GROUP_BITS: u32 = 5;
/// A manifest has no more checksums of groups than this many bits count.
const GROUP_COUNT_BITS: u32 = 9;

#[derive(Clone, Copy)]
pub struct Budget {
    files: usize,
}

impl Budget {
    /// `room` is what the rest of the site leaves of the host's limit.
    pub fn new(room: usize, corpus: &Corpus) -> Self {
        let is_feasible = room >= corpus.pages.len().div_ceil(MAX_PAGES_PER_FILE);
        Self {
            files: if is_feasible { room } else { usize::MAX },
        }
    }

    /// The layout of the text and the number of its files, beside shards that would like to be
    /// `shard_count`. If the two do not fit, each may have half.
    pub fn text(self, corpus: &Corpus, table: &Table, shard_count: usize) -> (TextLayout, usize) {
        let allowed = self.files - shard_count.min(self.files / 2);
        let mut layout = usual_layout(corpus);
        loop {
            let count = file_count(layout, corpus, table);
            if count <= allowed || layout.bundle_bits == corpus.page_bits {
                return (layout, count);
            }

            if layout.passage_length < MAX_PASSAGE_LENGTH {
                layout.passage_length *= 2;
            } else {
                layout.bundle_bits += 1;
                layout.group_bits = layout.group_bits.max(layout.bundle_bits);
            }
        }
    }

    /// What so many files of text leave for the shards.
    pub fn left_after(self, text_count: usize) -> usize {
        self.files.saturating_sub(text_count)
    }
}

/// Every file takes time to write and to upload, so a large site has longer passages.
fn usual_layout(corpus: &Corpus) -> TextLayout {
    let steps = match corpus.pages.len() {
        0..800 => 1,
        800..3000 => 2,
        _ => 4,
    };
    let group_bits = corpus.page_bits.saturating_sub(GROUP_COUNT_BITS);
    TextLayout {
        passage_length: steps * PASSAGE_STEP,
        bundle_bits: 0,
        group_bits: group_bits.max(MIN_GROUP_BITS),
    }
}

fn file_count(layout: TextLayout, corpus: &Corpus, table: &Table) -> usize {
    let mut count = 0;
    let pages = &corpus.pages;
    for bundled in pages.chunk_by(|a, b| layout.bundle_of(a.number) == layout.bundle_of(b.number)) {
        let mut most = 0;
        for page in bundled {
            most = most.max(table.record(page.number).cuts.passage_count(layout));
        }
        count += most;
    }
    count
}
