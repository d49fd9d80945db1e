//! What a build produces, before any of it is made.

pub mod offline;

use crate::base::cache::CacheMiss;
use crate::base::diagnostic::Diagnostic;
use crate::base::hash;
use crate::base::paths::OutputPath;
use serde::Serialize;

pub struct OutputFile {
    pub path: OutputPath,
    pub bytes: Vec<u8>,
    /// For an encrypted file, the path that readers know it by.
    pub plain_path: Option<OutputPath>,
}

impl OutputFile {
    pub fn new(path: OutputPath, bytes: Vec<u8>) -> Self {
        Self {
            path,
            bytes,
            plain_path: None,
        }
    }
}

type Make<'a> = dyn Fn() -> Result<Vec<OutputFile>, Failure> + Send + Sync + 'a;

/// Some files, made only if the last build did not leave them. Few are in memory at once.
pub struct Artifact<'a> {
    /// The hash of everything that the files and their paths depend on.
    pub key: u64,
    pub make: Box<Make<'a>>,
}

/// Why a stage could not finish.
#[derive(Debug)]
pub enum Failure {
    Problems(Vec<Diagnostic>),
    /// Nothing is wrong with the site, and the build starts over without the cache.
    CacheMiss,
}

impl<'a> Artifact<'a> {
    /// One file, whose bytes depend on `inputs` alone.
    pub fn file(
        path: OutputPath,
        inputs: &impl Serialize,
        make: impl Fn() -> Result<Vec<u8>, Failure> + Send + Sync + 'a,
    ) -> Self {
        Self {
            key: hash::of(&(&path, inputs)),
            make: Box::new(move || Ok(vec![OutputFile::new(path.clone(), make()?)])),
        }
    }

    /// One file, whose bytes are known already.
    pub fn ready(path: OutputPath, bytes: impl AsRef<[u8]> + Send + Sync + 'a) -> Self {
        let content_hash = hash::of_bytes(bytes.as_ref());
        Self::file(path, &content_hash, move || Ok(bytes.as_ref().to_vec()))
    }

    /// The same files, readable by a page opened from disk if `wanted`.
    pub fn offline_if(self, wanted: bool) -> Self {
        if !wanted {
            return self;
        }

        Self {
            key: hash::of(&(self.key, offline::SUFFIX)),
            make: Box::new(move || {
                let files = (self.make)()?;
                Ok(files.into_iter().map(offline::wrap).collect())
            }),
        }
    }
}

impl From<Diagnostic> for Failure {
    fn from(problem: Diagnostic) -> Self {
        Self::Problems(vec![problem])
    }
}

impl From<CacheMiss> for Failure {
    fn from(_: CacheMiss) -> Self {
        Self::CacheMiss
    }
}
