//! An index of which some files are loaded. `query` adds the search itself.

use crate::analysis::Folding;
use crate::format::{
    Bundle, Directory, Entry, Manifest, PageIndex, PageNumber, Passage, Postings, Shard, checksum,
    key,
};
use std::cell::RefCell;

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
    /// For each directory of the manifest. If it lists the shards itself, there is one.
    directories: Vec<Option<LoadedDirectory>>,
    /// By the bundle's number.
    bundles: Vec<Vec<LoadedBundle>>,
    /// What the current stage of a search has asked for in vain.
    missing: RefCell<Vec<String>>,
    /// Every file ever reported missing, and not yet loaded.
    awaited: RefCell<Vec<Awaited>>,
}

struct LoadedDirectory {
    listed: Directory,
    /// For each that is listed.
    shards: Vec<Option<Shard>>,
}

impl LoadedDirectory {
    fn new(listed: Directory) -> Self {
        Self {
            shards: listed.0.iter().map(|_| None).collect(),
            listed,
        }
    }
}

struct LoadedBundle {
    /// The number that its passages have within their pages.
    passage: u32,
    passages: Vec<Passage>,
}

struct Awaited {
    name: String,
    file: File,
    checksum: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum File {
    Directory(usize),
    Shard { directory: usize, shard: usize },
    Bundle { bundle: usize, passage: u32 },
}

impl Searcher {
    /// Takes the inflated bytes of the manifest. See [`Folding::new`] for `normalize`.
    pub fn open(manifest: &[u8], normalize: fn(&str) -> String) -> Result<Self, Damaged> {
        let manifest = Manifest::decode(manifest).ok_or(Damaged)?;
        // Postings would name pages that are not there.
        if manifest.pages.is_empty() && !manifest.terms.0.is_empty() {
            return Err(Damaged);
        }

        let mut page_indexes = vec![PageIndex(0); 1 << manifest.page_bits];
        for (index, page) in manifest.pages.iter().enumerate() {
            page_indexes[page.number.0 as usize] = PageIndex(index as u32);
        }

        let mut directories = Vec::new();
        if manifest.has_directories {
            directories.resize_with(manifest.terms.0.len(), || None);
        } else {
            directories.push(Some(LoadedDirectory::new(manifest.terms.clone())));
        }

        Ok(Self {
            folding: Folding::new(&manifest.han_pairs, normalize),
            bundles: page_indexes.iter().map(|_| Vec::new()).collect(),
            page_indexes,
            directories,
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

        let expected = awaited[place].checksum;
        match awaited[place].file {
            File::Bundle { bundle, passage } => {
                let Bundle { checksum, passages } = Bundle::decode(&bytes).ok_or(Damaged)?;
                if checksum != expected || passages.is_empty() {
                    return Err(Damaged);
                }
                self.bundles[bundle].push(LoadedBundle { passage, passages });
            }
            _ if checksum(&bytes) != expected => return Err(Damaged),
            File::Directory(directory) => {
                let listed = Directory::decode(&bytes).ok_or(Damaged)?;
                self.directories[directory] = Some(LoadedDirectory::new(listed));
            }
            File::Shard { directory, shard } => {
                let directory = self.directories[directory].as_mut().ok_or(Damaged)?;
                directory.shards[shard] = Some(Shard::decode(bytes).ok_or(Damaged)?);
            }
        }

        awaited.swap_remove(place);
        Ok(())
    }

    /// Notes that a file is needed, for [`settle`](Self::settle) to report.
    fn miss(&self, file: File, name: String, checksum: u32) {
        let mut awaited = self.awaited.borrow_mut();
        if !awaited.iter().any(|known| known.file == file) {
            awaited.push(Awaited {
                name: name.clone(),
                file,
                checksum,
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

    /// The entries from `from` up to but not including `to`, out of at most `max_shards` shards.
    pub(crate) fn range(&self, from: &str, to: &str, mut max_shards: usize) -> Vec<Entry<'_>> {
        let directories = if self.manifest.has_directories {
            self.manifest.terms.between(from, to)
        } else {
            0..1
        };

        let mut entries = Vec::new();
        for directory in directories.take(max_shards) {
            let Some(loaded) = &self.directories[directory] else {
                let entry = &self.manifest.terms.0[directory];
                self.miss(File::Directory(directory), entry.file(), entry.checksum);
                continue;
            };

            for shard in loaded.listed.between(from, to).take(max_shards) {
                max_shards -= 1;
                let entry = &loaded.listed.0[shard];
                match &loaded.shards[shard] {
                    Some(shard) => entries.extend(shard.range(from, to)),
                    None => self.miss(
                        File::Shard { directory, shard },
                        entry.file(),
                        entry.checksum,
                    ),
                }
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

    /// The passage of a page that has the number `passage`.
    pub(crate) fn passage(&self, page: PageIndex, passage: u32) -> Option<&Passage> {
        let page = &self.manifest.pages[page];
        let bundle = self.manifest.text.bundle_of(page.number) as usize;
        for loaded in &self.bundles[bundle] {
            if loaded.passage == passage {
                // Only a forged file lacks it. Asking for that again would never end.
                let own = loaded.passages.iter().find(|own| own.page == page.number);
                return own.or(loaded.passages.first());
            }
        }

        let name = self.manifest.text.file(page, passage);
        self.miss(File::Bundle { bundle, passage }, name, page.checksum);
        None
    }
}
