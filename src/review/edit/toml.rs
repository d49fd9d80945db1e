//! Rewriting the TOML keys that change, whether they are dotted, inline or under a `[heading]`.

use super::comments;
use super::merge::{Entries, differences};
use crate::writeup::front_matter::Node;
use toml_edit::{DocumentMut, InlineTable, Item, TableLike, Value};

/// `source` holds `old`.
pub fn rewrite(source: &str, old: &Entries, new: &Entries) -> Option<String> {
    let mut document: DocumentMut = source.parse().ok()?;
    update(document.as_table_mut(), old, new);
    let mut edited = document.to_string();

    // The library drops the comments above a key that goes, and those within a list.
    let mut kept = comment_texts(&edited);
    for comment in comment_texts(source) {
        match kept.iter().position(|other| *other == comment) {
            Some(at) => drop(kept.remove(at)),
            None => edited.push_str(&format!("{comment}\n")),
        }
    }
    Some(edited)
}

fn comment_texts(source: &str) -> Vec<String> {
    let found = comments::find(source, true).into_iter();
    found.map(|range| source[range].to_owned()).collect()
}

fn update(table: &mut dyn TableLike, old: &Entries, new: &Entries) {
    for difference in differences(old, new) {
        let Some(value) = difference.new else {
            table.remove(difference.key);
            continue;
        };
        let Some(item) = table.get_mut(difference.key) else {
            table.insert(difference.key, Item::Value(to_toml(value)));
            continue;
        };

        if let (Some(Node::Map(old)), Node::Map(new)) = (difference.old, value)
            && let Some(parts) = item.as_table_like_mut()
        {
            update(parts, old, new);
            // The space before the closing brace belongs to what was the last value.
            if let Some(inline) = item.as_inline_table_mut() {
                inline.fmt();
            }
            continue;
        }

        let mut replacement = to_toml(value);
        if let Some(replaced) = item.as_value() {
            *replacement.decor_mut() = replaced.decor().clone();
        }
        *item = Item::Value(replacement);
    }
}

fn to_toml(node: &Node) -> Value {
    match node {
        Node::Null => "".into(),
        Node::Text(text) => on_one_line(text),
        Node::Literal(literal) => literal.parse().unwrap_or_else(|_| literal.into()),
        Node::List(items) => items.iter().map(to_toml).collect(),
        Node::Map(entries) => {
            let members = entries.iter().map(|(key, value)| (key, to_toml(value)));
            members.collect::<InlineTable>().into()
        }
    }
}

/// On several lines, a text could have one of `+++`. Nearly every JSON string is a TOML string.
fn on_one_line(text: &str) -> Value {
    let quoted = serde_json::Value::from(text).to_string();
    quoted.parse().unwrap_or_else(|_| text.into())
}
