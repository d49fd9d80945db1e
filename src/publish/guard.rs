//! Refusing to write where the user's own files could be lost.

use super::changes::Changes;
use super::folder::OutputFolder;
use super::ledger::{self, Ledger};
use super::owner;
use super::receipts::Stamp;
use crate::base::artifact::Failure;
use crate::base::cache::CACHE_FOLDER;
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::paths::{OutputPath, folders_above, real_path};
use crate::encryption::KEY_FILE;
use crate::sources::{SOURCE_FOLDERS, STATIC_FOLDER};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::Path;

/// Refuses a folder that overlaps the `site`'s own files, or that has somebody else's.
pub fn check_folder(output: &OutputFolder, site: &Path) -> Result<(), Diagnostic> {
    match objection_to(output.path(), site) {
        Some(why) => Err(refusal(output, &why).hint("give `--out` a new or empty folder")),
        None => Ok(()),
    }
}

fn objection_to(folder: &Path, site: &Path) -> Option<String> {
    let sources = SOURCE_FOLDERS.map(|name| real_path(&site.join(name)));
    let holds_a_source = sources.iter().any(|source| source.starts_with(folder));
    if holds_a_source || real_path(site).starts_with(folder) {
        return Some("the folder holds the site's sources".into());
    }
    if sources.iter().any(|source| folder.starts_with(source)) {
        return Some("the folder is among the site's sources".into());
    }
    if folder == real_path(&site.join(CACHE_FOLDER)) {
        return Some("the folder is the cache, which holds drafts".into());
    }

    let ledger_path = folder.join(ledger::FILE);
    if folder.is_file() || ledger_path.is_symlink() || folder.join(ledger::LOCK).is_symlink() {
        return Some("it is not an ordinary folder".into());
    }

    // The folder is listed first, since another build may write its ledger, and then its files, at
    // any moment.
    let name = any_name_but_the_lock(folder)?;
    if ledger_path.exists() {
        return None;
    }
    Some(format!(
        "it has files that zenrei did not write, such as `{}`",
        name.display()
    ))
}

fn any_name_but_the_lock(folder: &Path) -> Option<OsString> {
    let entries = fs::read_dir(folder).ok()?.flatten();
    entries
        .map(|entry| entry.file_name())
        .find(|name| name != ledger::LOCK)
}

/// For a folder that was last built from another place: refuses to erase another site's write-ups.
pub fn check_same_site(
    output: &OutputFolder,
    ledger: &Ledger,
    next: &FxHashSet<&OutputPath>,
) -> Result<(), Diagnostic> {
    if owner::has_same_writeups(&ledger.files, next) {
        return Ok(());
    }

    let why = "the folder holds another site, whose write-ups would be erased";
    let hint = format!(
        "give `--out` another folder or, to replace that site, delete `{}` in this one",
        owner::FILE
    );
    Err(refusal(output, why).hint(hint))
}

/// A pipeline that has lost its `--encrypt` would otherwise publish every write-up.
pub fn check_stays_encrypted(
    output: &OutputFolder,
    ledger: &Ledger,
    next: &FxHashSet<&OutputPath>,
) -> Result<(), Diagnostic> {
    let key_file = OutputPath::new(KEY_FILE);
    if !ledger.files.contains(&key_file) || next.contains(&key_file) {
        return Ok(());
    }

    let why = "the folder holds an encrypted site, and this build is not encrypted";
    let hint = "give `--encrypt` or, to let everyone read the site, delete the folder first";
    Err(refusal(output, why).hint(hint))
}

fn refusal(output: &OutputFolder, why: &str) -> Diagnostic {
    output.problem("", format!("refusing to write the site here: {why}"))
}

/// Refuses two files with one path, and returns the paths. Only a file of `static/` can clash.
pub fn check_distinct<'a>(
    paths: impl Iterator<Item = &'a OutputPath>,
) -> Result<FxHashSet<&'a OutputPath>, Failure> {
    let mut seen = FxHashSet::default();
    let mut problems = Vec::new();
    for path in paths {
        if !seen.insert(path) {
            let file = format!("{STATIC_FOLDER}/{}", path.as_str());
            let message = "the site makes a file of this name itself";
            let hint = "rename it or, to change a page, override its template";
            problems.push(Diagnostic::new(Problem::Output, file, message).hint(hint));
        }
    }

    fail_if_any(problems)?;
    Ok(seen)
}

/// Refuses to replace another's file, or to go through a link out of the folder.
pub fn check_changes(
    output: &OutputFolder,
    ledger: &Ledger,
    changes: &Changes,
) -> Result<(), Failure> {
    let stale = StaleFiles::new(&changes.stale);
    let mut obstacles = Vec::new();

    for &folder in changes.folders.union(&stale.folders) {
        if output.join(folder).is_symlink() {
            obstacles.push(folder);
        }
    }

    // Where a file goes, there may be only an older one of zenrei's, or a folder of stale ones.
    for file in &changes.incoming {
        let name = file.path.as_str();
        let is_taken = !ledger.files.contains(file.path) && stamp(output, name).is_some();
        if is_taken && !stale.folders.contains(name) && !stale.has(name, output) {
            obstacles.push(name);
        }
    }

    // Where a folder goes, there may be no file but a stale one.
    for &folder in &changes.folders {
        if output.join(folder).is_file() && !stale.has(folder, output) {
            obstacles.push(folder);
        }
    }

    let message = "zenrei did not write this, and it is in the way of the site";
    let hint = "move it, or give `--out` another folder";
    let problems = obstacles
        .into_iter()
        .map(|name| output.problem(name, message).hint(hint));
    fail_if_any(problems.collect())
}

/// The files that are about to be removed, and so are in nobody's way.
struct StaleFiles<'a> {
    by_lowercase_name: FxHashMap<String, &'a str>,
    folders: BTreeSet<&'a str>,
}

impl<'a> StaleFiles<'a> {
    fn new(paths: &[&'a OutputPath]) -> Self {
        let mut by_lowercase_name = FxHashMap::default();
        let mut folders = BTreeSet::new();
        for path in paths {
            by_lowercase_name.insert(path.as_str().to_lowercase(), path.as_str());
            folders.extend(folders_above(path.as_str()));
        }

        Self {
            by_lowercase_name,
            folders,
        }
    }

    /// Where letter case does not count, a stale `DNS.html` answers to `dns.html` too. Equal stamps
    /// show that the two names are one file.
    fn has(&self, name: &str, output: &OutputFolder) -> bool {
        match self.by_lowercase_name.get(&name.to_lowercase()) {
            Some(stale_name) => stamp(output, stale_name) == stamp(output, name),
            None => false,
        }
    }
}

/// `None` if nothing has this name.
fn stamp(output: &OutputFolder, name: &str) -> Option<Stamp> {
    Stamp::of(&output.join(name)).ok()
}

fn fail_if_any(problems: Vec<Diagnostic>) -> Result<(), Failure> {
    if problems.is_empty() {
        Ok(())
    } else {
        Err(Failure::Problems(problems))
    }
}
