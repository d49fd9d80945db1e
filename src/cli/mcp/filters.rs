//! Filters, held against the values that the site has. A model cannot see the site's lists, and
//! would take the empty answer to a misspelt component for "it has never happened".

use crate::built_site::BuiltSite;
use anyhow::bail;
use std::cmp::Reverse;
use zenrei_search::{Facet, FacetCount, FacetValue, Filter, Request};

const MAX_LISTED_VALUES: usize = 40;

/// The filters as the site spells them, which may be given by a label or an alias.
/// Fails for a value that no page has, and lists those that there are.
pub fn known(site: &mut BuiltSite, filters: Vec<Filter>) -> anyhow::Result<Vec<Filter>> {
    let spelt = site.search(&Request {
        filters,
        ..Request::default()
    })?;
    let everything = site.search(&Request {
        count_facets: true,
        ..Request::default()
    })?;

    let mut counts = everything.facets;
    counts.sort_by_key(|counted| Reverse(counted.count));
    for filter in &spelt.given_filters {
        if let Filter::Is(wanted) = filter {
            check(wanted, &counts)?;
        }
    }
    Ok(spelt.given_filters)
}

fn check(wanted: &FacetValue, counts: &[FacetCount]) -> anyhow::Result<()> {
    // These are the same on every site, and were checked when they were read.
    let is_fixed = matches!(wanted.facet, Facet::Status | Facet::Language | Facet::Date);
    if is_fixed || counts.iter().any(|counted| counted.value == *wanted) {
        return Ok(());
    }

    let mut values = Vec::new();
    for counted in counts {
        if counted.value.facet == wanted.facet {
            values.push(counted.value.value.as_str());
        }
    }
    if values.len() > MAX_LISTED_VALUES {
        values.truncate(MAX_LISTED_VALUES);
        values.push("…");
    }

    let name = wanted.facet.name();
    let value = &wanted.value;
    if values.is_empty() {
        bail!("no incident states a {name}; leave that filter out");
    }
    let values = values.join(", ");
    bail!("no incident has the {name} `{value}`; the site has {values}")
}
