//! What front matter should hold after some changes, whatever its syntax.

use super::Fault;
use crate::base::diagnostic::suggest;
use crate::privacy::secrets::MASK;
use crate::sources::config::{OwnFields, Vocabulary};
use crate::writeup::front_matter::{FIELDS, Node, canonical};
use serde_json::{Map, Value};

pub type Entries = [(String, Node)];

const SUMMARY: &str = "summary";

/// `masked` is `written` as a build shows it. Keys keep their spelling, and new ones come last.
pub fn merged(
    written: &Entries,
    masked: &Entries,
    changes: &Map<String, Value>,
    own: &OwnFields,
    faults: &mut Vec<Fault>,
) -> Vec<(String, Node)> {
    let mut known: Vec<&str> = FIELDS.iter().map(|field| field.key).collect();
    known.extend(own.iter().map(|field| field.name.as_str()));

    let mut entries = written.to_vec();
    for (key, value) in by_canonical_key(changes, faults) {
        if let Some(field) = own.named(&key) {
            set(&mut entries, masked, &field.name, value, faults);
        } else if !known.contains(&key.as_str()) {
            faults.push(unknown_key(&key, &known));
        } else if is_finding(&key) && !value.is_null() {
            set_finding(&mut entries, masked, &key, value, faults);
        } else {
            set(&mut entries, masked, &key, value, faults);
        }
    }
    entries
}

/// The value of a key, however it is spelt.
fn value_of<'a>(entries: &'a Entries, key: &str) -> Option<&'a Node> {
    position(entries, key).map(|at| &entries[at].1)
}

fn position(entries: &Entries, key: &str) -> Option<usize> {
    let key = canonical(key);
    entries.iter().position(|entry| canonical(&entry.0) == key)
}

fn by_canonical_key<'a>(
    changes: &'a Map<String, Value>,
    faults: &mut Vec<Fault>,
) -> Vec<(String, &'a Value)> {
    let mut keyed = Vec::new();
    for (typed, value) in changes {
        let key = canonical(typed);
        if keyed.iter().any(|(earlier, _)| *earlier == key) {
            faults.push(Fault::new(format!("duplicate key `{typed}`"), "keep one"));
        } else {
            keyed.push((key, value));
        }
    }
    keyed
}

