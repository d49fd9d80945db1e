//! The site's own fields in a new write-up: empty keys, each below a comment on what it takes.

use crate::sources::config::{FieldType, OwnField, OwnFields};
use crate::text::language::Language;
use crate::text::one_line;
use crate::writeup::front_matter::split;

/// Ends the YAML front matter of `draft` with the fields that its template does not have.
pub fn added_to(mut draft: String, fields: &OwnFields, language: Language) -> String {
    let Ok(Some(header)) = split(&draft, "") else {
        return draft;
    };
    let entries = header.entries(&mut Vec::new());
    let stated = entries.iter().filter_map(|(key, _)| fields.named(key));
    let stated: Vec<&String> = stated.map(|field| &field.name).collect();

    let mut lines = String::new();
    for field in fields.iter() {
        if !stated.contains(&&field.name) {
            let comment = one_line(&guidance(field, language));
            let blank = if field.many { " []" } else { "" };
            lines.push_str(&format!("# {comment}\n{}:{blank}\n", field.name));
        }
    }

    let end = header.range.end;
    draft.insert_str(end, &lines);
    draft
}

fn guidance(field: &OwnField, language: Language) -> String {
    let label = field.label_in(language);
    match (field.kind, field.unit_in(language)) {
        (FieldType::Choice, _) => format!("{label}: {}", choices(field, language)),
        (FieldType::Url, _) => format!("{label}: https://…"),
        (FieldType::Number, Some(unit)) => format!("{label} ({unit})"),
        (FieldType::Number | FieldType::Text, _) => label.into(),
    }
}

fn choices(field: &OwnField, language: Language) -> String {
    let mut choices = Vec::new();
    for name in field.value_names() {
        let label = field.value_label(name, language);
        if label.eq_ignore_ascii_case(name) {
            choices.push(name.to_owned());
        } else {
            choices.push(format!("{name} ({label})"));
        }
    }
    choices.join(", ")
}
