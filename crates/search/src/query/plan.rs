//! The plan of a query: all that is looked for, with its postings.

use super::Postings;
use super::concepts::{self, Concept};
use super::grammar::Grammar;
use super::probes::Probes;
use super::segments::{self, Segment};
use super::selection::{Depth, Selection};
use super::text::QueryText;
use crate::analysis::Script;
use crate::format::PageIndex;
use crate::searcher::{Searcher, Unanswered};
use std::ops::Range;

/// Each part of a name costs a shard too.
const MAX_SPLIT_NAMES: usize = 3;

pub struct Plan<'a> {
    pub query: QueryText,
    pub grammar: Grammar,
    /// Whether every bigram was looked up. If not, a page may only seem to hold a segment.
    pub is_whole: bool,
    pub probes: Probes,
    pub concepts: Vec<Concept<'a>>,
    pub segments: Vec<Segment>,
    /// Latin names of several words, such as `a.b.c`. Each of their words is a segment too.
    pub names: Vec<Segment>,
}

impl<'a> Plan<'a> {
    pub fn new(
        searcher: &'a Searcher,
        query: QueryText,
        is_trace: bool,
        depth: Depth,
    ) -> Result<Self, Unanswered> {
        let folding = &searcher.folding;
        let mut plan = Self::look_up(searcher, query, depth)?;

        // A corrected word may be in the glossary, so the whole query is read again.
        let corrections = std::mem::take(&mut plan.probes.corrections);
        if !corrections.is_empty() {
            let corrected = plan.query.corrected(&corrections);
            plan = Self::look_up(searcher, QueryText::new(&corrected, folding, false), depth)?;
        }

        // So may the parts of a name. A trace is full of names, and is found by its frames.
        let unknown_names = plan.unknown_names();
        if !unknown_names.is_empty() && !is_trace {
            plan = Self::look_up(searcher, plan.query.with_split_words(&unknown_names), depth)?;
        }

        plan.probes.corrections = corrections;
        plan.cut(searcher);
        Ok(plan)
    }

    /// The first few camelCase words that neither a page nor the glossary has. An alert's name,
    /// such as `KubePodCrashLooping`, is often one, and says in its parts what is wrong.
    fn unknown_names(&self) -> Vec<usize> {
        let mut names = Vec::new();
        for unit in self.probes.unknown_words(&self.query, &self.concepts) {
            if names.len() < MAX_SPLIT_NAMES && self.query.is_made_of_words(unit) {
                names.push(unit);
            }
        }
        names
    }

    /// A plan that has its postings, but no segments yet.
    fn look_up(searcher: &'a Searcher, query: QueryText, depth: Depth) -> Result<Self, Unanswered> {
        let grammar = Grammar::of(&query);
        let mut selection = Selection::at_a_glance(&query, &grammar);
        let mut concepts = concepts::find(searcher, &query, &selection);
        if depth == Depth::Thorough {
            selection.deepen(&query, &grammar, &concepts);
            concepts = concepts::find(searcher, &query, &selection);
        }

        let mut plan = Self {
            is_whole: selection.is_whole(),
            probes: Probes::new(searcher, &query, &grammar, &selection),
            concepts,
            query,
            grammar,
            segments: Vec::new(),
            names: Vec::new(),
        };
        segments::prefetch_names(searcher, &plan.query);
        // After a glance, the concepts are known well enough to ask for the characters at once.
        if depth == Depth::Glance {
            searcher.settle()?;
        }

        plan.add_characters(searcher, plan.grammar.has_sentence)?;
        plan.probes.respell(searcher, &plan.query, &plan.concepts)?;
        Ok(plan)
    }

    fn cut(&mut self, searcher: &Searcher) {
        self.segments = segments::cut(&self.query, &self.grammar, &self.concepts, &self.probes);
        self.names = segments::names(searcher, &self.query, &self.probes);
    }

    /// Looks further, for a query with few results. Returns whether that adds anything.
    pub fn widen(&mut self, searcher: &Searcher) -> Result<bool, Unanswered> {
        let has_longer_words = self.probes.add_containing_words(searcher, &self.query)?;
        if has_longer_words {
            self.cut(searcher);
        }

        let has_characters = self.add_characters(searcher, true)?;
        Ok(has_longer_words || has_characters)
    }

    /// Looks up the Han characters that are words between particles and, if `inside_words`, the
    /// others too. Returns whether that adds anything.
    fn add_characters(
        &mut self,
        searcher: &Searcher,
        inside_words: bool,
    ) -> Result<bool, Unanswered> {
        let units = &self.query.units;
        if self.query.is_quoted || !self.is_whole {
            return searcher.settle().map(|()| false);
        }

        let mut has_added = false;
        for word in &self.query.words {
            for unit in word.clone() {
                // What the glossary knows is a word, and its characters say little.
                let is_telling = !self.grammar.is_filler(unit) && !self.is_covered(unit);
                let is_wanted = inside_words || self.grammar.is_lone_character(units, unit);
                if word.len() > 1 && units.script(unit) == Script::Han && is_telling && is_wanted {
                    has_added |= self.probes.add_character(searcher, &self.query, unit);
                }
            }
        }

        searcher.settle()?;
        Ok(has_added)
    }

    /// Whether a unit belongs to a primary concept.
    pub fn is_covered(&self, unit: usize) -> bool {
        concepts::is_covered(&self.concepts, unit)
    }

    pub fn segments_and_names(&self) -> impl Iterator<Item = &Segment> {
        self.segments.iter().chain(&self.names)
    }

    /// Where a glossary phrase stands in any wording. For another segment, where it stands.
    pub fn any_wording<'s>(&'s self, segment: &'s Segment) -> &'s Postings {
        match segment.concept {
            Some(concept) => &self.concepts[concept].postings,
            None => &segment.literal,
        }
    }

    pub fn holds(&self, segment: &Segment, page: PageIndex) -> bool {
        segment.literal.holds(page) || self.any_wording(segment).holds(page)
    }

    /// Whether a page lacks no segment and no name.
    pub fn is_complete(&self, page: PageIndex) -> bool {
        !self
            .segments
            .iter()
            .any(|segment| self.lacks_segment(segment, page))
            && !self.names.iter().any(|name| self.lacks_name(name, page))
    }

    /// The units of each segment and name that a page lacks.
    pub fn lacking(&self, page: PageIndex) -> Vec<Range<usize>> {
        let mut lacking = Vec::new();
        for segment in &self.segments {
            if self.lacks_segment(segment, page) {
                lacking.push(segment.units.clone());
            }
        }

        for name in &self.names {
            if self.lacks_name(name, page) {
                lacking.push(name.units.clone());
            }
        }
        lacking
    }

    /// The words of a name do not count on their own.
    fn lacks_segment(&self, segment: &Segment, page: PageIndex) -> bool {
        !self.holds(segment, page) && !self.names.iter().any(|name| name.spans(segment))
    }

    /// A name such as `read-only` can be a glossary phrase too, which a page has in other words.
    fn lacks_name(&self, name: &Segment, page: PageIndex) -> bool {
        let mut phrases = self.segments.iter().filter(|phrase| phrase.spans(name));
        !name.literal.holds(page) && !phrases.any(|phrase| self.holds(phrase, page))
    }
}
