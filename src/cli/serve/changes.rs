//! Noticing that a site's sources have changed.

use crate::base::paths::with_slashes;
use crate::report::printable;
use crate::sources::config::CONFIG_FILE;
use crate::sources::{SOURCE_FOLDERS, STATIC_FOLDER, is_ignored_in};
use anstream::eprintln;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvError};
use std::time::Duration;

/// Editors save in several steps, which come closer together than this.
const QUIET: Duration = Duration::from_millis(8);

pub struct SourceWatcher {
    root: PathBuf,
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
}

impl SourceWatcher {
    /// `root` is absolute and without links, as the system's events name it.
    pub fn start(root: &Path) -> notify::Result<Self> {
        let (sender, events) = mpsc::channel();
        let mut watcher = notify::recommended_watcher(sender)?;
        // Not all that is below it, which may be a whole repository.
        watcher.watch(root, RecursiveMode::NonRecursive)?;

        let mut sources = Self {
            root: root.to_owned(),
            watcher,
            events,
        };
        sources.watch_folders();
        Ok(sources)
    }

    /// Returns once something that a build reads may have changed. Fails if watching has ended.
    pub fn wait_for_change(&mut self) -> Result<(), RecvError> {
        loop {
            let events = self.next_burst()?;
            let changed: Vec<&PathBuf> = events
                .iter()
                .filter(|event| !matches!(event.kind, EventKind::Access(_)))
                .flat_map(|event| &event.paths)
                .filter(|path| self.is_source(path))
                .collect();

            // A checkout of another branch can overflow the system's queue of events.
            let missed_some = events.iter().any(Event::need_rescan);
            let is_at_top = changed.iter().any(|path| path.parent() == Some(&self.root));
            if missed_some || is_at_top {
                self.watch_folders();
            }

            if missed_some || !changed.is_empty() {
                return Ok(());
            }
        }
    }

    /// Waits for an event, and then takes all that follow until it is [`QUIET`].
    fn next_burst(&self) -> Result<Vec<Event>, RecvError> {
        let mut results = vec![self.events.recv()?];
        while let Ok(result) = self.events.recv_timeout(QUIET) {
            results.push(result);
        }
        Ok(results.into_iter().filter_map(Result::ok).collect())
    }

    /// Those that do not exist yet are watched once they appear.
    fn watch_folders(&mut self) {
        for name in SOURCE_FOLDERS {
            let folder = self.root.join(name);
            if folder.is_dir()
                && let Err(error) = self.watcher.watch(&folder, RecursiveMode::Recursive)
            {
                let message = format!("Changes in {name}/ will go unnoticed: {error}");
                eprintln!("{}", printable(&message));
            }
        }
    }

    fn is_source(&self, path: &Path) -> bool {
        let Ok(inside) = path.strip_prefix(&self.root) else {
            // A source folder may be a link, and some systems report where it leads. It could be
            // any of them, so the rules of the one that ignores least apply.
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            return !is_ignored_in(STATIC_FOLDER, &name);
        };

        let inside = with_slashes(inside);
        let (top, below) = inside.split_once('/').unwrap_or((&inside, ""));
        top == CONFIG_FILE || SOURCE_FOLDERS.contains(&top) && !is_ignored_in(top, below)
    }
}
