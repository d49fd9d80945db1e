//! What to say of a file whose format is not read. The words are in `unread.toml`.

use crate::base::paths::split_extension;
use serde::Deserialize;
use std::sync::LazyLock;

#[derive(Deserialize)]
struct Formats {
    format: Vec<Unread>,
}

#[derive(Deserialize)]
struct Unread {
    extensions: Vec<String>,
    advice: String,
}

static FORMATS: LazyLock<Formats> =
    LazyLock::new(|| toml::from_str(include_str!("unread.toml")).expect("a built-in file"));

/// What the file is, and what to export instead.
pub fn advice(name: &str) -> Option<&'static str> {
    let extension = split_extension(name).1.to_ascii_lowercase();
    let mut formats = FORMATS.format.iter();
    let format = formats.find(|format| format.extensions.contains(&extension))?;
    Some(&format.advice)
}
