//! The last stage, and the only one that writes the site.
//!
//! Everything is made in a staging folder before anything is replaced, so a failed build changes
//! nothing. Files then move in, those that others name first, and stale ones go last, so a build
//! that is killed leaves a site that works. Access control is the first to come and the last to go,
//! so no page is ever there without it.

mod changes;
mod folder;
mod guard;
mod ledger;
mod owner;
mod receipts;
mod sealing;
mod staging;

pub use sealing::{keys_for, sealed};

use crate::base::artifact::{Artifact, Failure};
use crate::base::cache::Cache;
use crate::base::diagnostic::Diagnostic;
use crate::base::paths::{OutputPath, real_path};
use changes::Changes;
use folder::OutputFolder;
use indicatif::ProgressBar;
use ledger::Ledger;
use owner::Owner;
use rayon::prelude::*;
use receipts::Receipts;
use staging::{Prepared, Staging};
use std::path::Path;

/// An output folder that is new, empty or zenrei's own, and apart from the site's sources.
pub struct Destination {
    folder: OutputFolder,
    /// The site that is being built.
    owner: Owner,
}

impl Destination {
    pub fn check(out: &Path, site: &Path) -> Result<Self, Diagnostic> {
        let folder = OutputFolder::new(out, site);
        guard::check_folder(&folder, site)?;

        let owner = Owner::new(&real_path(site), folder.path());
        Ok(Self { folder, owner })
    }

    /// Returns how many files were new or had changed.
    pub fn publish(
        &self,
        artifacts: &[Artifact],
        cache: &Cache,
        progress: &ProgressBar,
    ) -> Result<usize, Failure> {
        let folder = &self.folder;
        let (ledger, last_receipts) = rayon::join(
            || Ledger::open(folder.path()),
            || Receipts::load(cache, folder),
        );
        let ledger = ledger.map_err(folder.cannot_write(""))?;
        let staging = Staging::create(folder, &ledger)?;

        let prepared = staging.prepare(artifacts, &last_receipts, progress)?;
        let files: Vec<&Prepared> = prepared.iter().flatten().collect();
        let changed_count = self.replace_site(&files, &ledger, &staging.scratch())?;

        let mut receipts = Receipts::default();
        for (artifact, files) in artifacts.iter().zip(prepared) {
            receipts.insert(artifact.key, files.into_iter().map(|file| file.receipt));
        }
        receipts.save(cache, folder);
        Ok(changed_count)
    }

    /// Makes the folder hold `files` in place of the last build's. Returns how many moved in.
    fn replace_site(
        &self,
        files: &[&Prepared],
        ledger: &Ledger,
        scratch: &Path,
    ) -> Result<usize, Failure> {
        let folder = &self.folder;
        let paths = files.iter().map(|file| &file.receipt.path);

        // Every reason to refuse is found before the first change.
        let plain_paths = files.iter().flat_map(|file| &file.receipt.plain_path);
        guard::check_distinct(plain_paths)?;
        let current = guard::check_distinct(paths.clone())?;
        guard::check_stays_encrypted(folder, ledger, &current)?;
        let last_owner = Owner::read(folder.path());
        if last_owner.as_ref().is_some_and(|last| *last != self.owner) {
            guard::check_same_site(folder, ledger, &current)?;
        }
        let changes = Changes::plan(files, &current, ledger);
        guard::check_changes(folder, ledger, &changes)?;

        if last_owner.as_ref() != Some(&self.owner) {
            self.owner
                .write(folder.path(), scratch)
                .map_err(folder.cannot_write(owner::FILE))?;
        }
        ledger
            .add(paths)
            .map_err(folder.cannot_write(ledger::FILE))?;

        let changed_count = changes.incoming.len();
        let is_same_list = changes.stale.is_empty() && ledger.files.len() == current.len();
        changes.apply(folder)?;

        if !is_same_list {
            ledger
                .replace(current.into_iter(), scratch)
                .map_err(folder.cannot_write(ledger::FILE))?;
        }
        Ok(changed_count)
    }
}

/// Makes every file, for the problems that this shows, and keeps none.
pub fn dry_run(artifacts: &[Artifact], progress: &ProgressBar) -> Result<(), Failure> {
    let paths: Vec<Vec<OutputPath>> = artifacts
        .par_iter()
        .map(|artifact| {
            progress.inc(1);
            let files = (artifact.make)()?;
            Ok(files.into_iter().map(|file| file.path).collect())
        })
        .collect::<Result<_, Failure>>()?;

    guard::check_distinct(paths.iter().flatten())?;
    Ok(())
}
