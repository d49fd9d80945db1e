//! A post's front matter as YAML, one key at a time, so that a slip in one costs no other. What
//! was already sound YAML keeps its spelling and its comments.

use crate::base::diagnostic::Diagnostic;
use crate::text::regex;
use crate::writeup::front_matter::{Node, read_alone, split};
use regex::Regex;
use serde_json::{Map, Value};
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;

#[derive(Clone)]
pub struct Entry {
    pub key: String,
    pub value: Node,
    /// Whole lines.
    pub yaml: String,
}

#[derive(Default)]
pub struct Parsed {
    pub entries: Vec<Entry>,
    /// Those that no entry's text has, as whole lines.
    pub comments: String,
    pub body_start: usize,
}

impl Entry {
    pub fn new(key: &str, value: Node) -> Self {
        let yaml = serde_yaml::to_string(&Map::from_iter([(key.to_owned(), value.to_json())]));
        Self {
            key: key.into(),
            yaml: yaml.expect("JSON is YAML"),
            value,
        }
    }

    pub fn renamed(&self, key: &str) -> Self {
        let is_plain = key
            .chars()
            .all(|ch| ch.is_alphanumeric() || "_-".contains(ch));
        match self
            .yaml
            .strip_prefix(&self.key)
            .filter(|rest| is_plain && rest.starts_with(':'))
        {
            Some(rest) => Self {
                key: key.into(),
                value: self.value.clone(),
                yaml: format!("{key}{rest}"),
            },
            None => Self::new(key, self.value.clone()),
        }
    }

    pub fn name(&self) -> String {
        plain_name(&self.key)
    }
}

/// A key without case or punctuation: `expiryDate` and `expiry_date` are one.
pub fn plain_name(key: &str) -> String {
    let letters = key.nfkc().filter(|ch| ch.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

pub fn parse(text: &str) -> Result<Parsed, Diagnostic> {
    if let Some((object, body_start)) = json(text) {
        let (members, _) = read_alone(&Value::Object(object).to_string(), false);
        return Ok(Parsed {
            entries: rewritten(members),
            body_start,
            ..Parsed::default()
        });
    }
    let Some(header) = split(text, "")? else {
        return Ok(Parsed::default());
    };

    let entries = entries(header.source(), header.is_toml);
    let comments = lost_comments(header.source(), &entries);
    Ok(Parsed {
        entries,
        comments,
        body_start: header.body_start,
    })
}

/// The comments of `source` that no entry's text has, each on a line.
fn lost_comments(source: &str, entries: &[Entry]) -> String {
    static COMMENT: LazyLock<Regex> = LazyLock::new(|| regex(r"(?m)(?:^|[ \t])(#[^\p{Cc}]*)"));

    let written: String = entries.iter().map(|entry| entry.yaml.as_str()).collect();
    let mut lost = String::new();
    for found in COMMENT.captures_iter(source) {
        let comment = &found[1];
        // A `#` within quotes is part of a value, which may now be quoted in another way.
        if !written.contains(comment.trim_end_matches(['"', '\'', ' '])) {
            lost.push_str(comment);
            lost.push('\n');
        }
    }
    lost
}

/// A whole TOML file, if it has no slip.
pub fn toml_table(text: &str) -> Option<Node> {
    let (entries, is_sound) = read_alone(text, true);
    is_sound.then_some(Node::Map(entries))
}

fn entries(source: &str, is_toml: bool) -> Vec<Entry> {
    let (whole, _) = read_alone(source, is_toml);
    let pieces = pieces(source);
    if !whole.is_empty() && (is_toml || whole.len() != pieces.len()) {
        return rewritten(whole);
    }

    let mut whole = whole.into_iter();
    let mut entries = Vec::new();
    for piece in pieces {
        let (mut alone, is_sound) = read_alone(piece, is_toml);
        let in_whole = whole.next();
        if is_sound && alone.len() == 1 && !is_toml && !piece.starts_with(['{', ' ']) {
            let (key, value) = alone.remove(0);
            entries.push(Entry {
                key,
                value,
                yaml: piece.into(),
            });
        } else if let Some((key, value)) = in_whole {
            // Only the whole knows what an alias stands for.
            entries.push(Entry::new(&key, value));
        } else if alone.is_empty() {
            entries.push(as_text(piece));
        } else {
            entries.extend(rewritten(alone));
        }
    }
    entries
}

fn rewritten(members: Vec<(String, Node)>) -> Vec<Entry> {
    members
        .into_iter()
        .map(|(key, value)| Entry::new(&key, value))
        .collect()
}

/// The lines of each top-level key. Comments before the first belong to none.
fn pieces(source: &str) -> Vec<&str> {
    let mut starts = Vec::new();
    let mut at = 0;
    for line in source.split_inclusive('\n') {
        let is_filler = line.trim().is_empty() || line.trim_start().starts_with('#');
        let continues = line.starts_with(char::is_whitespace) || line.starts_with(['-', ']', '}']);
        if !is_filler && (!continues || starts.is_empty()) {
            starts.push(at);
        }
        at += line.len();
    }

    starts.push(source.len());
    starts
        .windows(2)
        .map(|pair| &source[pair[0]..pair[1]])
        .collect()
}

/// `title: [Bug] it's down` is no YAML, but its meaning is plain.
fn as_text(piece: &str) -> Entry {
    const MAX_KEY_BYTES: usize = 63;

    if let Some((key, value)) = piece.split_once([':', '：', '='])
        && let key = key.trim()
        && (1..=MAX_KEY_BYTES).contains(&key.len())
        && !key.contains(char::is_whitespace)
    {
        return Entry::new(key, Node::Text(value.trim().into()));
    }
    Entry::new("unreadable", Node::Text(piece.trim().into()))
}

/// Hugo's object, or Hexo's members with `;;;` after them. Also gives where it ends.
fn json(text: &str) -> Option<(Map<String, Value>, usize)> {
    const HEXO_END: &str = "\n;;;";

    let (object, end): (Map<_, _>, _) = if text.starts_with('{') {
        let mut values = serde_json::Deserializer::from_str(text).into_iter();
        (values.next()?.ok()?, values.byte_offset())
    } else if text.starts_with(['"', ';']) {
        let end = text.find(HEXO_END)?;
        let members = text[..end].trim_start_matches(';');
        (
            serde_json::from_str(&format!("{{{members}}}")).ok()?,
            end + HEXO_END.len(),
        )
    } else {
        return None;
    };

    // A note may as well start with a pasted log record.
    let is_front_matter = object.contains_key("title") || object.contains_key("draft");
    is_front_matter.then_some((object, end))
}

/// The value under `key` of a map.
pub fn member<'a>(node: &'a Node, key: &str) -> Option<&'a Node> {
    let Node::Map(entries) = node else {
        return None;
    };
    entries
        .iter()
        .find(|entry| entry.0.eq_ignore_ascii_case(key))
        .map(|entry| &entry.1)
}

/// A text, or those of a list at any depth.
pub fn texts(node: &Node) -> Vec<&str> {
    match node {
        Node::List(items) => items.iter().flat_map(texts).collect(),
        _ => node
            .text()
            .into_iter()
            .filter(|text| !text.is_empty())
            .collect(),
    }
}
