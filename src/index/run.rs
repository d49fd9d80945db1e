//! A run: terms in ascending order, each followed by its encoded postings, in one block of bytes.

use serde::{Deserialize, Serialize};
use zenrei_search::analysis::is_unigram;
use zenrei_search::format::{ByteReader, ByteWriter, Entry, Postings, Precision, key};

#[derive(Default)]
pub struct Run {
    writer: ByteWriter,
    scratch: Vec<u8>,
}

impl Run {
    pub fn push(&mut self, entry: Entry) {
        self.writer.text(entry.key);
        self.writer.bytes(entry.value);
    }

    pub fn push_postings(&mut self, term: &str, postings: &Postings, page_bits: u32) {
        self.scratch.clear();
        postings.encode(precision_of(term), page_bits, &mut self.scratch);

        self.writer.text(term);
        self.writer.bytes(&self.scratch);
    }

    pub fn finish(self) -> Vec<u8> {
        let mut bytes = self.writer.finish();
        bytes.shrink_to_fit();
        bytes
    }
}

/// Serialises as one block, where a slice would go byte by byte.
#[derive(Clone, Copy, Deserialize)]
pub struct Bytes<'a>(pub &'a [u8]);

impl Serialize for Bytes<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0)
    }
}

/// The entries of a finished run, or of a stretch of one.
#[derive(Clone)]
pub struct Entries<'a>(pub &'a [u8]);

impl<'a> Entries<'a> {
    /// Takes off the entries whose keys sort before `bound`.
    pub fn split_off_before(&mut self, bound: &str) -> Self {
        let whole = self.0;
        let mut ahead = self.clone();
        while ahead.next().is_some_and(|entry| entry.key < bound) {
            self.0 = ahead.0;
        }
        Self(&whole[..whole.len() - self.0.len()])
    }
}

impl<'a> Iterator for Entries<'a> {
    type Item = Entry<'a>;

    fn next(&mut self) -> Option<Entry<'a>> {
        let mut reader = ByteReader::new(self.0);
        let key = reader.str()?;
        let value = reader.bytes()?;
        self.0 = reader.rest();
        Some(Entry { key, value })
    }
}

/// Only terms that can be part of a phrase need positions. So do glossary phrases, whose
/// occurrences must be told apart when those of a concept are put together.
fn precision_of(term: &str) -> Precision {
    if is_unigram(term) || term.starts_with(key::FACET) {
        Precision::Counts
    } else {
        Precision::Positions
    }
}
