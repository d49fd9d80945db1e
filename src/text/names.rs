//! Tags, components and alerts as people type them, in front matter, `zenrei.toml` and tables.

use unicode_normalization::UnicodeNormalization;

const WIDE_COMMAS: [char; 3] = ['，', '、', '；'];
const CELL_SEPARATORS: [char; 3] = [',', ';', '\n'];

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

/// A key of front matter, as it is compared: `Recurrence-Of` gives `recurrence_of`.
pub fn canonical_key(key: &str) -> String {
    loose(key).replace('-', "_")
}

/// A name without the differences of case and width, for comparing it.
pub fn loose(name: &str) -> String {
    name.trim().nfkc().collect::<String>().to_lowercase()
}

/// `db ／ mysql/` gives `db/mysql`.
pub fn tidy_component(name: &str) -> String {
    let mut parts: Vec<&str> = name.split(['/', '／']).map(str::trim).collect();
    parts.retain(|part| !part.is_empty());
    parts.join("/")
}

/// Names in one cell of a table, as in `HighLatency, "Disk full, db1"`.
pub fn join_quoted(names: &[String]) -> String {
    let mut written = Vec::new();
    for name in names {
        if name.contains(CELL_SEPARATORS) || name.starts_with('"') {
            written.push(format!("\"{}\"", name.replace('"', "\"\"")));
        } else {
            written.push(name.clone());
        }
    }
    written.join(", ")
}

/// Reads what [`join_quoted`] writes. A quotation mark within a name is part of it.
pub fn split_quoted(cell: &str) -> Vec<String> {
    let mut names = Vec::new();
    let mut name = String::new();
    let mut is_quoted = false;
    let mut chars = cell.chars().peekable();
    while let Some(ch) = chars.next() {
        if ch == '"' && is_quoted {
            match chars.next_if_eq(&'"') {
                Some(doubled) => name.push(doubled),
                None => is_quoted = false,
            }
        } else if ch == '"' && name.trim().is_empty() {
            is_quoted = true;
        } else if CELL_SEPARATORS.contains(&ch) && !is_quoted {
            names.push(name.trim().to_owned());
            name.clear();
        } else {
            name.push(ch);
        }
    }

    names.push(name.trim().to_owned());
    names.retain(|name| !name.is_empty());
    names
}
