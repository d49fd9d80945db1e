//! The owners of actions, as people type them.

use super::{one_line, regex};
use regex::Regex;
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;

/// `R&D` is one name, and `sre & dba` is two.
static BETWEEN_NAMES: LazyLock<Regex> =
    LazyLock::new(|| regex(r"[,、;]|\s(?:[/&+]|(?:and|和|与|與|と)\s)"));

/// `@sre、ＤＢＡ` gives `sre` and `DBA`.
pub fn split(text: &str) -> Vec<String> {
    // Every mention keeps its own `@`, which tells `@org/team` from `sre/dba`.
    let text = text
        .nfkc()
        .collect::<String>()
        .replace(" @", ",@")
        .replace("/@", ",@");

    let mut names = Vec::new();
    for part in BETWEEN_NAMES.split(&text) {
        let part = one_line(part.trim());
        if let Some(mentions) = part.strip_prefix('@') {
            names.extend(mentions.split('@').map(String::from));
        } else if is_one_name(&part) {
            names.push(part);
        } else {
            names.extend(part.split(['/', '・']).map(String::from));
        }
    }

    names.retain(|name| !name.is_empty());
    names
}

/// As `CI/CD team` and `ジョン・スミス` are, whatever is in them.
fn is_one_name(text: &str) -> bool {
    text.contains(' ') || text.chars().all(|ch| matches!(ch, 'ァ'..='ー'))
}

/// What all spellings of one owner have in common.
pub fn key(name: &str) -> String {
    let name: String = name.nfkc().collect();
    name.trim().trim_start_matches('@').to_lowercase()
}

pub fn includes(names: &[String], wanted: &str) -> bool {
    let wanted = key(wanted);
    names.iter().any(|name| key(name) == wanted)
}
