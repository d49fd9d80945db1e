//! Backslashes for text that Markdown would take for markup, and for no other.

use crate::text::regex;
use regex::Regex;
use std::sync::LazyLock;

static ENTITY: LazyLock<Regex> = LazyLock::new(|| regex(r"^&#?[0-9A-Za-z]{1,32};"));

static BLOCK_START: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?x) ^(?:
          [0-9]{1,9} (?<dot>[.)]) (?:\ |$)        # 1. item
        | [-+*] (?:\ |$)                          # - item
        | \# (?:[\ \#]|$)                         # a heading
        | > | ::: | !!! | \?\?\?                  # a quotation or a callout
        | [-|:\ ]* - [-|:\ ]* $ | =+ $            # a rule, an underline, or a table's second line
        | \[ (?: [\ xX]\] | ! | (?i:toc)\] )      # a task, a callout or a table of contents
    )";
    regex(pattern)
});

/// Which marks could find a partner in a paragraph. One that cannot is only text.
#[derive(Clone, Copy)]
pub struct Pairs {
    pub stars: bool,
    pub underscores: bool,
    pub backticks: bool,
    pub brackets: bool,
}

impl Pairs {
    /// `text` is the whole paragraph, with the marks that will be written in it.
    pub fn of(text: &str) -> Self {
        Self {
            stars: text.matches('*').count() > 1,
            underscores: text.matches('_').count() > 1,
            backticks: text.matches('`').count() > 1,
            brackets: text.contains("](") || text.contains("]:") || text.contains("[^"),
        }
    }

    /// For the text of a link or an image.
    pub fn in_brackets(self) -> Self {
        Self {
            brackets: true,
            ..self
        }
    }
}

pub fn text(text: &str, pairs: Pairs) -> String {
    let escaped = with_escapes(text, pairs, false);
    // A build takes one lone backslash, as in `C:\work`, to show that those near it are text too.
    if escaped != text && text.contains('\\') {
        return with_escapes(text, pairs, true);
    }
    escaped
}

fn with_escapes(text: &str, pairs: Pairs, doubles_all: bool) -> String {
    let mut escaped = String::with_capacity(text.len());
    let mut before = None;
    // The end of the last run of underscores inside a word, where they mark nothing.
    let mut in_word_until = 0;
    for (at, ch) in text.char_indices() {
        let after = text[at + ch.len_utf8()..].chars().next();
        let is_spaced = before == Some(' ') && after == Some(' ');
        if ch == '_' && before.is_some_and(char::is_alphanumeric) {
            let rest = text[at..].trim_start_matches('_');
            if rest.starts_with(char::is_alphanumeric) {
                in_word_until = text.len() - rest.len();
            }
        }

        let is_markup = match ch {
            '\\' => doubles_all || after.is_none_or(|next| next.is_ascii_punctuation()),
            '*' => pairs.stars && !is_spaced,
            '_' => pairs.underscores && !is_spaced && at >= in_word_until,
            '`' => pairs.backticks,
            '[' | ']' => pairs.brackets,
            '~' => before == Some('~') || after == Some('~'),
            '<' => after.is_none_or(|next| next.is_ascii_alphabetic() || "/!?".contains(next)),
            '&' => ENTITY.is_match(&text[at..]),
            _ => false,
        };
        if ch == '<' && after == Some('!') {
            // Comments are looked for before backslashes are read.
            escaped.push_str("&lt;");
        } else {
            if is_markup {
                escaped.push('\\');
            }
            escaped.push(ch);
        }
        before = Some(ch);
    }
    escaped
}

/// Keeps a line of a paragraph from starting another kind of block.
pub fn line_start(line: &str) -> String {
    let mut line = line.to_owned();
    if let Some(found) = BLOCK_START.captures(&line) {
        let at = found.name("dot").map_or(0, |dot| dot.start());
        line.insert(at, '\\');
    }
    line
}

/// Keeps the end of a heading from being read as closing hashes or an anchor.
pub fn heading_end(mut heading: String) -> String {
    let unclosed = heading.trim_end_matches('#');
    if unclosed.len() < heading.len() && (unclosed.is_empty() || unclosed.ends_with(' ')) {
        let at = unclosed.len();
        heading.insert(at, '\\');
    }
    heading
}

/// An address as it can stand between the parentheses of a link.
pub fn address(url: &str) -> String {
    let mut escaped = String::with_capacity(url.len());
    for ch in url.trim().chars() {
        match ch {
            '\n' | '\r' | '\t' => {}
            ' ' | '(' | ')' | '<' | '>' | '"' | '`' | '|' | '\\' => {
                escaped.push_str(&format!("%{:02X}", u32::from(ch)));
            }
            _ => escaped.push(ch),
        }
    }
    escaped
}

/// More backticks than `code` has in a row, and at least `fewest`.
pub fn backticks_around(code: &str, fewest: usize) -> String {
    let longest = code.split(|ch| ch != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(fewest.max(longest + 1))
}
