//! Links to places in a page. Only headings have anchors in a write-up, and those are new.

use super::tree::Element;
use crate::writeup::markdown::anchors::Anchors;
use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;

/// For each old id, the anchor of the heading that has it or stands above it.
#[derive(Default)]
pub struct Places(FxHashMap<String, String>);

impl Places {
    pub fn of(content: &Element) -> Self {
        let mut places = FxHashMap::default();
        let mut anchors = Anchors::default();
        let mut current = String::new();
        // Ids with no text since, which belong to a heading if one comes next.
        let mut waiting: Vec<&str> = Vec::new();

        for element in content.descendants() {
            if element.heading_level().is_some() && !element.text().is_empty() {
                current = anchors.unique(&element.text());
            }
            for id in [element.attribute("id"), element.attribute("name")] {
                if !id.is_empty() {
                    waiting.push(id);
                }
            }
            if element.has_own_text() {
                for id in waiting.drain(..) {
                    places.entry(id.into()).or_insert_with(|| current.clone());
                }
            }
        }

        places.retain(|_, anchor| !anchor.is_empty());
        Self(places)
    }

    /// `#原因` for `Page-%E5%8E%9F%E5%9B%A0`. Empty if the page has no such place.
    pub fn fragment(&self, old: &str) -> String {
        let decoded = percent_decode_str(old).decode_utf8_lossy();
        let anchor = self.0.get(old).or_else(|| self.0.get(&*decoded));
        anchor
            .map(|anchor| format!("#{anchor}"))
            .unwrap_or_default()
    }
}

pub fn relink_within(content: &mut Element) {
    let places = Places::of(content);
    content.rewrite(&mut |element| {
        if let Some(old) = element.attribute("href").strip_prefix('#') {
            element.set("href", &places.fragment(old));
        }
    });
}
