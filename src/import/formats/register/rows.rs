//! The rows below a register's header, made into one for each incident.

use super::Row;
use crate::import::Remark;
use crate::import::formats::record::{Role, is_blank};
use crate::sources::Site;
use crate::sources::phrases::ColumnName;
use jiff::ToSpan;
use jiff::civil::{DateTime, date};
use serde::Deserialize;
use std::ops::Range;
use std::sync::LazyLock;

/// A number of days from 1982 to 2064, which is how a date is saved from a cell with no format.
const DAY_NUMBERS: Range<f64> = 30_000.0..60_000.0;
const DAY_ZERO: DateTime = date(1899, 12, 30).at(0, 0, 0, 0);
const MINUTES_PER_DAY: f64 = 24.0 * 60.0;

#[derive(Deserialize)]
struct Words {
    ditto: Vec<String>,
    footers: Vec<String>,
}

static WORDS: LazyLock<Words> =
    LazyLock::new(|| toml::from_str(include_str!("words.toml")).expect("a built-in file"));

pub fn incidents(rows: &[Row], names: &Row, site: &Site, remarks: &mut Vec<Remark>) -> Vec<Row> {
    let roles: Vec<Option<Role>> = names.iter().map(|name| Role::of(name, site)).collect();
    let id_column = roles
        .iter()
        .position(|&role| role == Some(Role::Column(ColumnName::Id)));

    let mut incidents: Vec<Row> = Vec::new();
    for row in rows {
        let mut row: Row = row.iter().map(|value| value.trim().into()).collect();
        row.resize(row.len().max(names.len()), String::new());
        if is_unused(&row, names) {
            continue;
        }
        if is_footer(&row) {
            remarks.push(Remark::NotConverted("a row of totals or notes".into()));
            continue;
        }

        spell_out(&mut row, incidents.last(), &roles);
        match incidents.last_mut() {
            Some(above) if id_column.is_some_and(|id| continues(&row, above, id)) => {
                append(above, row)
            }
            _ => incidents.push(row),
        }
    }
    incidents
}

/// A form has rows that are empty or only numbered, and may repeat its header on each page.
fn is_unused(row: &Row, names: &Row) -> bool {
    let filled: Vec<&String> = row.iter().filter(|value| !is_blank(value)).collect();
    match filled[..] {
        [] => true,
        [only] => only.parse::<u32>().is_ok(),
        _ => row == names,
    }
}

fn is_footer(row: &Row) -> bool {
    let first = row.iter().find(|value| !is_blank(value));
    let label = first.and_then(|value| value.split([':', '：']).next());
    label.is_some_and(|label| WORDS.footers.contains(&label.trim().to_lowercase()))
}

/// Replaces ditto marks, and the numbers that stand for dates.
fn spell_out(row: &mut Row, above: Option<&Row>, roles: &[Option<Role>]) {
    for (index, (value, role)) in row.iter_mut().zip(roles).enumerate() {
        if let Some(above) = above
            && WORDS.ditto.contains(&value.to_lowercase())
        {
            value.clone_from(&above[index]);
        } else if role.is_some_and(Role::is_time)
            && let Some(moment) = moment_of_day_number(value)
        {
            *value = moment;
        }
    }
}

fn moment_of_day_number(text: &str) -> Option<String> {
    let days = text
        .parse()
        .ok()
        .filter(|days| DAY_NUMBERS.contains(days))?;
    let moment = DAY_ZERO + ((days * MINUTES_PER_DAY).round() as i64).minutes();
    let format = if days.fract() == 0.0 { "%F" } else { "%F %R" };
    Some(moment.strftime(format).to_string())
}

/// An incident with several actions may take a row for each, with its other cells merged. A list
/// that numbers its rows anew each month repeats an id too, but little else.
fn continues(row: &Row, above: &Row, id_column: usize) -> bool {
    let pairs = row.iter().zip(above).filter(|(value, _)| !is_blank(value));
    let (same, other): (Vec<_>, Vec<_>) = pairs.partition(|(value, earlier)| value == earlier);
    let id = &row[id_column];
    !is_blank(id) && *id == above[id_column] && same.len() > other.len()
}

fn append(above: &mut Row, row: Row) {
    above.resize(above.len().max(row.len()), String::new());
    for (earlier, value) in above.iter_mut().zip(row) {
        if !is_blank(&value) && value != *earlier {
            *earlier = format!("{earlier}\n{value}").trim().into();
        }
    }
}
