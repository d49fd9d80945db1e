//! What stands within a paragraph: text, symbols, links, fields, ruby, notes and equations.

use super::{NoteReference, Reader};
use crate::import::Remark;
use crate::import::formats::word::content::{CHECKED, Content, UNCHECKED};
use crate::import::formats::word::styles::Format;
use crate::import::formats::word::symbols;
use crate::import::formats::word::xml::Element;
use crate::text::regex;
use percent_encoding::percent_decode_str;
use regex::Regex;
use roxmltree::Node;
use std::mem::replace;
use std::path::Path;
use std::sync::LazyLock;

static WEB_ADDRESS: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)^(?:(?:https?|ftps?|ssh|slack)://|mailto:|tel:)"));

impl<'a> Reader<'a> {
    /// Only for what is shown.
    pub(super) fn run_content(
        &mut self,
        node: Node<'a, 'a>,
        format: Format<'a>,
    ) -> Result<(), Remark> {
        match node.name() {
            "t" => self.text(node.text().unwrap_or_default(), format),
            "tab" | "ptab" => self.text("\t", format),
            "br" | "cr" => self.text("\n", format),
            "noBreakHyphen" => self.text("-", format),
            "sym" | "symEx" => {
                let code = u32::from_str_radix(node.attr("char").unwrap_or_default(), 16);
                let font = node.attr("font").unwrap_or(format.font);
                self.symbol(font, code.unwrap_or_default(), format);
            }
            "ruby" => self.ruby(node, format)?,
            "footnoteReference" | "endnoteReference" => self.note(node),
            "drawing" | "pict" | "object" => self.drawing(node)?,
            "oMath" => {
                self.not_converted.insert("an equation (its text is kept)");
                self.children(node, format)?;
            }
            // Without these marks, the digits of a fraction or a power would read as one number.
            "num" => self.enclosed("(", node, ")", format)?,
            "den" => self.enclosed("/(", node, ")", format)?,
            "sup" if node.has_children() => self.enclosed("^(", node, ")", format)?,
            "sub" if node.has_children() => self.enclosed("_(", node, ")", format)?,
            "rad" => self.enclosed("√(", node, ")", format)?,
            "d" => self.enclosed("(", node, ")", format)?,
            _ => self.children(node, format)?,
        }
        Ok(())
    }

    fn text(&mut self, text: &str, format: Format) {
        for piece in text.split_inclusive(symbols::is_private) {
            let plain = piece.trim_end_matches(symbols::is_private);
            self.push(Content::Text(plain.replace('\u{A0}', " ")), format);
            if let Some(symbol) = piece[plain.len()..].chars().next() {
                self.symbol(format.font, symbol.into(), format);
            }
        }
    }

    fn symbol(&mut self, font: &str, code: u32, format: Format) {
        match symbols::to_unicode(font, code) {
            Some(ch) => self.push(Content::Text(ch.into()), format),
            None => _ = self.not_converted.insert("a character of a symbol font"),
        }
    }

    fn enclosed(
        &mut self,
        before: &str,
        node: Node<'a, 'a>,
        after: &str,
        format: Format<'a>,
    ) -> Result<(), Remark> {
        self.text(before, format);
        self.children(node, format)?;
        self.text(after, format);
        Ok(())
    }

    fn ruby(&mut self, node: Node<'a, 'a>, format: Format<'a>) -> Result<(), Remark> {
        let base = self.text_of(node.child("rubyBase"), format)?;
        let reading = self.text_of(node.child("rt"), format)?;
        if !base.is_empty() {
            self.push(Content::Ruby { base, reading }, format);
        }
        Ok(())
    }

    fn text_of(
        &mut self,
        node: Option<Node<'a, 'a>>,
        format: Format<'a>,
    ) -> Result<String, Remark> {
        let Some(node) = node else {
            return Ok(String::new());
        };
        let blocks = self.blocks(node, format)?;
        let paragraphs = blocks.iter().filter_map(|block| block.paragraph());
        Ok(paragraphs.map(|paragraph| paragraph.text()).collect())
    }

    fn note(&mut self, node: Node<'a, 'a>) {
        let reference = NoteReference {
            is_endnote: node.name() == "endnoteReference",
            id: node.attr("id").unwrap_or_default().into(),
        };
        let known = self.notes.iter().position(|note| *note == reference);
        let index = known.unwrap_or(self.notes.len());
        if known.is_none() {
            self.notes.push(reference);
        }
        self.push(Content::Note(index + 1), Format::default());
    }

    /// A link to a bookmark of the same file is left as its text.
    pub(super) fn hyperlink(
        &mut self,
        node: Node<'a, 'a>,
        format: Format<'a>,
    ) -> Result<(), Remark> {
        let target = (node.relationship("id")).and_then(|id| self.relationships.get(id));
        let address = target.map(|found| match node.attr("anchor") {
            Some(anchor) => format!("{}#{anchor}", found.target),
            None => found.target.clone(),
        });

        let outer = replace(&mut self.flow.link, address);
        self.children(node, format)?;
        self.flow.link = outer;
        Ok(())
    }

    pub(super) fn simple_field(
        &mut self,
        node: Node<'a, 'a>,
        format: Format<'a>,
    ) -> Result<(), Remark> {
        self.flow.fields.begin();
        (self.flow.fields).add_code(node.attr("instr").unwrap_or_default());
        self.flow.fields.start_result();
        self.children(node, format)?;
        self.end_field(format);
        Ok(())
    }

    pub(super) fn field_code(&mut self, node: Node) {
        self.flow.fields.add_code(node.text().unwrap_or_default());
    }

    pub(super) fn field_mark(&mut self, node: Node<'a, 'a>, format: Format) {
        match node.attr("fldCharType") {
            Some("begin") => {
                if self.shows(format)
                    && let Some(answer) = node.child("ffData").and_then(form_answer)
                {
                    self.text(&answer, format);
                }
                self.flow.fields.begin();
            }
            Some("separate") => {
                self.flow.fields.start_result();
                if self.flow.fields.in_contents() {
                    self.drop_contents_heading();
                }
            }
            Some("end") => self.end_field(format),
            _ => {}
        }
    }

    fn end_field(&mut self, format: Format) {
        if let Some(content) = self.flow.fields.end()
            && self.shows(format)
        {
            self.push(content, format);
        }
    }
}

/// The state of a check box or a drop-down list of the old kind, whose field has no result.
fn form_answer<'a>(data: Node<'a, 'a>) -> Option<String> {
    if let Some(check_box) = data.child("checkBox") {
        let state = check_box.switch("checked").or(check_box.switch("default"));
        let mark = if state == Some(true) {
            CHECKED
        } else {
            UNCHECKED
        };
        return Some(mark.into());
    }

    let list = data.child("ddList")?;
    let chosen = list.number("result").or(list.number("default"));
    let entry = list.all("listEntry").nth(chosen.unwrap_or(0))?;
    entry.attr("val").map(String::from)
}

/// An address on the web, or that of a file in or below the Word file's folder. Any other would
/// tell of the author's machine, and lead nowhere.
pub fn public_address(address: &str, folder: &Path) -> Option<String> {
    if WEB_ADDRESS.is_match(address) {
        return Some(address.into());
    }

    let address = address.split('#').next()?.replace('\\', "/");
    let path = percent_decode_str(&address).decode_utf8_lossy();
    let is_below = !path.starts_with(['/', '\\']) && !path.contains(':') && !path.contains("..");
    (is_below && folder.join(&*path).is_file()).then_some(address)
}
