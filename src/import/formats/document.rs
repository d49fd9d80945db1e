//! What a format is given, and the common form that it gives.

use crate::import::Remark;
use crate::import::files::decode;
use crate::import::front_matter::entries::Entry;
use crate::sources::Site;
use crate::writeup::front_matter::Node;
use crate::writeup::{Facts, Writeup, infer};
use encoding_rs::Encoding;
use std::path::Path;

/// One file of the source.
pub struct Input<'a> {
    pub bytes: &'a [u8],
    /// Its path in the source.
    pub name: &'a str,
    /// Where it is on disk.
    pub path: &'a Path,
    /// That of `--encoding`.
    pub encoding: Option<&'static Encoding>,
    pub site: &'a Site,
}

impl Input<'_> {
    pub fn text(&self) -> Result<String, Remark> {
        decode(self.bytes, self.name, self.encoding)
            .map_err(|problem| Remark::Failed(problem.message))
    }
}

/// One write-up.
#[derive(Default)]
pub struct Document {
    /// For the name of its file. If it is empty, the source file's own name is used.
    pub name: String,
    /// Its front matter, under our keys.
    pub fields: Vec<(String, Node)>,
    /// It links to the source's other files by their old names, as a post does.
    pub markdown: String,
    pub embedded: Vec<Embedded>,
    pub remarks: Vec<Remark>,
}

/// A file that was inside the source file. The Markdown links to it by its plain name.
pub struct Embedded {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Document {
    /// Adds a field, unless the text is blank.
    pub fn set(&mut self, key: &str, text: &str) {
        if !text.trim().is_empty() {
            self.fields
                .push((key.into(), Node::Text(text.trim().into())));
        }
    }

    /// Adds a field, unless the list is empty.
    pub fn set_list(&mut self, key: &str, texts: Vec<String>) {
        if !texts.is_empty() {
            let items = texts.into_iter().map(Node::Text).collect();
            self.fields.push((key.into(), Node::List(items)));
        }
    }

    /// Whether the text says when the incident began. The import then takes that for the date, and
    /// a format should give none, since its own is that of an edit or of a letter.
    pub fn tells_its_day(&self, site: &Site) -> bool {
        let (_, body) = Writeup::read("", self.text(), site);
        let mut facts = Facts::default();
        infer::add_facts(&mut facts, &body.blocks, site);
        facts.date().is_some_and(|date| date.has_day)
    }

    /// As a post would be written. It always has front matter, so its text cannot pass for any.
    pub fn text(&self) -> String {
        let mut text = String::from("---\n");
        for (key, value) in &self.fields {
            text.push_str(&Entry::new(key, value.clone()).yaml);
        }
        format!("{text}---\n\n{}\n", self.markdown.trim_matches('\n'))
    }
}
