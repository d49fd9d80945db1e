//! Telling an author why an incident with times has no duration.

use super::{Catalog, problem_in};
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::writeup::Milestone;

pub fn note_starts(catalog: &Catalog, problems: &mut Vec<Diagnostic>) {
    for incident in &catalog.incidents {
        let known = incident.facts.times.known();
        let Some(&(last_timed, _)) = known.iter().rfind(|(_, moment)| moment.has_time) else {
            continue;
        };
        if incident.facts.date().is_some_and(|began| began.has_time) {
            continue;
        }

        let message = format!(
            "`{}` has a time of day and `date` has none, so this incident has no duration",
            last_timed.key()
        );
        let hint = "write when it began, as in `date: 2025-03-04 14:13`";

        let page = catalog.original(incident.id);
        let places = &page.version.places;
        let place = places
            .of(Milestone::Began.key())
            .or(places.of(last_timed.key()));
        let note = problem_in(&page.source, Problem::NoDuration, message);
        problems.push(note.at(place).hint(hint));
    }
}
