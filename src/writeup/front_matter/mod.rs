//! Front matter: finding it, reading YAML or TOML into one tree, and typing the tree.

mod aliases;
mod fields;
mod lines;
mod own_fields;
mod remarks;
mod shapes;
mod split;
mod tree;
mod values;

pub use aliases::Alias;
pub use fields::FIELDS;
pub use shapes::choices;
pub use split::{Header, split};
pub use tree::{Node, read_alone};
pub use values::canonical;

use crate::base::diagnostic::Diagnostic;
use crate::privacy::hiding;
use crate::sources::Site;
use crate::text::language::Language;
use crate::text::moment::Moment;
use crate::writeup::{Digest, Facts, Wording};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use values::ValueReader;

use fields::is_key;

/// The comments that `zenrei import` leaves, above its guesses and before the missing keys.
pub const INFERRED: &str = "# Inferred by zenrei import:\n";
pub const TO_FILL_IN: &str = "# To fill in: ";

/// What other generators call the date.
const DATE_KEYS: [&str; 5] = [
    "published_at",
    "publishdate",
    "pubdate",
    "created",
    "created_at",
];

#[derive(Debug, Default)]
pub struct FrontMatter {
    pub title: Option<String>,
    pub language: Option<Language>,
    /// The first key that hides the page, as written.
    pub hidden_by: Option<String>,
    pub facts: Facts,
    pub wording: Wording,
    pub recurrence_of: Vec<String>,
    pub original_digest: Option<Digest>,
    pub aliases: Vec<Alias>,
    /// Other generators' keys.
    pub extra: serde_json::Map<String, serde_json::Value>,
    pub places: Places,
}

/// Where each of our keys is written, in the order of the file.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Places(Vec<(String, Range<usize>)>);

impl Places {
    pub fn of(&self, key: &str) -> Option<Range<usize>> {
        self.0
            .iter()
            .find(|(stated, _)| stated == key)
            .map(|(_, place)| place.clone())
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(key, _)| key.as_str())
    }
}

/// The front matter of `text`, and where the body starts. What is wrong is left out and reported.
pub fn read(
    text: &str,
    file: &str,
    site: &Site,
    problems: &mut Vec<Diagnostic>,
) -> (FrontMatter, usize) {
    let header = match split(text, file) {
        Ok(Some(header)) => header,
        Ok(None) => return (FrontMatter::default(), 0),
        Err(problem) => {
            problems.push(problem);
            return (FrontMatter::default(), text.len());
        }
    };

    let mut entries = header.entries(problems);
    for (key, value) in &mut entries {
        remarks::remove(key, value, &header, problems);
    }
    (typed(&entries, &header, site, problems), header.body_start)
}

fn typed(
    entries: &[(String, Node)],
    header: &Header,
    site: &Site,
    problems: &mut Vec<Diagnostic>,
) -> FrontMatter {
    let stated: Vec<String> = entries.iter().map(|(key, _)| canonical(key)).collect();
    let mut matter = FrontMatter::default();
    let mut other_date = None;

    ValueReader::new(header, site, problems).each_entry(entries, |reader, key, value| {
        let written = reader.key();
        let json = value.to_json();
        let hides = hiding::hides(key, &json);
        if hides {
            matter.hidden_by.get_or_insert_with(|| written.clone());
        }

        if let Some(field) = FIELDS.iter().find(|field| field.key == key) {
            matter
                .places
                .0
                .push((key.into(), header.locate(&[&written])));
            // `status: draft` is no status of an incident.
            if !hides {
                (field.read)(reader, value, &mut matter);
            }
            if field.is_shared {
                matter.extra.insert(written, json);
            }
        } else if let Some(field) = site.config.fields.named(key) {
            let place = header.locate(&[&written]);
            matter.places.0.push((field.name.clone(), place));
            let values = own_fields::read(field, reader, value);
            if !values.is_empty() {
                matter.facts.own.insert(field.name.clone(), values);
            }
            // A template may have used the key before the site declared it.
            matter.extra.insert(written, json);
        } else if !hides && let Some(meant) = misspelt_key(key, &stated) {
            reader.report(
                "",
                format!("unknown key `{written}`"),
                format!("did you mean `{meant}`?"),
            );
        } else {
            if other_date.is_none() && DATE_KEYS.contains(&key) {
                let text = value.text().unwrap_or_default();
                other_date = Moment::parse(text, &site.config.timezone.0).ok();
            }
            matter.extra.insert(written, json);
        }
    });

    matter.facts.times.began = matter.facts.date().or(other_date);
    matter
}

/// A key of ours that is not stated, and is one edit away from `key`.
fn misspelt_key(key: &str, stated: &[String]) -> Option<&'static str> {
    let mut ours = fields::own_keys();
    ours.find(|ours| strsim::osa_distance(key, ours) == 1 && !stated.iter().any(|key| key == ours))
}
