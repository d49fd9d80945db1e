//! Declarations of a site's own fields that could not work, and `required` names that mean nothing.

use super::contradictions::Checker;
use super::{Config, FieldType, OwnField, RequiredField};
use crate::base::diagnostic::suggest;
use crate::text::names::{canonical_key, loose};
use std::collections::BTreeMap;

const RESERVED_NAMES: &str = include_str!("reserved_names.txt");

impl Checker<'_> {
    pub fn check_fields(&mut self, config: &Config) {
        let mut name_of_key = BTreeMap::new();
        for field in config.fields.iter() {
            let name = &field.name;
            if let Some(other) = name_of_key.insert(canonical_key(name), name) {
                let message = format!("`{other}` and `{name}` are the same key");
                self.report_with_hint(&["fields", name], message, "keep one of them");
            }

            self.check_name(name);
            self.check_keys_for_type(field);
            self.check_values(field);
        }
    }

    /// A name stands unquoted in YAML, in a query and in an address.
    fn check_name(&mut self, name: &str) {
        let keys = ["fields", name];
        let is_word = name.starts_with(char::is_alphabetic)
            && name
                .chars()
                .all(|ch| ch.is_alphanumeric() || ch == '_' || ch == '-');

        if !is_word {
            let message = format!("`{name}` cannot be the name of a field");
            let hint = "start with a letter, and use letters, digits, `_` and `-`; \
                        its `label` may be any text";
            self.report_with_hint(&keys, message, hint);
        } else if is_reserved(name) {
            let message = format!("`{name}` is a built-in name");
            let hint = "give the field another name; its `label` may be any text";
            self.report_with_hint(&keys, message, hint);
        }
    }

    fn check_keys_for_type(&mut self, field: &OwnField) {
        let name = &field.name;
        let is_choice = field.kind == FieldType::Choice;
        if is_choice && field.values.is_empty() {
            let message = format!("the choice `{name}` has no values");
            let hint = r#"list them, as in values = ["payments", "search"], or use type = "text""#;
            self.report_with_hint(&["fields", name], message, hint);
        }
        if !is_choice && !field.values.is_empty() {
            let message = format!("`{name}` is no choice, and so takes no `values`");
            let hint = r#"remove them, or use type = "choice""#;
            self.report_with_hint(&["fields", name, "values"], message, hint);
        }
        if field.kind != FieldType::Number && field.unit.is_some() {
            let message = format!("`{name}` is no number, and so takes no `unit`");
            let hint = r#"remove it, or use type = "number""#;
            self.report_with_hint(&["fields", name, "unit"], message, hint);
        }
    }

    /// Every name is tidy, and every name or label means one value.
    fn check_values(&mut self, field: &OwnField) {
        let keys = ["fields", &field.name, "values"];
        let mut index_of_word = BTreeMap::new();
        for (index, choice) in field.values.iter().enumerate() {
            let name = &choice.name;
            if name.is_empty() || name.trim() != name || name.contains(char::is_control) {
                self.report(&keys, format!("`{name}` is blank, or has a stray space"));
                continue;
            }

            for word in [name.as_str()].into_iter().chain(choice.labels()) {
                let first = *index_of_word.entry(loose(word)).or_insert(index);
                if first == index {
                    continue;
                }

                let other = &field.values[first].name;
                if loose(other) == loose(name) {
                    self.report(&keys, format!("`{name}` is listed twice"));
                } else {
                    self.report(&keys, format!("`{word}` names both `{other}` and `{name}`"));
                }
                break;
            }
        }
    }

    pub fn check_required(&mut self, config: &Config) {
        for (index, required) in config.required.iter().enumerate() {
            let RequiredField::Own(name) = required else {
                continue;
            };
            if config.fields.named(name).is_some() {
                continue;
            }

            let own = config.fields.iter().map(|field| field.name.as_str());
            let hint = suggest(name, own.chain(RequiredField::BUILT_IN_NAMES));
            self.report_item("required", index, format!("unknown name `{name}`"), hint);
        }
    }
}

fn is_reserved(name: &str) -> bool {
    let key = canonical_key(name);
    let lines = RESERVED_NAMES.lines().filter(|line| !line.starts_with('#'));
    let mut names = lines.flat_map(str::split_whitespace);
    names.any(|reserved| reserved == key)
}
