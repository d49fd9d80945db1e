//! An incident register (故障台账, 障害管理表): a table with one incident to a row.

mod excel;

use super::record::{self, Cell, Role, is_blank, one_line};
use super::{Document, Input};
use crate::base::paths::file_stem;
use crate::import::Remark;
use crate::sources::Site;
use crate::sources::phrases::{ColumnName, Topic};
use crate::text::csv;
use crate::writeup::front_matter::Node;

/// A title, a legend and empty rows may stand above the header.
const MAX_ROWS_ABOVE_HEADER: usize = 30;
/// A row with fewer names that are known is no header.
const MIN_KNOWN_NAMES: usize = 2;
const MAX_TITLE_CHARS: usize = 60;
const NO_HEADER: &str = "a table with no header that names two columns such as 日期, 現象, \
                         \"Title\" or \"Cause\" (phrases/facts.toml can add names)";
/// What makes a title where no column has one, the best first.
const TITLE_TOPICS: [Topic; 4] = [
    Topic::IncidentSummary,
    Topic::Summary,
    Topic::Symptom,
    Topic::Generic,
];

type Row = Vec<String>;

pub fn read_csv(input: &Input) -> Result<Vec<Document>, Remark> {
    let text = input.text()?;
    let rows = csv::rows(&text, csv::likeliest_delimiter(&text));
    if let Some(line) = csv::line_left_open(&text, &rows) {
        let message = format!("a quotation mark in the row on line {line} is never closed");
        return Err(Remark::Failed(message));
    }

    let rows: Vec<Row> = rows.into_iter().map(|row| row.cells).collect();
    documents(&rows, input.site).ok_or(Remark::LeftOut(NO_HEADER))
}

pub fn read_excel(input: &Input, remarks: &mut Vec<Remark>) -> Result<Vec<Document>, Remark> {
    let mut all = Vec::new();
    for sheet in excel::sheets(input.bytes).map_err(Remark::Failed)? {
        if sheet.is_hidden {
            remarks.push(Remark::NotConverted("a hidden sheet".into()));
        } else if let Some(documents) = documents(&sheet.rows, input.site) {
            all.extend(documents);
        } else if !sheet.rows.is_empty() {
            let what = format!("the sheet `{}`, which has no known header", sheet.name);
            remarks.push(Remark::NotConverted(what));
        }
    }

    if all.is_empty() {
        return Err(Remark::LeftOut(NO_HEADER));
    }
    Ok(all)
}

/// `None` if it is no register.
fn documents(rows: &[Row], site: &Site) -> Option<Vec<Document>> {
    let header = Header::find(rows, site)?;

    let mut documents = Vec::new();
    for row in &rows[header.end..] {
        let mut cells = Vec::new();
        for (index, value) in row.iter().enumerate() {
            if !is_blank(value) {
                cells.push(Cell {
                    name: header.names.get(index).map_or("", String::as_str),
                    value: value.trim(),
                });
            }
        }

        // A form has rows that are only numbered, and may repeat its header on each page.
        let is_header = cells.iter().all(|cell| cell.name == cell.value);
        let is_unused = cells.len() == 1 && cells[0].value.parse::<u32>().is_ok();
        if !is_header && !is_unused {
            documents.push(document(&cells, site));
        }
    }
    Some(documents)
}

struct Header {
    names: Row,
    /// The index of the row below it.
    end: usize,
}

impl Header {
    /// It is the row with the most known names. If a neighbour has several too, the header has two
    /// rows, of which the upper groups the columns of the lower.
    fn find(rows: &[Row], site: &Site) -> Option<Self> {
        let mut counts = Vec::new();
        for row in rows.iter().take(MAX_ROWS_ABOVE_HEADER) {
            let known = row.iter().filter(|name| Role::of(name, site).is_some());
            let has_date = row
                .iter()
                .any(|name| name.starts_with("20") && name.len() > 7);
            counts.push(if has_date { 0 } else { known.count() });
        }

        let most = *counts.iter().max()?;
        if most < MIN_KNOWN_NAMES {
            return None;
        }
        let best = counts.iter().position(|&count| count == most)?;

        let is_header = |index: usize| counts.get(index) >= Some(&MIN_KNOWN_NAMES);
        let first = if best > 0 && is_header(best - 1) {
            best - 1
        } else {
            best
        };
        let continues = is_header(best + 1) && is_blank(&rows[best + 1][0]);
        let last = if continues { best + 1 } else { best };

        let mut names = Row::new();
        for row in &rows[first..=last] {
            names.resize(names.len().max(row.len()), String::new());
            for (index, name) in row.iter().enumerate() {
                if !name.trim().is_empty() {
                    names[index] = name.trim().into();
                }
            }
        }
        Some(Self {
            names,
            end: last + 1,
        })
    }
}

fn document(cells: &[Cell], site: &Site) -> Document {
    let mut document = Document::default();
    record::fill(&mut document, cells, site);
    if field(&document, "title").is_empty() {
        let title = Node::Text(title_from(cells, site));
        document.fields.insert(0, ("title".into(), title));
    }

    // The name must not change when rows are added or sorted, or the next import would repeat it.
    let day = field(&document, "date").split('T').next().unwrap_or("");
    let id = value_of(cells, Role::Column(ColumnName::Id), site);
    let title = field(&document, "title");
    document.name = file_stem(&format!("{} {title}", id.unwrap_or(day)));
    document
}

/// The start of what happened, or else of the longest value.
fn title_from(cells: &[Cell], site: &Site) -> String {
    let mut topics = TITLE_TOPICS.iter();
    let account = topics.find_map(|&topic| value_of(cells, Role::Section(topic), site));
    let values = cells.iter().map(|cell| cell.value);
    let text = account.or_else(|| values.max_by_key(|value| value.len()));

    let first_sentence = text.unwrap_or("").split(['\n', '。']).next().unwrap_or("");
    let title = one_line(first_sentence);
    match title.char_indices().nth(MAX_TITLE_CHARS) {
        Some((end, _)) => format!("{}…", &title[..end]),
        None => title,
    }
}

fn value_of<'a>(cells: &[Cell<'a>], role: Role, site: &Site) -> Option<&'a str> {
    let mut cells = cells.iter();
    let cell = cells.find(|cell| Role::of(cell.name, site) == Some(role))?;
    Some(cell.value)
}

fn field<'a>(document: &'a Document, key: &str) -> &'a str {
    let found = document.fields.iter().find(|(name, _)| name == key);
    found.and_then(|(_, value)| value.text()).unwrap_or("")
}
