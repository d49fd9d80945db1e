//! What an incident states for the site's own fields.

use crate::sources::config::WebUrl;
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum OwnValue {
    /// As `zenrei.toml` spells it.
    Choice(String),
    Text(String),
    Number(f64),
    Url(WebUrl),
}

/// As front matter would state it: with no label, separator or unit.
impl fmt::Display for OwnValue {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Choice(text) | Self::Text(text) => formatter.write_str(text),
            Self::Number(number) => write!(formatter, "{number}"),
            Self::Url(url) => formatter.write_str(url.as_str()),
        }
    }
}

/// Whether two versions of an incident state the same, in any order or case.
pub(super) fn agree(ours: &[OwnValue], theirs: &[OwnValue]) -> bool {
    comparable(ours) == comparable(theirs)
}

fn comparable(values: &[OwnValue]) -> Vec<String> {
    let mut texts = Vec::new();
    for value in values {
        texts.push(value.to_string().to_lowercase());
    }
    texts.sort();
    texts
}
