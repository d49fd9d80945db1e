//! How many files the index takes.
//!
//! A search downloads whole files, so it is cheapest when they are many and small. But hosts limit
//! their number, and a site that is over the limit is not published at all.

use super::corpus::Corpus;
use super::table::Table;
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::catalog::Catalog;
use crate::sources::Site;
use crate::sources::config::CONFIG_FILE;
use zenrei_search::format::{PASSAGE_STEP, TextLayout};

/// Beyond this, longer passages save few files, and pages share them instead.
const MAX_PASSAGE_LENGTH: u32 = 16 * PASSAGE_STEP;
/// The limit of Cloudflare Pages' free plan.
const DEFAULT_MAX_FILES: usize = 20_000;
/// With less room than a file for so many pages, a search takes half a megabyte. A site that never
/// asked for the limit is then better off with another host.
const MAX_PAGES_PER_FILE_BY_DEFAULT: usize = 2;
/// With less than this, it takes many megabytes.
const MAX_PAGES_PER_FILE: usize = 16;
/// A shard and a bundle.
const MIN_FILES: usize = 2;

const MIN_GROUP_BITS: u32 = 5;
/// A manifest has no more checksums of groups than this many bits count.
const GROUP_COUNT_BITS: u32 = 9;

#[derive(Clone, Copy)]
pub struct Budget {
    files: usize,
}

impl Budget {
    pub const UNLIMITED: Self = Self { files: usize::MAX };

    /// What the rest of the site leaves of its host's limit.
    pub fn new(catalog: &Catalog, site: &Site) -> Result<Self, Diagnostic> {
        let other_files = catalog.file_count(site);
        let needed =
            |pages_per_file| other_files + MIN_FILES + catalog.pages.len() / pages_per_file;

        let max_files = match site.config.host.max_files {
            None if DEFAULT_MAX_FILES < needed(MAX_PAGES_PER_FILE_BY_DEFAULT) => {
                return Ok(Self::UNLIMITED);
            }
            None => DEFAULT_MAX_FILES,
            Some(max_files) if max_files < needed(MAX_PAGES_PER_FILE) => {
                let message = format!(
                    "`max_files` is {max_files}, and this site needs at least {}",
                    needed(MAX_PAGES_PER_FILE)
                );
                let problem = Diagnostic::new(Problem::Configuration, CONFIG_FILE, message);
                return Err(problem.hint(
                    "raise it, or remove it; each tag, and each of `languages`, adds lists",
                ));
            }
            Some(max_files) => max_files,
        };
        Ok(Self {
            files: max_files - other_files,
        })
    }

    /// The layout of the text and the number of its files, beside shards that would like to be
    /// `shard_count`. If the two do not fit, each may have half.
    pub fn text(self, corpus: &Corpus, table: &Table, shard_count: usize) -> (TextLayout, usize) {
        let allowed = self.files - shard_count.min(self.files / 2);
        let mut layout = usual_layout(corpus);
        loop {
            let count = file_count(layout, corpus, table);
            if count <= allowed {
                return (layout, count);
            }

            if layout.passage_length < MAX_PASSAGE_LENGTH || layout.bundle_bits == corpus.page_bits
            {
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
