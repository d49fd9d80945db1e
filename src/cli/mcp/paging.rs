//! Long results in pages, since assistants cut off or refuse what is too large.

use anyhow::ensure;
use schemars::JsonSchema;
use serde::Serialize;

/// Some 8,000 characters of Chinese or Japanese.
const PAGE_BYTES: usize = 24_000;
const SHORTEST_FENCE: &str = "```";

/// Which page a result is.
#[derive(Serialize, JsonSchema)]
pub struct Place {
    page: usize,
    pages: usize,
    /// Absent from the last page.
    #[serde(skip_serializing_if = "Option::is_none")]
    next_page: Option<usize>,
}

pub fn first_page() -> usize {
    1
}

impl Place {
    pub fn new(page: usize, pages: usize) -> anyhow::Result<Self> {
        ensure!(
            (1..=pages).contains(&page),
            "there is no page {page}; `page` must be from 1 to {pages}"
        );
        Ok(Self {
            page,
            pages,
            next_page: (page < pages).then_some(page + 1),
        })
    }

    pub fn index(&self) -> usize {
        self.page - 1
    }
}

/// At least one page. Code that runs over a page's end is closed there and opened again.
pub fn cut_markdown(text: &str) -> Vec<String> {
    let mut pages = Vec::new();
    let mut open_fence: Option<String> = None;
    let mut rest = text;
    loop {
        let (part, later) = rest.split_at(page_end(rest));
        let mut lines = Vec::from_iter(open_fence.clone());
        for line in part.lines() {
            open_fence = fence_after(line, open_fence);
            lines.push(line.into());
        }
        lines.extend(open_fence.clone());
        pages.push(lines.join("\n"));

        if later.is_empty() {
            return pages;
        }
        rest = later;
    }
}

/// After a paragraph if that fills half the page, or else after a line.
fn page_end(text: &str) -> usize {
    if text.len() <= PAGE_BYTES {
        return text.len();
    }

    let most = &text[..text.floor_char_boundary(PAGE_BYTES)];
    for ending in ["\n\n", "\n"] {
        if let Some(at) = most.rfind(ending)
            && at > PAGE_BYTES / 2
        {
            return at + ending.len();
        }
    }
    most.len()
}

/// The fence that is open after `line`, indented as it must be in its list or quotation.
/// The writer makes a fence longer than any run of backticks in its code.
fn fence_after(line: &str, open: Option<String>) -> Option<String> {
    if let Some(fence) = open {
        return if line == fence { None } else { Some(fence) };
    }

    let start = line.find(SHORTEST_FENCE)?;
    let (markers, rest) = line.split_at(start);
    let info = rest.trim_start_matches('`');
    let is_nesting = markers.chars().all(|ch| " >-.0123456789".contains(ch));
    if !is_nesting || info.contains('`') {
        return None;
    }

    let indent = markers.replace(|ch| ch != '>', " ");
    Some(indent + &rest[..rest.len() - info.len()])
}
