//! Replacing and removing files that another program may have open.
//!
//! Windows refuses both while a reader has the file open without sharing the right to delete it.
//! Virus scanners, indexers and web servers do that, and let go again in a moment.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, thread};
use tempfile::NamedTempFile;

pub const IN_USE_HINT: &str = "close any program that has it open, and check its permissions";

const MAX_WAIT: Duration = Duration::from_secs(3);
const PAUSE: Duration = Duration::from_millis(20);

const ERROR_ACCESS_DENIED: i32 = 5;
const ERROR_SHARING_VIOLATION: i32 = 32;

/// Replaces `to`, if it exists, in one step.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    retry_while_in_use(|| fs::rename(from, to))
}

/// As [`rename`]. If that fails, the temporary file is removed.
pub fn persist(file: NamedTempFile, to: &Path) -> io::Result<()> {
    let (_, from) = file.keep()?;
    let result = rename(&from, to);
    if result.is_err() {
        fs::remove_file(from).ok();
    }
    result
}

/// Does nothing if the name is a folder's, lies below a file, or is nobody's.
pub fn remove_if_file(path: &Path) -> io::Result<()> {
    // Only Linux has a distinct error for a folder. The others say that permission is denied.
    if path.symlink_metadata().is_ok_and(|found| found.is_dir()) {
        return Ok(());
    }

    match retry_while_in_use(|| fs::remove_file(path)) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(())
        }
        result => result,
    }
}

fn retry_while_in_use(operation: impl Fn() -> io::Result<()>) -> io::Result<()> {
    let started = Instant::now();
    loop {
        match operation() {
            Err(error) if may_be_in_use(&error) && started.elapsed() < MAX_WAIT => {
                thread::sleep(PAUSE);
            }
            result => return result,
        }
    }
}

/// Windows gives one code both for a target that is open and for a lack of permission.
pub fn may_be_in_use(error: &io::Error) -> bool {
    cfg!(windows)
        && matches!(
            error.raw_os_error(),
            Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION)
        )
}
