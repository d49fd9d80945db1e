//! What the index knows of the things that pages share, for finding related incidents.

use super::corpus::Corpus;
use super::entries::{starting_with, words};
use super::glossary::Glossary;
use super::synonyms::Concepts;
use crate::catalog::PageId;
use rayon::prelude::*;
use zenrei_search::format::{Entry, Field, FramePlace, Occurrence, Postings, key};
use zenrei_search::{Facet, FacetValue, FieldWeights, Weights};

/// A word in more pages than this is no sign that two of them are about the same thing.
const MAX_WORD_PAGES: usize = 24;
/// Nor is a shorter one.
const MIN_WORD_LETTERS: usize = 5;
/// The facets that say what an incident was about. A shared severity or language does not.
const TOPICAL_FACETS: [Facet; 4] = [Facet::Component, Facet::Symptom, Facet::Cause, Facet::Tag];
/// A frame at this depth says half as much as the innermost.
const HALVING_DEPTH: f32 = 4.0;

/// Something that pages can have in common.
#[derive(Clone, Debug)]
pub enum Subject {
    Frame(String),
    Facet(FacetValue),
    /// Its name in each language, in the order of `Language::ALL`.
    Concept([String; 4]),
    Word(String),
}

/// A subject that two pages or more have.
pub struct Signal {
    pub subject: Subject,
    pub mentions: Vec<Mention>,
}

pub struct Mention {
    pub page: PageId,
    /// How much the page dwells on the subject.
    pub emphasis: f32,
}

pub fn gather(
    terms: &[Entry],
    concepts: &Concepts,
    glossary: &Glossary,
    corpus: &Corpus,
) -> Vec<Signal> {
    let measure = Measure::new(corpus);

    let candidates = starting_with(terms, key::FRAME)
        .par_iter()
        .chain(starting_with(terms, key::FACET))
        .chain(words(terms));
    let of_terms = candidates.filter_map(|entry| {
        let subject = subject_of(entry, glossary)?;
        Some(measure.signal(subject, &Postings::decoded(entry.value, corpus.page_bits)))
    });

    let of_concepts = (0..glossary.concept_count())
        .into_par_iter()
        .filter_map(|concept| {
            let postings = Postings::decoded(concepts.postings(concept)?, corpus.page_bits);
            (postings.doc_freq() > 1)
                .then(|| measure.signal(Subject::Concept(glossary.names(concept)), &postings))
        });

    let signals = of_terms.chain(of_concepts);
    signals.filter(|signal| signal.mentions.len() > 1).collect()
}

/// What a term stands for, if sharing it says something.
fn subject_of(entry: &Entry, glossary: &Glossary) -> Option<Subject> {
    let doc_freq = Postings::decode_doc_freq(entry.value);
    if doc_freq < 2 {
        return None;
    }

    if let Some(function) = entry.key.strip_prefix(key::FRAME) {
        return Some(Subject::Frame(function.into()));
    }
    if let Some(value) = key::facet_value(entry.key) {
        return TOPICAL_FACETS
            .contains(&value.facet)
            .then_some(Subject::Facet(value));
    }

    // An alert's words count by themselves.
    if entry.key.ends_with(key::ALERT) {
        return None;
    }

    // A word of the glossary counts as its concept.
    let word = entry.key;
    let is_telling =
        doc_freq <= MAX_WORD_PAGES && word.len() >= MIN_WORD_LETTERS && !glossary.holds(word);
    is_telling.then(|| Subject::Word(word.into()))
}

/// Write-ups from one template share its headings, whatever they are about. What a page is about
/// is in its text too.
fn is_only_in_headings(subject: &Subject, occurrences: &[Occurrence]) -> bool {
    let mut fields = occurrences.iter().map(|occurrence| occurrence.field());
    matches!(subject, Subject::Concept(_) | Subject::Word(_))
        && fields.all(|field| field == Field::Heading)
}

/// Turns postings into mentions.
struct Measure {
    /// By page number.
    ids: Vec<PageId>,
    fields: FieldWeights,
}

impl Measure {
    fn new(corpus: &Corpus) -> Self {
        let mut ids = vec![PageId(0); 1 << corpus.page_bits];
        for page in &corpus.pages {
            ids[page.number.0 as usize] = page.document.id;
        }

        let fields = Weights::default().fields;
        Self { ids, fields }
    }

    fn signal(&self, subject: Subject, postings: &Postings) -> Signal {
        let mut mentions = Vec::new();
        for (number, occurrences) in postings.iter() {
            if !is_only_in_headings(&subject, occurrences) {
                mentions.push(Mention {
                    page: self.ids[number.0 as usize],
                    emphasis: self.emphasis(&subject, occurrences),
                });
            }
        }
        Signal { subject, mentions }
    }

    fn emphasis(&self, subject: &Subject, occurrences: &[Occurrence]) -> f32 {
        if let Subject::Frame(_) = subject {
            let depth = FramePlace::of(occurrences[0]).depth as f32;
            return 1.0 / (1.0 + depth / HALVING_DEPTH);
        }

        let mut term_freq = 0.0;
        for occurrence in occurrences {
            term_freq += self.fields.of(occurrence.field());
        }
        (1.0 + term_freq).ln()
    }
}
