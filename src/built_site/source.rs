//! The one place that gets the bytes of a built site's file, from a folder or from a host.

use super::host::Host;
use super::location::Location;
use crate::base::paths::OutputPath;
use std::fmt;
use std::io::{self, ErrorKind};
use std::path::PathBuf;

pub enum Source {
    Folder(PathBuf),
    Host(Box<Host>),
}

/// Why a file was not read, in words for the user.
#[derive(Debug)]
pub enum Failure {
    /// The site may have no such file. Hosts say so in many ways, some of them like a sign-in.
    Absent(String),
    /// Asking for another file would fare no better.
    Unavailable(String),
}

/// Whether a cache on the way to the host may answer.
#[derive(Clone, Copy, PartialEq)]
pub enum Freshness {
    Latest,
    /// For a file that is named by its content.
    Any,
}

impl Source {
    pub fn new(location: &Location) -> Self {
        match location {
            Location::Folder(folder) => Self::Folder(folder.clone()),
            Location::Address(address) => Self::Host(Box::new(Host::new(address))),
        }
    }

    pub fn get(&self, path: &OutputPath, freshness: Freshness) -> Result<Vec<u8>, Failure> {
        match self {
            Self::Host(host) => host.get(path, freshness),
            Self::Folder(folder) => Ok(std::fs::read(folder.join(path.as_str()))?),
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Folder(folder) => folder.display().fmt(formatter),
            Self::Host(host) => host.root().fmt(formatter),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => Self::Absent("no such file".into()),
            _ => Self::Unavailable(error.to_string()),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (Self::Absent(reason) | Self::Unavailable(reason)) = self;
        formatter.write_str(reason)
    }
}

impl std::error::Error for Failure {}
