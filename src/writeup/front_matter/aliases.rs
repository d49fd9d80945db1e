//! `aliases`, as written. The catalog tells which of them are addresses.

use super::Node;
use super::values::ValueReader;
use serde::{Deserialize, Serialize};
use std::ops::Range;

#[derive(Debug, Serialize, Deserialize)]
pub struct Alias {
    pub text: String,
    pub span: Range<usize>,
}

/// A list, or text with `, ` between the aliases: any other comma may be part of a file's name.
/// What is not text, such as a table, is a site's own use of the key.
pub(super) fn read(reader: &ValueReader, value: &Node) -> Vec<Alias> {
    let written: Vec<&str> = match value {
        Node::Text(text) => text.split(", ").map(str::trim).collect(),
        Node::List(items) => items.iter().filter_map(text_of).collect(),
        _ => Vec::new(),
    };

    let mut aliases = Vec::new();
    for (&text, span) in written.iter().zip(reader.places(&written)) {
        if !text.is_empty() {
            aliases.push(Alias {
                text: text.into(),
                span,
            });
        }
    }
    aliases
}

fn text_of(item: &Node) -> Option<&str> {
    match item {
        Node::Text(text) => Some(text.trim()),
        _ => None,
    }
}
