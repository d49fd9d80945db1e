//! The site's own fields in the schema of front matter.

use super::one_of;
use crate::sources::config::{FieldType, OwnField, WebUrl};
use crate::text::language::Language;
use serde_json::{Value, json};

/// `language` is that of its description. A key may be left empty, as a new write-up has it.
pub fn schema(field: &OwnField, language: Language) -> Value {
    let one = match field.kind {
        FieldType::Choice => one_of(&Vec::from_iter(field.value_names())),
        FieldType::Text => json!({ "type": ["string", "number"] }),
        FieldType::Number => json!({ "type": "number" }),
        FieldType::Url => json!({ "type": "string", "pattern": WebUrl::PATTERN }),
    };

    let mut forms = vec![one.clone(), json!({ "type": "null" })];
    if field.many {
        forms.push(json!({ "type": "array", "items": one }));
    }

    let label = field.label_in(language);
    let description = match field.unit_in(language) {
        Some(unit) => format!("{label} ({unit})"),
        None => label.into(),
    };
    json!({ "description": description, "anyOf": forms })
}
