//! The figures of the insights page. Every mark links to the incidents that it counts, and every
//! chart says how many it covers.

use super::charts::{self, Slot};
use super::presenter::Presenter;
use super::reviews;
use super::views::{CoveredView, InsightsView, RecurrenceView};
use crate::catalog::{CHARTED_MONTHS, DurationRange, Month, Shelf, Shelves};
use std::cmp::Reverse;
use std::collections::BTreeSet;

const MAX_COMPONENTS: usize = 12;
const MAX_YEARS: i16 = 24;
/// A chart of a month or two would be all column.
const MIN_MONTHS: i32 = CHARTED_MONTHS / 2;

pub fn view<'a>(presenter: &Presenter<'a, '_>) -> InsightsView<'a> {
    let catalog = presenter.catalog;
    let shelves = presenter.shelves;
    let all = shelves.counted(Shelf::Archive);

    let months = months(shelves);
    let years = years(&months, shelves);
    let components = busiest_components(shelves);
    let cells = charts::heat_cells(&components, shelves);

    let mut offenders: Vec<Shelf> = components.iter().map(|&one| shelves.counted(one)).collect();
    let mut offender_links = presenter.counted_links(&offenders);
    for (link, &component) in offender_links.iter_mut().zip(&components) {
        link.label = presenter.label(component);
    }
    offenders.retain(|&shelf| shelves.on(shelf).len() > 1);
    offender_links.truncate(offenders.len());

    let mut seconds = Vec::new();
    for &incident in shelves.on(all) {
        seconds.extend(catalog.facts(incident).duration());
    }
    seconds.sort_unstable();
    let median = charts::median(&seconds);
    let ranges = match median {
        Some(_) => DurationRange::ALL.map(Shelf::Duration).to_vec(),
        None => Vec::new(),
    };

    let originals = catalog
        .incident_ids()
        .map(|incident| catalog.original(incident));
    InsightsView {
        total: shelves.on(all).len(),
        total_url: presenter.url(all, 1),
        unresolved: shelves.on(Shelf::Unresolved).len(),
        open_actions: originals
            .flat_map(|page| page.version.wording.open_actions())
            .count(),
        median_duration: median.map(|seconds| presenter.locale.duration(seconds)),
        covered: CoveredView {
            months: covered(months.iter().map(|slot| slot.shelf), shelves),
            years: covered(years.iter().map(|slot| slot.shelf), shelves),
            heat_map: covered(cells.into_iter(), shelves),
            durations: seconds.len(),
            offenders: covered(offenders.into_iter(), shelves),
        },
        undated: presenter.counted_link(Shelf::Undated),
        months: charts::columns(&months, presenter),
        years: charts::columns(&years, presenter),
        heat_map: charts::heat_map(&components, presenter),
        durations: charts::bars(presenter.counted_links(&ranges)),
        offenders: charts::bars(offender_links),
        recurrences: recurrences(presenter),
        chains: chains(presenter),
        reviews: reviews::index(presenter),
    }
}

/// The busiest first.
fn busiest_components<'a>(shelves: &Shelves<'a>) -> Vec<Shelf<'a>> {
    let mut components: Vec<Shelf> = shelves
        .all()
        .filter(|shelf| matches!(shelf, Shelf::Component(_)))
        .collect();
    components.sort_by_cached_key(|&shelf| Reverse(shelves.on(shelves.counted(shelf)).len()));
    components.truncate(MAX_COMPONENTS);
    components
}

/// How many incidents are on any of the `charted` shelves.
fn covered<'a>(charted: impl Iterator<Item = Shelf<'a>>, shelves: &Shelves<'a>) -> usize {
    let incidents: BTreeSet<_> = charted.flat_map(|shelf| shelves.on(shelf)).collect();
    incidents.len()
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
fn months<'a>(shelves: &Shelves<'a>) -> Vec<Slot<'a>> {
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
    let mut slots = Vec::new();
    for month in (first..=last).map(Month) {
        let day = month.first_day();
        let year = (day.month() == 1 || slots.is_empty()).then_some(day.year());
        slots.push(Slot {
            shelf: Shelf::Month(month),
            tick: day.month().into(),
            year,
        });
    }
    slots
}

/// None, if the months show as many.
fn years<'a>(months: &[Slot<'a>], shelves: &Shelves<'a>) -> Vec<Slot<'a>> {
    let mut filled = Vec::new();
    for shelf in shelves.all() {
        if let Shelf::Year(year) = shelf {
            filled.push(year);
        }
    }
    let Some(&last) = filled.last() else {
        return Vec::new();
    };
    filled.retain(|year| last - year < MAX_YEARS);

    let in_years = covered(filled.iter().map(|&year| Shelf::Year(year)), shelves);
    let in_months = covered(months.iter().map(|slot| slot.shelf), shelves);
    if in_years <= in_months {
        return Vec::new();
    }

    let slots = (filled[0]..=last).map(|year| Slot {
        shelf: Shelf::Year(year),
        tick: year,
        year: None,
    });
    slots.collect()
}
