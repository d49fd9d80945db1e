//! The keys of front matter: what each means, its shape, and where its value goes.
//!
//! To add a key, add it to [`FIELDS`]. The schema and the suggestions for a misspelt key follow.

use super::shapes::{self, Either, Several, Text, TextOr};
use super::values::ValueReader;
use super::{FrontMatter, Node};
use crate::sources::config::Vocabulary;
use crate::text::language::Language;
use crate::text::names::split_names;
use crate::writeup::{Action, DIGEST_KEY, Digest, Finding, PageKind, Status};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use unicode_normalization::UnicodeNormalization;

pub struct Field {
    pub key: &'static str,
    /// For editors to show.
    pub about: &'static str,
    pub schema: fn(&mut SchemaGenerator) -> Schema,
    pub(super) read: Read,
    /// Sites may have had this key, with a meaning of their own, before zenrei gave it one. So it
    /// still reaches templates in `extra`, and neither its value nor a key like it is an error.
    pub(super) is_shared: bool,
}

type Read = fn(&mut ValueReader, &Node, &mut FrontMatter);

const fn field<Shape: JsonSchema>(key: &'static str, about: &'static str, read: Read) -> Field {
    Field {
        key,
        about,
        schema: SchemaGenerator::subschema_for::<Option<Shape>>,
        read,
        is_shared: false,
    }
}

const fn shared_field<Shape: JsonSchema>(
    key: &'static str,
    about: &'static str,
    read: Read,
) -> Field {
    Field {
        is_shared: true,
        ..field::<Shape>(key, about, read)
    }
}

pub const FIELDS: &[Field] = &[
    field::<Text>(
        "title",
        "By default, the opening heading.",
        |reader, value, matter| {
            matter.title = reader.text(value).map(|title| title.replace('\n', " "));
        },
    ),
    field::<shapes::Moment>("date", "When it began.", |reader, value, matter| {
        matter.facts.times.began = reader.moment(value);
    }),
    field::<shapes::Moment>(
        "detected",
        "When it was noticed.",
        |reader, value, matter| {
            matter.facts.times.detected = reader.moment(value);
        },
    ),
    field::<shapes::Moment>(
        "mitigated",
        "When the damage stopped.",
        |reader, value, matter| {
            matter.facts.times.mitigated = reader.moment(value);
        },
    ),
    field::<shapes::Moment>("resolved", "When it was over.", |reader, value, matter| {
        matter.facts.times.resolved = reader.moment(value);
    }),
    field::<Language>(
        "lang",
        "By default, told from the script.",
        |reader, value, matter| {
            matter.language = reader.language(value);
        },
    ),
    shared_field::<Text>(
        DIGEST_KEY,
        "What a translation was made from. `zenrei translate` writes and renews it.",
        |_, value, matter| matter.original_digest = value.text().and_then(Digest::parse),
    ),
    field::<shapes::Kind>(
        "kind",
        "A note is background reading, with no symptom or fix.",
        |reader, value, matter| {
            matter.facts.page_kind = reader.labelled(value, "kind", &PageKind::ALL, PageKind::name);
        },
    ),
    field::<shapes::Severity>(
        "severity",
        "One of `severities` in zenrei.toml.",
        |reader, value, matter| matter.facts.severity = reader.severity(value),
    ),
    field::<shapes::Status>(
        "status",
        "How far the response has come.",
        |reader, value, matter| {
            matter.facts.status = reader.labelled(value, "status", &Status::ALL, Status::name);
        },
    ),
    field::<Several<shapes::Component>>(
        "component",
        "What failed. A slash nests components.",
        |reader, value, matter| matter.facts.components = reader.components(value),
    ),
    shared_field::<Several<Text>>(
        "alerts",
        "The names of the alerts that fired.",
        |_, value, matter| {
            for name in alert_names(value) {
                matter.facts.add_alert(&name);
            }
        },
    ),
    field::<TextOr<shapes::Finding<shapes::SymptomKind>>>(
        "symptom",
        "What was seen.",
        |reader, value, matter| read_finding(Vocabulary::Symptom, reader, value, matter),
    ),
    field::<TextOr<shapes::Finding<shapes::CauseKind>>>(
        "cause",
        "Why it happened.",
        |reader, value, matter| read_finding(Vocabulary::Cause, reader, value, matter),
    ),
    field::<TextOr<shapes::Fix>>("fix", "What fixed it.", |reader, value, matter| {
        read_finding(Vocabulary::Fix, reader, value, matter);
    }),
    field::<Several<Either<Text, shapes::Action>>>(
        "actions",
        "Follow-up work.",
        |reader, value, matter| matter.wording.actions = reader.list(value, read_action),
    ),
    field::<Several<Text>>(
        "recurrence_of",
        "Earlier write-ups of the same problem, by their paths below content/.",
        |reader, value, matter| matter.recurrence_of = reader.list(value, ValueReader::text),
    ),
    shared_field::<Several<Text>>(
        "aliases",
        "Earlier file names or addresses, the oldest first. Each redirects to this page.",
        |reader, value, matter| matter.aliases = super::aliases::read(reader, value),
    ),
    field::<Several<Text>>(
        "tags",
        "Words to browse and filter by.",
        |reader, value, matter| {
            matter.wording.tags = reader.names(value);
        },
    ),
    field::<Several<Text>>("authors", "People or teams.", |reader, value, matter| {
        matter.wording.authors = reader.names(value);
    }),
    // `privacy::hiding` judges the value. This only reports a list or a table.
    field::<bool>("draft", "A draft is not published.", |reader, value, _| {
        reader.text(value);
    }),
];

