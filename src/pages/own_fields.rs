//! A site's own fields, on an incident's page and in the exports.

use super::presenter::Presenter;
use super::views::{FieldRecord, FieldValueView, FieldView};
use crate::catalog::Shelf;
use crate::sources::config::{OwnField, OwnFields};
use crate::text::number::{number_to_json, with_separators};
use crate::writeup::{Facts, OwnValue};
use serde_json::Value;

/// Those that the incident states, in the order in which they are declared.
pub fn views<'a>(facts: &'a Facts, presenter: &Presenter<'a, '_>) -> Vec<FieldView<'a>> {
    let mut views = Vec::new();
    for field in presenter.inputs.site.config.fields.iter() {
        let mut values = Vec::new();
        for value in facts.values(&field.name) {
            values.push(value_view(field, value, presenter));
        }

        if !values.is_empty() {
            views.push(FieldView {
                name: &field.name,
                label: field.label_in(presenter.language),
                kind: field.kind,
                values,
            });
        }
    }
    views
}

fn value_view(field: &OwnField, value: &OwnValue, presenter: &Presenter) -> FieldValueView {
    let (text, url) = match value {
        OwnValue::Choice(name) => {
            let link = presenter.link(Shelf::Choice {
                field: &field.name,
                value: name,
            });
            (link.label, Some(link.url))
        }
        OwnValue::Text(text) => (text.clone(), None),
        OwnValue::Number(number) => match field.unit_in(presenter.language) {
            Some(unit) => (format!("{} {unit}", with_separators(*number)), None),
            None => (with_separators(*number), None),
        },
        OwnValue::Url(url) => {
            let url = url.as_str();
            let without_scheme = url.split_once("://").map_or(url, |(_, rest)| rest);
            (without_scheme.into(), Some(url.into()))
        }
    };

    FieldValueView {
        value: value.to_string(),
        text,
        url,
    }
}

/// Every field, stated or not, so that all records have the same keys.
pub fn records<'a>(facts: &Facts, fields: &'a OwnFields) -> Vec<FieldRecord<'a>> {
    let mut records = Vec::new();
    for field in fields.iter() {
        let mut values = facts.values(&field.name).iter().map(to_json);
        let value = if field.many {
            values.collect()
        } else {
            values.next().unwrap_or_default()
        };
        records.push(FieldRecord {
            name: &field.name,
            value,
        });
    }
    records
}

fn to_json(value: &OwnValue) -> Value {
    match value {
        OwnValue::Number(number) => number_to_json(*number),
        _ => value.to_string().into(),
    }
}
