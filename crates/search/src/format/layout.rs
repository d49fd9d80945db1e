//! How the text of the pages is dealt into files.

use super::names::file_name;
use super::page::{PageEntry, PageNumber};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TextLayout {
    /// The positions in a passage: a multiple of [`PASSAGE_STEP`](super::PASSAGE_STEP).
    pub passage_length: u32,
    /// Pages whose numbers differ only in so many low bits share their files.
    pub bundle_bits: u32,
    /// Those whose numbers differ only in so many, which are no fewer, share one checksum. An edit
    /// then renames a few more files, but the manifest is much smaller.
    pub group_bits: u32,
}

impl TextLayout {
    pub fn bundle_of(self, page: PageNumber) -> u32 {
        page.0 >> self.bundle_bits
    }

    pub fn group_of(self, page: PageNumber) -> u32 {
        page.0 >> self.group_bits
    }

    /// The file that has the passage with this number.
    pub fn file(self, page: &PageEntry, passage: u32) -> String {
        let bundle = self.bundle_of(page.number);
        file_name("text/", &[bundle, passage, page.checksum])
    }
}
