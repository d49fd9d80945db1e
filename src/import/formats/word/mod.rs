//! Word's `.docx`. Its XML is read into paragraphs and tables, which are written as plain HTML
//! and made into Markdown as any HTML is.

mod content;
mod facts;
mod fields;
mod markup;
mod numbering;
mod outline;
mod package;
mod reader;
mod styles;
mod symbols;
mod words;
mod xml;

use super::{Document, Input, html};
use crate::import::Remark;
use crate::sources::Site;
use content::Block;
use markup::NOTE_MARK;
use numbering::Numbering;
use package::{Package, Relationships};
use reader::Reader;
use std::mem::take;
use std::path::Path;
use styles::Styles;
use xml::Element;

/// A part that holds text, with what that text refers to.
struct Part {
    xml: String,
    relationships: Relationships,
}

impl Part {
    fn read(package: &mut Package, name: Option<&str>) -> Result<Self, Remark> {
        let name = name.unwrap_or_default();
        Ok(Self {
            xml: package.xml(name)?,
            relationships: package.relationships(name)?,
        })
    }
}

pub fn read(input: &Input) -> Result<Vec<Document>, Remark> {
    let mut package = Package::open(input.bytes)?;
    let root = package.relationships("")?;
    let main_name = root.part("officeDocument").unwrap_or("word/document.xml");
    let main = Part::read(&mut package, Some(main_name))?;

    let related = &main.relationships;
    let properties = package.xml(root.part("core-properties").unwrap_or("docProps/core.xml"))?;
    let styles = package.xml(related.part("styles").unwrap_or("word/styles.xml"))?;
    let numbering = package.xml(related.part("numbering").unwrap_or("word/numbering.xml"))?;
    let footnotes = Part::read(&mut package, related.part("footnotes"))?;
    let endnotes = Part::read(&mut package, related.part("endnotes"))?;

    let main_tree = xml::parse(&main.xml)?;
    let properties = xml::parse(&properties)?;
    let styles = xml::parse(&styles)?;
    let numbering = xml::parse(&numbering)?;
    let footnote_tree = xml::parse(&footnotes.xml)?;
    let endnote_tree = xml::parse(&endnotes.xml)?;

    let mut reader = Reader::new(
        package,
        Styles::new(styles.root_element()),
        Numbering::new(numbering.root_element()),
        input.path.parent().unwrap_or(Path::new(".")),
    );
    reader.relationships = main.relationships;
    let body = main_tree.root_element().child("body");
    let mut blocks = reader.story(body.ok_or_else(package::not_word)?)?;

    let title = facts::take_title(&mut blocks, properties.root_element());
    outline::mark_headings(&mut blocks);
    let mut document = to_markdown(&blocks, input.site)?;

    let references = reader.notes.clone();
    for (is_endnote, tree, relationships) in [
        (false, &footnote_tree, footnotes.relationships),
        (true, &endnote_tree, endnotes.relationships),
    ] {
        reader.relationships = relationships;
        for (index, reference) in references.iter().enumerate() {
            let mut notes = tree.root_element().children();
            if reference.is_endnote == is_endnote
                && let Some(note) = notes.find(|note| note.attr("id") == Some(&reference.id))
            {
                add_note(&mut document, index + 1, &reader.story(note)?, input.site)?;
            }
        }
    }

    let date = facts::date(
        &document.markdown,
        &blocks,
        properties.root_element(),
        input,
    );
    document.set("title", &title.unwrap_or_default());
    document.set("date", &date.unwrap_or_default());
    document.embedded.append(&mut reader.embedded);
    for what in reader.not_converted {
        document.remarks.push(Remark::NotConverted(what.into()));
    }
    Ok(vec![document])
}

fn to_markdown(blocks: &[Block], site: &Site) -> Result<Document, Remark> {
    let mut document = html::to_markdown(&markup::to_html(blocks), site)?;

    // HTML has no footnotes, so their numbers went through it between two marks.
    let marked = take(&mut document.markdown);
    for (index, piece) in marked.split(NOTE_MARK).enumerate() {
        if index % 2 == 1 {
            document.markdown += &format!("[^{piece}]");
            continue;
        }
        // A bracket straight after a reference would make a link of it.
        if index > 0 && piece.starts_with('(') {
            document.markdown.push('\\');
        }
        document.markdown += piece;
    }
    Ok(document)
}

fn add_note(
    document: &mut Document,
    number: usize,
    blocks: &[Block],
    site: &Site,
) -> Result<(), Remark> {
    let mut note = to_markdown(blocks, site)?;
    let text = note.markdown.trim().replace('\n', "\n    ");
    let text = text.replace("\n    \n", "\n\n");

    let above = document.markdown.trim_end();
    document.markdown = format!("{above}\n\n[^{number}]: {text}\n");
    document.remarks.append(&mut note.remarks);
    Ok(())
}
