//! A post as the old site had it.

use super::files::File;
use super::front_matter::entries::{self, Parsed, plain_name, texts};
use crate::base::diagnostic::Diagnostic;
use crate::base::paths::last_name;
use crate::writeup::front_matter::Node;
use encoding_rs::Encoding;

/// Values of `type` or `layout` that make a page a list of others.
const LIST_LAYOUTS: [&str; 4] = ["tags", "categories", "home", "archives"];

pub struct Post<'a> {
    pub file: &'a File,
    pub text: String,
    pub matter: Parsed,
    /// The front matter's end is not known, so it is all in the body.
    pub is_unclosed: bool,
    /// What hid it.
    pub hidden_by: Option<String>,
}

impl<'a> Post<'a> {
    pub fn read(file: &'a File, encoding: Option<&'static Encoding>) -> Result<Self, Diagnostic> {
        let text = file.text(encoding)?;
        let matter = entries::parse(&text);
        Ok(Self {
            file,
            is_unclosed: matter.is_err(),
            matter: matter.unwrap_or_default(),
            text,
            hidden_by: None,
        })
    }

    /// The texts under a key, as [`entries::Entry::name`] spells it.
    pub fn values(&self, name: &str) -> Vec<&str> {
        self.matter
            .entries
            .iter()
            .filter(|entry| entry.name() == name)
            .flat_map(|entry| texts(&entry.value))
            .collect()
    }

    /// Whether it gives a key a value of its own.
    pub fn states(&self, key: &str) -> bool {
        let name = plain_name(key);
        let mut entries = self.matter.entries.iter();
        entries.any(|entry| entry.name() == name && entry.value != Node::Null)
    }

    /// A page with no text that only makes the generator list others: `tags/index.md`.
    pub fn is_listing(&self) -> bool {
        if !self.body().trim().is_empty() {
            return false;
        }

        let layouts = [self.values("type"), self.values("layout")].concat();
        last_name(&self.file.old_name).starts_with("_index.")
            || layouts.iter().any(|layout| LIST_LAYOUTS.contains(layout))
    }

    pub fn body(&self) -> &str {
        &self.text[self.matter.body_start..]
    }
}
