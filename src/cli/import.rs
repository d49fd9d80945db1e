//! `zenrei import`.

use super::{BOLD, RESET, counted, open_site, print_to_stderr, success_if};
use crate::base::paths::with_slashes;
use crate::import::{self, Generator, Outcome, Refusal, Remark};
use crate::privacy::secrets;
use crate::report::printable;
use crate::sources::CONTENT_FOLDER;
use anstream::stdout;
use anyhow::bail;
use encoding_rs::Encoding;
use indicatif::ProgressBar;
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

const MAX_LINES_PER_HEADING: usize = 12;
const MAX_EXAMPLES: usize = 2;
/// What is missing from the site cannot be found there later, so more of those files are named.
const MAX_NAMED_ABSENT: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    /// A folder, a zip or one file: Markdown notes or a blog, HTML (as Confluence exports it), Word,
    /// Notion's export, GitHub or GitLab issues as JSON, or a register as CSV or .xlsx
    source: PathBuf,
    /// The site, whose content/ gets the copies
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// The encoding of the files that are not UTF-8: gbk, big5, shift_jis, euc-jp and so on
    #[arg(long, value_name = "LABEL", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
    /// Copy the images that are on other servers, since such links expire
    #[arg(long)]
    fetch_images: bool,
}

/// A remark and the files that it is true of, as the summary lists them.
struct Entry<'a> {
    remark: &'a Remark,
    heading: &'static str,
    words: &'a str,
    files: &'a BTreeSet<String>,
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    // Windows's names for them, which the web's standard lacks.
    let label = match &*label.to_ascii_lowercase() {
        "cp932" => "shift_jis",
        "cp936" => "gbk",
        "cp950" => "big5",
        _ => label,
    };

    // ISO-2022-JP would pass for UTF-8, and so never be decoded.
    Encoding::for_label_no_replacement(label.as_bytes())
        .filter(|encoding| *encoding != encoding_rs::ISO_2022_JP)
        .ok_or("use one such as gbk, gb18030, big5, shift_jis or euc-jp")
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Some(site) = open_site(&args.dir) else {
        return Ok(ExitCode::FAILURE);
    };

    let progress = ProgressBar::no_length();
    let options = import::Options {
        encoding: args.encoding,
        fetches_images: args.fetch_images,
    };
    let result = import::run(&args.source, &site, options, &progress);
    progress.finish_and_clear();

    let source = args.source.display();
    let content = args.dir.join(CONTENT_FOLDER);
    let outcome = match result {
        Ok(outcome) => outcome,
        Err(Refusal::Unreadable(error)) => bail!("cannot read {source}: {error}"),
        Err(Refusal::Overlap) => bail!(
            "{source} and {} are one inside the other, and the source is never changed; \
             name a site outside it, as in `zenrei import {source} ../site`",
            with_slashes(&content)
        ),
    };

    let (failures, remarks): (Vec<Entry>, Vec<Entry>) = entries(&outcome)
        .partition(|entry| matches!(entry.remark, Remark::Failed(_) | Remark::NameTaken));
    let succeeded = failures.is_empty();

    // A closed pipe must not hide the failures.
    let summary = headline(&outcome, &with_slashes(&content)) + &listed(remarks) + &hosts(&outcome);
    stdout().write_all(summary.as_bytes()).ok();
    print_to_stderr(&listed(failures));
    if succeeded && outcome.writeups + outcome.unchanged == 0 {
        bail!(
            "{source} has no write-ups in a format that is read: Markdown, text, HTML, .docx, \
             issues as JSON, or a register as CSV or .xlsx"
        );
    }
    Ok(success_if(succeeded))
}

/// `Imported 3 write-ups and 1 attachment from Hexo into content (2 already there)`.
fn headline(outcome: &Outcome, content: &str) -> String {
    let writeups = counted(outcome.writeups, "write-up");
    let attachments = counted(outcome.attachments, "attachment");
    let origin = match outcome.generator {
        Generator::Notes => String::new(),
        generator => format!(" from {generator:?}"),
    };
    let unchanged = match outcome.unchanged {
        0 => String::new(),
        count => format!(" ({count} already there)"),
    };

    format!(
        "Imported {writeups} and {attachments}{origin} into {}{unchanged}\n",
        printable(content)
    )
}

