//! The cells of an `.xlsx` file, as text.

use super::Row;
use crate::import::archive;
use calamine::{DataRef, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx, XlsxError};
use std::collections::BTreeMap;
use std::io::Cursor;

/// The XML of 100,000 long rows is smaller.
const MAX_EXPANDED_BYTES: u64 = 256 << 20;
const MAX_COLUMNS: usize = 512;
const MINUTES_PER_DAY: f64 = 24.0 * 60.0;

pub struct Sheet {
    pub name: String,
    pub is_hidden: bool,
    /// Without the empty ones.
    pub rows: Vec<Row>,
}

pub fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, String> {
    let unreadable = |cause: &dyn std::fmt::Display| {
        format!("cannot read this workbook ({cause}): save it as .xlsx, with no password")
    };
    archive::check_expanded_size(bytes, MAX_EXPANDED_BYTES).map_err(|cause| unreadable(&cause))?;
    read_sheets(bytes).map_err(|cause| unreadable(&cause))
}

fn read_sheets(bytes: &[u8]) -> Result<Vec<Sheet>, XlsxError> {
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;

    let mut sheets = Vec::new();
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.typ == SheetType::WorkSheet {
            sheets.push(Sheet {
                rows: read_rows(&mut workbook, &sheet.name)?,
                is_hidden: sheet.visible != SheetVisible::Visible,
                name: sheet.name,
            });
        }
    }
    Ok(sheets)
}

/// Cell by cell, since one stray value far down would make a range of millions.
fn read_rows(workbook: &mut Xlsx<Cursor<&[u8]>>, sheet: &str) -> Result<Vec<Row>, XlsxError> {
    let mut rows: BTreeMap<u32, Row> = BTreeMap::new();

    let mut cells = workbook.worksheet_cells_reader(sheet)?;
    while let Some(cell) = cells.next_cell()? {
        let text = text_of(cell.get_value());
        if text.is_empty() {
            continue;
        }

        let (row_number, column) = cell.get_position();
        let column = column as usize;
        if column >= MAX_COLUMNS {
            return Err(XlsxError::Unexpected("a sheet has over 512 columns"));
        }
        let row = rows.entry(row_number).or_default();
        row.resize(row.len().max(column + 1), String::new());
        row[column] = text;
    }
    Ok(rows.into_values().collect())
}

fn text_of(value: &DataRef) -> String {
    let text = match value {
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text,
        DataRef::SharedString(text) => *text,
        DataRef::Int(number) => return number.to_string(),
        // Excel shows 15 digits, which hides the error of 0.1 + 0.2.
        DataRef::Float(number) => return rounded(*number).to_string(),
        DataRef::Bool(value) => return value.to_string(),
        DataRef::DateTime(moment) => return moment_text(moment),
        DataRef::Error(_) | DataRef::Empty => "",
    };
    text.replace("\r\n", "\n").replace('\r', "\n")
}

fn rounded(number: f64) -> f64 {
    format!("{number:.14e}").parse().unwrap_or(number)
}

/// A cell holds days since 1900. Less than one is a time of day.
fn moment_text(moment: &ExcelDateTime) -> String {
    let days = moment.as_f64();
    if moment.is_duration() || days < 1.0 {
        let minutes = (days * MINUTES_PER_DAY).round() as i64;
        return format!("{:02}:{:02}", minutes / 60, minutes % 60);
    }

    let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
    let date = format!("{year}-{month:02}-{day:02}");
    if days.fract() == 0.0 {
        return date;
    }
    format!("{date} {hour:02}:{minute:02}:{second:02}")
}
