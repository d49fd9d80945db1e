//! The terms of one page, in the form in which they are handed to tantivy.
//!
//! tantivy's own pre-tokenised text allocates for each term. So a page's terms are packed into one
//! string, which the tokenizer here unpacks: each is its occurrence in five digits of base 64, then
//! its text, and then a NUL.

use super::document::Document;
use super::glossary::Glossary;
use super::page_text::PageText;
use crate::writeup::Body;
use crate::writeup::markdown::BlockKind;
use std::ops::Range;
use tantivy::tokenizer::{Token, TokenStream, Tokenizer};
use zenrei_script::is_cjk;
use zenrei_search::analysis::{Units, each_term, find_phrases, phrase_key};
use zenrei_search::distinct_frames;
use zenrei_search::format::{Field, FramePlace, Occurrence, PASSAGE_STEP, key};

/// Positions left empty between two texts, so that no phrase spans them.
const TEXT_GAP: u32 = 1;
const MAX_STACKS: usize = 1024;

const DIGITS: usize = 5;
const DIGIT_BITS: usize = 6;
const DIGIT_MASK: u8 = (1 << DIGIT_BITS) - 1;
/// Added to each digit, which is thus an ASCII character other than [`END`].
const DIGIT_FLAG: u8 = 1 << DIGIT_BITS;
const END: char = '\0';

#[derive(Default)]
pub struct Terms {
    pub packed: String,
    pub count: u32,
    /// The byte of the page's text at each multiple of [`PASSAGE_STEP`] positions, from zero.
    pub steps: Vec<usize>,
    /// The position after the last text.
    end: u32,
}

impl Terms {
    pub fn of(document: &Document, body: &Body, text: &PageText, glossary: &Glossary) -> Self {
        let mut analyser = Analyser {
            glossary,
            units: Units::default(),
            scratch: String::new(),
            terms: Self::default(),
        };
        for field in &document.fields {
            analyser.add_text(field.field, &field.text);
        }
        for name in &document.alerts {
            analyser.add_alert(name);
        }

        // Those fields take up positions, but have no text in a passage.
        let steps_before_body = analyser.terms.end.div_ceil(PASSAGE_STEP).max(1);
        analyser.terms.steps = vec![0; steps_before_body as usize];

        let mut previous_text = "";
        for (block, bytes) in body.searched_blocks().zip(&text.blocks) {
            if block.follows_line_break {
                analyser.join_lines(previous_text, &block.text);
            }
            previous_text = &block.text;

            let field = match block.kind {
                BlockKind::Heading { .. } => Field::Heading,
                _ => Field::Body,
            };
            analyser.add_text(field, &text.text[bytes.clone()]);
            analyser.add_steps(bytes);
        }

        let mut terms = analyser.terms;
        for (stack, functions) in (0..).zip(body.stacks.iter().take(MAX_STACKS)) {
            for (depth, function) in (0..).zip(distinct_frames(functions)) {
                let place = FramePlace { stack, depth };
                terms.push(Some(key::FRAME), function, place.occurrence());
            }
        }
        for facet in &document.facets {
            terms.push(Some(key::FACET), &facet.encode(), Occurrence(0));
        }
        terms
    }

    #[inline]
    fn push(&mut self, prefix: Option<char>, term: &str, occurrence: Occurrence) {
        // Functions and facets are the only terms that are not made of letters.
        if prefix.is_some() && term.contains(END) {
            return;
        }

        for place in (0..DIGITS).rev() {
            let digit = (occurrence.0 >> (place * DIGIT_BITS)) as u8 & DIGIT_MASK;
            self.packed.push(char::from(DIGIT_FLAG | digit));
        }
        if let Some(prefix) = prefix {
            self.packed.push(prefix);
        }
        self.packed.push_str(term);
        self.packed.push(END);
        self.count += 1;
    }
}

/// Adds texts to `terms`, reusing its memory from one to the next.
struct Analyser<'a> {
    glossary: &'a Glossary,
    units: Units,
    scratch: String,
    terms: Terms,
}

