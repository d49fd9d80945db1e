//! What the review asks of a write-up.

use crate::sources::config::{RequiredField, Vocabulary};
use crate::writeup::{Facts, Finding, Writeup, missing_key};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Summary(Finding),
    Kind(Vocabulary),
    Component,
    Date,
}

/// What no version of a write-up states. A note has no findings to state.
pub fn unstated(versions: &[&Writeup]) -> Vec<Field> {
    let facts = merged_facts(versions);
    let mut fields = Vec::new();
    if !facts.is_note() {
        for finding in Finding::ALL {
            if versions
                .iter()
                .all(|version| !has_answered(version, finding))
            {
                fields.push(Field::Summary(finding));
            }
        }
        for vocabulary in Vocabulary::ALL {
            if facts.kinds[vocabulary].is_none() {
                fields.push(Field::Kind(vocabulary));
            }
        }
    }
    if facts.components.is_empty() {
        fields.push(Field::Component);
    }
    if facts.date().is_none() {
        fields.push(Field::Date);
    }
    fields
}

/// The required fields that no version of a write-up has.
pub fn missing(versions: &[&Writeup], required: &[RequiredField]) -> Vec<RequiredField> {
    let facts = merged_facts(versions);
    let mut missing = required.to_vec();
    for Writeup { version, .. } in versions {
        missing.retain(|field| match field {
            RequiredField::Title => version.untitled,
            _ => missing_key(field, &facts, &version.wording).is_some(),
        });
    }
    missing
}

fn merged_facts(versions: &[&Writeup]) -> Facts {
    let mut facts = Facts::default();
    for version in versions {
        facts.merge(&version.facts);
    }
    facts
}

/// A kind's name is an answer too, though readers may be shown an excerpt in its place.
fn has_answered(writeup: &Writeup, finding: Finding) -> bool {
    stated(writeup, finding).is_some() || writeup.implied_kinds.contains(&finding)
}

/// An excerpt, which has a section, is a guess.
pub fn stated(writeup: &Writeup, finding: Finding) -> Option<&str> {
    let summary = writeup.version.wording.summaries[finding].as_ref()?;
    summary.section.is_none().then_some(&summary.text)
}

/// Whether these gaps are reason to show a write-up.
pub fn need_review(unstated: &[Field], is_note: bool, required: &[RequiredField]) -> bool {
    // As for `check`, a workaround stands in for the fix, and is never needed itself.
    let has_workaround = !unstated.contains(&Field::Summary(Finding::Workaround));
    let needs_date = required
        .iter()
        .any(|field| matches!(field, RequiredField::Date));

    unstated.iter().any(|&field| match field {
        Field::Summary(Finding::Workaround) => false,
        Field::Summary(Finding::Fix) | Field::Kind(Vocabulary::Fix) => !has_workaround,
        // "Not an incident" is the last word on a page, unless `check` would ask for more.
        _ if is_note => field == Field::Date && needs_date,
        _ => true,
    })
}
