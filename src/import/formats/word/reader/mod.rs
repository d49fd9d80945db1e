//! Walks the XML of the text, and keeps what Word shows once every change is accepted.
//!
//! Text comes only from `w:t`. An element that is not known is looked into, so that insertions,
//! smart tags and the like lose nothing. Comments, headers and footers are parts that are never
//! opened.

mod drawings;
mod runs;
mod tables;

use super::content::{Block, Content, Paragraph, Role, Span};
use super::fields::Fields;
use super::numbering::Numbering;
use super::package::{Package, Relationships};
use super::styles::{Format, Styles, is_removal};
use super::words::WORDS;
use super::xml::Element;
use crate::import::Remark;
use crate::import::formats::Embedded;
use roxmltree::Node;
use std::collections::{BTreeSet, HashMap};
use std::mem::{replace, take};
use std::path::Path;

pub struct Reader<'a> {
    package: Package<'a>,
    styles: Styles<'a>,
    numbering: Numbering<'a>,
    /// Where the Word file is, for its links to files beside it.
    folder: &'a Path,
    /// Those of the part that is being read.
    pub relationships: Relationships,
    flow: Flow,
    /// The names in `embedded`, by the part that each picture came from.
    picture_names: HashMap<String, String>,
    pub embedded: Vec<Embedded>,
    /// The notes that the shown text refers to, in order.
    pub notes: Vec<NoteReference>,
    pub not_converted: BTreeSet<&'static str>,
}

#[derive(Clone, PartialEq)]
pub struct NoteReference {
    pub is_endnote: bool,
    pub id: String,
}

/// The text of the body, a cell, a text box or a note, as far as it is read.
#[derive(Default)]
struct Flow {
    blocks: Vec<Block>,
    /// Those of the paragraph that is not finished.
    spans: Vec<Span>,
    /// What text boxes hold. It follows the paragraph that they are anchored in.
    floating: Vec<Block>,
    fields: Fields,
    link: Option<String>,
}

impl<'a> Reader<'a> {
    pub fn new(
        package: Package<'a>,
        styles: Styles<'a>,
        numbering: Numbering<'a>,
        folder: &'a Path,
    ) -> Self {
        Self {
            package,
            styles,
            numbering,
            folder,
            relationships: Relationships::default(),
            flow: Flow::default(),
            picture_names: HashMap::new(),
            embedded: Vec::new(),
            notes: Vec::new(),
            not_converted: BTreeSet::new(),
        }
    }

    /// Reads the body, a note or a text box.
    pub fn story(&mut self, parent: Node<'a, 'a>) -> Result<Vec<Block>, Remark> {
        self.blocks(parent, self.styles.base())
    }

    fn blocks(&mut self, parent: Node<'a, 'a>, format: Format<'a>) -> Result<Vec<Block>, Remark> {
        let outer = take(&mut self.flow);
        self.children(parent, format)?;
        self.finish_loose_text();

        if self.flow.fields.hide_text() {
            self.not_converted.insert("text in a field that never ends");
        }
        Ok(replace(&mut self.flow, outer).blocks)
    }

    fn children(&mut self, parent: Node<'a, 'a>, format: Format<'a>) -> Result<(), Remark> {
        for child in parent.children().filter(Node::is_element) {
            self.element(child, format)?;
        }
        Ok(())
    }

    fn element(&mut self, node: Node<'a, 'a>, format: Format<'a>) -> Result<(), Remark> {
        match node.name() {
            name if name.ends_with("Pr") || is_removal(node) => {}
            "p" => self.paragraph(node, format)?,
            "tbl" => self.table(node, format)?,
            "r" => self.children(node, self.styles.with_run(format, node))?,
            "sdt" if is_furniture(node) => {}
            "AlternateContent" => {
                if let Some(first) = node.first_element_child() {
                    self.children(first, format)?;
                }
            }
            "hyperlink" => self.hyperlink(node, format)?,
            "fldSimple" => self.simple_field(node, format)?,
            "fldChar" => self.field_mark(node, format),
            "instrText" => self.field_code(node),
            "altChunk" => {
                let what = "a document inside a Word file (save the file again in Word)";
                self.not_converted.insert(what);
            }
            _ if self.shows(format) => self.run_content(node, format)?,
            // What is hidden may hold the end of a field, or a run that is shown after all.
            "drawing" | "pict" | "object" => {}
            _ => self.children(node, format)?,
        }
        Ok(())
    }

