//! `zenrei serve`: build, watch, and build again.

mod changes;
mod http;
mod problems;

use super::outcome::{problems_of_build, run_with_progress};
use super::{counted, loopback, print_to_stderr};
use crate::base::{cache, paths};
use crate::pipeline::Options;
use crate::sources::CONTENT_FOLDER;
use anyhow::Context;
use changes::SourceWatcher;
use http::BuildStatus;
use problems::Problems;
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Instant;
use tokio::sync::watch;

#[derive(clap::Args)]
pub struct Args {
    /// The site: a folder with content/ in it
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// The port on 127.0.0.1; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 4000)]
    port: u16,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Args { dir, port } = args;
    let listener = loopback::listen(port)?;

    let root = dir
        .canonicalize()
        .with_context(|| format!("cannot open {}", dir.display()))?;
    anyhow::ensure!(
        root.join(CONTENT_FOLDER).is_dir(),
        "{} has no content/ folder; start a site with `zenrei init`",
        dir.display()
    );

    // Never `public/`: a preview has drafts in it. A site that cannot be written to gets a
    // temporary folder, which lasts as long as `scratch`.
    let scratch;
    let out = match cache::create_folder(&root) {
        Ok(cache) if tempfile::tempfile_in(&cache).is_ok() => cache.join("preview"),
        _ => {
            scratch = tempfile::tempdir()?;
            scratch.path().to_owned()
        }
    };
    let options = Options {
        out: Some(out.clone()),
        drafts: true,
        encrypt: Some(false),
        ..Options::default()
    };

    // Watching starts first, so that an edit during the first build is not missed.
    let mut watcher = SourceWatcher::start(&root)?;
    let (announce, status) = watch::channel(build(&root, &options, None));
    let address = listener.local_addr()?;
    writeln!(stdout(), "Serving at http://{address}/ (Ctrl-C stops)")?;

    std::thread::spawn(move || {
        while watcher.wait_for_change().is_ok() {
            let last_base_path = announce.borrow().base_path.clone();
            announce.send_replace(build(&root, &options, last_base_path));
        }
    });
    http::serve(listener, out, status)?;
    Ok(ExitCode::SUCCESS)
}

/// Builds the preview, and tells the terminal how that went. A failed build leaves the last site,
/// and so its base path too.
fn build(root: &Path, options: &Options, last_base_path: Option<String>) -> BuildStatus {
    let started = Instant::now();
    let outcome = run_with_progress(root, options);
    let problems = problems_of_build(root, options, &outcome);
    print_to_stderr(&problems);

    let build = jiff::Timestamp::now().as_nanosecond().to_string();
    let base_url = outcome.base_url.as_ref();
    let base_path = base_url.map(|url| loopback::decoded(&paths::base_path(url.as_str())));
    if outcome.failed() {
        return BuildStatus {
            build,
            error: Some(anstream::adapter::strip_str(&problems).to_string()),
            base_path: last_base_path.or(base_path),
            problems: Arc::default(),
        };
    }

    let pages = counted(outcome.page_count, "write-up");
    let milliseconds = started.elapsed().as_millis();
    print_to_stderr(&format!("Built {pages} in {milliseconds} ms\n"));
    BuildStatus {
        build,
        error: None,
        base_path,
        problems: Arc::new(Problems::of(root, outcome)),
    }
}
