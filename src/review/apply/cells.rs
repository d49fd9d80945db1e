//! What a cell means, and whether a person changed it or only a spreadsheet did.

use super::Fault;
use super::day_order::Order;
use crate::sources::Site;
use crate::sources::config::{FieldType, OwnField};
use crate::text::moment::Moment;
use crate::text::names::split_quoted;
use crate::text::number::{number_to_json, parse_number};
use crate::writeup::Milestone;
use crate::writeup::front_matter::{FIELDS, canonical};
use jiff::civil::{Date, DateTime};
use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

/// How spreadsheets in various regions save a day, and a month, that the reader does not take.
const DAY_FIRST_FORMATS: [&str; 5] = ["%d/%m/%Y", "%d.%m.%Y", "%d-%m-%Y", "%d/%m/%y", "%d.%m.%y"];
const MONTH_FIRST_FORMATS: [&str; 2] = ["%m/%d/%Y", "%m/%d/%y"];
const OTHER_DAY_FORMATS: [&str; 3] = ["%y/%m/%d", "%d-%b-%y", "%d-%b-%Y"];
const MONTH_FORMATS: [&str; 2] = ["%b-%y", "%y-%b"];
const TIME_FORMATS: [&str; 5] = ["", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p"];

/// A date in a cell of no format is saved as the number of days since this one.
const SERIAL_EPOCH: Date = jiff::civil::date(1899, 12, 30);

/// What a spreadsheet saves for text that it took for a formula.
const FORMULA_ERRORS: [&str; 5] = ["#NAME?", "#VALUE!", "#REF!", "#ERROR!", "#DIV/0!"];

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning<'a> {
    Text,
    /// One of a few words, in any case or width.
    Choice,
    Time,
    /// With or without separators.
    Number,
    /// With commas between them.
    Names,
    /// The same, with quotation marks around a name that has a comma.
    QuotedNames,
    /// `fix_kind` is the `kind` of `fix`.
    Part {
        finding: &'a str,
        part: &'a str,
    },
    /// No key of front matter, such as `url`.
    Derived,
}

impl<'a> Meaning<'a> {
    pub fn of(heading: &'a str, site: &Site) -> Self {
        if let Some(field) = site.config.fields.named(heading) {
            return Self::of_own(field);
        }

        let key = canonical(heading);
        match heading.split_once('_') {
            _ if Milestone::ALL.iter().any(|time| time.key() == key) => Self::Time,
            _ if matches!(heading, "components" | "tags") => Self::Names,
            _ if heading == "alerts" => Self::QuotedNames,
            _ if heading == "title" => Self::Text,
            _ if FIELDS.iter().any(|field| field.key == key) => Self::Choice,
            Some((finding, part @ ("kind" | "summary" | "workaround"))) => {
                Self::Part { finding, part }
            }
            _ => Self::Derived,
        }
    }

    fn of_own(field: &OwnField) -> Self {
        match field.kind {
            FieldType::Number => Self::Number,
            _ if field.many => Self::QuotedNames,
            FieldType::Choice => Self::Choice,
            FieldType::Text | FieldType::Url => Self::Text,
        }
    }
}

/// What is wrong with it is left for the reader of front matter to say.
pub fn value(cell: &str, meaning: Meaning, site: &Site) -> Value {
    match meaning {
        Meaning::Names => names(cell).into(),
        Meaning::QuotedNames => split_quoted(cell).into(),
        Meaning::Number => figure(cell).map_or(cell.into(), number_to_json),
        Meaning::Time => match Moment::parse(cell, &site.config.timezone.0) {
            Ok(moment) => moment.iso().into(),
            Err(_) => cell.into(),
        },
        _ => cell.into(),
    }
}

/// Whether the `万` of `3万` multiplies depends on the field's unit, so that is left for the reader.
fn figure(cell: &str) -> Option<f64> {
    parse_number(cell).filter(|_| !cell.contains(char::is_alphabetic))
}

fn names(cell: &str) -> Vec<&str> {
    let names = cell.split([',', ';', '\n']).map(str::trim);
    names.filter(|name| !name.is_empty()).collect()
}

/// Whether `cell` is the export's `shown`, or what a spreadsheet makes of that.
pub fn is_same(cell: &str, shown: &str, meaning: Meaning, site: &Site) -> bool {
    match meaning {
        _ if is_same_text(cell, shown) => true,
        Meaning::Choice | Meaning::Part { part: "kind", .. } => canonical(cell) == canonical(shown),
        Meaning::Names => names(cell) == names(shown),
        Meaning::QuotedNames => split_quoted(cell) == split_quoted(shown),
        Meaning::Number => figure(cell).is_some_and(|number| figure(shown) == Some(number)),
        Meaning::Time => is_same_time(cell, shown, site),
        _ => false,
    }
}

