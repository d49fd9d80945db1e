//! Tables. A pipe table holds only lines of text, so one with code or long passages is unfolded.
//!
//! | The table | Becomes |
//! |---|---|
//! | Has short cells | A pipe table. A cell that spans rows is repeated in each. |
//! | Is a form: a label, then a long cell | A heading and text for each such row |
//! | Has column names, and code or tables in its cells | A section for each row |
//! | Has one cell | What the cell holds |
//!
//! A form with merged cells is left to `form`.

use super::block::{Block, List};
use super::inline::{Inline, Style};

/// In characters, as are the next two.
pub const MAX_LABEL: usize = 40;
const MAX_FORM_VALUE: usize = 120;
const MAX_REPEATED: usize = 80;

/// Spans are not followed past this column, so that a small table cannot give a huge one.
const MAX_SPANNED_COLUMNS: usize = 64;

#[derive(Clone, Default)]
pub struct Cell {
    pub blocks: Vec<Block>,
    pub is_header: bool,
    pub columns: usize,
    pub rows: usize,
}

pub type Row = Vec<Cell>;

/// `level` is for the headings that it may need.
pub fn blocks(mut rows: Vec<Row>, level: usize) -> Vec<Block> {
    rows.retain(|row| !row.is_empty());
    if rows.iter().all(|row| row.len() == 1) && (rows.len() == 1 || !all_fit(&rows)) {
        return rows
            .into_iter()
            .flatten()
            .flat_map(|cell| cell.blocks)
            .collect();
    }

    if !has_column_names(&rows) {
        form(rows, level)
    } else if all_fit(&rows) {
        pipe_table(rows).into_iter().collect()
    } else {
        records(rows, level)
    }
}

/// A pipe table however long its cells are, unless they hold more than lines of text.
pub fn kept(mut rows: Vec<Row>, level: usize) -> Vec<Block> {
    rows.retain(|row| !row.is_empty());
    if rows.is_empty() || !all_fit(&rows) {
        return blocks(rows, level);
    }
    pipe_table(rows).into_iter().collect()
}

fn all_fit(rows: &[Row]) -> bool {
    rows.iter()
        .flatten()
        .all(|cell| fit_in_a_line(&cell.blocks))
}

fn fit_in_a_line(blocks: &[Block]) -> bool {
    blocks.iter().all(|block| match block {
        Block::Paragraph(_) | Block::Heading(..) => true,
        Block::List(list) => list.items.iter().all(|item| fit_in_a_line(&item.blocks)),
        Block::Markdown(_) => false,
    })
}

/// Two columns are taken for a form, whatever stands above them.
fn has_column_names(rows: &[Row]) -> bool {
    let Some((first, rest)) = rows.split_first() else {
        return false;
    };
    let is_marked = first.iter().all(|cell| cell.is_header);
    let is_regular = cell_counts(rows).iter().all(|&count| count > 2);
    first.len() > 2
        && !rest.is_empty()
        && (is_marked || is_regular)
        && first.iter().all(Cell::is_short)
}

/// For each row, its own cells and those that are merged down into it.
fn cell_counts(rows: &[Row]) -> Vec<usize> {
    let mut counts = vec![0; rows.len()];
    for (index, row) in rows.iter().enumerate() {
        for cell in row.iter().take(MAX_SPANNED_COLUMNS) {
            for count in counts[index..].iter_mut().take(cell.rows) {
                *count += 1;
            }
        }
    }
    counts
}

impl Cell {
    pub fn label(&self) -> Option<&Inline> {
        let [Block::Paragraph(inline) | Block::Heading(_, inline)] = &self.blocks[..] else {
            return None;
        };
        (1..=MAX_LABEL)
            .contains(&inline.text().chars().count())
            .then_some(inline)
    }

    pub fn is_short(&self) -> bool {
        self.is_within(MAX_FORM_VALUE)
    }

    /// Whether it is no more than two paragraphs, of so many characters in all.
    fn is_within(&self, limit: usize) -> bool {
        let mut length = 0;
        for block in &self.blocks {
            let (Block::Paragraph(inline) | Block::Heading(_, inline)) = block else {
                return false;
            };
            length += inline.text().chars().count();
        }
        self.blocks.len() <= 2 && length <= limit
    }
}

/// Short rows stay a table, where the facts of an incident are looked for.
fn form(rows: Vec<Row>, level: usize) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut short_rows = Vec::new();
    let is_form = rows
        .iter()
        .all(|row| row[0].blocks.is_empty() || row[0].label().is_some() || row.len() == 1);
    let has_spanned_rows = rows.iter().flatten().any(|cell| cell.rows > 1);
    if (!is_form || has_spanned_rows) && all_fit(&rows) {
        return pipe_table(rows).into_iter().collect();
    }

    for row in rows {
        if row.iter().all(Cell::is_short) {
            short_rows.push(row);
            continue;
        }

        blocks.extend(short_part(std::mem::take(&mut short_rows), level));
        let last = row.len() - 1;
        let mut follows_label = false;
        for (index, cell) in row.into_iter().enumerate() {
            if let Some(label) = cell.label().filter(|_| index < last && !follows_label) {
                blocks.push(Block::Heading(level, label.clone()));
                follows_label = true;
            } else {
                blocks.extend(cell.blocks);
                follows_label = false;
            }
        }
    }

    if blocks.is_empty() {
        return pipe_table(short_rows).into_iter().collect();
    }
    blocks.extend(short_part(short_rows, level));
    blocks
}

