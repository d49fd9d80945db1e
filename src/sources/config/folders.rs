//! `[folders."db/mysql"]`: what the write-ups below a folder of `content/` need not say themselves.

use super::{CONFIG_FILE, Config, PageKind};
use crate::base::diagnostic::{Diagnostic, Problem, suggest};
use crate::base::paths::{folders_above, joined, on_disk};
use crate::sources::{CONTENT_FOLDER, Content, read_text};
use crate::text::names::{split_names, tidy_component};
use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;
use toml::de::DeTable;
use unicode_normalization::UnicodeNormalization;

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Folder {
    /// For write-ups that name none. The nearest folder's counts.
    #[serde(alias = "components")]
    pub component: Option<Names>,
    /// For write-ups that state none. The nearest folder's counts.
    pub kind: Option<PageKind>,
    /// Added to those of the write-up, and of the folders above.
    #[serde(alias = "tag")]
    pub tags: Option<Names>,
}

/// One name, or a list of them.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = "expected text in quotes, or a list of texts in [ ]"
)]
pub enum Names {
    Text(String),
    List(Vec<String>),
}

impl Names {
    pub fn to_vec(&self) -> Vec<String> {
        match self {
            Self::Text(text) => split_names(text, false),
            Self::List(items) => items
                .iter()
                .flat_map(|item| split_names(item, true))
                .collect(),
        }
    }
}

/// What all the folders above one write-up give it.
#[derive(Debug, Default)]
pub struct FolderDefaults {
    pub components: Vec<String>,
    pub kind: Option<PageKind>,
    /// The outermost folder's first. One may come twice.
    pub tags: Vec<String>,
}

impl Config {
    /// `name` is a write-up's path below `content/`.
    pub fn folder_defaults(&self, name: &str) -> FolderDefaults {
        let name: String = name.nfc().collect();
        let mut above = Vec::new();
        for (key, folder) in &self.folders {
            if let Some(path) = folder_path(key)
                && (path.is_empty() || folders_above(&name).any(|above| above == path))
            {
                above.push((path, folder));
            }
        }
        above.sort_by_key(|(path, _)| path.len());

        let mut defaults = FolderDefaults::default();
        for (_, folder) in above {
            if let Some(names) = &folder.component {
                defaults.components = self.components_meant(names);
            }
            if let Some(names) = &folder.tags {
                defaults.tags.extend(names.to_vec());
            }
            defaults.kind = folder.kind.or(defaults.kind);
        }
        defaults
    }

    fn components_meant(&self, names: &Names) -> Vec<String> {
        let mut components: Vec<String> = Vec::new();
        for written in names.to_vec() {
            if let Some(name) = self.component_meant(&written)
                && !components.iter().any(|had| had.eq_ignore_ascii_case(&name))
            {
                components.push(name);
            }
        }
        components
    }

    /// `None` if the site lists its components, and this is not one of them.
    pub(super) fn component_meant(&self, written: &str) -> Option<String> {
        let name = tidy_component(written);
        if self.components.is_empty() && !name.is_empty() {
            return Some(name);
        }

        let narrow: String = name.nfkc().collect();
        self.component_named(&name)
            .or_else(|| self.component_named(&narrow))
    }
}

/// A key of `[folders]` as the names of write-ups have it: `./db\mysql/` gives `db/mysql`, and `.`
/// the empty path. `None` if it leads out of `content/`.
pub(super) fn folder_path(key: &str) -> Option<String> {
    joined("", &key.nfc().collect::<String>())
}

/// The folders that have defaults and do not exist. They do not stop a build: Git drops a folder
/// with its last file, and an import may be about to make it.
pub fn unknown_folders(root: &Path, config: &Config, content: &Content) -> Vec<Diagnostic> {
    if config.folders.is_empty() {
        return Vec::new();
    }

    let mut known = BTreeSet::new();
    for file in &content.writeups {
        known.extend(folders_above(&file.name));
    }

    let mut problems = Vec::new();
    for key in config.folders.keys() {
        let path = folder_path(key).unwrap_or_default();
        if exists(root, &path, &known) {
            continue;
        }

        let message = format!("there is no folder `{path}` in {CONTENT_FOLDER}/");
        let problem = Diagnostic::new(Problem::UnknownFolder, CONFIG_FILE, message);
        problems.push(problem.at(span_of(root, key)).hint(hint(&path, &known)));
    }
    problems
}

/// `known` has the folders with write-ups in them.
fn exists(root: &Path, path: &str, known: &BTreeSet<&str>) -> bool {
    if known.contains(path) {
        return true;
    }

    // Windows and macOS would find `db` as `DB`, though its write-ups get nothing from that key.
    let lower = path.to_lowercase();
    let is_in_other_case = known.iter().any(|folder| folder.to_lowercase() == lower);
    !is_in_other_case && on_disk(&root.join(CONTENT_FOLDER), path).is_dir()
}

fn hint(path: &str, known: &BTreeSet<&str>) -> String {
    if path.split('/').next() == Some(CONTENT_FOLDER) {
        format!("give the path below {CONTENT_FOLDER}/, or \".\" for all of it")
    } else if known.is_empty() {
        "make the folder, or remove its table".into()
    } else {
        suggest(path, known.iter().copied())
    }
}

fn span_of(root: &Path, key: &str) -> Option<Range<usize>> {
    let text = read_text(&root.join(CONFIG_FILE), CONFIG_FILE).ok()?;
    let table = DeTable::parse(&text).ok()?;
    let folders = table.get_ref().get("folders")?;
    Some(folders.get_ref().get(key)?.span())
}
