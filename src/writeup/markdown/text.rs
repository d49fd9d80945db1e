//! The plain text of a page, block by block, with as much of its form as inference needs.

use super::fence_info::FenceInfo;
use crate::sources::phrases::Headings;
use crate::text::edits::Edited;
use crate::text::spans::code_span;
use pulldown_cmark::{Tag, TagEnd};
use serde::{Deserialize, Serialize};
use std::ops::Range;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Block {
    pub kind: BlockKind,
    pub text: String,
    /// How many lists are around it.
    pub list_depth: u8,
    /// Whether it is the first block of an item of a list.
    pub opens_item: bool,
    /// Whether only a line break parts it from the block before.
    pub follows_line_break: bool,
    /// Whether it is a heading such as 根本原因 with nothing under it.
    pub is_unfilled: bool,
    /// How much of the text is that of links.
    pub link_bytes: usize,
    /// What is searched but never quoted: struck-out words, and the alternative text of images.
    pub unquoted: Vec<Range<usize>>,
    /// What was between backticks.
    pub code: Vec<Range<usize>>,
    /// The struck-out words alone.
    pub struck: Vec<Range<usize>>,
    /// Where each of Markdown's links starts, and its address.
    pub links: Vec<(usize, String)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum BlockKind {
    #[default]
    Prose,
    /// `level` is as written, and 7 for a label on a line of its own.
    Heading {
        level: u8,
        anchor: String,
    },
    Task {
        done: bool,
    },
    /// The code follows its caption, if it has one, and a line feed.
    Code {
        caption_bytes: usize,
    },
    /// Both count from 0, and row 0 is the header. An empty cell has no block.
    Cell {
        row: u32,
        column: u32,
    },
    /// The alternative text of an image, or the source of a diagram.
    Image,
}

impl Block {
    /// The text without what is never quoted, and with its code between backticks again.
    pub fn quotable(&self) -> std::borrow::Cow<'_, str> {
        if self.unquoted.is_empty() && self.code.is_empty() {
            return self.text.as_str().into();
        }

        // The sort is stable, so code that is struck out is left out.
        let left_out = self.unquoted.iter().map(|range| (range, false));
        let mut edits: Vec<_> = left_out
            .chain(self.code.iter().map(|range| (range, true)))
            .collect();
        edits.sort_by_key(|(range, _)| range.start);

        let mut kept = Edited::new(&self.text);
        for (range, is_code) in edits {
            // Spaces at the end of the block are gone.
            let end = range.end.min(self.text.len());
            let range = range.start.min(end)..end;
            if is_code && !range.is_empty() {
                kept.replace(range.clone(), &code_span(&self.text[range]));
            } else {
                kept.replace(range, "");
            }
        }
        kept.finish().trim().to_owned().into()
    }
}

/// Marks the headings that a template left. One in the author's own words tells something even with
/// no text under it.
pub fn mark_unfilled(blocks: &mut [Block], headings: &Headings) {
    // The level of the heading that follows. The end of the page closes every section.
    let mut next_level = Some(0);
    for block in blocks.iter_mut().rev() {
        let BlockKind::Heading { level, .. } = block.kind else {
            next_level = None;
            continue;
        };

        let is_empty = next_level.is_some_and(|next| next <= level);
        let has_remark = block.text.contains(['(', '（']);
        block.is_unfilled = is_empty && !has_remark && headings.named(&block.text).is_some();
        if !block.is_unfilled {
            next_level = Some(level);
        }
    }
}

/// Gathers text into blocks.
#[derive(Default)]
pub struct Blocks {
    done: Vec<Block>,
    pub current: Block,
    list_depth: u8,
    /// No block has been made since an item began.
    is_item_empty: bool,
    row: u32,
    column: u32,
    is_linked: bool,
    is_struck: bool,
}

