//! Sources that are not Markdown. Each format is a module that reads a file into [`Document`]s, and
//! from there on they are posts like any other.

mod document;
mod html;
mod issues;
mod notion;
mod record;
mod register;
mod unread;
mod word;

pub use document::{Document, Embedded, Input};
pub use html::published_text;
pub use notion::{is_notion_index, without_notion_ids};
pub use unread::advice;

use super::Remark;
use crate::base::paths::{last_name, split_extension};
use crate::sources::is_markdown;

/// A file of one may be an attachment to a post of an earlier one, and is then not read.
#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Notion,
    Html,
    Word,
    Issues,
    Csv,
    Excel,
}

impl Format {
    pub const ALL: [Self; 6] = [
        Self::Notion,
        Self::Html,
        Self::Word,
        Self::Issues,
        Self::Csv,
        Self::Excel,
    ];

    pub fn of(name: &str) -> Option<Self> {
        if is_markdown(name) {
            return notion::has_id(name).then_some(Self::Notion);
        }
        // Office keeps such a file beside one that is open.
        if last_name(name).starts_with("~$") {
            return None;
        }

        let (_, extension) = split_extension(name);
        match extension.to_ascii_lowercase().as_str() {
            "html" | "htm" | "xhtml" => Some(Self::Html),
            "docx" | "docm" => Some(Self::Word),
            "json" | "jsonl" | "ndjson" => Some(Self::Issues),
            "csv" | "tsv" => Some(Self::Csv),
            "xlsx" | "xlsm" => Some(Self::Excel),
            _ => None,
        }
    }

    /// Whether a file is a list of write-ups, which then get a folder of their own.
    pub fn is_list(self) -> bool {
        matches!(self, Self::Issues | Self::Csv | Self::Excel)
    }

    /// `remarks` takes what is to be said of the file as a whole.
    pub fn read(self, input: &Input, remarks: &mut Vec<Remark>) -> Result<Vec<Document>, Remark> {
        match self {
            Self::Notion => notion::read(input),
            Self::Html => html::read(input),
            Self::Word => word::read(input),
            Self::Issues => issues::read(input, remarks),
            Self::Csv => register::read_csv(input, remarks),
            Self::Excel => register::read_excel(input, remarks),
        }
    }
}
