//! The text of one paragraph, heading or cell.
//!
//! It is kept as a flat row of styled pieces, so that however an editor split and nested its
//! tags, each stretch gets one pair of marks: `<b>a</b><b><b>b </b></b>` gives `**ab**`.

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
}

/// The parts of a style, from the outermost mark to the innermost.
#[derive(Clone, Copy)]
enum Layer {
    Link,
    Struck,
    Bold,
    Italic,
    Tag,
}

const LAYERS: [Layer; 5] = [
    Layer::Link,
    Layer::Struck,
    Layer::Bold,
    Layer::Italic,
    Layer::Tag,
];

impl Layer {
    /// The address or the name of the tag, if the piece is in this layer.
    fn of(self, piece: &Piece) -> Option<&str> {
        let style = &piece.style;
        match self {
            Self::Link => style.link.as_deref(),
            Self::Struck => style.struck.then_some("del"),
            Self::Bold => style.bold.then_some("strong"),
            Self::Italic => style.italic.then_some("em"),
            Self::Tag => style.tag,
        }
    }

    fn mark(self) -> Option<&'static str> {
        match self {
            Self::Struck => Some("~~"),
            Self::Bold => Some("**"),
            Self::Italic => Some("*"),
            Self::Link | Self::Tag => None,
        }
    }
}

#[derive(Clone, Default)]
pub struct Inline {
    pieces: Vec<Piece>,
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
        self.pieces.push(Piece { content, style });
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
        let markdown = write(&self.pieces, &LAYERS, self.pairs());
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

fn write(pieces: &[Piece], layers: &[Layer], pairs: Pairs) -> String {
    let Some((&layer, inner_layers)) = layers.split_first() else {
        return pieces
            .iter()
            .map(|piece| write_piece(piece, pairs))
            .collect();
    };

    let mut stretches = Vec::new();
    for stretch in pieces.chunk_by(|one, next| layer.of(one) == layer.of(next)) {
        let value = layer.of(&stretch[0]);
        let pairs = match (layer, value) {
            (Layer::Link, Some(_)) => pairs.in_brackets(),
            _ => pairs,
        };
        stretches.push((value, write(stretch, inner_layers, pairs)));
    }

    let mut markdown = String::new();
    for (index, (value, inner)) in stretches.iter().enumerate() {
        let core = inner.trim();
        let Some(value) = value.filter(|_| !core.is_empty()) else {
            markdown.push_str(inner);
            continue;
        };

        // Marks must touch their text, so spaces go outside them.
        let leading = &inner[..inner.len() - inner.trim_start().len()];
        let trailing = &inner[inner.trim_end().len()..];
        let following = stretches.get(index + 1).map_or("", |(_, next)| next);
        let after = trailing.chars().chain(following.chars()).next();
        markdown.push_str(leading);
        match layer {
            Layer::Link => push_link(&mut markdown, core, value, after),
            _ => push_marked(&mut markdown, core, layer.mark(), value, after),
        }
        markdown.push_str(trailing);
    }
    markdown
}

fn push_link(markdown: &mut String, text: &str, url: &str, after: Option<char>) {
    let stands_alone = markdown.chars().next_back().is_none_or(char::is_whitespace)
        && after.is_none_or(char::is_whitespace);
    if text == url && url.starts_with("http") && url.contains("://") && stands_alone {
        markdown.push_str(url);
        return;
    }

    if markdown.ends_with('!') {
        markdown.insert(markdown.len() - 1, '\\');
    }
    markdown.push_str(&format!("[{text}]({url})"));
}

/// Uses the HTML tag where the mark would not be read as one, as in `a**(b)**c`.
fn push_marked(
    markdown: &mut String,
    text: &str,
    mark: Option<&str>,
    tag: &str,
    after: Option<char>,
) {
    let can_open = can_stand_between(text.chars().next(), markdown.chars().next_back());
    let can_close = can_stand_between(text.chars().next_back(), after);
    match mark {
        Some(mark) if can_open && can_close => markdown.push_str(&format!("{mark}{text}{mark}")),
        _ => markdown.push_str(&format!("<{tag}>{text}</{tag}>")),
    }
}

fn can_stand_between(inside: Option<char>, outside: Option<char>) -> bool {
    let (Some(inside), Some(outside)) = (inside, outside) else {
        return true;
    };
    if matches!(outside, '*' | '~') {
        return false;
    }
    !(inside.is_ascii_punctuation() && outside.is_alphanumeric())
}

fn write_piece(piece: &Piece, pairs: Pairs) -> String {
    match &piece.content {
        Content::Break => "\n".into(),
        Content::Text(text) if piece.style.code => code_span(text),
        Content::Text(text) => escape::text(text, pairs),
        Content::Image { alt, url } => {
            format!(
                "![{}]({url})",
                escape::text(alt, Pairs::of(alt).in_brackets())
            )
        }
    }
}

fn code_span(text: &str) -> String {
    let code = text.trim();
    if code.is_empty() {
        return text.into();
    }

    let ticks = escape::backticks_around(code, 1);
    let padding = if code.starts_with('`') || code.ends_with('`') {
        " "
    } else {
        ""
    };
    text.replacen(code, &format!("{ticks}{padding}{code}{padding}{ticks}"), 1)
}
