//! `zenrei search`.

mod batch;
mod filters;
mod print;
mod summary;

use super::site_arg::SiteArg;
use crate::built_site::{BuiltSite, request_for};
use crate::report::printable_json;
use filters::FilterArgs;
use std::io::{IsTerminal, Write, stdin};
use std::process::ExitCode;
use zenrei_search::{MAX_QUERY_BYTES, Request};

const EXAMPLES: &str = "\
Examples:
  zenrei search 连接池 超时
  zenrei search --component doris --from 2025
  zenrei search --site https://kb.example.com/ < crash.log

For a site behind a sign-in, set ZENREI_AUTH to USER:PASSWORD, or ZENREI_HEADER to 'Name: value'.";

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
    /// Answer each line of standard input, as {"text": "...", "tag": "jvm"}, with a line of JSON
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

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut site = BuiltSite::open(&args.site.location()?)?;
    if args.batch {
        batch::run(site, &args)?;
        return Ok(ExitCode::SUCCESS);
    }

    let is_piped = args.query == ["-"] || (args.query.is_empty() && !stdin().is_terminal());
    let text = if is_piped {
        super::read_pasted(stdin(), MAX_QUERY_BYTES)?
    } else {
        args.query.join(" ")
    };

    let mut request = args.request(text, &site)?;
    request.omits_loose = !args.json && !args.loose;
    let mut answer = site.search(&request)?;
    site.link_hits(&mut answer);
    if args.json {
        print_json(&answer.to_json())?;
    } else {
        print::answer(&answer, args.loose, &mut anstream::stdout())?;
    }
    Ok(ExitCode::SUCCESS)
}

impl Args {
    fn request(&self, text: String, site: &BuiltSite) -> anyhow::Result<Request> {
        Ok(Request {
            filters: self.filters.to_filters(site)?,
            newest_first: self.sort == Order::Date,
            limit: if self.limit == 0 {
                usize::MAX
            } else {
                self.limit
            },
            ..request_for(text)
        })
    }
}

fn print_json(json: &str) -> std::io::Result<()> {
    writeln!(std::io::stdout(), "{}", printable_json(json))
}
