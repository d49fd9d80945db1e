//! One build, from the site's folder to its output. `build`, `check` and `serve` all run it.

use crate::base::artifact::Failure;
use crate::base::cache::{CACHE_FOLDER, Cache, PROGRAM};
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::paths::OutputPath;
use crate::base::{hash, memory};
use crate::catalog::{Catalog, Source};
use crate::encryption::Keys;
use crate::index::{Glossary, Index};
use crate::pages::{self, Theme, loader};
use crate::publish::{self, Destination};
use crate::related;
use crate::sources::config::{WebUrl, unknown_folders};
use crate::sources::{self, CONTENT_FOLDER, Content, Site, SourceFile};
use crate::writeup::{Writeup, markdown};
use indicatif::ProgressBar;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex};

const CACHED_WRITEUPS: &str = "writeups";
/// Write-ups differ much in size, so threads take few at a time.
const WRITEUPS_PER_TASK: usize = 4;

#[derive(Clone, Default)]
pub struct Options {
    /// `None` makes everything and writes nothing, not even the cache.
    pub out: Option<PathBuf>,
    pub base_url: Option<WebUrl>,
    pub drafts: bool,
    pub offline: bool,
    /// `None` leaves it to the site's settings.
    pub encrypt: Option<bool>,
}

#[derive(Default)]
pub struct Outcome {
    pub problems: Vec<Diagnostic>,
    pub page_count: usize,
    /// Each page's path below `content/`, and its path in the site.
    pub page_paths: Vec<(String, OutputPath)>,
    /// The address that the site was built for.
    pub base_url: Option<WebUrl>,
    /// The hidden write-ups that were left out, for each reason.
    pub left_out: BTreeMap<String, Vec<String>>,
    /// Files that were new or had changed.
    pub written: usize,
    pub is_encrypted: bool,
}

impl Outcome {
    pub fn failed(&self) -> bool {
        self.problems
            .iter()
            .any(|found| found.problem.stops_build())
    }
}

pub fn run(root: &Path, options: &Options, progress: &ProgressBar) -> Outcome {
    let mut outcome = Outcome::default();
    match open_and_build(root, options, progress, &mut outcome) {
        Ok(()) => {}
        Err(Failure::Problems(problems)) => outcome.problems.extend(problems),
        Err(Failure::CacheMiss) => {
            let message = "the cache cannot be read back";
            outcome
                .problems
                .push(Diagnostic::new(Problem::Output, CACHE_FOLDER, message));
        }
    }
    outcome
}

fn open_and_build(
    root: &Path,
    options: &Options,
    progress: &ProgressBar,
    outcome: &mut Outcome,
) -> Result<(), Failure> {
    // The cache needs the program's hash first of all, and opening a site uses one thread.
    rayon::spawn(|| _ = LazyLock::force(&PROGRAM));
    let site = Site::open(root).map_err(Failure::Problems)?;
    let content = Content::scan(root, &site.config.secrets.allow)?;
    let destination = options
        .out
        .as_ref()
        .map(|out| Destination::check(out, root))
        .transpose()?;
    let encrypts = destination.is_some() && options.encrypt.unwrap_or(site.config.is_encrypted());
    let keys = encrypts
        .then(|| publish::keys_for(&site.config, options.offline))
        .transpose()?;
    let cache = if destination.is_some() {
        Cache::open(root)
    } else {
        Cache::read_only(root)
    };

    let build = Build {
        site,
        content,
        destination,
        keys,
        cache,
        options,
        progress,
    };
    match build.run(outcome) {
        Err(Failure::CacheMiss) => {
            build.cache.distrust();
            build.run(outcome)
        }
        result => result,
    }
}

struct Build<'a> {
    site: Site,
    content: Content,
    destination: Option<Destination>,
    keys: Option<Keys>,
    cache: Cache,
    options: &'a Options,
    progress: &'a ProgressBar,
}

