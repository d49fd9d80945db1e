//! `[fields.team]`: keys of front matter that a site declares for itself.

use super::Localized;
use crate::text::language::Language;
use crate::text::names::{canonical_key, loose};
use schemars::JsonSchema;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::Deref;
use toml::Spanned;

/// In the order in which they are declared.
#[derive(Debug, Default, JsonSchema)]
pub struct OwnFields(#[schemars(with = "BTreeMap<String, OwnField>")] Vec<OwnField>);

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OwnField {
    /// Its key in front matter, and its name in a query.
    #[serde(skip)]
    pub name: String,
    /// What its values are.
    #[serde(rename = "type")]
    pub kind: FieldType,
    /// Whether it takes a list.
    #[serde(default)]
    pub many: bool,
    /// For a choice: a list of names, or a table of names and their labels.
    #[serde(default)]
    pub values: Choices,
    /// What readers see in place of its name.
    pub label: Option<Localized>,
    /// For a number: what it counts.
    pub unit: Option<Localized>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum FieldType {
    Choice,
    Text,
    Number,
    Url,
}

/// In the order in which they are declared.
#[derive(Debug, Default, JsonSchema)]
pub struct Choices(#[schemars(with = "WrittenChoices")] Vec<Choice>);

#[derive(Debug)]
pub struct Choice {
    pub name: String,
    pub label: Option<Localized>,
}

#[derive(JsonSchema)]
#[schemars(inline, untagged)]
#[expect(dead_code, reason = "it is described for editors, and never made")]
enum WrittenChoices {
    Names(Vec<String>),
    Labelled(BTreeMap<String, Localized>),
}

impl OwnFields {
    /// The field that a key means, in any case or width.
    pub fn named(&self, key: &str) -> Option<&OwnField> {
        let key = canonical_key(key);
        self.iter().find(|field| canonical_key(&field.name) == key)
    }

    /// The field that a column's heading means: by its name, or else by its label in any language.
    pub fn called(&self, heading: &str) -> Option<&OwnField> {
        let wanted = loose(heading);
        self.named(heading).or_else(|| {
            self.iter()
                .find(|field| texts_of(&field.label).any(|label| loose(label) == wanted))
        })
    }

    /// Those that a search can be filtered by.
    pub fn filterable(&self) -> impl Iterator<Item = &OwnField> {
        self.iter()
            .filter(|field| matches!(field.kind, FieldType::Choice | FieldType::Text))
    }

    pub fn of_type(&self, kind: FieldType) -> impl Iterator<Item = &OwnField> {
        self.iter().filter(move |field| field.kind == kind)
    }
}

impl OwnField {
    /// The name itself, if the field has no label.
    pub fn label_in(&self, language: Language) -> &str {
        let label = self.label.as_ref();
        label.map_or(&self.name, |label| label.get(language))
    }

    /// The value itself, if it has no label.
    pub fn value_label<'a>(&'a self, value: &'a str, language: Language) -> &'a str {
        let choice = self.values.iter().find(|choice| choice.name == value);
        let label = choice.and_then(|choice| choice.label.as_ref());
        label.map_or(value, |label| label.get(language))
    }

    /// A language that needs no counter word may have an empty unit, which is none.
    pub fn unit_in(&self, language: Language) -> Option<&str> {
        let unit = self.unit.as_ref()?.get(language);
        (!unit.is_empty()).then_some(unit)
    }

    /// Its unit in every language.
    pub fn units(&self) -> impl Iterator<Item = &str> {
        texts_of(&self.unit).filter(|unit| !unit.is_empty())
    }

    pub fn value_names(&self) -> impl Iterator<Item = &str> {
        self.values.iter().map(|choice| choice.name.as_str())
    }

    /// The value that `written` means: by its name, or else by its label in any language.
    pub fn value_named(&self, written: &str) -> Option<&str> {
        let wanted = loose(written);
        if let Some(name) = self.value_names().find(|name| loose(name) == wanted) {
            return Some(name);
        }

        let mut choices = self.values.iter();
        let found = choices.find(|choice| choice.labels().any(|label| loose(label) == wanted));
        found.map(|choice| choice.name.as_str())
    }
}

impl Choice {
    /// In every language. One may come twice.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        texts_of(&self.label)
    }
}

fn texts_of(text: &Option<Localized>) -> impl Iterator<Item = &str> {
    text.iter()
        .flat_map(|text| Language::ALL.map(|language| text.get(language)))
}

impl Deref for OwnFields {
    type Target = [OwnField];

    fn deref(&self) -> &[OwnField] {
        &self.0
    }
}

impl Deref for Choices {
    type Target = [Choice];

    fn deref(&self) -> &[Choice] {
        &self.0
    }
}

impl<'de> Deserialize<'de> for OwnFields {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let table = BTreeMap::<Spanned<String>, OwnField>::deserialize(deserializer)?;
        let mut fields = Vec::new();
        for (name, field) in in_written_order(table) {
            fields.push(OwnField { name, ..field });
        }
        Ok(Self(fields))
    }
}

impl<'de> Deserialize<'de> for Choices {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ChoicesVisitor).map(Self)
    }
}

/// An untagged enum would lose the places of the keys, and with them their order.
struct ChoicesVisitor;

impl<'de> Visitor<'de> for ChoicesVisitor {
    type Value = Vec<Choice>;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a list of names in [ ], or a table of names and their labels")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<Choice>, A::Error> {
        let mut choices = Vec::new();
        while let Some(name) = list.next_element()? {
            choices.push(Choice { name, label: None });
        }
        Ok(choices)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Vec<Choice>, A::Error> {
        let mut table = BTreeMap::new();
        while let Some((name, label)) = entries.next_entry()? {
            table.insert(name, Some(label));
        }

        let labelled = in_written_order(table);
        Ok(labelled
            .map(|(name, label)| Choice { name, label })
            .collect())
    }
}

/// The parser sorts a table's keys by their spelling.
fn in_written_order<T>(table: BTreeMap<Spanned<String>, T>) -> impl Iterator<Item = (String, T)> {
    let mut entries = Vec::from_iter(table);
    entries.sort_by_key(|(key, _)| key.span().start);
    entries
        .into_iter()
        .map(|(key, value)| (key.into_inner(), value))
}
