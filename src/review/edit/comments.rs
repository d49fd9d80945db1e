//! The comments of front matter.

use crate::sources::config::RequiredField;
use crate::writeup::front_matter::{FrontMatter, TO_FILL_IN, read_alone};
use crate::writeup::missing_key;
use std::ops::Range;

/// Where the comments of some whole lines of front matter are.
///
/// A `#` may also be in a quotation, a block of text or `see #12`. The reader knows which: a
/// comment is what can be cut off without changing what it reads.
pub fn find(source: &str, is_toml: bool) -> Vec<Range<usize>> {
    let whole = read_alone(source, is_toml);
    let mut found: Vec<Range<usize>> = Vec::new();
    for (start, _) in source.match_indices('#') {
        if found.last().is_some_and(|last| last.contains(&start)) {
            continue;
        }
        let end = source[start..]
            .find('\n')
            .map_or(source.len(), |length| start + length);
        if read_alone(&[&source[..start], &source[end..]].concat(), is_toml) == whole {
            found.push(start..end);
        }
    }
    found
}

/// Shortens the list that `zenrei import` leaves, and removes it once nothing is left.
pub fn without_filled_names(source: &str, matter: &FrontMatter) -> String {
    let mut kept = String::new();
    for line in source.split_inclusive('\n') {
        let Some(list) = line.strip_prefix(TO_FILL_IN) else {
            kept.push_str(line);
            continue;
        };

        let mut names: Vec<&str> = list.split(',').map(str::trim).collect();
        names.retain(|name| !is_filled(name, matter));
        if !names.is_empty() {
            kept.push_str(&format!("{TO_FILL_IN}{}\n", names.join(", ")));
        }
    }
    kept
}

/// A name that somebody added to the list is theirs to remove.
fn is_filled(name: &str, matter: &FrontMatter) -> bool {
    match serde_json::from_value(name.into()) {
        Ok(RequiredField::Title) => matter.title.is_some(),
        Ok(field) => missing_key(&field, &matter.facts, &matter.wording).is_none(),
        Err(_) => false,
    }
}
