//! Whether there was a last time, and which results are worth reading.
//!
//! For words, a logistic model turns the [`signs`] of the first result into the odds that it is the
//! incident that was asked about. For a pasted trace, shared frames decide.

mod signs;
mod weights;

pub use signs::{SIGN_NAMES, Signs};

use super::frames::FrameMatch;
use super::plan::Plan;
use super::ranking::Ranking;
use crate::answer::{Answer, Verdict};
use crate::format::PageIndex;
use crate::searcher::Searcher;
use weights::{MIN_STRONG, MIN_WEAK, WEIGHTS};

/// The least likeness of two stacks, from 0 to 1, for each verdict. Stacks that share only the
/// frames of a framework stay below the second.
const MIN_STRONG_LIKENESS: f32 = 0.6;
const MIN_WEAK_LIKENESS: f32 = 0.15;
/// A page that lacks a word is worth reading with this share of the first result's score.
const MIN_SHARE_OF_BEST: f32 = 0.65;
/// In log odds. A glance is a second chance of being wrongly strong, so it must be surer.
const GLANCE_MARGIN: f32 = 0.2;

/// What the results are worth.
pub struct Judgement<'a> {
    searcher: &'a Searcher,
    plan: &'a Plan<'a>,
    ranking: &'a Ranking,
    frames: &'a FrameMatch<'a>,
    /// All the results, best first, whatever the filters.
    pages: Vec<PageIndex>,
    verdict: Verdict,
    signs: Signs,
    /// For each page that is an original, whether its incident is worth reading.
    is_good: Vec<bool>,
}

/// Results, each kind in its own order.
#[derive(Default)]
pub struct Results {
    pub good: Vec<PageIndex>,
    pub loose: Vec<PageIndex>,
}

impl<'a> Judgement<'a> {
    pub fn new(
        searcher: &'a Searcher,
        plan: &'a Plan,
        ranking: &'a Ranking,
        frames: &'a FrameMatch,
        pages: &[PageIndex],
    ) -> Self {
        let mut judgement = Self {
            searcher,
            plan,
            ranking,
            frames,
            pages: pages.to_vec(),
            verdict: Verdict::None,
            signs: Signs::default(),
            is_good: vec![false; searcher.page_count()],
        };
        if !pages.is_empty() {
            (judgement.verdict, judgement.signs) = judgement.assess(pages);
        }
        judgement
    }

    /// Judges the first of `pages`, and marks those that are worth reading beside it.
    fn assess(&mut self, pages: &[PageIndex]) -> (Verdict, Signs) {
        let first = pages[0];
        let incidents = best_of_each(self.searcher, pages);
        let signs = signs::of(self.searcher, self.plan, self.ranking, &incidents);

        let mut verdict = grade(log_odds(&signs), MIN_WEAK, MIN_STRONG);
        // Background reading that lacks a word only shares its subject with the query.
        let is_background = !self.searcher.manifest.pages[first].has_findings;
        if is_background && !self.ranking.of(first).is_complete {
            verdict = verdict.min(Verdict::Weak);
        }
        if !self.frames.is_empty() {
            verdict = of_trace(self.frames.similarity(first), verdict);
        }
        if self.ranking.of(first).has_alert {
            verdict = Verdict::Strong;
        }
        // Nobody may be told that nothing is recorded while a page holds every word.
        if pages.iter().any(|&page| self.ranking.of(page).is_complete) {
            verdict = verdict.max(Verdict::Weak);
        }

        if verdict != Verdict::None {
            let min_score = MIN_SHARE_OF_BEST * self.ranking.of(first).score;
            for &page in pages {
                let standing = self.ranking.of(page);
                self.is_good[self.searcher.original_of(page)] |=
                    standing.is_complete || standing.has_alert || standing.score >= min_score;
            }
        }
        (verdict, signs)
    }

    /// Where the filters hide every good match, the best of the `allowed` pages is judged on its
    /// own merits. It may have been loose only beside those.
    pub fn look_past_hidden(&mut self, allowed: &[PageIndex]) {
        if self.verdict == Verdict::None || !self.split(allowed).good.is_empty() {
            return;
        }

        let loose = self.split(&self.pages).loose;
        if let Some(start) = loose.iter().position(|page| Some(page) == allowed.first()) {
            self.assess(&loose[start..]);
        }
    }

    pub fn split(&self, pages: &[PageIndex]) -> Results {
        let mut results = Results::default();
        for &page in pages {
            if self.is_good[self.searcher.original_of(page)] {
                results.good.push(page);
            } else {
                results.loose.push(page);
            }
        }
        results
    }

    /// Gives the verdict on the results that pass the filters.
    pub fn pronounce(&self, results: &Results, answer: &mut Answer) {
        let has_best = results.good.iter().any(|&page| self.is_best(page));
        let verdict = if has_best {
            self.verdict
        } else if results.good.is_empty() {
            Verdict::None
        } else {
            Verdict::Weak
        };

        answer.verdict = Some(verdict);
        answer.signs = self.signs;
        answer.better_hidden = !has_best && self.verdict != Verdict::None;
    }

    /// Whether a page is of the incident that matches best.
    pub fn is_best(&self, page: PageIndex) -> bool {
        let best = self
            .pages
            .first()
            .map(|&best| self.searcher.original_of(best));
        best == Some(self.searcher.original_of(page))
    }
}

/// Without the lesser translations of each incident, which would take its lead away.
fn best_of_each(searcher: &Searcher, pages: &[PageIndex]) -> Vec<PageIndex> {
    let mut is_seen = vec![false; searcher.page_count()];
    let mut best = Vec::new();
    for &page in pages {
        if !std::mem::replace(&mut is_seen[searcher.original_of(page)], true) {
            best.push(page);
        }
    }
    best
}

/// Whether a glance has found a precedent so clearly that the rest of the query can stay unread.
/// That a page holds every word is never claimed from a glance.
pub fn is_beyond_doubt(searcher: &Searcher, plan: &Plan, ranking: &Ranking) -> bool {
    let incidents = best_of_each(searcher, &ranking.best_first());
    let Some(&first) = incidents.first() else {
        return false;
    };

    searcher.manifest.pages[first].has_findings
        && ranking.complete_count() == 0
        && log_odds(&signs::of(searcher, plan, ranking, &incidents)) >= MIN_STRONG + GLANCE_MARGIN
}

fn log_odds(signs: &Signs) -> f32 {
    let mut log_odds = 0.0;
    for (sign, weight) in signs.iter().zip(WEIGHTS) {
        log_odds += sign * weight;
    }
    log_odds
}

/// The words of a trace are much alike from one fault to the next, so they make it weak at most.
/// A page that shares a frame such as `Thread.run` shares its words too, and needs more than those.
fn of_trace(likeness: f32, by_words: Verdict) -> Verdict {
    let needed = if likeness > 0.0 {
        Verdict::Strong
    } else {
        Verdict::Weak
    };
    let at_least = if by_words >= needed {
        Verdict::Weak
    } else {
        Verdict::None
    };
    grade(likeness, MIN_WEAK_LIKENESS, MIN_STRONG_LIKENESS).max(at_least)
}

fn grade(value: f32, min_weak: f32, min_strong: f32) -> Verdict {
    if value >= min_strong {
        Verdict::Strong
    } else if value >= min_weak {
        Verdict::Weak
    } else {
        Verdict::None
    }
}
