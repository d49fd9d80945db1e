//! Blocks of Markdown, and how they are put together.

use super::inline::Inline;
use super::{escape, pasted};

#[derive(Clone)]
pub enum Block {
    Paragraph(Inline),
    Heading(usize, Inline),
    List(List),
    /// Code, a quotation, a table or a rule, already written.
    Markdown(String),
}

#[derive(Clone)]
pub struct List {
    /// The first number, unless it has bullets.
    pub start: Option<usize>,
    pub items: Vec<Item>,
}

#[derive(Clone)]
pub struct Item {
    /// Whether it is done, if it is a task.
    pub done: Option<bool>,
    pub blocks: Vec<Block>,
}

impl Block {
    pub fn code(code: &str, language: &str, title: &str) -> Self {
        let fence = escape::backticks_around(code, 3);
        let mut info =
            language.replace(|ch: char| !ch.is_alphanumeric() && !"+#-".contains(ch), "");
        if !title.is_empty() {
            if info.is_empty() {
                info.push_str("text");
            }
            info.push_str(&format!(" title=\"{}\"", title.replace(['"', '`'], "'")));
        }
        Self::Markdown(format!("{fence}{info}\n{code}\n{fence}"))
    }

    pub fn quotation(markdown: &str) -> Self {
        let mut lines = Vec::new();
        for line in markdown.lines() {
            let space = if line.is_empty() { "" } else { " " };
            lines.push(format!(">{space}{line}"));
        }
        Self::Markdown(lines.join("\n"))
    }

    fn markdown(&self) -> String {
        match self {
            Self::Paragraph(inline) => inline.paragraph(),
            Self::Heading(level, inline) => {
                let text = escape::heading_end(inline.without_bold().lines().join(" "));
                format!("{} {text}", "#".repeat(*level))
            }
            Self::List(list) => list.markdown(),
            Self::Markdown(markdown) => markdown.clone(),
        }
    }
}

impl List {
    fn markdown(&self) -> String {
        let mut lines = Vec::new();
        for (index, item) in self.items.iter().enumerate() {
            let marker = match self.start {
                Some(start) => format!("{}. ", start + index),
                None => "- ".into(),
            };
            let checkbox = match item.done {
                Some(true) => "[x] ",
                Some(false) => "[ ] ",
                None => "",
            };

            let indent = " ".repeat(marker.len());
            for (number, line) in item.markdown().split('\n').enumerate() {
                if number == 0 {
                    lines.push(format!("{marker}{checkbox}{line}"));
                } else if line.is_empty() {
                    lines.push(String::new());
                } else {
                    lines.push(format!("{indent}{line}"));
                }
            }
        }
        lines.join("\n")
    }
}

impl Item {
    fn markdown(&self) -> String {
        // Only a list that starts at 1 may follow a line of text directly.
        if let [text @ Block::Paragraph(_), Block::List(list)] = &self.blocks[..]
            && list.start.is_none_or(|start| start == 1)
        {
            return format!("{}\n{}", join(std::slice::from_ref(text)), list.markdown());
        }
        join(&self.blocks)
    }
}

pub fn join(blocks: &[Block]) -> String {
    let mut parts = Vec::new();
    let mut paragraphs = Vec::new();
    for block in blocks {
        if let Block::Paragraph(inline) = block {
            paragraphs.push(inline);
        } else {
            parts.extend(pasted::fence(&paragraphs).iter().map(Block::markdown));
            paragraphs.clear();
            parts.push(block.markdown());
        }
    }
    parts.extend(pasted::fence(&paragraphs).iter().map(Block::markdown));
    parts.join("\n\n")
}
