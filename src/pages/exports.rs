//! The site for programs and spreadsheets: `incidents.json` and `incidents.csv`.

use super::export_files::Csv;
use super::views::{ActionRecord, FindingRecord, FixRecord, Identity, Record};
use super::{Inputs, own_fields};
use crate::catalog::{Catalog, Incident, Page};
use crate::sources::config::{OwnFields, Vocabulary};
use crate::text::moment::Moment;
use crate::text::names::join_quoted;
use crate::writeup::{Action, Finding, Status};
use serde_json::Value;
use std::collections::BTreeMap;

const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// Each column's heading, and its value for an incident.
type Column = (&'static str, fn(&Record) -> Option<String>);

const COLUMNS: &[Column] = &[
    ("source", |record| Some(record.identity.source.into())),
    ("url", |record| Some(record.identity.url.clone())),
    ("title", |record| Some(record.identity.title.into())),
    ("lang", |record| Some(record.identity.lang.tag().into())),
    ("kind", |record| Some(record.kind.name().into())),
    ("date", |record| record.date.clone()),
    ("detected", |record| record.detected.clone()),
    ("mitigated", |record| record.mitigated.clone()),
    ("resolved", |record| record.resolved.clone()),
    ("duration_minutes", |record| {
        Some(record.duration_minutes?.to_string())
    }),
    ("severity", |record| record.severity.map(String::from)),
    ("status", |record| {
        record.status.map(Status::name).map(String::from)
    }),
    ("components", |record| Some(record.components.join(", "))),
    ("symptom_kind", |record| {
        record.symptom.kind.map(String::from)
    }),
    ("symptom_summary", |record| {
        record.symptom.summary.map(String::from)
    }),
    ("cause_kind", |record| record.cause.kind.map(String::from)),
    ("cause_summary", |record| {
        record.cause.summary.map(String::from)
    }),
    ("fix_kind", |record| {
        record.fix.finding.kind.map(String::from)
    }),
    ("fix_summary", |record| {
        record.fix.finding.summary.map(String::from)
    }),
    ("fix_workaround", |record| {
        record.fix.workaround.map(String::from)
    }),
    ("tags", |record| Some(record.tags.join(", "))),
    ("inferred", |record| Some(record.inferred.join(", "))),
    ("symptom_excerpt_url", |record| {
        excerpt_url(record, Finding::Symptom)
    }),
    ("cause_excerpt_url", |record| {
        excerpt_url(record, Finding::Cause)
    }),
    ("fix_excerpt_url", |record| {
        excerpt_url(record, Finding::Fix)
    }),
    ("workaround_excerpt_url", |record| {
        excerpt_url(record, Finding::Workaround)
    }),
    ("alerts", |record| Some(join_quoted(record.alerts))),
];

fn excerpt_url(record: &Record, finding: Finding) -> Option<String> {
    record.excerpt_urls.get(finding.name()).cloned()
}

/// The site's own fields come last.
pub fn headings(own: &OwnFields) -> impl Iterator<Item = &str> {
    let built_in = COLUMNS.iter().map(|(heading, _)| *heading);
    built_in.chain(own.iter().map(|field| field.name.as_str()))
}

/// Each incident's source, and its cells as [`unguarded`] reads them back.
pub fn rows<'a>(catalog: &'a Catalog, own: &'a OwnFields) -> Vec<(&'a str, Vec<String>)> {
    let mut rows = Vec::new();
    for incident in &catalog.incidents {
        let record = record(incident, catalog, own, "");
        let cells = cells(&record).map(|cell| unguarded(&cell).to_owned());
        rows.push((record.identity.source, cells.collect()));
    }
    rows
}

pub fn records<'a>(inputs: &Inputs<'a>) -> Vec<Record<'a>> {
    let base_url = inputs.base_url().unwrap_or_default();
    let catalog = inputs.catalog;
    catalog
        .incidents
        .iter()
        .map(|incident| record(incident, catalog, &inputs.site.config.fields, &base_url))
        .collect()
}

