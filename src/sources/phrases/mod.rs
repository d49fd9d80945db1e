//! The words by which a write-up is understood: `phrases/*.toml`, to which a site's own files add.

mod actions;
mod cues;
mod finder;
mod headings;
mod typing;

pub use actions::{ActionField, ActionValue, ActionWords};
pub use cues::{CueSet, Cues};
pub use finder::Finder;
pub use headings::{Headings, Label, Meaning, Topic};
pub use typing::{KindFile, ProductFile};

use super::Overlay;
use super::config::toml_problem;
use super::labels::Labels;
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::hash;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;

/// What a line or a row at the top of a text may state.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FactName {
    Severity,
    Status,
    Component,
    Began,
    Detected,
    Mitigated,
    Resolved,
}

/// What a register's column may hold, beside facts and what headings name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ColumnName {
    Title,
    Id,
    Tags,
    Authors,
    /// When the row was written.
    Created,
    /// These words end the name of a column that is about another.
    Qualifiers,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct FactFile {
    names: BTreeMap<FactName, Vec<String>>,
    columns: BTreeMap<ColumnName, Vec<String>>,
    statuses: BTreeMap<String, Vec<String>>,
}

pub struct Phrases {
    pub headings: Headings,
    pub cues: Cues,
    pub actions: ActionWords,
    /// For each of these two, the built-in file and then the site's.
    pub kinds: Vec<KindFile>,
    pub products: Vec<ProductFile>,
    facts: FxHashMap<String, FactName>,
    columns: FxHashMap<String, ColumnName>,
    statuses: FxHashMap<String, String>,
    /// Changes with any of the files.
    pub(super) key: u64,
}

impl Phrases {
    pub(super) fn load(folder: &Overlay, labels: &Labels) -> Result<Self, Diagnostic> {
        let mut key = 0;
        let headings = Headings::new(layers(folder, "headings.toml", &mut key)?);
        let cues = Cues::new(layers(folder, "cues.toml", &mut key)?)?;
        let actions = ActionWords::new(layers(folder, "actions.toml", &mut key)?);
        let kinds = layers(folder, "kinds.toml", &mut key)?;
        typing::check_kinds(&kinds, labels)?;
        let products = layers(folder, "products.toml", &mut key)?;

        let mut facts = FxHashMap::default();
        let mut columns = FxHashMap::default();
        let mut statuses = FxHashMap::default();
        for file in layers::<FactFile>(folder, "facts.toml", &mut key)? {
            for (fact, names) in file.names {
                facts.extend(names.iter().map(|name| (plain_name(name), fact)));
            }
            for (column, names) in file.columns {
                columns.extend(names.iter().map(|name| (plain_name(name), column)));
            }
            for (status, words) in file.statuses {
                statuses.extend(words.iter().map(|word| (plain_name(word), status.clone())));
            }
        }

        Ok(Self {
            headings,
            cues,
            actions,
            kinds,
            products,
            facts,
            columns,
            statuses,
            key,
        })
    }

    /// The name of the status that a word such as 已恢复 stands for.
    pub fn status_named(&self, word: &str) -> Option<&str> {
        self.statuses.get(&plain_name(word)).map(String::as_str)
    }

    pub fn column_named(&self, name: &str) -> Option<ColumnName> {
        let column = *self.columns.get(&plain_name(name))?;
        (column != ColumnName::Qualifiers).then_some(column)
    }

    /// As 原因分类 is about 原因.
    pub fn is_about_another_column(&self, name: &str) -> bool {
        let name = plain_name(name);
        let mut columns = self.columns.iter();
        columns.any(|(word, &column)| column == ColumnName::Qualifiers && name.ends_with(word))
    }

    pub fn fact_named(&self, name: &str) -> Option<FactName> {
        const MAX_NAME_BYTES: usize = 64;
        if name.len() > MAX_NAME_BYTES {
            return None;
        }
        self.facts.get(&plain_name(name)).copied()
    }
}

/// Without ornaments, spaces or a remark: `■ Start Time (JST)` gives `starttime`.
fn plain_name(name: &str) -> String {
    let before_remark = name.split(['(', '（']).next().unwrap_or(name);
    before_remark
        .to_lowercase()
        .replace(|ch: char| !ch.is_alphabetic(), "")
}

/// The built-in file and then the site's. Their texts are added to `key`.
fn layers<T: DeserializeOwned>(
    folder: &Overlay,
    name: &str,
    key: &mut u64,
) -> Result<Vec<T>, Diagnostic> {
    let file = format!("{}/{name}", folder.folder);
    let mut layers = Vec::new();
    for text in folder.layers(name)? {
        *key = hash::of(&(*key, &text));
        match toml::from_str(&text) {
            Ok(layer) => layers.push(layer),
            Err(error) => return Err(toml_problem(Problem::Configuration, &file, &text, &error)),
        }
    }
    Ok(layers)
}
