//! The manifest: the one file with a fixed name. It names every other file by its content, so a
//! searcher cannot mix two versions of an index.
//!
//! It is written column by column, which gzip packs better than rows:
//!
//! ```text
//! numbers    page_bits, mean_length, the three of the text's layout, has_directories; the counts
//!            of pages and of Han pairs
//! pages      each number, as a gap; each norm, as a byte; each page's flags
//! Han pairs  each variant, as a gap; each canonical form, as a signed step from the last
//! texts      one_character_phrases; own_facets
//! terms      as a directory has them
//! checksums  one for each group of pages
//! ```

use super::bytes::{ByteReader, ByteWriter};
use super::directory::Directory;
use super::layout::TextLayout;
use super::page::{PageEntry, PageIndex, PageNumber};
use super::passage::PASSAGE_STEP;

pub const MANIFEST_FILE: &str = "manifest.bin";
const MAX_PAGE_BITS: u32 = 24;

/// A page's flags are one number: its language, whether it has findings, and above those one more
/// than the index of its original, or zero.
const LANGUAGE_MASK: usize = 0b011;
const HAS_FINDINGS: usize = 0b100;
const ORIGINAL_SHIFT: usize = 3;

#[derive(Debug, Default, PartialEq)]
pub struct Manifest {
    /// Page numbers are below `2^page_bits`.
    pub page_bits: u32,
    /// In ascending order of number.
    pub pages: Vec<PageEntry>,
    /// The mean number of terms in a page, times [`LENGTH_SCALE`](Self::LENGTH_SCALE).
    pub mean_length: usize,
    pub text: TextLayout,
    /// The shards or, with `has_directories`, the files that list them. The first key is empty.
    pub terms: Directory,
    pub has_directories: bool,
    /// Each Han variant whose canonical form the index holds, with that form, in ascending order.
    pub han_pairs: Vec<(char, char)>,
    /// The glossary's one-character phrases. Knowing them saves a shard for every other character.
    pub one_character_phrases: String,
    /// The site's own fields that can be filtered by: an [`own_facet_line`](Self::own_facet_line)
    /// for each.
    pub own_facets: String,
}

impl Manifest {
    /// The mean length is kept in sixteenths of a term.
    pub const LENGTH_SCALE: usize = 16;

    /// `spellings` are a field's name and then its labels, with no tab or line break in them.
    pub fn own_facet_line(spellings: &[String]) -> String {
        spellings.join("\t") + "\n"
    }

    /// The name of the site's field that has this name or label.
    pub fn own_facet(&self, typed: &str) -> Option<&str> {
        for line in self.own_facets.split_terminator('\n') {
            let mut name = None;
            for spelling in line.split_terminator('\t') {
                name = name.or(Some(spelling));
                if spelling == typed {
                    return name;
                }
            }
        }
        None
    }

    pub fn own_facet_names(&self) -> impl Iterator<Item = &str> {
        let lines = self.own_facets.lines();
        lines.filter_map(|line| line.split('\t').next())
    }

    /// The file in consecutive pieces, each of which is best compressed with codes of its own.
    pub fn encode(&self) -> Vec<Vec<u8>> {
        let mut head = ByteWriter::file();
        head.number(self.page_bits as usize);
        head.number(self.mean_length);
        head.number(self.text.passage_length as usize);
        head.number(self.text.bundle_bits as usize);
        head.number(self.text.group_bits as usize);
        head.number(self.has_directories.into());
        head.number(self.pages.len());
        head.number(self.han_pairs.len());

        let mut tail = ByteWriter::default();
        tail.text(&self.one_character_phrases);
        tail.text(&self.own_facets);
        self.terms.write(&mut tail);
        for group in self.pages.chunk_by(same_group(self.text)) {
            tail.checksum(group[0].checksum);
        }

        vec![
            head.finish(),
            ascending(self.pages.iter().map(|page| page.number.0)),
            self.pages.iter().map(|page| page.norm).collect(),
            self.page_flags(),
            ascending(self.han_pairs.iter().map(|&(variant, _)| variant.into())),
            self.canonical_forms(),
            tail.finish(),
        ]
    }

    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let mut reader = ByteReader::file(bytes)?;
        let mut manifest = Self {
            page_bits: reader.number()? as u32,
            mean_length: reader.number()?,
            text: TextLayout {
                passage_length: reader.number()? as u32,
                bundle_bits: reader.number()? as u32,
                group_bits: reader.number()? as u32,
            },
            has_directories: reader.number()? != 0,
            ..Self::default()
        };
        let text = manifest.text;
        if manifest.page_bits.max(text.group_bits) > MAX_PAGE_BITS
            || text.bundle_bits > text.group_bits
            || text.passage_length < PASSAGE_STEP
        {
            return None;
        }

