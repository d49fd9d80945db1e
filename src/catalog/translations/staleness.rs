//! A translation is stale when its original no longer has the digest that it recorded. One with no
//! record is taken to be current.

use super::version;
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::catalog::{Source, problem_in};
use crate::sources::CONTENT_FOLDER;
use crate::writeup::{DIGEST_KEY, Summaries, Version};

/// Marks and reports the stale translations. This comes before any wording is lent.
pub fn check(group: &mut [Source], problems: &mut Vec<Diagnostic>) {
    // A file with a record comes first only if its original is gone.
    if version(&group[0]).original_digest.is_some() {
        for source in group {
            if version(source).original_digest.is_some() {
                problems.push(orphaned(source));
            }
        }
        return;
    }

    let original_name = group[0].name.clone();
    let current = version(&group[0]).digest.clone();
    for translation in &mut group[1..] {
        if let Some(recorded) = &version(translation).original_digest
            && *recorded != current
        {
            problems.push(stale(translation, &original_name));
            mark_stale(&mut translation.writeup.version);
        }
    }
}

/// It gives up the words that are quoted away from its page, and so borrows the original's.
fn mark_stale(version: &mut Version) {
    version.is_stale = true;
    version.wording.summaries = Summaries::default();
    version.wording.actions.clear();
    version.lead.clear();
}

fn stale(translation: &Source, original_name: &str) -> Diagnostic {
    let message = format!("{CONTENT_FOLDER}/{original_name} has changed since this was translated");
    let hint = format!(
        "update this text to match, then run `{}`",
        renewal_command(&translation.name)
    );
    at_record(translation, message).hint(hint)
}

fn orphaned(translation: &Source) -> Diagnostic {
    let message = "this is a translation, but its original is not beside it";
    let hint = format!(
        "name the two alike, as in a.md and a.ja.md; if this is the original now, \
         remove `{DIGEST_KEY}`"
    );
    at_record(translation, message.into()).hint(hint)
}

fn at_record(translation: &Source, message: String) -> Diagnostic {
    let place = version(translation).places.of(DIGEST_KEY);
    problem_in(&translation.name, Problem::StaleTranslation, message).at(place)
}

/// What renews the record of the translation with this path below `content/`.
pub fn renewal_command(source: &str) -> String {
    let path = shell_word(&format!("{CONTENT_FOLDER}/{source}"));
    format!("zenrei translate {path} --renew")
}

/// A path that can be pasted into a shell as one word.
pub fn shell_word(path: &str) -> String {
    let is_plain = path
        .chars()
        .all(|ch| ch.is_alphanumeric() || "/._-".contains(ch));
    if is_plain {
        path.into()
    } else {
        format!("'{}'", path.replace('\'', r"'\''"))
    }
}
