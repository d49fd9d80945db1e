//! `zenrei search`.

mod filters;
mod print;
mod summary;

use super::site_arg::SiteArg;
use crate::built_site::{BuiltSite, request_for};
use crate::report::printable_json;
use anyhow::Context;
use filters::FilterArgs;
use serde::Deserialize;
use std::io::{BufRead, IsTerminal, Write, stdin};
use std::process::ExitCode;
use zenrei_search::{Answer, MAX_QUERY_BYTES, Request};

const EXAMPLES: &str = "\
Examples:
  zenrei search 连接池 超时
  zenrei search --component doris --from 2025
  zenrei search < crash.log";

const BYTE_ORDER_MARK: char = '\u{feff}';

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Words, a sentence, an error line or one "quoted string" [default: standard input]
    query: Vec<String>,
    #[command(flatten)]
    site: SiteArg,
    /// How many results to show; 0 means all
    #[arg(long, value_name = "N", default_value_t = 10)]
    limit: usize,
    /// List the loose matches too, as JSON always does
    #[arg(long)]
    loose: bool,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
    /// Answer one {"text": "..."} a line of standard input, with one line of JSON each
    #[arg(long, conflicts_with = "query")]
    batch: bool,
    /// The order of the results
    #[arg(long, value_enum, default_value_t = Order::Relevance)]
    sort: Order,
    #[command(flatten)]
    filters: FilterArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Order {
    Relevance,
    Date,
}

/// A line of the input of `--batch`.
#[derive(Deserialize)]
struct BatchLine {
    text: String,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut site = BuiltSite::open(&args.site.location()?)?;
    if args.batch {
        answer_batch(&mut site, &args)?;
        return Ok(ExitCode::SUCCESS);
    }

    let is_piped = args.query == ["-"] || (args.query.is_empty() && !stdin().is_terminal());
    let text = if is_piped {
        super::read_pasted(stdin(), MAX_QUERY_BYTES)?
    } else {
        args.query.join(" ")
    };

    let answer = site.search(&args.request(text))?;
    if args.json {
        print_json(&answer)?;
    } else {
        print::answer(&answer, args.loose, &mut anstream::stdout())?;
    }
    Ok(ExitCode::SUCCESS)
}

fn answer_batch(site: &mut BuiltSite, args: &Args) -> anyhow::Result<()> {
    for (number, line) in (1..).zip(stdin().lock().lines()) {
        let line = line?;
        if line.trim().is_empty() {
            continue;
        }

        let query: BatchLine = serde_json::from_str(line.trim_start_matches(BYTE_ORDER_MARK))
            .with_context(|| format!(r#"line {number} is not {{"text": "..."}}"#))?;
        print_json(&site.search(&args.request(query.text))?)?;
    }
    Ok(())
}

impl Args {
    fn request(&self, text: String) -> Request {
        Request {
            filters: self.filters.to_filters(),
            newest_first: self.sort == Order::Date,
            limit: if self.limit == 0 {
                usize::MAX
            } else {
                self.limit
            },
            ..request_for(text)
        }
    }
}

fn print_json(answer: &Answer) -> std::io::Result<()> {
    writeln!(std::io::stdout(), "{}", printable_json(&answer.to_json()))
}
