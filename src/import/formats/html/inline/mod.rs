//! The text of one paragraph, heading or cell.
//!
//! It is kept as a flat row of styled pieces, so that however an editor split and nested its
//! tags, each stretch gets one pair of marks: `<b>a</b><b><b>b </b></b>` gives `**ab**`.

mod marks;

use super::escape::{self, Pairs};
use std::rc::Rc;

#[derive(Clone, Default, PartialEq)]
pub struct Style {
    pub link: Option<Rc<str>>,
    pub struck: bool,
    pub bold: bool,
    pub italic: bool,
    pub code: bool,
    /// `sub`, `sup` and the like, for which Markdown has no mark.
    pub tag: Option<&'static str>,
}

#[derive(Clone, PartialEq)]
enum Content {
    Text(String),
    Image { alt: String, url: String },
    Break,
}

#[derive(Clone)]
struct Piece {
    content: Content,
    style: Style,
    /// The spaces that the page showed before it, if it starts a line.
    indent: usize,
}

#[derive(Clone, Default)]
pub struct Inline {
    pieces: Vec<Piece>,
    /// That of the next piece.
    indent: usize,
}

impl Inline {
    pub fn plain(text: &str) -> Self {
        let mut inline = Self::default();
        inline.push_text(text, &Style::default());
        inline
    }

    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    pub fn ends_with_break(&self) -> bool {
        matches!(self.pieces.last(), Some(piece) if piece.content == Content::Break)
    }

    /// Runs of spaces become one, as in a browser.
    pub fn push_text(&mut self, text: &str, style: &Style) {
        let mut follows_space = match self.pieces.last().map(|piece| &piece.content) {
            Some(Content::Text(last)) => last.ends_with(' '),
            Some(Content::Image { .. }) => false,
            Some(Content::Break) | None => true,
        };
        if self.is_empty() || self.ends_with_break() {
            let spaces = &text[..text.len() - text.trim_start().len()];
            if let Some(first_kept) = spaces.find('\u{a0}') {
                self.indent += spaces[first_kept..].chars().count();
            }
        }

        let mut collapsed = String::new();
        for ch in text
            .chars()
            .filter(|ch| !matches!(ch, '\u{200b}' | '\u{feff}'))
        {
            let is_space = ch.is_whitespace() && (ch != '\u{3000}' || follows_space);
            if !is_space {
                collapsed.push(ch);
            } else if !follows_space {
                collapsed.push(' ');
            }
            follows_space = is_space;
        }

        if let Some(last) = self.pieces.last_mut()
            && last.style == *style
            && let Content::Text(text) = &mut last.content
        {
            text.push_str(&collapsed);
        } else if !collapsed.is_empty() {
            self.push(Content::Text(collapsed), style);
        }
    }

    pub fn push_image(&mut self, alt: String, url: String, style: &Style) {
        let mut plain = Style::default();
        // A link from a picture to itself only enlarges it.
        if style.link.as_deref() != Some(&url) {
            plain.link = style.link.clone();
        }
        self.push(Content::Image { alt, url }, &plain);
    }

    pub fn push_break(&mut self) {
        if !self.is_empty() {
            self.push(Content::Break, &Style::default());
        }
    }

    fn push(&mut self, content: Content, style: &Style) {
        let style = style.clone();
        let indent = std::mem::take(&mut self.indent);
        self.pieces.push(Piece {
            content,
            style,
            indent,
        });
    }

    pub fn push_line(&mut self, line: Self) {
        self.push_break();
        self.append(line);
    }

    pub fn append(&mut self, more: Self) {
        self.pieces.extend(more.pieces);
    }

    pub fn split_lines(&self) -> Vec<Self> {
        let lines = self.pieces.split(|piece| piece.content == Content::Break);
        let lines = lines.filter(|line| !line.is_empty());
        lines
            .map(|line| Self {
                pieces: line.to_vec(),
                indent: 0,
            })
            .collect()
    }

    pub fn has_image(&self) -> bool {
        let mut pieces = self.pieces.iter();
        pieces.any(|piece| matches!(piece.content, Content::Image { .. }))
    }

    pub fn indented_text(&self) -> String {
        let indent = self.pieces.first().map_or(0, |first| first.indent);
        " ".repeat(indent) + &self.text()
    }

    /// For a place that is bold already, such as a heading.
    pub fn without_bold(&self) -> Self {
        let mut inline = Self::default();
        for piece in &self.pieces {
            let mut style = piece.style.clone();
            style.bold = false;
            match &piece.content {
                Content::Text(text) => inline.push_text(text, &style),
                other => inline.push(other.clone(), &style),
            }
        }
        inline
    }

    /// Its words, with no marks.
    pub fn text(&self) -> String {
        let mut text = String::new();
        for piece in &self.pieces {
            match &piece.content {
                Content::Text(part) => text.push_str(part),
                Content::Break => text.push('\n'),
                Content::Image { .. } => {}
            }
        }
        text.trim().into()
    }

    pub fn paragraph(&self) -> String {
        let lines: Vec<String> = self
            .lines()
            .iter()
            .map(|line| escape::line_start(line))
            .collect();
        lines.join("\n")
    }

    /// Each as Markdown. None is empty.
    pub fn lines(&self) -> Vec<String> {
        let markdown = marks::markdown(&self.pieces, self.pairs());
        let lines = markdown.lines().map(str::trim);
        lines
            .filter(|line| !line.is_empty())
            .map(String::from)
            .collect()
    }

    fn pairs(&self) -> Pairs {
        let mut text = self.text();
        if self
            .pieces
            .iter()
            .any(|piece| piece.style.bold || piece.style.italic)
        {
            text.push('*');
        }
        if self.pieces.iter().any(|piece| piece.style.code) {
            text.push('`');
        }
        Pairs::of(&text)
    }
}