/// A row by itself would be a table with nothing but a header, so it is a section like the rest.
fn short_part(rows: Vec<Row>, level: usize) -> Vec<Block> {
    if let [row] = &rows[..]
        && row.len() <= 2
        && let Some(label) = row[0].label()
    {
        let mut blocks = vec![Block::Heading(level, label.clone())];
        blocks.extend(row[1..].iter().flat_map(|cell| cell.blocks.clone()));
        return blocks;
    }
    pipe_table(rows).into_iter().collect()
}

fn records(rows: Vec<Row>, level: usize) -> Vec<Block> {
    let mut rows = grid(rows).into_iter();
    let names = rows.next().unwrap_or_default();
    let mut blocks = Vec::new();
    for row in rows {
        for (column, cell) in row.into_iter().enumerate() {
            let name = names.get(column).map(cell_text).unwrap_or_default();
            if column == 0
                && let Some(label) = cell.label()
            {
                let heading = format!("{name} {}", label.text());
                if label.lines() == Inline::plain(&label.text()).lines() {
                    blocks.push(Block::Heading(level, Inline::plain(&heading)));
                } else {
                    blocks.push(Block::Heading(level, label.clone()));
                }
                continue;
            }

            if !name.is_empty() && !cell.blocks.is_empty() {
                let bold = Style {
                    bold: true,
                    ..Style::default()
                };
                let mut label = Inline::default();
                label.push_text(&name, &bold);
                blocks.push(Block::Paragraph(label));
            }
            blocks.extend(cell.blocks);
        }
    }
    blocks
}

pub fn cell_text(cell: &Cell) -> String {
    let mut parts = Vec::new();
    for block in &cell.blocks {
        if let Block::Paragraph(inline) | Block::Heading(_, inline) = block {
            parts.push(inline.text());
        }
    }
    parts.join(" ")
}

/// Gives each cell its true column, by filling the places that merged cells cover.
fn grid(rows: Vec<Row>) -> Vec<Row> {
    // For each column, what fills it from above. Its `rows` are those still to fill.
    let mut above = vec![Cell::default(); MAX_SPANNED_COLUMNS];
    let mut grid = Vec::new();
    for row in rows {
        let mut placed = Row::new();
        let mut cells = row.into_iter();
        loop {
            let column = placed.len();
            if let Some(filler) = above.get_mut(column).filter(|filler| filler.rows > 0) {
                filler.rows -= 1;
                placed.push(filler.clone());
                continue;
            }
            let Some(cell) = cells.next() else {
                let mut later = above.iter().skip(column);
                if later.any(|filler| filler.rows > 0) {
                    placed.push(Cell::default());
                    continue;
                }
                break;
            };

            let end = MAX_SPANNED_COLUMNS
                .min(column + cell.columns)
                .max(column + 1);
            for filler in above.iter_mut().take(end).skip(column) {
                *filler = Cell {
                    rows: cell.rows - 1,
                    ..Cell::default()
                };
            }
            if cell.rows > 1
                && cell.is_within(MAX_REPEATED)
                && let Some(filler) = above.get_mut(column)
            {
                filler.blocks = cell.blocks.clone();
            }
            placed.push(cell);
            placed.resize_with(end, Cell::default);
        }
        grid.push(placed);
    }
    grid
}

fn pipe_table(rows: Vec<Row>) -> Option<Block> {
    let mut rows = grid(rows);
    rows.retain(|row| row.iter().any(|cell| !cell.blocks.is_empty()));
    let width = rows.iter().map(Vec::len).max()?;
    rows[0].resize_with(width, Cell::default);

    let mut lines = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let mut line = String::from("|");
        for cell in row {
            let text = cell_lines(&cell.blocks, index == 0).join("<br>");
            if !text.is_empty() {
                line.push(' ');
                line.push_str(&text.replace('|', "\\|"));
            }
            line.push_str(" |");
        }
        lines.push(line);
    }
    lines.insert(1, format!("|{}", "---|".repeat(width)));
    Some(Block::Markdown(lines.join("\n")))
}

fn cell_lines(blocks: &[Block], is_header: bool) -> Vec<String> {
    let mut lines = Vec::new();
    for block in blocks {
        match block {
            Block::Paragraph(inline) | Block::Heading(_, inline) if is_header => {
                lines.extend(inline.without_bold().lines());
            }
            Block::Paragraph(inline) | Block::Heading(_, inline) => lines.extend(inline.lines()),
            Block::List(list) => lines.extend(list_lines(list)),
            Block::Markdown(markdown) => lines.extend(markdown.lines().map(String::from)),
        }
    }
    lines
}

fn list_lines(list: &List) -> Vec<String> {
    let mut lines = Vec::new();
    for (index, item) in list.items.iter().enumerate() {
        let marker = match (item.done, list.start) {
            (Some(true), _) => "☑".into(),
            (Some(false), _) => "☐".into(),
            (None, Some(start)) => format!("{}.", start + index),
            (None, None) => "•".into(),
        };
        lines.push(format!(
            "{marker} {}",
            cell_lines(&item.blocks, false).join("<br>")
        ));
    }
    lines
}
