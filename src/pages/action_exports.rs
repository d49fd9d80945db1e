//! Every action, done or not, for programs and spreadsheets: `actions.json` and `actions.csv`.

use super::export_files::Csv;
use super::views::{FollowUpRecord, OriginRecord};
use super::{Inputs, exports};
use crate::text::moment::Moment;

/// Each column's heading, and its value for an action.
type Column = (&'static str, fn(&FollowUpRecord) -> Option<String>);

const COLUMNS: &[Column] = &[
    ("task", |row| Some(row.action.task.into())),
    ("owner", |row| row.action.owner.clone()),
    ("due", |row| row.action.due.clone()),
    ("done", |row| Some(row.action.done.to_string())),
    ("done_on", |row| row.action.done_on.clone()),
    ("overdue", |row| Some(row.overdue.to_string())),
    ("url", |row| Some(row.action.url?.as_str().into())),
    ("incident_source", |row| {
        Some(row.incident.identity.source.into())
    }),
    ("incident_url", |row| {
        Some(row.incident.identity.url.clone())
    }),
    ("incident_title", |row| {
        Some(row.incident.identity.title.into())
    }),
    ("incident_date", |row| row.incident.date.clone()),
    ("incident_severity", |row| {
        row.incident.severity.map(String::from)
    }),
    ("incident_components", |row| {
        Some(row.incident.components.join(", "))
    }),
];

pub fn records<'a>(inputs: &Inputs<'a>) -> Vec<FollowUpRecord<'a>> {
    let base_url = inputs.base_url().unwrap_or_default();
    let catalog = inputs.catalog;

    let mut records = Vec::new();
    for id in catalog.action_ids() {
        let page = catalog.original(id.incident);
        let facts = catalog.facts(id.incident);
        let action = &page.version.wording.actions[id.index];
        records.push(FollowUpRecord {
            action: exports::action(action),
            overdue: action.is_overdue(catalog.today),
            incident: OriginRecord {
                identity: exports::identity(page, &base_url),
                date: facts.times.began.map(Moment::iso),
                severity: facts.severity.as_deref(),
                components: &facts.components,
            },
        });
    }
    records
}

pub fn table(inputs: &Inputs) -> Csv {
    let mut rows = Vec::new();
    for record in records(inputs) {
        let values = COLUMNS.iter().map(|(_, value)| value(&record));
        let cells = values.map(|value| exports::inert(value.unwrap_or_default()));
        rows.push(cells.collect());
    }

    let headings = COLUMNS.iter().map(|&(heading, _)| heading.into()).collect();
    Csv { headings, rows }
}
