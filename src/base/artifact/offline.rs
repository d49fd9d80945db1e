//! A file as a script, which is the only way that a page opened from disk can read one.
//!
//! `search/manifest.bin` becomes `search/manifest.bin.js`, which puts the bytes, in base64, on its
//! own `<script>` element.

use super::OutputFile;
use crate::base::paths::OutputPath;
use base64::prelude::{BASE64_STANDARD, Engine};

pub const SUFFIX: &str = ".js";

const START: &str = "document.currentScript.dataset.bytes=\"";
const END: &str = "\";\n";

pub fn wrap(file: OutputFile) -> OutputFile {
    let encoded = BASE64_STANDARD.encode(file.bytes);
    let path = OutputPath::new(&format!("{}{SUFFIX}", file.path.as_str()));
    OutputFile::new(path, format!("{START}{encoded}{END}").into())
}

/// The bytes that [`wrap`] was given. `None` for any other script.
pub fn unwrap(script: &[u8]) -> Option<Vec<u8>> {
    let encoded = script
        .strip_prefix(START.as_bytes())?
        .strip_suffix(END.as_bytes())?;
    BASE64_STANDARD.decode(encoded).ok()
}
