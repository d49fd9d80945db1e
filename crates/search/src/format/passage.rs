//! A passage is all that one result needs. A file of text, a *bundle*, holds the passages that have
//! one number in some neighbouring pages. Unless a site must save files, that is one page.
//!
//! ```text
//! checksum     that of the pages' group, as in the manifest and in the file's name
//! count        and then for each passage:
//!   page       its number
//!   card       the same in all passages of a page
//!   text       the passage's own
//!   sections   their count; then for each its start, anchor and title
//! ```

use super::bytes::{ByteReader, ByteWriter};
use super::card::Card;
use super::page::PageNumber;

/// A page's text is cut at a multiple of so many positions, so a position names its passage.
pub const PASSAGE_STEP: u32 = 512;

#[derive(Debug, Default, PartialEq)]
pub struct Bundle {
    /// See [`PageEntry::checksum`](super::PageEntry::checksum).
    pub checksum: u32,
    pub passages: Vec<Passage>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Passage {
    pub page: PageNumber,
    pub card: Card,
    /// Overlaps its neighbours, so that a match at either end has its context.
    pub text: String,
    pub sections: Vec<Section>,
}

/// A heading, which holds from the byte `start` of the passage's text until the next one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Section {
    pub start: usize,
    pub anchor: String,
    pub title: String,
}

impl Bundle {
    pub fn encode(&self) -> Vec<u8> {
        let mut writer = ByteWriter::file();
        writer.checksum(self.checksum);
        writer.number(self.passages.len());
        for passage in &self.passages {
            passage.write(&mut writer);
        }
        writer.finish()
    }

    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let mut reader = ByteReader::file(bytes)?;
        let mut bundle = Self {
            checksum: reader.checksum()?,
            passages: Vec::new(),
        };
        for _ in 0..reader.number()? {
            bundle
                .passages
                .push_mut(Passage::default())
                .read(&mut reader)?;
        }
        Some(bundle)
    }
}

impl Passage {
    pub fn write(&self, writer: &mut ByteWriter) {
        writer.number(self.page.0 as usize);
        self.card.write(writer);
        writer.text(&self.text);

        writer.number(self.sections.len());
        for section in &self.sections {
            writer.number(section.start);
            writer.text(&section.anchor);
            writer.text(&section.title);
        }
    }

    /// Fills in an empty passage, for the reason that [`Card::read`] gives.
    fn read(&mut self, reader: &mut ByteReader) -> Option<()> {
        self.page = PageNumber(reader.number()? as u32);
        self.card.read(reader)?;
        self.text = reader.text()?;

        for _ in 0..reader.number()? {
            self.sections.push(Section {
                start: reader.number()?,
                anchor: reader.text()?,
                title: reader.text()?,
            });
        }
        Some(())
    }
}
