//! Whether a write-up has the fields that its site requires.

use super::{Facts, Finding, Milestone, Wording};
use crate::sources::config::{RequiredField, Vocabulary};

/// The key of a required field that is missing. A note needs no more than any article has.
/// Every page has a title of some sort, so that one is for the caller to judge.
pub fn missing_key<'a>(
    field: &'a RequiredField,
    facts: &Facts,
    wording: &Wording,
) -> Option<&'a str> {
    let (key, is_missing) = match field {
        RequiredField::Title => return None,
        RequiredField::Date => time(Milestone::Began, facts),
        RequiredField::Tags => ("tags", wording.tags.is_empty()),
        RequiredField::Authors => ("authors", wording.authors.is_empty()),
        _ if facts.is_note() => return None,
        RequiredField::Component => ("component", facts.components.is_empty()),
        RequiredField::Detected => time(Milestone::Detected, facts),
        RequiredField::Mitigated => time(Milestone::Mitigated, facts),
        RequiredField::Resolved => time(Milestone::Resolved, facts),
        RequiredField::Severity => ("severity", facts.severity.is_none()),
        RequiredField::Status => ("status", facts.status.is_none()),
        RequiredField::Symptom => finding(Vocabulary::Symptom, facts, wording),
        RequiredField::Cause => finding(Vocabulary::Cause, facts, wording),
        RequiredField::Fix if wording.summaries.workaround.is_some() => return None,
        RequiredField::Fix => finding(Vocabulary::Fix, facts, wording),
        RequiredField::Actions => ("actions", wording.actions.is_empty()),
        RequiredField::Own(name) => (name.as_str(), facts.values(name).is_empty()),
    };
    is_missing.then_some(key)
}

fn time(milestone: Milestone, facts: &Facts) -> (&'static str, bool) {
    (milestone.key(), facts.times[milestone].is_none())
}

fn finding(vocabulary: Vocabulary, facts: &Facts, wording: &Wording) -> (&'static str, bool) {
    let has_summary = wording.summaries[Finding::from(vocabulary)].is_some();
    (
        vocabulary.name(),
        facts.kinds[vocabulary].is_none() && !has_summary,
    )
}
