//! Applying filters, and counting what each would leave.

use super::order::sort_descending;
use crate::analysis::Units;
use crate::answer::FacetCount;
use crate::facet::{Facet, FacetValue, Filter};
use crate::format::{PageIndex, key};
use crate::searcher::{ALL_SHARDS, Searcher};

/// Every encoded date sorts between these.
const DATES_START: &str = "date=";
const DATES_END: &str = "date>";

/// Every value of every facet in the index.
pub struct FacetTable<'a> {
    searcher: &'a Searcher,
    /// Those of one facet are together, in ascending order.
    rows: Vec<Row>,
    aliases: Vec<Alias<'a>>,
}

struct Row {
    value: FacetValue,
    pages: Vec<PageIndex>,
}

/// A label or another name, such as the symptom `崩溃` for `crash`.
struct Alias<'a> {
    name: FacetValue,
    stands_for: &'a str,
}

impl<'a> FacetTable<'a> {
    /// Nearly every page has a date of its own, so dates are most of the table.
    pub fn load(searcher: &'a Searcher, with_dates: bool) -> Self {
        let mut table = Self {
            searcher,
            rows: Vec::new(),
            aliases: Vec::new(),
        };

        let bound = |text| key::prefixed(key::FACET, text);
        let resumed = if with_dates { DATES_START } else { DATES_END };
        let mut entries = searcher.range(&bound(""), &bound(DATES_START), ALL_SHARDS);
        entries.extend(searcher.range(&bound(resumed), &bound("\u{10ffff}"), ALL_SHARDS));

        for entry in entries {
            let alias_key = entry.key.strip_suffix(key::ALIAS);
            let Some(value) = key::facet_value(alias_key.unwrap_or(entry.key)) else {
                continue;
            };

            if alias_key.is_some() {
                table.aliases.push(Alias {
                    name: value,
                    stands_for: str::from_utf8(entry.value).unwrap_or(""),
                });
            } else {
                let pages = searcher.decode(entry.value).into_pages();
                table.rows.push(Row { value, pages });
            }
        }
        table
    }

    /// Spells a filter as the index does, given a label, an alias, or another case or width.
    pub fn resolve(&self, filter: &mut Filter) {
        let Filter::Is(wanted) = filter else {
            return;
        };

        let facet = wanted.facet.name();
        let folded = self.folded(&wanted.value);
        let exact = self.find(facet, &|name| name == wanted.value);
        let found = exact.or_else(|| self.find(facet, &|name| self.folded(name) == folded));
        if let Some(value) = found {
            wanted.value = value.into();
        }
    }

    /// The first value of a facet that `matches`, or else the first with an alias that does.
    fn find(&self, facet: &str, matches: &dyn Fn(&str) -> bool) -> Option<&str> {
        for Row { value, .. } in &self.rows {
            if value.facet.name() == facet && matches(&value.value) {
                return Some(&value.value);
            }
        }

        for alias in &self.aliases {
            if alias.name.facet.name() == facet && matches(&alias.name.value) {
                return Some(alias.stands_for);
            }
        }
        None
    }

    fn folded(&self, text: &str) -> String {
        let units = Units::of(text, &self.searcher.folding);
        units.letters.iter().map(|letter| letter.folded).collect()
    }

    /// Whether any page passes a filter as it was typed.
    pub fn has_page_for(&self, filter: &Filter) -> bool {
        let mut filter = filter.clone();
        self.resolve(&mut filter);
        self.rows.iter().any(|row| filter.accepts(&row.value))
    }

    /// For each page, whether it passes the filters on every facet but that named `ignored`.
    pub fn allowed(&self, filters: &[Filter], ignored: Option<&str>) -> Vec<bool> {
        let mut allowed = vec![true; self.searcher.page_count()];
        for filter in filters {
            if Some(filter.name()) == ignored {
                continue;
            }

            let passes = self.passing_any(filters, filter.name());
            for (allowed, passes) in allowed.iter_mut().zip(passes) {
                *allowed &= passes;
            }
        }
        allowed
    }

    /// For each page, whether it passes any of the filters that have this name.
    pub fn passing_any(&self, filters: &[Filter], name: &str) -> Vec<bool> {
        let mut passes = vec![false; self.searcher.page_count()];
        for filter in filters {
            for row in &self.rows {
                if filter.name() == name && filter.accepts(&row.value) {
                    for &page in &row.pages {
                        passes[page] = true;
                    }
                }
            }
        }
        passes
    }

    /// How many incidents among `results` have each value, dates apart. A facet's own filters are
    /// ignored in its counts, since choosing another of its values widens the search.
    pub fn count(&self, results: &[PageIndex], filters: &[Filter]) -> Vec<FacetCount> {
        let mut is_result = vec![false; self.searcher.page_count()];
        for &page in results {
            is_result[page] = true;
        }

        let mut counts = Vec::new();
        let mut current_facet = None;
        let mut allowed = Vec::new();
        // For each incident, the last row that counted it, so that translations count once.
        let mut counted_in = vec![usize::MAX; self.searcher.page_count()];
        for (index, row) in self.rows.iter().enumerate() {
            if matches!(row.value.facet, Facet::Date) {
                continue;
            }
            if current_facet != Some(row.value.facet.name()) {
                current_facet = Some(row.value.facet.name());
                allowed = self.allowed(filters, current_facet);
            }

            let mut count = 0;
            for &page in &row.pages {
                let original = self.searcher.original_of(page);
                if is_result[page] && allowed[page] && counted_in[original] != index {
                    counted_in[original] = index;
                    count += 1;
                }
            }
            if count > 0 {
                let value = row.value.clone();
                counts.push(FacetCount { value, count });
            }
        }
        counts
    }

    /// Pages without a date come last.
    pub fn sort_newest_first(&self, pages: &mut Vec<PageIndex>) {
        // Dates are in ascending order, so a later row is a later date.
        let mut recency = vec![0; self.searcher.page_count()];
        for (index, row) in self.rows.iter().enumerate() {
            if matches!(row.value.facet, Facet::Date) {
                for &page in &row.pages {
                    recency[page] = index as u32 + 1;
                }
            }
        }

        sort_descending(pages, &|page| recency[page]);
    }
}
