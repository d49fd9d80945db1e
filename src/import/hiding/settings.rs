//! A generator's own settings, from TOML, YAML or JSON.
//!
//! Front matter is mended where it has slips. Settings are not: the line that a guess gets wrong
//! may be the one that hides a folder.

use crate::base::paths::split_extension;
use crate::import::files;
use crate::import::front_matter::entries;
use crate::sources::read_bytes;
use encoding_rs::Encoding;
use serde::Deserialize;
use serde_json::{Map, Value};
use std::fmt;
use std::path::Path;

/// The name of a file or a key without which it is not known what the site hid.
pub struct Unreadable(pub String);

impl Unreadable {
    pub fn new(name: &str) -> Self {
        Self(name.into())
    }
}

impl fmt::Display for Unreadable {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let name = &self.0;
        write!(
            formatter,
            "`{name}`, which may hide them and cannot be read"
        )
    }
}

/// Reads files by their paths from the blog's root.
pub struct SettingsReader<'a> {
    pub root: &'a Path,
    pub encoding: Option<&'static Encoding>,
}

impl SettingsReader<'_> {
    /// A link that leads nowhere counts, so that it is reported as unreadable.
    pub fn has(&self, name: &str) -> bool {
        self.root.join(name).symlink_metadata().is_ok()
    }

    pub fn text(&self, name: &str) -> Result<String, Unreadable> {
        read_bytes(&self.root.join(name), name)
            .and_then(|bytes| files::decode(&bytes, name, self.encoding))
            .map_err(|_| Unreadable::new(name))
    }

    /// A table with keys in lower case, or null if the file is empty.
    pub fn table(&self, name: &str) -> Result<Value, Unreadable> {
        let text = self.text(name)?;
        let parsed = match &*split_extension(name).1.to_ascii_lowercase() {
            _ if text.trim().is_empty() => Some(Value::Null),
            "toml" => entries::toml_table(&text).map(|table| table.to_json()),
            "json" => serde_json::from_str(&text).ok(),
            _ => first_yaml_document(&text),
        };
        match parsed {
            Some(table @ (Value::Object(_) | Value::Null)) => Ok(normalized(table)),
            _ => Err(Unreadable::new(name)),
        }
    }

    /// The table of the first of these files that exists, or null.
    pub fn first_table(&self, names: &[&str]) -> Result<Value, Unreadable> {
        match names.iter().find(|name| self.has(name)) {
            Some(name) => self.table(name),
            None => Ok(Value::Null),
        }
    }
}

/// Settings that are written like front matter end with a `---`, which starts a second document.
fn first_yaml_document(text: &str) -> Option<Value> {
    match serde_yaml::Deserializer::from_str(text).next() {
        Some(document) => {
            // A tag, as in MkDocs's `!ENV NAME`, becomes a table, which no known key accepts.
            let with_tags = serde_yaml::Value::deserialize(document).ok()?;
            serde_json::to_value(with_tags).ok()
        }
        None => Some(Value::Null),
    }
}

/// With keys in lower case, as Hugo compares them, and with YAML's `<<` merged in.
pub fn normalized(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(normalized).collect(),
        Value::Object(members) => {
            let mut table = Map::new();
            for (key, value) in members {
                table.insert(key.to_lowercase(), normalized(value));
            }

            let merged = table.remove("<<").unwrap_or_default();
            for (key, value) in items(&merged).iter().flat_map(members_of) {
                table.entry(key).or_insert_with(|| value.clone());
            }
            Value::Object(table)
        }
        scalar => scalar,
    }
}

/// The items of a list. A single value is a list of one.
pub fn items(value: &Value) -> &[Value] {
    match value {
        Value::Null => &[],
        Value::Array(items) => items,
        single => std::slice::from_ref(single),
    }
}

pub fn members_of(table: &Value) -> impl Iterator<Item = (&String, &Value)> {
    table.as_object().into_iter().flatten()
}

/// The text or the list of texts under a key, which is spelt as the generator's manual spells it.
pub fn texts(table: &Value, key: &str) -> Result<Vec<String>, Unreadable> {
    let mut texts = Vec::new();
    for item in items(&table[key.to_lowercase()]) {
        match item {
            Value::Null => {}
            Value::String(text) if text.is_empty() => {}
            Value::String(text) => texts.push(text.clone()),
            // YAML makes a number of a folder named 2019.
            Value::Number(number) => texts.push(number.to_string()),
            _ => return Err(Unreadable::new(key)),
        }
    }
    Ok(texts)
}

/// The folder under a key, without `./` or a final `/`.
pub fn folder(table: &Value, key: &str) -> Result<Option<String>, Unreadable> {
    let Some(written) = texts(table, key)?.pop() else {
        return Ok(None);
    };
    // One above the root holds no file of ours, and as written it matches none.
    Ok(Some(
        crate::base::paths::joined("", &written).unwrap_or(written),
    ))
}

/// `None` if it is not set, or is neither true nor false.
pub fn flag(value: &Value) -> Option<bool> {
    match value {
        Value::Bool(flag) => Some(*flag),
        // Ruby's YAML has more words for them than ours.
        Value::String(word) => match &*word.to_lowercase() {
            "true" | "yes" | "on" => Some(true),
            "false" | "no" | "off" => Some(false),
            _ => None,
        },
        _ => None,
    }
}
