//! Which file of `content/` a name means. Only files that the scan of the site found can be named,
//! so nothing outside it is ever published.

use super::{Catalog, PageId};
use crate::base::paths::{self, folder_of, split_extension};
use crate::writeup::split_language;
use rustc_hash::FxHashMap;

/// A page with one of these names is also known by its folder's.
const FOLDER_PAGES: [&str; 3] = ["/index", "/_index", "/README"];
/// An address copied from the site starts with the first, and an editor's with the second.
const TOP_FOLDERS: [&str; 2] = ["/incidents/", "/content/"];

#[derive(Clone, Copy)]
pub enum Target {
    Page(PageId),
    /// An index into the files that were given.
    Attachment(usize),
    Hidden,
}

#[derive(Default)]
pub struct Targets<'a> {
    by_name: FxHashMap<&'a str, Target>,
    /// By the names that other generators' links use: without the extension, or the folder alone.
    by_stem: FxHashMap<&'a str, Target>,
}

impl<'a> Targets<'a> {
    pub fn new(catalog: &'a Catalog, attachments: impl Iterator<Item = &'a str>) -> Self {
        let mut targets = Self::of_attachments(attachments);

        // Of those that share a stem the last one wins, which is the original if it is published.
        for name in catalog.left_out.values().flatten() {
            targets.add_writeup(name, Target::Hidden);
        }
        for page in catalog.pages.iter().rev() {
            targets.add_writeup(&page.source, Target::Page(page.id));
        }
        targets
    }

    /// The write-ups by the names that their aliases say they had.
    pub fn of_aliases(catalog: &'a Catalog) -> Self {
        let mut targets = Self::default();
        for redirect in catalog.redirects.iter().rev() {
            targets.add_writeup(&redirect.from.source, Target::Page(redirect.to));
        }
        targets
    }

    pub fn of_attachments(attachments: impl Iterator<Item = &'a str>) -> Self {
        let mut targets = Self::default();
        for (index, name) in attachments.enumerate() {
            targets.by_name.insert(name, Target::Attachment(index));
        }
        targets
    }

    fn add_writeup(&mut self, name: &'a str, target: Target) {
        self.by_name.insert(name, target);

        let shared_stem = split_language(name).0;
        self.by_stem.insert(shared_stem, target);
        self.by_stem.insert(split_extension(name).0, target);
        if let Some(folder) = FOLDER_PAGES
            .iter()
            .find_map(|page| shared_stem.strip_suffix(page))
        {
            self.by_stem.insert(folder, target);
        }
    }

    /// By its whole path below `content/`.
    pub fn named(&self, name: &str) -> Option<Target> {
        self.by_name.get(name).copied()
    }

    /// `name` is relative to the file `source`, or to `content/` if it starts with a slash.
    pub fn find(&self, source: &str, name: &str) -> Option<Target> {
        if name.starts_with('/') {
            let below_top = TOP_FOLDERS.iter().find_map(|top| name.strip_prefix(top));
            return self.below("", name).or_else(|| self.below("", below_top?));
        }

        // Hexo keeps a post's images in a folder named after it.
        let own_folder = split_language(source).0;
        self.below(folder_of(source), name)
            .or_else(|| self.below(own_folder, name))
    }

    fn below(&self, folder: &str, name: &str) -> Option<Target> {
        let path = paths::joined(folder, name)?;
        let stem = path.strip_suffix(".html").unwrap_or(&path);
        self.named(&path)
            .or_else(|| self.by_stem.get(stem).copied())
    }
}
