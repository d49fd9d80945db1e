//! An index of which some files are loaded. `query` adds the search itself.

use crate::analysis::Folding;
use crate::format::{
    Entry, Manifest, PageIndex, PageNumber, Passage, Postings, Shard, checksum, key,
};
use std::cell::RefCell;
use std::ops::Range;

/// As a limit on the shards that a look-up reads.
pub(crate) const ALL_SHARDS: usize = usize::MAX;

/// A file is not the one that the manifest names: cut short, an error page, or of another version.
#[derive(Debug, PartialEq, Eq)]
pub struct Damaged;

#[derive(Debug, PartialEq, Eq)]
pub enum Unanswered {
    /// [`load`](Searcher::load) these files, named relative to the manifest, and ask again.
    Missing(Vec<String>),
    /// The query has more than [`MAX_QUERY_BYTES`](crate::MAX_QUERY_BYTES).
    TooLong,
}

pub struct Searcher {
    pub(crate) manifest: Manifest,
    pub(crate) folding: Folding,
    /// By page number.
    page_indexes: Vec<PageIndex>,
    /// For each shard of the manifest.
    shards: Vec<Option<Shard>>,
    /// For each page of the manifest.
    passages: Vec<Vec<LoadedPassage>>,
    /// What the current stage of a search has asked for in vain.
    missing: RefCell<Vec<String>>,
    /// Every file ever reported missing, and not yet loaded.
    awaited: RefCell<Vec<Awaited>>,
}

struct LoadedPassage {
    /// Its number within the page.
    number: u32,
    passage: Passage,
}

struct Awaited {
    name: String,
    file: File,
}

#[derive(Clone, Copy, PartialEq)]
enum File {
    Shard(usize),
    Passage { page: PageIndex, number: u32 },
}

impl Searcher {
    /// Takes the inflated bytes of the manifest. See [`Folding::new`] for `normalize`.
    pub fn open(manifest: &[u8], normalize: fn(&str) -> String) -> Result<Self, Damaged> {
        let manifest = Manifest::decode(manifest).ok_or(Damaged)?;
        // Postings would name pages that are not there.
        if manifest.pages.is_empty() && !manifest.shards.is_empty() {
            return Err(Damaged);
        }

        let mut page_indexes = vec![PageIndex(0); 1 << manifest.page_bits];
        for (index, page) in manifest.pages.iter().enumerate() {
            page_indexes[page.number.0 as usize] = PageIndex(index as u32);
        }

        Ok(Self {
            folding: Folding::new(&manifest.han_pairs, normalize),
            page_indexes,
            shards: manifest.shards.iter().map(|_| None).collect(),
            passages: manifest.pages.iter().map(|_| Vec::new()).collect(),
            missing: RefCell::default(),
            awaited: RefCell::default(),
            manifest,
        })
    }

    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// Takes the inflated bytes of a file that a search reported missing. Any other is ignored.
    pub fn load(&mut self, name: &str, bytes: Vec<u8>) -> Result<(), Damaged> {
        let awaited = self.awaited.get_mut();
        let Some(place) = awaited.iter().position(|file| file.name == name) else {
            return Ok(());
        };

        match awaited[place].file {
            File::Shard(shard) => {
                if checksum(&bytes) != self.manifest.shards[shard].checksum {
                    return Err(Damaged);
                }
                self.shards[shard] = Some(Shard::decode(bytes).ok_or(Damaged)?);
            }
            File::Passage { page, number } => {
                let passage = Passage::decode(&bytes).ok_or(Damaged)?;
                if passage.checksum != self.manifest.pages[page].checksum {
                    return Err(Damaged);
                }
                self.passages[page].push(LoadedPassage { number, passage });
            }
        }

        awaited.swap_remove(place);
        Ok(())
    }

    /// Notes that a file is needed, for [`settle`](Self::settle) to report.
    fn miss(&self, file: File, name: String) {
        let mut awaited = self.awaited.borrow_mut();
        if !awaited.iter().any(|known| known.file == file) {
            awaited.push(Awaited {
                name: name.clone(),
                file,
            });
        }

        let mut missing = self.missing.borrow_mut();
        if !missing.contains(&name) {
            missing.push(name);
        }
    }

    /// Ends a stage of a search. Look-ups in files that are not loaded come back empty, so a stage
    /// asks for all that it needs, in one round trip, and then finds here that it must wait.
    pub(crate) fn settle(&self) -> Result<(), Unanswered> {
        let missing = self.missing.take();
        if missing.is_empty() {
            Ok(())
        } else {
            Err(Unanswered::Missing(missing))
        }
    }

    pub(crate) fn page_count(&self) -> usize {
        self.manifest.pages.len()
    }

    pub(crate) fn pages(&self) -> impl Iterator<Item = PageIndex> + use<> {
        (0..self.page_count() as u32).map(PageIndex)
    }

    /// A number that no page has, which only a damaged file can hold, gives the first page.
    pub(crate) fn index_of(&self, number: PageNumber) -> PageIndex {
        self.page_indexes
            .get(number.0 as usize)
            .copied()
            .unwrap_or_default()
    }

    /// The page that stands for `page` and its translations.
    pub(crate) fn original_of(&self, page: PageIndex) -> PageIndex {
        self.manifest.pages[page].original.unwrap_or(page)
    }

    /// The shards that can have keys from `from` up to but not including `to`.
    pub(crate) fn shards_between(&self, from: &str, to: &str) -> Range<usize> {
        let shards = &self.manifest.shards;
        let begun = shards.partition_point(|shard| shard.first_key.as_slice() <= from.as_bytes());
        let end = shards.partition_point(|shard| shard.first_key.as_slice() < to.as_bytes());
        begun.saturating_sub(1)..end
    }

    /// The entries from `from` up to but not including `to`, out of at most `max_shards` shards.
    pub(crate) fn range(&self, from: &str, to: &str, max_shards: usize) -> Vec<Entry<'_>> {
        let mut entries = Vec::new();
        for index in self.shards_between(from, to).take(max_shards) {
            match &self.shards[index] {
                Some(shard) => entries.extend(shard.range(from, to)),
                None => self.miss(File::Shard(index), self.manifest.shards[index].file()),
            }
        }
        entries
    }

    pub(crate) fn starting_with(&self, prefix: &str, max_shards: usize) -> Vec<Entry<'_>> {
        self.range(prefix, &key::suffixed(prefix, char::MAX), max_shards)
    }

    pub(crate) fn value(&self, key: &str) -> Option<&[u8]> {
        let next_possible_key = key::suffixed(key, '\0');
        let entry = self.range(key, &next_possible_key, 1).pop()?;
        Some(entry.value)
    }

    /// Empty if no page holds the term.
    pub(crate) fn postings(&self, term: &str) -> Postings<PageIndex> {
        self.decode(self.value(term).unwrap_or_default())
    }

    pub(crate) fn decode(&self, value: &[u8]) -> Postings<PageIndex> {
        Postings::decoded(value, self.manifest.page_bits).map_pages(|number| self.index_of(number))
    }

    pub(crate) fn passage(&self, page: PageIndex, number: u32) -> Option<&Passage> {
        for loaded in &self.passages[page] {
            if loaded.number == number {
                return Some(&loaded.passage);
            }
        }

        let name = self.manifest.pages[page].passage_file(number);
        self.miss(File::Passage { page, number }, name);
        None
    }
}
