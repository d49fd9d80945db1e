//! `zenrei init`, `zenrei new` and `zenrei schema`.

use super::{open_site, print_to_stderr};
use crate::base::paths::{real_path, repository_of, with_slashes};
use crate::report::{printable, printable_json};
use crate::scaffold::{
    self, Audience, Checksum, Existing, Host, NewFile, Pipeline, Source, SourceUrl, gitignore,
};
use crate::sources::CONTENT_FOLDER;
use crate::sources::config::CONFIG_FILE;
use crate::text::language::Language;
use anstream::stdout;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Line and paragraph separators, the byte-order mark and two non-characters.
const UNFIT_FOR_YAML: [char; 5] = ['\u{2028}', '\u{2029}', '\u{feff}', '\u{fffe}', '\u{ffff}'];

#[derive(clap::Args)]
pub struct InitArgs {
    /// Where to start the site. Files that are there are kept, and .gitignore gets the lines it
    /// lacks
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// The language of the interface and the example: zh-Hans, zh-Hant, ja or en
    #[arg(long)]
    lang: Option<Language>,
    /// Add a pipeline that checks and builds the site
    #[arg(long, value_enum, value_name = "HOST")]
    ci: Option<Host>,
    /// Have the pipeline publish every write-up where anyone on the internet can read it
    #[arg(long, requires = "ci")]
    publish_to_the_world: bool,
    /// Turn encryption on in zenrei.toml, and have the pipeline publish the encrypted site
    #[arg(long, conflicts_with = "publish_to_the_world")]
    encrypt: bool,
    /// The released program that the pipeline downloads [default: this release, if it is one]
    #[arg(long, value_name = "URL", requires_all = ["ci", "zenrei_sha256"])]
    zenrei_url: Option<SourceUrl>,
    /// That program's SHA-256 sum
    #[arg(long, value_name = "SUM", requires = "zenrei_url")]
    zenrei_sha256: Option<Checksum>,
    /// Have the pipeline compile zenrei from this git URL instead
    #[arg(long, value_name = "URL", requires = "ci")]
    #[arg(conflicts_with_all = ["zenrei_url", "zenrei_sha256"])]
    zenrei_git: Option<SourceUrl>,
}

impl InitArgs {
    fn audience(&self, is_encrypted: bool) -> Audience {
        if is_encrypted {
            Audience::Encrypted
        } else if self.publish_to_the_world {
            Audience::Public
        } else {
            Audience::Private
        }
    }

    fn source(&self) -> anyhow::Result<Option<Source>> {
        if let Some(url) = &self.zenrei_git {
            return Ok(Some(Source::Git(url.clone())));
        }
        if let Some(url) = self.zenrei_url.clone()
            && let Some(sha256) = self.zenrei_sha256.clone()
        {
            anyhow::ensure!(
                !url.is_archive(),
                "--zenrei-url must be the release's bare Linux program, and not an archive"
            );
            return Ok(Some(Source::Release { url, sha256 }));
        }
        Source::own_release()
    }
}

#[derive(clap::Args)]
pub struct NewArgs {
    /// What happened, in a few words
    #[arg(value_parser = one_line)]
    title: String,
    /// The site: a folder with content/ in it
    #[arg(long, default_value = ".")]
    dir: PathBuf,
    /// zh-Hans, zh-Hant, ja or en [default: the site's main language, or the title's if it differs]
    #[arg(long)]
    lang: Option<Language>,
}

