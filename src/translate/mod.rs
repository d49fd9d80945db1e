//! Starting a translation, and renewing its record of the original that it was made from.
//! The catalog is what finds that a record is out of date.

mod draft;
mod renew;

pub use draft::start;
pub use renew::{Renewal, renew};

use crate::base::cache::Cache;
use crate::base::diagnostic::Diagnostic;
use crate::catalog::{self, Source};
use crate::review::edit::{self, Refusal};
use crate::review::{namesakes, read_file};
use crate::sources::{CONTENT_FOLDER, Content, Site, SourceFile};
use anyhow::{anyhow, bail};

/// A file that a command names, with the other versions of its incident.
struct Versions<'a> {
    named: &'a SourceFile,
    original_file: &'a SourceFile,
    /// The original first.
    sources: Vec<Source>,
}

impl<'a> Versions<'a> {
    /// `typed` is a path from the site's folder, or from `content/`.
    fn find(site: &Site, content: &'a Content, typed: &str) -> anyhow::Result<Self> {
        let named = edit::find(content, typed).map_err(|refusal| refused(typed, &refusal))?;

        let cache = Cache::read_only(&site.root);
        let mut sources = Vec::new();
        for file in namesakes(content, &named.name) {
            sources.push(read_file(file, &cache, site).map_err(unreadable)?);
        }
        let sources = catalog::group_translations(sources)
            .into_iter()
            .find(|group| group.iter().any(|source| source.name == named.name))
            .expect("every file is in a group");

        let original = &sources[0];
        if original.writeup.version.original_digest.is_some() {
            bail!(
                "{} is a translation, but its original is not beside it; \
                 `zenrei check --drafts` says what to do",
                shown(&named.name)
            );
        }
        // What cannot be read would be missing from the digest.
        let mut problems = original.writeup.problems.iter();
        if let Some(found) = problems.find(|found| found.problem.stops_build()) {
            return Err(unreadable(found.clone()));
        }

        Ok(Self {
            named,
            original_file: edit::find(content, &original.name)?,
            sources,
        })
    }

    fn original(&self) -> &Source {
        &self.sources[0]
    }

    fn is_original_named(&self) -> bool {
        self.named.name == self.original().name
    }
}

fn scan(site: &Site) -> anyhow::Result<Content> {
    Content::scan(&site.root, &site.config.secrets.allow)
        .map_err(|problem| anyhow!("{}: {}", problem.file, problem.message))
}

fn shown(source: &str) -> String {
    format!("{CONTENT_FOLDER}/{source}")
}

fn unreadable(problem: Diagnostic) -> anyhow::Error {
    anyhow!(
        "{}: {}; mend that first, where `zenrei check --drafts` shows",
        problem.file,
        problem.message
    )
}

fn refused(file: &str, refusal: &Refusal) -> anyhow::Error {
    anyhow!("{file}: {refusal}")
}
