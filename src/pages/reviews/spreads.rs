//! Times to detect, mitigate and resolve. A few long incidents decide a mean, so a review draws
//! each time as a dot, and gives the median and the extremes.

use super::tally::{Group, TIMED_MILESTONES, Tally};
use super::{Comparison, lists};
use crate::catalog::IncidentId;
use crate::pages::charts::median;
use crate::pages::presenter::Presenter;
use crate::pages::views::{Decimal, DotView, SpreadView, SpreadsView, TickView, TimeView};
use crate::writeup::Milestone;

const MINUTE: i64 = 60;
const HOUR: i64 = 60 * MINUTE;
const DAY: i64 = 24 * HOUR;
/// The marks of the axis, which is logarithmic. What lies beyond it is drawn at its end.
const TICKS: [i64; 6] = [MINUTE, 10 * MINUTE, HOUR, 6 * HOUR, DAY, 7 * DAY];
/// Dots that would overlap take turns in these lanes, in pixels from the middle.
const LANES: [i8; 3] = [0, -5, 5];
/// As a percentage of the axis.
const DOT_WIDTH: f64 = 2.5;
/// More would be a smear. Then an even sample is drawn, and the list has them all.
const MAX_DOTS: usize = 60;

/// `None` if neither period has a time.
pub fn view<'a>(comparison: &Comparison<'a, '_, '_>) -> Option<SpreadsView<'a>> {
    let presenter = comparison.presenter;

    let mut times = Vec::new();
    for milestone in TIMED_MILESTONES {
        let now = spread(milestone, &comparison.now, comparison);
        let before = comparison.before.as_ref();
        let before = before.and_then(|tally| spread(milestone, tally, comparison));
        if now.is_some() || before.is_some() {
            let label = Group::Timed(milestone).label(presenter);
            times.push(TimeView { label, now, before });
        }
    }
    if times.is_empty() {
        return None;
    }

    let ticks = TICKS.map(|seconds| TickView {
        label: presenter.locale.duration(seconds),
        at: place(seconds),
    });
    Some(SpreadsView {
        ticks: ticks.into(),
        times,
    })
}

fn spread<'a>(
    milestone: Milestone,
    tally: &Tally<'a>,
    comparison: &Comparison<'a, '_, '_>,
) -> Option<SpreadView<'a>> {
    let presenter = comparison.presenter;
    let locale = presenter.locale;
    let group = Group::Timed(milestone);

    let mut timed: Vec<(i64, IncidentId)> = Vec::new();
    for &incident in tally.incidents(group) {
        let seconds = presenter.catalog.facts(incident).seconds_to(milestone)?;
        timed.push((seconds, incident));
    }
    timed.sort_unstable();

    let seconds: Vec<i64> = timed.iter().map(|&(seconds, _)| seconds).collect();
    let median = median(&seconds)?;
    let shortest = seconds[0];
    let longest = seconds[seconds.len() - 1];

    Some(SpreadView {
        timed: comparison.count(group, tally),
        total: tally.incidents(Group::All).len(),
        median: locale.duration(median),
        shortest: locale.duration(shortest),
        longest: locale.duration(longest),
        median_at: place(median),
        shortest_at: place(shortest),
        longest_at: place(longest),
        dots: dots(&timed, presenter),
    })
}

/// `timed` has the seconds of each incident, the shortest first.
fn dots<'a>(timed: &[(i64, IncidentId)], presenter: &Presenter<'a, '_>) -> Vec<DotView<'a>> {
    let mut dots: Vec<DotView> = Vec::new();
    let mut turn = 0;
    for &(seconds, incident) in timed.iter().rev().step_by(timed.len().div_ceil(MAX_DOTS)) {
        let at = place(seconds);
        let last = dots.last().map(|dot| f64::from(dot.at));
        let overlaps = last.is_some_and(|last| last - f64::from(at) < DOT_WIDTH);
        turn = if overlaps { turn + 1 } else { 0 };

        dots.push(DotView {
            page: lists::entry(incident, presenter),
            time: presenter.locale.duration(seconds),
            at,
            lane: LANES[turn % LANES.len()],
        });
    }
    dots
}

/// As a percentage of the axis.
fn place(seconds: i64) -> Decimal {
    let first = TICKS[0] as f64;
    let last = TICKS[TICKS.len() - 1] as f64;
    let within = (seconds as f64).clamp(first, last);
    Decimal::from(100.0 * (within / first).ln() / (last / first).ln())
}
