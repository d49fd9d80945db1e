//! What the manifest says about a page, and the two ways in which a page is known.

use std::ops::{Index, IndexMut};

/// A page as the files know it: in postings, and in the names of passages.
///
/// Numbers are sparse and come from a hash of the write-up's name, so that a new page moves no
/// other, and most files stay as they were.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PageNumber(pub u32);

/// A page as a search knows it: by its place in the manifest's list. Places are dense, so a `Vec`
/// with an item for each page can be indexed by one. They are in the same order as numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PageIndex(pub u32);

impl<T> Index<PageIndex> for Vec<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, page: PageIndex) -> &T {
        &self[page.0 as usize]
    }
}

impl<T> IndexMut<PageIndex> for Vec<T> {
    #[inline(always)]
    fn index_mut(&mut self, page: PageIndex) -> &mut T {
        &mut self[page.0 as usize]
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PageEntry {
    pub number: PageNumber,
    /// The number of terms, as tantivy's one-byte field norm.
    pub norm: u8,
    /// One of four, as the site generator numbers them.
    pub language: u8,
    /// It says what the symptom, the cause or the fix was, unlike background reading.
    pub has_findings: bool,
    /// For a translation, the page that it translates.
    pub original: Option<PageIndex>,
    /// Of the passages of all pages in its [group](super::TextLayout::group_of).
    pub checksum: u32,
}

impl PageEntry {
    /// The number of terms, exact up to 40. Beyond the first few values, a norm is a float with
    /// three bits of mantissa, as in Lucene.
    pub(crate) fn length(&self) -> f32 {
        const PLAIN_NORMS: u32 = 24;
        const MANTISSA_BITS: u32 = 3;
        const IMPLIED_BIT: u32 = 1 << MANTISSA_BITS;

        let Some(float) = u32::from(self.norm).checked_sub(PLAIN_NORMS) else {
            return self.norm.into();
        };

        let mantissa = float % IMPLIED_BIT;
        let excess = match float >> MANTISSA_BITS {
            0 => mantissa,
            exponent => (IMPLIED_BIT | mantissa) << (exponent - 1),
        };
        (PLAIN_NORMS + excess) as f32
    }
}
