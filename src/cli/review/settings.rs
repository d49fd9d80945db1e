//! What the review page needs once: its words in every language, and the names of components.

use crate::base::diagnostic::Diagnostic;
use crate::review::Pending;
use crate::sources::Site;
use crate::sources::labels::{Labels, LocaleFile};
use crate::text::language::Language;
use include_dir::{Dir, include_dir};
use serde_json::{Map, Value, json};
use std::cmp::Reverse;
use std::collections::BTreeSet;

static LOCALES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/cli/review/locales");

pub fn of(site: &Site, pending: &[Pending]) -> Result<Value, Diagnostic> {
    let own = Labels::parse(&locale_files(), &site.config)?;
    let mut labels = Map::new();
    for language in Language::ALL {
        labels.insert(language.tag().into(), labels_in(language, &own, site));
    }

    Ok(json!({
        "languages": languages(site, pending),
        "labels": labels,
        "components": components(site, pending),
    }))
}

fn locale_files() -> Vec<LocaleFile> {
    let mut files = Vec::new();
    for language in Language::ALL {
        let name = format!("{}.toml", language.tag());
        let file = LOCALES.get_file(&name).expect("each language has a file");
        files.push(LocaleFile {
            language,
            name,
            text: String::from_utf8_lossy(file.contents()),
        });
    }
    files
}

/// The review's own labels, under the site's.
fn labels_in(language: Language, own: &Labels, site: &Site) -> Value {
    let mut sections = own.of(language).0.clone();
    for (name, entries) in site.labels.of(language).0.clone() {
        sections.entry(name).or_default().extend(entries);
    }

    if let Some(title) = &site.config.title {
        let section = sections.entry("site".into()).or_default();
        section.insert("title".into(), title.get(language).into());
    }
    let section = sections.entry("component".into()).or_default();
    for name in site.config.components.keys() {
        let label = site.config.component_label(name, language);
        section.insert(name.clone(), label.into());
    }

    for field in site.config.fields.iter() {
        // A field's name may also be that of a section, whose labels stay.
        let section = sections.entry(field.name.clone()).or_default();
        for value in field.value_names() {
            let label = field.value_label(value, language);
            section.entry(value.into()).or_insert(label.into());
        }

        let example = field.unit_in(language).unwrap_or_default();
        let section = sections.entry("review".into()).or_default();
        section.insert(format!("example_{}", field.name), example.into());
    }
    json!(sections)
}

/// Those that the site lists, or else those of the write-ups, the commonest first.
fn languages(site: &Site, pending: &[Pending]) -> Vec<&'static str> {
    let mut languages = site.config.languages.clone();
    if languages.is_empty() {
        languages.extend(Language::ALL);
        languages.retain(|&language| pending.is_empty() || count_in(language, pending) > 0);
        languages.sort_by_key(|&language| Reverse(count_in(language, pending)));
    }
    languages.into_iter().map(Language::tag).collect()
}

fn count_in(language: Language, pending: &[Pending]) -> usize {
    let versions = pending.iter().map(|page| &page.writeup.version);
    versions
        .filter(|version| version.language == language)
        .count()
}

/// To complete what is typed.
fn components<'a>(site: &'a Site, pending: &'a [Pending]) -> BTreeSet<&'a String> {
    let mut names: BTreeSet<&String> = site.config.components.keys().collect();
    for page in pending {
        names.extend(&page.writeup.facts.components);
        names.extend(&page.suggestions.component);
    }
    names
}
