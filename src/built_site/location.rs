//! Where a built site is.

use std::ffi::OsStr;
use std::path::PathBuf;

#[derive(Clone)]
pub enum Location {
    Folder(PathBuf),
}

impl Location {
    pub fn resolve(given: Option<&OsStr>) -> anyhow::Result<Self> {
        Ok(Self::Folder(given.unwrap_or("public".as_ref()).into()))
    }
}
