//! The figures of the insights page. Every mark links to the incidents that it counts.

use super::charts::{self, Period};
use super::presenter::Presenter;
use super::views::{BarView, InsightsView, RecurrenceView};
use crate::catalog::{CHARTED_MONTHS, DurationRange, Month, Shelf, Shelves};
use crate::writeup::Facts;
use std::cmp::Reverse;

const MAX_COMPONENTS: usize = 12;
const MAX_YEARS: i16 = 24;
/// A chart of a month or two would be all column.
const MIN_MONTHS: i32 = CHARTED_MONTHS / 2;

pub fn view<'a>(presenter: &Presenter<'a, '_>) -> InsightsView<'a> {
    let catalog = presenter.catalog;
    let incidents: Vec<&Facts> = without_notes(Shelf::Archive, presenter).collect();
    let median = median(
        incidents
            .iter()
            .filter_map(|facts| facts.duration())
            .collect(),
    );

    let mut components: Vec<Shelf> = presenter
        .shelves
        .all()
        .filter(|shelf| matches!(shelf, Shelf::Component(_)))
        .collect();
    components.sort_by_cached_key(|&shelf| Reverse(without_notes(shelf, presenter).count()));
    components.truncate(MAX_COMPONENTS);
    let mut offenders = components.clone();
    offenders.retain(|&shelf| without_notes(shelf, presenter).count() > 1);

    let ranges = DurationRange::ALL.map(Shelf::Duration);
    let originals = catalog
        .incident_ids()
        .map(|incident| catalog.original(incident));
    InsightsView {
        total: incidents.len(),
        unresolved: incidents
            .iter()
            .filter(|facts| facts.is_unresolved())
            .count(),
        open_actions: originals
            .flat_map(|page| page.version.wording.open_actions())
            .count(),
        median_duration: median.map(|seconds| presenter.locale.duration(seconds)),
        months: charts::columns(&months(presenter.shelves), presenter),
        years: charts::columns(&years(presenter.shelves), presenter),
        heat_map: charts::heat_map(&components, presenter),
        durations: if median.is_some() {
            bars(&ranges, presenter)
        } else {
            Vec::new()
        },
        offenders: bars(&offenders, presenter),
        recurrences: recurrences(presenter),
        chains: chains(presenter),
    }
}

fn without_notes<'a>(
    shelf: Shelf<'a>,
    presenter: &Presenter<'a, '_>,
) -> impl Iterator<Item = &'a Facts> {
    let catalog = presenter.catalog;
    let all = presenter
        .shelves
        .on(shelf)
        .iter()
        .map(|&incident| catalog.facts(incident));
    all.filter(|facts| !facts.is_note())
}

fn bars<'a>(shelves: &[Shelf<'a>], presenter: &Presenter<'a, '_>) -> Vec<BarView> {
    let mut links = presenter.counted_links(shelves);
    for (link, &shelf) in links.iter_mut().zip(shelves) {
        link.count = Some(without_notes(shelf, presenter).count());
    }
    charts::bars(links)
}

fn median(mut values: Vec<i64>) -> Option<i64> {
    values.sort_unstable();
    let upper = *values.get(values.len() / 2)?;
    Some(upper.midpoint(values[(values.len() - 1) / 2]))
}

fn chains<'a>(presenter: &Presenter<'a, '_>) -> Vec<RecurrenceView<'a>> {
    let mut chains = Vec::new();
    for incident in &presenter.catalog.incidents {
        let chain = presenter.catalog.chain(incident.id);
        if chain.earlier.is_empty() && !chain.later.is_empty() {
            chains.push(RecurrenceView {
                page: presenter.incident(incident.id),
                later: presenter.incidents(&chain.later),
            });
        }
    }
    chains
}

fn recurrences<'a>(presenter: &Presenter<'a, '_>) -> Vec<RecurrenceView<'a>> {
    let mut recurrences = Vec::new();
    for incident in &presenter.catalog.incidents {
        if !incident.later.is_empty() {
            let page = presenter.incident(incident.id);
            recurrences.push(RecurrenceView {
                page,
                later: presenter.incidents(&incident.later),
            });
        }
    }
    recurrences
}

/// With the empty months between those that have incidents.
fn months<'a>(shelves: &Shelves<'a>) -> Vec<Period<'a>> {
    let mut filled = Vec::new();
    for shelf in shelves.all() {
        if let Shelf::Month(Month(month)) = shelf {
            filled.push(month);
        }
    }
    let (Some(&first), Some(&last)) = (filled.first(), filled.last()) else {
        return Vec::new();
    };

    let first = first.min(last - MIN_MONTHS + 1).max(0);
    let mut periods = Vec::new();
    for month in (first..=last).map(Month) {
        let day = month.first_day();
        let year = (day.month() == 1 || periods.is_empty()).then_some(day.year());
        periods.push(Period {
            shelf: Shelf::Month(month),
            tick: day.month().into(),
            year,
        });
    }
    periods
}

/// None, if the months show it all.
fn years<'a>(shelves: &Shelves<'a>) -> Vec<Period<'a>> {
    let mut filled = Vec::new();
    let mut in_years = 0;
    let mut in_months = 0;
    for shelf in shelves.all() {
        if let Shelf::Year(year) = shelf {
            filled.push(year);
            in_years += shelves.on(shelf).len();
        } else if let Shelf::Month(_) = shelf {
            in_months += shelves.on(shelf).len();
        }
    }
    if in_years == in_months {
        return Vec::new();
    }

    let last = filled[filled.len() - 1];
    let years = filled[0].max(last - MAX_YEARS + 1)..=last;
    years
        .map(|year| Period {
            shelf: Shelf::Year(year),
            tick: year,
            year: None,
        })
        .collect()
}
