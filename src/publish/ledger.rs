//! The list, in the output folder, of the files that zenrei wrote there. No other is ever replaced
//! or removed. A file is listed before it is written, so a killed build leaves no orphan.

use crate::base::files;
use crate::base::lock;
use crate::base::paths::OutputPath;
use crate::sources::host_files;
use rustc_hash::FxHashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub const FILE: &str = ".zenrei-files";
pub const LOCK: &str = ".zenrei-lock";

pub struct Ledger {
    path: PathBuf,
    /// As they were listed when the ledger was opened.
    pub files: FxHashSet<OutputPath>,
    /// How many bytes of the file are whole lines. A killed build may have left half of one.
    length: usize,
    _lock: File,
}

impl Ledger {
    /// Waits for other builds into the same folder.
    pub fn open(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let lock = lock::acquire(&folder.join(LOCK))?;

        let path = folder.join(FILE);
        File::options().create(true).append(true).open(&path)?;
        let bytes = fs::read(&path)?;

        let length = bytes
            .iter()
            .rposition(|&byte| byte == b'\n')
            .map_or(0, |at| at + 1);
        let text = String::from_utf8_lossy(&bytes[..length]);

        // Whatever the list says, zenrei never wrote a file such as `.git/HEAD`.
        let lines = text
            .lines()
            .filter(|line| !line.is_empty() && !host_files::is_hidden(line));
        Ok(Self {
            path,
            files: lines.map(OutputPath::new).collect(),
            length,
            _lock: lock,
        })
    }

    /// Appends those of the paths that are not listed yet.
    pub fn add<'a>(&self, paths: impl Iterator<Item = &'a OutputPath>) -> io::Result<()> {
        let lines = lines(paths.filter(|path| !self.files.contains(path)));
        if lines.is_empty() {
            return Ok(());
        }

        // Half a line is cut off first. Windows cannot do that to a file opened for appending.
        File::options()
            .write(true)
            .open(&self.path)?
            .set_len(self.length as u64)?;
        File::options()
            .append(true)
            .open(&self.path)?
            .write_all(lines.as_bytes())
    }

    /// Lists only these paths. That takes one step, by way of the `scratch` folder.
    pub fn replace<'a>(
        &self,
        paths: impl Iterator<Item = &'a OutputPath>,
        scratch: &Path,
    ) -> io::Result<()> {
        fs::write(scratch.join(FILE), lines(paths))?;
        files::rename(&scratch.join(FILE), &self.path)
    }
}

/// In order, so that equal sites have equal ledgers.
fn lines<'a>(paths: impl Iterator<Item = &'a OutputPath>) -> String {
    let mut paths: Vec<_> = paths.collect();
    paths.sort_unstable();
    paths
        .into_iter()
        .flat_map(|path| [path.as_str(), "\n"])
        .collect()
}
