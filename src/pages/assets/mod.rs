//! Style sheets, scripts and wasm under names that change with their content, and the site's own
//! static files as they are.
//!
//! A page links a style sheet and scripts, its *entries*. Each is made of *parts*, the files
//! that it imports. Built-in parts are [joined](join) into the entry, since each import would cost
//! a round trip. A site's own files may use any syntax, so they are never rewritten: where one
//! replaces a part, the entry links to it and the browser follows its imports.

pub(super) mod join;
mod scripts;
mod styles;

use super::attachments;
use crate::base::artifact::Artifact;
use crate::base::diagnostic::Diagnostic;
use crate::base::hash;
use crate::base::paths::OutputPath;
use crate::sources::{Overlay, SourceFile};
use std::collections::BTreeMap;

const STYLE_ENTRIES: [&str; 2] = ["css/site.css", "css/search.css"];
const SCRIPT_ENTRIES: [&str; 5] = [
    "js/site.js",
    "js/search.js",
    TIMES_SCRIPT,
    LANGUAGE_SCRIPT,
    REDIRECT_SCRIPT,
];
/// No page links it on a site that is all in one language.
pub const LANGUAGE_SCRIPT: &str = "js/language.js";
/// No page links it on a site that has dates alone.
pub const TIMES_SCRIPT: &str = "js/times.js";
/// No page links it on a site that has no aliases.
pub const REDIRECT_SCRIPT: &str = "js/redirect.js";
/// Assets that import nothing.
const SINGLE_FILES: [&str; 3] = ["wasm/search.wasm.gz", "wasm/trace.wasm.gz", "favicon.svg"];
/// Takes the place of `wasm.gz`, since servers add or strip an encoding when they see `.gz`.
const WASM_EXTENSION: &str = "bin";

#[derive(Default)]
pub struct Assets {
    /// From a name in `static/` to its URL.
    pub urls: BTreeMap<&'static str, String>,
    files: BTreeMap<OutputPath, Vec<u8>>,
    copied: Vec<SourceFile>,
}

impl Assets {
    pub fn load(overlay: &Overlay) -> Result<Self, Diagnostic> {
        let mut assets = Self::default();

        for name in STYLE_ENTRIES {
            let sheet = styles::entry(name, overlay, &mut assets)?;
            assets.add(name, sheet.into_bytes());
        }
        for name in SCRIPT_ENTRIES {
            let script = scripts::entry(name, overlay, &mut assets)?;
            assets.add(name, script);
        }
        for name in SINGLE_FILES {
            assets.add(name, bytes_in_force(name, overlay)?);
        }

        for file in overlay.own.values() {
            if !SINGLE_FILES.contains(&file.name.as_str()) {
                assets.copied.push(file.clone());
            }
        }
        Ok(assets)
    }

    pub fn artifacts(
        &self,
        offline: bool,
        unused: Vec<&'static str>,
    ) -> impl Iterator<Item = Artifact<'_>> {
        let used = self
            .files
            .iter()
            .filter(move |(path, _)| unused.iter().all(|name| path.url() != self.urls[name]));
        let made = used.map(move |(path, bytes)| {
            let is_fetched_by_script = path.as_str().ends_with(WASM_EXTENSION);
            Artifact::ready(path.clone(), bytes).offline_if(offline && is_fetched_by_script)
        });
        made.chain(self.copied.iter().map(attachments::static_file))
    }

    /// The bytes of a made file, by its path in the site.
    pub fn made(&self, path: &str) -> Option<&[u8]> {
        self.files.get(&OutputPath::new(path)).map(Vec::as_slice)
    }

    /// Adds an asset that templates can name.
    fn add(&mut self, name: &'static str, bytes: Vec<u8>) {
        let path = self.add_hashed(name, bytes);
        self.urls.insert(name, path.url());
    }

    /// Publishes `css/site.css` as `css/site-1a2b3c4d.css`. It stays in its folder, so that
    /// relative URLs hold.
    fn add_hashed(&mut self, name: &str, bytes: Vec<u8>) -> OutputPath {
        let (stem, mut extension) = name.split_once('.').unwrap_or((name, ""));
        if extension == "wasm.gz" {
            extension = WASM_EXTENSION;
        }

        let path = OutputPath::new(&format!("{stem}-{}.{extension}", hash::short(&bytes)));
        self.files.insert(path.clone(), bytes);
        path
    }

    /// Publishes the built-in parts with this extension under their plain names, so that a site's
    /// file can import them: its `js/site.js` may well import `./dom.js`.
    ///
    /// Returns a version for links to such files, which changes whenever any of them does.
    fn expose_parts(&mut self, extension: &str, overlay: &Overlay) -> Result<String, Diagnostic> {
        let mut hashes = Vec::new();

        for name in overlay.names() {
            if !name.ends_with(extension) {
                continue;
            }
            let bytes = bytes_in_force(name, overlay)?;
            hashes.extend(hash::of_bytes(&bytes).to_le_bytes());
            if !overlay.own.contains_key(name) {
                self.files.insert(OutputPath::new(name), bytes);
            }
        }
        Ok(hash::short(&hashes))
    }
}

/// The site's file of this name, or else the built-in one.
fn bytes_in_force(name: &str, overlay: &Overlay) -> Result<Vec<u8>, Diagnostic> {
    match overlay.own.get(name) {
        Some(file) => file.read_whole(overlay.folder),
        None => Ok(overlay.built_in[name].to_vec()),
    }
}
