//! The rows of a table as actions.

use super::details::{Part, State};
use super::entry::Entry;
use super::line::Line;
use super::{Context, Found, dates, pieces};
use crate::sources::phrases::{ActionField, ActionValue};
use crate::writeup::markdown::{Block, BlockKind};
use std::collections::BTreeMap;

/// By column. An empty cell is absent.
type Row<'a> = BTreeMap<u32, &'a Block>;

struct Column<'a> {
    heading: &'a str,
    field: ActionField,
}

/// `cells` are those of one table.
pub fn read(cells: &[Block], context: &Context) -> Found {
    let mut rows: BTreeMap<u32, Row> = BTreeMap::new();
    for cell in cells {
        if let BlockKind::Cell { row, column } = cell.kind {
            rows.entry(row).or_default().insert(column, cell);
        }
    }

    let mut columns = BTreeMap::new();
    for (place, cell) in rows.remove(&0).unwrap_or_default() {
        if let Some(field) = context.words.column(&cell.text) {
            let heading = cell.text.as_str();
            columns.insert(place, Column { heading, field });
        }
    }

    let is_tracking = columns
        .values()
        .any(|column| !matches!(column.field, ActionField::Task | ActionField::Ticket));
    let task_column = task_column(&columns, &rows);
    let mut found = Found::default();
    for row in rows.values() {
        let Some(task) = task_column.and_then(|place| row.get(&place)) else {
            continue;
        };

        let entry = read_row(task, row, &columns, context);
        if context.words.is_blank(&entry.action.task) {
            continue;
        }
        if is_tracking || entry.is_tracked {
            found.entries.push(entry);
        } else {
            found.has_untracked = true;
        }
    }
    found
}

/// Of the columns that are headed as tasks, or else of those with no known heading, the fullest.
fn task_column(columns: &BTreeMap<u32, Column>, rows: &BTreeMap<u32, Row>) -> Option<u32> {
    let mut lengths: BTreeMap<u32, usize> = BTreeMap::new();
    for (&place, cell) in rows.values().flatten() {
        *lengths.entry(place).or_default() += cell.text.len();
    }

    let mut candidates = Vec::new();
    for (place, length) in lengths {
        let field = columns.get(&place).map(|column| column.field);
        if matches!(field, None | Some(ActionField::Task)) {
            candidates.push((field.is_some(), length, place));
        }
    }
    candidates.into_iter().max().map(|(_, _, place)| place)
}

fn read_row(task: &Block, row: &Row, columns: &BTreeMap<u32, Column>, context: &Context) -> Entry {
    let mut entry = Entry::read(&Line::new(task), context);
    for (place, cell) in row {
        let line = Line::new(cell);
        match columns.get(place) {
            Some(column) => read_cell(&line, column, &mut entry, context),
            None => entry.action.url = entry.action.url.or(line.url),
        }
    }
    entry
}

fn read_cell(line: &Line, column: &Column, entry: &mut Entry, context: &Context) {
    let text = line.text.trim();
    match column.field {
        ActionField::Task => {}
        ActionField::Ticket => entry.action.url = line.url.clone().or(entry.action.url.take()),
        ActionField::Owner => context.words.add_owners(text, &mut entry.action.owners),
        ActionField::Due => {
            // Some tables write `完了` over the date.
            if let Some(state) = state_of(line, context).filter(|state| state.done) {
                entry.set_state(state, context);
            } else if context.words.state(text).is_none() && !entry.set_due(text, context) {
                entry.action.task += &format!(" ({}: {text})", column.heading);
            }
        }
        ActionField::Status => {
            entry.action.done |= context.words.is(ActionValue::Yes, text);
            entry.action.url = entry.action.url.take().or(line.url.clone());
            if let Some(state) = state_of(line, context) {
                entry.set_state(state, context);
            }
        }
        ActionField::DoneOn => {
            if let Some(day) = dates::last_in(text) {
                entry.set_state(State::done_on(day), context);
            }
        }
    }
}

/// The state that a cell starts with, after any ornament. `Partly done` has none, and stays open.
fn state_of<'a>(line: &'a Line, context: &Context<'a>) -> Option<State<'a>> {
    let mut date = None;
    let mut found: Option<State> = None;
    for piece in pieces::of(line, context.words) {
        match piece.part {
            Part::Date(day) => date = Some(day),
            Part::State(state) => {
                date = state.day.or(date);
                found.get_or_insert(state);
            }
            Part::Words if line.text[piece.place].contains(char::is_alphanumeric) => break,
            _ => {}
        }
    }

    let mut state = found?;
    if state.done {
        state.day = date;
    }
    Some(state)
}
