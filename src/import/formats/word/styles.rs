//! Styles, and what a paragraph or a run inherits from them.
//!
//! A style is known by its name, which stays English for the built-in ones. Its id says little:
//! Chinese and Japanese Word and WPS number theirs.

use super::content::{Look, Role};
use super::words::WORDS;
use super::xml::{Element, is_on};
use crate::text::regex;
use regex::Regex;
use roxmltree::Node;
use std::collections::HashMap;
use std::sync::LazyLock;

/// Also ends a chain of styles that are based on each other.
const MAX_ANCESTORS: usize = 20;
/// The outline level of body text. Those of headings start at 0.
const BODY_LEVEL: usize = 9;

static HEADING: LazyLock<Regex> =
    LazyLock::new(|| regex(r"^(?:heading|标题|標題|見出し) ?(?<level>[1-9])$"));
static CONTENTS: LazyLock<Regex> =
    LazyLock::new(|| regex(r"^(?:(?:toc|目录|目次) ?[1-9]|toc ?heading|table of figures)$"));

static LIST: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)^list ?(?:bullet|number) ?(?<level>[1-9])$"));

/// The properties of a run, with all that it inherits.
#[derive(Clone, Copy, Default)]
pub struct Format<'a> {
    pub look: Look,
    pub is_hidden: bool,
    pub font: &'a str,
}

pub struct Styles<'a> {
    by_id: HashMap<&'a str, Node<'a, 'a>>,
    default_paragraph: Option<&'a str>,
    defaults: Option<Node<'a, 'a>>,
    /// Where all the text is in a font for code, the font does not mark any as code.
    fonts_mark_code: bool,
}

impl<'a> Styles<'a> {
    pub fn new(root: Node<'a, 'a>) -> Self {
        let mut styles = Self {
            by_id: HashMap::new(),
            default_paragraph: None,
            defaults: (root.child("docDefaults")).and_then(|node| node.child("rPrDefault")),
            fonts_mark_code: true,
        };
        for style in root.all("style") {
            let id = style.attr("styleId").unwrap_or_default();
            styles.by_id.insert(id, style);
            if style.attr("type") == Some("paragraph") && style.attr("default").is_some_and(is_on) {
                styles.default_paragraph = Some(id);
            }
        }

        let body = styles.with_style(styles.base(), styles.default_paragraph);
        styles.fonts_mark_code = !body.look.monospaced;
        styles
    }

