//! The paths that an alias cannot have. Letter case does not count, since many disks ignore it.

use crate::base::paths::folders_above;
use crate::catalog::PageId;
use rustc_hash::FxHashMap;

/// Later stages fill these with the index and the assets, under names that are not known yet.
const RESERVED_FOLDERS: [&str; 4] = ["search", "css", "js", "wasm"];

#[derive(Clone, Copy)]
pub enum Holder {
    Page(PageId),
    Alias(PageId),
    /// A list, a feed, an attachment, a static file and so on.
    OtherFile,
    Folder,
}

#[derive(Default)]
pub struct Taken {
    holders: FxHashMap<String, Holder>,
}

impl Taken {
    pub fn add(&mut self, path: &str, holder: Holder) {
        let path = path.to_lowercase();
        for folder in folders_above(&path) {
            self.holders.entry(folder.into()).or_insert(Holder::Folder);
        }
        self.holders.insert(path, holder);
    }

    /// What is at `path`, or is a file where `path` needs a folder.
    pub fn obstacle(&self, path: &str) -> Option<Holder> {
        let path = path.to_lowercase();
        for folder in folders_above(&path) {
            if RESERVED_FOLDERS.contains(&folder) {
                return Some(Holder::OtherFile);
            }
            match self.holders.get(folder) {
                None | Some(Holder::Folder) => {}
                Some(file) => return Some(*file),
            }
        }
        self.holders.get(&path).copied()
    }
}