fn record<'a>(
    incident: &'a Incident,
    catalog: &'a Catalog,
    own: &'a OwnFields,
    base_url: &str,
) -> Record<'a> {
    let facts = &incident.facts;
    let original = catalog.original(incident.id);
    let wording = &original.version.wording;
    let earlier = incident
        .earlier
        .iter()
        .map(|&earlier| catalog.original(earlier));
    let translations = catalog.versions(incident.id).skip(1);

    let mut inferred = Vec::new();
    let mut excerpt_urls = BTreeMap::new();
    for finding in Finding::ALL {
        if let Some(url) = catalog.excerpt_url(original, finding) {
            inferred.push(finding.name());
            excerpt_urls.insert(finding.name(), format!("{base_url}{url}"));
        }
    }

    Record {
        identity: identity(original, base_url),
        kind: facts.page_kind(),
        date: facts.times.began.map(Moment::iso),
        detected: facts.times.detected.map(Moment::iso),
        mitigated: facts.times.mitigated.map(Moment::iso),
        resolved: facts.times.resolved.map(Moment::iso),
        duration_minutes: facts.duration().map(|seconds| seconds / 60),
        severity: facts.severity.as_deref(),
        status: facts.status,
        components: &facts.components,
        symptom: finding(Vocabulary::Symptom, incident, original),
        cause: finding(Vocabulary::Cause, incident, original),
        fix: FixRecord {
            finding: finding(Vocabulary::Fix, incident, original),
            workaround: wording.summaries.text(Finding::Workaround),
            links: &wording.fix_links,
        },
        actions: wording.actions.iter().map(action).collect(),
        recurrence_of: earlier.map(|page| page.source.as_str()).collect(),
        tags: &wording.tags,
        authors: &wording.authors,
        translations: translations.map(|page| identity(page, base_url)).collect(),
        inferred,
        excerpt_urls,
        alerts: &facts.alerts,
        fields: own_fields::records(facts, own),
    }
}

pub(super) fn identity<'a>(page: &'a Page, base_url: &str) -> Identity<'a> {
    Identity {
        source: &page.source,
        url: format!("{base_url}{}", page.path.url()),
        title: &page.version.title,
        lang: page.version.language,
        stale: page.version.is_stale,
    }
}

fn finding<'a>(
    vocabulary: Vocabulary,
    incident: &'a Incident,
    page: &'a Page,
) -> FindingRecord<'a> {
    FindingRecord {
        kind: incident.facts.kinds[vocabulary].as_deref(),
        summary: page.version.wording.summaries.text(vocabulary.into()),
    }
}

pub(super) fn action(action: &Action) -> ActionRecord<'_> {
    ActionRecord {
        task: &action.task,
        owner: action.owner(),
        due: action.due.map(Moment::iso),
        done: action.done,
        done_on: action.done_on.map(Moment::iso),
        owners: &action.owners,
        url: action.url.as_ref(),
    }
}

pub fn table(inputs: &Inputs) -> Csv {
    let headings = headings(&inputs.site.config.fields);
    let records = records(inputs);
    Csv {
        headings: headings.map(String::from).collect(),
        rows: records
            .iter()
            .map(|record| cells(record).collect())
            .collect(),
    }
}

fn cells(record: &Record) -> impl Iterator<Item = String> {
    let built_in = COLUMNS
        .iter()
        .map(|(_, value)| inert(value(record).unwrap_or_default()));
    built_in.chain(record.fields.iter().map(|field| own_cell(&field.value)))
}

fn own_cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => inert(text.clone()),
        Value::Array(items) => {
            let mut texts = Vec::new();
            for item in items {
                texts.push(item.as_str().map_or_else(|| item.to_string(), String::from));
            }
            inert(join_quoted(&texts))
        }
        // A negative number is no formula, and an apostrophe would keep it out of sums.
        number => number.to_string(),
    }
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
pub(super) fn inert(text: String) -> String {
    if is_formula(&text) {
        format!("'{text}")
    } else {
        text
    }
}

/// A cell without that apostrophe, and without space around it.
pub fn unguarded(cell: &str) -> &str {
    let guarded = cell.trim_start().strip_prefix('\'');
    guarded
        .filter(|text| is_formula(text))
        .unwrap_or(cell)
        .trim()
}

fn is_formula(text: &str) -> bool {
    text.trim_start().starts_with(FORMULA_STARTS) || text.starts_with(['\t', '\r'])
}
