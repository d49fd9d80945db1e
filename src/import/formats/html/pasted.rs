//! Fences traces, logs and code that were pasted as ordinary paragraphs.
//!
//! A build would fence them in any case, and then show the backslashes of their escapes.

use super::block::Block;
use super::inline::Inline;
use crate::writeup::markdown::bare_code;
use std::ops::Range;

struct Line {
    inline: Inline,
    starts_paragraph: bool,
    /// In the text of all the lines.
    range: Range<usize>,
}

/// An editor makes a paragraph of each pasted line as often as not, so these are read together.
pub fn fence(paragraphs: &[&Inline]) -> Vec<Block> {
    let mut text = String::new();
    let mut lines = Vec::new();
    for paragraph in paragraphs {
        for (index, inline) in paragraph.split_lines().into_iter().enumerate() {
            let start = text.len();
            text.push_str(&inline.indented_text());
            text.push('\n');
            lines.push(Line {
                inline,
                starts_paragraph: index == 0,
                range: start..text.len(),
            });
        }
    }

    let mut spans = zenrei_trace::verbatim_spans(&text);
    spans.extend(bare_code::spans(&text));
    spans.sort_by_key(|span| span.start);
    let mut spans = spans.into_iter().peekable();

    let mut blocks = Vec::new();
    let mut code = String::new();
    for line in lines {
        while spans.next_if(|span| span.end <= line.range.start).is_some() {}
        let is_pasted = spans.peek().is_some_and(|span| span.start < line.range.end);
        if is_pasted && !line.inline.has_image() {
            code.push_str(&text[line.range]);
            continue;
        }

        end_code(&mut code, &mut blocks);
        match blocks.last_mut() {
            Some(Block::Paragraph(last)) if !line.starts_paragraph => last.push_line(line.inline),
            _ => blocks.push(Block::Paragraph(line.inline)),
        }
    }
    end_code(&mut code, &mut blocks);
    blocks
}

fn end_code(code: &mut String, blocks: &mut Vec<Block>) {
    if !code.is_empty() {
        blocks.push(Block::code(code.trim_end(), "", ""));
        code.clear();
    }
}
