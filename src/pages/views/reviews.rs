//! The variables of `review.html` and `review-lists.html`.

use super::{ActionView, Decimal, LinkView, MomentView, SeverityView, Shared};
use crate::text::language::Language;
use crate::writeup::Status;
use serde::Serialize;

#[derive(Serialize, Hash)]
pub struct ReviewView<'a> {
    pub period: PeriodView,
    /// What it is compared with. `None` for the site's first, and then no figure has a `before`.
    pub before: Option<PeriodView>,
    pub previous: Option<LinkView>,
    pub next: Option<LinkView>,
    pub year: ReviewedYearView,
    /// The day of the build, by which follow-ups are overdue.
    pub today: String,
    pub ongoing: bool,
    /// The incidents that are in no review.
    pub undated: LinkView,

    pub incidents: FigureView,
    pub unresolved: FigureView,
    pub recurred: FigureView,
    pub sums: Vec<SumView<'a>>,
    pub breakdowns: Vec<BreakdownView>,
    pub spreads: Option<SpreadsView<'a>>,

    pub done: FigureView,
    /// With the overdue ones.
    pub open: FigureView,
    pub overdue: FigureView,
    pub open_at_recurrence: FigureView,
    /// The incidents with follow-ups that these four cannot count.
    pub untracked: CountView,

    /// These two are cut to what fits on paper.
    pub worst: Vec<NotableView<'a>>,
    pub recurrences: Vec<ReviewRecurrenceView<'a>>,
    pub backlog: BacklogView<'a>,
}

/// The follow-ups of the whole site, as `actions.html` counts them.
#[derive(Serialize, Hash)]
pub struct BacklogView<'a> {
    pub open: usize,
    pub overdue: usize,
    /// A few, of this period's incidents and earlier ones.
    pub longest_overdue: Vec<ListedActionView<'a>>,
}

#[derive(Serialize, Hash)]
pub struct PeriodView {
    /// `2026` or `2026-Q4`.
    pub name: String,
    pub label: String,
    pub quarter: Option<i32>,
    /// What the period before is called in a table, such as "last year".
    pub before_label: String,
    pub first_day: String,
    pub last_day: String,
}

#[derive(Serialize, Hash)]
pub struct ReviewedYearView {
    #[serde(flatten)]
    pub link: LinkView,
    /// All four, with `None` for one that has no review.
    pub quarters: Vec<Option<LinkView>>,
}

#[derive(Serialize, Hash)]
pub struct FigureView {
    pub label: String,
    pub now: CountView,
    pub before: Option<CountView>,
    pub change: Option<i64>,
}

#[derive(Serialize, Hash)]
pub struct CountView {
    pub count: usize,
    /// Of the list that it counts, unless that is empty.
    pub url: Option<String>,
}

/// A number field.
#[derive(Serialize, Hash)]
pub struct SumView<'a> {
    pub label: &'a str,
    pub unit: Option<&'a str>,
    pub now: Option<TotalView>,
    pub before: Option<TotalView>,
}

#[derive(Serialize, Hash)]
pub struct TotalView {
    pub amount: String,
    /// The incidents that state the field, of the period's `total`.
    pub stated: CountView,
    pub total: usize,
}

#[derive(Serialize, Hash)]
pub struct BreakdownView {
    pub title: String,
    pub rows: Vec<BreakdownRowView>,
    /// The rarest values, which are folded away.
    pub more: Vec<BreakdownRowView>,
}

#[derive(Serialize, Hash)]
pub struct BreakdownRowView {
    #[serde(flatten)]
    pub figure: FigureView,
    /// The lengths of its bars, as percentages.
    pub share: Decimal,
    pub share_before: Decimal,
    /// False for the row of the incidents that have no value.
    pub stated: bool,
    /// Of a severity.
    pub rank: Option<usize>,
}

/// Places on the axis are percentages.
#[derive(Serialize, Hash)]
pub struct SpreadsView<'a> {
    pub ticks: Vec<TickView>,
    pub times: Vec<TimeView<'a>>,
}

#[derive(Serialize, Hash)]
pub struct TickView {
    pub label: String,
    pub at: Decimal,
}

#[derive(Serialize, Hash)]
pub struct TimeView<'a> {
    pub label: String,
    pub now: Option<SpreadView<'a>>,
    pub before: Option<SpreadView<'a>>,
}

#[derive(Serialize, Hash)]
pub struct SpreadView<'a> {
    /// The incidents that have both times, of the period's `total`.
    pub timed: CountView,
    pub total: usize,
    pub median: String,
    pub shortest: String,
    pub longest: String,
    pub median_at: Decimal,
    pub shortest_at: Decimal,
    pub longest_at: Decimal,
    pub dots: Vec<DotView<'a>>,
}

#[derive(Serialize, Hash)]
pub struct DotView<'a> {
    pub page: EntryView<'a>,
    pub time: String,
    pub at: Decimal,
    /// Pixels above or below the line.
    pub lane: i8,
}

/// An incident in a line. It has none of the text, so that an edit seldom changes a review.
#[derive(Serialize, Hash)]
pub struct EntryView<'a> {
    pub title: &'a str,
    pub url: String,
    pub lang: Language,
    pub date: Option<MomentView>,
    pub severity: SeverityView<'a>,
}

#[derive(Serialize, Hash)]
pub struct NotableView<'a> {
    pub page: EntryView<'a>,
    /// The label of its kind.
    pub cause: Option<&'a str>,
    pub duration: Option<String>,
    /// Only while it is unresolved.
    pub status: Option<Status>,
}

#[derive(Serialize, Hash)]
pub struct ReviewRecurrenceView<'a> {
    pub page: EntryView<'a>,
    pub last_time: EntryView<'a>,
    /// 2 for the first time that a fault came back.
    pub occurrence: usize,
    /// The first few of the earlier follow-ups that were open at the time.
    pub open: Vec<ListedActionView<'a>>,
    pub open_count: usize,
}

#[derive(Serialize, Hash)]
pub struct ListedActionView<'a> {
    #[serde(flatten)]
    pub action: ActionView<'a>,
    pub page: EntryView<'a>,
}

#[derive(Serialize, Hash)]
pub struct ReviewListsView<'a> {
    pub review: LinkView,
    pub lists: Vec<FigureListView<'a>>,
}

/// Has either incidents or follow-ups.
#[derive(Serialize, Hash)]
pub struct FigureListView<'a> {
    pub anchor: String,
    pub title: String,
    pub incidents: Vec<ListedIncidentView<'a>>,
    pub actions: Vec<ListedActionView<'a>>,
}

#[derive(Serialize, Hash)]
pub struct ListedIncidentView<'a> {
    pub page: Shared<EntryView<'a>>,
    /// Its time, or its number.
    pub value: Option<String>,
}
