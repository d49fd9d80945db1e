//! A shard: a sorted range of keys with their values.
//!
//! Entries follow each other to the end of the file. Each is a sorted key and a number. An even
//! number is twice the length of the value, which follows. An odd one says that the value is that
//! of an earlier entry: 1 for the last, 3 for the one before it, and so on.

use super::bytes::{ByteReader, ByteWriter, shared_length};
use super::key;
use std::ops::Range;

/// How many entries back a repeated value is looked for.
const REPEAT_WINDOW: usize = 24;
/// The low bit of the number after a key.
const IS_REPEAT: usize = 1;

/// A key and its value. The value is postings, unless the key has one of the marks in [`key`].
#[derive(Clone, Copy, Debug, Hash)]
pub struct Entry<'a> {
    pub key: &'a str,
    pub value: &'a [u8],
}

pub struct Shard {
    bytes: Vec<u8>,
    entries: Vec<Located>,
}

/// A key, and where its value is in the shard's bytes.
struct Located {
    key: String,
    value: Range<usize>,
}

impl Shard {
    /// If the entry at `index` repeats the value of an earlier one, how many lie between the two.
    /// Only [`Synonyms`] do: the forms of a glossary word sort together, and share a long value.
    fn repeats(entries: &[Entry], index: usize) -> Option<usize> {
        let entry = entries[index];
        if !entry.key.ends_with(key::SYNONYMS) {
            return None;
        }

        let mut earlier = entries[..index].iter().rev().take(REPEAT_WINDOW);
        earlier.position(|other| other.value == entry.value)
    }

    /// About how many bytes the entry at `index` takes, if those before it are in the same shard.
    pub fn entry_size(entries: &[Entry], index: usize) -> usize {
        const HEADER_BYTES: usize = 2;

        let Entry { key, value } = entries[index];
        let previous = entries[..index].last().map_or("", |entry| entry.key);
        let key_bytes = key.len() - shared_length(previous.as_bytes(), key.as_bytes());
        match Self::repeats(entries, index) {
            Some(_) => HEADER_BYTES + key_bytes,
            None => HEADER_BYTES + key_bytes + value.len(),
        }
    }

    pub fn encode(entries: &[Entry]) -> Vec<u8> {
        let mut writer = ByteWriter::file();
        let mut previous = "";
        for (index, entry) in entries.iter().enumerate() {
            writer.sorted_key(previous.as_bytes(), entry.key.as_bytes());
            previous = entry.key;

            if let Some(between) = Self::repeats(entries, index) {
                writer.number((between << 1) | IS_REPEAT);
            } else {
                writer.number(entry.value.len() << 1);
                writer.raw(entry.value);
            }
        }
        writer.finish()
    }

    pub fn decode(bytes: Vec<u8>) -> Option<Self> {
        let mut reader = ByteReader::file(&bytes)?;
        let mut entries: Vec<Located> = Vec::new();
        while !reader.rest().is_empty() {
            let previous = entries.last().map_or("", |entry| &entry.key);
            let key = String::from_utf8(reader.sorted_key(previous.as_bytes())?).ok()?;

            let header = reader.number()?;
            let value = if header & IS_REPEAT != 0 {
                entries.iter().rev().nth(header >> 1)?.value.clone()
            } else {
                let start = bytes.len() - reader.rest().len();
                start..start + reader.raw(header >> 1)?.len()
            };
            entries.push(Located { key, value });
        }

        Some(Self { bytes, entries })
    }

    /// The entries from `from` up to but not including `to`.
    pub fn range<'a>(&'a self, from: &str, to: &str) -> impl Iterator<Item = Entry<'a>> + use<'a> {
        let places = self.count_before(from)..self.count_before(to);
        let entries = self.entries.get(places).unwrap_or_default();
        entries.iter().map(|entry| Entry {
            key: &entry.key,
            value: &self.bytes[entry.value.clone()],
        })
    }

    fn count_before(&self, key: &str) -> usize {
        self.entries
            .partition_point(|entry| entry.key.as_str() < key)
    }
}

/// The value of a glossary phrase: all that pages say for it. Repeating the postings under each
/// phrase costs space, and saves every search a round trip.
pub struct Synonyms<'a> {
    /// The phrases that pages use, as keys, each ended by a line feed.
    pub phrases: &'a str,
    pub postings: &'a [u8],
}

impl<'a> Synonyms<'a> {
    pub fn encode(&self) -> Vec<u8> {
        let mut writer = ByteWriter::default();
        writer.text(self.phrases);
        writer.raw(self.postings);
        writer.finish()
    }

    pub fn decode(bytes: &'a [u8]) -> Option<Self> {
        let mut reader = ByteReader::new(bytes);
        Some(Self {
            phrases: reader.str()?,
            postings: reader.rest(),
        })
    }
}
