//! HTML pages.

mod block;
mod depth;
mod escape;
mod hidden;
mod images;
mod inline;
mod table;
mod tree;
mod writer;

use super::{Document, Input};
use crate::import::Remark;

pub fn read(input: &Input) -> Result<Vec<Document>, Remark> {
    Ok(vec![to_markdown(&input.text()?)?])
}

/// Converts all of some plain HTML.
pub fn to_markdown(html: &str) -> Result<Document, Remark> {
    let mut root = tree::parse(html)?;
    hidden::remove(&mut root);
    Ok(writer::write(&root))
}
