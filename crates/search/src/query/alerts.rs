//! The pages that name an alert under `alerts:`, and those of the service that it is about.

use super::filters::FacetTable;
use super::ranking::Ranking;
use super::{Postings, Request};
use crate::analysis::{Units, phrase_key};
use crate::facet::{Facet, FacetValue, Filter};
use crate::format::key;
use crate::searcher::Searcher;

const MAX_NAME_BYTES: usize = 200;
/// The score of a page of the alert's own component is multiplied by this.
const COMPONENT_GAIN: f32 = 1.5;

/// The pages that have one of the alert's names, or the query itself, among their alerts.
pub fn named_pages(searcher: &Searcher, request: &Request, text: &str) -> Postings {
    let mut lists = Vec::new();
    let names = request.alert_names.iter().map(String::as_str);
    for name in names
        .chain([text])
        .filter(|name| name.len() <= MAX_NAME_BYTES)
    {
        // The key follows that of the name as a glossary phrase, whose shard is loaded anyway.
        let phrase = phrase_key(&Units::of(name, &searcher.folding));
        if !phrase.is_empty() {
            lists.push(searcher.postings(&key::suffixed(&phrase, key::ALERT)));
        }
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
