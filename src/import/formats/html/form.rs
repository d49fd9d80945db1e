//! Forms that are drawn as one table with merged cells, as most incident reports are.
//!
//! | In the form | Becomes |
//! |---|---|
//! | A label and a short value | A line: `故障等级：P1` |
//! | A label and a passage, or a label that names a section | A heading and text |
//! | A label across the whole width, or merged down beside several rows | A heading over them |
//! | Column names with rows under them | A table |

use super::block::Block;
use super::inline::{Inline, Style};
use super::table::{self, Cell, Row};
use crate::sources::phrases::Phrases;

/// A table of data has one such row too: its header.
const MIN_KNOWN_ROWS: usize = 2;
const DEEPEST_HEADING: usize = 6;
const SENTENCE_MARKS: [char; 4] = ['。', '，', '；', '！'];

/// Whether cells are merged, and rows open with the words that reports use for their parts.
pub fn is_form(rows: &[Row], phrases: &Phrases) -> bool {
    let mut cells = rows.iter().flatten();
    let has_merges = cells.any(|cell| cell.columns > 1 || cell.rows > 1);
    let known_rows = rows.iter().filter(|row| opens_with_known(row, phrases));
    has_merges && known_rows.count() >= MIN_KNOWN_ROWS && !opens_with_column_names(rows, phrases)
}

fn opens_with_column_names(rows: &[Row], phrases: &Phrases) -> bool {
    let first = &rows[0];
    if first.len() <= 2 || first[0].rows > 1 {
        return false;
    }

    let has_known_label = first.iter().step_by(2).any(|cell| is_known(cell, phrases));
    let has_wide_value = rows.iter().any(|row| row.len() == 2 && row[1].columns > 1);
    is_header(first, phrases) || !(has_known_label || has_wide_value)
}

/// Whether a row of names cannot be labels that alternate with their values.
fn is_header(row: &[Cell], phrases: &Phrases) -> bool {
    let mut values = row.iter().skip(1).step_by(2);
    row.len() % 2 == 1
        || row.iter().all(|cell| cell.is_header)
        || (row.len() > 2 && values.any(|cell| is_known(cell, phrases)))
}

fn opens_with_known(row: &[Cell], phrases: &Phrases) -> bool {
    row.first().is_some_and(|cell| is_known(cell, phrases))
}

fn is_known(cell: &Cell, phrases: &Phrases) -> bool {
    let text = unbroken_text(cell);
    let is_name = text.chars().count() <= table::MAX_LABEL && !text.contains(SENTENCE_MARKS);
    is_name && (is_fact(&text, phrases) || phrases.headings.named(&text).is_some())
}

fn is_fact(name: &str, phrases: &Phrases) -> bool {
    // Names are compared by their letters, which would make one of `时间：10:05`.
    !name.ends_with(char::is_numeric)
        && (phrases.fact_named(name).is_some() || phrases.column_named(name).is_some())
}

/// A narrow cell may have its label on several lines, even one character to a line.
fn unbroken_text(cell: &Cell) -> String {
    let text = table::cell_text(cell);
    let space = if text.is_ascii() { " " } else { "" };
    text.split_whitespace().collect::<Vec<_>>().join(space)
}

fn is_passage(cell: &Cell) -> bool {
    match &cell.blocks[..] {
        [] => false,
        [Block::Paragraph(text)] => {
            !cell.is_short() || text.has_image() || text.text().contains('\n')
        }
        _ => true,
    }
}

/// `level` is that of its outermost headings.
pub fn blocks(rows: &[Row], level: usize, phrases: &Phrases) -> Vec<Block> {
    let mut form = Form {
        phrases,
        level,
        is_group: false,
        blocks: Vec::new(),
        section_start: None,
    };
    form.rows(rows);
    form.blocks
}

struct Form<'a> {
    phrases: &'a Phrases,
    level: usize,
    /// Whether these are the rows beside one label.
    is_group: bool,
    blocks: Vec<Block>,
    /// Where the short lines end, once a section follows them.
    section_start: Option<usize>,
}

