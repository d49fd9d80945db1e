//! The manifest: the one file with a fixed name. It names every other file by its content, so a
//! searcher cannot mix two versions of an index.
//!
//! It is written column by column, which gzip packs better than rows:
//!
//! ```text
//! numbers    page_bits, mean_length, passage_length; the counts of pages, shards and Han pairs
//! pages      each number, as a gap; each norm, as a byte; each page's flags
//! shards     each first key
//! Han pairs  each variant, as a gap; each canonical form, as a signed step from the last
//! texts      one_character_phrases; own_facets
//! checksums  one for each group of pages; one for each shard
//! ```

use super::bytes::{ByteReader, ByteWriter, checksum};
use super::names::file_name;
use super::page::{PageEntry, PageIndex, PageNumber};
use super::passage::PASSAGE_STEP;

pub const MANIFEST_FILE: &str = "manifest.bin";
const MAX_PAGE_BITS: usize = 24;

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
    /// The positions in a passage: a multiple of [`PASSAGE_STEP`].
    pub passage_length: u32,
    /// In ascending order of first key. The first shard's is empty.
    pub shards: Vec<ShardEntry>,
    /// Each Han variant whose canonical form the index holds, with that form, in ascending order.
    pub han_pairs: Vec<(char, char)>,
    /// The glossary's one-character phrases. Knowing them saves a shard for every other character.
    pub one_character_phrases: String,
    /// The site's own fields that can be filtered by: an [`own_facet_line`](Self::own_facet_line)
    /// for each.
    pub own_facets: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ShardEntry {
    /// No key of the shard sorts before this, and every key of the shard before it does.
    pub first_key: Vec<u8>,
    /// Of the shard's bytes.
    pub checksum: u32,
}

impl ShardEntry {
    pub fn file(&self) -> String {
        file_name("terms/", &[checksum(&self.first_key), self.checksum])
    }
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

    pub fn encode(&self) -> Vec<u8> {
        let mut writer = ByteWriter::file();
        writer.number(self.page_bits as usize);
        writer.number(self.mean_length);
        writer.number(self.passage_length as usize);
        writer.number(self.pages.len());
        writer.number(self.shards.len());
        writer.number(self.han_pairs.len());

        self.write_pages(&mut writer);
        self.write_first_keys(&mut writer);
        self.write_han_pairs(&mut writer);
        writer.text(&self.one_character_phrases);
        writer.text(&self.own_facets);

        for group in self.pages.chunk_by(same_group) {
            writer.checksum(group[0].checksum);
        }
        for shard in &self.shards {
            writer.checksum(shard.checksum);
        }
        writer.finish()
    }

    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let mut reader = ByteReader::file(bytes)?;
        let page_bits = reader.number()?;
        let mut manifest = Self {
            page_bits: page_bits as u32,
            mean_length: reader.number()?,
            passage_length: reader.number()? as u32,
            ..Self::default()
        };
        if page_bits > MAX_PAGE_BITS || manifest.passage_length < PASSAGE_STEP {
            return None;
        }

        let page_count = reader.number()?;
        let shard_count = reader.number()?;
        let pair_count = reader.number()?;
        manifest.read_pages(&mut reader, page_count)?;
        manifest.read_first_keys(&mut reader, shard_count)?;
        manifest.read_han_pairs(&mut reader, pair_count)?;
        manifest.one_character_phrases = reader.text()?;
        manifest.own_facets = reader.text()?;

        for group in manifest.pages.chunk_by_mut(same_group) {
            let checksum = reader.checksum()?;
            for page in group {
                page.checksum = checksum;
            }
        }
        for shard in &mut manifest.shards {
            shard.checksum = reader.checksum()?;
        }
        reader.rest().is_empty().then_some(manifest)
    }

    fn write_pages(&self, writer: &mut ByteWriter) {
        write_ascending(writer, self.pages.iter().map(|page| page.number.0));
        for page in &self.pages {
            writer.raw(&[page.norm]);
        }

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

    fn write_first_keys(&self, writer: &mut ByteWriter) {
        let mut previous: &[u8] = &[];
        for shard in &self.shards {
            writer.sorted_key(previous, &shard.first_key);
            previous = &shard.first_key;
        }
    }

    fn read_first_keys(&mut self, reader: &mut ByteReader, count: usize) -> Option<()> {
        for _ in 0..count {
            let previous: &[u8] = self.shards.last().map_or(&[], |shard| &shard.first_key);
            let first_key = reader.sorted_key(previous)?;
            self.shards.push(ShardEntry {
                first_key,
                checksum: 0,
            });
        }
        Some(())
    }

    fn write_han_pairs(&self, writer: &mut ByteWriter) {
        let variants = self.han_pairs.iter().map(|&(variant, _)| variant.into());
        write_ascending(writer, variants);

        // Neighbouring variants share a radical, and so do their canonical forms: steps are small.
        let mut previous = 0;
        for &(_, canonical) in &self.han_pairs {
            writer.number(zigzag(canonical as i32 - previous) as usize);
            previous = canonical as i32;
        }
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

fn same_group(a: &PageEntry, b: &PageEntry) -> bool {
    a.number.group() == b.number.group()
}

/// Writes how many numbers are skipped before each: 3, 4, 9 become 3, 0, 4.
fn write_ascending(writer: &mut ByteWriter, numbers: impl Iterator<Item = u32>) {
    let mut next = 0;
    for number in numbers {
        writer.number((number - next) as usize);
        next = number + 1;
    }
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