/// A spreadsheet saves `1.20` as `1.2`, and `true` as `TRUE`.
pub fn is_same_text(cell: &str, shown: &str) -> bool {
    let is_same_number = cell
        .parse::<f64>()
        .is_ok_and(|number| shown.parse() == Ok(number));
    let is_same_flag = matches!(cell, "TRUE" | "FALSE") && cell.eq_ignore_ascii_case(shown);
    is_same_number || is_same_flag || words(cell) == words(shown)
}

fn words(text: &str) -> Vec<String> {
    let words = text.split_whitespace();
    words.map(|word| word.nfc().collect()).collect()
}

fn is_same_time(cell: &str, shown: &str, site: &Site) -> bool {
    let zone = &site.config.timezone.0;
    let Ok(shown) = Moment::parse(shown, zone) else {
        return false;
    };
    let clock = shown.local();

    // A spreadsheet drops the seconds and the zone, and gives a month its first day.
    if let Ok(typed) = Moment::parse(cell, zone) {
        let is_in_site_zone = typed.offset() == site_offset(typed.local(), site);
        let is_as_read = typed.local() == clock || typed.local() == without_seconds(clock);
        if typed.unix_seconds == shown.unix_seconds || is_in_site_zone && is_as_read {
            return true;
        }
    }

    let serial = (shown.date() - SERIAL_EPOCH).get_days();
    cell.parse() == Ok(serial)
        || is_spelt(cell, clock, &DAY_FIRST_FORMATS)
        || is_spelt(cell, clock, &MONTH_FIRST_FORMATS)
        || is_spelt(cell, clock, &OTHER_DAY_FORMATS)
        || is_spelt(cell, clock, &MONTH_FORMATS)
}

/// The order in which `cell` must be read to be the date `shown`, if only one will do.
pub fn day_order(cell: &str, shown: &str, site: &Site) -> Option<Order> {
    let clock = Moment::parse(shown, &site.config.timezone.0).ok()?.local();
    let is_day_first = is_spelt(cell, clock, &DAY_FIRST_FORMATS);
    let is_month_first = is_spelt(cell, clock, &MONTH_FIRST_FORMATS);
    match (is_day_first, is_month_first) {
        (true, false) => Some(Order::DayFirst),
        (false, true) => Some(Order::MonthFirst),
        _ => None,
    }
}

/// Whether `cell` is `clock` in one of the formats, with or without its time.
fn is_spelt(cell: &str, clock: DateTime, date_formats: &[&str]) -> bool {
    let typed = without_padding(cell);
    for date in date_formats {
        for time in TIME_FORMATS {
            let spelling = clock.strftime(&format!("{date}{time}")).to_string();
            if without_padding(&spelling) == typed {
                return true;
            }
        }
    }
    false
}

fn site_offset(clock: DateTime, site: &Site) -> String {
    let moment = Moment::parse(&clock.to_string(), &site.config.timezone.0);
    moment.map(Moment::offset).unwrap_or_default()
}

fn without_seconds(clock: DateTime) -> DateTime {
    clock.date().at(clock.hour(), clock.minute(), 0, 0)
}

/// `03/04/2025` and `3/4/2025` give the same parts.
fn without_padding(date: &str) -> Vec<&str> {
    let parts = date.split(|ch: char| !ch.is_alphanumeric());
    parts.map(|part| part.trim_start_matches('0')).collect()
}

/// A change that no person meant, and that would lose text.
pub fn damage(cell: &str, shown: &[&str], heading: &str) -> Option<Fault> {
    if FORMULA_ERRORS.contains(&cell) {
        let message = format!("`{heading}` is a spreadsheet's error, {cell}");
        return Some(Fault::new(message, "type an apostrophe before the text"));
    }
    if shown.iter().any(|shown| has_lost_characters(cell, shown)) {
        let message = format!("`{heading}` has `?` for characters that were lost in saving");
        return Some(Fault::new(message, "save it as \"CSV UTF-8\""));
    }
    None
}

fn has_lost_characters(cell: &str, shown: &str) -> bool {
    let mut pairs = cell.chars().zip(shown.chars());
    cell.chars().count() == shown.chars().count()
        && pairs.all(|(typed, was)| typed == was || typed == '?' && was.is_alphanumeric())
}
