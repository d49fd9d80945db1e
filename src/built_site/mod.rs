//! Searching a built site, in a folder or at an address. This loads the files that a searcher asks
//! for, as the search page's script does in the browser.
//!
//! Every byte comes through [`Source::get`]. The manifest always comes from the site itself, so
//! an answer is of the deployment that was there at the last `open` or `refresh`, or a later one.

mod cache;
mod credentials;
mod filters;
mod host;
mod index_files;
mod location;
mod request;
mod source;
mod unlocking;

pub use filters::Filters;
pub use location::Location;
pub use request::request_for;

use crate::base::paths::OutputPath;
use anyhow::{Context, bail};
use index_files::IndexFiles;
use source::Source;
use zenrei_search::{Answer, Facet, MAX_QUERY_BYTES, Request, Searcher, Unanswered};

const MEBIBYTE: usize = 1 << 20;

/// How many new deployments one search follows before it gives up.
const MAX_RESTARTS: usize = 3;

pub struct BuiltSite {
    files: IndexFiles,
    /// What `searcher` was opened with.
    manifest: Vec<u8>,
    searcher: Searcher,
}

impl BuiltSite {
    pub fn open(location: &Location) -> anyhow::Result<Self> {
        let mut files = IndexFiles::new(Source::new(location));
        files.unlock_if_expected()?;
        let manifest = files.manifest()?;
        let searcher = files.searcher(&manifest)?;
        Ok(Self {
            files,
            manifest,
            searcher,
        })
    }

    /// Asks for the manifest again, and moves to a new deployment if there is one. Otherwise all
    /// that is loaded stays.
    pub fn refresh(&mut self) -> anyhow::Result<()> {
        let manifest = self.files.manifest()?;
        if manifest != self.manifest {
            self.searcher = self.files.searcher(&manifest)?;
            self.manifest = manifest;
        }
        Ok(())
    }

    /// The hits' addresses are from the site's root. See [`link`](Self::link).
    pub fn search(&mut self, request: &Request) -> anyhow::Result<Answer> {
        let mut restarts = 0;
        loop {
            let names = match self.searcher.search(request) {
                Ok(mut answer) => {
                    answer.alert = request.alert.clone();
                    return Ok(answer);
                }
                Err(Unanswered::Missing(names)) => names,
                Err(Unanswered::TooLong) => {
                    let limit = MAX_QUERY_BYTES / MEBIBYTE;
                    bail!("the query is larger than the limit of {limit} MiB");
                }
            };

            if let Err(unloaded) = self.files.load(&names, &mut self.searcher) {
                let may_restart = unloaded.may_be_replaced && restarts < MAX_RESTARTS;
                if !may_restart || !self.follow_deployment()? {
                    return Err(unloaded.error);
                }
                restarts += 1;
            }
        }
    }

    /// The facet of the site's own field that has this name or label, if it can be filtered by.
    pub fn own_facet(&self, typed: &str) -> Option<Facet> {
        let name = self.searcher.manifest().own_facet(typed)?;
        Some(Facet::Own(name.into()))
    }

    pub fn own_facet_names(&self) -> Vec<&str> {
        self.searcher.manifest().own_facet_names().collect()
    }

    /// Whether there was a new one.
    fn follow_deployment(&mut self) -> anyhow::Result<bool> {
        let before = self.manifest.clone();
        self.refresh()?;
        Ok(self.manifest != before)
    }

    /// A file as it is now. `path` is from the site's root, and is not percent-encoded.
    pub fn read(&self, path: &str) -> anyhow::Result<Vec<u8>> {
        let source = &self.files.source;
        let inside = OutputPath::new(path);
        if path.is_empty() || inside.as_str() != path {
            bail!("{path} is not a file of the site");
        }

        let bytes = self.files.read(&inside);
        bytes.with_context(|| format!("cannot read {path} of {source}"))
    }

    /// The whole link for a site at an address. A folder has none, so `url` stays as it is.
    pub fn link(&self, url: &str) -> String {
        match &self.files.source {
            Source::Folder(_) => url.into(),
            Source::Host(host) => format!("{}{url}", host.root()),
        }
    }

    /// Turns each address in the answer into its [`link`](Self::link).
    pub fn link_hits(&self, answer: &mut Answer) {
        for hit in &mut answer.hits {
            let details = &mut hit.details;
            details.url = self.link(&details.url);
            details.excerpt_urls = details
                .excerpt_urls
                .map(|url| url.as_deref().map(|url| self.link(url)));
        }
    }
}
