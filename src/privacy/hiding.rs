//! The one rule for which pages are hidden. Its words are in `hiding.toml`.
//!
//! In doubt a page stays hidden: one edit publishes it, and nothing takes a leak back.

use serde::Deserialize;
use serde_json::Value;
use std::ops::Range;
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;

/// How many lines of a body count as its top, unless a section starts sooner.
const TOP_LINES: usize = 40;
/// How far into a line the colon after a key can be, with the ornaments before the key.
const MAX_KEY_BYTES: usize = 48;

static RULES: LazyLock<Rules> =
    LazyLock::new(|| toml::from_str(include_str!("hiding.toml")).expect("valid rules"));

#[derive(Deserialize)]
struct Rules {
    folders: Vec<String>,
    keys: Keys,
    values: Values,
}

#[derive(Deserialize)]
struct Keys {
    draft: Vec<String>,
    hide: Vec<String>,
    show: Vec<String>,
    render: Vec<String>,
    state: Vec<String>,
    password: Vec<String>,
    build: Vec<String>,
    nesting: Vec<String>,
}

#[derive(Deserialize)]
struct Values {
    yes: Vec<String>,
    no: Vec<String>,
    theme_parts: Vec<String>,
    hidden_states: Vec<String>,
    workflow_states: Vec<String>,
}

/// Whether a path, with `/` between its names, is below a folder of drafts.
pub fn is_in_drafts(path: &str) -> bool {
    let folders = path.rsplit_once('/').map_or("", |(folders, _)| folders);
    folders.split('/').any(is_drafts_folder)
}

pub fn is_drafts_folder(name: &str) -> bool {
    let mut folders = RULES.folders.iter();
    folders.any(|folder| folder.eq_ignore_ascii_case(name))
}

/// Whether an entry of the front matter hides its page.
pub fn hides(key: &str, value: &Value) -> bool {
    let key = normalized_key(key);
    match value {
        Value::Null => false,
        Value::String(text) => text_hides(&key, text),
        Value::Bool(_) | Value::Number(_) => text_hides(&key, &value.to_string()),
        Value::Array(items) => items.iter().any(|item| item_hides(&key, item)),
        Value::Object(members) if RULES.keys.nesting.contains(&key) => {
            members.iter().any(|(key, value)| hides(key, value))
        }
        Value::Object(members) if RULES.keys.build.contains(&key) => {
            let mut options = ["render", "list"]
                .iter()
                .filter_map(|name| members.get(*name));
            options.any(|option| option == "link" || hides("render", option))
        }
        Value::Object(_) => false,
    }
}

/// `private: [true]` is a slip, but `hide: [toc, breadcrumbs]` is a theme's list.
fn item_hides(key: &str, item: &Value) -> bool {
    match item {
        Value::String(text) => plainly_hides(key, &first_word(text)),
        _ => hides(key, item),
    }
}

fn text_hides(key: &str, text: &str) -> bool {
    let Rules { keys, values, .. } = &*RULES;
    if text.trim().is_empty() {
        return false;
    }

    let word = first_word(text);
    let means_no = values.no.contains(&word);
    if has(&keys.draft, key) || has(&keys.hide, key) {
        !means_no && !values.theme_parts.contains(&word)
    } else if has(&keys.show, key) {
        let is_date = !means_no && text.contains(char::is_numeric);
        !values.yes.contains(&word) && !is_date
    } else if has(&keys.state, key) {
        values.hidden_states.contains(&word) || values.workflow_states.contains(&word)
    } else if has(&keys.render, key) {
        means_no
    } else if strsim::osa_distance(key, "draft") == 1 {
        values.yes.contains(&word)
    } else {
        has(&keys.password, key)
    }
}

