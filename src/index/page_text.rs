//! A page's text as snippets show it, which is also what is analysed.

use crate::writeup::Body;
use crate::writeup::markdown::BlockKind;
use std::ops::Range;
use zenrei_search::format::{Card, PageNumber, Passage, Section};

/// The blocks of a body as one text, each on lines of its own.
#[derive(Default)]
pub struct PageText {
    pub text: String,
    /// The bytes of each searched block.
    pub blocks: Vec<Range<usize>>,
    sections: Vec<Section>,
}

impl PageText {
    pub fn of(body: &Body) -> Self {
        let mut page = Self::default();
        for block in body.searched_blocks() {
            let start = page.text.len();
            push_squeezed(&mut page.text, &block.text);

            if let BlockKind::Heading { anchor, .. } = &block.kind {
                page.sections.push(Section {
                    start,
                    anchor: anchor.clone(),
                    title: page.text[start..].into(),
                });
            }

            let end = start + page.text[start..].trim_end().len();
            page.blocks.push(start..end);
            page.text.truncate(end);
            page.text.push('\n');
        }

        page.text.pop();
        page
    }

    /// Some bytes of the text, with the section in which they start and those that begin in them.
    pub fn passage(&self, page: PageNumber, card: &Card, bytes: Range<usize>) -> Passage {
        let start = self.text.floor_char_boundary(bytes.start);
        let end = self.text.ceil_char_boundary(bytes.end);

        let begun = self
            .sections
            .partition_point(|section| section.start <= start);
        let mut sections = Vec::new();
        for section in &self.sections[begun.saturating_sub(1)..] {
            if section.start >= end {
                break;
            }
            sections.push(Section {
                start: section.start.saturating_sub(start),
                ..section.clone()
            });
        }

        Passage {
            page,
            card: card.clone(),
            text: self.text[start..end].into(),
            sections,
        }
    }
}

/// Appends `text` without indentation, padding and empty lines, which would fill a snippet.
fn push_squeezed(squeezed: &mut String, text: &str) {
    let mut separator = None;
    for line in text.split('\n') {
        for word in line.split_ascii_whitespace() {
            if let Some(separator) = separator {
                squeezed.push(separator);
            }
            squeezed.push_str(word);
            separator = Some(' ');
        }

        if separator.is_some() {
            separator = Some('\n');
        }
    }
}
