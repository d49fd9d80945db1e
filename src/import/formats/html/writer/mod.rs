//! Walks plain HTML and gathers its blocks.
//!
//! Besides the standard elements it reads `data-callout` and `data-title` on a `blockquote`, and
//! `data-language` and `data-title` on a `pre`, which is how earlier steps pass on macros.

mod containers;

use super::block::{self, Block};
use super::inline::{Inline, Style};
use super::tree::{Child, DROPPED, Element};
use super::{escape, images};
use crate::import::Remark;
use crate::import::formats::Document;
use crate::sources::phrases::Phrases;
use std::collections::BTreeSet;
use std::mem::take;

/// What becomes of tables.
#[derive(Clone, Copy)]
pub enum Tables<'a> {
    /// Forms and long cells become sections. The phrases tell a form by its labels.
    Unfolded(&'a Phrases),
    /// Each stays a table if Markdown can hold it.
    Kept,
}

pub fn write(content: &Element, tables: Tables) -> Document {
    let mut writer = Writer {
        tables,
        document: Document::default(),
        dropped: BTreeSet::new(),
        blocks: Vec::new(),
        paragraph: Inline::default(),
        style: Style::default(),
        level: 0,
        is_in_item: false,
        done: None,
    };
    let blocks = writer.blocks_of(content);

    let mut document = writer.document;
    document.markdown = block::join(&blocks) + "\n";
    document.remarks = writer
        .dropped
        .into_iter()
        .map(Remark::NotConverted)
        .collect();
    document
}

struct Writer<'a> {
    tables: Tables<'a>,
    document: Document,
    dropped: BTreeSet<String>,
    /// Those of the innermost item, cell or quotation.
    blocks: Vec<Block>,
    paragraph: Inline,
    style: Style,
    /// That of the last heading.
    level: usize,
    is_in_item: bool,
    /// The state of the current item's checkbox.
    done: Option<bool>,
}

