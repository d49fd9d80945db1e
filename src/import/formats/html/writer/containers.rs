//! The elements that hold blocks: lists, quotations, details and tables.

use super::{Tables, Writer};
use crate::import::formats::html::block::{self, Block, Item, List};
use crate::import::formats::html::form;
use crate::import::formats::html::inline::Inline;
use crate::import::formats::html::table::{self, Cell, Row};
use crate::import::formats::html::tree::{Child, DROPPED, Element};
use std::mem::take;

/// As in the HTML standard.
const MAX_SPAN: usize = 65534;

impl Writer<'_> {
    pub(super) fn list(&mut self, element: &Element) {
        self.end_paragraph();
        let outer_done = self.done;
        let was_in_item = self.is_in_item;

        let mut items: Vec<Item> = Vec::new();
        for child in &element.children {
            self.done = None;
            self.is_in_item = matches!(child, Child::Element(item) if item.tag == "li");
            let outer = take(&mut self.blocks);
            match child {
                Child::Text(text) => self.paragraph.push_text(text, &self.style),
                Child::Element(element) => self.element(element),
            }
            self.end_paragraph();
            let blocks = std::mem::replace(&mut self.blocks, outer);

            // Editors put a nested list beside its item as often as inside it.
            if !self.is_in_item
                && let Some(last) = items.last_mut()
            {
                last.blocks.extend(blocks);
            } else if !blocks.is_empty() {
                items.push(Item {
                    done: self.done,
                    blocks,
                });
            }
        }
        self.done = outer_done;
        self.is_in_item = was_in_item;

        let first: u16 = element.attribute("start").parse().unwrap_or(1);
        let start = (element.tag == "ol").then_some(usize::from(first));
        if let Some(Block::List(last)) = self.blocks.last_mut()
            && last.start.is_some() == start.is_some()
        {
            // Markdown would read the two as one list in any case.
            last.items.extend(items);
        } else if !items.is_empty() {
            self.push(Block::List(List { start, items }));
        }
    }

    pub(super) fn quotation(&mut self, element: &Element) {
        let mut markdown = block::join(&self.blocks_of(element));
        let kind = element.attribute("data-callout");
        let title = Inline::plain(element.attribute("data-title"))
            .lines()
            .join(" ");
        if markdown.is_empty() && title.is_empty() {
            return;
        }

        if !kind.is_empty() {
            let opening = format!("[!{kind}] {title}");
            markdown = format!("{}\n{markdown}", opening.trim_end());
        }
        self.push(Block::quotation(&markdown));
    }

    pub(super) fn details(&mut self, element: &Element) {
        let summary = element
            .elements()
            .next()
            .filter(|first| first.tag == "summary");
        let title = summary.map(Element::text).unwrap_or_default();
        let mut blocks = self.blocks_of(element);
        if !title.is_empty() && !blocks.is_empty() {
            blocks.remove(0);
        }

        let mut markdown = String::from("<details>\n");
        if !title.is_empty() {
            let title = title.replace('&', "&amp;").replace('<', "&lt;");
            markdown.push_str(&format!("<summary>{title}</summary>\n"));
        }
        markdown.push_str(&format!("\n{}\n\n</details>", block::join(&blocks)));
        self.push(Block::Markdown(markdown));
    }

    pub(super) fn table(&mut self, element: &Element) {
        let level = self.level;
        let mut rows = Vec::new();
        self.rows(element, &mut rows);
        self.level = level;

        let inner_level = (level + 1).clamp(2, 6);
        let blocks = match self.tables {
            Tables::Unfolded(phrases) if form::is_form(&rows, phrases) => {
                form::blocks(&rows, inner_level, phrases)
            }
            Tables::Unfolded(_) => table::blocks(rows, inner_level),
            Tables::Kept => table::kept(rows, inner_level),
        };
        for block in blocks {
            self.push(block);
        }
    }

    fn rows(&mut self, parent: &Element, rows: &mut Vec<Row>) {
        for element in parent.elements() {
            match &*element.tag {
                "thead" | "tbody" | "tfoot" => self.rows(element, rows),
                "tr" => rows.push(element.elements().map(|cell| self.cell(cell)).collect()),
                _ => self.element(element),
            }
        }
    }

    fn cell(&mut self, element: &Element) -> Cell {
        if element.tag == DROPPED {
            self.element(element);
        }
        self.is_in_item = false;
        Cell {
            blocks: self.blocks_of(element),
            is_header: element.tag == "th",
            columns: span(element, "colspan"),
            rows: span(element, "rowspan"),
        }
    }
}

fn span(cell: &Element, name: &str) -> usize {
    cell.attribute(name)
        .trim()
        .parse()
        .unwrap_or(1)
        .clamp(1, MAX_SPAN)
}
