//! The text of a write-up with changed front matter, checked by reading it again.

use super::merge::{self, Entries};
use super::{Fault, Refusal, comments, implied_kinds, toml, yaml};
use crate::base::diagnostic::Diagnostic;
use crate::privacy::secrets;
use crate::sources::Site;
use crate::writeup::Writeup;
use crate::writeup::front_matter::{self, FrontMatter, Node, canonical, split};
use serde_json::{Map, Value};

const DRAFT: &str = "draft";

/// `None` if the text already says all that `changes` do.
pub fn with_changes(
    text: &str,
    changes: &Map<String, Value>,
    site: &Site,
) -> Result<Option<String>, Refusal> {
    let old = entries(text).map_err(to_mend_first)?;
    let shown = entries(&masked(text, site)).unwrap_or_default();

    let changes = &implied_kinds::kept_in(changes, &as_a_build_reads(text, site).0, site);

    let mut faults = Vec::new();
    let new = merge::merged(&old, &shown, changes, &site.config.fields, &mut faults);
    let mut edited = None;
    if new != old {
        let written = write(text, &old, &new).ok_or_else(too_intricate)?;
        let (matter, problems) = as_a_build_reads(&written, site);
        let written = with_shorter_reminder(&written, &matter);
        let is_as_meant = entries(&written).is_ok_and(|read| merge::have_same_entries(&read, &new));
        if !is_as_meant || body(&written) != body(text) {
            return Err(too_intricate());
        }

        faults.extend(new_faults(&as_a_build_reads(text, site).1, problems));
        if faults.is_empty() && !changes.keys().any(|key| canonical(key) == DRAFT) {
            faults.extend(unhiding(text, &written, site));
        }
        edited = Some(written);
    }

    if faults.is_empty() {
        Ok(edited)
    } else {
        Err(Refusal::Faults(faults))
    }
}

/// Whoever answers `status: resolved` may not know that `status: pending` was hiding the page.
fn unhiding(before: &str, after: &str, site: &Site) -> Option<Fault> {
    let reason = hidden_by(before, site)?;
    if hidden_by(after, site).is_some() {
        return None;
    }
    let message = format!("this would publish a page that is hidden because of {reason}");
    Some(Fault::new(message, "also give `draft`, as true or false"))
}

fn hidden_by(text: &str, site: &Site) -> Option<String> {
    let (writeup, _) = Writeup::read("", text.into(), site);
    writeup.version.hidden_by
}

pub fn too_intricate() -> Refusal {
    let message = "this change would alter something else in the file, such as a YAML alias";
    Fault::new(message, "make it by hand").into()
}

fn to_mend_first(problem: Diagnostic) -> Fault {
    let message = format!("its front matter cannot be read: {}", problem.message);
    Fault::new(
        message,
        "mend that first; `zenrei check --drafts` shows where",
    )
}

/// Fails on a slip of syntax, since what the author meant is then a guess.
fn entries(text: &str) -> Result<Vec<(String, Node)>, Diagnostic> {
    let Some(header) = split(text, "")? else {
        return Ok(Vec::new());
    };
    let mut problems = Vec::new();
    let entries = header.entries(&mut problems);
    match problems.into_iter().next() {
        Some(problem) => Err(problem),
        None => Ok(entries),
    }
}

fn body(text: &str) -> &str {
    match split(text, "") {
        Ok(Some(header)) => &text[header.body_start..],
        _ => text,
    }
}

fn masked(text: &str, site: &Site) -> String {
    secrets::mask(text.into(), &site.config.secrets.allow).0
}

fn as_a_build_reads(text: &str, site: &Site) -> (FrontMatter, Vec<Diagnostic>) {
    let mut problems = Vec::new();
    let (matter, _) = front_matter::read(&masked(text, site), "", site, &mut problems);
    (matter, problems)
}

/// A wrong value that the file already had does not keep another key from being set.
fn new_faults(before: &[Diagnostic], mut after: Vec<Diagnostic>) -> Vec<Fault> {
    for old in before {
        if let Some(at) = after.iter().position(|new| new.message == old.message) {
            after.remove(at);
        }
    }
    after.into_iter().map(Fault::from).collect()
}

fn write(text: &str, old: &Entries, new: &Entries) -> Option<String> {
    let Some(header) = split(text, "").ok()? else {
        return Some(format!("---\n{}---\n{text}", yaml::rewrite("", old, new)));
    };

    let source = if header.is_toml {
        toml::rewrite(header.source(), old, new)?
    } else {
        yaml::rewrite(header.source(), old, new)
    };
    let mut edited = text.to_owned();
    edited.replace_range(header.range, &source);
    Some(edited)
}

fn with_shorter_reminder(text: &str, matter: &FrontMatter) -> String {
    let mut edited = text.to_owned();
    if let Ok(Some(header)) = split(text, "") {
        let source = comments::without_filled_names(header.source(), matter);
        edited.replace_range(header.range, &source);
    }
    edited
}
