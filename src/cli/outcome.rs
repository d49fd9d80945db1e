//! Running a build, and telling how it went. `build`, `check` and `serve` share this.

use super::{BOLD, RESET, counted};
use crate::base::diagnostic::Problem;
use crate::base::paths::{real_path, with_slashes};
use crate::pipeline::{self, Options, Outcome};
use crate::report::baseline::Sifted;
use crate::report::{self, printable};
use crate::sources::CONTENT_FOLDER;
use indicatif::{ProgressBar, ProgressStyle};
use std::path::Path;

/// More would bury the errors, and the last line.
const MAX_WARNINGS: usize = 10;

/// The bar shows only on a terminal.
pub fn run_with_progress(root: &Path, options: &Options) -> Outcome {
    let style =
        ProgressStyle::with_template("{msg:>9} {wide_bar} {pos}/{len}").expect("a valid template");
    let progress = ProgressBar::no_length().with_style(style);

    let outcome = pipeline::run(root, options, &progress);
    progress.finish_and_clear();
    outcome
}

/// `Left out 3 hidden write-ups: 2 because of …`.
pub fn left_out(outcome: &Outcome) -> String {
    let total = outcome.left_out.values().map(Vec::len).sum();
    if total == 0 {
        return String::new();
    }

    let mut reasons = Vec::new();
    for (reason, names) in &outcome.left_out {
        reasons.push(format!("{} because of {}", names.len(), printable(reason)));
    }

    let pages = counted(total, "hidden write-up");
    let reasons = reasons.join(", ");
    format!("Left out {pages}: {reasons}. `zenrei check` names them.\n")
}

/// A line for each write-up that was left out.
pub fn hidden_pages(outcome: &Outcome) -> String {
    let mut text = String::new();
    for (reason, names) in &outcome.left_out {
        for name in names {
            let line = format!("Hidden because of {reason}: {CONTENT_FOLDER}/{name}");
            text.push_str(&printable(&line));
            text.push('\n');
        }
    }
    text
}

/// What stopped a build or changed what it publishes, in full, and a count of the rest. Like
/// `check`, it leaves out the old problems of the baseline.
pub fn problems_of_build(root: &Path, options: &Options, outcome: &Outcome) -> String {
    let sifted = Sifted::of_site(root, &report::distinct(&outcome.problems));

    let mut errors = Vec::new();
    let mut warnings = Vec::new();
    let mut lesser_count = 0;
    for found in &sifted.problems {
        if found.problem.stops_build() {
            errors.push(found);
        } else if found.problem.is_shown_by_build() {
            warnings.push(found);
        } else if found.problem.is_lesser() {
            lesser_count += 1;
        }
    }

    // A page that is missing matters more than a value that is masked.
    warnings.sort_by_key(|found| (found.problem == Problem::Credential, &found.file));
    let unshown_count = warnings.len().saturating_sub(MAX_WARNINGS);
    warnings.truncate(MAX_WARNINGS);

    // Locating opens the site again, which a clean rebuild has no time for.
    let mut text = String::new();
    if !errors.is_empty() || !warnings.is_empty() {
        let located = report::locate(root, errors.into_iter().chain(warnings));
        text = report::render_for_build(&located);
    }

    if unshown_count > 0 {
        text.push_str(&check_lists(
            root,
            options,
            &counted(unshown_count, "more warning"),
        ));
    }
    if outcome.failed() {
        text.push_str("Nothing was built. The last site, if there was one, is as it was.\n");
    } else if lesser_count > 0 {
        let problems = counted(lesser_count, "lesser problem");
        let lesser = format!("{problems}, such as broken links or missing fields");
        text.push_str(&check_lists(root, options, &lesser));
    }
    text
}

fn check_lists(root: &Path, options: &Options, what: &str) -> String {
    let command = check_command(root, options);
    format!("{BOLD}note{RESET}: `{command}` lists {what}\n")
}

/// The command that reads what this build read, if it is run from the same folder.
fn check_command(root: &Path, options: &Options) -> String {
    let mut command = String::from("zenrei check");

    let working_folder = real_path(Path::new("."));
    if real_path(root) != working_folder {
        let folder = root.strip_prefix(&working_folder).unwrap_or(root);
        let folder = printable(&with_slashes(folder));
        if folder.contains(char::is_whitespace) {
            command.push_str(&format!(" \"{folder}\""));
        } else {
            command.push_str(&format!(" {folder}"));
        }
    }

    if options.drafts {
        command.push_str(" --drafts");
    }
    command
}
