//! The files that hold the sorted entries: shards and, if those are many, directories of them.

use super::cutter::{Cutter, first_key};
use rayon::prelude::*;
use std::ops::Range;
use zenrei_search::format::{Directory, Entry, Shard, ShardEntry, checksum};

/// Directories cost a round trip, so they start where the list would be a tenth of a first search.
const MAX_SHARDS_IN_MANIFEST: usize = 1800;
const SHARDS_PER_DIRECTORY: usize = 48;

pub struct ShardFile {
    pub entry: ShardEntry,
    pub bytes: Vec<u8>,
}

impl ShardFile {
    fn new(first_key: Vec<u8>, bytes: Vec<u8>) -> Self {
        let entry = ShardEntry {
            first_key,
            checksum: checksum(&bytes),
        };
        Self { entry, bytes }
    }
}

/// The files that hold the entries, and what the manifest says of them.
pub struct Shards {
    /// With the directories.
    pub files: Vec<ShardFile>,
    pub listed: Directory,
    pub has_directories: bool,
}

/// Where the entries are cut.
pub struct Cutting<'a> {
    entries: &'a [Entry<'a>],
    cutter: Cutter,
    ranges: Vec<Range<usize>>,
}

impl<'a> Cutting<'a> {
    pub fn new(entries: &'a [Entry<'a>]) -> Self {
        let cutter = Cutter::new(entries);
        Self {
            entries,
            ranges: cutter.ranges(),
            cutter,
        }
    }

    pub fn file_count(&self) -> usize {
        let count = self.ranges.len();
        if self.needs_directories() {
            count + count.div_ceil(SHARDS_PER_DIRECTORY)
        } else {
            count
        }
    }

    fn needs_directories(&self) -> bool {
        self.ranges.len() > MAX_SHARDS_IN_MANIFEST
    }

    /// Makes the shards larger until there are no more than `max_files`, or only one.
    pub fn fit(&mut self, max_files: usize) {
        while self.file_count() > max_files.max(1) {
            self.cutter.coarsen();
            self.ranges = self.cutter.ranges();
        }
    }

    pub fn encode(&self) -> Shards {
        let ranges = self.ranges.par_iter();
        let mut files: Vec<ShardFile> = ranges
            .map(|range| encode(self.entries, range.clone()))
            .collect();

        let has_directories = self.needs_directories();
        let mut listed = directory_of(&files);
        if has_directories {
            let mut directories = Vec::new();
            for shards in files.chunks(SHARDS_PER_DIRECTORY) {
                let first_key = shards[0].entry.first_key.clone();
                directories.push(ShardFile::new(first_key, directory_of(shards).encode()));
            }
            listed = directory_of(&directories);
            files.extend(directories);
        }

        Shards {
            files,
            listed,
            has_directories,
        }
    }
}

fn directory_of(files: &[ShardFile]) -> Directory {
    Directory(files.iter().map(|file| file.entry.clone()).collect())
}

fn encode(entries: &[Entry], range: Range<usize>) -> ShardFile {
    let first_key = first_key(entries, range.start).to_vec();
    ShardFile::new(first_key, Shard::encode(&entries[range]))
}
