//! An incident register (故障台账, 障害管理表): a table with one incident to a row.

mod excel;
mod header;
mod rows;

use super::record::{self, Cell, Role, is_blank};
use super::{Document, Input};
use crate::base::paths::file_stem;
use crate::import::Remark;
use crate::sources::Site;
use crate::sources::phrases::{ColumnName, Topic};
use crate::text::csv;
use crate::text::language::Language;
use crate::text::one_line;
use crate::writeup::front_matter::Node;
use header::Header;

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

pub fn read_csv(input: &Input, remarks: &mut Vec<Remark>) -> Result<Vec<Document>, Remark> {
    let text = input.text()?;
    let rows = csv::rows(&text, csv::likeliest_delimiter(&text));
    if let Some(line) = csv::line_left_open(&text, &rows) {
        let message = format!("a quotation mark in the row on line {line} is never closed");
        return Err(Remark::Failed(message));
    }

    let rows: Vec<Row> = rows.into_iter().map(|row| row.cells).collect();
    documents(&rows, input.site, remarks).ok_or(Remark::LeftOut(NO_HEADER))
}

pub fn read_excel(input: &Input, remarks: &mut Vec<Remark>) -> Result<Vec<Document>, Remark> {
    let mut all = Vec::new();
    for sheet in excel::sheets(input.bytes, remarks).map_err(Remark::Failed)? {
        if sheet.is_hidden {
            remarks.push(Remark::NotConverted("a hidden sheet".into()));
        } else if let Some(documents) = documents(&sheet.rows, input.site, remarks) {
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
fn documents(rows: &[Row], site: &Site, remarks: &mut Vec<Remark>) -> Option<Vec<Document>> {
    let header = Header::find(rows, site)?;
    let incidents = rows::incidents(&rows[header.end..], &header.names, site, remarks);
    let is_japanese = Language::detect(&rows.concat().concat()) == Some(Language::Japanese);

    let mut documents = Vec::new();
    for row in &incidents {
        let mut cells = Vec::new();
        for (index, value) in row.iter().enumerate() {
            if !is_blank(value) {
                let name = header.names.get(index).map_or("", String::as_str);
                cells.push(Cell { name, value });
            }
        }

        let mut document = document(&cells, site);
        // A short row may be all kanji, and alone would pass for Chinese.
        if is_japanese && Language::detect(&row.concat()) == Some(Language::TraditionalChinese) {
            document.set("lang", Language::Japanese.tag());
        }
        documents.push(document);
    }
    Some(documents)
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
