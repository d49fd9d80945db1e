//! In `symptom: 超时` the summary is the kind too, which a new summary must not take away.

use crate::sources::Site;
use crate::sources::config::Vocabulary;
use crate::writeup::front_matter::{FrontMatter, canonical};
use serde_json::{Map, Value, json};

/// `changes`, with the kind spelt out wherever they replace a summary that implied it.
pub fn kept_in(
    changes: &Map<String, Value>,
    matter: &FrontMatter,
    site: &Site,
) -> Map<String, Value> {
    let mut changes = changes.clone();
    for (key, value) in &mut changes {
        let key = canonical(key);
        let Some(vocabulary) = Vocabulary::ALL.into_iter().find(|one| one.name() == key) else {
            continue;
        };
        let old = matter.wording.summaries.text(vocabulary.into());
        let Some(kind) = old.and_then(|old| site.labels.key_of(&key, old)) else {
            continue;
        };

        let mut parts = match &*value {
            Value::Null => continue,
            Value::Object(parts) => parts.clone(),
            summary => Map::from_iter([("summary".into(), summary.clone())]),
        };
        let new = parts.get("summary").and_then(Value::as_str).unwrap_or("");
        let loses_kind = matter.facts.kinds[vocabulary].is_none()
            && !new.trim().is_empty()
            && site.labels.key_of(&key, new.trim()).is_none();
        if loses_kind && !parts.keys().any(|part| canonical(part) == "kind") {
            parts.insert("kind".into(), json!(kind));
            *value = Value::Object(parts);
        }
    }
    changes
}
