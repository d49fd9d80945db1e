//! The day of a build.

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

/// Seconds since 1970, by which reproducible builds stand in for the clock.
const FIXED_TIME: &str = "SOURCE_DATE_EPOCH";

pub fn today(zone: &TimeZone) -> Date {
    let now = fixed_time().unwrap_or_else(Timestamp::now);
    zone.to_datetime(now).date()
}

fn fixed_time() -> Option<Timestamp> {
    let seconds = std::env::var(FIXED_TIME).ok()?.trim().parse().ok()?;
    Timestamp::from_second(seconds).ok()
}
