//! From the phrases that pages use to an entry for every phrase that a query may use.
//!
//! If one page says メモリリーク and another 内存泄漏, each phrase of that concept gets both pages,
//! even `memory leak`, which no page says. Putting a concept's postings together is slow and an edit
//! changes few, so the cache keeps each by the hash of what it was made from.

use super::entries::starting_with;
use super::glossary::Glossary;
use super::run::Bytes;
use crate::base::cache::Cache;
use crate::base::hash;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use zenrei_search::format::{Entry, Occurrence, PageNumber, Postings, Precision, Synonyms, key};

const CACHE_NAME: &str = "synonyms";

pub struct Concepts {
    /// For each concept of the glossary, the place of its value, if any page uses it.
    own_values: Vec<Option<usize>>,
    keys: Vec<SynonymKey>,
    /// Encoded [`Synonyms`]. The phrases of one concept share a value.
    values: Vec<Vec<u8>>,
}

struct SynonymKey {
    key: String,
    /// Its place among the values.
    value: usize,
}

/// One phrase at one place. Of two that start together, the longer sorts first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Mention {
    page: PageNumber,
    start: Occurrence,
    length: Reverse<u32>,
}

impl Concepts {
    /// An entry for each phrase of each concept that a page uses. A phrase with two senses stands
    /// for both.
    pub fn gather(terms: &[Entry], glossary: &Glossary, page_bits: u32, cache: &Cache) -> Self {
        let uses = Uses::new(terms, glossary, page_bits);
        let mut sense_sets = SenseSets::default();

        let mut own_values = Vec::new();
        for concept in 0..glossary.concept_count() {
            own_values.push(
                uses.has(concept)
                    .then(|| sense_sets.place_of(vec![concept])),
            );
        }

        let mut keys = Vec::new();
        for same_phrase in glossary.phrases.chunk_by(|a, b| a.key == b.key) {
            let mut senses: Vec<usize> = same_phrase.iter().map(|phrase| phrase.concept).collect();
            senses.retain(|&concept| uses.has(concept));
            if !senses.is_empty() {
                keys.push(SynonymKey {
                    key: key::suffixed(&same_phrase[0].key, key::SYNONYMS),
                    value: sense_sets.place_of(senses),
                });
            }
        }

        Self {
            own_values,
            keys,
            values: uses.values(&sense_sets.list, cache),
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        self.keys.iter().map(|synonym| Entry {
            key: &synonym.key,
            value: &self.values[synonym.value],
        })
    }

    /// The encoded postings of one concept of the glossary, if any page uses it.
    pub fn postings(&self, concept: usize) -> Option<&[u8]> {
        let value = &self.values[self.own_values[concept]?];
        Some(Synonyms::decode(value)?.postings)
    }
}

/// Each distinct set of concepts that a phrase stands for.
#[derive(Default)]
struct SenseSets {
    list: Vec<Vec<usize>>,
    places: FxHashMap<Vec<usize>, usize>,
}

impl SenseSets {
    fn place_of(&mut self, senses: Vec<usize>) -> usize {
        *self.places.entry(senses).or_insert_with_key(|senses| {
            self.list.push(senses.clone());
            self.list.len() - 1
        })
    }
}

/// What pages say for each concept, and where.
struct Uses<'a> {
    by_concept: Vec<Vec<Entry<'a>>>,
    page_bits: u32,
}

impl<'a> Uses<'a> {
    fn new(terms: &[Entry<'a>], glossary: &Glossary, page_bits: u32) -> Self {
        let mut used = FxHashMap::default();
        for entry in starting_with(terms, key::PHRASE) {
            used.insert(entry.key.trim_start_matches(key::PHRASE), entry.value);
        }

        let mut by_concept = vec![Vec::new(); glossary.concept_count()];
        for phrase in &glossary.phrases {
            if let Some((&key, &value)) = used.get_key_value(phrase.key.as_str()) {
                by_concept[phrase.concept].push(Entry { key, value });
            }
        }
        Self {
            by_concept,
            page_bits,
        }
    }

    fn has(&self, concept: usize) -> bool {
        !self.by_concept[concept].is_empty()
    }

    /// The value of each set of concepts.
    fn values(&self, sense_sets: &[Vec<usize>], cache: &Cache) -> Vec<Vec<u8>> {
        let cached_bytes = cache.get_bytes(CACHE_NAME).unwrap_or_default();
        let cached: FxHashMap<u64, Bytes> = postcard::from_bytes(&cached_bytes).unwrap_or_default();

        let digests: Vec<u64> = sense_sets
            .iter()
            .map(|senses| self.digest(senses))
            .collect();
        let values: Vec<Vec<u8>> = sense_sets
            .par_iter()
            .zip(&digests)
            .map(|(senses, digest)| match cached.get(digest) {
                Some(value) => value.0.to_vec(),
                None => self.encode(senses),
            })
            .collect();

        let mut current = FxHashMap::default();
        for (digest, value) in digests.iter().zip(&values) {
            current.insert(digest, Bytes(value));
        }
        cache.put(CACHE_NAME, &current);
        values
    }

    /// Of all that [`encode`](Self::encode) reads.
    fn digest(&self, concepts: &[usize]) -> u64 {
        let phrases: Vec<_> = concepts
            .iter()
            .map(|&concept| &self.by_concept[concept])
            .collect();
        hash::of_hashable(&(self.page_bits, phrases))
    }

    /// All that pages say for any of some concepts.
    fn encode(&self, concepts: &[usize]) -> Vec<u8> {
        let mut phrases = String::new();
        let mut lists = Vec::new();
        for &concept in concepts {
            for phrase in &self.by_concept[concept] {
                phrases.push_str(phrase.key);
                phrases.push('\n');
            }
            lists.push(self.postings(concept));
        }

        let mut postings = Vec::new();
        Postings::union_of(&lists).encode(Precision::Counts, self.page_bits, &mut postings);
        let synonyms = Synonyms {
            phrases: &phrases,
            postings: &postings,
        };
        synonyms.encode()
    }

    fn postings(&self, concept: usize) -> Postings {
        let mut mentions = Vec::new();
        for phrase in &self.by_concept[concept] {
            let length = Reverse(position_count(phrase.key));
            for (page, occurrences) in Postings::decoded(phrase.value, self.page_bits).iter() {
                for &start in occurrences {
                    mentions.push(Mention {
                        page,
                        start,
                        length,
                    });
                }
            }
        }

        // This sort gains from each phrase's being in order already.
        mentions.sort();
        without_overlaps(&mentions)
    }
}

/// 显示乱码 holds its synonym 乱码, and is one mention all the same.
fn without_overlaps(mentions: &[Mention]) -> Postings {
    let mut postings = Postings::default();
    for in_page in mentions.chunk_by(|a, b| a.page == b.page) {
        let mut end = 0;
        for mention in in_page {
            if mention.start.position() >= end {
                postings.push(mention.start);
                end = mention.start.position() + mention.length.0;
            }
        }
        postings.end_page(in_page[0].page);
    }
    postings
}

/// How many positions a phrase takes: one for each Latin word, and each other character but ー.
fn position_count(phrase: &str) -> u32 {
    let words = phrase.split(|ch: char| ch == ' ' || !ch.is_ascii());
    let word_count = words.filter(|word| !word.is_empty()).count();
    let characters = phrase.chars().filter(|&ch| !ch.is_ascii() && ch != 'ー');
    (word_count + characters.count()) as u32
}
