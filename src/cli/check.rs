//! `zenrei check`.

use super::outcome::{hidden_pages, run_with_progress};
use super::{counted, print_to_stderr, success_if};
use crate::base::diagnostic::Diagnostic;
use crate::pipeline::Options;
use crate::report::baseline::{BASELINE_FILE, Baseline, Sifted};
use crate::report::{self, Format};
use anstream::stdout;
use anyhow::Context;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Args {
    /// The site: a folder with content/ in it
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Who the report is for
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Check drafts too
    #[arg(long)]
    drafts: bool,
    /// Record today's problems in zenrei-baseline.txt, so that only new ones fail; if that file
    /// exists, only remove those that are mended
    #[arg(long, conflicts_with_all = ["drafts", "no_baseline"])]
    update_baseline: bool,
    /// Report the old problems of zenrei-baseline.txt too
    #[arg(long)]
    no_baseline: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let options = Options {
        drafts: args.drafts,
        ..Options::default()
    };
    let outcome = run_with_progress(&args.dir, &options);
    let problems = report::distinct(&outcome.problems);

    let mut update = String::new();
    if args.update_baseline && outcome.failed() {
        // A write-up that cannot be read shows none of its problems, or false ones.
        update = format!("{BASELINE_FILE} was not written: first mend what stops a build\n");
    } else if args.update_baseline {
        update = update_baseline(&args.dir, &problems)
            .with_context(|| format!("cannot write {BASELINE_FILE}"))?;
    }

    let mut sifted = if args.no_baseline {
        Sifted::excusing_none(&problems)
    } else {
        Sifted::of_site(&args.dir, &problems)
    };
    // With `--drafts`, a link to a draft is no problem, though nobody has mended it.
    if args.drafts {
        sifted.forget_absent();
    }
    // Old problems cannot be counted in a site that was not all read.
    if outcome.failed() {
        sifted.tally = None;
    }

    let notes = sifted.notes();
    let located = report::locate(&args.dir, sifted.problems.iter().chain(&notes));
    print_report(&report::render(&located, args.format, sifted.tally))?;

    let failure_count = located.iter().filter(|found| found.fails_check()).count();
    let pages = counted(outcome.page_count, "write-up");
    let problems = match sifted.tally {
        Some(tally) => {
            let new = counted(failure_count, "new problem");
            format!("{new}, and {} in the baseline", tally.remaining)
        }
        None => counted(failure_count, "problem"),
    };
    print_to_stderr(&hidden_pages(&outcome));
    print_to_stderr(&update);
    print_to_stderr(&format!("Checked {pages}: {problems}\n"));
    Ok(success_if(failure_count == 0))
}

/// Returns a line that says what was done.
fn update_baseline(root: &Path, problems: &[&Diagnostic]) -> std::io::Result<String> {
    match Baseline::read(root) {
        Ok(None) => {
            let baseline = Baseline::of(problems);
            baseline.write(root)?;
            let recorded = counted(baseline.entry_count(), "problem");
            Ok(format!(
                "Recorded {recorded} in {BASELINE_FILE}: commit it\n"
            ))
        }
        Ok(Some(mut baseline)) => {
            let removed_count = baseline.shrink(root, problems);
            if removed_count > 0 {
                baseline.write(root)?;
            }
            let removed = counted(removed_count, "mended problem");
            Ok(format!(
                "Removed {removed} from {BASELINE_FILE}. New ones are never added\n"
            ))
        }
        // The report says how.
        Err(_) => Ok(format!("{BASELINE_FILE} was not written: it is damaged\n")),
    }
}

/// A closed pipe must not turn a failed check into a passed one.
fn print_report(report: &str) -> anyhow::Result<()> {
    if let Err(error) = stdout().write_all(report.as_bytes())
        && error.kind() != ErrorKind::BrokenPipe
    {
        anyhow::bail!("cannot write the report: {error}");
    }
    Ok(())
}
