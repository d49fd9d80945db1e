//! The component that a write-up is about, from the names in its title, path, tags and text.

use super::Text;
use crate::privacy::secrets;
use crate::review::Pending;
use crate::sources::config::lineage;
use crate::sources::phrases::Finder;
use crate::sources::{self, Site, SourceFile};
use crate::writeup::{front_matter, split_language};
use rayon::prelude::*;
use std::collections::BTreeMap;

const MAX_COMPONENTS: usize = 5;
/// What a name counts for in each place.
const IN_TITLE: f32 = 4.0;
const IN_TAGS: f32 = 2.0;
const IN_PATH: f32 = 2.0;
const IN_PROSE: f32 = 1.0;
const IN_CODE: f32 = 0.4;
/// What a name's score is multiplied by, for where the name is known from.
const OF_SITE: f32 = 3.0;
const OF_SPECIFIC_PRODUCT: f32 = 1.0;
const OF_BROAD_PRODUCT: f32 = 0.5;
/// `be`, the last part of `doris/be`, is too often another word.
const MIN_PART_BYTES: usize = 3;

/// What a spelling stands for.
struct Component {
    name: String,
    weight: f32,
}

/// Each spelling, in lower case. The first to claim one keeps it.
#[derive(Default)]
struct Spellings(BTreeMap<String, Component>);

pub struct Components(Finder<Component>);

impl Components {
    pub fn new(site: &Site, writeups: &[SourceFile]) -> Self {
        let mut spellings = Spellings::default();
        let mut names = Vec::new();
        if site.config.components.is_empty() {
            names = stated_names(writeups, site);
        }
        for listed in site.config.components.keys() {
            names.extend(lineage(listed).map(String::from));
        }

        for name in &names {
            spellings.add(name, name, OF_SITE);
        }
        for (name, component) in &site.config.components {
            for other_name in component.other_names() {
                spellings.add(other_name, name, OF_SITE);
            }
        }
        for name in &names {
            if let Some((_, part)) = name.rsplit_once('/')
                && part.len() >= MIN_PART_BYTES
            {
                spellings.add(part, name, OF_SITE);
            }
        }

        // A site that lists its components accepts no others.
        let takes_any = site.config.components.is_empty();
        for file in site.phrases.products.iter().rev() {
            for entry in &file.specific {
                spellings.add_product(entry, OF_SPECIFIC_PRODUCT, takes_any);
            }
            for entry in &file.broad {
                spellings.add_product(entry, OF_BROAD_PRODUCT, takes_any);
            }
        }
        Self(Finder::new(spellings.0))
    }

    /// The likeliest first.
    pub(super) fn suggest(&self, page: &Pending, text: &Text) -> Vec<String> {
        let version = &page.writeup.version;
        let places = [
            (version.title.as_str(), IN_TITLE),
            (&version.wording.tags.join("\n"), IN_TAGS),
            (split_language(&page.source).0, IN_PATH),
            (&text.prose, IN_PROSE),
            (&text.code, IN_CODE),
        ];

        let mut scores: BTreeMap<&str, f32> = BTreeMap::new();
        for (text, weight) in places {
            for (name, score) in self.named_in(text) {
                *scores.entry(name).or_default() += weight * score;
            }
        }

        let mut ranked: Vec<(&str, f32)> = scores.into_iter().collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        ranked.truncate(MAX_COMPONENTS);
        ranked.into_iter().map(|(name, _)| name.into()).collect()
    }

    /// Each further mention of a component counts less.
    fn named_in(&self, text: &str) -> BTreeMap<&str, f32> {
        let mut counts: BTreeMap<&str, f32> = BTreeMap::new();
        let mut scores = BTreeMap::new();
        for found in self.0.find(text) {
            if found.rest_of_word(text).is_empty() {
                let Component { name, weight } = found.meaning;
                let count = counts.entry(name).or_default();
                *count += 1.0;
                scores.insert(name.as_str(), weight * (1.0 + *count).log2());
            }
        }
        scores
    }
}

impl Spellings {
    /// `order-service` is also written `order service` and `order_service`.
    fn add(&mut self, spelling: &str, name: &str, weight: f32) {
        let spelling = spelling.trim().to_ascii_lowercase();
        if spelling.is_empty() {
            return;
        }

        for separator in ["-", " ", "_"] {
            let variant = spelling.replace(['-', ' ', '_', '/'], separator);
            self.add_exact(variant, name, weight);
        }
        self.add_exact(spelling, name, weight);
    }

    fn add_exact(&mut self, spelling: String, name: &str, weight: f32) {
        let name = name.into();
        self.0.entry(spelling).or_insert(Component { name, weight });
    }

    /// Where the site has the product under any of its spellings, they all lead to the site's name.
    fn add_product(&mut self, entry: &str, weight: f32, takes_any: bool) {
        let spellings: Vec<&str> = entry.split(',').map(str::trim).collect();
        let mut known = spellings.iter();
        let known = known.find_map(|spelling| self.0.get(&spelling.to_ascii_lowercase()));
        let (name, weight) = match known {
            Some(known) => (known.name.clone(), known.weight),
            None if takes_any => (spellings[0].to_owned(), weight),
            None => return,
        };

        for spelling in spellings {
            self.add(spelling, &name, weight);
        }
    }
}

/// The components that front matter or a folder gives the site's write-ups, the commonest first.
fn stated_names(writeups: &[SourceFile], site: &Site) -> Vec<String> {
    let stated: Vec<String> = writeups
        .par_iter()
        .flat_map_iter(|file| {
            let defaults = site.config.folder_defaults(&file.name);
            [stated_in(file, site), defaults.components].concat()
        })
        .collect();
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for name in stated.iter().flat_map(|name| lineage(name)) {
        *counts.entry(name.into()).or_default() += 1;
    }

    let mut names: Vec<String> = counts.keys().cloned().collect();
    names.sort_by_key(|name| std::cmp::Reverse(counts[name]));
    names
}

/// Only the front matter is parsed, since every file is read again for each write-up shown.
fn stated_in(file: &SourceFile, site: &Site) -> Vec<String> {
    let Ok(mut text) = sources::read_text(&file.path, &file.name) else {
        return Vec::new();
    };
    let Ok(Some(header)) = front_matter::split(&text, &file.name) else {
        return Vec::new();
    };
    text.truncate(header.body_start);

    let (text, _) = secrets::mask(text, &site.config.secrets.allow);
    let (matter, _) = front_matter::read(&text, &file.name, site, &mut Vec::new());
    matter.facts.components
}
