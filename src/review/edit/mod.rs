//! Changing some keys of a write-up's front matter, and nothing else in its file.
//!
//! [`merge`] works out what the front matter should hold, and [`yaml`] or [`toml`] rewrites the
//! lines that differ. The build's own reader then reads the result. Unless it finds just what was
//! meant, with no new problem and the same body, the edit is refused. So is one whose
//! [`consequences`] would fail `check`.
//!
//! The text that is edited is never masked, so a credential stays as its author wrote it.

mod comments;
mod consequences;
mod disk;
mod encoding;
mod implied_kinds;
mod merge;
mod refusal;
mod rewrite;
mod scalars;
mod toml;
mod yaml;

pub use consequences::new_faults;
pub use refusal::{Fault, Refusal};
pub use yaml::as_yaml;

use super::namesakes;
use crate::base::hash;
use crate::base::paths::real_path;
use crate::sources::{self, CONTENT_FOLDER, Content, Site, SourceFile};
use serde_json::{Map, Value};
use std::path::{Path, PathBuf};
use unicode_normalization::UnicodeNormalization;

/// A validated change of one file, not yet written.
#[derive(Clone)]
pub struct Edit {
    /// The path below `content/`.
    source: String,
    /// With symbolic links followed, so that saving does not put a file in a link's place.
    path: PathBuf,
    before: Vec<u8>,
    after: Vec<u8>,
}

/// An edit that has been written.
pub struct Saved(Edit);

impl Edit {
    /// `source` is a path below `content/`. `changes` are keys of front matter, and null removes
    /// one. `expected_hash` is that of the bytes that the changes were decided on.
    pub fn prepare(
        site: &Site,
        source: &str,
        changes: &Map<String, Value>,
        expected_hash: Option<u64>,
    ) -> Result<Self, Refusal> {
        let content = Content::scan(&site.root, &site.config.secrets.allow)?;
        let edit = Self::of_file(site, find(&content, source)?, changes, expected_hash)?;
        edit.check_alone(site, &content)?;
        Ok(edit)
    }

    /// Fails if `check` would find a new problem. Only the file and its translations are read, for
    /// speed, so a new `recurrence_of` would lead nowhere.
    pub fn check_alone(&self, site: &Site, content: &Content) -> Result<(), Refusal> {
        let versions = namesakes(content, &self.source);
        let blamed = new_faults(site, content, &versions, &[self]);
        if blamed.is_empty() {
            return Ok(());
        }
        let faults = blamed.into_iter().map(|(_, fault)| fault);
        Err(Refusal::Faults(faults.collect()))
    }

    /// The same for a file that [`find`] gave, short of [`Self::check_alone`] or [`new_faults`].
    pub fn of_file(
        site: &Site,
        file: &SourceFile,
        changes: &Map<String, Value>,
        expected_hash: Option<u64>,
    ) -> Result<Self, Refusal> {
        let shown = format!("{CONTENT_FOLDER}/{}", file.name);
        let path = real_path(&file.path);
        let before = sources::read_bytes(&path, &shown)?;
        if expected_hash.is_some_and(|expected| expected != hash::of_bytes(&before)) {
            return Err(Refusal::Changed);
        }

        let text = sources::decode(&before, &shown)?;
        let Some(edited) = rewrite::with_changes(&text, changes, site)? else {
            let after = before.clone();
            return Ok(Self {
                source: file.name.clone(),
                path,
                before,
                after,
            });
        };

        let after = encoding::like(&before, &edited);
        if sources::decode(&after, &shown)? != edited {
            return Err(rewrite::too_intricate());
        }
        disk::check_writable(&path)?;
        Ok(Self {
            source: file.name.clone(),
            path,
            before,
            after,
        })
    }

    /// Whether the file already says all that was asked.
    pub fn is_empty(&self) -> bool {
        self.before == self.after
    }

    pub fn save(&self) -> Result<Saved, Refusal> {
        disk::replace(&self.path, &self.before, &self.after)?;
        Ok(Saved(self.clone()))
    }
}

impl Saved {
    /// Restores the bytes, unless the file has changed since.
    pub fn undo(&self) -> Result<(), Refusal> {
        let Self(edit) = self;
        disk::replace(&edit.path, &edit.after, &edit.before)
    }
}

/// Only a write-up that a build lists can be edited, so no path leads anywhere else.
pub fn find<'a>(content: &'a Content, source: &str) -> Result<&'a SourceFile, Refusal> {
    let typed: String = source.nfc().collect();
    let with_slashes = typed.trim().replace('\\', "/");
    let relative = with_slashes.trim_start_matches("./");
    let below_content = relative.strip_prefix(&format!("{CONTENT_FOLDER}/"));

    for name in [&typed, relative, below_content.unwrap_or(relative)] {
        let mut named = content.writeups.iter().filter(|file| file.name == name);
        match (named.next(), named.next()) {
            (Some(file), None) => return Ok(file),
            (Some(_), Some(_)) => {
                return Err(Fault::new("two write-ups have this name", "rename one").into());
            }
            (None, _) => {}
        }
    }

    let hint = "give a path below content/, as `zenrei review --export` does";
    if Path::new(relative).has_root() || relative.split('/').any(|part| part == "..") {
        return Err(Fault::new("this path may lead out of content/", hint).into());
    }
    let hint = match closest_name(content, relative) {
        Some(name) => format!("did you mean `{name}`?"),
        None => hint.into(),
    };
    Err(Fault::new("there is no such write-up", hint).into())
}

fn closest_name<'a>(content: &'a Content, wrong: &str) -> Option<&'a str> {
    /// Enough for a forgotten `.md`.
    const MAX_EDITS: usize = 3;

    let names = content.writeups.iter().map(|file| file.name.as_str());
    let (edits, name) = names
        .filter(|name| name.chars().count().abs_diff(wrong.chars().count()) <= MAX_EDITS)
        .map(|name| (strsim::osa_distance(wrong, name), name))
        .min()?;
    (edits <= MAX_EDITS).then_some(name)
}
