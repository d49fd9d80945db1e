//! What was given to import: a folder, a zip or one file.

use super::Remarks;
use super::archive::{Unpacker, is_zip};
use encoding_rs::Encoding;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

pub struct Source {
    /// Canonical. That of the file, if one was given, and the unpacked copy of a zip.
    pub folder: PathBuf,
    pub only_file: Option<PathBuf>,
    /// For files that were inside others. It is removed with this value.
    pub scratch: TempDir,
}

impl Source {
    pub fn open(
        given: &Path,
        encoding: Option<&'static Encoding>,
        remarks: &mut Remarks,
    ) -> io::Result<Self> {
        let path = given.canonicalize()?;
        let scratch = tempfile::Builder::new().prefix("zenrei-").tempdir()?;
        let mut only_file = None;

        let folder = if path.is_dir() {
            path.read_dir()?;
            path
        } else if is_zip(&path.to_string_lossy()) {
            let folder = scratch.path().canonicalize()?.join("unpacked");
            fs::create_dir(&folder)?;
            Unpacker::new(&folder, encoding, remarks).unpack(File::open(&path)?, 0)?;
            inside_wrapper(folder)?
        } else {
            only_file = Some(path.clone());
            path.parent().unwrap_or(&path).to_owned()
        };
        Ok(Self {
            folder,
            only_file,
            scratch,
        })
    }
}

/// Most zips hold one folder, which is then the source, as it would be had the user unpacked it.
fn inside_wrapper(folder: PathBuf) -> io::Result<PathBuf> {
    let entries: Vec<_> = folder.read_dir()?.collect::<Result<_, _>>()?;
    match &entries[..] {
        [only] if only.path().is_dir() => Ok(only.path()),
        _ => Ok(folder),
    }
}
