//! Settings of the right type that would still give a wrong site.

use super::folders::folder_path;
use super::{CONFIG_FILE, Config, Folder};
use crate::base::diagnostic::{Diagnostic, Problem, suggest};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use toml::de::DeTable;

/// `config` was read from `text`, which is parsed again for the place of each setting.
pub fn find(text: &str, config: &Config) -> Vec<Diagnostic> {
    let Ok(table) = DeTable::parse(text) else {
        return Vec::new();
    };
    let mut checker = Checker {
        table: table.get_ref(),
        problems: Vec::new(),
    };

    let languages = config.languages.iter().map(|language| language.tag());
    checker.check_no_repeats("languages", languages);
    checker.check_no_repeats("severities", config.severities.iter().map(String::as_str));
    checker.check_base_url(config);
    checker.check_components(config);
    checker.check_folders(config);
    checker.check_fields(config);
    checker.check_required(config);
    checker.problems
}

pub(super) struct Checker<'a> {
    table: &'a DeTable<'a>,
    problems: Vec<Diagnostic>,
}

impl Checker<'_> {
    fn check_no_repeats<'n>(&mut self, key: &str, names: impl Iterator<Item = &'n str>) {
        let mut seen = BTreeSet::new();
        for name in names {
            if !seen.insert(name.to_ascii_lowercase()) {
                self.report(&[key], format!("`{name}` is listed twice"));
            }
        }
    }

    /// Each page's path is appended to it.
    fn check_base_url(&mut self, config: &Config) {
        if let Some(url) = &config.base_url
            && url.as_str().contains(['?', '#'])
        {
            let message = "the site's address cannot have a `?` or `#` part";
            self.report(&["base_url"], message.into());
        }
    }

    /// Every name is tidy, and every name or alias means one component.
    fn check_components(&mut self, config: &Config) {
        let mut component_of_word = BTreeMap::new();
        for (name, component) in &config.components {
            let keys = ["components", name];
            let mut parts = name.split('/');
            if parts.any(|part| part.is_empty() || part.trim() != part) {
                let message =
                    format!("`{name}` has a stray slash or space; write it like `mysql/proxy`");
                self.report(&keys, message);
            }

            for word in component.aliases.iter().chain([name]) {
                if let Some(other) = component_of_word.insert(word.to_ascii_lowercase(), name)
                    && other != name
                {
                    self.report(&keys, format!("`{word}` names both `{other}` and `{name}`"));
                }
            }
        }
    }

    /// Every key means a folder of its own in `content/`.
    fn check_folders(&mut self, config: &Config) {
        let mut key_of_path = BTreeMap::new();
        for (key, folder) in &config.folders {
            let keys = ["folders", key];
            let Some(path) = folder_path(key) else {
                self.report(&keys, format!("`{key}` is not a folder in content/"));
                continue;
            };

            if let Some(other) = key_of_path.insert(path, key) {
                self.report(&keys, format!("`{other}` and `{key}` are the same folder"));
            }
            self.check_components_of_folder(key, folder, config);
        }
    }

    fn check_components_of_folder(&mut self, key: &str, folder: &Folder, config: &Config) {
        let Some(names) = &folder.component else {
            return;
        };

        for written in names.to_vec() {
            if config.component_meant(&written).is_some() {
                continue;
            }

            let message = format!("unknown component `{written}`");
            let span = self
                .span_of(&["folders", key, "component"])
                .or_else(|| self.span_of(&["folders", key, "components"]));
            let mut problem = Diagnostic::new(Problem::Configuration, CONFIG_FILE, message);
            if !config.components.is_empty() {
                let listed = config.components.keys().map(String::as_str);
                problem = problem.hint(suggest(&written, listed));
            }
            self.problems.push(problem.at(span));
        }
    }

    /// `keys` lead from the top of the file to the value that is wrong.
    pub fn report(&mut self, keys: &[&str], message: String) {
        let problem = Diagnostic::new(Problem::Configuration, CONFIG_FILE, message);
        self.problems.push(problem.at(self.span_of(keys)));
    }

    pub fn report_with_hint(&mut self, keys: &[&str], message: String, hint: &str) {
        let problem = Diagnostic::new(Problem::Configuration, CONFIG_FILE, message);
        self.problems
            .push(problem.at(self.span_of(keys)).hint(hint));
    }

    /// Reports at one item of the list that is the setting `key`.
    pub fn report_item(&mut self, key: &str, index: usize, message: String, hint: String) {
        let item = self
            .table
            .get(key)
            .and_then(|list| list.get_ref().get(index));
        let problem = Diagnostic::new(Problem::Configuration, CONFIG_FILE, message);
        self.problems
            .push(problem.at(item.map(|item| item.span())).hint(hint));
    }

    fn span_of(&self, keys: &[&str]) -> Option<Range<usize>> {
        let (first, nested) = keys.split_first()?;
        let mut value = self.table.get(*first)?;
        for key in nested {
            value = value.get_ref().get(*key)?;
        }
        Some(value.span())
    }
}
