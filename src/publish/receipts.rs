//! What the last build left for each artifact, so that an unchanged one is not made again.

use super::folder::OutputFolder;
use crate::base::cache::Cache;
use crate::base::hash;
use crate::base::paths::OutputPath;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::path::Path;
use std::time::SystemTime;
use std::{fs, io};

/// Tells, without reading a file, whether it has been touched. Renaming it keeps its stamp.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Stamp {
    size: u64,
    modified: SystemTime,
}

impl Stamp {
    pub fn of(path: &Path) -> io::Result<Self> {
        let metadata = fs::symlink_metadata(path)?;
        Ok(Self {
            size: metadata.len(),
            modified: metadata.modified()?,
        })
    }
}

/// A file as a build left it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Receipt {
    pub path: OutputPath,
    /// For an encrypted file, the path that readers know it by.
    pub plain_path: Option<OutputPath>,
    pub stamp: Stamp,
}

impl Receipt {
    fn is_intact(&self, folder: &OutputFolder) -> bool {
        let stamp = Stamp::of(&folder.join(self.path.as_str()));
        stamp.is_ok_and(|now| now == self.stamp)
    }
}

/// The files of each artifact, by its key.
#[derive(Default, Serialize, Deserialize)]
pub struct Receipts(FxHashMap<u64, Vec<Receipt>>);

impl Receipts {
    pub fn load(cache: &Cache, folder: &OutputFolder) -> Self {
        cache.get(&name_in_cache(folder)).unwrap_or_default()
    }

    pub fn save(&self, cache: &Cache, folder: &OutputFolder) {
        cache.put(&name_in_cache(folder), self);
    }

    pub fn insert(&mut self, key: u64, files: impl Iterator<Item = Receipt>) {
        self.0.insert(key, files.collect());
    }

    /// The files of the artifact with this key, if every one is still as it was left.
    pub fn intact(&self, key: u64, folder: &OutputFolder) -> Option<&[Receipt]> {
        let files = self.0.get(&key)?;
        let are_intact = files.iter().all(|file| file.is_intact(folder));
        are_intact.then_some(files)
    }
}

/// A site may be built into several folders, and each has its own receipts.
fn name_in_cache(folder: &OutputFolder) -> String {
    let path = folder.path().as_os_str().as_encoded_bytes();
    format!("receipts-{}", hash::short(path))
}
