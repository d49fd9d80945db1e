//! The interface's words in four languages: `locales/*.toml`, under a site's own files.

use super::config::{Config, Vocabulary, toml_problem};
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::text::language::Language;
use crate::text::moment::Moment;
use jiff::civil::Date;
use serde::Serialize;
use std::borrow::Cow;
use std::collections::BTreeMap;
use unicode_normalization::UnicodeNormalization;

/// Sections, each with its labels.
pub type Sections = BTreeMap<String, BTreeMap<String, String>>;

/// The labels of every language, in the order of [`Language::ALL`].
#[derive(Default, Serialize)]
pub struct Labels([Sections; Language::ALL.len()]);

/// Some or all of one language's labels, as TOML.
pub struct LocaleFile {
    pub language: Language,
    /// What messages call it.
    pub name: String,
    pub text: Cow<'static, str>,
}

impl Labels {
    /// A later file needs only the labels that it changes. Those in `config` come last.
    pub fn parse(files: &[LocaleFile], config: &Config) -> Result<Self, Diagnostic> {
        let mut labels = Self::default();
        for file in files {
            let sections: Sections = toml::from_str(&file.text).map_err(|error| {
                toml_problem(Problem::Configuration, &file.name, &file.text, &error)
            })?;
            for (section, entries) in sections {
                labels.section_mut(file.language, section).extend(entries);
            }
        }

        for language in Language::ALL {
            for (vocabulary, kinds) in &config.kinds {
                let section = labels.section_mut(language, vocabulary.name().into());
                for (kind, label) in kinds {
                    section.insert(kind.clone(), label.get(language).to_owned());
                }
            }
            for field in config.fields.iter() {
                let section = labels.section_mut(language, "field".into());
                section.insert(field.name.clone(), field.label_in(language).into());
            }
        }
        Ok(labels)
    }

    fn section_mut(&mut self, language: Language, name: String) -> &mut BTreeMap<String, String> {
        self.0[language as usize].entry(name).or_default()
    }

    pub fn of(&self, language: Language) -> Locale<'_> {
        Locale(&self.0[language as usize])
    }

    /// The kinds that front matter may name: the built-in ones and the site's.
    pub fn kinds(&self, vocabulary: Vocabulary) -> impl Iterator<Item = &str> {
        self.0[Language::English as usize][vocabulary.name()]
            .keys()
            .map(String::as_str)
    }

    /// The key in `section` that is `written`, or that has it as its label in any language, in any
    /// width or case. Among symptoms, `Data_loss` gives `data-loss`, and `超时` gives `timeout`.
    pub fn key_of(&self, section: &str, written: &str) -> Option<&str> {
        let wanted = folded(written);
        let entries = self.0.iter().flat_map(|sections| &sections[section]);

        // Two of a site's kinds may differ only in what folding removes.
        let (key, _) = (entries.clone().find(|(key, _)| *key == written))
            .or_else(|| entries.clone().find(|(key, _)| folded(key) == wanted))
            .or_else(|| entries.clone().find(|(_, label)| *label == written))
            .or_else(|| entries.clone().find(|(_, label)| folded(label) == wanted))?;
        Some(key)
    }
}

/// `Ｄａｔａ loss` gives `data-loss`.
fn folded(name: &str) -> String {
    let narrow: String = name.nfkc().collect();
    narrow.to_lowercase().replace([' ', '_'], "-")
}

/// The labels of one language.
#[derive(Clone, Copy)]
pub struct Locale<'a>(pub &'a Sections);

impl<'a> Locale<'a> {
    /// The key itself, if it has no label.
    pub fn get(self, section: &str, key: &'a str) -> &'a str {
        self.0
            .get(section)
            .and_then(|labels| labels.get(key))
            .map_or(key, String::as_str)
    }

    pub fn date(self, date: Date) -> String {
        self.format_date(date, "date")
    }

    pub fn month(self, date: Date) -> String {
        self.format_date(date, "month")
    }

    /// A site's own format may be wrong, and then the date is given as `2025-03-04`.
    fn format_date(self, date: Date, key: &'a str) -> String {
        let format = self.get("time", key);
        jiff::fmt::strtime::format(format, date).unwrap_or_else(|_| date.to_string())
    }

    /// `14:13 UTC+08:00`, or nothing for a date alone.
    pub fn time(self, moment: Moment) -> Option<String> {
        if !moment.has_time {
            return None;
        }

        let offset = moment.offset();
        let offset = if offset == "+00:00" { "" } else { &offset };
        Some(format!("{} UTC{offset}", moment.local().strftime("%H:%M")))
    }

    /// In its largest unit and the next: days and hours, hours and minutes, or minutes alone.
    pub fn duration(self, seconds: i64) -> String {
        let minutes = seconds / 60;
        let hours = minutes / 60;
        let days = hours / 24;

        if days > 0 {
            self.followed_by(self.amount(days, "days"), hours % 24, "hours")
        } else if hours > 0 {
            self.followed_by(self.amount(hours, "hours"), minutes % 60, "minutes")
        } else {
            self.amount(minutes % 60, "minutes")
        }
    }

    /// Adds an amount of a smaller unit, unless that is zero.
    fn followed_by(self, larger: String, count: i64, unit: &'a str) -> String {
        if count == 0 {
            return larger;
        }
        larger + self.get("time", "joiner") + &self.amount(count, unit)
    }

    fn amount(self, count: i64, unit: &'a str) -> String {
        self.get("time", unit)
            .replace("{count}", &count.to_string())
    }
}
