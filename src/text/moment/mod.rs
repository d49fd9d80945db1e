//! A date or a time, in the spellings that write-ups use.
//!
//! A text is read as a day, then an optional time of day, then an optional zone. What could be read
//! in two ways is an error, and never a guess.

mod clock;
mod day;
mod era;

use crate::text::regex;
use clock::Clock;
use day::Day;
use jiff::civil::{Date, DateTime};
use jiff::tz::{Offset, TimeZone};
use regex::{Captures, Regex};
use serde::{Deserialize, Serialize};
use std::str::FromStr;
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;

/// Hyphen, en dash and minus sign, which word processors put for `-`.
const DASHES: [char; 3] = ['‐', '–', '−'];

/// `2022-09` or `2022年9月`.
static MONTH: LazyLock<Regex> =
    LazyLock::new(|| regex(r"^(?<year>(?:19|20)[0-9]{2}) ?[-/.年] ?(?<month>[0-9]{1,2}) ?月?$"));

/// Year, month and day in a path. Either alternative gives three groups.
static DATE_IN_PATH: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?x)
        (?: ^ | [^0-9A-Za-z] )
        ( (?: 19 | 20 ) [0-9]{2} )
        (?: [-/_.年] ([0-9]{1,2}) [-/_.月] ([0-9]{1,2})     # 2021/08/31/a.md
          | ([0-9]{2}) ([0-9]{2})                           # 20210831-a.md
        )
        (?: [^0-9] | $ )",
    )
});

/// Ordered by the instant. A date alone is the start of that day in the site's zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Moment {
    pub unix_seconds: i64,
    /// From UTC, of the clock that it was written by.
    offset_seconds: i32,
    /// False for a month alone, which stands for its first day.
    pub has_day: bool,
    pub has_time: bool,
}

#[derive(Debug, PartialEq)]
pub enum BadMoment {
    /// `03/04/2025` is March in some places and April in others.
    Ambiguous,
    /// `09:00-10:00` is two times more often than a time in Hawaii.
    Range,
    /// No calendar or clock has it.
    Impossible,
    Unreadable,
}

impl Moment {
    /// `zone` applies unless the text names its own.
    pub fn parse(text: &str, zone: &TimeZone) -> Result<Self, BadMoment> {
        let text = era::with_western_year(normalized(text));
        if let Some(month) = MONTH.captures(&text) {
            let first_day =
                Self::parse(&format!("{}-{}-1", &month["year"], &month["month"]), zone)?;
            return Ok(Self {
                has_day: false,
                ..first_day
            });
        }

        let (day, after_day) = Day::at_start_of(&text)?;
        let clock = Clock::find(after_day)?;

        let (month, day_of_month) = day.month_and_day()?;
        let hour = clock.hour()?;
        let zone = match clock.offset()? {
            Some(offset) => TimeZone::fixed(offset),
            None => zone.clone(),
        };

        let minute = clock.minute();
        let second = clock.second();
        let zoned = DateTime::new(day.year(), month, day_of_month, hour, minute, second, 0)
            .and_then(|local| local.to_zoned_datetime(zone))
            .map_err(|_| BadMoment::Impossible)?;

        Ok(Self {
            unix_seconds: zoned.timestamp().as_second(),
            offset_seconds: zoned.offset().seconds(),
            has_day: true,
            has_time: clock.has_time(),
        })
    }

    /// The first date in a path such as `2021/08/31/a.md` or `20210831-a.md`.
    pub fn in_path(path: &str, zone: &TimeZone) -> Option<Self> {
        DATE_IN_PATH.captures_iter(path).find_map(|found| {
            let (_, [year, month, day]) = found.extract();
            Self::parse(&format!("{year}-{month}-{day}"), zone).ok()
        })
    }

    /// On the clock that it was written by.
    pub fn local(self) -> DateTime {
        let instant = jiff::Timestamp::from_second(self.unix_seconds).unwrap_or_default();
        self.zone().to_datetime(instant)
    }

    pub fn date(self) -> Date {
        self.local().date()
    }

    /// `+08:00`.
    pub fn offset(self) -> String {
        let sign = if self.offset_seconds < 0 { '-' } else { '+' };
        let minutes = self.offset_seconds.abs() / 60;
        format!("{sign}{:02}:{:02}", minutes / 60, minutes % 60)
    }

    /// `2025-03-04T14:13:00+08:00`.
    pub fn rfc3339(self) -> String {
        format!("{}{}", self.local(), self.offset())
    }

    /// With the time only if one was written.
    pub fn iso(self) -> String {
        if self.has_time {
            self.rfc3339()
        } else {
            self.iso_date()
        }
    }

    /// `2025-03-04`, or `2025-03` for a month alone.
    pub fn iso_date(self) -> String {
        let format = if self.has_day { "%Y-%m-%d" } else { "%Y-%m" };
        self.date().strftime(format).to_string()
    }

    /// For front matter: without an offset that the site's `zone` would give it anyway.
    pub fn as_written(self, zone: &TimeZone) -> String {
        let local = self.local().to_string();
        let means_the_same = Self::parse(&local, zone) == Ok(self);
        if means_the_same { local } else { self.iso() }
    }

    /// The last day that it covers, by which something that is due then must be done.
    pub fn last_day(self) -> Date {
        if self.has_day {
            self.date()
        } else {
            self.date().last_of_month()
        }
    }

    pub fn zone(self) -> TimeZone {
        TimeZone::fixed(Offset::from_seconds(self.offset_seconds).unwrap_or(Offset::UTC))
    }

    /// Where either has no time, only the days are compared.
    pub fn is_before(self, other: Self) -> bool {
        if self.has_time && other.has_time {
            self.unix_seconds < other.unix_seconds
        } else {
            self.last_day() < other.date()
        }
    }
}

/// What the patterns expect: ASCII digits and dashes, lower case, and single spaces.
/// `２０２５–３–４　2:13  PM` gives `2025-3-4 2:13 pm`.
fn normalized(text: &str) -> String {
    let lower = text.nfkc().collect::<String>().to_lowercase();
    let words: Vec<&str> = lower.split_whitespace().collect();
    words.join(" ").replace(DASHES, "-")
}

/// The number in a named group, or zero if that part was not written.
fn number<T: FromStr + Default>(groups: &Captures, name: &str) -> T {
    groups
        .name(name)
        .and_then(|digits| digits.as_str().parse().ok())
        .unwrap_or_default()
}
