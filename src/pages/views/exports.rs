//! An incident in `incidents.json`. A row of `incidents.csv` is made from the same.

use crate::sources::config::WebUrl;
use crate::text::language::Language;
use crate::writeup::{PageKind, Status};
use serde::{Serialize, Serializer};
use serde_json::Value;
use std::collections::BTreeMap;

#[derive(Serialize, Hash)]
pub struct Record<'a> {
    /// Of the original.
    #[serde(flatten)]
    pub identity: Identity<'a>,
    pub kind: PageKind,
    pub date: Option<String>,
    pub detected: Option<String>,
    pub mitigated: Option<String>,
    pub resolved: Option<String>,
    pub duration_minutes: Option<i64>,
    pub severity: Option<&'a str>,
    pub status: Option<Status>,
    pub components: &'a [String],
    pub symptom: FindingRecord<'a>,
    pub cause: FindingRecord<'a>,
    pub fix: FixRecord<'a>,
    pub actions: Vec<ActionRecord<'a>>,
    /// The sources of the earlier incidents.
    pub recurrence_of: Vec<&'a str>,
    pub tags: &'a [String],
    pub authors: &'a [String],
    pub translations: Vec<Identity<'a>>,
    /// The findings whose summaries are excerpts of the text, and not stated by an author.
    pub inferred: Vec<&'static str>,
    /// For each of those, the address of its place.
    pub excerpt_urls: BTreeMap<&'static str, String>,
    pub alerts: &'a [String],
    /// The site's own, if it has any.
    #[serde(serialize_with = "as_object", skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<FieldRecord<'a>>,
}

#[derive(Hash)]
pub struct FieldRecord<'a> {
    pub name: &'a str,
    /// A list for a field that takes many. Otherwise a text, a number or null.
    pub value: Value,
}

fn as_object<S: Serializer>(fields: &[FieldRecord], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(fields.iter().map(|field| (field.name, &field.value)))
}

#[derive(Serialize, Hash)]
pub struct Identity<'a> {
    pub source: &'a str,
    /// Absolute, if the site knows its address.
    pub url: String,
    pub title: &'a str,
    pub lang: Language,
    /// Whether it is a translation whose original has changed since.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub stale: bool,
}

#[derive(Serialize, Hash)]
pub struct FindingRecord<'a> {
    pub kind: Option<&'a str>,
    pub summary: Option<&'a str>,
}

#[derive(Serialize, Hash)]
pub struct FixRecord<'a> {
    #[serde(flatten)]
    pub finding: FindingRecord<'a>,
    pub workaround: Option<&'a str>,
    pub links: &'a [WebUrl],
}

#[derive(Serialize, Hash)]
pub struct ActionRecord<'a> {
    pub task: &'a str,
    pub owner: Option<String>,
    pub due: Option<String>,
    pub done: bool,
    pub done_on: Option<String>,
    /// The names that `owner` joins.
    pub owners: &'a [String],
    /// Of its ticket.
    pub url: Option<&'a WebUrl>,
}

/// An entry of `actions.json`, and a row of `actions.csv`.
#[derive(Serialize, Hash)]
pub struct FollowUpRecord<'a> {
    #[serde(flatten)]
    pub action: ActionRecord<'a>,
    /// On the day of the build.
    pub overdue: bool,
    pub incident: OriginRecord<'a>,
}

/// The incident that an action came from.
#[derive(Serialize, Hash)]
pub struct OriginRecord<'a> {
    #[serde(flatten)]
    pub identity: Identity<'a>,
    pub date: Option<String>,
    pub severity: Option<&'a str>,
    pub components: &'a [String],
}