#[derive(clap::Args)]
pub struct SchemaArgs {
    #[arg(value_enum)]
    subject: Subject,
    /// The site whose components, severities and kinds to offer
    #[arg(default_value = ".")]
    dir: PathBuf,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Subject {
    /// The front matter of a write-up
    FrontMatter,
    /// zenrei.toml
    Config,
}

pub fn init(args: InitArgs) -> anyhow::Result<ExitCode> {
    let root = &args.dir;
    let first_files = scaffold::settings_and_example(root, args.lang, language_of_user());
    let mut has_changed = create_missing(root, &first_files)?;
    scaffold::create_folder(&root.join(CONTENT_FOLDER))?;

    let Some(site) = open_site(root) else {
        return Ok(ExitCode::FAILURE);
    };
    let is_encrypted = args.encrypt || site.config.is_encrypted();
    anyhow::ensure!(
        !(is_encrypted && args.publish_to_the_world),
        "{CONFIG_FILE} turns encryption on: set `encrypt = false`, or leave out --publish-to-the-world"
    );

    has_changed |= ignore_built_sites(root)?;
    has_changed |= create_missing(root, &scaffold::support_files(&site))?;

    // A pipeline builds from nothing, so it needs the salt to be in the settings.
    if args.encrypt || (is_encrypted && args.ci.is_some()) {
        has_changed |= encrypt_builds(root)?;
    }

    if let Some(host) = args.ci {
        let pipeline = Pipeline {
            host,
            audience: args.audience(is_encrypted),
            source: args.source()?,
        };
        has_changed |= add_pipeline(root, &pipeline)?;
    }

    if has_changed {
        say("Check `timezone` in zenrei.toml. In the site's folder, \
             `zenrei new TITLE` starts a write-up and `zenrei serve` shows it.");
    } else {
        say("Nothing was missing.");
    }
    Ok(ExitCode::SUCCESS)
}

pub fn new(args: NewArgs) -> anyhow::Result<ExitCode> {
    let Some(site) = open_site(&args.dir) else {
        return Ok(ExitCode::FAILURE);
    };

    let zone = &site.config.timezone.0;
    let today = zone.to_datetime(jiff::Timestamp::now()).date();
    let name = scaffold::start_draft(&site, &args.title, args.lang, today)?;

    // The path is alone on standard output, so that a script can open it in an editor.
    writeln!(stdout(), "{}", printable(&shown(&args.dir, &name)))?;
    say("This is a draft: `zenrei serve` shows it, \
         and it is not published until you remove `draft: true`.");
    Ok(ExitCode::SUCCESS)
}

pub fn schema(args: SchemaArgs) -> anyhow::Result<ExitCode> {
    let schema = match args.subject {
        Subject::Config => scaffold::schema::config(),
        Subject::FrontMatter => {
            anyhow::ensure!(args.dir.is_dir(), "{} is not a folder", args.dir.display());
            let Some(site) = open_site(&args.dir) else {
                return Ok(ExitCode::FAILURE);
            };
            scaffold::schema::front_matter(&site)
        }
    };

    stdout().write_all(printable_json(&schema).as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

/// Returns whether any of the files was new.
fn create_missing(root: &Path, files: &[NewFile]) -> anyhow::Result<bool> {
    let mut is_any_new = false;
    for file in files {
        let path = shown(root, &file.name);
        if file.create(root)? {
            say(&format!("Created {path}"));
            is_any_new = true;
        } else {
            say(&format!("Kept    {path}, which already exists"));
        }
    }
    Ok(is_any_new)
}

/// Returns whether the settings changed.
fn encrypt_builds(root: &Path) -> anyhow::Result<bool> {
    let has_changed = scaffold::turn_on_encryption(root)?;
    if has_changed {
        let path = shown(root, CONFIG_FILE);
        say(&format!("Set     `encrypt` and `salt` in {path}"));
    }
    say("A build needs a passphrase in ZENREI_PASSPHRASE. Run `zenrei passphrase` to get one.");

    for host in [Host::Github, Host::Gitlab] {
        if host.existing_pipeline(root) == Some(Existing::Plain) {
            say(&format!(
                "{} has no passphrase and will now fail, and WHAT IT DEPLOYED STAYS READABLE. \
                 Delete it, and run `zenrei init --ci {}`.",
                shown(root, host.file_name()),
                host.name()
            ));
        }
    }
    Ok(has_changed)
}

/// Returns whether its file was new.
fn add_pipeline(root: &Path, pipeline: &Pipeline) -> anyhow::Result<bool> {
    let is_new = create_missing(root, &[pipeline.file()])?;
    if is_new {
        for line in pipeline.advice() {
            say(&line);
        }
        if repository_of(root).is_some_and(|top| top != real_path(root)) {
            say(
                "The host will not find this pipeline: the site is not at the top of its repository.",
            );
        }
    } else if pipeline.host.existing_pipeline(root) == Some(Existing::Unrelated) {
        say(
            "That file does not run zenrei. Run this command in an empty folder, and copy the jobs.",
        );
    } else {
        say(
            "The pipeline is unchanged, and so is who can read the site. \
             Remove its file to get a new one.",
        );
    }
    Ok(is_new)
}

/// Returns whether `.gitignore` lacked anything, as far as can be told.
fn ignore_built_sites(root: &Path) -> anyhow::Result<bool> {
    let file = gitignore::new_file();
    let path = shown(root, &file.name);
    if file.create(root)? {
        say(&format!("Created {path}"));
        return Ok(true);
    }

    match gitignore::add_missing(root) {
        Ok(added) if added.is_empty() => {
            say(&format!("Kept    {path}, which already exists"));
            return Ok(false);
        }
        Ok(added) => say(&format!("Added   {} to {path}", added.join(" "))),
        Err(reason) => {
            let lines: Vec<_> = file.text.lines().collect();
            say(&format!(
                "Kept    {path}, which cannot be added to: {reason}"
            ));
            say(&format!(
                "        Make sure that git ignores {}",
                lines.join(" ")
            ));
        }
    }
    Ok(true)
}

pub(super) fn say(line: &str) {
    print_to_stderr(&format!("{}\n", printable(line)));
}

/// A file's path from the working folder, without a leading `./`.
pub(super) fn shown(root: &Path, name: &str) -> String {
    let path = root.join(name);
    with_slashes(path.strip_prefix(".").unwrap_or(&path))
}

/// From a locale such as `ja_JP.UTF-8`.
fn language_of_user() -> Language {
    let locale = ["LC_ALL", "LC_MESSAGES", "LANG"]
        .into_iter()
        .filter_map(|name| std::env::var(name).ok())
        .find(|value| !value.is_empty())
        .unwrap_or_default();

    let tag = locale.split('.').next().unwrap_or_default();
    tag.parse().unwrap_or(Language::English)
}

/// Without line breaks, or anything else that YAML cannot hold.
fn one_line(title: &str) -> Result<String, &'static str> {
    let parts: Vec<&str> = title
        .split(|ch: char| ch.is_control() || UNFIT_FOR_YAML.contains(&ch))
        .map(str::trim)
        .filter(|part| !part.is_empty())
        .collect();

    if parts.is_empty() {
        Err("the title is empty")
    } else {
        Ok(parts.join(" "))
    }
}