/// The keys that are zenrei's alone, in which a slip can be reported.
pub fn own_keys() -> impl Iterator<Item = &'static str> {
    let own = FIELDS.iter().filter(|field| !field.is_shared);
    own.map(|field| field.key)
}

pub fn is_key(key: &str) -> bool {
    own_keys().any(|own| own.eq_ignore_ascii_case(key))
}

/// Text with commas, or a list whose every item is one name. Anything else, such as `true` or a
/// table, names nothing.
fn alert_names(value: &Node) -> Vec<String> {
    let mut written = Vec::new();
    match value {
        Node::Text(text) => written = split_names(text, false),
        Node::List(items) => {
            for item in items {
                if matches!(item, Node::List(_) | Node::Map(_)) {
                    return Vec::new();
                }
                written.extend(item.text().map(|name| name.nfc().collect()));
            }
        }
        _ => {}
    }

    let mut names = Vec::new();
    for name in written {
        let words: Vec<&str> = name.split_whitespace().collect();
        if !words.is_empty() {
            names.push(words.join(" "));
        }
    }
    names
}

/// A summary alone, or a table with a kind and a summary. A fix has more.
fn read_finding(
    vocabulary: Vocabulary,
    reader: &mut ValueReader,
    value: &Node,
    matter: &mut FrontMatter,
) {
    let FrontMatter { facts, wording, .. } = matter;
    let finding = Finding::from(vocabulary);
    let Node::Map(entries) = value else {
        wording.summaries[finding] = reader.summary(value);
        return;
    };

    let keys: &[&str] = match vocabulary {
        Vocabulary::Fix => &["kind", "summary", "workaround", "links"],
        _ => &["kind", "summary"],
    };
    reader.each_entry(entries, |reader, key, value| match key {
        _ if !keys.contains(&key) => reader.unknown_key(key, keys),
        "kind" => facts.kinds[vocabulary] = reader.kind_of(vocabulary, value),
        "summary" => wording.summaries[finding] = reader.summary(value),
        "workaround" => wording.summaries.workaround = reader.summary(value),
        _ => wording.fix_links = reader.list(value, ValueReader::web_url),
    });
}

/// A task alone, or a table with its owners, its due date, its ticket and whether it is done.
fn read_action(reader: &mut ValueReader, value: &Node) -> Option<Action> {
    let mut action = Action::default();
    let Node::Map(entries) = value else {
        action.task = reader.text(value)?;
        return Some(action);
    };

    let problems_before = reader.problem_count();
    reader.each_entry(entries, |reader, key, value| match key {
        "task" => action.task = reader.text(value).unwrap_or_default(),
        "owner" => action.owners = reader.owners(value),
        "due" => action.due = reader.moment(value),
        "url" => action.url = reader.web_url(value),
        "done" => (action.done, action.done_on) = reader.flag_or_moment(value),
        _ => reader.unknown_key(key, &["task", "owner", "due", "url", "done"]),
    });
    if !action.task.is_empty() {
        return Some(action);
    }

    // An action with nothing filled in is a template's, and no mistake.
    let is_begun = !action.owners.is_empty() || action.due.is_some();
    if is_begun && reader.problem_count() == problems_before {
        reader.report(
            "",
            "an action has no `task`".into(),
            "say what is to be done",
        );
    }
    None
}
