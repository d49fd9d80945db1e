//! Searching a built site. This loads the files that a searcher asks for, as the search page's
//! script does in the browser.

mod filters;
mod location;
mod request;

pub use filters::Filters;
pub use location::Location;
pub use request::request_for;

use crate::base::artifact::offline;
use crate::index;
use anyhow::{Context, anyhow, bail};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use zenrei_search::format::MANIFEST_FILE;
use zenrei_search::{Answer, MAX_QUERY_BYTES, Request, Searcher, Unanswered};

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
const MEBIBYTE: usize = 1 << 20;

pub struct BuiltSite {
    root: PathBuf,
    /// The folder of the index.
    folder: PathBuf,
    searcher: Searcher,
}

impl BuiltSite {
    pub fn open(location: &Location) -> anyhow::Result<Self> {
        let Location::Folder(out) = location;
        let folder = out.join(index::FOLDER);
        let manifest = read(&folder, MANIFEST_FILE).with_context(|| {
            let out = out.display();
            format!(
                "{out} is not a built site; run `zenrei build`, or name its output with `--site`"
            )
        })?;

        let searcher =
            Searcher::open(&manifest, index::normalize).map_err(|_| damaged(MANIFEST_FILE))?;
        Ok(Self {
            root: out.clone(),
            folder,
            searcher,
        })
    }

    /// Asks for the manifest again, and moves to a new deployment if there is one.
    pub fn refresh(&mut self) -> anyhow::Result<()> {
        *self = Self::open(&Location::Folder(self.root.clone()))?;
        Ok(())
    }

    /// A file as it is now. `path` is from the site's root, and is not percent-encoded.
    pub fn read(&self, path: &str) -> anyhow::Result<Vec<u8>> {
        if path
            .split(['/', '\\'])
            .any(|part| matches!(part, "" | ".."))
        {
            bail!("{path} is not a file of the site");
        }
        std::fs::read(self.root.join(path)).with_context(|| format!("cannot read {path}"))
    }

    /// The whole link for a site at an address. A folder has none, so `url` stays as it is.
    pub fn link(&self, url: &str) -> String {
        url.into()
    }

    pub fn search(&mut self, request: &Request) -> anyhow::Result<Answer> {
        loop {
            match self.searcher.search(request) {
                Ok(answer) => return Ok(answer),
                Err(Unanswered::Missing(names)) => self.load(&names)?,
                Err(Unanswered::TooLong) => {
                    let limit = MAX_QUERY_BYTES / MEBIBYTE;
                    bail!("the query is larger than the limit of {limit} MiB");
                }
            }
        }
    }

    fn load(&mut self, names: &[String]) -> anyhow::Result<()> {
        for name in names {
            let bytes = read(&self.folder, name).with_context(|| damaged(name))?;
            self.searcher.load(name, bytes).map_err(|_| damaged(name))?;
        }
        Ok(())
    }
}

fn damaged(name: &str) -> anyhow::Error {
    anyhow!(
        "the index file {name} is missing, damaged or from another version; \
         run `zenrei build` again"
    )
}

/// The inflated bytes of a file of the index.
fn read(folder: &Path, name: &str) -> io::Result<Vec<u8>> {
    match std::fs::read(folder.join(name)) {
        Ok(bytes) => inflated(bytes),
        Err(error) => inflated(read_offline(folder, name).ok_or(error)?),
    }
}

/// A site that was built with `--offline` has each file wrapped in a script.
fn read_offline(folder: &Path, name: &str) -> Option<Vec<u8>> {
    let script = std::fs::read(folder.join(format!("{name}{}", offline::SUFFIX))).ok()?;
    offline::unwrap(&script)
}

/// Shards are not gzipped, and the other files are.
pub(crate) fn inflated(bytes: Vec<u8>) -> io::Result<Vec<u8>> {
    if !bytes.starts_with(&GZIP_MAGIC) {
        return Ok(bytes);
    }

    let mut inflated = Vec::new();
    flate2::read::GzDecoder::new(&bytes[..]).read_to_end(&mut inflated)?;
    Ok(inflated)
}
