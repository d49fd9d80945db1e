//! An incident has one list of actions, which its translations may word in their own languages.
//!
//! A translation may list them in any order, so position says nothing. A wrong pair would show one
//! owner's finished task as another's overdue one, so only certain pairs are made.

use super::version;
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::catalog::{Source, problem_in};
use crate::sources::CONTENT_FOLDER;
use crate::text::language::Language;
use crate::writeup::{Action, UnreadDue};

/// Pairing takes time quadratic in the length of the lists.
const MAX_PAIRED: usize = 500;

/// Reasons to take two actions for the same, the strongest first. A reason counts only where it
/// fits one pair alone, so the last one pairs what is left when all the others are.
const REASONS: [fn(&Action, &Action) -> bool; 5] = [
    |own, listed| own.url.is_some() && own.url == listed.url && own.agrees_with(listed),
    |own, listed| own.task == listed.task && own.agrees_with(listed),
    |own, listed| !own.owners.is_empty() && own.due.is_some() && own.agrees_with(listed),
    |own, listed| (!own.owners.is_empty() || own.due.is_some()) && own.agrees_with(listed),
    Action::agrees_with,
];

/// Gives every version the list of the first one that has any, and reports the dates in it that
/// cannot be read.
pub fn share(group: &mut [Source], problems: &mut Vec<Diagnostic>) {
    let Some(lister) = group
        .iter()
        .find(|source| !version(source).wording.actions.is_empty())
    else {
        return;
    };
    // The others take their dates from this one, however they write them.
    for due in &version(lister).wording.unread_dues {
        problems.push(unread(due, lister));
    }

    let lister_name = lister.name.clone();
    let language = version(lister).language;
    let listed = version(lister).wording.actions.clone();

    for source in group.iter_mut().filter(|source| source.name != lister_name) {
        let own = std::mem::take(&mut source.writeup.version.wording.actions);
        let partners = pair(&own, &listed);

        let mut actions: Vec<Action> = listed
            .iter()
            .map(|action| borrowed(action, language))
            .collect();
        for (action, partner) in own.into_iter().zip(partners) {
            match partner {
                Some(index) => {
                    let Action { task, in_text, .. } = action;
                    actions[index] = Action {
                        task,
                        in_text,
                        ..listed[index].clone()
                    };
                }
                None => problems.push(unpaired(&action, source, &lister_name)),
            }
        }
        source.writeup.version.wording.actions = actions;
    }
}

fn borrowed(action: &Action, language: Language) -> Action {
    Action {
        language: Some(language),
        in_text: false,
        ..action.clone()
    }
}

/// For each of a translation's `own` actions, the index of the listed one that it words.
fn pair(own: &[Action], listed: &[Action]) -> Vec<Option<usize>> {
    let mut partners = vec![None; own.len()];
    let mut own_left: Vec<usize> = (0..own.len().min(MAX_PAIRED)).collect();
    let mut listed_left: Vec<usize> = (0..listed.len().min(MAX_PAIRED)).collect();

    for fits in REASONS {
        for index in own_left.clone() {
            let candidates = listed_left
                .iter()
                .filter(|&&other| fits(&own[index], &listed[other]));
            let Some(partner) = only(candidates) else {
                continue;
            };
            let claimants = own_left
                .iter()
                .filter(|&&rival| fits(&own[rival], &listed[partner]));
            if only(claimants).is_some() {
                partners[index] = Some(partner);
                own_left.retain(|&left| left != index);
                listed_left.retain(|&left| left != partner);
            }
        }
    }
    partners
}

fn only<'a>(mut indexes: impl Iterator<Item = &'a usize>) -> Option<usize> {
    let first = *indexes.next()?;
    indexes.next().is_none().then_some(first)
}

fn unread(due: &UnreadDue, source: &Source) -> Diagnostic {
    let message = format!("the due date `{}` cannot be read", due.text);
    problem_in(&source.name, Problem::Inconsistent, message)
        .at(due.place.clone().unwrap_or(0..0))
        .hint("write it as 2025-03-04, or as TBD; until then, the action is never overdue")
}

fn unpaired(action: &Action, source: &Source, lister_name: &str) -> Diagnostic {
    let message = format!(
        "it is unclear which action of {CONTENT_FOLDER}/{lister_name} `{}` translates",
        action.task
    );
    let place = version(source)
        .places
        .of("actions")
        .filter(|_| !action.in_text);
    problem_in(&source.name, Problem::Inconsistent, message)
        .at(place.unwrap_or(0..0))
        .hint(
            "give it the same owner and due date in both; until then, the other's words are shown",
        )
}
