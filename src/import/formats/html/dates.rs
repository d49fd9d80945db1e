//! Finds the day in a line such as "Created by Li Lei on Mar 04, 2025".

use super::names::NAMES;
use crate::text::moment::Moment;
use crate::text::regex;
use jiff::tz::TimeZone;
use regex::Regex;
use std::sync::LazyLock;

/// Spellings that front matter may have too.
static USUAL: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?x)
          [0-9]{4} \ ?[-/.年]\ ? [0-9]{1,2} \ ?[-/.月]\ ? [0-9]{1,2} 日?   # 2025/03/04
        | [A-Z][a-z]{2,8} \  [0-9]{1,2} ,\  [0-9]{4}                      # Mar 04, 2025
        | [0-9]{1,2} \  [A-Z][a-z]{2,8} ,?\  [0-9]{4}                     # 4 Mar 2025
        | [0-9]{1,2} / [0-9]{1,2} / [0-9]{4}                              # 13/04/2025
        ",
    )
});

/// The English order with a translated month: `三月 04, 2025`, `3月 04, 2025` or `3 04, 2025`.
static TRANSLATED: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?x)
        (?<month> [一二三四五六七八九十]+月 | [0-9]{1,2} [月\ ] ) \ ?
        (?<day> [0-9]{1,2} ) 日? [,，] \ ?
        (?<year> [0-9]{4} )
        ",
    )
});

/// As `2025-03-04`.
pub fn day_in(line: &str) -> Option<String> {
    let spelled = match TRANSLATED.captures(line) {
        Some(found) => {
            let month = match NAMES.months.iter().position(|name| *name == found["month"]) {
                Some(index) => index + 1,
                None => found["month"].trim_end_matches(['月', ' ']).parse().ok()?,
            };
            format!("{}-{month}-{}", &found["year"], &found["day"])
        }
        None => USUAL.find(line)?.as_str().to_owned(),
    };
    let moment = Moment::parse(&spelled, &TimeZone::UTC).ok()?;
    Some(moment.iso_date())
}
