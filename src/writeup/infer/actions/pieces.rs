//! A line cut into its own words and whatever looks like a detail of an action. Whether it is one
//! depends on its neighbours, and is for [`super::entry`] to say.

use super::dates;
use super::details::{Details, Part};
use super::line::Line;
use crate::sources::phrases::ActionWords;
use crate::text::regex;
use regex::Regex;
use std::ops::Range;
use std::sync::LazyLock;

static SEPARATOR: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?x) ^ (?:
            (?<open> [(（\[［【〔] ) | (?<close> [)）\]］】〕] )
          | (?<comma> [,，、] ) | (?<colon> [:：] )
          | [;；|｜。／—―－→※\u{3000}] | \s [-–－/]+ \s | \. (?: \s | $ )
        )",
    )
});

/// What parts a piece from the one before it, the weakest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    Space,
    Colon,
    Comma,
    /// A bracket, a dash or the like, and the start of the line.
    Wide,
}

pub struct Piece<'a> {
    pub part: Part<'a>,
    pub place: Range<usize>,
    pub gap: Gap,
    pub is_bracketed: bool,
}

pub fn starts_with_separator(text: &str) -> bool {
    SEPARATOR.is_match(text)
}

/// Whether a detail may start at `at`. In `有効期限：` the label is the end of a longer word.
pub fn is_boundary(text: &str, at: usize) -> bool {
    let Some(before) = text[..at].chars().next_back() else {
        return true;
    };
    let starts_with_sign = text[at..].starts_with(|ch: char| !ch.is_alphanumeric());
    before.is_whitespace()
        || matches!(before, '/' | '・')
        || starts_with_sign && !(before.is_ascii() && text[at..].starts_with('@'))
}

pub fn of<'a>(line: &'a Line, words: &'a ActionWords) -> Vec<Piece<'a>> {
    let details = Details { line, words };
    let text = line.masked.as_str();
    let mut pieces: Vec<Piece> = Vec::new();
    let mut gap = Gap::Wide;
    let mut depth = 0_usize;
    let mut is_in_words = false;

    let mut at = 0;
    while let Some(ch) = text[at..].chars().next() {
        if let Some(separator) = SEPARATOR.captures(&text[at..])
            && !details.opens_label(at)
        {
            if separator.name("open").is_some() {
                depth += 1;
            } else if separator.name("close").is_some() {
                depth = depth.saturating_sub(1);
            }
            gap = gap.max(gap_of(&separator));
            is_in_words = false;
            at += separator[0].len();
            continue;
        }

        // A slash with no space around it separates only what is a detail anyway.
        let next = at + ch.len_utf8();
        if matches!(ch, '/' | '・') && (!is_in_words || dates::at_start(&text[next..]).is_some()) {
            gap = if depth > 0 || !is_in_words {
                Gap::Wide
            } else {
                gap
            };
            is_in_words = false;
            at = next;
            continue;
        }
        if ch.is_whitespace() {
            at = next;
            continue;
        }

        let may_be_detail = !is_in_words || is_boundary(text, at);
        let detail = if may_be_detail { details.at(at) } else { None };
        let (part, end) = detail.unwrap_or((Part::Words, next));
        let goes_on = is_in_words && part == Part::Words;
        is_in_words = part == Part::Words;
        match pieces.last_mut() {
            Some(last) if goes_on => last.place.end = end,
            _ => pieces.push(Piece {
                part,
                place: at..end,
                gap,
                is_bracketed: depth > 0,
            }),
        }
        gap = Gap::Space;
        at = end;
    }
    pieces
}

fn gap_of(separator: &regex::Captures) -> Gap {
    if separator.name("comma").is_some() {
        Gap::Comma
    } else if separator.name("colon").is_some() {
        Gap::Colon
    } else {
        Gap::Wide
    }
}
