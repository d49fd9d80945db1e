//! Tables. Word keeps a cell for each row of a vertical merge, where HTML keeps only the first.

use super::Reader;
use crate::import::Remark;
use crate::import::formats::word::content::{Block, Cell};
use crate::import::formats::word::styles::{Format, is_removal};
use crate::import::formats::word::xml::Element;
use roxmltree::Node;
use std::collections::HashMap;

/// Word's own limit.
const MAX_COLUMNS: usize = 63;

#[derive(Clone, Copy)]
struct Place {
    row: usize,
    cell: usize,
}

#[derive(Default)]
struct Grid {
    rows: Vec<Vec<Cell>>,
    /// The cells that reach down to the last row, by the column that they start in.
    above: HashMap<usize, Place>,
}

impl<'a> Reader<'a> {
    pub(super) fn table(&mut self, node: Node<'a, 'a>, format: Format<'a>) -> Result<(), Remark> {
        if self.flow.fields.hide_text() {
            return Ok(());
        }
        self.finish_loose_text();

        let style = node.child("tblPr").and_then(|node| node.value("tblStyle"));
        let format = self.styles.with_style(format, style);
        let mut grid = Grid::default();
        for row in members(node, "tr") {
            if !is_removed(row.child("trPr")) {
                self.row(row, format, &mut grid)?;
            }
        }

        let mut rows = grid.rows;
        if let [row] = rows.as_mut_slice()
            && let [only] = row.as_mut_slice()
        {
            // A table of one cell is a frame, most often around code.
            self.flow.blocks.append(&mut only.blocks);
        } else if !rows.is_empty() {
            self.flow.blocks.push(Block::Table(rows));
        }
        Ok(())
    }

    fn row(
        &mut self,
        node: Node<'a, 'a>,
        format: Format<'a>,
        grid: &mut Grid,
    ) -> Result<(), Remark> {
        let mut cells = Vec::new();
        let mut reaching = HashMap::new();

        let skipped = node.child("trPr").and_then(|row| row.number("gridBefore"));
        let mut column = skipped.unwrap_or(0).min(MAX_COLUMNS);
        if column > 0 {
            cells.push(Cell {
                blocks: Vec::new(),
                columns: column,
                rows: 1,
            });
        }

        for cell in members(node, "tc") {
            let properties = cell.child("tcPr");
            let columns = properties.and_then(|node| node.number("gridSpan"));
            let columns = columns.unwrap_or(1).clamp(1, MAX_COLUMNS);

            if continues(properties, "vMerge")
                && let Some(&place) = grid.above.get(&column)
            {
                grid.rows[place.row][place.cell].rows += 1;
                reaching.insert(column, place);
            } else if continues(properties, "hMerge")
                && let Some(left) = cells.last_mut()
            {
                left.columns += columns;
            } else {
                let place = Place {
                    row: grid.rows.len(),
                    cell: cells.len(),
                };
                reaching.insert(column, place);

                let mut blocks = Vec::new();
                if !is_removed(properties) {
                    blocks = self.blocks(cell, format)?;
                }
                cells.push(Cell {
                    blocks,
                    columns,
                    rows: 1,
                });
            }
            column += columns;
        }

        grid.rows.push(cells);
        grid.above = reaching;
        Ok(())
    }
}

/// The rows of a table or the cells of a row, also where a content control wraps them.
fn members<'a>(parent: Node<'a, 'a>, name: &str) -> Vec<Node<'a, 'a>> {
    let mut found = Vec::new();
    for child in parent.children() {
        if child.name() == name {
            found.push(child);
        } else if !is_removal(child) {
            found.extend(members(child, name));
        }
    }
    found
}

fn is_removed<'a>(properties: Option<Node<'a, 'a>>) -> bool {
    properties
        .is_some_and(|node| node.children().any(is_removal) || node.switch("hidden") == Some(true))
}

fn continues<'a>(properties: Option<Node<'a, 'a>>, merge: &str) -> bool {
    let merge = properties.and_then(|node| node.child(merge));
    merge.is_some_and(|merge| merge.attr("val") != Some("restart"))
}
