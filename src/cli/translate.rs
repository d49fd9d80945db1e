//! `zenrei translate`.

use super::open_site;
use super::scaffold::{say, shown};
use crate::base::paths::{real_path, with_slashes};
use crate::catalog::shell_word;
use crate::report::printable;
use crate::sources::Site;
use crate::text::language::Language;
use crate::translate::{self, Renewal};
use anstream::stdout;
use std::io::Write;
use std::path::{Path, PathBuf, absolute};
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Args {
    /// The write-ups to translate or, with --renew, the translations
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The language to translate into: zh-Hans, zh-Hant, ja or en
    #[arg(long, required_unless_present = "renew")]
    lang: Option<Language>,
    /// Record that a translation matches its original again, and change nothing else
    #[arg(long, conflicts_with = "lang")]
    renew: bool,
    /// The site: a folder with content/ in it
    #[arg(long, default_value = ".")]
    dir: PathBuf,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Some(site) = open_site(&args.dir) else {
        return Ok(ExitCode::FAILURE);
    };

    // One file that is refused does not keep the others from being done.
    let mut code = ExitCode::SUCCESS;
    for file in &args.files {
        let typed = from_site(file, &args.dir);
        let result = match args.lang {
            Some(language) => start(&site, &typed, language),
            None => renew(&site, &typed),
        };
        if let Err(error) = result {
            super::print_error(&error);
            code = ExitCode::FAILURE;
        }
    }
    Ok(code)
}

fn start(site: &Site, typed: &str, language: Language) -> anyhow::Result<()> {
    let started = translate::start(site, typed, language)?;

    // The path is alone on standard output, so that a script can open it in an editor.
    writeln!(stdout(), "{}", printable(&shown(&site.root, &started.path)))?;
    say("This is a draft with the original's words: translate them, and remove `draft: true`.");
    if started.is_original_hidden {
        say("The original is hidden too, and its translations are published only when it is.");
    }
    Ok(())
}

fn renew(site: &Site, typed: &str) -> anyhow::Result<()> {
    match translate::renew(site, typed)? {
        Renewal::Kept => say(&format!("{typed} is up to date already.")),
        Renewal::Current { original } => {
            say(&format!(
                "Recorded that {typed} matches {original} as it is now."
            ));
        }
        Renewal::Outdated { original, commit } => {
            say(&format!(
                "Recorded that {typed} is stale: {original} has changed since its last commit."
            ));
            say(&format!(
                "See `git diff {commit} -- {}`, update the translation, and run this again.",
                shell_word(&original)
            ));
        }
    }
    Ok(())
}

/// A path that leads into the site from the working folder, as the site knows it. Any other is
/// taken to be from the site's folder already.
fn from_site(file: &Path, root: &Path) -> String {
    // A folder has many spellings: through a link, as macOS's `/tmp` is, or in other letter case.
    let root = real_path(root);
    if let Ok(file) = absolute(file)
        && let Some(site) = file.ancestors().find(|folder| real_path(folder) == root)
        && let Ok(below) = file.strip_prefix(site)
    {
        return with_slashes(below);
    }
    with_slashes(file)
}
