//! What Git knows of files. `import` and `review` offer the day of the first commit for a write-up
//! with no date, and `translate` asks what an old translation was made from. A build never asks, so
//! that it gives the same site from any copy of the files.

use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use unicode_normalization::UnicodeNormalization;

/// Goes before each commit's day in the log. No status of a file starts with it.
const DAY_MARK: &str = "@";

#[derive(Default)]
pub struct FirstCommits {
    folder: PathBuf,
    /// By the path below the folder, in NFC.
    days: FxHashMap<String, String>,
}

impl FirstCommits {
    /// It knows no file if Git is not installed, or the folder is in no repository.
    pub fn of(folder: &Path) -> Self {
        // In a shallow clone, every old file seems to be added by the first commit that it has.
        if git(folder, &["rev-parse", "--is-shallow-repository"]).trim() != "false" {
            return Self::default();
        }

        let format = format!("--format={DAY_MARK}%as");
        let options = [
            "--reverse",
            "--name-status",
            "--find-renames",
            "--diff-filter=AR",
        ];
        let output = ["--no-show-signature", "--relative", "-z", &format];
        let log = git(folder, &[&["log"], &options[..], &output].concat());
        Self {
            folder: folder.to_owned(),
            days: first_days(&log.nfc().collect::<String>()),
        }
    }

    /// As `2025-03-04`, on its author's clock. `path` starts with the folder.
    pub fn day(&self, path: &Path) -> Option<String> {
        let below = path.strip_prefix(&self.folder).ok()?;
        let names: Vec<_> = below.iter().map(|name| name.to_string_lossy()).collect();
        let name: String = names.join("/").nfc().collect();
        self.days.get(&name).cloned()
    }
}

/// A file as one commit has it.
pub struct Committed {
    pub commit: String,
    pub bytes: Vec<u8>,
}

/// `sibling` as it was when `file`, in the same folder, was last committed. `None` if Git does not
/// know both, or `file` has been edited since.
pub fn at_last_commit_of(file: &Path, sibling: &Path) -> Option<Committed> {
    let folder = file.parent()?;
    let pathspec = format!(":(literal){}", file.file_name()?.to_str()?);
    if !git(folder, &["diff", "--name-only", "HEAD", "--", &pathspec]).is_empty() {
        return None;
    }

    let last = ["log", "-1", "--no-show-signature", "--format=%h", "--"];
    let log = git(folder, &[&last[..], &[&pathspec]].concat());
    let commit = log.lines().next()?.to_owned();

    let object = format!("{commit}:./{}", sibling.file_name()?.to_str()?);
    let bytes = git_bytes(folder, &["cat-file", "blob", &object]);
    (!bytes.is_empty()).then_some(Committed { commit, bytes })
}

fn git(folder: &Path, arguments: &[&str]) -> String {
    String::from_utf8_lossy(&git_bytes(folder, arguments)).into_owned()
}

/// What Git prints, which is nothing if it fails.
fn git_bytes(folder: &Path, arguments: &[&str]) -> Vec<u8> {
    let output = Command::new("git")
        .args(arguments)
        .current_dir(folder)
        .stdin(Stdio::null())
        .output();
    output.map(|output| output.stdout).unwrap_or_default()
}

/// The log is `@DAY`, then `A` and a name or `R100` and two, each ended by a zero byte.
fn first_days(log: &str) -> FxHashMap<String, String> {
    let mut days = FxHashMap::default();
    let mut day = "";

    let mut fields = log.split('\0');
    while let Some(field) = fields.next() {
        let field = field.trim_start();
        if let Some(next_day) = field.strip_prefix(DAY_MARK) {
            day = next_day;
            continue;
        }

        let mut first_day = None;
        if field.starts_with('R') {
            first_day = fields.next().and_then(|old_name| days.remove(old_name));
        }
        if let Some(name) = fields.next() {
            let first_day = first_day.unwrap_or_else(|| day.to_owned());
            days.entry(name.to_owned()).or_insert(first_day);
        }
    }
    days
}
