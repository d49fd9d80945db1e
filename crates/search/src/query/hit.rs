//! A result: which passage of the page to show, and what matched how.

use super::highlights::{self, Mark};
use super::needles::{self, Needle};
use super::plan::Plan;
use super::{Postings, missing, snippet};
use crate::analysis::Folding;
use crate::answer::{Hit, Marked, Substitution};
use crate::format::{PageIndex, Passage};
use crate::searcher::{Searcher, Unanswered};

/// In choosing a passage, a segment counts for 1 and a single term for this.
const TERM_MERIT: f32 = 0.05;
/// The most by which rarity adds to that, as a multiple, for what only one page holds.
const RARITY_BONUS: f32 = 4.0;

/// The passage to show for each page. All are asked for in one round trip.
pub fn best_passages<'a>(
    searcher: &'a Searcher,
    plan: &Plan,
    pages: &[PageIndex],
) -> Result<Vec<&'a Passage>, Unanswered> {
    let mut passages = Vec::new();
    for &page in pages {
        let number = best_passage(plan, page, searcher.manifest.text.passage_length);
        if let Some(passage) = searcher.passage(page, number) {
            passages.push(passage);
        }
    }

    searcher.settle()?;
    Ok(passages)
}

/// The first passage of a page that holds the most, and the rarest, of the query.
fn best_passage(plan: &Plan, page: PageIndex, passage_length: u32) -> u32 {
    let mut merits = Merits {
        page,
        passage_length,
        by_passage: Vec::new(),
    };
    for segment in plan.segments_and_names() {
        if segment.literal.holds(page) {
            merits.credit(&segment.literal, 1.0);
        } else {
            merits.credit(plan.any_wording(segment), 1.0);
        }
    }
    for probe in plan.probes.units.iter().flatten() {
        merits.credit(&probe.any, TERM_MERIT);
    }

    let mut best = 0;
    for (passage, &merit) in merits.by_passage.iter().enumerate() {
        if merit > merits.by_passage[best] {
            best = passage;
        }
    }
    best as u32
}

struct Merits {
    page: PageIndex,
    passage_length: u32,
    by_passage: Vec<f32>,
}

impl Merits {
    /// Credits each passage that has an occurrence, once.
    fn credit(&mut self, postings: &Postings, merit: f32) {
        let mut last_credited = None;
        for occurrence in postings.in_page(self.page) {
            let passage = (occurrence.position() / self.passage_length) as usize;
            if !occurrence.is_in_text() || last_credited == Some(passage) {
                continue;
            }
            last_credited = Some(passage);

            if self.by_passage.len() <= passage {
                self.by_passage.resize(passage + 1, 0.0);
            }
            let bonus = RARITY_BONUS / (1 + postings.doc_freq().ilog2()) as f32;
            self.by_passage[passage] += merit * (1.0 + bonus);
        }
    }
}

/// All of a hit that comes from its passage and from the words of the query.
pub fn describe(searcher: &Searcher, plan: &Plan, page: PageIndex, passage: &Passage) -> Hit {
    let needles = needles::for_page(plan, page);
    let mut highlighter = Highlighter {
        needles: &needles,
        folding: &searcher.folding,
        wordings: vec![""; plan.segments.len()],
    };

    let card = &passage.card;
    let mut hit = Hit {
        details: card.details.clone(),
        title: highlighter.whole(&card.title),
        summaries: card.summaries.map(|summary| highlighter.whole(summary)),
        snippet: snippet::best(passage, &highlighter.find(&passage.text)),
        score: 0.0,
        complete: false,
        loose: false,
        precedent: false,
        matches: 0,
        missing: missing::words(plan, page),
        synonyms: Vec::new(),
        frames: Vec::new(),
    };

    for (segment, wording) in plan.segments.iter().zip(highlighter.wordings) {
        let as_typed = segment.literal.in_page(page).len();
        let in_any_wording = plan.any_wording(segment).in_page(page).len();
        hit.matches += as_typed.max(in_any_wording);

        if as_typed == 0 && in_any_wording > 0 {
            hit.synonyms.push(Substitution {
                typed: plan.query.shown(segment.units.clone()),
                found: wording.into(),
            });
        }
    }
    hit
}

struct Highlighter<'a> {
    needles: &'a [Needle],
    folding: &'a Folding,
    /// For each segment, the first other wording of it that was seen, or nothing.
    wordings: Vec<&'a str>,
}

impl<'a> Highlighter<'a> {
    fn find(&mut self, text: &'a str) -> Vec<Mark<'a>> {
        let marks = highlights::find(text, self.needles, self.folding);
        for mark in &marks {
            if mark.needle.is_synonym
                && let Some(wording) = self.wordings.get_mut(mark.needle.segment)
                && wording.is_empty()
            {
                *wording = &text[mark.bytes.clone()];
            }
        }
        marks
    }

    fn whole(&mut self, text: &'a str) -> Marked {
        Marked {
            text: text.into(),
            marks: highlights::merged(&self.find(text), 0..text.len()),
        }
    }
}
