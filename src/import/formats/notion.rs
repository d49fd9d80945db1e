//! A page of Notion's Markdown export.
//!
//! Its file is `Title 0123…cdef.md`, with the title cut short and robbed of some characters, so the
//! true one is the opening heading. A database's row has its properties below that.

use super::record::{self, Cell};
use super::{Document, Input};
use crate::base::paths::{last_name, split_extension};
use crate::import::Remark;
use crate::import::code::replace_in_prose;
use crate::text::regex;
use regex::Regex;
use std::sync::LazyLock;

/// At the end of a name or a folder. A database has a second CSV file, with `_all`.
static ID: LazyLock<Regex> = LazyLock::new(|| regex(r"\x20[0-9a-f]{32}(?:_all)?(?<end>[./]|$)"));

/// `Severity: P1`
static PROPERTY: LazyLock<Regex> =
    LazyLock::new(|| regex(r"^(?<name>[^:#>*|`!\[<-][^:]{0,40}):\x20(?<value>.+)$"));

static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?xm)
          # A callout. Its icon is an emoji or a picture.
          ^ (?<open> [\x20\t]* ) <aside> \n
          (?: [\x20\t]* (?: \p{Extended_Pictographic} \x{fe0f}? | <img\x20[^<>\n]*> ) \x20? )?
        | ^ (?<close> [\x20\t]* ) </aside>
          # A link to a database, whose rows are pages of their own.
        | \[ (?<database> [^\[\]\n]* ) \] \( \S* %20 [0-9a-f]{32} (?:_all)? \.csv \)
        ",
    )
});

pub fn has_id(name: &str) -> bool {
    ID.is_match(last_name(name))
}

pub fn without_notion_ids(path: &str) -> String {
    ID.replace_all(path, "$end").into_owned()
}

/// Whether a file beside Notion's pages only lists them.
pub fn is_notion_index(name: &str) -> bool {
    name == "index.html" || (has_id(name) && split_extension(name).1 == "csv")
}

pub fn read(input: &Input) -> Result<Vec<Document>, Remark> {
    let text = input.text()?;
    let mut document = Document::default();

    let mut body = text.as_str();
    if let Some(titled) = text.strip_prefix("# ") {
        let (title, rest) = titled.split_once('\n').unwrap_or((titled, ""));
        document.set("title", title);
        body = rest.trim_start_matches('\n');
    }

    let (first_paragraph, rest) = body.split_once("\n\n").unwrap_or((body, ""));
    if let Some(properties) = properties(first_paragraph) {
        record::fill(&mut document, &properties, input.site);
        body = rest;
    }

    document.markdown.push_str(&plain_markdown(body));
    Ok(vec![document])
}

fn properties(paragraph: &str) -> Option<Vec<Cell<'_>>> {
    let mut cells = Vec::new();
    for line in paragraph.lines() {
        let found = PROPERTY.captures(line)?;
        cells.push(Cell {
            name: found.name("name")?.as_str(),
            value: found.name("value")?.as_str(),
        });
    }
    // A relation to another page is a link, which must stay one.
    let has_link = paragraph.contains("](");
    (!has_link).then_some(cells)
}

fn plain_markdown(body: &str) -> String {
    replace_in_prose(body, &MARKUP, |found| {
        if let Some(indent) = found.name("open") {
            Some(format!("{0}:::note\n{0}", indent.as_str()))
        } else if let Some(indent) = found.name("close") {
            Some(format!("{}:::", indent.as_str()))
        } else {
            Some(found["database"].into())
        }
    })
}
