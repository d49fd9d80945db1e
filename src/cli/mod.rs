//! The command line. Exit status: 0 done, 1 a problem in the site, 2 wrong usage.

mod build;
mod check;
mod import;
mod loopback;
mod mcp;
mod outcome;
mod review;
mod scaffold;
mod search;
mod serve;
mod site_arg;
mod trace;
mod translate;

use crate::encryption::Passphrase;
use crate::report::{self, Format, is_obeyed, printable};
use crate::sources::Site;
use anstream::{eprintln, stderr, stdout};
use clap::{CommandFactory, Parser, Subcommand};
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::ExitCode;

// `anstream` removes these where the output is no terminal.
const BOLD: &str = "\x1b[1m";
const BOLD_RED: &str = "\x1b[1;91m";
const RESET: &str = "\x1b[0m";

/// A static site generator for incident knowledge bases in Chinese and Japanese
#[derive(Parser)]
#[command(version, after_help = "Start with `zenrei init`, then `zenrei serve`.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Build the site and its search index
    Build(build::BuildArgs),
    /// Preview the site on this machine, with drafts, rebuilding as files change
    Serve(serve::Args),
    /// Report every problem in the site, without building it
    Check(check::Args),
    /// Search a built site for a symptom, an error line or a stack trace
    Search(Box<search::Args>),
    /// Let an AI assistant search and read a built site, as a read-only MCP server
    Mcp(mcp::Args),
    /// Tidy and colour the stack traces in a log
    Trace(trace::Args),
    /// Start a site in a new or existing folder
    Init(scaffold::InitArgs),
    /// Start a write-up from a blameless template
    New(scaffold::NewArgs),
    /// Start a translation of a write-up, or record that one is up to date again
    Translate(translate::Args),
    /// Copy notes, a blog, a wiki's export, Word files or a register into the site, with typed front matter
    Import(import::Args),
    /// State the symptom, cause and fix of old write-ups, from what their text suggests
    Review(review::Args),
    /// Print a new passphrase for an encrypted site
    Passphrase,
    /// Print the JSON Schema of the front matter or the configuration, for editors
    Schema(scaffold::SchemaArgs),
    /// Print a script that completes zenrei's commands in a shell
    Completions { shell: clap_complete::Shell },
}

pub fn run() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|error| exit_with_usage(&error));
    let result = match cli.command {
        Command::Build(args) => build::build(args),
        Command::Serve(args) => serve::run(args),
        Command::Check(args) => check::run(args),
        Command::Search(args) => search::run(*args),
        Command::Mcp(args) => mcp::run(args),
        Command::Trace(args) => trace::run(args),
        Command::Init(args) => scaffold::init(args),
        Command::New(args) => scaffold::new(args),
        Command::Translate(args) => translate::run(args),
        Command::Import(args) => import::run(args),
        Command::Review(args) => review::run(args),
        Command::Passphrase => passphrase(),
        Command::Schema(args) => scaffold::schema(args),
        Command::Completions { shell } => completions(shell),
    };

    match result {
        Ok(code) => code,
        // `zenrei search … | head` has all that it wants.
        Err(error) if is_broken_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            print_error(&error);
            ExitCode::FAILURE
        }
    }
}

fn print_error(error: &anyhow::Error) {
    let message = printable(&format!("{error:#}"));
    eprintln!("{BOLD_RED}error{RESET}: {message}");
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// clap quotes a wrong argument as it is, and a shell's `*` can make one out of any file's name.
fn exit_with_usage(error: &clap::Error) -> ! {
    let is_harmless = std::env::args_os().all(|arg| !arg.to_string_lossy().contains(is_obeyed));
    if is_harmless {
        error.exit();
    }

    for line in error.to_string().lines() {
        eprintln!("{}", printable(line));
    }
    std::process::exit(error.exit_code())
}

fn passphrase() -> anyhow::Result<ExitCode> {
    writeln!(stdout(), "{}", Passphrase::generate()?)?;
    Ok(ExitCode::SUCCESS)
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "zenrei", &mut script);
    stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}

/// `None`, having reported why, if the site cannot be opened.
fn open_site(root: &Path) -> Option<Site> {
    match Site::open(root) {
        Ok(site) => Some(site),
        Err(problems) => {
            let located = report::locate(root, &problems);
            print_to_stderr(&report::render(&located, Format::Human, None));
            None
        }
    }
}

/// Unlike `eprint!`, this does not panic on a closed pipe, which would stop the work halfway.
fn print_to_stderr(text: &str) {
    stderr().write_all(text.as_bytes()).ok();
}

fn success_if(succeeded: bool) -> ExitCode {
    if succeeded {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}

/// Pasted text and logs are read for what they hold, even with stray bytes in them.
fn read_pasted(input: impl Read, limit: usize) -> anyhow::Result<String> {
    let mut bytes = Vec::new();
    input.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    anyhow::ensure!(
        bytes.len() <= limit,
        "the input is larger than the limit of {} MiB",
        limit >> 20
    );

    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    Ok(text.replace("\r\n", "\n"))
}

/// `1 page`, `2 pages`.
fn counted(count: usize, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{ending}")
}
