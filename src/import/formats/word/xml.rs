//! Reading the XML of a Word file. Names are compared without their namespace, because Strict
//! Open XML has the same names in other namespaces.

use super::package::{damaged, too_large};
use crate::import::Remark;
use roxmltree::{Document, Node, ParsingOptions};

/// The reader recurses. Ten tables inside each other are about 40 levels.
const MAX_DEPTH: usize = 160;
const MAX_NODES: u32 = 5_000_000;

pub fn parse(text: &str) -> Result<Document<'_>, Remark> {
    let options = ParsingOptions {
        nodes_limit: MAX_NODES,
        ..ParsingOptions::default()
    };
    let document = match Document::parse_with_options(text, options) {
        Ok(document) => document,
        Err(roxmltree::Error::NodesLimitReached) => {
            return Err(too_large(&format!("{MAX_NODES} elements")));
        }
        Err(_) => return Err(damaged()),
    };

    if (document.descendants()).any(|node| node.ancestors().nth(MAX_DEPTH).is_some()) {
        return Err(Remark::Failed(format!(
            "its content is nested more than {MAX_DEPTH} levels deep; \
             in Word, convert the inner tables or text boxes to text"
        )));
    }
    Ok(document)
}

pub trait Element<'a>: Sized {
    fn name(self) -> &'a str;
    fn all(self, name: &str) -> impl Iterator<Item = Self>;
    fn attr(self, name: &str) -> Option<&'a str>;
    /// An attribute such as `r:id`, which may stand beside a plain `id`.
    fn relationship(self, name: &str) -> Option<&'a str>;

    fn child(self, name: &str) -> Option<Self> {
        self.all(name).next()
    }

    /// The `w:val` of a child, which is how Word writes most properties.
    fn value(self, name: &str) -> Option<&'a str> {
        self.child(name)?.attr("val")
    }

    fn number(self, name: &str) -> Option<usize> {
        self.value(name)?.parse().ok()
    }

    /// `<w:b/>` is on, `<w:b w:val="0"/>` is off, and without either it is inherited.
    fn switch(self, name: &str) -> Option<bool> {
        Some(self.child(name)?.attr("val").is_none_or(is_on))
    }
}

impl<'a> Element<'a> for Node<'a, 'a> {
    fn name(self) -> &'a str {
        self.tag_name().name()
    }

    fn all(self, name: &str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.name() == name)
    }

    fn attr(self, name: &str) -> Option<&'a str> {
        let found = self.attributes().find(|found| found.name() == name)?;
        Some(found.value())
    }

    fn relationship(self, name: &str) -> Option<&'a str> {
        let found = self.attributes().find(|found| {
            let namespace = found.namespace().unwrap_or_default();
            found.name() == name && namespace.ends_with("relationships")
        })?;
        Some(found.value())
    }
}

pub fn is_on(value: &str) -> bool {
    !matches!(value, "0" | "false" | "off")
}
