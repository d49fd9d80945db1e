//! Finds the headings of a document whose author used no styles, but numbered lines in bold.

use super::content::{Block, MarkerKind, Paragraph, Role};
use crate::text::{columns, regex};
use regex::Regex;
use std::sync::LazyLock;

const MAX_HEADING_COLUMNS: usize = 50;

static SECTION_NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?x) ^ (?:
          [(（] [\d一二三四五六七八九十]+ [)）]          # （一）
        | 第 [\d一二三四五六七八九十]+ [章节節]          # 第1章
        | [一二三四五六七八九十]+ [、.．]                # 一、
        | \d{1,2} (?: [.．] \d{1,2} )* [、.．\s]         # 1. or 2.1
        )",
    )
});
static NUMERALS: LazyLock<Regex> = LazyLock::new(|| regex(r"\d+"));
static HAN_NUMERALS: LazyLock<Regex> = LazyLock::new(|| regex("[一二三四五六七八九十]+"));

pub fn mark_headings(blocks: &mut [Block]) {
    let mut paragraphs = blocks.iter().filter_map(Block::paragraph);
    if paragraphs.any(|paragraph| matches!(paragraph.role, Role::Heading(_))) {
        return;
    }

    // Each new way of numbering is one level deeper.
    let mut shapes = Vec::new();
    for block in blocks {
        if let Block::Paragraph(paragraph) = block
            && let Some(shape) = number_shape(paragraph)
        {
            let known = shapes.iter().position(|known| *known == shape);
            paragraph.role = Role::Heading(known.unwrap_or(shapes.len()) + 1);
            if known.is_none() {
                shapes.push(shape);
            }
        }
    }
}

/// `三、故障原因` in bold gives `一、`.
fn number_shape(paragraph: &Paragraph) -> Option<String> {
    let text = paragraph.text();
    let text = text.trim();
    let is_short = !text.is_empty() && columns::width(text) <= MAX_HEADING_COLUMNS;
    let is_line = is_short && !text.contains(['\n', '。']) && !text.ends_with(['.', '；']);
    if paragraph.role != Role::Text || !paragraph.is_bold() || !is_line {
        return None;
    }

    let line = match &paragraph.marker {
        Some(marker) if marker.kind == MarkerKind::Bullet => return None,
        Some(marker) => format!("{} {text}", marker.label),
        None => text.into(),
    };
    let number = SECTION_NUMBER.find(&line)?.as_str();
    let shape = NUMERALS.replace_all(number, "1");
    Some(HAN_NUMERALS.replace_all(&shape, "一").into_owned())
}