    fn shows(&self, format: Format) -> bool {
        !format.is_hidden && !self.flow.fields.hide_text()
    }

    fn paragraph(&mut self, node: Node<'a, 'a>, format: Format<'a>) -> Result<(), Remark> {
        let role = self.styles.role(node);
        let mut format = (self.styles).with_style(format, self.styles.of_paragraph(node));
        if role != Role::Text {
            // That is how the style looks, and stresses nothing.
            format.look.bold = false;
            format.look.italic = false;
        }
        self.children(node, format)?;

        // Without its mark a paragraph runs on into the next, though a heading stays one.
        let own = node.child("pPr");
        let mark = own.map_or(format, |own| self.styles.with_run(format, own));
        let is_heading = matches!(role, Role::Heading(_)) && !self.flow.spans.is_empty();
        if !self.shows(mark) && !is_heading {
            return Ok(());
        }

        let properties = self.styles.paragraph_properties(node);
        let mut marker = self.numbering.next(&properties);
        if let Some(marker) = &mut marker
            && let Some(level) = self.styles.list_level(node)
        {
            marker.level = marker.level.max(level);
        }

        let paragraph = Paragraph {
            role,
            marker,
            is_centered: properties.iter().find_map(|node| node.value("jc")) == Some("center"),
            spans: take(&mut self.flow.spans),
        };
        if role == Role::Contents {
            self.drop_contents_heading();
        } else {
            self.flow.blocks.push(Block::Paragraph(paragraph));
        }
        self.flow.blocks.append(&mut self.flow.floating);
        Ok(())
    }

    /// Ends a paragraph that has lost its mark and has no other to run into.
    fn finish_loose_text(&mut self) {
        if !self.flow.spans.is_empty() {
            self.flow.blocks.push(Block::Paragraph(Paragraph {
                spans: take(&mut self.flow.spans),
                ..Paragraph::default()
            }));
        }
        self.flow.blocks.append(&mut self.flow.floating);
    }

    fn drop_contents_heading(&mut self) {
        let blocks = &mut self.flow.blocks;
        if let Some(last) = blocks.iter().rposition(|block| !block.is_blank())
            && let Some(paragraph) = blocks[last].paragraph()
            && WORDS.contents.has(&paragraph.text())
        {
            blocks.truncate(last);
        }
    }

    fn push(&mut self, content: Content, format: Format) {
        let link = self.flow.fields.link().or(self.flow.link.as_deref());
        let link = link.and_then(|link| runs::public_address(link, self.folder));

        // Word splits a text into runs wherever it was edited or spell-checked.
        if let Content::Text(text) = &content
            && let Some(last) = self.flow.spans.last_mut()
            && let Content::Text(earlier) = &mut last.content
            && last.look == format.look
            && last.link == link
        {
            earlier.push_str(text);
            return;
        }

        self.flow.spans.push(Span {
            content,
            look: format.look,
            link,
        });
    }
}

/// Whether a content control holds a table of contents, or a prompt that no one has replaced.
fn is_furniture<'a>(control: Node<'a, 'a>) -> bool {
    let Some(properties) = control.child("sdtPr") else {
        return false;
    };

    let part = properties.child("docPartObj");
    let is_contents =
        part.and_then(|part| part.value("docPartGallery")) == Some("Table of Contents");
    is_contents || properties.switch("showingPlcHdr") == Some(true)
}
