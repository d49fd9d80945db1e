//! Making the site's files, in a folder where nobody reads them yet.
//!
//! That folder is inside the output folder, so that a file can be moved in by renaming it.

use super::folder::OutputFolder;
use super::ledger::Ledger;
use super::receipts::{Receipt, Receipts, Stamp};
use crate::base::artifact::{Artifact, Failure, OutputFile};
use crate::base::diagnostic::Diagnostic;
use indicatif::ProgressBar;
use rayon::prelude::*;
use std::path::{Path, PathBuf};
use std::{fs, io};

const FOLDER: &str = ".zenrei-staging";

/// Artifacts differ greatly in cost, so threads take few at a time.
const MAX_ARTIFACTS_PER_JOB: usize = 16;

/// A file of the new site.
pub struct Prepared {
    pub receipt: Receipt,
    /// Where it waits, unless the output already has it.
    pub staged: Option<PathBuf>,
}

/// The staging folder. Dropping this removes it, with whatever did not move in.
pub struct Staging<'a> {
    path: PathBuf,
    output: &'a OutputFolder,
    ledger: &'a Ledger,
}

impl<'a> Staging<'a> {
    pub fn create(output: &'a OutputFolder, ledger: &'a Ledger) -> Result<Self, Diagnostic> {
        let staging = Self {
            path: output.join(FOLDER),
            output,
            ledger,
        };

        // A build that was killed leaves its own behind.
        fs::remove_dir_all(&staging.path).ok();
        create_private_folder(&staging.path).map_err(output.cannot_write(FOLDER))?;

        for thread in 0..rayon::current_num_threads() {
            fs::create_dir_all(staging.folder_of_thread(thread))
                .map_err(output.cannot_write(FOLDER))?;
        }
        Ok(staging)
    }

    /// A folder in which any other file can be written before it is renamed into place.
    pub fn scratch(&self) -> PathBuf {
        self.folder_of_thread(0)
    }

    /// The files of each artifact. Only those that the last build did not leave are made.
    pub fn prepare(
        &self,
        artifacts: &[Artifact],
        last: &Receipts,
        progress: &ProgressBar,
    ) -> Result<Vec<Vec<Prepared>>, Failure> {
        artifacts
            .par_iter()
            .enumerate()
            .with_max_len(MAX_ARTIFACTS_PER_JOB)
            .map(|(number, artifact)| {
                progress.inc(1);
                match last.intact(artifact.key, self.output) {
                    Some(receipts) => Ok(receipts.iter().cloned().map(in_place).collect()),
                    None => self.make(artifact, number),
                }
            })
            .collect()
    }

    /// The artifact's `number` keeps the names of its staged files apart from the others'.
    fn make(&self, artifact: &Artifact, number: usize) -> Result<Vec<Prepared>, Failure> {
        let folder = self.folder_of_thread(rayon::current_thread_index().unwrap_or(0));
        let files = (artifact.make)()?;

        let mut prepared = Vec::with_capacity(files.len());
        for (part, file) in files.into_iter().enumerate() {
            let staged = folder.join(format!("{number}-{part}"));
            prepared.push(self.stage(file, staged)?);
        }
        Ok(prepared)
    }

    /// A file with the same bytes is left alone, so that uploads stay proportional to the edit.
    fn stage(&self, file: OutputFile, staged: PathBuf) -> Result<Prepared, Diagnostic> {
        let OutputFile {
            path,
            bytes,
            plain_path,
        } = file;
        let target = self.output.join(path.as_str());

        let is_ours = self.ledger.files.contains(&path);
        if is_ours && fs::read(&target).is_ok_and(|old| old == bytes) {
            let stamp = Stamp::of(&target).map_err(self.output.cannot_write(path.as_str()))?;
            return Ok(in_place(Receipt {
                path,
                plain_path,
                stamp,
            }));
        }

        let stamp = fs::write(&staged, &bytes)
            .and_then(|()| Stamp::of(&staged))
            .map_err(self.output.cannot_write(path.as_str()))?;
        Ok(Prepared {
            receipt: Receipt {
                path,
                plain_path,
                stamp,
            },
            staged: Some(staged),
        })
    }

    /// Each thread has its own, since creating a file locks its folder.
    fn folder_of_thread(&self, thread: usize) -> PathBuf {
        self.path.join(thread.to_string())
    }
}

impl Drop for Staging<'_> {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.path).ok();
    }
}

fn in_place(receipt: Receipt) -> Prepared {
    Prepared {
        receipt,
        staged: None,
    }
}

/// The staging folder is inside one that a server may be serving, and pages wait there before any
/// access control is in place.
fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}
