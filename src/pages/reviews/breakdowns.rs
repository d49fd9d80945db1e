//! Incidents by severity, cause, component and each of the site's choices.

use super::Comparison;
use super::tally::{Dimension, Group, dimensions};
use crate::pages::views::{BreakdownRowView, BreakdownView, Decimal};
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// Of one table, so that a review keeps to two sheets of paper.
const MAX_ROWS: usize = 7;
/// A single incident should not fill its row.
const MIN_SCALE: usize = 4;

/// One that no incident of either period states is left out.
pub fn views(comparison: &Comparison) -> Vec<BreakdownView> {
    let presenter = comparison.presenter;

    let mut views = Vec::new();
    for dimension in dimensions(&presenter.inputs.site.config.fields) {
        let values = values(dimension, comparison);
        if values.is_empty() {
            continue;
        }

        let longest = largest_count(dimension, comparison);
        let mut rows = Vec::new();
        for value in values {
            rows.push(row(dimension, Some(value), longest, comparison));
        }
        let more = if dimension == Dimension::Severity || rows.len() <= MAX_ROWS + 1 {
            Vec::new()
        } else {
            rows.split_off(MAX_ROWS)
        };

        let unstated = Group::Value(dimension, None);
        if comparison
            .tallies()
            .any(|tally| !tally.incidents(unstated).is_empty())
        {
            rows.push(row(dimension, None, longest, comparison));
        }
        views.push(BreakdownView {
            title: dimension.label(presenter),
            rows,
            more,
        });
    }
    views
}

/// The whole scale for severities, and otherwise the commonest first.
fn values<'a>(dimension: Dimension<'a>, comparison: &Comparison<'a, '_, '_>) -> Vec<&'a str> {
    let mut found = BTreeSet::new();
    for tally in comparison.tallies() {
        found.extend(tally.values(dimension));
    }

    if dimension == Dimension::Severity && !found.is_empty() {
        let scale = &comparison.presenter.inputs.site.config.severities;
        return scale.iter().map(String::as_str).collect();
    }
    if dimension == Dimension::Component {
        found = stated_components(comparison);
    }

    let mut values = Vec::from_iter(found);
    values.sort_by_cached_key(|&value| {
        let group = Group::Value(dimension, Some(value));
        let counts = comparison
            .tallies()
            .map(|tally| tally.incidents(group).len());
        Reverse(Vec::from_iter(counts))
    });
    values
}

/// A parent that only its parts name would repeat their rows.
fn stated_components<'a>(comparison: &Comparison<'a, '_, '_>) -> BTreeSet<&'a str> {
    let catalog = comparison.presenter.catalog;

    let mut names = BTreeSet::new();
    for tally in comparison.tallies() {
        for &incident in tally.incidents(Group::All) {
            names.extend(
                catalog
                    .facts(incident)
                    .components
                    .iter()
                    .map(String::as_str),
            );
        }
    }
    names
}

fn largest_count(dimension: Dimension, comparison: &Comparison) -> usize {
    let mut largest = 0;
    for (group, incidents) in comparison.tallies().flat_map(|tally| &tally.groups) {
        if matches!(*group, Group::Value(of, _) if of == dimension) {
            largest = largest.max(incidents.len());
        }
    }
    largest
}

fn row<'a>(
    dimension: Dimension<'a>,
    value: Option<&'a str>,
    longest: usize,
    comparison: &Comparison<'a, '_, '_>,
) -> BreakdownRowView {
    let presenter = comparison.presenter;
    let mut figure = comparison.incidents(Group::Value(dimension, value));
    figure.label = dimension.value_label(value, presenter);

    let mut scale = presenter.inputs.site.config.severities.iter();
    let rank = match dimension {
        Dimension::Severity => scale.position(|level| Some(level.as_str()) == value),
        _ => None,
    };

    let scale = 100.0 / longest.max(MIN_SCALE) as f64;
    let before = figure.before.as_ref().map_or(0, |before| before.count);
    BreakdownRowView {
        share: Decimal::from(scale * figure.now.count as f64),
        share_before: Decimal::from(scale * before as f64),
        stated: value.is_some(),
        rank,
        figure,
    }
}
