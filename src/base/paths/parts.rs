//! Taking apart and joining paths that have `/` between their names.

use unicode_normalization::UnicodeNormalization;

/// Leaves room for the folders above it within Windows' 260 characters.
const MAX_STEM_BYTES: usize = 90;

/// `a/b/c.md` gives `a/b`, and `c.md` gives the empty path.
pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// `a/b/c.md` gives `a`, and then `a/b`.
pub fn folders_above(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.match_indices('/').map(|(at, _)| &path[..at])
}

/// `a/b/c.md` gives `c.md`.
pub fn last_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// `a/b.ja.md` gives `a/b.ja` and `md`. The extension of `v1.2/notes` is empty.
pub fn split_extension(path: &str) -> (&str, &str) {
    match path.rsplit_once('.') {
        Some((stem, extension)) if !extension.contains('/') => (stem, extension),
        _ => (path, ""),
    }
}

/// Follows `name` from the folder `base`: `a/b` and `../c.md` give `a/c.md`. `None` if that leads
/// above the top. `name` was typed by an author, so it may have Windows' backslashes.
pub fn joined(base: &str, name: &str) -> Option<String> {
    let mut names = Vec::new();
    for part in base.split('/').chain(name.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => {
                names.pop()?;
            }
            _ => names.push(part),
        }
    }
    Some(names.join("/"))
}

/// `Redis 7.2 宕机` gives `redis-7-2-宕机`. A dot could make the file a translation of another.
pub fn file_stem(title: &str) -> String {
    let lower = title.nfkc().collect::<String>().to_lowercase();
    let words: Vec<&str> = lower
        .split(|ch: char| !ch.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    if words.is_empty() {
        return "incident".into();
    }

    let slug = words.join("-");
    let end = slug.floor_char_boundary(MAX_STEM_BYTES);
    slug[..end].trim_end_matches('-').into()
}
