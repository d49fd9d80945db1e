//! Paths in the built site, and links between them.

use crate::base::hash;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// Everything but `/` and the unreserved characters of RFC 3986.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b'~');

const REFUSED_BY_WINDOWS: &str = r#"<>:"/\|?*"#;
const MISHANDLED_BY_HOSTS: &str = "#%";

/// File systems allow 255 bytes, and suffixes need room.
const MAX_NAME_BYTES: usize = 200;
const MAX_SLUG_CHARS: usize = 50;

/// A path below the output folder, with `/` between names. It cannot lead out of the folder.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct OutputPath(String);

impl OutputPath {
    /// Drops the names that would lead elsewhere, such as `..` and `C:`.
    pub fn new(path: &str) -> Self {
        let names: Vec<&str> = path
            .split(['/', '\\'])
            .filter(|name| !matches!(*name, "" | "." | "..") && !may_name_drive(name))
            .collect();
        Self(names.join("/"))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Percent-encoded, relative to the site's root.
    pub fn url(&self) -> String {
        encode(&self.0)
    }

    /// The relative URL of the site's root, as seen from here: `../../` from `a/b/c.html`.
    pub fn root(&self) -> String {
        "../".repeat(self.0.matches('/').count())
    }
}

/// On Windows, `C:a` is a file in that drive's working folder, whatever it is joined to.
fn may_name_drive(name: &str) -> bool {
    name.ends_with(':') || cfg!(windows) && name.contains(':')
}

/// Percent-encodes a path or an anchor, and keeps its slashes.
pub fn encode(text: &str) -> String {
    utf8_percent_encode(text, ESCAPED).to_string()
}

/// A file or folder name that every host, and Windows, accepts: `_why?` gives `why-`.
pub fn portable_name(name: &str) -> String {
    let name: String = name
        .nfc()
        .map(|ch| if is_refused(ch) { '-' } else { ch })
        .collect();

    // Hosts hide names that start with these, and Windows drops these from a name's end.
    let name = name.trim_start_matches(['_', '.', ' ']);
    let name = name[..name.floor_char_boundary(MAX_NAME_BYTES)].trim_end_matches(['.', ' ']);

    if name.is_empty() || is_windows_device(name) {
        return format!("-{name}");
    }
    name.to_owned()
}

fn is_refused(ch: char) -> bool {
    ch.is_control() || REFUSED_BY_WINDOWS.contains(ch) || MISHANDLED_BY_HOSTS.contains(ch)
}

/// Whether Windows' programs cannot use a file or folder of this name.
pub fn is_refused_by_windows(name: &str) -> bool {
    name.contains(|ch| ch < ' ' || REFUSED_BY_WINDOWS.contains(ch))
        || name.ends_with(['.', ' '])
        || is_windows_device(name)
}

/// Windows keeps names such as `NUL` and `COM1` for devices, whatever extension follows them.
fn is_windows_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).to_ascii_lowercase();
    let stem = stem.trim_end_matches(' ');

    match stem.strip_suffix(|ch: char| ch.is_ascii_digit() || "¹²³".contains(ch)) {
        Some(port) => matches!(port, "com" | "lpt"),
        None => matches!(stem, "con" | "prn" | "aux" | "nul"),
    }
}

/// A file name for a tag or the like. Different texts get different names, letter case aside:
/// `Redis` gives `redis`, while `C++` gives `c--` and a hash.
pub fn slug(text: &str) -> String {
    let lower = text.to_lowercase();
    let plain: String = lower
        .chars()
        .map(|ch| if ch.is_alphanumeric() { ch } else { '-' })
        .take(MAX_SLUG_CHARS)
        .collect();

    let name = portable_name(&plain);
    if name == lower {
        name
    } else {
        format!("{name}-{}", hash::short(lower.as_bytes()))
    }
}
