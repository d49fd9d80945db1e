//! What to highlight in a page: the segments that it holds, and pieces of those that it lacks.

use super::plan::Plan;
use super::segments::Segment;
use crate::analysis::Script;
use crate::format::PageIndex;

/// Folded letters to look for, without separators.
pub struct Needle {
    pub letters: Vec<char>,
    /// The place of what it stands for in [`Plan::segments_and_names`].
    pub segment: usize,
    pub fit: Fit,
    /// It is another wording of a segment that the page does not have as typed.
    pub is_synonym: bool,
    /// It is a quoted phrase, which may have punctuation anywhere.
    pub is_quoted: bool,
}

/// How much of a word, or of a part of a name, a needle must be.
#[derive(Clone, Copy, PartialEq)]
pub enum Fit {
    Whole,
    Start,
    Anywhere,
}

/// In the order of their segments.
pub fn for_page(plan: &Plan, page: PageIndex) -> Vec<Needle> {
    let mut needles = Vec::new();
    for (index, segment) in plan.segments_and_names().enumerate() {
        let mut collector = Collector {
            needles: &mut needles,
            segment: index,
            is_quoted: plan.query.is_quoted,
        };
        collector.add_segment(plan, segment, page);
    }
    needles
}

/// Adds the needles of one segment.
struct Collector<'a> {
    needles: &'a mut Vec<Needle>,
    segment: usize,
    is_quoted: bool,
}

impl Collector<'_> {
    fn add_segment(&mut self, plan: &Plan, segment: &Segment, page: PageIndex) {
        let query = &plan.query;
        let units = &segment.units;
        let is_literal = segment.literal.holds(page);
        let is_held = plan.holds(segment, page);
        if is_literal || units.len() > 1 {
            self.add(&query.folded(units.clone()), fit_of(plan, segment), false);
        }

        for probe in plan.probes.units[units.clone()].iter().flatten() {
            for form in &probe.other_forms {
                self.add(form, Fit::Whole, false);
            }
        }

        // Its own concept and, if the page lacks it, the concepts nested in it.
        for concept in &plan.concepts {
            if concept.units == *units || (!is_held && units.contains(&concept.units.start)) {
                for phrase in concept.phrases.split_terminator('\n') {
                    self.add(phrase, Fit::Whole, !is_literal);
                }
            }
        }

        // If the page lacks it, its Han bigrams.
        for unit in units.start + 1..units.end {
            let is_han_bigram = query.units.continues_run(unit)
                && query.units.script(unit - 1) == Script::Han
                && query.units.script(unit) == Script::Han;
            if !is_held && is_han_bigram {
                self.add(&query.folded(unit - 1..unit + 1), Fit::Whole, false);
            }
        }

        // A word with particles inside is highlighted whole where it stands as typed.
        for word in &query.words {
            if word.contains(&units.start) && word.len() > units.len() {
                self.add(&query.folded(word.clone()), Fit::Whole, false);
            }
        }
    }

    fn add(&mut self, folded: &str, fit: Fit, is_synonym: bool) {
        self.needles.push(Needle {
            letters: folded.chars().filter(|&ch| ch != ' ').collect(),
            segment: self.segment,
            fit,
            is_synonym,
            is_quoted: self.is_quoted,
        });
    }
}

fn fit_of(plan: &Plan, segment: &Segment) -> Fit {
    let probes = &plan.probes.units[segment.units.clone()];
    if probes.iter().flatten().any(|probe| probe.is_fragment) {
        Fit::Anywhere
    } else if plan.query.is_being_typed(segment.units.end - 1) {
        Fit::Start
    } else {
        Fit::Whole
    }
}
