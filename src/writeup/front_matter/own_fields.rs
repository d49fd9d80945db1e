//! Reading the values of the fields that a site declares for itself.

use super::Node;
use super::values::{ValueReader, items};
use crate::sources::config::{FieldType, OwnField};
use crate::text::names::{loose, split_names};
use crate::text::number::parse_number;
use crate::text::one_line;
use crate::writeup::OwnValue;
use std::collections::BTreeSet;
use unicode_normalization::UnicodeNormalization;

pub fn read(field: &OwnField, reader: &mut ValueReader, value: &Node) -> Vec<OwnValue> {
    let is_list = matches!(value, Node::List(_));
    let mut values = Vec::new();
    let mut seen = BTreeSet::new();
    for item in items(value) {
        let Some(text) = reader.text(item) else {
            continue;
        };

        for written in parts(field, &text, is_list) {
            let Some(value) = read_one(field, reader, written) else {
                continue;
            };
            // Two equal numbers are two amounts.
            if field.kind == FieldType::Number || seen.insert(loose(&value.to_string())) {
                values.push(value);
            }
        }
    }

    if values.len() > 1 && !field.many {
        let message = format!("`{}` takes one value", reader.key());
        let hint = "keep one, or give the field `many = true` in zenrei.toml";
        reader.report("", message, hint);
        values.clear();
    }
    values
}

/// The values in one text, as in `payments, search`. A comma may also be part of a value.
fn parts(field: &OwnField, text: &str, is_list_item: bool) -> Vec<String> {
    let is_one = match field.kind {
        FieldType::Choice => field.value_named(text).is_some(),
        FieldType::Text => is_list_item || !field.many,
        FieldType::Number => !field.many || number_in(field, text).is_some(),
        FieldType::Url => !field.many,
    };
    if is_one {
        return vec![text.into()];
    }

    // Within a number or an address, a comma has no space after it.
    match field.kind {
        FieldType::Choice | FieldType::Text => split_names(&text.replace('\n', ","), false),
        FieldType::Number => split_names(&text.replace(", ", "、").replace('\n', "、"), true),
        FieldType::Url => {
            let words = text.split_whitespace();
            let addresses = words.flat_map(|word| split_names(word.trim_end_matches(','), true));
            addresses.collect()
        }
    }
}

fn read_one(field: &OwnField, reader: &mut ValueReader, written: String) -> Option<OwnValue> {
    match field.kind {
        FieldType::Choice => {
            let names: Vec<&str> = field.value_names().collect();
            let found = reader.choice(&Node::Text(written), &field.name, &names, |written| {
                field.value_named(written)
            });
            found.map(|name| OwnValue::Choice(name.into()))
        }
        FieldType::Text => {
            // The index marks its keys with control characters.
            let printable = written.replace(char::is_control, " ");
            let text: String = one_line(&printable).nfc().collect();
            (!text.is_empty()).then_some(OwnValue::Text(text))
        }
        FieldType::Number => {
            let number = number_in(field, &written);
            if number.is_none() {
                let hint = number_hint(field, &written);
                reader.report(&written, format!("`{written}` is not a number"), &hint);
            }
            number.map(OwnValue::Number)
        }
        FieldType::Url => reader.web_url(&Node::Text(written)).map(OwnValue::Url),
    }
}

/// `約500件` is refused, since pages and sums would show an estimate as exact.
fn number_hint(field: &OwnField, written: &str) -> String {
    let is_qualifier = |ch: char| ch.is_alphabetic() || " ~～〜≈".contains(ch);
    let figure = written.trim_start_matches(is_qualifier);
    match number_in(field, figure) {
        Some(number) => {
            format!("write one figure, such as {number}, and say in the text if it is an estimate")
        }
        None => "write one figure, such as 1200, 1,200 or 0.5".into(),
    }
}

/// The field's own unit may stand beside the number. No other may, since `2 GB` is not `2 MB`.
fn number_in(field: &OwnField, written: &str) -> Option<f64> {
    let written: String = written.nfkc().collect();

    // The unit comes off first: with a unit of `万元`, `3万元` is 3.
    for unit in field.units() {
        let unit: String = unit.nfkc().collect();
        let bare = written.strip_suffix(&unit).or(written.strip_prefix(&unit));
        if let Some(number) = bare.and_then(parse_number) {
            return Some(number);
        }
    }

    // And there `3万` may be 3 or 30,000.
    let starts_unit = |ch: char| field.units().any(|unit| unit.starts_with(ch));
    if written.ends_with(|ch: char| !ch.is_ascii() && starts_unit(ch)) {
        return None;
    }
    parse_number(&written)
}
