//! Slips of typing that YAML would misread, or reject without saying why.
//!
//! | Typed | Slip | Parsed as |
//! |---|---|---|
//! | `title：宕机` | A full-width colon | `title: 宕机` |
//! | `title:宕机` | No space after the colon | `title: 宕机` |
//! | `title: OOM: killed` | A colon in the value | `title: "OOM: killed"` |
//! | A tab, and `kind: crash` | Indented with other than spaces | `  kind: crash` |

mod values;

pub use values::REFERENCE_MARK;

use super::split::{Header, Line, lines};
use super::{canonical, is_key};
use crate::base::diagnostic::Diagnostic;
use std::ops::Range;
use values::{BLOCK_MARKS, QUOTES, is_plain, keep_references, without_comment};

/// Keys whose value is a sentence, in which `#123` is a reference and not a comment.
const TEXT_KEYS: [&str; 9] = [
    "title",
    "symptom",
    "cause",
    "fix",
    "summary",
    "workaround",
    "actions",
    "task",
    "tags",
];

/// The keys of zenrei's that are found below another.
const NESTED_KEYS: [&str; 7] = [
    "summary",
    "workaround",
    "links",
    "task",
    "owner",
    "due",
    "done",
];

/// Reports each slip, and returns the YAML with it mended, so that other problems show too.
/// Line numbers stay as they are.
pub fn mend(header: &Header, problems: &mut Vec<Diagnostic>) -> String {
    let mut mender = Mender {
        header,
        problems,
        mended: String::new(),
        text_block_indent: None,
        is_text: false,
        top_key: String::new(),
    };

    for line in lines(header.source(), 0) {
        mender.mend_line(&line);
    }
    mender.mended
}

/// A line in its parts. Those of `  - task: add an alert` are given below.
struct Entry<'a> {
    /// Where the line starts, and where its text ends, in the front matter.
    start: usize,
    end: usize,
    /// The indentation and any dashes of lists: `  - `.
    lead: &'a str,
    /// All the rest: `task: add an alert`.
    text: &'a str,
    /// Its first word, which is a key if a colon follows: `task`.
    key: &'a str,
}

impl<'a> Entry<'a> {
    fn of(line: &Line<'a>) -> Self {
        let text = line.text.trim_start().trim_start_matches("- ");
        let key_length = text
            .find(|ch: char| !ch.is_ascii_alphanumeric() && ch != '_')
            .unwrap_or(text.len());

        Self {
            start: line.range.start,
            end: line.range.start + line.text.len(),
            lead: &line.text[..line.text.len() - text.len()],
            text,
            key: &text[..key_length],
        }
    }

    /// Where `tail`, which runs to the end of the line, starts in the front matter.
    fn offset_of(&self, tail: &str) -> usize {
        self.end - tail.len()
    }

    fn has_key_among(&self, known: &[&str]) -> bool {
        known.iter().any(|key| key.eq_ignore_ascii_case(self.key))
    }

    fn is_comment(&self) -> bool {
        self.text.starts_with('#') && !self.lead.contains('-')
    }
}

struct Mender<'a> {
    header: &'a Header<'a>,
    problems: &'a mut Vec<Diagnostic>,
    mended: String,
    /// The indentation of the last key, if its value is a block or a quotation that goes on below.
    /// Lines that are indented further are that value, and stay as they are.
    text_block_indent: Option<usize>,
    /// Whether the last key is one of [`TEXT_KEYS`].
    is_text: bool,
    /// The last key that is not indented, in its canonical form.
    top_key: String,
}

