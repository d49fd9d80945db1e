//! Dates within a line, which may leave their year out.

use super::Context;
use crate::text::language::Language;
use crate::text::moment::Moment;
use crate::text::regex;
use jiff::ToSpan;
use regex::Regex;
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;

/// Work may have been due a little before the day that a write-up gives as its own.
const MAX_DAYS_BEFORE_INCIDENT: i32 = 31;

static DATE: LazyLock<Regex> = LazyLock::new(|| {
    let month = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\
                 (?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?";
    let pattern = r"(?xi)
        ^ (?<date>
            (?: D{4} | (?: 令和 | 民國 ) \s? D{1,3} ) \s? [-/.年－／．‐–] \s? D{1,2}
            (?: \s? [-/.月－／．‐–] \s? D{1,2} (?: \s? [日号號] )?    # 2026-06-01
                (?: [\sT] D{1,2} : D{2} (?: : D{2} )? (?: Z | [-+] D{2} : D{2} )? )?
              | \s? 月 )?                                          # 2026年6月
          | 20 D{6}                                                # 20260601
          | D{1,2} [-/.] D{1,2} [-/.] D{2,4}                       # 13/06/2026
          | D{1,2} \s? 月 (?: \s? D{1,2} (?: \s? [日号號] )? )?      # 6月1日
          | D{1,2} [-/／] D{1,2}                                   # 6/1
          | MONTH \.? \s D{1,2} (?: st | nd | rd | th )? (?: ,? \s D{4} )?
          | D{1,2} \s MONTH (?: ,? \s D{4} )?
        )
        (?: \s? [(（]                                              # a day of the week
            (?: [月火水木金土日] (?: 曜日? )? | (?: [周週] | 星期 ) [一二三四五六日天]
              | (?: mon | tue | wed | thu | fri | sat | sun ) [a-z]{0,6} )
            [)）] )?";
    regex(&pattern.replace("D{", "[0-9０-９]{").replace("MONTH", month))
});

/// `6/1`, which may as well be a fraction or a range.
static TWO_NUMBERS: LazyLock<Regex> = LazyLock::new(|| regex("^([0-9]{1,2})[-/]([0-9]{1,2})$"));

/// `12.20`, which anywhere but in the place of a due date is a number or a version.
static DOTTED: LazyLock<Regex> =
    LazyLock::new(|| regex(r"^([0-9]{1,2})\.([0-9]{1,2})\s?[日号號]?(?:[之以]?前|まで)?$"));

/// The date that `text` starts with, and its length together with any day of the week.
pub fn at_start(text: &str) -> Option<(&str, usize)> {
    let found = DATE.captures(text)?;
    let length = found[0].len();
    let runs_on = text[length..].starts_with(|ch: char| ch.is_ascii_alphanumeric());
    (!runs_on).then_some((found.name("date")?.as_str(), length))
}

/// The last date in `text`, since `6/1〜6/30` and `6/1 → 6/30` both end then.
pub fn last_in(text: &str) -> Option<&str> {
    let mut last = None;
    let mut next_start = 0;
    for (at, _) in text.char_indices() {
        let is_within_word = text[..at].ends_with(|ch: char| ch.is_ascii_alphanumeric());
        if at >= next_start
            && !is_within_word
            && let Some((date, length)) = at_start(&text[at..])
        {
            last = Some(date);
            next_start = at + length;
        }
    }
    last
}

pub fn is_two_numbers(date: &str) -> bool {
    TWO_NUMBERS.is_match(&date.nfkc().collect::<String>())
}

/// `text` is known to be meant as a due date.
pub fn read_due(text: &str, context: &Context) -> Option<Moment> {
    let narrow: String = text.nfkc().collect();
    read(last_in(&DOTTED.replace(&narrow, "$1/$2"))?, context)
}

/// A date with no year is the first such day from about the incident on.
pub fn read(date: &str, context: &Context) -> Option<Moment> {
    if let Ok(moment) = Moment::parse(date, context.zone) {
        return Some(moment);
    }

    let date: String = date.nfkc().collect();
    let began = context.began?.date();
    let earliest = began.saturating_sub(MAX_DAYS_BEFORE_INCIDENT.days());
    for year in earliest.year()..=began.year() + 1 {
        let dated = with_year(&date, year, context.language);
        if let Ok(moment) = Moment::parse(&dated, context.zone)
            && moment.last_day() >= earliest
        {
            return Some(moment);
        }
    }
    None
}

/// Chinese and Japanese put the month first. In English `6/1` stays as ambiguous as `6/1/2026`.
fn with_year(date: &str, year: i16, language: Language) -> String {
    if date.contains(|ch: char| ch.is_ascii_alphabetic()) {
        format!("{date} {year}")
    } else if language == Language::English && is_two_numbers(date) {
        format!("{date}/{year}")
    } else {
        format!("{year}-{date}")
    }
}
