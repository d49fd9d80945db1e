//! What `check` asks of an incident's facts as a whole.

use super::notes::has_empty_date;
use super::{Catalog, EARLIEST_YEAR, Incident, Page, problem_in};
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::sources::CONTENT_FOLDER;
use crate::sources::config::{Config, RequiredField};
use crate::text::moment::Moment;
use crate::writeup::{Facts, Status, missing_key, split_language};
use jiff::Unit;

pub fn check(catalog: &Catalog, config: &Config, problems: &mut Vec<Diagnostic>) {
    for incident in &catalog.incidents {
        let original = catalog.original(incident.id);

        // A translation that has lost its original lacks its facts for that reason alone. One with
        // a record of the original has been reported already.
        if original.version.original_digest.is_some() {
            continue;
        }
        if let Some(problem) = left_behind(original, catalog) {
            problems.push(problem);
            continue;
        }

        for field in &config.required {
            if let Some(key) = unmet_key(field, incident, catalog) {
                problems.push(missing_field(key, original, config));
            }
        }
        match mistyped_year(&incident.facts, original, catalog) {
            Some(problem) => problems.push(problem),
            None => check_order_of_times(&incident.facts, original, problems),
        }
    }
}

/// `old.ja.md`, when `old.md` is now an alias of another write-up.
fn left_behind(page: &Page, catalog: &Catalog) -> Option<Diagnostic> {
    let (stem, language) = split_language(&page.source);
    let language = language?;
    let mut redirects = catalog.redirects.iter();
    let redirect = redirects.find(|known| split_language(&known.from.source) == (stem, None))?;
    let renamed = &catalog[redirect.to];
    if renamed.incident == page.incident {
        return None;
    }

    let message = format!(
        "this is a translation, but its original is now {CONTENT_FOLDER}/{}",
        renamed.source
    );
    let hint = format!(
        "rename this file to {CONTENT_FOLDER}/{}.{}.md",
        split_language(&renamed.source).0,
        language.tag()
    );
    Some(problem_in(&page.source, Problem::StaleTranslation, message).hint(hint))
}

fn unmet_key<'a>(
    field: &'a RequiredField,
    incident: &Incident,
    catalog: &Catalog,
) -> Option<&'a str> {
    let version = &catalog.original(incident.id).version;
    match field {
        RequiredField::Title if version.untitled => Some("title"),
        RequiredField::Date if has_empty_date(catalog, incident) => Some("date"),
        _ => missing_key(field, &incident.facts, &version.wording),
    }
}

fn missing_field(key: &str, page: &Page, config: &Config) -> Diagnostic {
    let place = page.version.places.of(key);
    let (fault, mut hint) = match place {
        Some(_) => ("empty", "fill it in".to_owned()),
        None => ("missing", format!("add `{key}:` to the front matter")),
    };

    let mut choices: Vec<&str> = Vec::new();
    if let Some(field) = config.fields.named(key) {
        choices.extend(field.value_names());
    }
    match key {
        "severity" => choices.extend(config.severities.iter().map(String::as_str)),
        "status" => choices.extend(Status::ALL.map(Status::name)),
        "symptom" | "cause" | "fix" => {
            hint += ", or `kind: note` if the page is not about one incident";
        }
        _ => {}
    }
    if !choices.is_empty() {
        hint += &format!("; the choices are {}", choices.join(", "));
    }

    let message = format!("`{key}` is {fault}, and zenrei.toml requires it");
    let missing = problem_in(&page.source, Problem::MissingField, message);
    missing.at(place.unwrap_or(0..0)).hint(hint)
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