impl Mender<'_> {
    fn mend_line(&mut self, line: &Line) {
        let indent = line.text.len() - line.text.trim_start().len();
        let is_in_text_block = self.text_block_indent.is_some_and(|outer| indent > outer);
        if line.text.is_empty() || is_in_text_block {
            let as_typed = &self.header.source()[line.range.clone()];
            self.mended.push_str(as_typed);
            return;
        }

        let entry = Entry::of(line);
        self.push_lead(&entry);
        match self.value_after_colon(&entry) {
            Some(value) => self.push_key_and_value(&entry, value.trim_start()),
            None => self.push_without_key(&entry),
        }
        self.mended.push('\n');
    }

    /// Puts two ordinary spaces for each tab or other space.
    fn push_lead(&mut self, entry: &Entry) {
        if let Some((offset, space)) = entry.lead.match_indices(is_odd_space).next() {
            let name = match space {
                "\t" => "a tab",
                _ => "a full-width or no-break space",
            };
            let message = format!("this line is indented with {name}");
            let at = entry.start + offset;
            self.report(at..at + space.len(), message, "indent with ordinary spaces");
        }

        self.mended
            .push_str(&entry.lead.replace(is_odd_space, "  "));
    }

    /// `None` if the line has no key. A wrong colon counts only after what is surely meant as one,
    /// since a line of text may start with `https:` or `OOM：`.
    fn value_after_colon<'l>(&mut self, entry: &Entry<'l>) -> Option<&'l str> {
        let key = entry.key;
        if key.is_empty() {
            return None;
        }

        let after_key = entry.text[key.len()..].trim_start();
        let colon = entry.offset_of(after_key);
        let is_ours =
            !self.is_item_of_text(entry) && (is_key(key) || entry.has_key_among(&NESTED_KEYS));

        if let Some(value) = after_key.strip_prefix('：')
            && (is_ours || entry.lead.is_empty())
        {
            let message = format!("the colon after `{key}` is full-width");
            let hint = "type `: `, an ASCII colon and a space";
            self.report(colon..entry.offset_of(value), message, hint);
            return Some(value);
        }

        let value = after_key.strip_prefix(':')?;
        if value.is_empty() || value.starts_with([' ', '\t']) {
            return Some(value);
        }
        if !is_ours {
            return None;
        }

        let message = format!("the colon after `{key}` has no ASCII space after it");
        let hint = format!("write `{key}: {}`", value.trim());
        self.report(colon..colon + 1, message, &hint);
        Some(value)
    }

    /// Whether the line is in a list of texts, where `status::done` is no mistyped key. Only the
    /// items of `actions` have keys of ours. Tags in brackets may go over lines that have no dash.
    fn is_item_of_text(&self, entry: &Entry) -> bool {
        if entry.lead.is_empty() || self.top_key == canonical("actions") {
            return false;
        }
        entry.lead.contains('-') || self.top_key == canonical("tags")
    }

    fn push_key_and_value(&mut self, entry: &Entry, value: &str) {
        if entry.lead.is_empty() {
            self.top_key = canonical(entry.key);
        }

        let goes_on_below = value.starts_with(BLOCK_MARKS) || is_open_quotation(value);
        self.text_block_indent = goes_on_below.then_some(entry.lead.len());
        self.is_text = entry.has_key_among(&TEXT_KEYS);

        self.mended.push_str(entry.key);
        self.mended.push_str(": ");
        if let Some(quoted) = self.quoted_if_it_has_a_colon(entry, value) {
            self.mended.push_str(&quoted);
        } else if self.is_text {
            self.mended.push_str(&keep_references(value));
        } else {
            self.mended.push_str(value);
        }
    }

    fn quoted_if_it_has_a_colon(&mut self, entry: &Entry, value: &str) -> Option<String> {
        if !is_plain(value) {
            return None;
        }
        let text = without_comment(value, self.is_text);
        let last_colon = text.strip_suffix(':').map(str::len);
        let colon = entry.offset_of(value) + text.find(": ").or(last_colon)?;

        // A JSON string is a YAML string.
        let quoted = serde_json::Value::from(text).to_string();
        let key = entry.key;
        let message = format!(
            "the value of `{key}` holds a colon, which YAML takes for the end of another key"
        );
        let hint = format!("put the value in quotes: {key}: {quoted}");
        self.report(colon..colon + 1, message, &hint);
        Some(quoted)
    }

    /// An item of a list, or the next line of a value, is text if the key above is.
    fn push_without_key(&mut self, entry: &Entry) {
        if self.is_text && !entry.lead.is_empty() && !entry.is_comment() {
            self.mended.push_str(&keep_references(entry.text));
        } else {
            self.mended.push_str(entry.text);
        }
    }

    fn report(&mut self, span: Range<usize>, message: String, hint: &str) {
        let problem = self.header.problem(message).at(self.header.in_file(span));
        self.problems.push(problem.hint(hint));
    }
}

/// For a character of an entry's lead, which has only dashes and white space.
fn is_odd_space(ch: char) -> bool {
    ch != ' ' && ch != '-'
}

/// Whether the value starts with a quote that its line does not close.
fn is_open_quotation(value: &str) -> bool {
    value.starts_with(QUOTES) && !value[1..].contains(&value[..1])
}
