//! Writes styled pieces as Markdown.

use super::{Content, Piece};
use crate::import::formats::html::escape::{self, Pairs};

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

pub(super) fn markdown(pieces: &[Piece], pairs: Pairs) -> String {
    write(pieces, &LAYERS, pairs)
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
        // A colon that an editor made bold by itself is not worth its marks.
        let is_stray = matches!(layer, Layer::Bold | Layer::Italic)
            && core.chars().all(|ch| ".,:;。，：；、".contains(ch));
        let Some(value) = value.filter(|_| !core.is_empty() && !is_stray) else {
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
