//! Pictures, text boxes, charts and objects, in DrawingML and in the older VML.

use super::Reader;
use crate::import::Remark;
use crate::import::formats::Embedded;
use crate::import::formats::word::content::{Block, Content, Paragraph};
use crate::import::formats::word::styles::Format;
use crate::import::formats::word::words::WORDS;
use crate::import::formats::word::xml::{self, Element, is_on};
use crate::text::one_line;
use crate::text::regex;
use regex::Regex;
use roxmltree::Node;
use std::sync::LazyLock;

/// What Word and WPS put for a description when a picture is inserted or pasted.
static FILE_NAME: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?xi)
          \\ | :/ | (?: ^ | \s ) ~? / \S+ /              # C:\Users\li\a, /Users/li/a
        | \. (?: png | jpe?g | gif | bmp | tmp ) \b      # a.png
        | [0-9a-f]{12} | ^ IMG_                          # 微信截图_20240305101500",
    )
});

impl<'a> Reader<'a> {
    pub(super) fn drawing(&mut self, node: Node<'a, 'a>) -> Result<(), Remark> {
        if node.name() == "object" {
            self.not_converted.insert("an embedded object (OLE)");
        }
        self.shapes(node, "")
    }

    fn shapes(&mut self, parent: Node<'a, 'a>, alt: &'a str) -> Result<(), Remark> {
        let described = parent.child("docPr").and_then(|node| node.attr("descr"));
        let alt = described.or(parent.attr("alt")).unwrap_or(alt);

        for node in parent.children().filter(|node| !is_hidden(*node)) {
            match node.name() {
                "txbxContent" => {
                    let blocks = self.story(node)?;
                    self.flow.floating.extend(blocks);
                }
                "Fallback" => {}
                "blip" | "imagedata" => self.picture(node, alt)?,
                "textpath" => self.float(node.attr("string").unwrap_or_default().into()),
                "chart" => {
                    self.not_converted.insert("a chart (its titles are kept)");
                    self.text_of_part(node.relationship("id"))?;
                }
                "relIds" => {
                    self.not_converted.insert("SmartArt (its text is kept)");
                    self.text_of_part(node.relationship("dm"))?;
                }
                "wgp" | "wpc" | "group" | "lockedCanvas" | "contentPart" => {
                    (self.not_converted).insert("a drawing (its text and pictures are kept)");
                    self.shapes(node, "")?;
                }
                "txBody" => self.drawn_text(node),
                _ => self.shapes(node, alt)?,
            }
        }
        Ok(())
    }

    fn picture(&mut self, node: Node<'a, 'a>, alt: &str) -> Result<(), Remark> {
        let id = ["embed", "id", "link"].map(|name| node.relationship(name));
        let Some(id) = id.into_iter().flatten().next() else {
            return Ok(());
        };
        let Some(address) = self.picture_address(id)? else {
            return Ok(());
        };

        if is_cropped(node) {
            (self.not_converted).insert("the cropping of a picture (all of it is shown)");
        }

        let is_written = !FILE_NAME.is_match(alt) && !WORDS.stock_descriptions.has_part_of(alt);
        let alt = if is_written {
            one_line(alt)
        } else {
            String::new()
        };
        self.push(Content::Picture { address, alt }, Format::default());
        Ok(())
    }

    fn picture_address(&mut self, id: &str) -> Result<Option<String>, Remark> {
        const ABSENT: &str = "a picture that is not stored in the Word file";

        let Some(found) = self.relationships.get(id) else {
            self.not_converted.insert(ABSENT);
            return Ok(None);
        };
        let target = found.target.clone();
        if found.is_external && (target.starts_with("https://") || target.starts_with("http://")) {
            return Ok(Some(target));
        }
        if let Some(name) = self.picture_names.get(&target) {
            return Ok(Some(name.clone()));
        }

        let Some(bytes) = self.package.bytes(&target)? else {
            self.not_converted.insert(ABSENT);
            return Ok(None);
        };
        let Some(extension) = web_format(&bytes) else {
            (self.not_converted).insert("a picture that browsers do not show (EMF, WMF, TIFF)");
            return Ok(None);
        };

        let name = format!("image{}.{extension}", self.embedded.len() + 1);
        self.picture_names.insert(target, name.clone());
        self.embedded.push(Embedded {
            name: name.clone(),
            bytes,
        });
        Ok(Some(name))
    }

    fn text_of_part(&mut self, id: Option<&str>) -> Result<(), Remark> {
        if let Some(found) = id.and_then(|id| self.relationships.get(id)) {
            let text = self.package.xml(&found.target)?;
            self.drawn_text(xml::parse(&text)?.root_element());
        }
        Ok(())
    }

    fn drawn_text<'b>(&mut self, parent: Node<'b, 'b>) {
        for paragraph in parent.descendants().filter(|node| node.name() == "p") {
            let runs = paragraph.all("r");
            self.float(runs.filter_map(|run| run.child("t")?.text()).collect());
        }
    }

    fn float(&mut self, text: String) {
        (self.flow.floating).push(Block::Paragraph(Paragraph::plain(text)));
    }
}

/// Whether a shape is switched off in the selection pane.
fn is_hidden<'a>(shape: Node<'a, 'a>) -> bool {
    let style = shape.attr("style").unwrap_or_default().replace(' ', "");
    let owner = shape.child("nvPicPr").unwrap_or(shape);
    let properties = owner.child("docPr").or(owner.child("cNvPr"));
    let hidden = properties.and_then(|node| node.attr("hidden"));
    style.contains("visibility:hidden") || hidden.is_some_and(is_on)
}

/// Word keeps the whole of a cropped picture, with whatever the author meant to cut off.
fn is_cropped<'a>(picture: Node<'a, 'a>) -> bool {
    let area = picture.parent().and_then(|fill| fill.child("srcRect"));
    let edges = area.into_iter().flat_map(|area| area.attributes());
    let old_edges = (picture.attributes()).filter(|edge| edge.name().starts_with("crop"));
    (edges.chain(old_edges)).any(|edge| edge.value() != "0" && !edge.value().starts_with('-'))
}

/// By content, since a part may have any name.
fn web_format(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some("png"),
        [0xFF, 0xD8, ..] => Some("jpg"),
        [b'G', b'I', b'F', ..] => Some("gif"),
        [b'B', b'M', ..] => Some("bmp"),
        [
            b'R',
            b'I',
            b'F',
            b'F',
            _,
            _,
            _,
            _,
            b'W',
            b'E',
            b'B',
            b'P',
            ..,
        ] => Some("webp"),
        _ => None,
    }
}
