//! The files of a site's index: fetched together, unpacked, checked and kept.

use super::cache::Cache;
use super::host::MAX_CONNECTIONS;
use super::source::{Failure, Freshness, Source};
use super::unlocking;
use crate::base::artifact::offline;
use crate::base::gzip::inflated;
use crate::base::paths::OutputPath;
use crate::encryption::{Keys, Passphrase};
use crate::index;
use anyhow::{Error, anyhow};
use std::io::{self, ErrorKind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;
use zenrei_search::Searcher;
use zenrei_search::format::{Directory, MAGIC, MANIFEST_FILE, Manifest, ShardEntry};

pub struct IndexFiles {
    pub source: Source,
    cache: Option<Cache>,
    /// A site that was built with `--offline` has each file wrapped in a script.
    is_wrapped: bool,
    /// For an encrypted site. The cache keeps its files as they come, encrypted.
    keys: Option<Keys>,
}

/// A file that a searcher asked for and did not get.
pub struct Unloaded {
    pub error: Error,
    /// It is gone or wrong, as it would be after a new deployment.
    pub may_be_replaced: bool,
}

impl IndexFiles {
    pub fn new(source: Source) -> Self {
        let cache = match &source {
            Source::Folder(_) => None,
            Source::Host(host) => Cache::of_site(host.root()),
        };
        Self {
            source,
            cache,
            is_wrapped: false,
            keys: None,
        }
    }

    /// With a passphrase at hand, looking for a plain index first would only waste round trips.
    pub fn unlock_if_expected(&mut self) -> anyhow::Result<()> {
        if matches!(Passphrase::from_environment(), Ok(Some(_))) {
            self.follow_keys()?;
        }
        Ok(())
    }

    /// Returns whether the keys are others than before. A site may start or cease to be encrypted.
    fn follow_keys(&mut self) -> anyhow::Result<bool> {
        let key_file = unlocking::key_file_of(&self.source)?;
        if key_file.as_ref() == self.keys.as_ref().map(|keys| &keys.key_file) {
            return Ok(false);
        }

        let keys = key_file.map(|key_file| unlocking::unlock(&key_file, &self.source));
        self.keys = keys.transpose()?;
        self.is_wrapped = false;
        Ok(true)
    }

    /// Any file of the site, as it is now.
    pub fn read(&self, path: &OutputPath) -> anyhow::Result<Vec<u8>> {
        let bytes = self.get_stored(path, Freshness::Latest)?;
        self.decrypted(path, bytes)
            .map_err(|_| anyhow!("it is damaged"))
    }

    /// The inflated manifest, as the site has it now.
    pub fn manifest(&mut self) -> anyhow::Result<Vec<u8>> {
        let mut result = self.get(MANIFEST_FILE, self.is_wrapped, Freshness::Latest);
        if matches!(result, Err(Failure::Absent(_)))
            && let Ok(bytes) = self.get(MANIFEST_FILE, !self.is_wrapped, Freshness::Latest)
        {
            self.is_wrapped = !self.is_wrapped;
            result = Ok(bytes);
        }
        if matches!(result, Err(Failure::Absent(_))) && self.follow_keys()? {
            result = self.get(MANIFEST_FILE, self.is_wrapped, Freshness::Latest);
        }

        let source = &self.source;
        match (result, source) {
            (Ok(bytes), _) => self
                .unpacked(MANIFEST_FILE, bytes)
                .map_err(|error| self.unusable(MANIFEST_FILE, &error)),
            (Err(Failure::Absent(_)), _) if self.keys.is_some() => Err(anyhow!(
                "{source} is an encrypted site that lacks some of its files; publish it again"
            )),
            (Err(Failure::Absent(_)), Source::Folder(_)) => Err(anyhow!(
                "{source} is not a built site; run `zenrei build`, or give `--site` its output or \
                 its address, with https://"
            )),
            (Err(Failure::Absent(reason)), Source::Host(_)) => Err(anyhow!(
                "found no zenrei site at {source}: {}: {reason}",
                path_of(MANIFEST_FILE).as_str()
            )),
            (Err(failure), _) => Err(self.unreadable(MANIFEST_FILE, &failure)),
        }
    }

    /// A searcher with nothing loaded yet. Files of any other version leave the cache.
    pub fn searcher(&self, manifest: &[u8]) -> anyhow::Result<Searcher> {
        let Ok(searcher) = Searcher::open(manifest, index::normalize) else {
            return Err(self.refused_manifest(manifest));
        };

        if let Some(cache) = &self.cache {
            let manifest = searcher.manifest();
            cache.prune(manifest, &self.known_shards(manifest, cache));
        }
        Ok(searcher)
    }

    /// What the manifest lists, and what those of its directories list that the cache has.
    fn known_shards(&self, manifest: &Manifest, cache: &Cache) -> Vec<String> {
        let mut names = Vec::new();
        for entry in &manifest.terms.0 {
            let name = entry.file();
            if manifest.has_directories
                && let Some(kept) = cache.get(&name)
                && let Ok(bytes) = self.unpacked(&name, kept)
                && let Some(directory) = Directory::decode(&bytes)
            {
                names.extend(directory.0.iter().map(ShardEntry::file));
            }
            names.push(name);
        }
        names
    }

    pub fn load(&mut self, names: &[String], searcher: &mut Searcher) -> Result<(), Unloaded> {
        let mut lacking = Vec::new();
        for name in names {
            let kept = self.cache.as_ref().and_then(|cache| cache.get(name));
            if kept.is_none_or(|bytes| self.give(searcher, name, bytes).is_err()) {
                lacking.push(name.as_str());
            }
        }

        for (name, result) in self.get_all(&lacking) {
            let bytes = result.map_err(|failure| Unloaded {
                error: self.unreadable(name, &failure),
                may_be_replaced: matches!(failure, Failure::Absent(_)),
            })?;
            self.give(searcher, name, bytes.clone())
                .map_err(|error| Unloaded {
                    error: self.unusable(name, &error),
                    may_be_replaced: true,
                })?;

            if let Some(cache) = &mut self.cache {
                cache.put(name, &bytes);
            }
        }
        Ok(())
    }

    /// In any order. After a failure no more are asked for, so time-outs do not add up.
    fn get_all<'a>(&self, names: &[&'a str]) -> Vec<(&'a str, Result<Vec<u8>, Failure>)> {
        let next = AtomicUsize::new(0);
        let (sender, results) = mpsc::channel();
        let work = || {
            while let Some(&name) = names.get(next.fetch_add(1, Ordering::Relaxed)) {
                let result = self.get(name, self.is_wrapped, Freshness::Any);
                if result.is_err() {
                    next.store(names.len(), Ordering::Relaxed);
                }
                sender.send((name, result)).ok();
            }
        };

        let workers = match self.source {
            Source::Folder(_) => 1,
            Source::Host(_) => names.len().min(MAX_CONNECTIONS),
        };
        thread::scope(|scope| {
            // This thread works too, so it does no harm if the system refuses to start another.
            for _ in 1..workers {
                thread::Builder::new().spawn_scoped(scope, work).ok();
            }
            work();
        });
        results.try_iter().collect()
    }

    fn get(&self, name: &str, is_wrapped: bool, freshness: Freshness) -> Result<Vec<u8>, Failure> {
        let suffix = if is_wrapped { offline::SUFFIX } else { "" };
        let path = path_of(&format!("{name}{suffix}"));
        self.get_stored(&path, freshness)
    }

    fn get_stored(&self, path: &OutputPath, freshness: Freshness) -> Result<Vec<u8>, Failure> {
        match &self.keys {
            Some(keys) => self.source.get(&keys.name(path), freshness),
            None => self.source.get(path, freshness),
        }
    }

    fn decrypted(&self, path: &OutputPath, bytes: Vec<u8>) -> io::Result<Vec<u8>> {
        match &self.keys {
            Some(keys) => keys.open(path, bytes),
            None => Ok(bytes),
        }
    }

    /// From the bytes that the site has to those that a searcher takes.
    fn unpacked(&self, name: &str, bytes: Vec<u8>) -> io::Result<Vec<u8>> {
        let bytes = self.decrypted(&path_of(name), bytes)?;
        inflated(offline::unwrap(&bytes).unwrap_or(bytes))
    }

    fn give(&self, searcher: &mut Searcher, name: &str, bytes: Vec<u8>) -> io::Result<()> {
        let result = searcher.load(name, self.unpacked(name, bytes)?);
        result.map_err(|_| ErrorKind::InvalidData.into())
    }

    fn refused_manifest(&self, manifest: &[u8]) -> Error {
        let (_digit, family) = MAGIC.split_last().expect("it ends with the version");
        if manifest.starts_with(family) && !manifest.starts_with(MAGIC) {
            return anyhow!(
                "the index of {} is from another version of zenrei; \
                 search with the version that built it, or run `zenrei build` again",
                self.source
            );
        }
        self.unusable(MANIFEST_FILE, &ErrorKind::InvalidData.into())
    }

    fn unreadable(&self, name: &str, failure: &Failure) -> Error {
        let path = path_of(name);
        let message = format!("cannot read {} of {}", path.as_str(), self.source);
        match (failure, &self.source) {
            (Failure::Absent(_), Source::Folder(_)) => {
                anyhow!("{message}: {failure}; run `zenrei build` again")
            }
            _ => anyhow!("{message}: {failure}"),
        }
    }

    fn unusable(&self, name: &str, error: &io::Error) -> Error {
        if error.kind() == ErrorKind::FileTooLarge {
            return self.unreadable(name, &Failure::Unavailable(error.to_string()));
        }

        let advice = match self.source {
            Source::Folder(_) => "run `zenrei build` again",
            Source::Host(_) => "if the site is being deployed, try again when that is done",
        };
        let path = path_of(name);
        anyhow!(
            "{} of {} is damaged, or is no file of this index; {advice}",
            path.as_str(),
            self.source
        )
    }
}

fn path_of(name: &str) -> OutputPath {
    OutputPath::new(&format!("{}/{name}", index::FOLDER))
}