impl Blocks {
    /// At the start of one of Markdown's elements.
    pub fn enter(&mut self, tag: &Tag) {
        if !is_inline(tag.to_end()) {
            self.start(BlockKind::Prose);
        }

        match tag {
            Tag::Link { dest_url, .. } => {
                self.is_linked = true;
                let block = &mut self.current;
                block.links.push((block.text.len(), dest_url.to_string()));
            }
            Tag::Strikethrough => self.is_struck = true,
            Tag::List(_) => self.list_depth += 1,
            Tag::Item => self.is_item_empty = true,
            Tag::Table(_) => self.row = 0,
            Tag::TableHead | Tag::TableRow => self.column = 0,
            Tag::TableCell => {
                self.current.kind = BlockKind::Cell {
                    row: self.row,
                    column: self.column,
                }
            }
            _ => {}
        }
    }

    pub fn leave(&mut self, tag: TagEnd) {
        if !is_inline(tag) {
            self.start(BlockKind::Prose);
        }

        match tag {
            TagEnd::Link => self.is_linked = false,
            TagEnd::Strikethrough => self.is_struck = false,
            TagEnd::List(_) => self.list_depth -= 1,
            TagEnd::TableHead | TagEnd::TableRow => self.row += 1,
            TagEnd::TableCell => self.column += 1,
            _ => {}
        }
    }

    pub fn set_struck(&mut self, is_struck: bool) {
        self.is_struck = is_struck;
    }

    /// Adds to the current block, which never starts with a space.
    pub fn push(&mut self, text: &str) {
        let block = &mut self.current;
        let start = block.text.len();
        block
            .text
            .push_str(if start == 0 { text.trim_start() } else { text });

        if self.is_linked {
            block.link_bytes += block.text.len() - start;
        }
        if self.is_struck {
            block.unquoted.push(start..block.text.len());
            block.struck.push(start..block.text.len());
        }
    }

    /// Ends the current block, and starts one of the given kind. An empty block is dropped.
    pub fn start(&mut self, kind: BlockKind) {
        let mut ended = std::mem::take(&mut self.current);
        ended.text.truncate(ended.text.trim_end().len());
        if !ended.text.is_empty() {
            self.add(ended);
        }

        self.current.kind = kind;
    }

    fn add(&mut self, block: Block) {
        let opens_item = std::mem::take(&mut self.is_item_empty);
        self.done.push(Block {
            list_depth: self.list_depth,
            opens_item,
            ..block
        });
    }

    pub fn push_code(&mut self, info: &FenceInfo, code: &str) {
        let caption = info.caption;
        let text = if caption.is_empty() {
            code.into()
        } else {
            format!("{caption}\n{code}")
        };
        let kind = if info.is_diagram() {
            BlockKind::Image
        } else {
            BlockKind::Code {
                caption_bytes: text.len() - code.len(),
            }
        };
        self.add(Block {
            kind,
            text,
            ..Block::default()
        });
    }

    /// An image that opens its block is a block of its own, and any other is part of a sentence.
    pub fn push_image(&mut self, alt: &str) {
        if self.current.text.is_empty() && !alt.is_empty() {
            self.add(Block {
                kind: BlockKind::Image,
                text: alt.into(),
                ..Block::default()
            });
            return;
        }

        self.push(" ");
        let start = self.current.text.len();
        self.push(alt);
        self.push(" ");
        self.current.unquoted.push(start..self.current.text.len());
    }

    /// Takes the end of the text so far for inline code, if it is `code`.
    pub fn mark_code(&mut self, code: &str) {
        let block = &mut self.current;
        if block.text.ends_with(code) {
            block
                .code
                .push(block.text.len() - code.len()..block.text.len());
        }
    }

    pub fn finish(mut self) -> Vec<Block> {
        self.start(BlockKind::Prose);
        self.done
    }
}

pub fn is_inline(tag: TagEnd) -> bool {
    matches!(
        tag,
        TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link | TagEnd::Image
    )
}
