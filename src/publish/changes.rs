//! What turns the last build's site into the new one, in an order that keeps it working throughout.

use super::folder::OutputFolder;
use super::ledger::Ledger;
use super::staging::Prepared;
use crate::base::diagnostic::Diagnostic;
use crate::base::files;
use crate::base::paths::{OutputPath, folders_above};
use crate::encryption::KEY_FILE;
use crate::sources::host_files;
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

pub struct Changes<'a> {
    /// The files that are new or have changed.
    pub incoming: Vec<Incoming<'a>>,
    /// The folders that they need, each after its parent.
    pub folders: BTreeSet<&'a str>,
    /// The last build's files that the site no longer has, with access control last.
    pub stale: Vec<&'a OutputPath>,
}

pub struct Incoming<'a> {
    pub path: &'a OutputPath,
    /// The same, unless the file is encrypted.
    plain_path: &'a OutputPath,
    staged: &'a Path,
}

/// The order in which files move in.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    AccessControl,
    /// Whatever pages name, such as styles, attachments and the files of the index.
    Asset,
    NewPage,
    /// It names both index files and new pages.
    Manifest,
    /// Once it changes, readers look for every file under another name.
    KeyFile,
    /// Readers are there already, and follow its links as soon as it changes.
    KnownPage,
}

impl<'a> Changes<'a> {
    /// `current` holds the paths of all the `files`.
    pub fn plan(
        files: &[&'a Prepared],
        current: &FxHashSet<&OutputPath>,
        ledger: &'a Ledger,
    ) -> Self {
        let mut incoming = Vec::new();
        let mut folders = BTreeSet::new();
        for file in files {
            if let Some(staged) = &file.staged {
                let path = &file.receipt.path;
                let plain_path = file.receipt.plain_path.as_ref().unwrap_or(path);
                incoming.push(Incoming {
                    path,
                    plain_path,
                    staged,
                });
                folders.extend(folders_above(path.as_str()));
            }
        }

        let mut stale: Vec<&OutputPath> = ledger
            .files
            .iter()
            .filter(|path| !current.contains(path))
            .collect();
        stale.sort_by_key(|path| host_files::is_access_control(path.as_str()));

        Self {
            incoming,
            folders,
            stale,
        }
    }

    pub fn apply(mut self, output: &OutputFolder) -> Result<(), Diagnostic> {
        for path in self.take_stale_in_the_way() {
            remove(path, output)?;
        }
        for folder in &self.folders {
            fs::create_dir_all(output.join(folder)).map_err(output.cannot_write(folder))?;
        }

        self.incoming
            .sort_by_cached_key(|file| turn_of(file, output));
        for file in &self.incoming {
            let name = file.path.as_str();
            files::rename(file.staged, &output.join(name)).map_err(output.cannot_write(name))?;
        }

        for path in &self.stale {
            remove(path, output)?;
        }
        Ok(())
    }

    /// The stale files that must go before the others come. A file may have become a folder, or a
    /// folder a file. And where letter case does not count, the old name of a page that went from
    /// `DNS.html` to `dns.html` is the new page too.
    fn take_stale_in_the_way(&mut self) -> Vec<&'a OutputPath> {
        let incoming_names: FxHashSet<String> = self
            .incoming
            .iter()
            .map(|file| file.path.as_str().to_lowercase())
            .collect();

        self.stale
            .extract_if(.., |path| {
                let path = path.as_str();
                let mut names = folders_above(path).chain([path]);
                self.folders.contains(path)
                    || names.any(|name| incoming_names.contains(&name.to_lowercase()))
            })
            .collect()
    }
}

fn turn_of(incoming: &Incoming, output: &OutputFolder) -> Turn {
    let on_disk = output.join(incoming.path.as_str());
    match incoming.plain_path.as_str() {
        file if host_files::is_access_control(file) => Turn::AccessControl,
        page if page.ends_with(".html") && on_disk.exists() => Turn::KnownPage,
        page if page.ends_with(".html") => Turn::NewPage,
        file if file.contains(zenrei_search::format::MANIFEST_FILE) => Turn::Manifest,
        KEY_FILE => Turn::KeyFile,
        _ => Turn::Asset,
    }
}

/// Removes a file, and the folders that this leaves empty.
fn remove(path: &OutputPath, output: &OutputFolder) -> Result<(), Diagnostic> {
    let name = path.as_str();

    // After a killed build, the name may already be a folder's or lie below a file.
    files::remove_if_file(&output.join(name)).map_err(output.cannot_write(name))?;

    for folder in folders_above(name).rev() {
        // This fails unless the folder is empty.
        if fs::remove_dir(output.join(folder)).is_err() {
            break;
        }
    }
    Ok(())
}
