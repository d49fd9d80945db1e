//! The kind of a symptom, a cause or a fix, from the words of `phrases/kinds.toml`.

use crate::sources::Site;
use crate::sources::config::Vocabulary;
use crate::sources::phrases::Finder;
use crate::text::language::Language;
use std::collections::{BTreeMap, BTreeSet};

pub const MAX_SUMMARIES: usize = 5;
const MAX_KINDS: usize = 3;
const STRONG: f32 = 1.0;
const WEAK: f32 = 0.35;
/// A site adds a kind because the built-in ones, which may share its words, did not fit.
const OWN_LABEL: f32 = 3.0;
/// What the words of each summary count for, the likeliest first.
const SUMMARY_WEIGHTS: [f32; MAX_SUMMARIES] = [1.0, 0.7, 0.5, 0.4, 0.3];
const LATIN_ENDINGS: [&str; 6] = ["", "s", "es", "d", "ed", "ing"];
/// Its label says nothing of what it holds.
const CATCH_ALL: &str = "other";

/// Where a kind's words are looked for.
pub struct Places<'a> {
    pub title: &'a str,
    /// Of the finding in question: what is stated, or else what is suggested.
    pub summaries: &'a [String],
    pub prose: &'a str,
}

/// The kinds of one vocabulary.
pub struct Kinds {
    names: Vec<String>,
    /// The score of each before any word is found.
    usual: Vec<f32>,
    /// For each word, how strongly it tells of each kind, by the kind's place.
    words: Finder<BTreeMap<usize, f32>>,
    title_weight: f32,
    prose_weight: f32,
}

impl Kinds {
    pub fn new(vocabulary: Vocabulary, site: &Site) -> Self {
        let names: Vec<String> = site.labels.kinds(vocabulary).map(String::from).collect();
        let mut usual = vec![0.0; names.len()];
        let mut words: BTreeMap<String, BTreeMap<usize, f32>> = BTreeMap::new();

        for (kind, name) in names.iter().enumerate() {
            let mut listed = Vec::new();
            for file in &site.phrases.kinds {
                if let Some(lists) = file.get(&vocabulary).and_then(|kinds| kinds.get(name)) {
                    usual[kind] = lists.usual.unwrap_or(usual[kind]);
                    listed.extend(lists.weak.iter().map(|word| (word.as_str(), WEAK)));
                    listed.extend(lists.strong.iter().map(|word| (word.as_str(), STRONG)));
                }
            }
            listed.extend(own_labels(vocabulary, name, site));

            for (word, strength) in listed {
                if !word.is_empty() {
                    let strengths = words.entry(word.to_ascii_lowercase()).or_default();
                    strengths.insert(kind, strength);
                }
            }
        }

        // A title nearly always tells the symptom, often the cause, and seldom the fix.
        let (title_weight, prose_weight) = match vocabulary {
            Vocabulary::Symptom => (2.0, 0.3),
            Vocabulary::Cause => (1.0, 0.5),
            Vocabulary::Fix => (0.5, 1.0),
        };
        Self {
            names,
            usual,
            words: Finder::new(words),
            title_weight,
            prose_weight,
        }
    }

    /// The likeliest first.
    pub fn suggest(&self, places: &Places) -> Vec<String> {
        let mut scores = self.usual.clone();
        self.add_words(places.title, self.title_weight, &mut scores);
        for (summary, weight) in places.summaries.iter().zip(SUMMARY_WEIGHTS) {
            self.add_words(summary, weight, &mut scores);
        }
        self.add_words(places.prose, self.prose_weight, &mut scores);

        let mut ranked: Vec<usize> = (0..scores.len()).collect();
        ranked.retain(|&kind| scores[kind] > 0.0);
        ranked.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        ranked.truncate(MAX_KINDS);
        ranked
            .iter()
            .map(|&kind| self.names[kind].clone())
            .collect()
    }

    /// A word counts once in a place, and each further word of a kind counts less.
    fn add_words(&self, text: &str, weight: f32, scores: &mut [f32]) {
        let mut seen = BTreeSet::new();
        let mut totals = vec![0.0_f32; scores.len()];
        for found in self.words.find(text) {
            let ending = found.rest_of_word(text).to_ascii_lowercase();
            if LATIN_ENDINGS.contains(&ending.as_str()) && seen.insert(found.phrase) {
                for (&kind, strength) in found.meaning {
                    totals[kind] += strength;
                }
            }
        }

        for (score, total) in scores.iter_mut().zip(totals) {
            *score += weight * (1.0 + total).log2();
        }
    }
}

/// The name and the labels of a kind that the site has added, as words for it.
fn own_labels<'a>(vocabulary: Vocabulary, name: &'a str, site: &'a Site) -> Vec<(&'a str, f32)> {
    let built_in = &site.phrases.kinds[0][&vocabulary];
    if built_in.contains_key(name) || name == CATCH_ALL {
        return Vec::new();
    }

    let mut labels = vec![(name, OWN_LABEL)];
    for language in Language::ALL {
        let label = site.labels.of(language).get(vocabulary.name(), name);
        labels.push((label, OWN_LABEL));
    }
    labels
}
