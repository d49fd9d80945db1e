//! Filters as JSON: `{"component": ["doris", "mysql"], "from": "2025"}`. The keys and values are
//! those of the options of `zenrei search`, and the names of the site's own fields.

use super::BuiltSite;
use crate::text::language::Language;
use crate::writeup::Status;
use anyhow::{anyhow, bail};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, de};
use serde_json::{Map, Value};
use std::borrow::Cow;
use std::collections::BTreeMap;
use zenrei_search::{Facet, FacetValue, Filter};

/// Several values of one filter keep the pages that have any of them.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Filters {
    /// A component, with those nested in it.
    component: Values,
    /// A kind of symptom, such as `crash`.
    symptom: Values,
    /// A kind of cause, such as `bug`.
    cause: Values,
    /// A kind of fix, such as `code`.
    fix: Values,
    /// A level of the site's scale, such as `P1`.
    severity: Values,
    /// How far the incident has got, such as `resolved`.
    status: Values,
    /// The language of the write-up: `zh-Hans`, `zh-Hant`, `ja` or `en`.
    lang: Values,
    /// A tag.
    tag: Values,
    /// The earliest year, quarter, month or day: `2025`, `2025-Q1`, `2025-03` or `2025-03-04`.
    from: Values,
    /// The latest year, quarter, month or day.
    to: Values,
    /// Which of these are the site's own fields is known only once the site is open.
    #[serde(flatten)]
    #[schemars(with = "BTreeMap<String, Values>")]
    others: Map<String, Value>,
}

impl Filters {
    /// The keys, as JSON has them for this site.
    pub fn names(site: &BuiltSite) -> Vec<String> {
        let schema = schemars::schema_for!(Self);
        let properties = schema.get("properties").and_then(Value::as_object);
        let built_in = properties.into_iter().flat_map(Map::keys).cloned();
        let own = site.own_facet_names().into_iter().map(String::from);
        built_in.chain(own).collect()
    }

    /// The keys that are no filter of this site.
    pub fn unknown_keys(&self, site: &BuiltSite) -> impl Iterator<Item = &String> {
        let keys = self.others.keys();
        keys.filter(|key| site.own_facet(key).is_none())
    }

    /// Fails for a date, a status or a language that is none.
    pub fn to_filters(&self, site: &BuiltSite) -> anyhow::Result<Vec<Filter>> {
        let mut filters = Vec::new();
        for facet in Facet::ALL {
            for typed in self.values_of(&facet) {
                let value = checked(&facet, typed)?;
                filters.push(Filter::Is(FacetValue::new(facet.clone(), &value)));
            }
        }

        for (key, values) in &self.others {
            let Some(facet) = site.own_facet(key) else {
                continue;
            };
            for value in Values::deserialize(values)?.0 {
                filters.push(Filter::Is(FacetValue::new(facet.clone(), &value)));
            }
        }

        for typed in &self.from.0 {
            filters.push(Filter::From(date(typed)?));
        }
        for typed in &self.to.0 {
            filters.push(Filter::To(date(typed)?));
        }
        Ok(filters)
    }

    fn values_of(&self, facet: &Facet) -> &[String] {
        match facet {
            Facet::Component => &self.component.0,
            Facet::Symptom => &self.symptom.0,
            Facet::Cause => &self.cause.0,
            Facet::Fix => &self.fix.0,
            Facet::Severity => &self.severity.0,
            Facet::Status => &self.status.0,
            Facet::Language => &self.lang.0,
            Facet::Tag => &self.tag.0,
            // These are typed among the words: `kind:note`.
            Facet::Kind | Facet::Date => &[],
            Facet::Own(_) => &[],
        }
    }
}

/// Every site has the same statuses and languages, so any other is a mistake.
fn checked(facet: &Facet, typed: &str) -> anyhow::Result<String> {
    let statuses = Status::ALL.map(Status::name);
    if *facet == Facet::Status && !statuses.contains(&typed) {
        bail!("`{typed}` is no status; write {}", statuses.join(", "));
    }

    if *facet == Facet::Language {
        let Ok(language) = typed.parse::<Language>() else {
            let tags = Language::ALL.map(Language::tag).join(", ");
            bail!("`{typed}` is no language; write {tags}");
        };
        return Ok(language.tag().into());
    }
    Ok(typed.into())
}

fn date(typed: &str) -> anyhow::Result<String> {
    zenrei_search::iso_date(typed)
        .ok_or_else(|| anyhow!("`{typed}` is no date; write 2025, 2025-Q1, 2025-03 or 2025-03-04"))
}

/// One value, a list of them, or null. A number counts as its text, as in `"from": 2025`.
#[derive(Default)]
struct Values(Vec<String>);

impl<'de> Deserialize<'de> for Values {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let items = match Value::deserialize(deserializer)? {
            Value::Null => Vec::new(),
            Value::Array(items) => items,
            item => vec![item],
        };

        let mut values = Vec::new();
        for item in items {
            match item {
                Value::String(text) => values.push(text),
                Value::Number(number) => values.push(number.to_string()),
                _ => return Err(de::Error::custom("a filter is a text or a list of texts")),
            }
        }
        Ok(Self(values))
    }
}

impl JsonSchema for Values {
    fn schema_name() -> Cow<'static, str> {
        "Values".into()
    }

    fn inline_schema() -> bool {
        true
    }

    /// Only the list is advertised, since not every assistant takes a choice of types.
    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "array", "items": {"type": "string"}})
    }
}
