//! How each page stands with a query, and the order of the results.

use super::frames::FrameMatch;
use super::order::sort_descending;
use super::plan::Plan;
use super::weights::Weights;
use super::{listing, score};
use crate::format::PageIndex;
use crate::searcher::Searcher;

#[derive(Clone, Copy, Default)]
pub struct Standing {
    pub score: f32,
    /// For the words alone, without the frames of a trace.
    pub text_score: f32,
    /// Holds enough of the query to be a result.
    is_listed: bool,
    /// Holds every segment.
    pub is_complete: bool,
    /// Holds a query of one word in its very spelling, and so comes before those that do not.
    is_exact: bool,
    /// Names the alert that was asked about.
    pub has_alert: bool,
}

/// A standing for each page.
pub struct Ranking(Vec<Standing>);

impl Ranking {
    pub fn new(searcher: &Searcher, plan: &Plan, weights: &Weights) -> Self {
        let scores = score::scores(&searcher.manifest, plan, weights);
        let listed = listing::listed(plan, searcher.page_count());
        // No page can be said to hold what was typed, if words were left out or replaced.
        let is_as_typed = !plan.query.is_condensed && plan.probes.corrections.is_empty();

        let mut standings = vec![Standing::default(); searcher.page_count()];
        for page in searcher.pages() {
            standings[page] = Standing {
                score: scores[page],
                text_score: scores[page],
                is_listed: listed[page],
                is_complete: is_as_typed && listed[page] && plan.is_complete(page),
                is_exact: false,
                has_alert: false,
            };
        }

        if is_as_typed && (plan.query.words.len() == 1 || plan.query.is_quoted) {
            for &page in plan.probes.exact_phrase(&plan.query).pages() {
                standings[page].is_exact = true;
            }
        }
        Self(standings)
    }

    pub fn of(&self, page: PageIndex) -> Standing {
        self.0[page]
    }

    pub fn complete_count(&self) -> usize {
        self.0.iter().filter(|page| page.is_complete).count()
    }

    /// For a pasted trace, the score becomes the likeness of the stacks, plus a little for the
    /// text's score relative to the best page's.
    pub fn add_frames(&mut self, frames: &FrameMatch, weights: &Weights) {
        if frames.is_empty() {
            return;
        }

        let mut best_score = f32::MIN_POSITIVE;
        for standing in &self.0 {
            best_score = best_score.max(standing.score);
        }

        for (index, standing) in self.0.iter_mut().enumerate() {
            let similarity = frames.similarity(PageIndex(index as u32));
            standing.score = similarity + weights.trace_text * standing.score / best_score;
            standing.is_listed |= similarity > 0.0;
        }
    }

    /// `is_chosen` is for each page.
    pub fn multiply(&mut self, is_chosen: &[bool], gain: f32) {
        for (standing, &is_chosen) in self.0.iter_mut().zip(is_chosen) {
            if is_chosen {
                standing.score *= gain;
                standing.text_score *= gain;
            }
        }
    }

    /// The pages that name the alert, if any do, come before all others.
    pub fn put_first(&mut self, named: &[PageIndex]) {
        for standing in &mut self.0 {
            standing.is_exact &= named.is_empty();
        }
        for &page in named {
            let standing = &mut self.0[page];
            standing.is_listed = true;
            standing.is_exact = true;
            standing.has_alert = true;
        }
    }

    /// With no words, every page is a result.
    pub fn list_all(&mut self) {
        self.0.fill(Standing {
            is_listed: true,
            is_complete: true,
            ..Standing::default()
        });
    }

    /// The pages that are results.
    pub fn best_first(&self) -> Vec<PageIndex> {
        let mut pages = Vec::new();
        for (index, standing) in self.0.iter().enumerate() {
            if standing.is_listed {
                pages.push(PageIndex(index as u32));
            }
        }

        sort_descending(&mut pages, &|page| self.of(page).sort_key());
        pages
    }

    /// Each incident stays where its best page is, but may be shown in another translation: one
    /// that is complete, or else one in the reader's `language`.
    pub fn one_for_each_incident(
        &self,
        searcher: &Searcher,
        ranked: &[PageIndex],
        language: Option<u8>,
    ) -> Vec<PageIndex> {
        const NOT_YET: usize = usize::MAX;

        let mut chosen: Vec<PageIndex> = Vec::new();
        let mut place_of_original = vec![NOT_YET; searcher.page_count()];
        for &page in ranked {
            let place = &mut place_of_original[searcher.original_of(page)];
            if *place == NOT_YET {
                *place = chosen.len();
                chosen.push(page);
                continue;
            }

            let shown = &mut chosen[*place];
            if self.preference(searcher, page, language)
                > self.preference(searcher, *shown, language)
            {
                *shown = page;
            }
        }
        chosen
    }

    /// Of two translations, the one with the greater value is shown.
    fn preference(
        &self,
        searcher: &Searcher,
        page: PageIndex,
        language: Option<u8>,
    ) -> impl Ord + use<> {
        let is_in_language = Some(searcher.manifest.pages[page].language) == language;
        (self.of(page).is_complete, is_in_language)
    }
}

impl Standing {
    /// Orders by `(is_exact, score)`, as the one `u32` that this crate's sort takes. Scores are
    /// never negative, so their bits order as they do, and the sign bit is free.
    fn sort_key(self) -> u32 {
        const SIGN_BIT: u32 = 1 << 31;
        let exactness = if self.is_exact { SIGN_BIT } else { 0 };
        exactness | self.score.to_bits()
    }
}
