//! Typing old write-ups: what each leaves unstated, and what its text suggests for that.
//!
//! An excerpt is not stated. What any translation of a write-up states is.

pub mod apply;
pub mod edit;
mod fields;
mod suggest;

pub use fields::Field;
pub use suggest::Suggestions;

use crate::base::cache::Cache;
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::hash;
use crate::catalog::{self, Source};
use crate::sources::config::RequiredField;
use crate::sources::{self, CONTENT_FOLDER, Content, Site, SourceFile};
use crate::writeup::{Body, Writeup, split_language};
use rayon::prelude::*;
use suggest::Suggester;

/// A write-up as the review shows it.
pub struct Pending {
    /// Its path below `content/`.
    pub source: String,
    pub writeup: Writeup,
    pub body: Body,
    pub suggestions: Suggestions,
    /// What it may still state, whether or not anything is suggested for it.
    pub unstated: Vec<Field>,
    /// The site's required fields that it lacks, some of which have no suggestions.
    pub missing: Vec<RequiredField>,
    /// Of the bytes that were read.
    pub file_hash: u64,
}

impl Pending {
    pub fn needs_review(&self, site: &Site) -> bool {
        let is_note = self.writeup.facts.is_note();
        !self.missing.is_empty()
            || fields::need_review(&self.unstated, is_note, &site.config.required)
    }
}

/// The write-ups that leave something unstated, drafts too, in order of name.
pub fn pending(site: &Site) -> Result<Vec<Pending>, Diagnostic> {
    Ok(survey(site)?.pending)
}

pub struct Survey {
    pub pending: Vec<Pending>,
    /// Why the files that could not be read are left out.
    pub unread: Vec<Diagnostic>,
}

pub fn survey(site: &Site) -> Result<Survey, Diagnostic> {
    let content = Content::scan(&site.root, &site.config.secrets.allow)?;
    let suggester = Suggester::new(site, &content.writeups);

    let files: Vec<&SourceFile> = content.writeups.iter().collect();
    let mut survey = read_files(&files, &suggester, site);
    survey.pending.retain(|page| page.needs_review(site));
    Ok(survey)
}

/// One write-up as it is now, even if it leaves nothing unstated.
pub fn read(site: &Site, source: &str) -> Result<Pending, Diagnostic> {
    let content = Content::scan(&site.root, &site.config.secrets.allow)?;
    let suggester = Suggester::new(site, &content.writeups);

    let namesakes = namesakes(&content, source);
    let Survey { pending, unread } = read_files(&namesakes, &suggester, site);
    if let Some(page) = pending.into_iter().find(|page| page.source == source) {
        return Ok(page);
    }

    let file = format!("{CONTENT_FOLDER}/{source}");
    let reason = unread.into_iter().find(|problem| problem.file == file);
    Err(reason.unwrap_or_else(|| Diagnostic::new(Problem::File, file, "there is no such write-up")))
}

/// A write-up's file, and those that may be its translations.
pub(crate) fn namesakes<'a>(content: &'a Content, source: &str) -> Vec<&'a SourceFile> {
    let stem = split_language(source).0;
    let mut files: Vec<&SourceFile> = content.writeups.iter().collect();
    files.retain(|file| split_language(&file.name).0 == stem);
    files
}

fn read_files(files: &[&SourceFile], suggester: &Suggester, site: &Site) -> Survey {
    // This holds the bodies in memory, and writes nothing.
    let cache = Cache::read_only(&site.root);
    let results: Vec<_> = files
        .par_iter()
        .map(|file| read_file(file, &cache, site))
        .collect();

    let mut sources = Vec::new();
    let mut unread = Vec::new();
    for result in results {
        match result {
            Ok(source) => sources.push(source),
            Err(problem) => unread.push(problem),
        }
    }

    let mut pending: Vec<Pending> = catalog::group_translations(sources)
        .into_par_iter()
        .flat_map_iter(|versions| with_suggestions(versions, &cache, suggester, site))
        .collect();
    pending.sort_by(|a, b| a.source.cmp(&b.source));
    Survey { pending, unread }
}

pub(crate) fn read_file(
    file: &SourceFile,
    cache: &Cache,
    site: &Site,
) -> Result<Source, Diagnostic> {
    let shown = format!("{CONTENT_FOLDER}/{}", file.name);
    let bytes = sources::read_bytes(&file.path, &shown)?;
    source_of(&file.name, &bytes, cache, site)
}

/// The body's key is the hash of the file.
fn source_of(name: &str, bytes: &[u8], cache: &Cache, site: &Site) -> Result<Source, Diagnostic> {
    let shown = format!("{CONTENT_FOLDER}/{name}");
    let (writeup, body) = Writeup::read(name, sources::decode(bytes, &shown)?, site);
    Ok(Source {
        name: name.into(),
        writeup,
        body: cache.store(hash::of_bytes(bytes), &body),
    })
}

/// `versions` are a write-up and its translations, the original first.
fn with_suggestions(
    versions: Vec<Source>,
    cache: &Cache,
    suggester: &Suggester,
    site: &Site,
) -> Vec<Pending> {
    let writeups: Vec<&Writeup> = versions.iter().map(|source| &source.writeup).collect();
    let mut unstated = fields::unstated(&writeups);
    let mut missing = fields::missing(&writeups, &site.config.required);

    let mut pages = Vec::new();
    for source in versions {
        let mut page = Pending {
            source: source.name,
            writeup: source.writeup,
            body: cache.fetch(&source.body).expect("it is in memory"),
            suggestions: Suggestions::default(),
            unstated: unstated.clone(),
            missing: std::mem::take(&mut missing),
            file_hash: source.body.key,
        };
        page.suggestions = suggester.suggest(&page);
        pages.push(page);

        // Facts are asked of the original alone, so that no two versions come to disagree.
        unstated.retain(|field| matches!(field, Field::Summary(_)));
    }
    pages
}
