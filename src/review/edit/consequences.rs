//! The problems that `check` would find after some edits, and does not find before them.
//!
//! A value may be sound alone, and yet be at odds with another key, a translation or the site.

use super::{Edit, Fault};
use crate::base::cache::Cache;
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::catalog::Catalog;
use crate::review::{read_file, source_of};
use crate::sources::{CONTENT_FOLDER, Content, Site, SourceFile};
use crate::writeup::split_language;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// Each fault comes with the index of the edit that is to blame. `files` are read as if they were
/// all the site's write-ups. Drafts are checked too, since they will be published one day.
pub fn new_faults(
    site: &Site,
    content: &Content,
    files: &[&SourceFile],
    edits: &[&Edit],
) -> Vec<(usize, Fault)> {
    if edits.is_empty() {
        return Vec::new();
    }

    let mut old_counts: FxHashMap<(String, String), usize> = FxHashMap::default();
    for old in problems(site, content, files, &[]) {
        *old_counts.entry((old.file, old.message)).or_default() += 1;
    }

    let mut faults = Vec::new();
    for problem in problems(site, content, files, edits) {
        let key = (problem.file.clone(), problem.message.clone());
        let old_count = old_counts.entry(key).or_default();
        if *old_count > 0 {
            *old_count -= 1;
        } else if let Some(index) = to_blame(&problem, edits) {
            faults.push((index, problem.into()));
        }
    }
    faults
}

fn problems(
    site: &Site,
    content: &Content,
    files: &[&SourceFile],
    edits: &[&Edit],
) -> Vec<Diagnostic> {
    let mut edited = FxHashMap::default();
    for edit in edits {
        edited.insert(&edit.source, &edit.after);
    }

    let cache = Cache::read_only(&site.root);
    let sources = files
        .par_iter()
        .filter_map(|file| match edited.get(&file.name) {
            Some(bytes) => source_of(&file.name, bytes, &cache, site).ok(),
            None => read_file(file, &cache, site).ok(),
        });

    let with_drafts = true;
    let (_, mut problems) = Catalog::new(sources.collect(), content, site, None, with_drafts);

    // An original must be free to change before its translations do.
    problems
        .retain(|found| found.problem.fails_check() && found.problem != Problem::StaleTranslation);
    problems
}

/// The edit of the problem's file, or else that of another version of the same write-up.
fn to_blame(problem: &Diagnostic, edits: &[&Edit]) -> Option<usize> {
    let source = problem.file.strip_prefix(&format!("{CONTENT_FOLDER}/"))?;
    if let Some(index) = edits.iter().position(|edit| edit.source == source) {
        return Some(index);
    }

    let stem = split_language(source).0;
    edits
        .iter()
        .position(|edit| split_language(&edit.source).0 == stem)
}
