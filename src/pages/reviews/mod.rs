//! The review of a quarter or a year: each figure beside that of the period before.

mod backlog;
mod breakdowns;
mod lists;
mod names;
mod spreads;
mod tally;

pub use lists::view as lists;

use super::presenter::Presenter;
use super::views::{
    CountView, FigureView, NotableView, PeriodView, ReviewRecurrenceView, ReviewView,
    ReviewedYearView, SumView, TotalView,
};
use crate::catalog::{IncidentId, Period, Shelf};
use crate::sources::config::{FieldType, OwnField};
use crate::text::number;
use crate::writeup::Milestone;
use names::{list_url, period_label, period_link};
use std::cmp::Reverse;
use tally::{Group, Progress, Tally};

// With these limits a review fits two sheets of paper. The figures link to the whole lists.
const MAX_INCIDENTS: usize = 8;
const MAX_RECURRENCES: usize = 3;
const MAX_OPEN_AT_RECURRENCE: usize = 2;

/// A period and the one before it.
struct Comparison<'a, 's, 'p> {
    presenter: &'p Presenter<'a, 's>,
    now: Tally<'a>,
    /// `None` before the site's first incident, when nobody was counting.
    before: Option<Tally<'a>>,
}

pub fn view<'a>(period: Period, presenter: &Presenter<'a, '_>) -> ReviewView<'a> {
    let catalog = presenter.catalog;
    let comparison = Comparison::new(period, presenter);
    let number_fields = presenter
        .inputs
        .site
        .config
        .fields
        .of_type(FieldType::Number);

    ReviewView {
        period: period_view(period, presenter),
        before: comparison
            .before
            .as_ref()
            .map(|tally| period_view(tally.period, presenter)),
        previous: period_link(period.previous(), presenter),
        next: period_link(period.next(), presenter),
        year: reviewed_year(period.year(), presenter),
        today: presenter.locale.date(catalog.today),
        ongoing: period.last_day() >= catalog.today,
        undated: presenter.counted_link(Shelf::Undated),

        incidents: comparison.incidents(Group::All),
        unresolved: comparison.incidents(Group::Unresolved),
        recurred: comparison.incidents(Group::Recurred),
        sums: number_fields
            .filter_map(|field| comparison.sum(field))
            .collect(),
        breakdowns: breakdowns::views(&comparison),
        spreads: spreads::view(&comparison),

        done: comparison.follow_ups(Progress::Done),
        open: comparison.follow_ups(Progress::Open),
        overdue: comparison.follow_ups(Progress::Overdue),
        open_at_recurrence: comparison.follow_ups(Progress::OpenAtRecurrence),
        untracked: comparison.count(Group::Untracked, &comparison.now),

        worst: worst(&comparison.now, presenter),
        recurrences: recurrences(&comparison.now, presenter),
        backlog: backlog::view(period, presenter),
    }
}

/// Every year that has a review, the latest first.
pub fn index(presenter: &Presenter) -> Vec<ReviewedYearView> {
    let mut years = Vec::new();
    for period in presenter.catalog.periods.all().rev() {
        if let Period::Year(year) = period {
            years.push(reviewed_year(year, presenter));
        }
    }
    years
}

impl<'a, 's, 'p> Comparison<'a, 's, 'p> {
    fn new(period: Period, presenter: &'p Presenter<'a, 's>) -> Self {
        let mut periods = presenter.catalog.periods.all();
        let has_history = periods.any(|other| other.last_day() < period.first_day());
        Self {
            presenter,
            now: Tally::new(period, presenter),
            before: has_history.then(|| Tally::new(period.previous(), presenter)),
        }
    }

