//! `name.ja.md` beside `name.md`: one incident, whose facts are stated once. Each version has its
//! own wording, and borrows what it lacks.

mod actions;
mod implied_kinds;
mod inherited;
mod staleness;

pub use staleness::{renewal_command, shell_word};

use super::{Source, problem_in};
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::sources::CONTENT_FOLDER;
use crate::text::language::Language;
use crate::writeup::{DIGEST_KEY, Facts, Finding, Summary, Version, Wording, split_language};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Each group starts with its original: the file without a language in its name, or else the one
/// that states the most of those that record no original.
pub fn group(sources: Vec<Source>) -> Vec<Vec<Source>> {
    let mut by_stem: BTreeMap<String, Vec<Source>> = BTreeMap::new();
    for source in sources {
        let stem = split_language(&source.name).0;
        by_stem.entry(stem.into()).or_default().push(source);
    }
    by_stem.into_values().flat_map(group_namesakes).collect()
}

/// Two files in one language are two incidents, whatever their names.
fn group_namesakes(mut namesakes: Vec<Source>) -> Vec<Vec<Source>> {
    namesakes.sort_by_key(|source| {
        (
            names_language(source),
            records_original(source),
            Reverse(stated_keys(source).count()),
        )
    });

    let mut groups: Vec<Vec<Source>> = Vec::new();
    for source in namesakes {
        let language = version(&source).language;
        let lacking = groups.iter_mut().find(|group| {
            group
                .iter()
                .all(|other| version(other).language != language)
        });
        match lacking {
            Some(group) if names_language(&source) => group.push(source),
            _ => groups.push(vec![source]),
        }
    }
    groups
}

fn version(source: &Source) -> &Version {
    &source.writeup.version
}

fn names_language(source: &Source) -> bool {
    split_language(&source.name).1.is_some()
}

fn records_original(source: &Source) -> bool {
    version(source).original_digest.is_some()
}

fn stated_keys(source: &Source) -> impl Iterator<Item = &str> {
    let keys = version(source).places.keys();
    keys.filter(|&key| key != DIGEST_KEY)
}

/// Hiding the original hides its translations, but a translation may be a draft on its own.
pub fn hide_with_original(group: &mut [Source]) {
    let original = &group[0];
    // Where all files name their language, a hidden one may be first only for its `draft` key.
    let is_true_original = !names_language(original)
        || group
            .iter()
            .all(|other| records_original(other) || stated_facts(other) <= stated_facts(original));
    if !version(original).is_hidden() || !is_true_original {
        return;
    }

    for translation in &mut group[1..] {
        let hidden_by = &mut translation.writeup.version.hidden_by;
        hidden_by.get_or_insert_with(|| "a hidden original".into());
    }
}

fn stated_facts(source: &Source) -> usize {
    stated_keys(source).filter(|&key| key != "draft").count()
}

/// Returns the facts that any version states, and lends each the wording that it lacks. Reports
/// where they disagree.
pub fn reconcile(group: &mut [Source], problems: &mut Vec<Diagnostic>) -> Facts {
    staleness::check(group, problems);
    inherited::withdraw_overridden(group);
    implied_kinds::withdraw_overridden(group);
    let facts = merged_facts(group, problems);
    if group.len() > 1 {
        lend_wording(group);
    }
    actions::share(group, problems);
    facts
}

fn merged_facts(group: &[Source], problems: &mut Vec<Diagnostic>) -> Facts {
    let original = &group[0];
    let mut facts = original.writeup.facts.clone();

    // A date that is stated beats one that is guessed from the path.
    if let Some(dated) = group
        .iter()
        .find(|source| version(source).states_date && version(source).places.of("date").is_some())
    {
        facts.times.began = dated.writeup.facts.date().or(facts.date());
    }

    for translation in &group[1..] {
        for key in facts.merge(&translation.writeup.facts) {
            // What a translation does not state, such as a date in its path, is no contradiction.
            let Some(place) = version(translation).places.of(key) else {
                continue;
            };
            let message = format!(
                "`{key}` disagrees with {CONTENT_FOLDER}/{}, which this translates",
                original.name
            );
            let disagreement = problem_in(&translation.name, Problem::Inconsistent, message);
            problems.push(disagreement.at(place).hint("state it in one of them only"));
        }
    }
    facts
}

fn lend_wording(group: &mut [Source]) {
    let original = version(&group[0]);
    let title = (!original.untitled).then(|| original.title.clone());
    let lenders: Vec<(Language, Wording)> = group
        .iter()
        .map(|source| (version(source).language, version(source).wording.clone()))
        .collect();

    for source in group {
        let version = &mut source.writeup.version;
        for (language, lender) in &lenders {
            borrow(&mut version.wording, lender, *language);
        }
        if version.untitled
            && let Some(title) = &title
        {
            version.title.clone_from(title);
        }
    }
}

fn borrow(own: &mut Wording, lender: &Wording, language: Language) {
    for finding in Finding::ALL {
        if own.summaries[finding].is_none()
            && let Some(summary) = &lender.summaries[finding]
        {
            // An excerpt stays one. Its section is on the page in that language.
            let borrowed = Summary {
                language: Some(language),
                ..summary.clone()
            };
            own.summaries[finding] = Some(borrowed);
        }
    }

    // Tags are words of a language. Links and authors are of use to every reader.
    if own.tags.is_empty() {
        own.tags.clone_from(&lender.tags);
    }
    add_missing(&mut own.fix_links, &lender.fix_links);
    add_missing(&mut own.authors, &lender.authors);
}

fn add_missing<T: Clone + PartialEq>(own: &mut Vec<T>, others: &[T]) {
    for item in others {
        if !own.contains(item) {
            own.push(item.clone());
        }
    }
}
