//! The geometry of the charts.

use super::presenter::Presenter;
use super::views::{
    BarView, ColumnChartView, ColumnView, Decimal, HeatCellView, HeatMapView, HeatRowView,
    LinkView, SegmentView, SeverityView,
};
use crate::catalog::{Shelf, Shelves};
use crate::sources::config::Vocabulary;
use std::collections::BTreeMap;

/// Of the tallest column, in pixels.
const PLOT_HEIGHT: f64 = 160.0;
/// A single incident should not fill the plot.
const MIN_SCALE: usize = 4;
/// The share of its slot that a column fills.
const COLUMN_WIDTH: f64 = 0.7;
const HEAT_LEVELS: usize = 4;

/// The incidents of one column, and what is written under it.
pub struct Slot<'a> {
    pub shelf: Shelf<'a>,
    pub tick: i16,
    pub year: Option<i16>,
}

/// Stacked by severity, the worst at the bottom.
pub fn columns<'a>(
    slots: &[Slot<'a>],
    presenter: &Presenter<'a, '_>,
) -> Option<ColumnChartView<'a>> {
    let tallest = slots
        .iter()
        .map(|slot| presenter.shelves.on(slot.shelf).len())
        .max()?;
    let pixels_per_incident = PLOT_HEIGHT / tallest.max(MIN_SCALE) as f64;
    let height = Decimal::from(pixels_per_incident * tallest as f64);
    let slot_width = 100.0 / slots.len() as f64;

    let mut legend = BTreeMap::new();
    let mut columns = Vec::new();
    for (index, slot) in slots.iter().enumerate() {
        let mut top = f64::from(height);
        let mut segments = Vec::new();
        for (order, (severity, count)) in by_severity(slot.shelf, presenter) {
            let height = pixels_per_incident * count as f64;
            top -= height;
            segments.push(SegmentView {
                severity,
                count,
                y: top.into(),
                height: height.into(),
            });
            legend.insert(order, severity);
        }

        let middle = index as f64 + 0.5;
        columns.push(ColumnView {
            link: presenter.counted_link(slot.shelf),
            tick: slot.tick,
            year: slot.year,
            x: (slot_width * (middle - COLUMN_WIDTH / 2.0)).into(),
            middle: (slot_width * middle).into(),
            top: top.into(),
            segments,
        });
    }

    let width = (slot_width * COLUMN_WIDTH).into();
    Some(ColumnChartView {
        columns,
        width,
        height,
        legend: legend.into_values().collect(),
    })
}

/// Each severity and its count, in the order of the scale, with the unrated last.
fn by_severity<'a>(
    shelf: Shelf<'a>,
    presenter: &Presenter<'a, '_>,
) -> BTreeMap<usize, (SeverityView<'a>, usize)> {
    let mut counts = BTreeMap::new();
    for &incident in presenter.shelves.on(shelf) {
        let severity = presenter.severity(incident);
        let (_, count) = counts
            .entry(severity.rank.unwrap_or(usize::MAX))
            .or_insert((severity, 0));
        *count += 1;
    }
    counts
}

/// Of values that are in order.
pub fn median(sorted: &[i64]) -> Option<i64> {
    let upper = *sorted.get(sorted.len() / 2)?;
    Some(upper.midpoint(sorted[(sorted.len() - 1) / 2]))
}

pub fn bars(links: Vec<LinkView>) -> Vec<BarView> {
    let longest = links
        .iter()
        .filter_map(|link| link.count)
        .max()
        .unwrap_or(0)
        .max(1);

    let mut bars = Vec::new();
    for link in links {
        let share = 100.0 * link.count.unwrap_or(0) as f64 / longest as f64;
        bars.push(BarView {
            link,
            share: share.into(),
        });
    }
    bars
}

/// Components against kinds of symptom, without the empty rows and columns.
pub fn heat_map<'a>(
    components: &[Shelf<'a>],
    presenter: &Presenter<'a, '_>,
) -> Option<HeatMapView> {
    let shelves = presenter.shelves;
    let mut symptoms =
        shelves.fullest(|shelf| matches!(shelf, Shelf::Kind(Vocabulary::Symptom, _)));
    symptoms.retain(|&symptom| {
        components
            .iter()
            .any(|&component| !shelves.on(cell(component, symptom)).is_empty())
    });

    let mut rows: Vec<(Shelf, Vec<LinkView>)> = Vec::new();
    for &component in components {
        let cells: Vec<Shelf> = symptoms
            .iter()
            .map(|&symptom| cell(component, symptom))
            .collect();
        if cells.iter().any(|&cell| !shelves.on(cell).is_empty()) {
            rows.push((component, presenter.counted_links(&cells)));
        }
    }
    let hottest = rows
        .iter()
        .flat_map(|(_, links)| links)
        .filter_map(|link| link.count)
        .max()?;

    let rows = rows.into_iter().map(|(component, links)| HeatRowView {
        label: presenter.label(component),
        cells: links
            .into_iter()
            .map(|link| heat_cell(link, hottest))
            .collect(),
    });
    Some(HeatMapView {
        symptoms: symptoms
            .iter()
            .map(|&symptom| presenter.label(symptom))
            .collect(),
        rows: rows.collect(),
    })
}

/// The shelves that the heat map of these components shows.
pub fn heat_cells<'a>(components: &[Shelf<'a>], shelves: &Shelves<'a>) -> Vec<Shelf<'a>> {
    let mut cells = Vec::new();
    for shelf in shelves.all() {
        if let Shelf::ComponentSymptom { component, .. } = shelf
            && components.contains(&Shelf::Component(component))
        {
            cells.push(shelf);
        }
    }
    cells
}

/// The shelf of the incidents that are on both.
fn cell<'a>(component: Shelf<'a>, symptom: Shelf<'a>) -> Shelf<'a> {
    let (Shelf::Component(component), Shelf::Kind(_, kind)) = (component, symptom) else {
        unreachable!("rows are components, and columns are kinds");
    };
    Shelf::ComponentSymptom { component, kind }
}

fn heat_cell(link: LinkView, hottest: usize) -> HeatCellView {
    let level = (link.count.unwrap_or(0) * HEAT_LEVELS).div_ceil(hottest.max(HEAT_LEVELS));
    HeatCellView { link, level }
}