impl Form<'_> {
    fn rows(&mut self, mut rows: &[Row]) {
        while !rows.is_empty() {
            let taken = self.part(rows);
            rows = &rows[taken..];
        }
    }

    /// Writes what the rows start with, and tells how many of them that took.
    fn part(&mut self, rows: &[Row]) -> usize {
        let row = &rows[0];
        if let [only] = &row[..] {
            self.whole_row(only, rows.len() == 1);
            return 1;
        }
        if let Some(height) = self.table_height(rows) {
            let table = table::blocks(rows[..height].to_vec(), self.inner_level());
            self.blocks.extend(table);
            return height;
        }
        if let [first, second, ..] = &row[..]
            && (first.rows > second.rows || row.len() % 2 == 1)
            && self.level < DEEPEST_HEADING
            && let Some(label) = self.label(first)
        {
            let height = first.rows.min(rows.len());
            self.group(label, &rows[..height]);
            return height;
        }

        for cells in row.chunks(2) {
            if let [name, value] = cells
                && let Some(label) = self.label(name)
            {
                self.pair(label, value);
                continue;
            }
            for cell in cells {
                self.blocks.extend(cell.blocks.clone());
            }
        }
        1
    }

    fn inner_level(&self) -> usize {
        (self.level + 1).min(DEEPEST_HEADING)
    }

    /// A time, a number or a sentence is not a label.
    fn label(&self, cell: &Cell) -> Option<Inline> {
        let text = unbroken_text(cell);
        let is_known = is_known(cell, self.phrases);
        let Some(label) = cell.label() else {
            let is_text = |block: &Block| matches!(block, Block::Paragraph(p) if !p.has_image());
            return (is_known && cell.blocks.iter().all(is_text)).then(|| Inline::plain(&text));
        };

        let is_value = text.starts_with(|ch: char| ch.is_numeric()) && !is_known;
        if is_value || text.contains(SENTENCE_MARKS) {
            None
        } else if is_known && label.text().contains('\n') {
            Some(Inline::plain(&text))
        } else {
            Some(label.without_bold())
        }
    }

    /// That of the table of data that the rows start with, if they do.
    fn table_height(&self, rows: &[Row]) -> Option<usize> {
        let (names, rest) = rows.split_first()?;
        let is_name = |cell: &Cell| cell.rows == 1 && self.label(cell).is_some();
        if names.is_empty() || !names.iter().all(is_name) {
            return None;
        }

        let mut height = 1;
        let mut merged_until = 0;
        let mut has_data = false;
        for row in rest {
            let is_labelled = opens_with_known(row, self.phrases) && row.len() % 2 == 0;
            if height >= merged_until && (row.len() != names.len() || is_labelled) {
                break;
            }
            for cell in row {
                merged_until = merged_until.max(height + cell.rows);
            }
            has_data |= row.iter().step_by(2).any(|cell| self.label(cell).is_none());
            height += 1;
        }
        (height > 1 && (has_data || is_header(names, self.phrases))).then_some(height)
    }

    /// A heading and its text look alike here, so an unknown word is judged by its place.
    fn whole_row(&mut self, cell: &Cell, is_last: bool) {
        let follows_heading = matches!(self.blocks.last(), Some(Block::Heading(..)));
        let may_head = !follows_heading && !is_last && !self.is_group;
        match self.label(cell) {
            Some(label) if may_head || is_known(cell, self.phrases) => {
                self.blocks.push(Block::Heading(self.level, label));
                self.section_start = None;
            }
            _ => {
                if follows_heading {
                    self.section_start.get_or_insert(self.blocks.len() - 1);
                }
                self.blocks.extend(cell.blocks.clone());
            }
        }
    }

    /// The label is the first cell of the rows.
    fn group(&mut self, label: Inline, rows: &[Row]) {
        let mut rows = rows.to_vec();
        rows[0].remove(0);
        let mut group = Form {
            phrases: self.phrases,
            level: self.inner_level(),
            is_group: true,
            blocks: Vec::new(),
            section_start: None,
        };
        group.rows(&rows);
        self.section(label, group.blocks);
    }

    fn pair(&mut self, label: Inline, value: &Cell) {
        let name = label.text();
        let is_fact = is_fact(&name, self.phrases);
        let names_section = self.phrases.headings.meaning_of(&name).is_some();
        // A line below a section would read as a part of it.
        let needs_heading = !is_fact && (names_section || self.section_start.is_some());
        if needs_heading || is_passage(value) {
            return self.section(label, value.blocks.clone());
        }

        let mut line = label;
        if !name.ends_with([':', '：']) {
            let colon = if name.is_ascii() { ":" } else { "：" };
            line.push_text(colon, &Style::default());
        }
        if name.is_ascii() {
            line.push_text(" ", &Style::default());
        }
        if let [Block::Paragraph(text)] = &value.blocks[..] {
            line.append(text.clone());
        }

        // Facts are looked for above the sections.
        let place = self.section_start.unwrap_or(self.blocks.len());
        self.blocks.insert(place, Block::Paragraph(line));
        self.section_start = self.section_start.map(|start| start + 1);
    }

    fn section(&mut self, label: Inline, blocks: Vec<Block>) {
        self.section_start.get_or_insert(self.blocks.len());
        self.blocks.push(Block::Heading(self.level, label));
        self.blocks.extend(blocks);
    }
}
