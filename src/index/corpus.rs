//! All documents, each with the number by which the files of the index know it.

use super::document::Document;
use crate::base::hash;
use zenrei_search::format::{PageIndex, PageNumber};

/// There are at least this many numbers for each page, so that a new page rarely displaces one.
const SPARSENESS: usize = 4;

pub struct Corpus<'a> {
    /// In ascending order of number, as in the manifest.
    pub pages: Vec<Numbered<'a>>,
    /// Page numbers are below `2^page_bits`.
    pub page_bits: u32,
}

pub struct Numbered<'a> {
    pub number: PageNumber,
    pub document: Document<'a>,
}

impl<'a> Corpus<'a> {
    /// `documents` are in the order of the catalog, which has the newest first.
    ///
    /// A number comes from the page's name, so it is the same on every build. Of two pages that
    /// want one number, the older gets it, and the newer the next that is free.
    pub fn new(documents: Vec<Document<'a>>) -> Self {
        let number_count = (documents.len() * SPARSENESS).next_power_of_two();
        let mut is_taken = vec![false; number_count];

        let mut pages = Vec::with_capacity(documents.len());
        for document in documents.into_iter().rev() {
            let name = &document.card.details.source;
            let mut number = hash::of_bytes(name.as_bytes()) as usize % number_count;
            while is_taken[number] {
                number = (number + 1) % number_count;
            }

            is_taken[number] = true;
            pages.push(Numbered {
                number: PageNumber(number as u32),
                document,
            });
        }

        pages.sort_by_cached_key(|page| page.number);
        Self {
            pages,
            page_bits: number_count.ilog2(),
        }
    }

    /// By the id of each page, its place here and in the manifest.
    pub fn indexes_by_id(&self) -> Vec<PageIndex> {
        let mut indexes = vec![PageIndex::default(); self.pages.len()];
        for (index, page) in (0..).zip(&self.pages) {
            indexes[page.document.id.0] = PageIndex(index);
        }
        indexes
    }
}
