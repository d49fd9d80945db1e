//! The lists in `words.toml`.

use serde::Deserialize;
use std::sync::LazyLock;

pub static WORDS: LazyLock<Words> =
    LazyLock::new(|| toml::from_str(include_str!("words.toml")).expect("valid lists"));

#[derive(Deserialize)]
pub struct Words {
    pub code_fonts: List,
    pub code_styles: List,
    pub quote_styles: List,
    pub contents: List,
    pub form_titles: List,
    pub subjects: List,
    pub stock_properties: List,
    pub stock_descriptions: List,
}

#[derive(Deserialize)]
pub struct List(Vec<String>);

impl List {
    /// Ignores spaces, with which forms spread a label out: `件　名`.
    pub fn has(&self, text: &str) -> bool {
        let text: String = text.split_whitespace().collect();
        self.0.contains(&text.to_lowercase())
    }

    /// An entry's outer spaces also match at the ends of the text.
    pub fn has_part_of(&self, text: &str) -> bool {
        let text = format!(" {} ", text.to_lowercase());
        self.0.iter().any(|entry| text.contains(entry))
    }

    /// `Source Code` has the word `code`, and `Barcode` does not.
    pub fn has_word_of(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        let text = format!(" {} ", text.replace(|ch: char| !ch.is_alphabetic(), " "));
        self.0.iter().any(|entry| {
            if entry.is_ascii() {
                text.contains(&format!(" {entry} "))
            } else {
                text.contains(entry)
            }
        })
    }
}
