//! Postings as bits. Numbers are in the codes of [`bits`](super::bits).
//!
//! ```text
//! the count of pages, less one
//! for each page, how many numbers are skipped before it
//! one bit: whether only counts follow
//! for each page, the count of occurrences, less one, and then
//!     with positions:  one bit, whether any is outside the body; for each, the step from the last
//!                      position and, if any is, a bit for whether this one is, and then its field
//!     with counts:     how many are outside the body; the first PASSAGE_STEP of the text that has
//!                      one; the field of each that is outside the body
//! ```

use super::bits::{BitReader, BitWriter};
use super::page::PageNumber;
use super::passage::PASSAGE_STEP;
use super::postings::{Field, Occurrence, Postings};

/// Counts are stored in few bits, so a damaged one could ask for any amount of memory.
const MAX_OCCURRENCES: usize = 1 << 26;

/// How much is stored about each occurrence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    Positions,
    /// Fields, and the first passage of the text. For terms that are never part of a phrase.
    Counts,
}

impl Postings<PageNumber> {
    /// Appends to `bytes`. There must be a page, and page numbers must be below `2^page_bits`.
    pub fn encode(&self, precision: Precision, page_bits: u32, bytes: &mut Vec<u8>) {
        let mut writer = BitWriter::new(bytes);
        write_pages(&self.pages, page_bits, &mut writer);

        writer.bits(u32::from(precision == Precision::Counts), 1);
        for (_, occurrences) in self.iter() {
            writer.number(occurrences.len() as u32 - 1, 0);
            match precision {
                Precision::Positions => write_positions(occurrences, &mut writer),
                Precision::Counts => write_counts(occurrences, &mut writer),
            }
        }
        writer.finish();
    }

    /// How many pages encoded postings have.
    pub fn decode_doc_freq(bytes: &[u8]) -> usize {
        BitReader::new(bytes)
            .number(0)
            .map_or(0, |count| count as usize + 1)
    }

    /// Only the page numbers of encoded postings. They end early if the bytes are damaged.
    pub fn decode_pages(bytes: &[u8], page_bits: u32) -> impl Iterator<Item = PageNumber> {
        PageReader::new(BitReader::new(bytes), page_bits)
    }

    /// Empty if the bytes are not postings.
    pub fn decoded(bytes: &[u8], page_bits: u32) -> Self {
        let mut postings = Self::default();
        postings.decode(bytes, page_bits);
        postings
    }

    /// As [`decoded`](Self::decoded), but reuses the memory of these postings.
    pub fn decode(&mut self, bytes: &[u8], page_bits: u32) {
        self.clear();
        if self.read(bytes, page_bits).is_none() {
            self.clear();
        }
    }

    fn read(&mut self, bytes: &[u8], page_bits: u32) -> Option<()> {
        let mut pages = PageReader::new(BitReader::new(bytes), page_bits);
        while pages.left > 0 {
            self.pages.push(pages.next()?);
        }

        let reader = &mut pages.reader;
        let has_only_counts = reader.bits(1) == 1;
        for _ in 0..self.pages.len() {
            let count = reader.number(0)? + 1;
            let end = self.occurrences.len() + count as usize;
            if end > MAX_OCCURRENCES {
                return None;
            }

            if has_only_counts {
                read_counts(reader, count, &mut self.occurrences)?;
            } else {
                read_positions(reader, count, &mut self.occurrences)?;
            }
            self.ends.push(end as u32);
        }
        Some(())
    }
}

fn write_pages(pages: &[PageNumber], page_bits: u32, writer: &mut BitWriter) {
    writer.number(pages.len() as u32 - 1, 0);

    let order = page_order(page_bits, pages.len());
    let mut next = 0;
    for &PageNumber(number) in pages {
        writer.number(number - next, order);
        next = number + 1;
    }
}

