//! Finding the names of a register's columns.

use super::Row;
use crate::import::formats::record::{Role, is_blank};
use crate::sources::Site;

/// A title, a legend and empty rows may stand above the header.
const MAX_ROWS_ABOVE: usize = 30;
/// A row with fewer names that are known is no header.
const MIN_KNOWN_NAMES: usize = 2;

pub struct Header {
    pub names: Row,
    /// The index of the row below it.
    pub end: usize,
}

impl Header {
    /// It is the row with the most known names, and any next to it that groups or divides them.
    pub fn find(rows: &[Row], site: &Site) -> Option<Self> {
        let top = &rows[..rows.len().min(MAX_ROWS_ABOVE)];
        let counts: Vec<usize> = top.iter().map(|row| known_count(row, site)).collect();
        let most = *counts.iter().max()?;
        if most < MIN_KNOWN_NAMES {
            return None;
        }
        let best = counts.iter().position(|&count| count == most)?;

        for upper in best.saturating_sub(1)..=best {
            let both = counts.get(upper..upper + 2).unwrap_or(&[0]);
            let are_known = both.iter().all(|&count| count >= MIN_KNOWN_NAMES);
            if are_known && divides(&rows[upper + 1], &rows[upper]) {
                return Some(Self {
                    names: joined_names(&rows[upper], &rows[upper + 1], site),
                    end: upper + 2,
                });
            }
        }
        Some(Self {
            names: rows[best].iter().map(|name| name.trim().into()).collect(),
            end: best + 1,
        })
    }
}

/// A row with a date is an incident, whatever words it has.
fn known_count(row: &Row, site: &Site) -> usize {
    const MIN_DATE_BYTES: usize = "2025/3/4".len();
    if row
        .iter()
        .any(|name| name.starts_with("20") && name.len() >= MIN_DATE_BYTES)
    {
        return 0;
    }
    row.iter()
        .filter(|name| Role::of(name, site).is_some() || site.config.fields.called(name).is_some())
        .count()
}

/// Whether `lower` has names under one that spans several columns, and no first cell of its own.
fn divides(lower: &Row, upper: &Row) -> bool {
    let mut columns = 0..lower.len();
    let has_span =
        columns.any(|index| is_blank(cell(upper, index)) && !is_blank(cell(lower, index)));
    has_span && (is_blank(cell(lower, 0)) || cell(lower, 0) == cell(upper, 0))
}

fn joined_names(upper: &Row, lower: &Row, site: &Site) -> Row {
    let mut names = Row::new();
    let mut group = "";
    for index in 0..upper.len().max(lower.len()) {
        if !is_blank(cell(upper, index)) {
            group = cell(upper, index);
        }

        let part = cell(lower, index);
        if is_blank(part) || part == group {
            names.push(cell(upper, index).into());
        } else {
            names.push(joined_name(group, part, site));
        }
    }
    names
}

/// 復旧 over 時刻 is 復旧時刻, 対応 over 暫定 is 暫定対応, and 原因 over 詳細 is 原因（詳細）.
fn joined_name(group: &str, part: &str, site: &Site) -> String {
    let phrases = &site.phrases;
    let space = if group.is_ascii() && part.is_ascii() {
        " "
    } else {
        ""
    };
    let in_order = format!("{group}{space}{part}");

    for name in [in_order.clone(), format!("{part}{space}{group}")] {
        if phrases.fact_named(&name).is_some() || phrases.headings.named(&name).is_some() {
            return name;
        }
    }
    if phrases.fact_named(group).is_some() {
        return format!("{group}（{part}）");
    }
    if phrases.is_about_another_column(&in_order) {
        return in_order;
    }
    match Role::of(part, site) {
        Some(_) => part.into(),
        None => format!("{group}（{part}）"),
    }
}

fn cell(row: &Row, index: usize) -> &str {
    row.get(index).map_or("", |text| text.trim())
}
