//! What a search returns.

use crate::facet::{FacetValue, Filter};
use crate::format::{Details, PerFinding};
use crate::query::Signs;
use std::ops::Range;

#[derive(Debug, Default)]
pub struct Answer {
    /// There is none for a query without words.
    pub verdict: Option<Verdict>,
    /// If the query is an alert, what was understood of it.
    pub alert: Option<String>,
    /// What the verdict was worked out from.
    pub signs: Signs,
    /// Incidents that are worth reading. Translations count once.
    pub total: usize,
    /// How many of them hold every word.
    pub complete: usize,
    /// Further incidents that hold a little of the query.
    pub loose: usize,
    /// The best match does not pass the filters.
    pub better_hidden: bool,
    /// Those worth reading, and then the loose ones.
    pub hits: Vec<Hit>,
    pub caveat: Option<Caveat>,
    /// Words that no page holds, and the ones searched for instead.
    pub corrections: Vec<Substitution>,
    /// The request's filters, as the index spells them.
    pub given_filters: Vec<Filter>,
    /// The filters that were typed in the query.
    pub typed_filters: Vec<Filter>,
    /// The query without those, if there are any.
    pub words: Option<String>,
    pub facets: Vec<FacetCount>,
}

/// Whether there was a last time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// Nothing like it is recorded.
    None,
    /// The results only resemble it.
    Weak,
    /// The best match is likely what was asked about.
    Strong,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Weak => "weak",
            Self::Strong => "strong",
        }
    }
}

/// Why the results are less than they may seem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caveat {
    /// No page holds all the words.
    NoneComplete,
    /// No page shares a frame with the pasted trace, so the results match only its words.
    NoSharedFrames,
}

/// One result.
#[derive(Debug, Default)]
pub struct Hit {
    pub details: Details,
    pub title: Marked,
    pub summaries: PerFinding<Marked>,
    pub snippet: Snippet,
    pub score: f32,
    /// Whether the page holds every word: as typed, folded, or through the glossary.
    pub complete: bool,
    /// It holds too little of the query to be worth reading.
    pub loose: bool,
    /// A strong verdict is about this incident.
    pub precedent: bool,
    /// How often it holds the words.
    pub matches: usize,
    /// The words that it lacks.
    pub missing: Vec<String>,
    /// The words that it holds only through the glossary. `found` is empty if not in this passage.
    pub synonyms: Vec<Substitution>,
    /// The functions that it shares with a pasted trace, innermost first.
    pub frames: Vec<String>,
}

/// Text as its author wrote it, and the bytes to highlight: ascending, and not touching.
#[derive(Debug, Default)]
pub struct Marked {
    pub text: String,
    pub marks: Vec<Range<usize>>,
}

/// The stretch of a page that shows the most of the query.
#[derive(Debug, Default)]
pub struct Snippet {
    pub text: Marked,
    /// The heading above the first highlight, and its anchor. Empty before the first heading.
    pub section: String,
    pub anchor: String,
}

/// A word of the query, and the word that stands in for it.
#[derive(Debug, PartialEq, Eq)]
pub struct Substitution {
    pub typed: String,
    pub found: String,
}

/// How many results a filter would leave, given the filters on other facets.
#[derive(Debug, PartialEq, Eq)]
pub struct FacetCount {
    pub value: FacetValue,
    pub count: usize,
}

impl Marked {
    /// The text in pieces, plain and highlighted by turns. The first is plain, and may be empty.
    pub fn pieces(&self) -> Vec<&str> {
        let mut pieces = Vec::new();
        let mut at = 0;
        for mark in &self.marks {
            pieces.push(&self.text[at..mark.start]);
            pieces.push(&self.text[mark.clone()]);
            at = mark.end;
        }

        pieces.push(&self.text[at..]);
        pieces
    }
}
