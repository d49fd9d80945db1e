//! The pages that name an alert under `alerts:`, and those of the service that it is about.

use super::filters::FacetTable;
use super::ranking::Ranking;
use super::text::QueryText;
use super::{Postings, Request};
use crate::analysis::{Units, phrase_key};
use crate::facet::{Facet, FacetValue, Filter};
use crate::format::key;
use crate::searcher::Searcher;

/// The score of a page of the alert's own component is multiplied by this.
const COMPONENT_GAIN: f32 = 1.5;

/// The pages whose alerts have one of the alert's names, the query itself, or a word of it that is
/// made of words, as in `what fixed DiskFull?`.
pub fn named_pages(searcher: &Searcher, request: &Request, query: &QueryText) -> Postings {
    let mut phrases = vec![phrase_key(&query.units)];
    for name in &request.alert_names {
        phrases.push(phrase_key(&Units::of(name, &searcher.folding)));
    }
    // A trace is full of such words, and is found by its frames.
    for unit in 0..query.units.len() {
        if request.stacks.is_empty() && query.is_made_of_words(unit) {
            phrases.push(query.folded(unit..unit + 1));
        }
    }

    let mut lists = Vec::new();
    for phrase in phrases.iter().filter(|phrase| !phrase.is_empty()) {
        // The key follows that of the name as a glossary phrase, whose shard is loaded anyway.
        lists.push(searcher.postings(&key::suffixed(phrase, key::ALERT)));
    }
    Postings::union_of(&lists)
}

pub fn favour_components(ranking: &mut Ranking, facets: &FacetTable, request: &Request) {
    let mut filters = Vec::new();
    for name in &request.favoured_components {
        let mut filter = Filter::Is(FacetValue::new(Facet::Component, name));
        facets.resolve(&mut filter);
        filters.push(filter);
    }

    let is_favoured = facets.passing_any(&filters, Facet::Component.name());
    ranking.multiply(&is_favoured, COMPONENT_GAIN);
}