    pub fn base(&self) -> Format<'a> {
        self.with_properties(Format::default(), self.defaults)
    }

    pub fn of_paragraph(&self, paragraph: Node<'a, 'a>) -> Option<&'a str> {
        let own = paragraph.child("pPr").and_then(|node| node.value("pStyle"));
        own.or(self.default_paragraph)
    }

    /// A style and those that it is based on, the nearest first.
    fn chain(&self, id: Option<&str>) -> Vec<Node<'a, 'a>> {
        let first = id.and_then(|id| self.by_id.get(id)).copied();
        let chain = std::iter::successors(first, |style| {
            self.by_id.get(style.value("basedOn")?).copied()
        });
        chain.take(MAX_ANCESTORS).collect()
    }

    /// The `w:pPr` of a paragraph and of its styles, the nearest first.
    pub fn paragraph_properties(&self, paragraph: Node<'a, 'a>) -> Vec<Node<'a, 'a>> {
        let owners = std::iter::once(paragraph).chain(self.chain(self.of_paragraph(paragraph)));
        owners.filter_map(|owner| owner.child("pPr")).collect()
    }

    pub fn role(&self, paragraph: Node<'a, 'a>) -> Role {
        let id = self.of_paragraph(paragraph);
        let chain = self.chain(id);
        let inherited = match id {
            Some(id) if chain.is_empty() => role_by_name(id),
            _ => chain.into_iter().find_map(role_of_style),
        };

        match (inherited, role_by_outline(paragraph)) {
            (None | Some(Role::Text | Role::Heading(_)), Some(own)) => own,
            _ => inherited.unwrap_or_default(),
        }
    }

    /// From 0. `List Bullet 3` is a list of its own with one level, and only its name is deeper.
    pub fn list_level(&self, paragraph: Node<'a, 'a>) -> Option<usize> {
        let mut chain = self.chain(self.of_paragraph(paragraph)).into_iter();
        let found = chain.find_map(|style| LIST.captures(name_of(style)))?;
        let level: usize = found["level"].parse().ok()?;
        Some(level - 1)
    }

    pub fn with_style(&self, mut format: Format<'a>, id: Option<&str>) -> Format<'a> {
        let was_hidden = format.is_hidden;
        for style in self.chain(id).into_iter().rev() {
            format = self.with_properties(format, Some(style));
            if WORDS.code_styles.has_word_of(name_of(style)) {
                format.look.monospaced = true;
            }
        }

        // A style cannot show what a style of another kind hides.
        format.is_hidden |= was_hidden;
        format
    }

    /// Adds the character style and the properties of a run, or of a paragraph's mark.
    pub fn with_run(&self, format: Format<'a>, run: Node<'a, 'a>) -> Format<'a> {
        let id = run.all("rPr").find_map(|node| node.value("rStyle"));
        self.with_properties(self.with_style(format, id), Some(run))
    }

    fn with_properties(&self, mut format: Format<'a>, owner: Option<Node<'a, 'a>>) -> Format<'a> {
        // A run of an equation has two.
        for properties in owner.into_iter().flat_map(|owner| owner.all("rPr")) {
            let look = &mut format.look;
            look.bold = properties.switch("b").unwrap_or(look.bold);
            look.italic = properties.switch("i").unwrap_or(look.italic);
            look.struck = properties.switch("strike").unwrap_or(look.struck);
            look.struck |= properties.switch("dstrike") == Some(true);
            if let Some(alignment) = properties.value("vertAlign") {
                look.raised = alignment == "superscript";
            }

            let fonts = properties.child("rFonts");
            let font = fonts.and_then(|fonts| fonts.attr("asciiTheme").or(fonts.attr("ascii")));
            if let Some(font) = font {
                format.font = font;
                look.monospaced = self.fonts_mark_code && WORDS.code_fonts.has_part_of(font);
            }

            format.is_hidden = properties.switch("vanish").unwrap_or(format.is_hidden);
            format.is_hidden |= properties.children().any(is_removal);
        }
        format
    }
}

/// Whether it is a tracked change that takes text away.
pub fn is_removal<'a>(node: Node<'a, 'a>) -> bool {
    matches!(node.name(), "del" | "moveFrom" | "cellDel" | "conflictDel")
}

fn name_of<'a>(style: Node<'a, 'a>) -> &'a str {
    (style.value("name").or(style.attr("styleId"))).unwrap_or_default()
}

fn role_of_style<'a>(style: Node<'a, 'a>) -> Option<Role> {
    role_by_name(name_of(style)).or_else(|| role_by_outline(style))
}

fn role_by_name(name: &str) -> Option<Role> {
    let name = name.to_lowercase();
    if let Some(heading) = HEADING.captures(&name) {
        heading["level"].parse().ok().map(Role::Heading)
    } else if name == "title" {
        Some(Role::Title)
    } else if name == "subtitle" {
        // It is often based on the title's style, or has an outline level.
        Some(Role::Text)
    } else if CONTENTS.is_match(&name) {
        Some(Role::Contents)
    } else if WORDS.code_styles.has_word_of(&name) {
        Some(Role::Code)
    } else if WORDS.quote_styles.has_word_of(&name) {
        Some(Role::Quote)
    } else {
        None
    }
}

fn role_by_outline<'a>(owner: Node<'a, 'a>) -> Option<Role> {
    match owner.child("pPr")?.number("outlineLvl")? {
        BODY_LEVEL.. => Some(Role::Text),
        level => Some(Role::Heading(level + 1)),
    }
}