fn hosts(outcome: &Outcome) -> String {
    if outcome.hosts.is_empty() {
        return String::new();
    }

    let mut text = format!("\n{BOLD}Hosts that were asked for images{RESET}\n");
    for (host, &count) in &outcome.hosts {
        let requests = counted(count, "request");
        text.push_str(&format!("  {}: {requests}\n", printable(host)));
    }
    text
}

fn entries(outcome: &Outcome) -> impl Iterator<Item = Entry<'_>> {
    outcome.remarks.0.iter().map(|(remark, files)| {
        let (heading, words) = wording(remark);
        Entry {
            remark,
            heading,
            words,
            files,
        }
    })
}

/// The heading that a remark goes under, and its own words.
fn wording(remark: &Remark) -> (&'static str, &str) {
    const TO_LOOK_AT: &str = "To look at (`zenrei check` gives the lines)";
    match remark {
        Remark::Inferred(key) => (
            "Inferred (under `# Inferred` in each file's front matter)",
            key,
        ),
        Remark::Missing(key) => (
            "To fill in (after `# To fill in` in each file's front matter)",
            key,
        ),
        Remark::SetAside(key) => ("Not understood, and kept under another key", key),
        Remark::Hidden(reason) => ("Imported as drafts, because of", reason),
        Remark::UnknownTag(name) => ("Unknown tags, kept as text", name),
        Remark::NotConverted(what) => ("Not converted", what),
        Remark::DatedByCommit => (
            "Dated by Git, which may be later than the incident",
            "the first commit",
        ),
        Remark::BrokenLink => (
            TO_LOOK_AT,
            "links or images whose target is not in the source",
        ),
        Remark::UnclosedComment => (
            "Comments that are never closed",
            "the rest of the file is now an HTML comment",
        ),
        Remark::Credential => (
            TO_LOOK_AT,
            "credentials, which the site masks but the file still holds",
        ),
        Remark::RemoteImage => (
            "Images on other servers, whose links may expire",
            "to copy them, import into an empty site with --fetch-images",
        ),
        Remark::NotFetched(cause) => ("Images that were not fetched, and stay links", cause),
        Remark::LeftOut(reason) => ("Left out", reason),
        Remark::Unused => ("Not copied", "no post links to it"),
        Remark::Failed(message) => ("error: not imported", message),
        Remark::NameTaken => (
            "error: not imported",
            "content/ has a different file of that name",
        ),
    }
}

/// Under each heading, the entries with the most files. Names of files may hold secrets too.
fn listed(mut entries: Vec<Entry>) -> String {
    let mut text = String::new();
    for group in entries.chunk_by_mut(|a, b| a.heading == b.heading) {
        text.push_str(&format!("\n{BOLD}{}{RESET}\n", group[0].heading));

        group.sort_by_key(|entry| Reverse(entry.files.len()));
        for entry in group.iter().take(MAX_LINES_PER_HEADING) {
            push_entry(&mut text, entry);
        }

        if group.len() > MAX_LINES_PER_HEADING {
            let more = group.len() - MAX_LINES_PER_HEADING;
            text.push_str(&format!("  and {more} more\n"));
        }
    }
    secrets::mask(text, &[]).0
}

/// Its words and the number of its files, and then some of their names.
fn push_entry(text: &mut String, entry: &Entry) {
    let files = counted(entry.files.len(), "file");
    text.push_str(&format!("  {}: {files}\n", printable(entry.words)));

    let max_named = match entry.remark {
        Remark::Inferred(_) => return,
        Remark::Hidden(_)
        | Remark::UnclosedComment
        | Remark::LeftOut(_)
        | Remark::Failed(_)
        | Remark::NameTaken => MAX_NAMED_ABSENT,
        _ => MAX_EXAMPLES,
    };
    for file in entry.files.iter().take(max_named) {
        text.push_str(&format!("      {}\n", printable(file)));
    }

    if entry.files.len() > max_named {
        let more = entry.files.len() - max_named;
        text.push_str(&format!("      and {more} more\n"));
    }
}