impl Build<'_> {
    fn run(&self, outcome: &mut Outcome) -> Result<(), Failure> {
        let site = &self.site;
        let ((theme, glossary), (sources, mut problems)) = rayon::join(
            || (Theme::load(site), Glossary::load(site)),
            || self.read_writeups(),
        );

        let base_url = self.options.base_url.as_ref();
        let (catalog, of_catalog) =
            Catalog::new(sources, &self.content, site, base_url, self.options.drafts);
        problems.extend(of_catalog);
        problems.extend(site.problems.clone());
        problems.extend(unknown_folders(&site.root, &site.config, &self.content));
        problems.extend(catalog.problems_in_attachments(&self.cache));
        problems.extend(theme.as_ref().err().cloned());
        problems.extend(glossary.as_ref().err().cloned());
        let pages = catalog.pages.iter();
        *outcome = Outcome {
            problems,
            page_count: catalog.pages.len(),
            page_paths: pages
                .map(|page| (page.source.clone(), page.path.clone()))
                .collect(),
            base_url: base_url.or(site.config.base_url.as_ref()).cloned(),
            left_out: catalog.left_out.clone(),
            written: 0,
            is_encrypted: self.keys.is_some(),
        };

        if let (Ok(theme), Ok(glossary)) = (theme, glossary)
            && !outcome.failed()
        {
            outcome.written = self.write(&catalog, &theme, &glossary)?;
        }
        Ok(())
    }

    /// Returns how many files were new or had changed.
    fn write(
        &self,
        catalog: &Catalog,
        theme: &Theme,
        glossary: &Glossary,
    ) -> Result<usize, Failure> {
        let Self {
            site,
            cache,
            options,
            progress,
            ..
        } = self;
        self.begin("Indexing", catalog.pages.len());
        let index = Index::build(catalog, site, glossary, cache, progress)?;
        let related = related::find(catalog, &index.signals);

        let index_version = index.version();
        let mut artifacts = Vec::new();
        for artifact in index.artifacts(cache) {
            artifacts.push(artifact.offline_if(options.offline));
        }
        artifacts.extend(pages::artifacts(pages::Inputs {
            site,
            theme,
            catalog,
            related: &related,
            cache,
            base_url: options.base_url.as_ref().or(site.config.base_url.as_ref()),
            offline: options.offline,
            index_version: &index_version,
        }));

        if let Some(keys) = &self.keys {
            artifacts.push(loader::lock_button(&site.static_files));
            let sealed = artifacts
                .into_iter()
                .map(|plain| publish::sealed(plain, keys));
            let loader = loader::plain_artifacts(&keys.key_file, &site.static_files);
            artifacts = sealed.chain(loader).collect();
        }

        self.begin("Writing", artifacts.len());
        match &self.destination {
            Some(destination) => destination.publish(&artifacts, cache, progress),
            None => publish::dry_run(&artifacts, progress).map(|()| 0),
        }
    }

    fn begin(&self, stage: &'static str, steps: usize) {
        self.progress.set_message(stage);
        self.progress.set_length(steps as u64);
        self.progress.set_position(0);
    }

    /// The write-ups, and the files that could not be read.
    fn read_writeups(&self) -> (Vec<Source>, Vec<Diagnostic>) {
        self.begin("Reading", self.content.writeups.len());
        let cached: Vec<Source> = self.cache.get(CACHED_WRITEUPS).unwrap_or_default();
        let cached_count = cached.len();
        let unused = Mutex::new(
            cached
                .into_iter()
                .map(|source| (source.body.key, source))
                .collect(),
        );

        let files = self
            .content
            .writeups
            .par_iter()
            .with_max_len(WRITEUPS_PER_TASK);
        let (sources, unreadable): (Vec<Source>, _) =
            files.partition_map(|file| match self.read(file, &unused) {
                Ok(source) => rayon::iter::Either::Left(source),
                Err(problem) => rayon::iter::Either::Right(problem),
            });

        let unused_count = unused.into_inner().expect("no holder panics").len();
        let read_count = sources.len() - (cached_count - unused_count);

        // Indexing needs the highlighter's memory. After a small edit, `serve` needs it ready instead.
        if read_count >= memory::MANY_PAGES {
            markdown::release_highlighter();
            rayon::broadcast(|_| memory::release_after(read_count));
        }
        if unused_count > 0 || read_count > 0 {
            self.cache.put(CACHED_WRITEUPS, &sources);
            self.cache
                .keep_only(sources.iter().map(|source| source.body.key));
        }
        (sources, unreadable)
    }

    /// Files are known by their bytes, since a checkout in CI gives them all new times.
    fn read(
        &self,
        file: &SourceFile,
        cached: &Mutex<FxHashMap<u64, Source>>,
    ) -> Result<Source, Diagnostic> {
        self.progress.inc(1);
        let shown = format!("{CONTENT_FOLDER}/{}", file.name);
        let bytes = sources::read_bytes(&file.path, &shown)?;
        let key = hash::of(&(&file.name, hash::of_bytes(&bytes), self.site.fingerprint));
        if let Some(source) = cached.lock().expect("no holder panics").remove(&key) {
            return Ok(source);
        }

        let (writeup, body) =
            Writeup::read(&file.name, sources::decode(&bytes, &shown)?, &self.site);
        Ok(Source {
            name: file.name.clone(),
            writeup,
            body: self.cache.store(key, &body),
        })
    }
}
