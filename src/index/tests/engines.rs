//! The same pages in our searcher and in tantivy's.

use super::{Files, Sample, build};
use crate::base::cache::Cache;
use crate::catalog::PageId;
use crate::index::engine::{Batch, FIELD};
use crate::index::page_text::PageText;
use crate::index::terms::Terms;
use crate::index::{Glossary, normalize};
use std::collections::BTreeMap;
use tantivy::Term;
use tantivy::collector::TopDocs;
use tantivy::query::{BooleanQuery, PhraseQuery, Query};
use zenrei_search::analysis::{Units, each_term, is_unigram};
use zenrei_search::format::{Field, MANIFEST_FILE, Occurrence, PageNumber, key};
use zenrei_search::{Answer, FacetValue, Request, Searcher, Unanswered};

/// BM25's saturation, which tantivy does not let a caller choose.
pub const TANTIVY_K1: f32 = 1.2;

/// By the source of each page that is found.
pub type Scores = BTreeMap<String, f32>;

pub struct Engines {
    ours: Searcher,
    files: Files,
    tantivy: tantivy::Searcher,
    glossary: Glossary,
    /// In the order of tantivy's documents.
    samples: Vec<Sample>,
}

impl Engines {
    pub fn new(mut samples: Vec<Sample>) -> Self {
        let glossary = Glossary::new(Vec::new());
        let folder = tempfile::tempdir().unwrap();
        let no_body = Cache::read_only(folder.path()).store(0, &());

        let mut batch = Batch::new().unwrap();
        for (number, sample) in (0..).zip(&mut samples) {
            sample.card.details.source = format!("{number}.md");
            let document = sample.document(PageId(number as usize), &no_body);
            let body = sample.body();
            let terms = Terms::of(&document, &body, &PageText::of(&body), &glossary);
            batch.add(PageNumber(number), &terms).unwrap();
        }

        let files = build(&samples, &glossary);
        Self {
            ours: Searcher::open(&files[MANIFEST_FILE], normalize).unwrap(),
            files,
            tantivy: batch.into_searcher().unwrap(),
            glossary,
            samples,
        }
    }

    pub fn our_answer(&mut self, request: &Request) -> Answer {
        loop {
            let names = match self.ours.search(request) {
                Ok(answer) => return answer,
                Err(Unanswered::Missing(names)) => names,
                Err(other) => panic!("{other:?}"),
            };
            for name in names {
                self.ours.load(&name, self.files[&name].clone()).unwrap();
            }
        }
    }

    pub fn our_scores(&mut self, request: &Request) -> Scores {
        let hits = self.our_answer(request).hits.into_iter();
        hits.filter(|hit| hit.score > 0.0)
            .map(|hit| (hit.details.source, hit.score))
            .collect()
    }

    pub fn tantivy_scores(&self, query: &dyn Query) -> Scores {
        let all = TopDocs::with_limit(self.samples.len()).order_by_score();
        let mut scores = Scores::new();
        for (score, address) in self.tantivy.search(query, &all).unwrap() {
            let sample = &self.samples[address.doc_id as usize];
            scores.insert(sample.card.details.source.clone(), score);
        }
        scores
    }

    /// The Latin words and the bigrams of a text.
    fn terms(&self, text: &str) -> Vec<Term> {
        let mut terms = Vec::new();
        let units = Units::of(text, &self.glossary.folding);
        each_term(&units, &mut String::new(), |term, _| {
            if !is_unigram(term) && !term.starts_with(key::RUN_EDGE) {
                terms.push(Term::from_field_text(FIELD, term));
            }
        });
        terms
    }

    pub fn any_term(&self, text: &str) -> Box<dyn Query> {
        Box::new(BooleanQuery::new_multiterms_query(self.terms(text)))
    }

    /// The text as a phrase, with カ or か for each of its ka.
    pub fn phrase(&self, text: &str) -> BooleanQuery {
        let mut phrases: Vec<Box<dyn Query>> = Vec::new();
        for spelling in spellings(text) {
            let offsets = (0..).map(|position| Occurrence::new(position, Field::Body).0 as usize);
            let terms = offsets.zip(self.terms(&spelling)).collect();
            phrases.push(Box::new(PhraseQuery::new_with_offset(terms)));
        }
        BooleanQuery::union(phrases)
    }

    /// BM25 from tantivy's count of pages, if only `field` counts and length does not.
    pub fn scores_in_field(&self, word: &str, field: Field) -> Scores {
        let doc_freq = self.tantivy.doc_freq(&self.terms(word)[0]).unwrap() as f32;
        let idf = (1.0 + (self.samples.len() as f32 - doc_freq + 0.5) / (doc_freq + 0.5)).ln();

        let mut scores = Scores::new();
        for sample in &self.samples {
            let texts = sample.texts.iter().filter(|(of, _)| *of == field);
            let term_freq = texts
                .map(|(_, text)| overlapping_count(text, word))
                .sum::<f32>();
            if term_freq > 0.0 {
                let score = idf * term_freq * (TANTIVY_K1 + 1.0) / (term_freq + TANTIVY_K1);
                scores.insert(sample.card.details.source.clone(), score);
            }
        }
        scores
    }
}

/// 甲甲 is twice in 甲甲甲.
fn overlapping_count(text: &str, word: &str) -> f32 {
    text.char_indices()
        .filter(|&(at, _)| text[at..].starts_with(word))
        .count() as f32
}

fn spellings(text: &str) -> Vec<String> {
    let Some((before, after)) = text.split_once(['カ', 'か']) else {
        return vec![text.into()];
    };

    let mut all = Vec::new();
    for rest in spellings(after) {
        all.push(format!("{before}カ{rest}"));
        all.push(format!("{before}か{rest}"));
    }
    all
}

pub fn any_facet(values: &[FacetValue]) -> Box<dyn Query> {
    let keys = values
        .iter()
        .map(|value| key::prefixed(key::FACET, &value.encode()));
    let terms = keys.map(|key| Term::from_field_text(FIELD, &key));
    Box::new(BooleanQuery::new_multiterms_query(terms.collect()))
}
