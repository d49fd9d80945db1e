//! Edits made before parsing, where CommonMark has no rule or the wrong one.
//!
//! Admonitions go first, since they decide what is code, and a comment in code is none. Comments go
//! next. Then each of the other modules says where the text needs a fence or one of the [`marks`],
//! and all those edits are made at once.

mod admonitions;
mod backslashes;
pub(crate) mod bare_code;
mod blocks;
mod containers;
mod definitions;
mod dialects;
mod marks;
mod spaced_paths;
mod spacers;
pub(super) mod table_pipes;

pub use marks::{SPACER, container_line, unmarked};

use super::comments::{self, Flaw};
use super::parser;
use crate::text::edits::{Edited, Offsets};
use marks::{CODE_PIPE, PATH_SPACE};
use pulldown_cmark::{Event, Tag, TagEnd};
use std::borrow::Cow;
use std::ops::Range;

/// Each level takes a pass over the text.
const MAX_ADMONITION_DEPTH: usize = 4;

pub struct Prepared<'a> {
    pub text: Cow<'a, str>,
    /// For each round of edits, the way back to the text before it.
    rounds: Vec<Offsets>,
    /// A comment that hides the rest of the original.
    pub flawed_comment: Option<Flaw>,
}

struct Edit {
    range: Range<usize>,
    replacement: String,
}

impl<'a> Prepared<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut prepared = Self::with_admonitions_unindented(text);

        let comments = comments::find(&prepared.text);
        prepared.flawed_comment = comments.flaw.map(|flaw| match flaw {
            Flaw::Unclosed(at) => Flaw::Unclosed(prepared.original_offset(at)),
            Flaw::Unclear(at) => Flaw::Unclear(prepared.original_offset(at)),
        });

        let mut removals = Vec::new();
        for comment in comments.ranges {
            removals.push(comment_removal(&prepared.text, comment));
        }
        prepared.apply(removals);

        prepared.apply(hints_for_parser(&prepared.text));
        prepared
    }

    /// Only the first step, after which a parser can tell what is code.
    pub fn with_admonitions_unindented(text: &'a str) -> Self {
        let mut prepared = Self {
            text: text.into(),
            rounds: Vec::new(),
            flawed_comment: None,
        };

        for _ in 0..MAX_ADMONITION_DEPTH {
            let edits = admonitions::edits(&prepared.text);
            if edits.is_empty() {
                break;
            }
            prepared.apply(edits);
        }
        prepared
    }

    /// The text without its code, pasted output and the addresses of its links.
    pub fn prose(&self) -> String {
        let mut prose = String::new();
        let mut in_code = false;
        for event in parser(&self.text) {
            match event {
                Event::Start(Tag::CodeBlock(_)) => in_code = true,
                Event::End(TagEnd::CodeBlock) => in_code = false,
                Event::Text(text) | Event::Html(text) if !in_code => prose.push_str(&text),
                _ => {}
            }
        }
        prose
    }

    /// Where a place in the prepared text is in the text as it was written.
    pub fn original_offset(&self, mut at: usize) -> usize {
        for round in self.rounds.iter().rev() {
            at = round.original(at);
        }
        at
    }

    /// Of two edits that overlap, the first is made.
    fn apply(&mut self, mut edits: Vec<Edit>) {
        if edits.is_empty() {
            return;
        }

        edits.sort_by_key(|edit| edit.range.start);
        let mut edited = Edited::new(&self.text);
        for edit in edits {
            edited.replace(edit.range, &edit.replacement);
        }

        let (text, offsets) = edited.finish_with_offsets();
        self.text = text.into();
        self.rounds.push(offsets);
    }
}

impl Edit {
    fn replace(range: Range<usize>, replacement: impl Into<String>) -> Self {
        let replacement = replacement.into();
        Self { range, replacement }
    }

    fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(at..at, text)
    }

    fn remove(range: Range<usize>) -> Self {
        Self::replace(range, "")
    }
}

fn hints_for_parser(text: &str) -> Vec<Edit> {
    let mut edits = blocks::edits(text);
    for at in spacers::places(text) {
        edits.push(Edit::insert(at, SPACER));
    }
    for at in backslashes::places(text) {
        edits.push(Edit::insert(at, SPACER));
    }
    for at in table_pipes::in_code(text) {
        edits.push(Edit::replace(at..at + 1, CODE_PIPE));
    }
    for at in definitions::meant_as_text(text) {
        edits.push(Edit::insert(at, SPACER));
    }
    for at in spaced_paths::spaces(text) {
        edits.push(Edit::replace(at..at + 1, PATH_SPACE));
    }
    edits
}

/// Takes a comment out, and keeps the structure of what is around it.
fn comment_removal(text: &str, comment: Range<usize>) -> Edit {
    let before = text[..comment.start].trim_end_matches([' ', '\t']);
    let starts_line = before.is_empty() || before.ends_with('\n');
    if !starts_line {
        return Edit::remove(comment);
    }

    // Text follows on its line. The spaces between go too, or they would indent that text.
    let after = text[comment.end..].trim_start_matches([' ', '\t']);
    let Some(next_line) = after.strip_prefix('\n') else {
        return Edit::remove(comment.start..text.len() - after.len());
    };

    // Between two rows its whole line goes, since an empty one would end the table.
    let next_line = next_line.trim_start_matches(' ');
    if before.ends_with("|\n") && next_line.starts_with('|') {
        return Edit::remove(comment.start..text.len() - next_line.len());
    }

    // Anywhere else it still parts two paragraphs or lists.
    Edit::replace(comment, marks::own_block(""))
}
