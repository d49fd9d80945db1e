//! Marks that the parser takes for emphasis, but that belong to the text: `1~2~3`, `4*1024*1024`,
//! `count(*)` or `__init__`.

use super::prepare::SPACER;
use pulldown_cmark::{Event, TagEnd};
use std::ops::Range;
use zenrei_script::is_cjk;

/// Names that are written between double underscores, which would make them bold.
const SPECIAL_NAMES: &[&str] = &[
    "init", "main", "name", "file", "line", "func", "class", "dict", "all", "del", "new", "call",
    "str", "repr", "enter", "exit", "future", "pycache", "proto", "tests",
];
/// Commands whose first argument is a pattern for names.
const PATTERN_COMMANDS: &[&str] = &["rm", "ls", "du", "cp", "mv", "grep", "KEYS", "MATCH"];
/// How far back to look for the bracket that opens a cast.
const MAX_TYPE_BYTES: usize = 128;
/// Keeps the time linear where emphasis is nested.
const MAX_BYTES_BETWEEN_NAMES: usize = 256;

/// The marks as they were typed, if `event` starts or ends an emphasis that is none. Both ends
/// have the `range` of the whole, and so get the same answer.
pub fn literal_marks<'a>(event: &Event, range: &Range<usize>, source: &'a str) -> Option<&'a str> {
    let element = match event {
        Event::Start(tag) => tag.to_end(),
        Event::End(tag) => *tag,
        _ => return None,
    };
    let width = match element {
        TagEnd::Strikethrough if source[range.clone()].starts_with("~~") => return None,
        TagEnd::Strikethrough | TagEnd::Emphasis => 1,
        TagEnd::Strong => 2,
        _ => return None,
    };

    let emphasis = Emphasis::at(range, width, source)?;
    emphasis.is_literal().then_some(emphasis.marks)
}

/// `a*b*c` has `a` before, the marks `*`, `b` inside and `c` after.
struct Emphasis<'a> {
    before: &'a str,
    marks: &'a str,
    inner: &'a str,
    after: &'a str,
    /// The last character of `before`, or a space.
    previous: char,
    /// The first character of `inner`.
    first: char,
}

impl<'a> Emphasis<'a> {
    /// `width` is the number of marks on each side.
    fn at(range: &Range<usize>, width: usize, source: &'a str) -> Option<Self> {
        let before = &source[..range.start];
        let inner = source.get(range.start + width..range.end - width)?;
        Some(Self {
            before,
            marks: &source[range.start..range.start + width],
            inner,
            after: &source[range.end..],
            previous: before.chars().next_back().unwrap_or(' '),
            first: inner.chars().next()?,
        })
    }

    fn is_literal(&self) -> bool {
        match self.marks {
            // A single tilde is a range, as in `3~5 分钟`.
            "~" => true,
            "__" => self.is_identifier(),
            "_" => self.joins_two_names(),
            "*" if self.is_glob() || self.is_argument() => true,
            "*" | "**" if self.first.is_ascii() => {
                self.is_arithmetic() || self.is_in_path() || self.is_wildcard() || self.is_cast()
            }
            _ => false,
        }
    }

    /// `__init__`, or any lower-case name that is used as code: `__hash__()`, `self.__slots__`.
    fn is_identifier(&self) -> bool {
        let name = self.inner;
        if SPECIAL_NAMES
            .iter()
            .any(|special| special.eq_ignore_ascii_case(name))
        {
            return true;
        }

        let is_used =
            self.after.starts_with('(') || self.after.starts_with(".py") || self.previous == '.';
        is_used
            && name
                .bytes()
                .all(|byte| byte.is_ascii_lowercase() || byte == b'_')
    }

    /// `_id 和 type_`
    fn joins_two_names(&self) -> bool {
        self.inner.len() <= MAX_BYTES_BETWEEN_NAMES
            && self.first.is_ascii_lowercase()
            && self.inner.ends_with(|ch: char| ch.is_ascii_lowercase())
            && self.inner.contains(is_cjk)
    }

    /// Whether either star is part of a pattern for names: `*.log`, `*_bak`, `logs-*` or `tmp/*`.
    fn is_glob(&self) -> bool {
        let starts_pattern = self
            .inner
            .strip_prefix(['.', '-', '_'])
            .is_some_and(|name| name.starts_with(|ch: char| ch.is_ascii_alphanumeric()));
        let ends_pattern = self
            .inner
            .strip_suffix(['-', '_', '/', '='])
            .is_some_and(|name| name.ends_with(|ch: char| ch.is_ascii_alphanumeric()));
        let both_follow_dots = self.previous == '.' && self.inner.ends_with('.');
        let follows_backslash = self.before.trim_end_matches(SPACER).ends_with('\\');
        starts_pattern || ends_pattern || both_follow_dots || follows_backslash
    }

    /// A pattern with a star at each end, in a path or after a command's word: `/tmp/*cache*`,
    /// `-name *tmp*` or `KEYS *session*`.
    fn is_argument(&self) -> bool {
        if !self.inner.bytes().all(|byte| byte.is_ascii_graphic()) {
            return false;
        }

        let Some(before) = self.before.strip_suffix(' ') else {
            return self.previous == '/' && !self.before.ends_with("*/");
        };
        let word_start = before.trim_end_matches(|ch: char| ch.is_ascii_alphabetic());
        let word = &before[word_start.len()..];
        let is_option = word_start.ends_with(" -") || word_start.ends_with(" --");
        (is_option && !word.is_empty()) || PATTERN_COMMANDS.contains(&word)
    }

    /// `rows*8*2` or `2**10 + 2**20`
    fn is_arithmetic(&self) -> bool {
        if self.marks == "*" {
            self.previous.is_ascii_alphanumeric()
        } else {
            self.previous.is_ascii_digit()
        }
    }

    /// `/var/*/logs/*.log`, but not `*a*/*b*`.
    fn is_in_path(&self) -> bool {
        let follows_folder = self.previous == '/' && !self.before.ends_with("*/");
        follows_folder && (self.after.starts_with('/') || "/.".contains(self.first))
    }

    /// `count(*)`, or a star between two of a kind: `"*"`, `a.*.b`.
    fn is_wildcard(&self) -> bool {
        let is_enclosed = self.first == self.previous && "\"'.,".contains(self.first);
        self.first == ')' || is_enclosed
    }

    /// `*((Row*)address)`, whose second star stands in a bracket that closes right after it.
    fn is_cast(&self) -> bool {
        if self.marks != "*" || !self.after.starts_with(')') {
            return false;
        }

        let mut backwards = self.inner.bytes().rev().take(MAX_TYPE_BYTES);
        backwards.find(|byte| b"()".contains(byte)) == Some(b'(')
    }
}
