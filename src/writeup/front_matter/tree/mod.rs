//! YAML and TOML as one tree, with numbers as they were typed: version 1.20 is not 1.2.

mod seed;
mod yaml;

use super::split::Header;
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::sources::config::toml_problem;
use serde_json::Value;
use std::collections::BTreeSet;
use toml::de::{DeTable, DeValue};

const TOO_DEEP: &str = "the front matter nests too deeply";

#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    Null,
    Text(String),
    /// A number or a boolean, as typed.
    Literal(String),
    List(Vec<Node>),
    /// In the order written, duplicates included.
    Map(Vec<(String, Node)>),
}

impl Node {
    /// `None` unless it is a single value.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) | Self::Literal(text) => Some(text.trim()),
            _ => None,
        }
    }

    pub fn to_json(&self) -> Value {
        match self {
            Self::Null => Value::Null,
            Self::Text(text) => text.as_str().into(),
            Self::Literal(text) => literal_to_json(text),
            Self::List(items) => items.iter().map(Self::to_json).collect(),
            Self::Map(entries) => entries
                .iter()
                .map(|(key, value)| (key, value.to_json()))
                .collect(),
        }
    }
}

/// A number or a boolean if JSON would write it as it was typed, and otherwise text, as `1.20` is.
fn literal_to_json(typed: &str) -> Value {
    if let Ok(value) = typed.parse::<Value>() {
        let written = value.to_string();
        if written == typed {
            return value;
        }
    }
    typed.into()
}

impl Header<'_> {
    /// The top-level keys and their values. None, if the syntax is wrong.
    pub fn entries(&self, problems: &mut Vec<Diagnostic>) -> Vec<(String, Node)> {
        let tree = if self.is_toml {
            parse_toml(self)
        } else {
            yaml::parse(self, problems)
        };

        match tree {
            Ok(Node::Map(entries)) => return with_defaults_merged(entries),
            Ok(Node::Null) => {}
            Ok(_) => {
                let message = "the front matter is not a list of `key: value` lines";
                problems.push(self.problem(message).at(self.in_file(0..0)));
            }
            Err(problem) => problems.push(problem),
        }
        Vec::new()
    }
}

/// The entries of a text that has no delimiters, and whether it was written without a slip.
pub fn read_alone(text: &str, is_toml: bool) -> (Vec<(String, Node)>, bool) {
    let mut problems = Vec::new();
    let entries = Header {
        file: "",
        text,
        range: 0..text.len(),
        is_toml,
        body_start: 0,
    }
    .entries(&mut problems);
    (entries, problems.is_empty())
}

/// YAML's `<<: *defaults` gives the keys that are not written out.
fn with_defaults_merged(written: Vec<(String, Node)>) -> Vec<(String, Node)> {
    let mut entries = Vec::with_capacity(written.len());
    let mut default_maps = Vec::new();
    for (key, value) in written {
        match value {
            Node::Map(defaults) if key == "<<" => default_maps.push(defaults),
            value => entries.push((key, value)),
        }
    }

    for defaults in default_maps {
        let known: BTreeSet<String> = entries.iter().map(|(key, _)| key.clone()).collect();
        entries.extend(defaults.into_iter().filter(|(key, _)| !known.contains(key)));
    }
    entries
}

fn parse_toml(header: &Header) -> Result<Node, Diagnostic> {
    let error = match DeTable::parse(header.source()) {
        Ok(table) => return Ok(from_toml_table(table.get_ref())),
        Err(error) => error,
    };

    let problem = if error.message().contains("recursion") {
        header.problem(TOO_DEEP)
    } else {
        toml_problem(Problem::FrontMatter, header.file, header.source(), &error)
    };
    Err(problem.at(header.in_file(error.span().unwrap_or(0..0))))
}

fn from_toml(value: &DeValue) -> Node {
    match value {
        DeValue::String(text) => Node::Text(text.to_string()),
        DeValue::Integer(number) => Node::Literal(number.to_string()),
        DeValue::Float(number) => Node::Literal(number.to_string()),
        DeValue::Boolean(flag) => Node::Literal(flag.to_string()),
        DeValue::Datetime(moment) => Node::Text(moment.to_string()),
        DeValue::Array(items) => {
            Node::List(items.iter().map(|item| from_toml(item.get_ref())).collect())
        }
        DeValue::Table(table) => from_toml_table(table),
    }
}

fn from_toml_table(table: &DeTable) -> Node {
    let mut entries = Vec::new();
    for (key, value) in table {
        entries.push((key.get_ref().to_string(), from_toml(value.get_ref())));
    }
    Node::Map(entries)
}
