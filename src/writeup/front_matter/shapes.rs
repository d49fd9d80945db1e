//! The shapes of front matter's values, for the schema that editors read. The reader takes no serde
//! type, so as to report every problem in one run; a test holds the two together.

#![expect(dead_code, reason = "the types are described, never made")]

use crate::sources::Site;
use crate::sources::config::{Vocabulary, WebUrl, lineage};
use crate::writeup::{self, PageKind};
use schemars::JsonSchema;
use std::borrow::Cow;
use std::collections::BTreeSet;

#[derive(JsonSchema)]
#[schemars(inline, deny_unknown_fields)]
pub struct Finding<K> {
    kind: Option<K>,
    /// One line, for search results.
    summary: Option<Several<Text>>,
}

#[derive(JsonSchema)]
#[schemars(inline, deny_unknown_fields)]
pub struct Fix {
    #[schemars(flatten)]
    finding: Finding<FixKind>,
    /// What stops the damage until the fix is in.
    workaround: Option<Several<Text>>,
    /// Pull requests, tickets and the like.
    links: Option<Several<WebUrl>>,
}

#[derive(JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Action {
    task: Text,
    owner: Option<Several<Text>>,
    due: Option<Moment>,
    /// Of its ticket.
    url: Option<WebUrl>,
    /// Whether it is done, or the day on which it was.
    done: Option<Either<bool, Moment>>,
}

#[derive(JsonSchema)]
#[schemars(inline, untagged)]
pub enum Either<A, B> {
    Short(A),
    Long(B),
}

pub type Several<T> = Either<T, Vec<T>>;
pub type TextOr<T> = Either<Several<Text>, T>;

#[derive(JsonSchema)]
#[schemars(extend("type" = ["string", "number"]))]
pub struct Text(String);

/// A date, with or without a time and an offset.
#[derive(JsonSchema)]
#[schemars(example = &"2025-03-04", example = &"2025-03-04 14:13")]
#[schemars(example = &"2025-03-04 14:13 +09:00")]
pub struct Moment(String);

/// Types that are any text until [`choices`] gives them their values.
macro_rules! choices {
    ($($name:ident),*) => { $(#[derive(JsonSchema)] pub struct $name(Text);)* };
}
choices!(
    Kind,
    Status,
    Severity,
    Component,
    SymptomKind,
    CauseKind,
    FixKind
);

/// A site's values for each of those types, by the type's name. With no values, any will do.
pub fn choices(site: &Site) -> [(Cow<'static, str>, Vec<&str>); 7] {
    let mut components = BTreeSet::new();
    for (name, component) in &site.config.components {
        components.extend(lineage(name));
        components.extend(component.aliases.iter().map(String::as_str));
    }

    let severities = site.config.severities.iter().map(String::as_str).collect();
    [
        (
            Kind::schema_name(),
            PageKind::ALL.map(PageKind::name).into(),
        ),
        (
            Status::schema_name(),
            writeup::Status::ALL.map(writeup::Status::name).into(),
        ),
        (Severity::schema_name(), severities),
        (Component::schema_name(), components.into_iter().collect()),
        (
            SymptomKind::schema_name(),
            site.labels.kinds(Vocabulary::Symptom).collect(),
        ),
        (
            CauseKind::schema_name(),
            site.labels.kinds(Vocabulary::Cause).collect(),
        ),
        (
            FixKind::schema_name(),
            site.labels.kinds(Vocabulary::Fix).collect(),
        ),
    ]
}
