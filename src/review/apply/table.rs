//! Answers as `incidents.csv`, or some of its columns, as a spreadsheet saves them.
//!
//! The export holds excerpts and inferred facts beside stated ones. So only a cell that differs
//! from the export is an answer, and an empty one is none.

use super::cells::{self, Meaning};
use super::day_order::{self, OrderedDate};
use super::exported::Exported;
use super::{Answer, Fault, Reading};
use crate::base::diagnostic::suggest;
use crate::pages::exports;
use crate::sources::Site;
use crate::sources::config::OwnFields;
use crate::text::csv::{self, DELIMITERS, Row};
use crate::writeup::front_matter::canonical;
use serde_json::{Map, Value};

const SOURCE: &str = "source";
const INFERRED: &str = "inferred";

/// The export's heading for each column of a file, if it has one.
struct Columns<'a>(Vec<Option<&'a str>>);

pub fn read(text: &str, site: &Site, reading: &mut Reading) {
    let mut tables = DELIMITERS
        .into_iter()
        .filter_map(|mark| from_headings(text, mark));
    let Some(rows) = tables.next() else {
        let hint = "give JSON lines, or a CSV with the headings of incidents.csv";
        reading.report(1, None, Fault::new("there is no `source` column", hint));
        return;
    };

    if let Some(line) = csv::line_left_open(text, &rows) {
        let fault = Fault::new("a quotation mark is never closed", "close it");
        reading.report(line, None, fault);
    }

    let columns = Columns::read(&rows[0], &site.config.fields, reading);
    let exported = Exported::read(site, reading.content);
    let mut dates = Vec::new();
    for row in &rows[1..] {
        if row.cells.iter().all(String::is_empty) {
            continue;
        }
        let Some(file) = reading.file(row.line, columns.cell(row, SOURCE)) else {
            continue;
        };

        let mut changes = Map::new();
        let mut faults = Vec::from_iter(stray_cell(row, &rows[0]));
        for heading in exports::headings(&site.config.fields) {
            let cell = columns.cell(row, heading);
            let meaning = Meaning::of(heading, site);
            if cell.is_empty() || meaning == Meaning::Derived {
                continue;
            }

            let shown = exported.cells(&file.name, heading);
            if meaning == Meaning::Time
                && let Some(order) = shown
                    .iter()
                    .find_map(|shown| cells::day_order(cell, shown, site))
            {
                dates.push(OrderedDate {
                    line: row.line,
                    source: &file.name,
                    heading,
                    cell,
                    order,
                });
            }

            if shown
                .iter()
                .any(|shown| cells::is_same(cell, shown, meaning, site))
                || exported.is_old_excerpt(file, meaning, cell, columns.cell(row, INFERRED))
            {
                continue;
            }
            match cells::damage(cell, &shown, heading) {
                Some(fault) => faults.push(fault),
                None => add(&mut changes, heading, cell, site),
            }
        }

        for fault in faults {
            reading.report(row.line, Some(&file.name), fault);
        }
        reading.answers.push(Answer {
            line: row.line,
            file,
            changes,
        });
    }
    day_order::report_swapped(&dates, reading);
}

fn add(changes: &mut Map<String, Value>, heading: &str, cell: &str, site: &Site) {
    let meaning = Meaning::of(heading, site);
    let value = cells::value(cell, meaning, site);
    match meaning {
        Meaning::Part { finding, part } => {
            changes.entry(finding).or_insert(Value::Null)[part] = value;
        }
        _ => drop(changes.insert(heading.into(), value)),
    }
}

/// The rows from the headings on, since a title may come above them.
fn from_headings(text: &str, delimiter: u8) -> Option<Vec<Row>> {
    let mut rows = csv::rows(text, delimiter);
    for cell in rows.iter_mut().flat_map(|row| &mut row.cells) {
        *cell = exports::unguarded(cell).into();
    }

    let at = rows
        .iter()
        .position(|row| row.cells.iter().any(|cell| plain(cell) == SOURCE))?;
    Some(rows.split_off(at))
}

/// `Fix kind` is `fix_kind`, and `component` is `components`.
fn plain(heading: &str) -> String {
    canonical(&heading.trim().replace([' ', '.'], "_"))
}

impl<'f> Columns<'f> {
    fn read(headings: &Row, own: &'f OwnFields, reading: &mut Reading) -> Self {
        let mut columns = Vec::new();
        for typed in &headings.cells {
            let known = exports::headings(own)
                .find(|heading| plain(heading) == plain(typed))
                .or_else(|| Some(own.called(typed)?.name.as_str()));
            if known.is_none() && !typed.is_empty() {
                let hint = suggest(typed, exports::headings(own));
                let fault = Fault::new(format!("unknown column `{typed}`"), hint);
                reading.report(headings.line, None, fault);
            } else if known.is_some() && columns.contains(&known) {
                let fault = Fault::new(format!("duplicate column `{typed}`"), "keep one");
                reading.report(headings.line, None, fault);
            }
            columns.push(known);
        }
        Self(columns)
    }

    /// Empty if the file or the row has no such column.
    fn cell<'a>(&self, row: &'a Row, heading: &str) -> &'a str {
        let at = self.0.iter().position(|column| *column == Some(heading));
        at.and_then(|at| row.cells.get(at))
            .map_or("", String::as_str)
    }
}

/// A cell beyond the headings shows that those before it are not where they were meant to be.
fn stray_cell(row: &Row, headings: &Row) -> Option<Fault> {
    for (at, cell) in row.cells.iter().enumerate() {
        let has_heading = headings.cells.get(at).is_some_and(|text| !text.is_empty());
        if !has_heading && !cell.is_empty() {
            let message = format!("cell {} has no heading", at + 1);
            return Some(Fault::new(message, "put quotes around a text with commas"));
        }
    }
    None
}
