//! What an author would want to know about an incident's times, though it fails no check.

use super::{Catalog, Incident, Page, problem_in};
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::sources::config::{Config, RequiredField};
use crate::writeup::{Facts, Milestone};

const START_HINT: &str = "write when it began, as in `date: 2025-03-04 14:13`";

pub fn add(catalog: &Catalog, config: &Config, problems: &mut Vec<Diagnostic>) {
    let mut required = config.required.iter();
    let requires_date = required.any(|field| matches!(field, RequiredField::Date));
    for incident in &catalog.incidents {
        let facts = &incident.facts;
        let page = catalog.original(incident.id);
        problems.extend(outdated_status(facts, page));

        // One word about `date` is enough, and an empty one that is required is a problem already.
        let is_empty = has_empty_date(catalog, incident);
        if is_empty && requires_date {
            continue;
        }
        if let Some(note) = no_duration(facts, page) {
            problems.push(note);
        } else if is_empty && !facts.is_note() {
            problems.extend(guessed_date(facts, page));
        }
    }
}

/// Whether `date:` is there to be filled in, and no version gives the date.
pub fn has_empty_date(catalog: &Catalog, incident: &Incident) -> bool {
    let places = &catalog.original(incident.id).version.places;
    let mut versions = catalog.versions(incident.id);
    places.of(Milestone::Began.key()).is_some() && !versions.any(|page| page.version.states_date)
}

fn no_duration(facts: &Facts, page: &Page) -> Option<Diagnostic> {
    let known = facts.times.known();
    let &(last_timed, _) = known.iter().rfind(|(_, moment)| moment.has_time)?;
    if facts.date().is_some_and(|began| began.has_time) {
        return None;
    }

    let message = format!(
        "`{}` has a time of day and `date` has none, so this incident has no duration",
        last_timed.key()
    );
    let places = &page.version.places;
    let place = places
        .of(Milestone::Began.key())
        .or(places.of(last_timed.key()));
    let note = problem_in(&page.source, Problem::NoDuration, message);
    Some(note.at(place).hint(START_HINT))
}

fn guessed_date(facts: &Facts, page: &Page) -> Option<Diagnostic> {
    let message = format!(
        "`date` is empty, so this incident is dated {} by a guess from its file's name",
        facts.date()?.iso_date()
    );
    let place = page.version.places.of(Milestone::Began.key());
    let note = problem_in(&page.source, Problem::GuessedDate, message);
    Some(note.at(place).hint(START_HINT))
}

fn outdated_status(facts: &Facts, page: &Page) -> Option<Diagnostic> {
    if !facts.is_unresolved() || facts.times.resolved.is_none() {
        return None;
    }

    let message = format!(
        "`status` is `{}` though `resolved` has a time, so this incident is shown as unresolved",
        facts.status?.name()
    );
    let hint = "write `status: resolved`, or move the time to `mitigated`";
    let note = problem_in(&page.source, Problem::OutdatedStatus, message);
    Some(note.at(page.version.places.of("status")).hint(hint))
}