impl Analyser<'_> {
    /// A line of CJK text may end in the middle of a word. So the `next` line goes on from the
    /// position where `line` ended, and the two characters around the break make a bigram.
    fn join_lines(&mut self, line: &str, next: &str) {
        let (Some(last), Some(first)) = (line.chars().next_back(), next.chars().next()) else {
            return;
        };
        if !is_cjk_letter(last) || !is_cjk_letter(first) {
            return;
        }

        let terms = &mut self.terms;
        terms.end -= TEXT_GAP;
        let pair = String::from_iter([last, first]);
        let last_position = terms.end.saturating_sub(1);
        self.units
            .read(&pair, &self.glossary.folding, last_position);

        each_term(&self.units, &mut self.scratch, |term, position| {
            let is_bigram = term.chars().filter(|&ch| is_cjk_letter(ch)).count() == 2;
            if is_bigram {
                terms.push(None, term, Occurrence::new(position, Field::Body));
            }
        });
    }

    /// Notes the steps that fall in the text that was added last, which has these bytes of the page.
    fn add_steps(&mut self, bytes: &Range<usize>) {
        let units = &self.units;
        let terms = &mut self.terms;
        let first = terms.steps.len() as u32 * PASSAGE_STEP;
        for position in (first..terms.end).step_by(PASSAGE_STEP as usize) {
            let unit = units.list.partition_point(|unit| unit.position < position);
            terms.steps.push(if unit < units.len() {
                bytes.start + units.span(unit..unit + 1).start
            } else {
                bytes.end
            });
        }
    }

    /// Its words tell the symptom, and the whole name is a term too.
    fn add_alert(&mut self, name: &str) {
        let start = Occurrence::new(self.terms.end, Field::Symptom);
        self.add_text(Field::Symptom, name);
        let phrase = phrase_key(&self.units);
        if !phrase.is_empty() {
            self.terms
                .push(None, &key::suffixed(&phrase, key::ALERT), start);
        }
    }

    fn add_text(&mut self, field: Field, text: &str) {
        let terms = &mut self.terms;
        terms.end = self.units.read(text, &self.glossary.folding, terms.end) + TEXT_GAP;

        each_term(&self.units, &mut self.scratch, |term, position| {
            terms.push(None, term, Occurrence::new(position, field));
        });

        let look_up = |phrase: &str| self.glossary.look_up(phrase);
        for found in find_phrases(&self.units, |_| true, look_up) {
            let position = self.units.list[found.units.start].position;
            terms.push(
                Some(key::PHRASE),
                found.phrase,
                Occurrence::new(position, field),
            );
        }
    }
}

fn is_cjk_letter(ch: char) -> bool {
    is_cjk(ch) && ch.is_alphabetic()
}

/// Unpacks [`Terms::packed`].
#[derive(Clone, Default)]
pub struct Unpacker(Token);

pub struct Unpacked<'a> {
    rest: &'a str,
    token: &'a mut Token,
}

impl Tokenizer for Unpacker {
    type TokenStream<'a> = Unpacked<'a>;

    fn token_stream<'a>(&'a mut self, text: &'a str) -> Unpacked<'a> {
        Unpacked {
            rest: text,
            token: &mut self.0,
        }
    }
}

impl TokenStream for Unpacked<'_> {
    fn advance(&mut self) -> bool {
        let Some((digits, rest)) = self.rest.split_at_checked(DIGITS) else {
            return false;
        };

        let mut occurrence = 0;
        for digit in digits.bytes() {
            occurrence = (occurrence << DIGIT_BITS) | usize::from(digit & DIGIT_MASK);
        }
        self.token.position = occurrence;

        // Terms are too short for `find` to pay.
        let length = rest.bytes().position(|byte| byte == END as u8).unwrap_or(0);
        self.token.text.clear();
        self.token.text.push_str(&rest[..length]);
        self.rest = &rest[length + 1..];
        true
    }

    fn token(&self) -> &Token {
        self.token
    }

    fn token_mut(&mut self) -> &mut Token {
        self.token
    }
}
