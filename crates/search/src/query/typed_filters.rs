//! Filters that are typed among the words: `timeout component:doris from:2025`.
//!
//! Log lines are full of `status:500` and `tag:latest`, so such a word is a filter only if some
//! page has that value.

use super::filters::FacetTable;
use crate::facet::{Facet, Filter};
use crate::format::Manifest;
use crate::searcher::{Searcher, Unanswered};

const SPACES: [char; 4] = [' ', '　', '\t', '\n'];
const COLONS: [char; 2] = [':', '：'];
const QUOTES: [char; 5] = ['"', '“', '”', '「', '」'];
/// A longer text was pasted, and has no filters.
const MAX_TYPED_BYTES: usize = 300;
/// In a query of so few words, `component:` is meant as a filter even if no page has the value.
const SHORT_QUERY_WORDS: usize = 2;
/// A value may have spaces, as in `component:API 网关`.
const MAX_VALUE_WORDS: usize = 5;

/// Adds the filters in `text` to `filters`, and returns the rest of it.
pub fn take(
    searcher: &Searcher,
    text: &str,
    filters: &mut Vec<Filter>,
) -> Result<String, Unanswered> {
    if text.len() > MAX_TYPED_BYTES {
        return Ok(text.into());
    }

    let word_count = text.split(SPACES).filter(|word| !word.is_empty()).count();
    let mut reader = FilterReader {
        searcher,
        is_short: word_count <= SHORT_QUERY_WORDS,
        table: None,
    };

    let mut rest = String::new();
    let mut unread = text;
    let mut is_in_quotes = false;
    while let Some(word) = unread.split_inclusive(SPACES).next() {
        if !is_in_quotes && let Some((filter, length)) = reader.leading_filter(unread)? {
            filters.push(filter);
            unread = &unread[length..];
            continue;
        }

        if word.bytes().filter(|&byte| byte == b'"').count() % 2 == 1 {
            is_in_quotes = !is_in_quotes;
        }
        rest.push_str(word);
        unread = &unread[word.len()..];
    }
    Ok(rest)
}

struct FilterReader<'a> {
    searcher: &'a Searcher,
    is_short: bool,
    /// Loaded when it is first needed.
    table: Option<FacetTable<'a>>,
}

impl FilterReader<'_> {
    /// The filter that `text` starts with, and its length. The longest known value wins.
    fn leading_filter(&mut self, text: &str) -> Result<Option<(Filter, usize)>, Unanswered> {
        let mut found = None;
        let mut length = 0;
        for word in text.split_inclusive(SPACES).take(MAX_VALUE_WORDS) {
            let is_first = length == 0;
            length += word.len();
            let Some(filter) = parse(&text[..length], &self.searcher.manifest) else {
                break;
            };

            let is_always_meant = match filter.facet() {
                Facet::Date => true,
                Facet::Component => self.is_short && is_first,
                _ => false,
            };
            if is_always_meant || self.has_page_for(&filter)? {
                found = Some((filter, length));
            }
        }
        Ok(found)
    }

    fn has_page_for(&mut self, filter: &Filter) -> Result<bool, Unanswered> {
        let searcher = self.searcher;
        let table = self
            .table
            .get_or_insert_with(|| FacetTable::load(searcher, true));
        searcher.settle()?;
        Ok(table.has_page_for(filter))
    }
}

/// The filter that some words look like.
fn parse(words: &str, manifest: &Manifest) -> Option<Filter> {
    let (name, value) = words.trim_end_matches(SPACES).split_once(COLONS)?;
    let value = value.trim_matches(QUOTES);
    if value.is_empty() {
        return None;
    }

    // The manifest tells a site's field from `std::vector`, which so costs no shard of facets.
    let mut filter = Filter::named(name, value)?;
    if let Filter::Is(wanted) = &mut filter
        && let Facet::Own(own) = &mut wanted.facet
    {
        *own = manifest.own_facet(name)?.into();
    }
    Some(filter)
}