struct PageReader<'a> {
    reader: BitReader<'a>,
    left: u32,
    order: u32,
    /// The least number that the next page can have, and the first that none can.
    least: u32,
    limit: u32,
}

impl<'a> PageReader<'a> {
    fn new(mut reader: BitReader<'a>, page_bits: u32) -> Self {
        let count = reader.number(0).map_or(0, |less_one| less_one + 1);
        Self {
            reader,
            left: count,
            order: page_order(page_bits, count.max(1) as usize),
            least: 0,
            limit: 1 << page_bits,
        }
    }
}

impl Iterator for PageReader<'_> {
    type Item = PageNumber;

    #[inline]
    fn next(&mut self) -> Option<PageNumber> {
        self.left = self.left.checked_sub(1)?;
        let number = self.least.checked_add(self.reader.number(self.order)?)?;
        if number >= self.limit {
            return None;
        }

        self.least = number + 1;
        Some(PageNumber(number))
    }
}

fn write_positions(occurrences: &[Occurrence], writer: &mut BitWriter) {
    let count = occurrences.len() as u32;
    let has_fields = occurrences.iter().any(is_outside_body);
    writer.bits(has_fields.into(), 1);

    let mut previous = 0;
    for (index, occurrence) in (0..).zip(occurrences) {
        writer.number(
            occurrence.position() - previous,
            position_order(index, count),
        );
        previous = occurrence.position();

        if is_outside_body(occurrence) {
            writer.bits(1, 1);
            writer.bits(occurrence.field() as u32, Field::BITS);
        } else if has_fields {
            writer.bits(0, 1);
        }
    }
}

fn read_positions(reader: &mut BitReader, count: u32, into: &mut Vec<Occurrence>) -> Option<()> {
    let has_fields = reader.bits(1) == 1;

    let mut position = 0_u32;
    for index in 0..count {
        position = position.wrapping_add(reader.number(position_order(index, count))?);
        let field = if has_fields && reader.bits(1) == 1 {
            Field::from_bits(reader.bits(Field::BITS))
        } else {
            Field::Body
        };
        into.push(Occurrence::new(position, field));
    }
    Some(())
}

fn write_counts(occurrences: &[Occurrence], writer: &mut BitWriter) {
    let outside_body = occurrences.iter().copied().filter(is_outside_body);
    writer.number(outside_body.clone().count() as u32, 0);

    let in_text = occurrences
        .iter()
        .filter(|occurrence| occurrence.is_in_text());
    let first_position = in_text.min().map_or(0, |first| first.position());
    writer.number(first_position / PASSAGE_STEP, 0);

    for occurrence in outside_body {
        writer.bits(occurrence.field() as u32, Field::BITS);
    }
}

/// All occurrences get one position, which is only good for choosing a passage.
fn read_counts(reader: &mut BitReader, count: u32, into: &mut Vec<Occurrence>) -> Option<()> {
    let end = into.len() + count as usize;
    let outside_body = reader.number(0)?.min(count);
    let position = reader.number(0)?.wrapping_mul(PASSAGE_STEP);

    for _ in 0..outside_body {
        let field = Field::from_bits(reader.bits(Field::BITS));
        into.push(Occurrence::new(position, field));
    }
    into.resize(end, Occurrence::new(position, Field::Body));
    Some(())
}

#[inline]
fn is_outside_body(occurrence: &Occurrence) -> bool {
    occurrence.field() != Field::Body
}

/// The order of code that fits the mean gap between `count` pages.
fn page_order(page_bits: u32, count: usize) -> u32 {
    page_bits.saturating_sub(count.ilog2() + 1)
}

/// The order of code for the step to the occurrence at `index` of `count`. The first step is long.
/// The others are short, since occurrences cluster, and the more a page has the closer they are.
#[inline]
fn position_order(index: u32, count: u32) -> u32 {
    match (index, count) {
        (0, 1..=3) => 10,
        (0, _) => 8,
        (_, 0..=7) => 6,
        _ => 5,
    }
}
