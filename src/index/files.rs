//! Where the files of the index go.

use crate::base::paths::OutputPath;

/// The folder of the built site that holds the index.
pub const FOLDER: &str = "search";
/// `static/js/search/engine.js` asks for it, to learn of a new deployment.
pub const VERSION_FILE: &str = "version.txt";

/// `name` is relative to the manifest.
pub fn path(name: &str) -> OutputPath {
    OutputPath::new(&format!("{FOLDER}/{name}"))
}
