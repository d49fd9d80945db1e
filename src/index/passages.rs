//! A page's text in small files, from which results take their snippets.
//!
//! A passage is named by a checksum of its bytes and those of the other passages in its group of
//! pages, so no file can be made before all of the group are known. Rather than hold them, the
//! work is done in two steps. While a page is indexed, [`Cuts`] records where its passages start
//! and a digest of their bytes, and is cached. When the files are written, [`PagePassages`] slices
//! the text at those places and compresses it.

use super::document::Document;
use super::files;
use super::terms::Terms;
use crate::base::artifact::{Artifact, Failure, OutputFile};
use crate::base::cache::Cache;
use crate::base::gzip::gzip;
use crate::base::hash;
use crate::writeup::Body;
use crate::writeup::markdown::BlockKind;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;
use zenrei_search::analysis::{Folding, Units};
use zenrei_search::format::{Card, PageEntry, Passage, Section};

/// Bytes of the neighbouring passages that each repeats.
const OVERLAP_BEFORE: usize = 150;
const OVERLAP_AFTER: usize = 180;

#[derive(Clone, Serialize, Deserialize)]
pub struct Cuts {
    /// The byte of the page's text at which each passage starts.
    starts: Vec<usize>,
    /// Of the bytes of the page's passages, with zero for the checksum that they do not have yet.
    pub digest: u64,
}

impl Cuts {
    /// Passage `n` starts at the position `n * length`, so that a position names its passage.
    pub fn find(card: &Card, body: &Body, terms: &Terms, length: u32, folding: &Folding) -> Self {
        let text = PageText::of(body);
        let mut starts = vec![0];
        let mut next_cut = length;

        // The fields before the body take up positions, but have no text here.
        let body_start = terms.block_starts.first().copied().unwrap_or(terms.end);
        while next_cut < body_start {
            starts.push(0);
            next_cut += length;
        }

        // Only the blocks in which a cut falls are analysed again, to find its byte.
        let mut units = Units::default();
        for (index, block) in body.searched_blocks().enumerate() {
            let end = terms
                .block_starts
                .get(index + 1)
                .copied()
                .unwrap_or(terms.end);
            if end <= next_cut {
                continue;
            }

            let mut squeezed = String::new();
            push_squeezed(&mut squeezed, &block.text);
            units.read(&squeezed, folding, terms.block_starts[index]);
            while next_cut < end {
                let offset = byte_at(&units, next_cut).unwrap_or(squeezed.len());
                starts.push(text.block_offsets[index] + offset);
                next_cut += length;
            }
        }

        let mut digest = Xxh3Default::new();
        for bytes in text.encode_passages(card, &starts, 0) {
            digest.update(&bytes);
        }
        Self {
            starts,
            digest: digest.digest(),
        }
    }
}

/// Where the first unit at or after `position` starts, if there is one.
fn byte_at(units: &Units, position: u32) -> Option<usize> {
    let unit = units.list.partition_point(|unit| unit.position < position);
    (unit < units.len()).then(|| units.span(unit..unit + 1).start)
}

/// The passages of one page, named but not yet made.
pub struct PagePassages<'a> {
    pub document: Document<'a>,
    pub cuts: Cuts,
    pub entry: PageEntry,
}

impl PagePassages<'_> {
    pub fn artifact<'a>(&'a self, cache: &'a Cache) -> Artifact<'a> {
        Artifact {
            key: hash::of(&(self.entry.passage_file(0), self.cuts.digest)),
            make: Box::new(move || self.files(cache)),
        }
    }

    fn files(&self, cache: &Cache) -> Result<Vec<OutputFile>, Failure> {
        let text = PageText::of(&cache.fetch(self.document.body)?);
        let passages =
            text.encode_passages(&self.document.card, &self.cuts.starts, self.entry.checksum);

        let mut files = Vec::new();
        for (number, bytes) in (0..).zip(passages) {
            let path = files::path(&self.entry.passage_file(number));
            files.push(OutputFile::new(path, gzip(&bytes)));
        }
        Ok(files)
    }
}

/// The blocks of a body as one text, each on lines of its own.
#[derive(Default)]
struct PageText {
    text: String,
    /// The byte at which each block starts.
    block_offsets: Vec<usize>,
    sections: Vec<Section>,
}

impl PageText {
    fn of(body: &Body) -> Self {
        let mut page = Self::default();
        for block in body.searched_blocks() {
            let start = page.text.len();
            page.block_offsets.push(start);
            push_squeezed(&mut page.text, &block.text);

            if let BlockKind::Heading { anchor, .. } = &block.kind {
                page.sections.push(Section {
                    start,
                    anchor: anchor.clone(),
                    title: page.text[start..].into(),
                });
            }

            let end = start + page.text[start..].trim_end().len();
            page.text.truncate(end);
            page.text.push('\n');
        }

        page.text.pop();
        page
    }

    /// The bytes of each passage, before compression.
    fn encode_passages(
        &self,
        card: &Card,
        starts: &[usize],
        checksum: u32,
    ) -> impl Iterator<Item = Vec<u8>> {
        let mut passage = Passage {
            checksum,
            card: card.clone(),
            ..Passage::default()
        };

        (0..starts.len()).map(move |index| {
            let start = self
                .text
                .floor_char_boundary(starts[index].saturating_sub(OVERLAP_BEFORE));
            let end = match starts.get(index + 1) {
                Some(next) => self.text.ceil_char_boundary(next + OVERLAP_AFTER),
                None => self.text.len(),
            };

            self.text[start..end].clone_into(&mut passage.text);
            passage.sections = self.sections_between(start, end);
            passage.encode()
        })
    }

    /// The section in which `start` lies and those that begin before `end`, relative to `start`.
    fn sections_between(&self, start: usize, end: usize) -> Vec<Section> {
        let begun = self
            .sections
            .partition_point(|section| section.start <= start);
        let mut sections = Vec::new();
        for section in &self.sections[begun.saturating_sub(1)..] {
            if section.start >= end {
                break;
            }
            sections.push(Section {
                start: section.start.saturating_sub(start),
                ..section.clone()
            });
        }
        sections
    }
}

/// Appends `text` without indentation, padding and empty lines, which would fill a snippet.
/// Positions do not depend on them.
fn push_squeezed(squeezed: &mut String, text: &str) {
    let mut separator = None;
    for line in text.split('\n') {
        for word in line.split_ascii_whitespace() {
            if let Some(separator) = separator {
                squeezed.push(separator);
            }
            squeezed.push_str(word);
            separator = Some(' ');
        }

        if separator.is_some() {
            separator = Some('\n');
        }
    }
}
