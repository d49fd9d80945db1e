//! HTML pages.
//!
//! A page is parsed and loses what is hidden. `confluence` or `article` then finds its text and
//! rewrites it as plain HTML, from which `writer` makes Markdown. That is written here, and not
//! by the parsing library, because it must need few escapes and use this program's own additions.

mod anchors;
mod article;
mod block;
mod charset;
mod confluence;
mod dates;
mod depth;
mod escape;
mod form;
mod hidden;
mod images;
mod inline;
mod names;
mod notion;
mod page;
mod pasted;
mod published;
mod table;
mod tree;
mod word;
mod writer;

pub use published::published_text;

use super::{Document, Input};
use crate::import::Remark;
use crate::sources::Site;
use tree::Element;
use writer::Tables;

pub fn read(input: &Input) -> Result<Vec<Document>, Remark> {
    let root = visible_tree(&charset::decode(input)?)?;
    let page = if confluence::made(&root) {
        confluence::read(root, input.path)?
    } else {
        article::read(root)
    };
    Ok(vec![page.into_document(input.site)])
}

/// Converts all of some plain HTML.
pub fn to_markdown(html: &str, site: &Site) -> Result<Document, Remark> {
    let mut root = visible_tree(html)?;
    anchors::relink_within(&mut root);
    Ok(writer::write(&root, Tables::Unfolded(&site.phrases)))
}

fn visible_tree(html: &str) -> Result<Element, Remark> {
    let mut root = tree::parse(html)?;
    hidden::remove(&mut root);
    Ok(root)
}
