//! A list of shards. A small index has one, in its manifest. A large one has many, each in a file of
//! its own, a *directory*, and its manifest has a list of those in the same form.
//!
//! ```text
//! count
//! keys        each first key
//! checksums   one for each
//! ```

use super::bytes::{ByteReader, ByteWriter, checksum};
use super::names::file_name;
use std::ops::Range;

/// A shard, or a directory.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ShardEntry {
    /// None of its keys sorts before this, and every key of the one before it does.
    pub first_key: Vec<u8>,
    /// Of the file's bytes.
    pub checksum: u32,
}

impl ShardEntry {
    pub fn file(&self) -> String {
        file_name("terms/", &[checksum(&self.first_key), self.checksum])
    }
}

/// In ascending order of first key.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Directory(pub Vec<ShardEntry>);

impl Directory {
    pub fn encode(&self) -> Vec<u8> {
        let mut writer = ByteWriter::file();
        self.write(&mut writer);
        writer.finish()
    }

    pub fn decode(bytes: &[u8]) -> Option<Self> {
        Self::read(&mut ByteReader::file(bytes)?)
    }

    pub(super) fn write(&self, writer: &mut ByteWriter) {
        writer.number(self.0.len());

        let mut previous: &[u8] = &[];
        for entry in &self.0 {
            writer.sorted_key(previous, &entry.first_key);
            previous = &entry.first_key;
        }
        for entry in &self.0 {
            writer.checksum(entry.checksum);
        }
    }

    pub(super) fn read(reader: &mut ByteReader) -> Option<Self> {
        let mut entries: Vec<ShardEntry> = Vec::new();
        for _ in 0..reader.number()? {
            let previous: &[u8] = entries.last().map_or(&[], |entry| &entry.first_key);
            entries.push(ShardEntry {
                first_key: reader.sorted_key(previous)?,
                checksum: 0,
            });
        }

        for entry in &mut entries {
            entry.checksum = reader.checksum()?;
        }
        Some(Self(entries))
    }

    /// The entries that can have keys from `from` up to but not including `to`.
    pub(crate) fn between(&self, from: &str, to: &str) -> Range<usize> {
        let entries = &self.0;
        let begun = entries.partition_point(|entry| entry.first_key.as_slice() <= from.as_bytes());
        let end = entries.partition_point(|entry| entry.first_key.as_slice() < to.as_bytes());
        begun.saturating_sub(1)..end
    }
}
