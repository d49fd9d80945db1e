//! The variables of `insights.html`, with the geometry that `charts.html` draws. Heights are in
//! pixels, and places across are percentages.

use super::{Decimal, LinkView, ReviewedYearView, SeverityView, SharedPage};
use serde::Serialize;

#[derive(Serialize, Hash)]
pub struct InsightsView<'a> {
    pub total: usize,
    /// Of the list that has just those, which is the archive if that has no notes.
    pub total_url: String,
    pub unresolved: usize,
    pub open_actions: usize,
    pub median_duration: Option<String>,
    pub months: Option<ColumnChartView<'a>>,
    /// Only if the months do not show it all.
    pub years: Option<ColumnChartView<'a>>,
    pub heat_map: Option<HeatMapView>,
    pub durations: Vec<BarView>,
    /// The components that have failed more than once.
    pub offenders: Vec<BarView>,
    /// Each incident that recurred, with the write-ups that name it.
    pub recurrences: Vec<RecurrenceView<'a>>,
    /// The first incident of each chain, with all that followed.
    pub chains: Vec<RecurrenceView<'a>>,
    pub covered: CoveredView,
    pub undated: LinkView,
    /// The latest year first.
    pub reviews: Vec<ReviewedYearView>,
}

/// How many of the `total` each chart counts. The median is of those in `durations`.
#[derive(Serialize, Hash)]
pub struct CoveredView {
    pub months: usize,
    pub years: usize,
    pub heat_map: usize,
    pub durations: usize,
    pub offenders: usize,
}

#[derive(Serialize, Hash)]
pub struct RecurrenceView<'a> {
    pub page: SharedPage<'a>,
    pub later: Vec<SharedPage<'a>>,
}

#[derive(Serialize, Hash)]
pub struct ColumnChartView<'a> {
    pub columns: Vec<ColumnView<'a>>,
    /// Of a column.
    pub width: Decimal,
    /// Of the tallest column.
    pub height: Decimal,
    pub legend: Vec<SeverityView<'a>>,
}

#[derive(Serialize, Hash)]
pub struct ColumnView<'a> {
    pub link: LinkView,
    /// The number under the column.
    pub tick: i16,
    /// Under the first month of each year.
    pub year: Option<i16>,
    pub x: Decimal,
    pub middle: Decimal,
    pub top: Decimal,
    /// The worst severity first, at the bottom.
    pub segments: Vec<SegmentView<'a>>,
}

#[derive(Serialize, Hash)]
pub struct SegmentView<'a> {
    pub severity: SeverityView<'a>,
    pub count: usize,
    pub y: Decimal,
    pub height: Decimal,
}

#[derive(Serialize, Hash)]
pub struct BarView {
    #[serde(flatten)]
    pub link: LinkView,
    /// A percentage of the longest.
    pub share: Decimal,
}

#[derive(Serialize, Hash)]
pub struct HeatMapView {
    pub symptoms: Vec<String>,
    /// One for each component.
    pub rows: Vec<HeatRowView>,
}

#[derive(Serialize, Hash)]
pub struct HeatRowView {
    pub label: String,
    pub cells: Vec<HeatCellView>,
}

#[derive(Serialize, Hash)]
pub struct HeatCellView {
    #[serde(flatten)]
    pub link: LinkView,
    /// From 0 for an empty cell to 4.
    pub level: usize,
}
