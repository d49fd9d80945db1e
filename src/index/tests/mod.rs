//! Indexes of pages that are given as plain texts. No Markdown, catalog, label or built-in glossary
//! has a part in them, so these tests fail only when the index changes.

mod engines;
mod golden;
mod names;
mod oracle;

use super::budget::Budget;
use super::corpus::Corpus;
use super::document::{Document, FieldText};
use super::{FOLDER, Glossary, Index};
use crate::base::cache::{Cache, Stored};
use crate::base::gzip::inflated;
use crate::catalog::PageId;
use crate::sources::Site;
use crate::text::language::Language;
use crate::writeup::Body;
use crate::writeup::markdown::{Block, BlockKind};
use indicatif::ProgressBar;
use std::collections::BTreeMap;
use zenrei_search::FacetValue;
use zenrei_search::format::{Card, Field};

/// The inflated files of an index, by their names relative to the manifest.
type Files = BTreeMap<String, Vec<u8>>;

#[derive(Clone, Debug, Default)]
struct Sample {
    card: Card,
    /// Headings and body texts become blocks of the body, and the others come before it.
    texts: Vec<(Field, String)>,
    facets: Vec<FacetValue>,
    stacks: Vec<Vec<String>>,
    original: Option<PageId>,
    /// What the cache takes for the identity of the body.
    body_key: u64,
}

impl Sample {
    fn new(source: &str, texts: &[(Field, &str)]) -> Self {
        let mut sample = Self::default();
        sample.card.details.source = source.into();
        for &(field, text) in texts {
            sample.texts.push((field, text.into()));
        }
        sample
    }

    fn body(&self) -> Body {
        let mut body = Body {
            stacks: self.stacks.clone(),
            ..Body::default()
        };

        for (field, text) in &self.texts {
            let kind = match field {
                Field::Body => BlockKind::Prose,
                Field::Heading => BlockKind::Heading {
                    level: 2,
                    anchor: text.clone(),
                },
                _ => continue,
            };
            let text = text.clone();
            body.blocks.push(Block {
                kind,
                text,
                ..Block::default()
            });
        }
        body
    }

    fn document<'a>(&self, id: PageId, body: &'a Stored) -> Document<'a> {
        let mut fields = Vec::new();
        for (field, text) in self.texts.iter().cloned() {
            if !matches!(field, Field::Body | Field::Heading) {
                fields.push(FieldText { field, text });
            }
        }

        Document {
            id,
            fields,
            facets: self.facets.clone(),
            alerts: Vec::new(),
            card: self.card.clone(),
            body,
            language: Language::Japanese,
            original: self.original,
        }
    }
}

fn build(samples: &[Sample], glossary: &Glossary) -> Files {
    let folder = tempfile::tempdir().unwrap();
    let site = Site::open(folder.path()).unwrap();
    let cache = Cache::read_only(folder.path());

    let mut bodies = Vec::new();
    for sample in samples {
        bodies.push(cache.store(sample.body_key, &sample.body()));
    }
    let mut documents = Vec::new();
    for (place, sample) in samples.iter().enumerate() {
        documents.push(sample.document(PageId(place), &bodies[place]));
    }

    let corpus = Corpus::new(documents);
    let budget = Budget::UNLIMITED;
    let index = Index::of_corpus(
        corpus,
        budget,
        &site,
        glossary,
        &cache,
        &ProgressBar::hidden(),
    )
    .unwrap();

    let mut files = Files::new();
    for artifact in index.artifacts(&cache) {
        for file in (artifact.make)().unwrap() {
            let name = &file.path.as_str()[FOLDER.len() + 1..];
            files.insert(name.to_owned(), inflated(file.bytes).unwrap());
        }
    }
    files
}
