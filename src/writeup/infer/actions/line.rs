//! The text of an item or a cell, made ready for its details to be found.

use crate::sources::config::WebUrl;
use crate::text::regex;
use crate::writeup::markdown::{Block, autolink};
use regex::Regex;
use std::ops::Range;
use std::sync::LazyLock;

/// In [`Line::masked`], these stand for each byte of code and of a bare address.
const CODE: &str = "\u{2}";
pub const ADDRESS: &str = "\u{3}";

/// Trackers number their tickets: `/issues/12`, `/browse/OPS-12`, `?id=12`.
static TICKET: LazyLock<Regex> = LazyLock::new(|| regex(r"[/=-][0-9]+/?(?:[?#].*)?$"));

pub struct Line {
    /// Without what is struck out, unless the item as a whole is.
    pub text: String,
    /// As long as `text`. Nothing in code or in an address is taken for a detail.
    pub masked: String,
    pub is_struck: bool,
    /// The link that looks most like a ticket's.
    pub url: Option<WebUrl>,
}

impl Line {
    pub fn new(block: &Block) -> Self {
        let is_struck = is_struck(block);
        let mut text = String::new();
        let mut masked = String::new();
        for (at, ch) in block.text.char_indices() {
            if !is_struck && covers(&block.struck, at) {
                continue;
            }

            text.push(ch);
            if covers(&block.code, at) {
                masked.push_str(&CODE.repeat(ch.len_utf8()));
            } else {
                masked.push(ch);
            }
        }

        let mut addresses = linked_addresses(block);
        let mut from = 0;
        while let Some(found) = autolink::find(&masked[from..]) {
            let place = from + found.start..from + found.end;
            addresses.push(text[place.clone()].to_owned());
            masked.replace_range(place.clone(), &ADDRESS.repeat(place.len()));
            from = place.end;
        }

        // The sort is stable, so the first ticket wins, or else the first link.
        addresses.sort_by_key(|address| !TICKET.is_match(address));
        let url = addresses.into_iter().find_map(|url| url.try_into().ok());
        Self {
            text,
            masked,
            is_struck,
            url,
        }
    }
}

fn covers(ranges: &[Range<usize>], at: usize) -> bool {
    ranges.iter().any(|range| range.contains(&at))
}

/// Whether the item was crossed off, as `~~Add an alert~~ (owner: sre)` is, and not corrected, as
/// `~~Raise~~ Lower the limit` is.
fn is_struck(block: &Block) -> bool {
    if !covers(&block.struck, 0) {
        return false;
    }

    let mut letters = block.text.char_indices();
    match letters.find(|&(at, ch)| !ch.is_whitespace() && !covers(&block.struck, at)) {
        Some((at, next)) => !next.is_alphanumeric() || block.text[at..].contains([':', '：']),
        None => true,
    }
}

/// A link on an `@name` leads to a person.
fn linked_addresses(block: &Block) -> Vec<String> {
    let mut addresses = Vec::new();
    for (at, address) in &block.links {
        let (before, label) = block.text.split_at_checked(*at).unwrap_or_default();
        if !before.ends_with('@') && !label.starts_with('@') {
            addresses.push(address.clone());
        }
    }
    addresses
}
