//! Rewriting the lines of the YAML keys that change. Every other line stays as it is.

use super::merge::{Difference, Entries, differences};
use super::{comments, scalars};
use crate::text::regex;
use crate::writeup::front_matter::{INFERRED, Node, read_alone};
use regex::Regex;
use std::ops::Range;
use std::sync::LazyLock;

const INDENT: &str = "  ";

/// The start of an entry: `  "fix" :`.
static KEY: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r#"(?x) ^ (?<head>
            \x20*
            (?: "(?<double>[^"\n]*)" | '(?<single>[^'\n]*)' | (?<plain>[^\s\#"'\[{-] .*?) )
            [\x20\t]* :
        ) (?: \s | $ )"#,
    )
});

/// The lines of one key.
struct Entry<'a> {
    key: &'a str,
    /// Up to the colon and with it.
    head: &'a str,
    /// Without the comments and blank lines that come before the next key.
    range: Range<usize>,
}

/// `source` is whole lines that hold a map, at any depth, whose entries are `old`.
pub fn rewrite(source: &str, old: &Entries, new: &Entries) -> String {
    let first_line = source.lines().find(|line| !is_filler(line)).unwrap_or("");
    let indent = indent_of(first_line);
    if first_line.trim_start().starts_with('{') {
        return rewrite_braces(source, new);
    }

    let mut edited = source.to_owned();
    for difference in differences(old, new) {
        let entries = entries(&edited, indent);
        if let Some(entry) = entries.iter().find(|entry| entry.key == difference.key) {
            let lines = changed(&edited[entry.range.clone()], entry.head, &difference);
            edited.replace_range(entry.range.clone(), &lines);
        } else if let Some(value) = difference.new {
            let head = format!("{indent}{}:", scalars::text(difference.key));
            let at = place_for_new_key(&edited, &entries);
            edited.insert_str(at, &block(&head, value));
        }
    }
    edited
}

/// The lines of front matter that has just these entries.
pub fn as_yaml(entries: &Entries) -> String {
    rewrite("", &[], entries)
}

/// Front matter that is one `{ … }` has no lines of its keys, so it gets some.
fn rewrite_braces(source: &str, new: &Entries) -> String {
    let mut edited = String::new();
    for comment in comments::find(source, false) {
        edited.push_str(&format!("{}\n", &source[comment]));
    }
    edited + &rewrite("", &[], new)
}

fn entries<'a>(source: &'a str, indent: &str) -> Vec<Entry<'a>> {
    let mut entries: Vec<Entry> = Vec::new();
    let mut start = 0;
    for line in source.split_inclusive('\n') {
        let end = start + line.len();
        let is_deeper = indent_of(line).len() > indent.len() && !line.trim().is_empty();
        if !is_deeper && let Some(found) = KEY.captures(line) {
            let key = (found.name("double").or(found.name("single"))).or(found.name("plain"));
            entries.push(Entry {
                key: key.map_or("", |key| key.as_str()),
                head: found.name("head").map_or("", |head| head.as_str()),
                range: start..end,
            });
        } else if let Some(last) = entries.last_mut()
            && (is_deeper || !is_filler(line))
        {
            last.range.end = end;
        }
        start = end;
    }
    entries
}

/// After the last key, but not among those that `zenrei import` marked as its guesses.
fn place_for_new_key(source: &str, entries: &[Entry]) -> usize {
    match source.find(INFERRED) {
        Some(at) if at == 0 || source[..at].ends_with('\n') => at,
        _ => entries.last().map_or(source.len(), |last| last.range.end),
    }
}

/// What takes the place of an entry's `lines`. Their comments stay, even if the key goes.
fn changed(lines: &str, head: &str, difference: &Difference) -> String {
    let (first_line, below) = lines.split_at(lines.find('\n').map_or(0, |at| at + 1));
    let has_parts_below = below
        .lines()
        .find(|line| !is_filler(line))
        .is_some_and(starts_entry);
    let is_in_braces = lines[head.len()..].trim_start().starts_with('{');
    if let (Some(Node::Map(old)), Some(Node::Map(new))) = (difference.old, difference.new)
        && has_parts_below
        && !is_in_braces
    {
        return format!("{first_line}{}", rewrite(below, old, new));
    }

    let mut written = match difference.new {
        None => String::new(),
        Some(value) if is_in_braces => format!("{head} {}\n", scalars::inline(value)),
        Some(Node::List(items))
            if !items.is_empty()
                && let Some(indent) = list_indent(below) =>
        {
            list(head, indent, items)
        }
        Some(value) => block(head, value),
    };

    let mut above = String::new();
    for comment in comments_of(lines) {
        // After a sentence, `#12` would be more of it.
        let may_follow =
            comment.start < first_line.len() && lines[comment.start..].starts_with("# ");
        if may_follow && let Some(line_end) = written.find('\n') {
            let gap_start = lines[..comment.start].trim_end().len();
            written.insert_str(line_end, &lines[gap_start..comment.end]);
        } else {
            above.push_str(&format!("{}{}\n", indent_of(head), &lines[comment]));
        }
    }
    above + &written
}

/// Lines with an alias cannot be read alone. An alias holds no `#`, so there one is a comment.
fn comments_of(lines: &str) -> Vec<Range<usize>> {
    let mut found = comments::find(lines, false);
    if !read_alone(lines, false).1 {
        found.retain(|comment| lines[..comment.start].ends_with(char::is_whitespace));
    }
    found
}

fn block(head: &str, value: &Node) -> String {
    let deeper = format!("{}{INDENT}", indent_of(head));
    match value {
        Node::Map(entries) if !entries.is_empty() => {
            let mut lines = format!("{head}\n");
            for (key, value) in entries {
                lines.push_str(&block(&format!("{deeper}{}:", scalars::text(key)), value));
            }
            lines
        }
        Node::List(items) if items.iter().any(|item| item.text().is_none()) => {
            list(head, &deeper, items)
        }
        _ => format!("{head} {}\n", scalars::inline(value)),
    }
}

fn list(head: &str, indent: &str, items: &[Node]) -> String {
    let mut lines = format!("{head}\n");
    for item in items {
        lines.push_str(&format!("{indent}- {}\n", scalars::inline(item)));
    }
    lines
}

/// That of the dashes, if the lines are a list.
fn list_indent(lines: &str) -> Option<&str> {
    let first = lines.lines().find(|line| !is_filler(line))?;
    first
        .trim_start()
        .starts_with("- ")
        .then(|| indent_of(first))
}

fn starts_entry(line: &str) -> bool {
    KEY.is_match(line)
}

fn is_filler(line: &str) -> bool {
    line.trim().is_empty() || line.trim_start().starts_with('#')
}

fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches(' ').len()]
}