        let page_count = reader.number()?;
        let pair_count = reader.number()?;
        manifest.read_pages(&mut reader, page_count)?;
        manifest.read_han_pairs(&mut reader, pair_count)?;
        manifest.one_character_phrases = reader.text()?;
        manifest.own_facets = reader.text()?;
        manifest.terms = Directory::read(&mut reader)?;

        for group in manifest.pages.chunk_by_mut(same_group(text)) {
            let checksum = reader.checksum()?;
            for page in group {
                page.checksum = checksum;
            }
        }
        reader.rest().is_empty().then_some(manifest)
    }

    fn page_flags(&self) -> Vec<u8> {
        let mut writer = ByteWriter::default();
        for page in &self.pages {
            let mut flags = usize::from(page.language);
            if page.has_findings {
                flags |= HAS_FINDINGS;
            }
            if let Some(PageIndex(original)) = page.original {
                flags |= (original as usize + 1) << ORIGINAL_SHIFT;
            }
            writer.number(flags);
        }
        writer.finish()
    }

    fn read_pages(&mut self, reader: &mut ByteReader, count: usize) -> Option<()> {
        for number in read_ascending(reader, count, 1 << self.page_bits)? {
            self.pages.push(PageEntry {
                number: PageNumber(number),
                norm: reader.raw(1)?[0],
                ..PageEntry::default()
            });
        }

        for page in &mut self.pages {
            let flags = reader.number()?;
            let original = flags >> ORIGINAL_SHIFT;
            if original > count {
                return None;
            }
            page.language = (flags & LANGUAGE_MASK) as u8;
            page.has_findings = flags & HAS_FINDINGS != 0;
            page.original = (original as u32).checked_sub(1).map(PageIndex);
        }
        Some(())
    }

    /// Neighbouring variants share a radical, and so do their canonical forms: steps are small.
    fn canonical_forms(&self) -> Vec<u8> {
        let mut writer = ByteWriter::default();
        let mut previous = 0;
        for &(_, canonical) in &self.han_pairs {
            writer.number(zigzag(canonical as i32 - previous) as usize);
            previous = canonical as i32;
        }
        writer.finish()
    }

    fn read_han_pairs(&mut self, reader: &mut ByteReader, count: usize) -> Option<()> {
        let mut canonical = 0_u32;
        for variant in read_ascending(reader, count, char::MAX.into())? {
            canonical = canonical.wrapping_add_signed(unzigzag(reader.number()? as u32));
            let pair = (char::from_u32(variant)?, char::from_u32(canonical)?);
            self.han_pairs.push(pair);
        }
        Some(())
    }
}

fn same_group(text: TextLayout) -> impl Fn(&PageEntry, &PageEntry) -> bool {
    move |a, b| text.group_of(a.number) == text.group_of(b.number)
}

/// How many numbers are skipped before each: 3, 4, 9 become 3, 0, 4.
fn ascending(numbers: impl Iterator<Item = u32>) -> Vec<u8> {
    let mut writer = ByteWriter::default();
    let mut next = 0;
    for number in numbers {
        writer.number((number - next) as usize);
        next = number + 1;
    }
    writer.finish()
}

/// `None` if a number is not below `limit`.
fn read_ascending(reader: &mut ByteReader, count: usize, limit: u32) -> Option<Vec<u32>> {
    let mut numbers = Vec::new();
    let mut next = 0_u32;
    for _ in 0..count {
        let number = next.checked_add(reader.number()? as u32)?;
        if number >= limit {
            return None;
        }
        numbers.push(number);
        next = number + 1;
    }
    Some(numbers)
}

/// Keeps small numbers of either sign small: 0, -1, 1, -2 become 0, 1, 2, 3.
fn zigzag(signed: i32) -> u32 {
    ((signed << 1) ^ (signed >> (i32::BITS - 1))) as u32
}

fn unzigzag(coded: u32) -> i32 {
    (coded >> 1) as i32 ^ -((coded & 1) as i32)
}
