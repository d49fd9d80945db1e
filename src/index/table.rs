//! Every term with its postings, in order, and what else was learnt from reading each page.
//!
//! The table is built by merging, whether or not the cache has an old one. It is a function of the
//! pages alone, so a rebuild gives the bytes of a cold build.

use super::corpus::{Corpus, Numbered};
use super::engine::Batch;
use super::files::FOLDER;
use super::glossary::Glossary;
use super::merge::{StalePages, merge};
use super::page_text::PageText;
use super::passages::Cuts;
use super::run::{Bytes, Entries};
use super::terms::Terms;
use crate::base::artifact::Failure;
use crate::base::cache::Cache;
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::memory;
use indicatif::ProgressBar;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::collections::hash_map::Entry::Occupied;
use zenrei_search::format::{Entry, PageNumber};

const CACHE_NAME: &str = "terms";
/// Fewer pages than this are not worth a thread and a merge of their own.
const MIN_PAGES_PER_THREAD: usize = 4;

pub struct Table {
    /// The pages that the cache did not have.
    pub read_count: usize,
    /// Whether the cache has just this table.
    is_cached: bool,
    basis: Basis,
    records: Records,
    /// Runs whose keys follow each other, so that they can be read in parallel.
    pieces: Vec<Vec<u8>>,
}

/// By page number.
type Records = FxHashMap<u32, PageRecord>;

#[derive(Clone, Serialize, Deserialize)]
pub struct PageRecord {
    /// The key of the document that was read.
    key: u64,
    pub term_count: u32,
    pub cuts: Cuts,
}

/// A table as the cache has it.
#[derive(Default, Serialize, Deserialize)]
struct Cached<'a> {
    basis: Basis,
    records: Records,
    #[serde(borrow)]
    pieces: Vec<Bytes<'a>>,
}

/// What all pages were read with. If any of it changes, an old table is of no use.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Basis {
    glossary: u64,
    page_bits: u32,
}

impl Table {
    /// The cached table, brought up to date by reading only the pages that changed.
    pub fn update(
        corpus: &Corpus,
        glossary: &Glossary,
        cache: &Cache,
        progress: &ProgressBar,
    ) -> Result<Self, Failure> {
        let basis = Basis {
            glossary: glossary.key,
            page_bits: corpus.page_bits,
        };
        let cached_bytes = cache.get_bytes(CACHE_NAME).unwrap_or_default();
        let mut old = match postcard::from_bytes::<Cached>(&cached_bytes) {
            Ok(cached) if cached.basis == basis => cached,
            _ => Cached::default(),
        };

        let mut records = Records::default();
        let mut changed = Vec::new();
        for page in &corpus.pages {
            match old.records.entry(page.number.0) {
                Occupied(record) if record.get().key == page.document.key() => {
                    records.insert(page.number.0, record.remove());
                }
                _ => changed.push(page),
            }
        }

        let old_pieces: Vec<&[u8]> = old.pieces.iter().map(|piece| piece.0).collect();
        if changed.is_empty() && old.records.is_empty() {
            return Ok(Self {
                read_count: 0,
                is_cached: true,
                basis,
                records,
                pieces: old_pieces.into_iter().map(Vec::from).collect(),
            });
        }

        let inverter = Inverter {
            basis,
            glossary,
            cache,
            progress,
        };
        let mut runs = Vec::new();
        for inverted in inverter.invert_all(&changed)? {
            records.extend(inverted.records);
            runs.extend(inverted.runs);
        }

        let stale = StalePages::new(old.records.into_keys().map(PageNumber), basis.page_bits);
        let pieces = merge(&old_pieces, &runs, &stale, basis.page_bits);
        drop(runs);
        memory::release_after(changed.len());

        Ok(Self {
            read_count: changed.len(),
            is_cached: false,
            basis,
            records,
            pieces,
        })
    }

    pub fn save(&self, cache: &Cache) {
        if self.is_cached {
            return;
        }

        let cached = Cached {
            basis: self.basis,
            records: self.records.clone(),
            pieces: self.pieces.iter().map(|piece| Bytes(piece)).collect(),
        };
        cache.put(CACHE_NAME, &cached);
    }

    pub fn entries(&self) -> Vec<Entry<'_>> {
        let pieces = self.pieces.par_iter();
        pieces.flat_map_iter(|piece| Entries(piece)).collect()
    }

    /// Every page of the corpus has one.
    pub fn record(&self, page: PageNumber) -> &PageRecord {
        &self.records[&page.0]
    }
}

/// Reads the pages that changed.
struct Inverter<'a> {
    basis: Basis,
    glossary: &'a Glossary,
    cache: &'a Cache,
    progress: &'a ProgressBar,
}

/// What one thread made of its share of the pages.
#[derive(Default)]
struct Inverted {
    records: Records,
    /// One for each batch.
    runs: Vec<Vec<u8>>,
}

impl Inverter<'_> {
    fn invert_all(&self, pages: &[&Numbered]) -> Result<Vec<Inverted>, Failure> {
        let even_share = pages.len().div_ceil(rayon::current_num_threads());
        let shares = pages.par_chunks(even_share.max(MIN_PAGES_PER_THREAD));
        shares.map(|share| self.invert(share)).collect()
    }

    fn invert(&self, mut pages: &[&Numbered]) -> Result<Inverted, Failure> {
        let mut inverted = Inverted::default();
        let page_count = pages.len();
        while !pages.is_empty() {
            let mut batch = Batch::new().map_err(failed)?;
            while let Some(page) = pages.split_off_first() {
                let record = self.add(page, &mut batch)?;
                inverted.records.insert(page.number.0, record);
                if batch.is_full() {
                    break;
                }
            }

            let run = batch.export(self.basis.page_bits).map_err(failed)?;
            inverted.runs.push(run.finish());
            memory::release_after(page_count);
        }
        Ok(inverted)
    }

    fn add(&self, page: &Numbered, batch: &mut Batch) -> Result<PageRecord, Failure> {
        let document = &page.document;
        let body = self.cache.fetch(document.body)?;
        let text = PageText::of(&body);
        let terms = Terms::of(document, &body, &text, self.glossary);
        batch.add(page.number, &terms).map_err(failed)?;

        self.progress.inc(1);
        Ok(PageRecord {
            key: document.key(),
            term_count: terms.count,
            cuts: Cuts::new(page.number, &document.card, &text, terms.steps),
        })
    }
}

fn failed(error: tantivy::TantivyError) -> Diagnostic {
    Diagnostic::new(Problem::Output, FOLDER, format!("indexing failed: {error}"))
}