/// Whether a key and a value can mean nothing else, even outside front matter.
fn plainly_hides(key: &str, word: &str) -> bool {
    let Rules { keys, values, .. } = &*RULES;
    if has(&keys.draft, key) || has(&keys.hide, key) {
        has(&values.yes, word) && word != "1"
    } else if has(&keys.show, key) {
        has(&values.no, word) && word != "0"
    } else {
        has(&keys.state, key) && has(&values.hidden_states, word)
    }
}

/// A line outside code that would hide the page if it were a key of the front matter, which ends
/// at `body_start`. Examples: `draft: true` under the title, or `—— private: true ——`.
pub fn misplaced_line(text: &str, body_start: usize) -> Option<Range<usize>> {
    let is_json = text.starts_with('{');
    let mut open_fence: Option<&str> = None;
    let mut top_lines_left = TOP_LINES;
    let mut end = 0;
    for line in text.split_inclusive('\n') {
        let start = end;
        end += line.len();
        let content = line.trim();

        let is_in_body = start >= body_start;
        if is_in_body {
            let opens_section = content.starts_with("## ") && top_lines_left < TOP_LINES;
            top_lines_left = if opens_section {
                0
            } else {
                top_lines_left.saturating_sub(1)
            };
        }
        if let Some(fence) = open_fence {
            if content.starts_with(fence) {
                open_fence = None;
            }
            continue;
        }
        open_fence = opening_fence(content);

        let is_at_top = is_in_body && top_lines_left > 0;
        let is_indented = line.starts_with([' ', '\t']);
        let is_code = content.starts_with('`') || !is_at_top && line.starts_with("    ");
        // In front matter, the one is commented out and the other is an item of a list.
        let is_no_key = !is_in_body && content.starts_with(['#', '-']);
        if is_code || is_no_key {
            continue;
        }

        let hides = if is_json && is_at_top {
            content.split(',').any(|member| line_hides(member, true))
        } else {
            line_hides(content, is_at_top && !is_indented)
        };
        if hides {
            return Some(start..start + line.trim_end().len());
        }
    }
    None
}

/// The backticks or tildes with which a line opens a block of code.
fn opening_fence(line: &str) -> Option<&str> {
    let mark = line.chars().next().filter(|ch| matches!(ch, '`' | '~'))?;
    let info = line.trim_start_matches(mark);
    let fence = &line[..line.len() - info.len()];
    (fence.len() >= 3 && !info.contains(mark)).then_some(fence)
}

/// Keys other than `draft` count only `with_all_keys`, since pasted settings have them too.
fn line_hides(line: &str, with_all_keys: bool) -> bool {
    let line = line.trim_matches('|');
    let start = &line[..line.floor_char_boundary(MAX_KEY_BYTES)];
    let Some(separator) = start.find([':', '：', '=', '|']) else {
        return false;
    };

    let key = normalized_key(&line[..separator]);
    if !with_all_keys && !has(&RULES.keys.draft, &key) {
        return false;
    }

    let value = line[separator..].trim_start_matches('|');
    // A template's `Status: draft | final` has not been answered.
    let offers_choices = has(&RULES.keys.state, &key) && value.contains(['|', '/']);
    !offers_choices && plainly_hides(&key, &first_word(value))
}

fn has(words: &[String], word: &str) -> bool {
    words.iter().any(|listed| listed == word)
}

/// `Is_Draft` gives `isdraft`.
fn normalized_key(key: &str) -> String {
    let letters = key.nfkc().filter(|ch| ch.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

/// `"True" # until Friday` gives `true`, and so does `true法务确认前`.
fn first_word(value: &str) -> String {
    let mut word = String::new();
    for ch in value.nfkc().skip_while(|ch| !ch.is_alphanumeric()) {
        let changes_script = !word.is_empty() && word.is_ascii() != ch.is_ascii();
        if !ch.is_alphanumeric() || changes_script {
            break;
        }
        word.extend(ch.to_lowercase());
    }

    // A form may have only a mark, such as ○.
    if word.is_empty() {
        return value.trim().into();
    }
    word
}
