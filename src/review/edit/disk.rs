//! Replacing a file in one step, so that it is whole whenever the program is stopped.

use super::{Fault, Refusal};
use crate::base::files;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use tempfile::NamedTempFile;

/// Renaming over a read-only file would work, but somebody meant it to stay as it is.
pub fn check_writable(path: &Path) -> Result<(), Refusal> {
    let metadata = path.metadata().map_err(unwritable)?;
    if metadata.permissions().readonly() {
        return Err(Fault::new("the file is read-only", "make it writable").into());
    }
    Ok(())
}

/// Puts `bytes` in the file, if it still holds `expected`.
pub fn replace(path: &Path, expected: &[u8], bytes: &[u8]) -> Result<(), Refusal> {
    check_unchanged(path, expected)?;
    if bytes == expected {
        return Ok(());
    }

    let staged = stage(path, bytes).map_err(unwritable)?;
    // Waiting for the disk takes long enough for an editor to save meanwhile.
    check_unchanged(path, expected)?;
    files::persist(staged, path).map_err(unwritable)
}

fn check_unchanged(path: &Path, expected: &[u8]) -> Result<(), Refusal> {
    match fs::read(path) {
        Ok(bytes) if bytes == expected => Ok(()),
        Err(error) if error.kind() != ErrorKind::NotFound => Err(unwritable(error)),
        _ => Err(Refusal::Changed),
    }
}

/// The new file, beside the old. Its name starts with a dot, so a build passes it over.
fn stage(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let metadata = path.metadata()?;
    let mut staged = NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
    staged.write_all(bytes)?;

    // Only root may give a file away, as it must in a container. Others can keep the group.
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        fchown(staged.as_file(), None, Some(metadata.gid())).ok();
        fchown(staged.as_file(), Some(metadata.uid()), None).ok();
    }
    staged.as_file().set_permissions(metadata.permissions())?;
    staged.as_file().sync_all()?;
    Ok(staged)
}

fn unwritable(error: io::Error) -> Refusal {
    if files::may_be_in_use(&error) {
        let message = "cannot write the file: it is in use, or permission is denied";
        return Fault::new(message, files::IN_USE_HINT).into();
    }

    let message = format!("cannot write the file: {}", error.kind());
    Fault::new(message, "check its folder's permissions and free space").into()
}
