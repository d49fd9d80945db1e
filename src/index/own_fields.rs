//! A site's own fields in the index: as text, as facets, and as names in the manifest.

use crate::sources::config::{FieldType, OwnField, OwnFields};
use crate::text::language::Language;
use crate::text::number::with_separators;
use crate::text::one_line;
use crate::writeup::{Facts, OwnValue};
use zenrei_search::format::Manifest;
use zenrei_search::{Facet, FacetValue};

/// Every search page downloads all facets, and nobody types a whole sentence as a filter.
const MAX_FILTER_CHARS: usize = 60;

/// What a page in `language` is found by.
pub fn texts(facts: &Facts, fields: &OwnFields, language: Language) -> Vec<String> {
    let mut texts = Vec::new();
    for field in fields.iter() {
        for value in facts.values(&field.name) {
            let stated = value.to_string();
            let shown = match value {
                OwnValue::Choice(name) => field.value_label(name, language).into(),
                OwnValue::Number(number) => with_separators(*number),
                OwnValue::Text(_) | OwnValue::Url(_) => stated.clone(),
            };
            if !shown.eq_ignore_ascii_case(&stated) {
                texts.push(shown);
            }
            texts.push(stated);
        }
    }
    texts
}

pub fn facets(facts: &Facts) -> Vec<FacetValue> {
    let mut facets = Vec::new();
    for (field, values) in &facts.own {
        for value in values {
            let text = match value {
                OwnValue::Choice(name) => name,
                OwnValue::Text(text) if text.chars().count() <= MAX_FILTER_CHARS => text,
                _ => continue,
            };
            facets.push(FacetValue::new(Facet::Own(field.clone()), text));
        }
    }
    facets
}

/// The labels of a choice's value.
pub fn other_names<'a>(field: &'a OwnField, value: &'a str) -> Vec<&'a str> {
    if field.kind != FieldType::Choice {
        return Vec::new();
    }
    let labels = Language::ALL.map(|language| field.value_label(value, language));
    labels.to_vec()
}

/// For [`Manifest::own_facets`].
pub fn names(fields: &OwnFields) -> String {
    let mut names = String::new();
    for field in fields.filterable() {
        let mut spellings = vec![field.name.clone()];
        for language in Language::ALL {
            // A label never takes the place of another field's name.
            let label = one_line(field.label_in(language));
            let is_free = fields.called(&label).map(|meant| &meant.name) == Some(&field.name);
            if is_free && !label.is_empty() && !spellings.contains(&label) {
                spellings.push(label);
            }
        }
        names.push_str(&Manifest::own_facet_line(&spellings));
    }
    names
}
