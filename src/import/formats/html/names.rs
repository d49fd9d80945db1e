//! The lists in `names.toml`.

use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::LazyLock;

pub static NAMES: LazyLock<Names> =
    LazyLock::new(|| toml::from_str(include_str!("names.toml")).expect("valid names"));

#[derive(Deserialize)]
pub struct Names {
    pub content: Vec<String>,
    pub chrome: Vec<String>,
    pub margins: Vec<String>,
    pub comments: Vec<String>,
    pub folds: Vec<String>,
    pub date_meta: Vec<String>,
    pub author_meta: Vec<String>,
    pub tag_meta: Vec<String>,
    pub months: Vec<String>,
    pub confluence: Confluence,
}

#[derive(Deserialize)]
pub struct Confluence {
    pub chrome: Vec<String>,
    pub plain_macros: Vec<String>,
    pub live_macros: BTreeMap<String, String>,
    pub callouts: BTreeMap<String, String>,
    pub languages: BTreeMap<String, String>,
    pub emoticons: BTreeMap<String, String>,
}
