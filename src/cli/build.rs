//! `zenrei build`.

use super::outcome::{left_out, problems_of_build, run_with_progress};
use super::{counted, print_to_stderr};
use crate::base::paths::with_slashes;
use crate::pipeline::Options;
use crate::privacy::secrets;
use crate::report::printable;
use crate::sources::config::WebUrl;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

#[derive(clap::Args)]
pub struct BuildArgs {
    /// The site: a folder with content/ in it
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Where to write the site [default: DIR/public]
    #[arg(long)]
    out: Option<PathBuf>,
    /// The address that the site will have, for feeds, the sitemap and the 404 page
    #[arg(long, value_name = "URL", value_parser = masked_url)]
    base_url: Option<WebUrl>,
    /// Publish drafts too
    #[arg(long)]
    drafts: bool,
    /// Make a copy whose search works when opened from disk
    #[arg(long)]
    offline: bool,
    /// Encrypt the site with the passphrase in ZENREI_PASSPHRASE
    #[arg(long, conflicts_with = "no_encrypt")]
    encrypt: bool,
    /// Make a plain copy, even if zenrei.toml says `encrypt = true`
    #[arg(long)]
    no_encrypt: bool,
}

/// The address is published, so it is masked like the settings of `zenrei.toml`.
fn masked_url(url: &str) -> Result<WebUrl, String> {
    WebUrl::try_from(secrets::mask(url.into(), &[]).0)
}

pub fn build(args: BuildArgs) -> anyhow::Result<ExitCode> {
    let started = Instant::now();
    let out = args.out.unwrap_or_else(|| args.dir.join("public"));
    let options = Options {
        out: Some(out.clone()),
        base_url: args.base_url,
        drafts: args.drafts,
        offline: args.offline,
        encrypt: (args.encrypt || args.no_encrypt).then_some(args.encrypt),
    };

    let outcome = run_with_progress(&args.dir, &options);
    print_to_stderr(&problems_of_build(&args.dir, &options, &outcome));
    if outcome.failed() {
        return Ok(ExitCode::FAILURE);
    }

    let pages = counted(outcome.page_count, "write-up");
    let folder = printable(&with_slashes(&out));
    let seconds = started.elapsed().as_secs_f32();
    let files = counted(outcome.written, "file");
    let how = if outcome.is_encrypted {
        ", encrypted,"
    } else {
        ""
    };
    print_to_stderr(&left_out(&outcome));
    print_to_stderr(&format!(
        "Built {pages}{how} into {folder} in {seconds:.2} s ({files} changed)\n"
    ));
    Ok(ExitCode::SUCCESS)
}
