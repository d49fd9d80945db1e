//! tantivy: a batch of pages goes in, and every term's postings come out.
//!
//! It only inverts. The terms are ours, its index lives in memory until it is exported, and
//! nothing is ever searched with it, except by the tests that hold our searcher to its answers.

use super::run::Run;
use super::terms::{Terms, Unpacker};
use tantivy::directory::RamDirectory;
use tantivy::postings::Postings as _;
use tantivy::schema::{IndexRecordOption, Schema, TextFieldIndexing, TextOptions};
use tantivy::tokenizer::TokenizerManager;
use tantivy::{
    DocSet, Index, SegmentReader, SingleSegmentIndexWriter, TERMINATED, TantivyDocument,
};
use zenrei_search::format::{Occurrence, PageNumber, Postings};

/// All fields share one of tantivy's, so that a query reads one list for a term. The low bits of a
/// position name the field.
pub const FIELD: tantivy::schema::Field = tantivy::schema::Field::from_field_id(0);
const RECORDED: IndexRecordOption = IndexRecordOption::WithFreqsAndPositions;
const TOKENIZER: &str = "terms";

/// tantivy sizes its hash table from this, and goes past it when it must.
const MEMORY_HINT: usize = 28 << 20;
/// What a batch may hold, on each thread, before it is exported.
const FULL_BYTES: usize = 25 << 20;
/// Room for what tantivy puts before the text of a document.
const DOCUMENT_HEADER_BYTES: usize = 16;

/// An index of one segment, in memory.
pub struct Batch {
    writer: SingleSegmentIndexWriter,
    /// The page number of each of tantivy's documents.
    numbers: Vec<PageNumber>,
}

impl Batch {
    pub fn new() -> tantivy::Result<Self> {
        let indexing = TextFieldIndexing::default()
            .set_tokenizer(TOKENIZER)
            .set_index_option(RECORDED)
            // Only the tests search, and keeping norms costs a table of scores for every term.
            .set_fieldnorms(cfg!(test));
        let mut schema = Schema::builder();
        schema.add_text_field(
            "text",
            TextOptions::default().set_indexing_options(indexing),
        );

        let tokenizers = TokenizerManager::new();
        tokenizers.register(TOKENIZER, Unpacker::default());

        let writer = Index::builder()
            .schema(schema.build())
            .tokenizers(tokenizers)
            .single_segment_index_writer(RamDirectory::create(), MEMORY_HINT)?;
        Ok(Self {
            writer,
            numbers: Vec::new(),
        })
    }

    /// Pages must come in ascending order of number.
    pub fn add(&mut self, number: PageNumber, terms: &Terms) -> tantivy::Result<()> {
        let mut document =
            TantivyDocument::with_capacity(terms.packed.len() + DOCUMENT_HEADER_BYTES);
        document.add_text(FIELD, &terms.packed);

        self.numbers.push(number);
        self.writer.add_document(document)
    }

    pub fn is_full(&self) -> bool {
        self.writer.mem_usage() >= FULL_BYTES
    }

    /// Every term with its postings. The batch must have a page.
    pub fn export(self, page_bits: u32) -> tantivy::Result<Run> {
        let segments = self.writer.finalize()?.searchable_segments()?;
        let inverted = SegmentReader::open(&segments[0])?.inverted_index(FIELD)?;

        let mut run = Run::default();
        let mut postings = Postings::default();
        let mut positions = Vec::new();
        let mut terms = inverted.terms().stream()?;
        while let Some((term, info)) = terms.next() {
            postings.clear();
            let mut list = inverted.read_postings_from_terminfo(info, RECORDED)?;
            while list.doc() != TERMINATED {
                list.positions(&mut positions);
                for &position in &positions {
                    postings.push(Occurrence(position));
                }
                postings.end_page(self.numbers[list.doc() as usize]);
                list.advance();
            }

            run.push_postings(&String::from_utf8_lossy(term), &postings, page_bits);
        }
        Ok(run)
    }

    #[cfg(test)]
    pub fn into_searcher(self) -> tantivy::Result<tantivy::Searcher> {
        Ok(self.writer.finalize()?.reader()?.searcher())
    }
}
