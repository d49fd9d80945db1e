//! The files that `init` and `new` start a user off with, and the schemas for their editor.
//! Nothing here replaces a file, and only `.gitignore` and `zenrei.toml` are ever added to.

mod draft;
mod encryption;
pub mod gitignore;
mod kinds;
mod own_fields;
mod pipeline;
mod release;
pub mod schema;
mod site;

pub use draft::start_draft;
pub use encryption::turn_on_encryption;
pub use pipeline::{Audience, Existing, Host, Pipeline};
pub use release::{Checksum, Source, SourceUrl};
pub use site::{settings_and_example, support_files};

use anyhow::Context;
use include_dir::{Dir, include_dir};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

/// No name in it starts with a dot, so that git and `cargo package` take them for plain files.
static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/scaffold");

pub struct NewFile {
    /// Relative to the site's folder.
    pub name: String,
    pub text: String,
}

impl NewFile {
    fn new(name: impl Into<String>, text: String) -> Self {
        Self {
            name: name.into(),
            text,
        }
    }

    /// Returns `false`, having written nothing, if anything has this name already.
    pub fn create(&self, root: &Path) -> anyhow::Result<bool> {
        let path = root.join(&self.name);
        if let Some(folder) = path.parent() {
            create_folder(folder)?;
        }

        match write_new(&path, &self.text) {
            Ok(()) => Ok(true),
            // For a folder, Windows says that permission is denied.
            Err(error) if error.kind() == ErrorKind::AlreadyExists || path.is_dir() => Ok(false),
            Err(error) => Err(error).with_context(|| format!("cannot write {}", path.display())),
        }
    }
}

fn write_new(path: &Path, text: &str) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    let result = file.write_all(text.as_bytes());
    if result.is_err() {
        // Half a file would be kept by the next run.
        fs::remove_file(path).ok();
    }
    result
}

pub fn create_folder(path: &Path) -> anyhow::Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot make the folder {}", path.display()))
}

/// A file of `scaffold/`, with LF line ends, even if zenrei was compiled from a CRLF checkout.
fn built_in(name: &str) -> String {
    FILES
        .get_file(name)
        .and_then(|file| file.contents_utf8())
        .expect("an embedded text file")
        .replace("\r\n", "\n")
}
