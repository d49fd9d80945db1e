//! Adding files to a site's `content/`, and never changing one that is there.

use super::Refusal;
use super::files::{File, marked};
use crate::base::paths::real_path;
use crate::sources::CONTENT_FOLDER;
use std::fs;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

const UNFINISHED_PREFIX: &str = ".zenrei-importing-";

pub struct Destination {
    content: PathBuf,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Written {
    New,
    /// An earlier run wrote it.
    Same,
    /// Another file has the name, and stays.
    Taken,
}

/// An attachment in the site.
pub struct Copied {
    pub name: String,
    pub written: Written,
}

impl Destination {
    /// `source` is canonical.
    pub fn beside(source: &Path, site: &Path) -> Result<Self, Refusal> {
        let content = real_path(&site.join(CONTENT_FOLDER));
        if content.starts_with(source) || source.starts_with(&content) {
            return Err(Refusal::Overlap);
        }

        // An import that was killed may have left some.
        for entry in content.read_dir().into_iter().flatten().flatten() {
            if entry
                .file_name()
                .to_string_lossy()
                .starts_with(UNFINISHED_PREFIX)
            {
                let _ = fs::remove_file(entry.path());
            }
        }
        Ok(Self { content })
    }

    pub fn add_text(&self, name: &str, text: &str) -> io::Result<Written> {
        self.add(name, text.as_bytes())
    }

    /// The copy gets a new name if another file has its own, since a post would show that file.
    pub fn add_attachment(&self, file: &File) -> io::Result<Copied> {
        let mut name = file.new_name.clone();
        loop {
            match self.add(&name, fs::File::open(&file.path)?)? {
                Written::Taken => name = marked(&name, file.old_name.as_bytes()),
                written => return Ok(Copied { name, written }),
            }
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.content.join(name).is_file()
    }

    pub fn add(&self, name: &str, mut bytes: impl Read) -> io::Result<Written> {
        let path = self.content.join(name);
        let folder = path.parent().unwrap_or(&self.content);
        if !real_path(folder).starts_with(&self.content) {
            return Err(io::Error::other(
                "its folder is a link that leads out of content/",
            ));
        }
        fs::create_dir_all(folder)?;

        if path.is_file() && are_equal(&mut bytes, fs::File::open(&path)?)? {
            return Ok(Written::Same);
        }
        if path.symlink_metadata().is_ok() {
            return Ok(Written::Taken);
        }

        // The file gets its name only once it is whole, since the next run would take half a file
        // for the user's own. Until then its name starts with a dot, so no build reads it.
        let mut file = self.temporary_file()?;
        io::copy(&mut bytes, &mut file)?;
        match file.persist_noclobber(&path) {
            Ok(_) => Ok(Written::New),
            Err(failure) if failure.error.kind() == io::ErrorKind::AlreadyExists => {
                Ok(Written::Taken)
            }
            Err(failure) => Err(failure.error),
        }
    }

    /// With the permissions of an ordinary file, and not those of a private one.
    fn temporary_file(&self) -> io::Result<NamedTempFile> {
        tempfile::Builder::new()
            .prefix(UNFINISHED_PREFIX)
            .make_in(&self.content, |path| fs::File::create_new(path))
    }
}

/// Without holding either in memory: an attachment may be a heap dump.
fn are_equal(first: impl Read, second: impl Read) -> io::Result<bool> {
    let mut first = BufReader::new(first);
    let mut second = BufReader::new(second);
    loop {
        let first_bytes = first.fill_buf()?;
        let second_bytes = second.fill_buf()?;
        if first_bytes.is_empty() || second_bytes.is_empty() {
            return Ok(first_bytes.is_empty() && second_bytes.is_empty());
        }

        let length = first_bytes.len().min(second_bytes.len());
        if first_bytes[..length] != second_bytes[..length] {
            return Ok(false);
        }

        first.consume(length);
        second.consume(length);
    }
}
