//! The quarters and years that have a review, and their incidents.

use super::{Catalog, IncidentId, Month};
use jiff::civil::Date;
use std::collections::BTreeMap;

const MONTHS_PER_QUARTER: i32 = 3;
const QUARTERS_PER_YEAR: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Period {
    Year(i16),
    /// Counted from the first of the year 0.
    Quarter(i32),
}

impl Period {
    pub fn year(self) -> i16 {
        self.first_month().first_day().year()
    }

    /// From 1 to 4, unless it is a year.
    pub fn quarter(self) -> Option<i32> {
        match self {
            Self::Year(_) => None,
            Self::Quarter(quarter) => Some(quarter.rem_euclid(QUARTERS_PER_YEAR) + 1),
        }
    }

    /// The month in which it starts, and that in which it ends, from 1.
    pub fn months(self) -> (i8, i8) {
        (self.first_day().month(), self.last_day().month())
    }

    /// `2026` or `2026-Q4`.
    pub fn name(self) -> String {
        match self.quarter() {
            Some(quarter) => format!("{}-Q{quarter}", self.year()),
            None => self.year().to_string(),
        }
    }

    pub fn previous(self) -> Self {
        match self {
            Self::Year(year) => Self::Year(year - 1),
            Self::Quarter(quarter) => Self::Quarter(quarter - 1),
        }
    }

    pub fn next(self) -> Self {
        match self {
            Self::Year(year) => Self::Year(year + 1),
            Self::Quarter(quarter) => Self::Quarter(quarter + 1),
        }
    }

    pub fn first_day(self) -> Date {
        self.first_month().first_day()
    }

    pub fn last_day(self) -> Date {
        let Month(month_after) = self.next().first_month();
        Month(month_after - 1).first_day().last_of_month()
    }

    pub fn quarters_of(year: i16) -> impl Iterator<Item = Self> {
        let first = i32::from(year) * QUARTERS_PER_YEAR;
        (first..first + QUARTERS_PER_YEAR).map(Self::Quarter)
    }

    fn quarter_of(date: Date) -> Self {
        Self::Quarter(Month::of(date).0.div_euclid(MONTHS_PER_QUARTER))
    }

    fn first_month(self) -> Month {
        match self {
            Self::Year(year) => Month(i32::from(year) * QUARTERS_PER_YEAR * MONTHS_PER_QUARTER),
            Self::Quarter(quarter) => Month(quarter * MONTHS_PER_QUARTER),
        }
    }
}

/// The incidents that began in each period, newest first. Notes are in none.
#[derive(Default)]
pub struct Periods(BTreeMap<Period, Vec<IncidentId>>);

impl Periods {
    /// A quarter with no incident deserves a review too. So the four after an incident have one,
    /// once they have begun, and a gap of decades still costs only a few pages.
    pub fn new(catalog: &Catalog) -> Self {
        let mut periods: BTreeMap<Period, Vec<IncidentId>> = BTreeMap::new();
        for incident in &catalog.incidents {
            let Some(began) = catalog.plausible_date(&incident.facts) else {
                continue;
            };
            if incident.facts.is_note() {
                continue;
            }

            let mut quarter = Period::quarter_of(began.date());
            for period in [quarter, Period::Year(quarter.year())] {
                periods.entry(period).or_default().push(incident.id);
            }

            for _ in 0..QUARTERS_PER_YEAR {
                if quarter.last_day() >= catalog.today {
                    break;
                }
                quarter = quarter.next();
                periods.entry(quarter).or_default();
                periods.entry(Period::Year(quarter.year())).or_default();
            }
        }
        Self(periods)
    }

    /// The years, and then the quarters, each from the oldest.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = Period> {
        self.0.keys().copied()
    }

    pub fn has_review(&self, period: Period) -> bool {
        self.0.contains_key(&period)
    }

    pub fn incidents(&self, period: Period) -> &[IncidentId] {
        self.0.get(&period).map_or(&[], Vec::as_slice)
    }
}