    /// The period's own comes first.
    fn tallies(&self) -> impl Iterator<Item = &Tally<'a>> {
        std::iter::once(&self.now).chain(&self.before)
    }

    fn incidents(&self, group: Group<'a>) -> FigureView {
        figure(
            group.label(self.presenter),
            self.count(group, &self.now),
            self.before.as_ref().map(|tally| self.count(group, tally)),
        )
    }

    fn follow_ups(&self, progress: Progress) -> FigureView {
        let count = |tally: &Tally| {
            let count = tally.follow_ups(progress).len();
            self.linked(count, tally.period, &progress.anchor())
        };
        figure(
            progress.label(self.presenter),
            count(&self.now),
            self.before.as_ref().map(count),
        )
    }

    fn count(&self, group: Group<'a>, tally: &Tally<'a>) -> CountView {
        self.linked(tally.incidents(group).len(), tally.period, &group.anchor())
    }

    fn linked(&self, count: usize, period: Period, anchor: &str) -> CountView {
        CountView {
            count,
            url: (count > 0).then(|| list_url(period, anchor, self.presenter)),
        }
    }

    /// `None` if no incident of either period states the field.
    fn sum(&self, field: &'a OwnField) -> Option<SumView<'a>> {
        let now = self.total(field, &self.now);
        let before = self.before.as_ref();
        let before = before.and_then(|tally| self.total(field, tally));
        if now.is_none() && before.is_none() {
            return None;
        }

        let language = self.presenter.language;
        Some(SumView {
            label: field.label_in(language),
            unit: field.unit_in(language),
            now,
            before,
        })
    }

    /// `None` if no incident states the field, which is not the same as a sum of zero.
    fn total(&self, field: &'a OwnField, tally: &Tally<'a>) -> Option<TotalView> {
        let catalog = self.presenter.catalog;
        let group = Group::Summed(&field.name);

        let stating = tally.incidents(group).iter();
        let amounts = stating.filter_map(|&incident| catalog.facts(incident).number(&field.name));
        let sum = amounts.reduce(|sum, amount| sum + amount)?;
        Some(TotalView {
            amount: number::with_separators(sum),
            stated: self.count(group, tally),
            total: tally.incidents(Group::All).len(),
        })
    }
}

fn figure(label: String, now: CountView, before: Option<CountView>) -> FigureView {
    let change = before
        .as_ref()
        .map(|before| now.count as i64 - before.count as i64);
    FigureView {
        label,
        now,
        before,
        change,
    }
}

fn period_view(period: Period, presenter: &Presenter) -> PeriodView {
    let before_key = match period {
        Period::Year(_) => "year_before",
        Period::Quarter(_) => "quarter_before",
    };
    PeriodView {
        name: period.name(),
        label: period_label(period, presenter),
        quarter: period.quarter(),
        before_label: presenter.locale.get("period", before_key).into(),
        first_day: presenter.locale.date(period.first_day()),
        last_day: presenter.locale.date(period.last_day()),
    }
}

fn reviewed_year(year: i16, presenter: &Presenter) -> ReviewedYearView {
    let link = period_link(Period::Year(year), presenter);
    let quarters = Period::quarters_of(year).map(|quarter| period_link(quarter, presenter));
    ReviewedYearView {
        link: link.expect("a year has a review if any of its quarters has"),
        quarters: quarters.collect(),
    }
}

/// By severity, and then by the time that they lasted.
fn worst<'a>(tally: &Tally<'a>, presenter: &Presenter<'a, '_>) -> Vec<NotableView<'a>> {
    let catalog = presenter.catalog;
    let mut incidents = tally.incidents(Group::All).to_vec();
    incidents.sort_by_cached_key(|&incident| {
        let facts = catalog.facts(incident);
        let rank = presenter.severity(incident).rank.unwrap_or(usize::MAX);
        (rank, !facts.is_unresolved(), Reverse(facts.duration()))
    });
    incidents.truncate(MAX_INCIDENTS);

    let mut views = Vec::new();
    for incident in incidents {
        let facts = catalog.facts(incident);
        let cause = facts.kinds.cause.as_ref();
        views.push(NotableView {
            page: lists::entry(incident, presenter),
            cause: cause.map(|kind| presenter.locale.get("cause", kind)),
            duration: lists::value(incident, Group::Timed(Milestone::Resolved), presenter),
            status: facts.status.filter(|_| facts.is_unresolved()),
        });
    }
    views
}

/// Those that an open follow-up might have prevented come first.
fn recurrences<'a>(
    tally: &Tally<'a>,
    presenter: &Presenter<'a, '_>,
) -> Vec<ReviewRecurrenceView<'a>> {
    let mut views = Vec::new();
    for &incident in tally.incidents(Group::Recurred) {
        views.extend(recurrence(incident, presenter));
    }
    views.sort_by_key(|view| view.open.is_empty());
    views.truncate(MAX_RECURRENCES);
    views
}

fn recurrence<'a>(
    incident: IncidentId,
    presenter: &Presenter<'a, '_>,
) -> Option<ReviewRecurrenceView<'a>> {
    let earlier = presenter.catalog.chain(incident).earlier;

    let mut open = Vec::new();
    for &one in earlier.iter().rev() {
        open.extend(tally::open_at(incident, one, presenter));
    }
    let shown = open.iter().take(MAX_OPEN_AT_RECURRENCE);

    Some(ReviewRecurrenceView {
        page: lists::entry(incident, presenter),
        last_time: lists::entry(*earlier.last()?, presenter),
        occurrence: earlier.len() + 1,
        open: shown
            .map(|&one| lists::listed_action(one, presenter))
            .collect(),
        open_count: open.len(),
    })
}
