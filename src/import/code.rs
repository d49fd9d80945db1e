//! Where a post's code is, since nothing in it may be converted.

use crate::text::edits::Edited;
use crate::text::spans::range_at;
use crate::writeup::markdown::Prepared;
use pulldown_cmark::{Event, Options, Parser, Tag};
use regex::{Captures, Regex};
use std::cell::LazyCell;
use std::ops::Range;

/// Inline code, blocks of code and `<pre>` blocks, in order.
pub struct Code(Vec<Range<usize>>);

impl Code {
    pub fn of(text: &str) -> Self {
        let prepared = Prepared::with_admonitions_unindented(text);
        let parser = Parser::new_ext(&prepared.text, Options::ENABLE_FOOTNOTES);

        let mut ranges = Vec::new();
        for (event, range) in parser.into_offset_iter() {
            let is_code = match event {
                Event::Code(_) | Event::Start(Tag::CodeBlock(_)) => true,
                Event::Start(Tag::HtmlBlock) => prepared.text[range.clone()].starts_with("<pre"),
                _ => false,
            };
            if is_code {
                let start = text.floor_char_boundary(prepared.original_offset(range.start));
                let end = text.floor_char_boundary(prepared.original_offset(range.end));
                ranges.push(start..end);
            }
        }
        Self(ranges)
    }

    pub fn contains(&self, at: usize) -> bool {
        range_at(&self.0, at).is_some()
    }

    /// Whether a place in `text` is code by its indentation alone, with no backticks or fence.
    pub fn is_only_indented(&self, text: &str, at: usize) -> bool {
        let Some(range) = range_at(&self.0, at) else {
            return false;
        };
        let code = text[range.clone()].trim_start();
        !code.starts_with(['`', '~']) && !code.starts_with("<pre")
    }
}

/// Replaces the matches that start outside code, where `replacement` gives one.
pub fn replace_in_prose(
    text: &str,
    pattern: &Regex,
    mut replacement: impl FnMut(&Captures) -> Option<String>,
) -> String {
    // A text with no match is never parsed.
    let code = LazyCell::new(|| Code::of(text));
    let mut edited = Edited::new(text);
    for found in pattern.captures_iter(text) {
        let range = found.get_match().range();
        if !code.contains(range.start)
            && let Some(new_text) = replacement(&found)
        {
            edited.replace(range, &new_text);
        }
    }
    edited.finish()
}