impl Writer<'_> {
    fn blocks_of(&mut self, element: &Element) -> Vec<Block> {
        self.end_paragraph();
        let outer = take(&mut self.blocks);
        self.children(element);
        self.end_paragraph();
        std::mem::replace(&mut self.blocks, outer)
    }

    fn end_paragraph(&mut self) {
        let paragraph = take(&mut self.paragraph);
        if !paragraph.is_empty() {
            self.blocks.push(Block::Paragraph(paragraph));
        }
    }

    fn push(&mut self, block: Block) {
        self.end_paragraph();
        self.blocks.push(block);
    }

    fn report(&mut self, what: &str) {
        self.dropped.insert(what.into());
    }

    fn children(&mut self, element: &Element) {
        for child in &element.children {
            match child {
                Child::Text(text) => self.paragraph.push_text(text, &self.style),
                Child::Element(element) => self.element(element),
            }
        }
    }

    fn element(&mut self, element: &Element) {
        if let Some(level) = element.heading_level() {
            return self.heading(element, level);
        }

        match &*element.tag {
            DROPPED => self.report(element.attribute("what")),
            "head" | "title" | "rp" | "datalist" => {}
            "iframe" | "frame" | "object" | "embed" | "applet" | "svg" | "canvas" | "select" => {
                self.report(&format!("<{}>", element.tag));
            }
            "video" | "audio" => self.media(element),
            "math" => {
                self.report("the layout of a formula");
                let formula = element.find("annotation").unwrap_or(element);
                self.paragraph.push_text(&formula.text(), &self.style);
            }
            "br" if self.paragraph.ends_with_break() => self.end_paragraph(),
            "br" => self.paragraph.push_break(),
            "hr" => self.push(Block::Markdown("---".into())),
            "img" => self.image(element),
            "input" => self.input(element),
            "pre" | "xmp" | "textarea" => self.code(element),
            "ul" | "ol" | "menu" => self.list(element),
            "blockquote" => self.quotation(element),
            "details" => self.details(element),
            "table" => self.table(element),
            "sup" => match raised_number(element) {
                Some(number) => self.paragraph.push_text(&number, &self.style),
                None => self.styled(element),
            },
            "rt" => self
                .paragraph
                .push_text(&format!("({})", element.text()), &self.style),
            "p" | "div" | "section" | "article" | "main" | "aside" | "header" | "footer"
            | "nav" | "figure" | "figcaption" | "dl" | "dt" | "dd" | "li" | "address"
            | "center" | "form" | "fieldset" | "legend" | "caption" | "summary" => {
                self.end_paragraph();
                self.styled(element);
                self.end_paragraph();
            }
            _ => self.styled(element),
        }
    }

    fn styled(&mut self, element: &Element) {
        let outer = self.style.clone();
        match &*element.tag {
            "b" | "strong" | "dt" => self.style.bold = true,
            "i" | "em" => self.style.italic = true,
            "s" | "del" | "strike" => self.style.struck = true,
            "code" | "tt" | "samp" | "kbd" => self.style.code = true,
            "sub" => self.style.tag = Some("sub"),
            "sup" => self.style.tag = Some("sup"),
            "a" => self.link(element.attribute("href")),
            _ => {}
        }

        let css = element.style();
        self.style.struck |= css.contains("line-through");
        for declaration in css.split(';') {
            match declaration {
                "font-weight:bold" | "font-weight:600" | "font-weight:700" => {
                    self.style.bold = true
                }
                "font-weight:normal" | "font-weight:400" => self.style.bold = false,
                "font-style:italic" => self.style.italic = true,
                _ => {}
            }
        }

        self.children(element);
        self.style = outer;
    }

    fn link(&mut self, href: &str) {
        let url = escape::address(href);
        let scheme = url
            .split(':')
            .next()
            .unwrap_or_default()
            .to_ascii_lowercase();
        if scheme == "data" {
            self.report("a file written into a link");
        } else if !url.is_empty() && url != "#" && scheme != "javascript" {
            self.style.link = Some(url.into());
        }
    }

    fn heading(&mut self, element: &Element, level: usize) {
        self.level = level;
        for block in self.blocks_of(element) {
            match block {
                Block::Paragraph(text) if !text.text().is_empty() => {
                    self.push(Block::Heading(level, text));
                }
                other => self.push(other),
            }
        }
    }

    fn image(&mut self, element: &Element) {
        let source = images::source(element);
        let mut url = escape::address(source);
        if let Some(data) = source.strip_prefix("data:") {
            let Some(file) = images::embedded(data, self.document.embedded.len() + 1) else {
                return self.report("an image that cannot be read");
            };
            url = file.name.clone();
            self.document.embedded.push(file);
        } else if url.is_empty() {
            return self.report("an image with no address");
        } else if url.starts_with("//") {
            url.insert_str(0, "https:");
        }

        let alt = Inline::plain(element.attribute("alt")).text();
        self.paragraph.push_image(alt, url, &self.style);
    }

    /// Becomes a link to its file.
    fn media(&mut self, element: &Element) {
        self.report(&format!("<{}>", element.tag));
        let mut sources = element.descendants().map(|inner| inner.attribute("src"));
        if let Some(source) =
            sources.find(|source| !source.is_empty() && !source.starts_with("data:"))
        {
            let mut link = Element::with_text("a", source.rsplit('/').next().unwrap_or(source));
            link.set("href", source);
            self.styled(&link);
        }
    }

    fn input(&mut self, element: &Element) {
        let is_checked = element.has("checked");
        if !element.is("type=checkbox") && !element.is("type=radio") {
            if !element.is("type=hidden") {
                self.report("<input>");
            }
        } else if self.done.is_none()
            && self.blocks.is_empty()
            && self.paragraph.is_empty()
            && self.is_in_item
        {
            self.done = Some(is_checked);
        } else {
            self.paragraph
                .push_text(if is_checked { "☑ " } else { "☐ " }, &self.style);
        }
    }

    fn code(&mut self, element: &Element) {
        for inner in element.descendants().filter(|inner| inner.tag == DROPPED) {
            self.report(inner.attribute("what"));
        }

        let text = element.preformatted();
        let code = text.trim_start_matches('\n').trim_end();
        if !code.is_empty() {
            self.push(Block::code(
                code,
                language(element),
                element.attribute("data-title"),
            ));
        }
        for image in element.descendants().filter(|inner| inner.tag == "img") {
            self.image(image);
        }
    }
}

/// In characters of its own, since 10⁶ with a tag would be 106 wherever it is quoted as plain text.
fn raised_number(sup: &Element) -> Option<String> {
    const PLAIN: &str = "0123456789+-−";
    const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻";
    if ["a", "img", DROPPED]
        .iter()
        .any(|tag| sup.find(tag).is_some())
    {
        return None;
    }

    let mut number = String::new();
    for ch in sup.preformatted().chars() {
        let place = PLAIN.chars().position(|plain| plain == ch)?;
        number.extend(RAISED.chars().nth(place));
    }
    Some(number)
}

/// From a `pre` or the `code` in it.
fn language(pre: &Element) -> &str {
    for element in pre.descendants().take(2) {
        for name in ["data-language", "data-lang"] {
            if element.has(name) {
                return element.attribute(name);
            }
        }
        for class in element.classes() {
            if let Some(language) = class
                .strip_prefix("language-")
                .or(class.strip_prefix("lang-"))
            {
                return language;
            }
        }
    }
    ""
}
