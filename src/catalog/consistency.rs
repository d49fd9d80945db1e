//! What `check` asks of an incident's facts as a whole.

use super::{Catalog, EARLIEST_YEAR, Page, problem_in};
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::sources::config::{Config, RequiredField};
use crate::text::moment::Moment;
use crate::writeup::{Facts, missing_key};
use jiff::Unit;

pub fn check(catalog: &Catalog, config: &Config, problems: &mut Vec<Diagnostic>) {
    for incident in &catalog.incidents {
        let original = catalog.original(incident.id);
        for field in &config.required {
            problems.extend(missing_field(field, &incident.facts, original));
        }
        match mistyped_year(&incident.facts, original, catalog) {
            Some(problem) => problems.push(problem),
            None => check_order_of_times(&incident.facts, original, problems),
        }
    }
}

fn missing_field(field: &RequiredField, facts: &Facts, page: &Page) -> Option<Diagnostic> {
    let key = match field {
        RequiredField::Title if page.version.untitled => "title",
        _ => missing_key(field, facts, &page.version.wording)?,
    };

    let message = format!("`{key}` is missing, and zenrei.toml requires it");
    let place = page.version.places.of(key).unwrap_or(0..0);
    let missing = problem_in(&page.source, Problem::MissingField, message);
    let mut hint = format!("add `{key}:` to the front matter");
    if matches!(key, "symptom" | "cause" | "fix") {
        hint += ", or `kind: note` if the page is not about one incident";
    }
    Some(missing.at(place).hint(hint))
}

/// One wrong digit moves an incident to another review, or gives it a duration of years.
fn mistyped_year(facts: &Facts, page: &Page, catalog: &Catalog) -> Option<Diagnostic> {
    if facts.is_note() {
        return None;
    }

    for (milestone, time) in facts.times.known() {
        let fault = if catalog.is_in_future(time) {
            "is in the future".to_owned()
        } else if time.date().year() < EARLIEST_YEAR {
            format!("is before {EARLIEST_YEAR}")
        } else if let Some(began) = facts.date()
            && is_years_later(time, began)
        {
            format!("is whole years after `date` ({})", began.iso())
        } else {
            continue;
        };

        let message = format!("`{}` ({}) {fault}", milestone.key(), time.iso());
        let problem = problem_in(&page.source, Problem::Inconsistent, message);
        let place = page.version.places.of(milestone.key());
        return Some(problem.at(place).hint("is a year mistyped?"));
    }
    None
}

/// On the day of the year that it began, or the next. A fault that really lasts for years seldom
/// ends on its anniversary.
fn is_years_later(time: Moment, began: Moment) -> bool {
    if !time.has_day || !began.has_day {
        return false;
    }

    let apart = time.date().since((Unit::Year, began.date()));
    apart.is_ok_and(|apart| {
        apart.get_years() > 0 && apart.get_months() == 0 && apart.get_days() <= 1
    })
}

fn check_order_of_times(facts: &Facts, page: &Page, problems: &mut Vec<Diagnostic>) {
    let known = facts.times.known();
    for (index, &(milestone, time)) in known.iter().enumerate() {
        let overtaken = known[..index]
            .iter()
            .rfind(|(_, earlier)| time.is_before(*earlier));
        let Some(&(other, other_time)) = overtaken else {
            continue;
        };

        let message = format!(
            "`{}` ({}) is before `{}` ({})",
            milestone.key(),
            time.iso(),
            other.key(),
            other_time.iso()
        );
        let hint = "the order is date, detected, mitigated, resolved; check the zones too";
        let early = problem_in(&page.source, Problem::Inconsistent, message);
        problems.push(early.at(page.version.places.of(milestone.key())).hint(hint));
    }
}
