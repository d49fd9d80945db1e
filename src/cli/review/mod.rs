//! `zenrei review`.

mod answers;
mod apply;
mod article;
mod files;
mod queue;
mod server;
mod settings;
mod sheet;
mod view;

use super::{open_site, print_to_stderr, success_if};
use crate::base::diagnostic::Diagnostic;
use crate::report::{self, Format};
use crate::review::{self, Suggestions};
use crate::sources::Site;
use serde::Serialize;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Args {
    /// The site
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Print the suggestions as JSON, a line for each write-up that leaves something unstated
    #[arg(long, group = "mode")]
    export: bool,
    /// Write answers into front matter: JSON lines, or incidents.csv (`-` is standard input)
    #[arg(long, group = "mode", value_name = "FILE")]
    apply: Option<PathBuf>,
    /// The port of the review page on 127.0.0.1; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 4001, group = "mode")]
    port: u16,
}

/// What `--export` prints for a write-up.
#[derive(Serialize)]
struct Line<'a> {
    source: &'a str,
    suggestions: &'a Suggestions,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Some(site) = open_site(&args.dir) else {
        return Ok(ExitCode::FAILURE);
    };

    if let Some(file) = &args.apply {
        return apply::run(&site, file);
    }
    if args.export {
        return export(&site);
    }
    server::run(site, args.port)
}

fn export(site: &Site) -> anyhow::Result<ExitCode> {
    let survey = match review::survey(site) {
        Ok(survey) => survey,
        Err(problem) => {
            print_problems(site, &[problem]);
            return Ok(ExitCode::FAILURE);
        }
    };
    if !survey.unread.is_empty() {
        print_problems(site, &survey.unread);
    }

    let mut output = BufWriter::new(io::stdout().lock());
    for page in &survey.pending {
        let line = serde_json::to_string(&Line {
            source: &page.source,
            suggestions: &page.suggestions,
        })?;
        writeln!(output, "{}", report::printable_json(&line))?;
    }
    output.flush()?;
    Ok(success_if(survey.unread.is_empty()))
}

fn print_problems(site: &Site, problems: &[Diagnostic]) {
    let located = report::locate(&site.root, problems);
    print_to_stderr(&report::render(&located, Format::Human, None));
}
