//! What MkDocs leaves out: all beside `docs_dir`, and what `exclude_docs`, `draft_docs` or the
//! `exclude` plug-in name.

use super::clock::Clock;
use super::glob::{Dialect, Glob};
use super::settings::{SettingsReader, Unreadable, folder, items, members_of, texts};
use super::{Reason, Rules, below};
use crate::import::files::File;
use crate::import::layout::MKDOCS_SETTINGS;
use crate::import::post::Post;
use regex::Regex;
use serde_json::Value;

/// Plug-ins that hide or lock pages, by settings that are not read here.
const HIDING_PLUGINS: [&str; 3] = ["file-filter", "encryptcontent", "meta-manager"];

pub struct MkDocs {
    docs_folder: String,
    lists: Vec<(Reason, IgnoreList)>,
    plugin_globs: Vec<Glob>,
    plugin_patterns: Vec<Regex>,
}

impl MkDocs {
    pub fn read(reader: &SettingsReader) -> Result<Self, Unreadable> {
        let settings = reader.first_table(&MKDOCS_SETTINGS)?;
        if !settings["inherit"].is_null() {
            return Err(Unreadable::new("INHERIT"));
        }

        let excluded = format!(
            "/templates/\n{}",
            texts(&settings, "exclude_docs")?.join("\n")
        );
        let drafts = texts(&settings, "draft_docs")?.join("\n");
        let mut rules = Self {
            docs_folder: folder(&settings, "docs_dir")?.unwrap_or("docs".into()),
            lists: vec![
                (
                    "`exclude_docs`",
                    IgnoreList::new(&excluded, "exclude_docs")?,
                ),
                ("`draft_docs`", IgnoreList::new(&drafts, "draft_docs")?),
            ],
            plugin_globs: Vec::new(),
            plugin_patterns: Vec::new(),
        };

        // Plug-ins are a list of names and of tables, or one table.
        for plugin in items(&settings["plugins"]) {
            rules.add_plugin(plugin.as_str().unwrap_or_default(), &Value::Null)?;
            for (name, options) in members_of(plugin) {
                rules.add_plugin(name, options)?;
            }
        }
        Ok(rules)
    }

    fn add_plugin(&mut self, name: &str, options: &Value) -> Result<(), Unreadable> {
        if HIDING_PLUGINS.contains(&name) {
            return Err(Unreadable::new(name));
        }
        if name == "exclude" {
            self.plugin_globs = Glob::list(options, "glob", Dialect::Fnmatch)?;
            for pattern in texts(options, "regex")? {
                let anchored = Regex::new(&format!("^(?:{pattern})"));
                self.plugin_patterns
                    .push(anchored.map_err(|_| Unreadable::new("regex"))?);
            }
        }
        Ok(())
    }
}

impl Rules for MkDocs {
    fn excludes(&self, file: &File) -> Option<Reason> {
        let Some(path) = below(&self.docs_folder, &file.old_name) else {
            return Some("being outside `docs_dir`");
        };
        if let Some((reason, _)) = self.lists.iter().find(|(_, list)| list.ignores(path)) {
            return Some(reason);
        }

        let is_excluded = self.plugin_globs.iter().any(|glob| glob.matches(path))
            || self
                .plugin_patterns
                .iter()
                .any(|pattern| pattern.is_match(path));
        is_excluded.then_some("the `exclude` plug-in")
    }

    fn hides(&self, _: &Post, _: &Clock) -> Option<Reason> {
        None
    }
}

/// Patterns as in `.gitignore`, of which the last that matches decides.
struct IgnoreList(Vec<Pattern>);

struct Pattern {
    glob: Glob,
    is_exception: bool,
}

impl IgnoreList {
    fn new(lines: &str, key: &str) -> Result<Self, Unreadable> {
        let mut patterns = Vec::new();
        for line in lines.lines() {
            // MkDocs's manual puts a comment after a pattern, too.
            let line = line.split(" #").next().unwrap_or(line).trim();
            if line.is_empty() || line.starts_with('#') {
                continue;
            }

            let written = line.strip_prefix('!').unwrap_or(line);
            let is_anchored = written.trim_end_matches('/').contains('/');
            let source = if is_anchored {
                written.into()
            } else {
                format!("**/{written}")
            };
            patterns.push(Pattern {
                glob: Glob::new(&source, Dialect::Micromatch).ok_or(Unreadable::new(key))?,
                is_exception: written != line,
            });
        }
        Ok(Self(patterns))
    }

    fn ignores(&self, path: &str) -> bool {
        let mut latest_first = self.0.iter().rev();
        let deciding = latest_first.find(|pattern| pattern.glob.covers(path));
        deciding.is_some_and(|pattern| !pattern.is_exception)
    }
}