fn unknown_key(key: &str, known: &[&str]) -> Fault {
    let hint = match key.split_once(['.', '_']) {
        Some((finding, part)) if is_finding(finding) => {
            format!(r#"write "{finding}": {{"{part}": …}}"#)
        }
        _ => suggest(key, known.iter().copied()),
    };
    Fault::new(format!("unknown key `{key}`"), hint)
}

fn is_finding(key: &str) -> bool {
    Vocabulary::ALL.iter().any(|known| known.name() == key)
}

/// Changes the parts that `value` names, and keeps the others. Text alone is the summary.
fn set_finding(
    entries: &mut Vec<(String, Node)>,
    masked: &Entries,
    key: &str,
    value: &Value,
    faults: &mut Vec<Fault>,
) {
    let changes = match value {
        Value::Object(changes) => changes.clone(),
        summary => Map::from_iter([(SUMMARY.into(), summary.clone())]),
    };

    let old = value_of(entries, key);
    let masked_parts = parts_of(value_of(masked, key));
    let mut parts = parts_of(old);
    for (part, value) in by_canonical_key(&changes, faults) {
        set(&mut parts, &masked_parts, &part, value, faults);
    }
    if parts == parts_of(old) {
        return;
    }

    let was_table = matches!(old, Some(Node::Map(_)));
    let finding = match &parts[..] {
        [] => None,
        [(part, summary)] if part == SUMMARY && !was_table => Some(summary.clone()),
        _ => Some(Node::Map(parts)),
    };
    put(entries, key, finding);
}

fn parts_of(finding: Option<&Node>) -> Vec<(String, Node)> {
    match finding {
        None | Some(Node::Null) => Vec::new(),
        Some(Node::Map(parts)) => parts.clone(),
        Some(summary) if summary.text() == Some("") => Vec::new(),
        Some(summary) => vec![(SUMMARY.into(), summary.clone())],
    }
}

fn set(
    entries: &mut Vec<(String, Node)>,
    masked: &Entries,
    key: &str,
    value: &Value,
    faults: &mut Vec<Fault>,
) {
    if value.is_null() {
        put(entries, key, None);
        return;
    }

    // A blank is no answer. And what was shown, sent back, leaves a credential under its mask.
    let new = node_from(value);
    let is_as_shown = value_of(masked, key).is_some_and(|shown| says_the_same(shown, &new));
    if new.text() == Some("") || is_as_shown {
        return;
    }

    // An excerpt may end halfway through a mask.
    if value.to_string().contains(|ch| MASK.contains(ch)) {
        let message = format!("the new `{key}` holds a masked credential");
        faults.push(Fault::new(message, format!("word it without {MASK}")));
        return;
    }
    put(entries, key, Some(new));
}

fn put(entries: &mut Vec<(String, Node)>, key: &str, value: Option<Node>) {
    match (position(entries, key), value) {
        (Some(at), Some(value)) => entries[at].1 = value,
        (Some(at), None) => drop(entries.remove(at)),
        (None, Some(value)) => entries.push((key.into(), value)),
        (None, None) => {}
    }
}

/// Leaves out the nulls within, which say nothing and which TOML cannot write.
fn node_from(value: &Value) -> Node {
    match value {
        Value::Null => Node::Null,
        Value::String(text) => Node::Text(text.trim().replace("\r\n", "\n")),
        Value::Bool(_) | Value::Number(_) => Node::Literal(value.to_string()),
        Value::Array(items) => {
            let given = items.iter().filter(|item| !item.is_null());
            Node::List(given.map(node_from).collect())
        }
        Value::Object(members) => {
            let given = members.iter().filter(|(_, value)| !value.is_null());
            Node::Map(
                given
                    .map(|(key, value)| (key.clone(), node_from(value)))
                    .collect(),
            )
        }
    }
}

/// Whether the reader would make the same of both. To it, one value is a list of one.
fn says_the_same(a: &Node, b: &Node) -> bool {
    match (a, b) {
        (Node::Map(a), Node::Map(b)) => have_same_entries(a, b),
        (Node::List(a), Node::List(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| says_the_same(a, b))
        }
        (Node::List(items), one) | (one, Node::List(items)) => {
            matches!(&items[..], [item] if says_the_same(item, one))
        }
        (Node::Map(_), _) | (_, Node::Map(_)) => false,
        _ => a.text() == b.text(),
    }
}

/// In any order.
pub fn have_same_entries(a: &Entries, b: &Entries) -> bool {
    a.len() == b.len()
        && a.iter().all(|(key, value)| {
            let mut namesakes = b.iter().filter(|other| other.0 == *key);
            namesakes.any(|other| says_the_same(value, &other.1))
        })
}

/// How one key, as it is spelt, differs between two sets of entries.
pub struct Difference<'a> {
    pub key: &'a str,
    pub old: Option<&'a Node>,
    pub new: Option<&'a Node>,
}

pub fn differences<'a>(old: &'a Entries, new: &'a Entries) -> Vec<Difference<'a>> {
    let mut found: Vec<Difference> = Vec::new();
    for (key, _) in old.iter().chain(new) {
        let difference = Difference {
            key,
            old: spelt(old, key),
            new: spelt(new, key),
        };
        if difference.old != difference.new && found.iter().all(|other| other.key != key) {
            found.push(difference);
        }
    }
    found
}

fn spelt<'a>(entries: &'a Entries, key: &str) -> Option<&'a Node> {
    let entry = entries.iter().find(|entry| entry.0 == key)?;
    Some(&entry.1)
}
