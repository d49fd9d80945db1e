//! Tags and components as people type them, in front matter and in `zenrei.toml` alike.

use unicode_normalization::UnicodeNormalization;

const WIDE_COMMAS: [char; 3] = ['，', '、', '；'];

/// The names in `text`. An item of a list has already been split at the ASCII commas that were
/// meant to, so those that remain are part of a name.
pub fn split_names(text: &str, is_list_item: bool) -> Vec<String> {
    let mut names = Vec::new();
    for name in text.split(|ch| WIDE_COMMAS.contains(&ch) || ch == ',' && !is_list_item) {
        let name: String = name.trim().nfc().collect();
        if !name.is_empty() {
            names.push(name);
        }
    }
    names
}

/// `db ／ mysql/` gives `db/mysql`.
pub fn tidy_component(name: &str) -> String {
    let mut parts: Vec<&str> = name.split(['/', '／']).map(str::trim).collect();
    parts.retain(|part| !part.is_empty());
    parts.join("/")
}
