//! The pages' text in small files, from which results take their snippets.
//!
//! A file is named by a checksum of all the text in its group of pages, so none can be made before
//! all of the group are known. Rather than hold them, the work is done in two steps. While a page is
//! indexed, [`Cuts`] records where its passages can start and a digest of what they hold, and is
//! cached. When the files are written, [`Bundles`] slices the text at those places.

use super::document::Document;
use super::files;
use super::page_text::PageText;
use crate::base::artifact::{Artifact, Failure, OutputFile};
use crate::base::cache::Cache;
use crate::base::gzip::gzip;
use crate::base::hash;
use serde::{Deserialize, Serialize};
use std::ops::Range;
use zenrei_search::format::{
    Bundle, ByteWriter, Card, PASSAGE_STEP, PageEntry, PageNumber, TextLayout,
};

/// Bytes of the neighbouring passages that each repeats.
const OVERLAP_BEFORE: usize = 100;
const OVERLAP_AFTER: usize = 180;

#[derive(Clone, Serialize, Deserialize)]
pub struct Cuts {
    /// The byte of the page's text at each multiple of [`PASSAGE_STEP`] positions, from zero.
    steps: Vec<usize>,
    /// Of all that the page's passages are made from, whatever their length.
    pub digest: u64,
}

impl Cuts {
    pub fn new(page: PageNumber, card: &Card, text: &PageText, steps: Vec<usize>) -> Self {
        let mut whole = ByteWriter::default();
        text.passage(page, card, 0..text.text.len())
            .write(&mut whole);
        for &step in &steps {
            whole.number(step);
        }

        Self {
            steps,
            digest: hash::of_bytes(&whole.finish()),
        }
    }

    pub fn passage_count(&self, layout: TextLayout) -> usize {
        self.steps.len().div_ceil(steps_in_passage(layout))
    }

    /// The bytes of a passage. The last ends past the text.
    fn bytes_of(&self, passage: usize, layout: TextLayout) -> Range<usize> {
        let step = passage * steps_in_passage(layout);
        let next = self.steps.get(step + steps_in_passage(layout));
        let end = next.map_or(usize::MAX, |next| next + OVERLAP_AFTER);
        self.steps[step].saturating_sub(OVERLAP_BEFORE)..end
    }
}

fn steps_in_passage(layout: TextLayout) -> usize {
    (layout.passage_length / PASSAGE_STEP) as usize
}

/// A page whose passages are named but not yet made.
pub struct CutPage<'a> {
    pub document: Document<'a>,
    pub cuts: Cuts,
    pub entry: PageEntry,
}

/// The files that some neighbouring pages share: one for each passage of the longest.
pub struct Bundles<'a> {
    pub pages: &'a [CutPage<'a>],
    pub layout: TextLayout,
}

impl<'a> Bundles<'a> {
    pub fn artifact(self, cache: &'a Cache) -> Artifact<'a> {
        let digests: Vec<u64> = self.pages.iter().map(|page| page.cuts.digest).collect();
        Artifact {
            key: hash::of(&(self.layout.file(&self.pages[0].entry, 0), digests)),
            make: Box::new(move || self.files(cache)),
        }
    }

    fn files(&self, cache: &Cache) -> Result<Vec<OutputFile>, Failure> {
        let mut bundles: Vec<Bundle> = Vec::new();
        for page in self.pages {
            let text = PageText::of(&cache.fetch(page.document.body)?);
            for number in 0..page.cuts.passage_count(self.layout) {
                if number == bundles.len() {
                    bundles.push(Bundle {
                        checksum: page.entry.checksum,
                        passages: Vec::new(),
                    });
                }

                let bytes = page.cuts.bytes_of(number, self.layout);
                let passage = text.passage(page.entry.number, &page.document.card, bytes);
                bundles[number].passages.push(passage);
            }
        }

        let mut files = Vec::new();
        for (number, bundle) in (0..).zip(bundles) {
            let path = files::path(&self.layout.file(&self.pages[0].entry, number));
            files.push(OutputFile::new(path, gzip(&bundle.encode())));
        }
        Ok(files)
    }
}
