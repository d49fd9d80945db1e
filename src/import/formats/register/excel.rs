//! The cells of an `.xlsx` file, as text.

use super::Row;
use crate::import::{Remark, archive};
use calamine::{DataRef, ExcelDateTime, Reader, SheetType, SheetVisible, Style, Xlsx, XlsxError};
use std::collections::BTreeMap;
use std::io::Cursor;

/// The XML of 100,000 long rows is smaller.
const MAX_EXPANDED_BYTES: u64 = 256 << 20;
const MAX_COLUMNS: usize = 512;
const MINUTES_PER_DAY: f64 = 24.0 * 60.0;
const TOO_WIDE: &str = "a sheet has over 512 columns";
const NOT_CALCULATED: &str =
    "it has formulas that were never calculated: open it in a spreadsheet program, and save it";
const REFUSALS: [&str; 2] = [TOO_WIDE, NOT_CALCULATED];

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;
/// By their numbers, without the empty ones.
type Rows = BTreeMap<u32, Row>;

pub struct Sheet {
    pub name: String,
    pub is_hidden: bool,
    /// Without the empty ones.
    pub rows: Vec<Row>,
}

pub fn sheets(bytes: &[u8], remarks: &mut Vec<Remark>) -> Result<Vec<Sheet>, String> {
    let unreadable = |cause: &dyn std::fmt::Display| {
        format!("cannot read this workbook ({cause}): save it as .xlsx, with no password")
    };
    archive::check_expanded_size(bytes, MAX_EXPANDED_BYTES).map_err(|cause| unreadable(&cause))?;

    match read_sheets(bytes, remarks) {
        Ok(sheets) => Ok(sheets),
        Err(XlsxError::Unexpected(message)) if REFUSALS.contains(&message) => Err(message.into()),
        Err(cause) => Err(unreadable(&cause)),
    }
}

fn read_sheets(bytes: &[u8], remarks: &mut Vec<Remark>) -> Result<Vec<Sheet>, XlsxError> {
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;

    let mut sheets = Vec::new();
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.typ != SheetType::WorkSheet {
            continue;
        }

        let is_hidden = sheet.visible != SheetVisible::Visible;
        let mut rows = Rows::new();
        if !is_hidden {
            check_formulas(&mut workbook, &sheet.name)?;
            rows = read_rows(&mut workbook, &sheet.name, remarks)?;
            add_links(&mut workbook, &sheet.name, &mut rows)?;
            fill_merged(&mut workbook, &sheet.name, &mut rows)?;
        }
        sheets.push(Sheet {
            name: sheet.name,
            is_hidden,
            rows: rows.into_values().collect(),
        });
    }
    Ok(sheets)
}

/// A script may write a formula without its result, and that may be the one that hides a row.
fn check_formulas(workbook: &mut Workbook, sheet: &str) -> Result<(), XlsxError> {
    let mut cells = workbook.worksheet_cells_reader(sheet)?;
    while let Some(cell) = cells.next_cell_with_formula()? {
        if cell.formula.is_some() && cell.value == DataRef::Empty {
            return Err(XlsxError::Unexpected(NOT_CALCULATED));
        }
    }
    Ok(())
}

/// Cell by cell, since one stray value far down would make a range of millions.
fn read_rows(
    workbook: &mut Workbook,
    sheet: &str,
    remarks: &mut Vec<Remark>,
) -> Result<Rows, XlsxError> {
    let mut rows = Rows::new();

    let mut cells = workbook.worksheet_cells_reader(sheet)?;
    while let Some((cell, style_id)) = cells.next_cell_with_style_id()? {
        let style = cells.styles().get(style_id);
        let text = match cell.get_value() {
            DataRef::Float(share) if is_percentage(style) => format!("{}%", rounded(share * 100.0)),
            value => text_of(value),
        };
        if text.is_empty() {
            continue;
        }
        if is_struck_out(style) {
            remarks.push(Remark::NotConverted("a cell that is struck out".into()));
            continue;
        }

        let (row_number, column) = cell.get_position();
        *cell_at(rows.entry(row_number).or_default(), column)? = text;
    }
    Ok(rows)
}

fn cell_at(row: &mut Row, column: u32) -> Result<&mut String, XlsxError> {
    let column = column as usize;
    if column >= MAX_COLUMNS {
        return Err(XlsxError::Unexpected(TOO_WIDE));
    }
    row.resize(row.len().max(column + 1), String::new());
    Ok(&mut row[column])
}

fn is_percentage(style: Option<&Style>) -> bool {
    let format = style.and_then(|style| style.number_format.as_ref());
    format.is_some_and(|format| format.format_code.ends_with('%'))
}

fn is_struck_out(style: Option<&Style>) -> bool {
    let font = style.and_then(|style| style.font.as_ref());
    font.is_some_and(|font| font.has_strikethrough())
}

/// A web address follows its cell's text. A local path is the author's own business.
fn add_links(workbook: &mut Workbook, sheet: &str, rows: &mut Rows) -> Result<(), XlsxError> {
    for link in workbook.hyperlinks_by_sheet_name(sheet)? {
        let (row_number, column) = link.range.start;
        if let Some(address) = link.target.filter(|target| target.starts_with("http"))
            && let Some(row) = rows.get_mut(&row_number)
        {
            let text = cell_at(row, column)?;
            if !text.contains(&address) {
                text.push_str(&format!(" {address}"));
            }
        }
    }
    Ok(())
}

/// A cell that is merged down holds for each of its rows, though only the first has the value.
fn fill_merged(workbook: &mut Workbook, sheet: &str, rows: &mut Rows) -> Result<(), XlsxError> {
    let mut bytes_left = MAX_EXPANDED_BYTES as usize;
    for merged in workbook.merge_cells_by_sheet_name(sheet)? {
        let (top, column) = merged.start;
        let first = rows.get(&top).and_then(|row| row.get(column as usize));
        let Some(text) = first.cloned() else {
            continue;
        };

        for (_, row) in rows.range_mut(top..=merged.end.0.max(top)) {
            let left = bytes_left.checked_sub(text.len() + 1);
            bytes_left = left.ok_or(XlsxError::Unexpected("its merged cells are too large"))?;
            cell_at(row, column)?.clone_from(&text);
        }
    }
    Ok(())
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
