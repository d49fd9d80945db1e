//! From a request to an answer.
//!
//! 1. `typed_filters` takes words such as `component:doris` out of the text.
//! 2. `plan` analyses the rest, fetches the postings of its `selection`, and cuts it into segments.
//! 3. `score` gives each page a number, `listing` says which pages are results at all, and `frames`
//!    adds the likeness of a pasted trace. `alerts` puts first the pages that name an alert.
//! 4. `ranking` orders the results, and `verdict` says which are worth reading.
//! 5. `filters` narrows them, and each incident keeps one page.
//! 6. `hit` makes each result from a passage, with a `snippet` and `highlights`.
//!
//! Any step may find that a file is not loaded. The search then stops, and the host starts it
//! again when it has the file.

mod alerts;
mod concepts;
mod filters;
mod frames;
mod grammar;
mod highlights;
mod hit;
mod listing;
mod missing;
mod needles;
mod order;
mod plan;
mod probes;
mod ranking;
mod score;
mod segments;
mod selection;
mod snippet;
mod text;
mod typed_filters;
mod verdict;
mod weights;

pub use frames::{distinct_frames, frame_weight};
pub use verdict::{SIGN_NAMES, Signs};
pub use weights::{ByQueryForm, FieldWeights, Weights};

use crate::answer::{Answer, Caveat, Verdict};
use crate::facet::Filter;
use crate::format::PageIndex;
use crate::searcher::{Searcher, Unanswered};
use filters::FacetTable;
use frames::FrameMatch;
use plan::Plan;
use ranking::Ranking;
use selection::Depth;
use text::QueryText;
use verdict::Judgement;

/// Room for a pasted thread dump.
pub const MAX_QUERY_BYTES: usize = 8 << 20;
/// With fewer complete results than fill a screen, single Han characters and longer words are
/// worth their shards.
const FEW_RESULTS: usize = 10;

/// Throughout a search, pages are known by their place in the manifest.
type Postings = crate::format::Postings<PageIndex>;

#[derive(Clone, Debug, Default)]
pub struct Request {
    pub text: String,
    /// The functions of each stack in `text`, innermost first, if it holds a trace.
    pub stacks: Vec<Vec<String>>,
    /// Unless it is empty, the words of a trace or a log to search for, in place of all of `text`.
    pub gist: String,
    /// If `text` is what an alert was reduced to: what was understood of it. The host shows that.
    pub alert: Option<String>,
    /// What that alert may be called.
    pub alert_names: Vec<String>,
    /// Components whose pages rank higher. Those that the site lacks do no harm.
    pub favoured_components: Vec<String>,
    pub filters: Vec<Filter>,
    pub newest_first: bool,
    /// Of an incident's translations, the one to show if it matches as well as the others.
    pub language: Option<u8>,
    pub limit: usize,
    /// The loose matches are only counted, which saves their passages.
    pub omits_loose: bool,
    pub count_facets: bool,
    pub weights: Weights,
}

impl Searcher {
    pub fn search(&self, request: &Request) -> Result<Answer, Unanswered> {
        if request.text.len() > MAX_QUERY_BYTES {
            return Err(Unanswered::TooLong);
        }

        let mut filters = request.filters.clone();
        let text = typed_filters::take(self, &request.text, &mut filters)?;
        let is_browsing = text.trim().is_empty();
        let is_by_date = request.newest_first || is_browsing;
        let is_trace = !request.stacks.is_empty();

        // Facets and frames are asked for first, so that they come with the shards of the words.
        let has_filters = !filters.is_empty() || !request.favoured_components.is_empty();
        let needs_facets = is_by_date || request.count_facets || has_filters;
        let needs_dates = is_by_date || !filters.is_empty();
        let facets = needs_facets.then(|| FacetTable::load(self, needs_dates));
        let frames = FrameMatch::new(self, &request.stacks);
        let words = if request.gist.is_empty() {
            &text
        } else {
            &request.gist
        };
        let query = QueryText::new(words, &self.folding, is_trace);
        let named = alerts::named_pages(self, request, &query);
        let mut plan = Plan::new(self, query, is_trace, Depth::Glance)?;

        let mut ranking = Ranking::new(self, &plan, &request.weights);
        if !plan.is_whole && !verdict::is_beyond_doubt(self, &plan, &ranking) {
            let query = QueryText::new(words, &self.folding, is_trace);
            plan = Plan::new(self, query, is_trace, Depth::Thorough)?;
            ranking = Ranking::new(self, &plan, &request.weights);
        }
        if ranking.complete_count() < FEW_RESULTS && plan.widen(self)? {
            ranking = Ranking::new(self, &plan, &request.weights);
        }
        if let Some(facets) = &facets {
            alerts::favour_components(&mut ranking, facets, request);
        }
        ranking.add_frames(&frames, &request.weights);
        ranking.put_first(named.pages());
        if is_browsing {
            ranking.list_all();
        }

        let mut pages = ranking.best_first();
        let mut judgement = Judgement::new(self, &plan, &ranking, &frames, &pages);
        let mut answer = Answer::default();
        if let Some(facets) = &facets {
            for filter in &mut filters {
                facets.resolve(filter);
            }
            if request.count_facets {
                answer.facets = facets.count(&judgement.split(&pages).good, &filters);
            }
            let allowed = facets.allowed(&filters, None);
            pages.retain(|&page| allowed[page]);
            judgement.look_past_hidden(&pages);
        }

        let incidents = ranking.one_for_each_incident(self, &pages, request.language);
        let mut results = judgement.split(&incidents);
        if !is_browsing {
            judgement.pronounce(&results, &mut answer);
        }
        if is_by_date && let Some(facets) = &facets {
            facets.sort_newest_first(&mut results.good);
        }

        answer.total = results.good.len();
        answer.loose = results.loose.len();
        let mut pages = results.good;
        pages.extend(results.loose);
        answer.complete = pages
            .iter()
            .filter(|&&page| ranking.of(page).is_complete)
            .count();
        answer.caveat = if is_trace {
            trace_caveat(&frames, &pages)
        } else {
            words_caveat(&plan, &pages, answer.complete)
        };

        pages.truncate(request.limit);
        if request.omits_loose {
            pages.truncate(answer.total);
        }
        let passages = hit::best_passages(self, &plan, &pages)?;
        for (&page, passage) in pages.iter().zip(passages) {
            let mut hit = hit::describe(self, &plan, page, passage);
            hit.score = ranking.of(page).score;
            hit.complete = ranking.of(page).is_complete;
            hit.loose = answer.hits.len() >= answer.total;
            hit.precedent = answer.verdict == Some(Verdict::Strong) && judgement.is_best(page);
            hit.frames = frames.shared(page);
            answer.hits.push(hit);
        }

        answer.typed_filters = filters.split_off(request.filters.len());
        answer.given_filters = filters;
        answer.corrections = plan.probes.corrections;
        if !answer.typed_filters.is_empty() {
            answer.words = Some(text);
        }
        Ok(answer)
    }
}

fn trace_caveat(frames: &FrameMatch, results: &[PageIndex]) -> Option<Caveat> {
    if results.is_empty() || results.iter().any(|&page| frames.similarity(page) > 0.0) {
        return None;
    }
    Some(Caveat::NoSharedFrames)
}

fn words_caveat(plan: &Plan, results: &[PageIndex], complete_count: usize) -> Option<Caveat> {
    let &first = results.first()?;
    // After a correction no page counts as complete, though the first may lack nothing.
    if complete_count > 0 || plan.query.is_condensed || plan.is_complete(first) {
        return None;
    }
    Some(Caveat::NoneComplete)
}
