//! The search index: tantivy inverts the pages that changed, their postings are merged into the
//! table of all terms, and the table is cut into the files that `zenrei_search` reads.
//!
//! 1. `document` says what is indexed about each page of the catalog, and `corpus` numbers them.
//! 2. `table` has each changed page analysed (`terms`), inverted (`engine`) and cut (`passages`),
//!    and merges the result with what the cache has (`merge`).
//! 3. `synonyms`, `derived` and `completions` add the entries that are no term's postings.
//! 4. `shards` cuts the entries into as many files as `budget` allows, and `manifest` names them.
//!
//! `signals` takes from the same table what `related` needs.

mod budget;
mod completions;
mod corpus;
mod cutter;
mod derived;
mod document;
mod engine;
mod entries;
mod files;
mod glossary;
mod inflection;
mod manifest;
mod merge;
mod own_fields;
mod page_text;
mod passages;
mod run;
mod shards;
mod signals;
mod synonyms;
mod table;
mod terms;
#[cfg(test)]
mod tests;

pub use files::FOLDER;
pub use glossary::{Glossary, normalize};
pub use signals::{Signal, Subject};

use crate::base::artifact::{Artifact, Failure};
use crate::base::cache::Cache;
use crate::base::gzip::gzip_apart;
use crate::base::{hash, memory};
use crate::catalog::Catalog;
use crate::sources::Site;
use budget::Budget;
use corpus::Corpus;
use derived::Derived;
use indicatif::ProgressBar;
use manifest::FoldingTables;
use passages::{Bundles, CutPage};
use rayon::prelude::*;
use shards::{Cutting, ShardFile, Shards};
use synonyms::Concepts;
use table::Table;
use zenrei_search::format::{Entry, MANIFEST_FILE, Manifest, TextLayout};

pub struct Index<'a> {
    /// Gzipped.
    manifest: Vec<u8>,
    shards: Vec<ShardFile>,
    pages: Vec<CutPage<'a>>,
    layout: TextLayout,
    /// What pages have in common.
    pub signals: Vec<Signal>,
}

impl<'a> Index<'a> {
    pub fn build(
        catalog: &'a Catalog,
        site: &Site,
        glossary: &Glossary,
        cache: &Cache,
        progress: &ProgressBar,
    ) -> Result<Self, Failure> {
        let corpus = Corpus::new(document::all(catalog, site));
        let budget = Budget::new(catalog, site)?;
        Self::of_corpus(corpus, budget, site, glossary, cache, progress)
    }

    fn of_corpus(
        corpus: Corpus<'a>,
        budget: Budget,
        site: &Site,
        glossary: &Glossary,
        cache: &Cache,
        progress: &ProgressBar,
    ) -> Result<Self, Failure> {
        let table = Table::update(&corpus, glossary, cache, progress)?;
        let gather = || {
            let terms = table.entries();
            let concepts = Concepts::gather(&terms, glossary, corpus.page_bits, cache);
            (terms, concepts)
        };
        let ((terms, concepts), ()) = rayon::join(gather, || table.save(cache));
        memory::release_after(table.read_count);

        let ((shards, manifest), signals) = rayon::join(
            || shards_and_manifest(&terms, &concepts, &corpus, &table, budget, site),
            || signals::gather(&terms, &concepts, glossary, &corpus),
        );

        // Passages are named by the manifest, so their files are made only from here on.
        let mut pages = Vec::new();
        for (page, entry) in corpus.pages.into_iter().zip(&manifest.pages) {
            pages.push(CutPage {
                document: page.document,
                cuts: table.record(page.number).cuts.clone(),
                entry: entry.clone(),
            });
        }

        Ok(Self {
            manifest: gzip_apart(&manifest.encode()),
            shards: shards.files,
            pages,
            layout: manifest.text,
            signals,
        })
    }

    /// Changes whenever any file of the index does.
    pub fn version(&self) -> String {
        hash::short(&self.manifest)
    }

    pub fn artifacts(&'a self, cache: &'a Cache) -> Vec<Artifact<'a>> {
        let layout = self.layout;
        let bundle_of = move |page: &CutPage| layout.bundle_of(page.entry.number);
        let passages = self
            .pages
            .par_chunk_by(move |a, b| bundle_of(a) == bundle_of(b))
            .map(|pages| Bundles { pages, layout }.artifact(cache));
        let shards = self
            .shards
            .par_iter()
            .map(|shard| Artifact::ready(files::path(&shard.entry.file()), &shard.bytes));
        let manifest = Artifact::ready(files::path(MANIFEST_FILE), &self.manifest);
        let version = Artifact::ready(files::path(files::VERSION_FILE), self.version());

        passages.chain(shards).chain([manifest, version]).collect()
    }
}

fn shards_and_manifest(
    terms: &[Entry],
    concepts: &Concepts,
    corpus: &Corpus,
    table: &Table,
    budget: Budget,
    site: &Site,
) -> (Shards, Manifest) {
    let derived = derived::all(terms, concepts, corpus, site);
    let others = derived.iter().map(Derived::entry).chain(concepts.entries());
    let mut published = entries::with_others(entries::without_phrases(terms), others);

    // How much a prefix would cost a search depends on all the rest.
    let completions = completions::of(entries::latin(&published));
    published = entries::with_others(&published, completions.iter().map(Derived::entry));

    let (mut cutting, folding) = rayon::join(
        || Cutting::new(&published),
        || FoldingTables::of(&published),
    );
    let (layout, text_count) = budget.text(corpus, table, cutting.file_count());
    cutting.fit(budget.left_after(text_count));

    let shards = cutting.encode();
    let manifest = manifest::assemble(corpus, table, &shards, layout, folding, site);
    (shards, manifest)
}
