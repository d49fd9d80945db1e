//! The manifest, which lists the pages and names every other file of the index.

use super::corpus::Corpus;
use super::own_fields;
use super::shards::Shards;
use super::table::Table;
use crate::sources::Site;
use crate::text::han::HAN;
use rustc_hash::FxHashSet;
use tantivy::fieldnorm::FieldNormReader;
use zenrei_search::analysis::is_unigram;
use zenrei_search::format::{Entry, Manifest, PageEntry, TextLayout, checksum, key};

/// The part of the manifest that queries are analysed with, cut down to what can match.
pub struct FoldingTables {
    han_pairs: Vec<(char, char)>,
    one_character_phrases: String,
}

impl FoldingTables {
    pub fn of(entries: &[Entry]) -> Self {
        let mut held = FxHashSet::default();
        let mut one_character_phrases = String::new();
        for entry in entries {
            if let Some(phrase) = entry.key.strip_suffix(key::SYNONYMS) {
                held.extend(phrase.chars());
                if is_unigram(phrase) {
                    one_character_phrases.push_str(phrase);
                }
            } else if is_unigram(entry.key) {
                held.extend(entry.key.chars().take(1));
            }
        }

        let mut han_pairs = HAN.pairs.clone();
        han_pairs.retain(|(_, canonical)| held.contains(canonical));
        Self {
            han_pairs,
            one_character_phrases,
        }
    }
}

pub fn assemble(
    corpus: &Corpus,
    table: &Table,
    shards: &Shards,
    text: TextLayout,
    folding: FoldingTables,
    site: &Site,
) -> Manifest {
    let mut term_count = 0;
    for page in &corpus.pages {
        term_count += table.record(page.number).term_count as usize;
    }

    Manifest {
        page_bits: corpus.page_bits,
        pages: page_entries(corpus, table, text),
        mean_length: term_count * Manifest::LENGTH_SCALE / corpus.pages.len().max(1),
        text,
        terms: shards.listed.clone(),
        has_directories: shards.has_directories,
        han_pairs: folding.han_pairs,
        one_character_phrases: folding.one_character_phrases,
        own_facets: own_fields::names(&site.config.fields),
    }
}

fn page_entries(corpus: &Corpus, table: &Table, text: TextLayout) -> Vec<PageEntry> {
    let indexes = corpus.indexes_by_id();
    let mut entries = Vec::new();
    for group in corpus
        .pages
        .chunk_by(|a, b| text.group_of(a.number) == text.group_of(b.number))
    {
        // The checksum covers what the passages hold and how they are cut, and nothing else.
        let mut digests = Vec::new();
        digests.extend(text.passage_length.to_le_bytes());
        digests.extend(text.bundle_bits.to_le_bytes());
        for page in group {
            digests.extend(table.record(page.number).cuts.digest.to_le_bytes());
        }
        let checksum = checksum(&digests);

        for page in group {
            entries.push(PageEntry {
                number: page.number,
                norm: FieldNormReader::fieldnorm_to_id(table.record(page.number).term_count),
                language: page.document.language as u8,
                has_findings: page.document.has_findings(),
                original: page.document.original.map(|original| indexes[original.0]),
                checksum,
            });
        }
    }
    entries
}
