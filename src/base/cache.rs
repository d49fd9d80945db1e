//! Results kept between builds.
//!
//! Each entry is a file that ends with a seal: the hash of its bytes, mixed with that of the
//! program. So an entry that is damaged, or that another version wrote, reads as absent. Failing to
//! write one is never an error.

use crate::base::hash;
use crate::base::lock;
use rustc_hash::FxHashSet;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};
use xxhash_rust::xxh3::Xxh3Default;

pub const CACHE_FOLDER: &str = ".zenrei-cache";
/// The folder, in the cache's, that has a file for each page's body.
const BODIES: &str = "bodies";
/// A body's file is named by its key, in hexadecimal.
const KEY_DIGITS: usize = 16;
const SEAL_BYTES: usize = 8;
const WRITE_BUFFER_BYTES: usize = 128 << 10;

/// Any change to the program may change what it derives. If it cannot be read, nothing is reused.
pub static PROGRAM: LazyLock<u64> = LazyLock::new(|| {
    std::env::current_exe()
        .and_then(|path| hash::of_file(&path))
        .unwrap_or_else(|_| hash::of(&std::time::SystemTime::now()))
});

pub struct Cache {
    folder: PathBuf,
    /// Held while the cache may be written.
    lock: Option<File>,
    /// False after a [`CacheMiss`].
    trusted: AtomicBool,
}

/// An entry that other entries refer to is missing or damaged. The build starts over.
#[derive(Debug)]
pub struct CacheMiss;

/// A page's body, in the cache or else in memory.
#[derive(Serialize, Deserialize)]
pub struct Stored {
    pub key: u64,
    #[serde(skip)]
    in_memory: Option<Vec<u8>>,
}

impl Cache {
    /// Waits for other builds of the site. In a folder that cannot be written, nothing is kept.
    pub fn open(site: &Path) -> Self {
        Self {
            lock: lock_for_writing(site).ok(),
            ..Self::read_only(site)
        }
    }

    /// Uses what earlier builds left, and writes nothing.
    pub fn read_only(site: &Path) -> Self {
        Self {
            folder: site.join(CACHE_FOLDER),
            lock: None,
            trusted: AtomicBool::new(true),
        }
    }

    /// Makes every named entry read as absent, so that the build derives everything again. The
    /// bodies that it then stores can still be fetched.
    pub fn distrust(&self) {
        self.trusted.store(false, Ordering::Relaxed);
    }

    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        postcard::from_bytes(&self.get_bytes(name)?).ok()
    }

    pub fn get_bytes(&self, name: &str) -> Option<Vec<u8>> {
        if !self.trusted.load(Ordering::Relaxed) {
            return None;
        }
        self.read(name)
    }

    /// Returns whether the value was kept.
    pub fn put(&self, name: &str, value: &impl Serialize) -> bool {
        self.is_writable() && self.write(name, value).is_ok()
    }

    /// Moves a page's body out of memory, if it can be written.
    pub fn store<T: Serialize>(&self, key: u64, body: &T) -> Stored {
        let is_on_disk = self.put(&body_name(key), body);
        let in_memory = (!is_on_disk)
            .then(|| postcard::to_stdvec(body).expect("cached types have known lengths"));
        Stored { key, in_memory }
    }

    pub fn fetch<T: DeserializeOwned>(&self, stored: &Stored) -> Result<T, CacheMiss> {
        let body = match &stored.in_memory {
            Some(bytes) => postcard::from_bytes(bytes),
            None => {
                let bytes = self.read(&body_name(stored.key)).ok_or(CacheMiss)?;
                postcard::from_bytes(&bytes)
            }
        };
        body.map_err(|_| CacheMiss)
    }

    /// Removes the bodies of pages that were edited or deleted.
    pub fn keep_only(&self, keys: impl Iterator<Item = u64>) {
        if !self.is_writable() {
            return;
        }
        let Ok(entries) = fs::read_dir(self.folder.join(BODIES)) else {
            return;
        };

        let kept: FxHashSet<u64> = keys.collect();
        for entry in entries.flatten() {
            if let Some(key) = key_of_body(&entry.file_name())
                && !kept.contains(&key)
            {
                fs::remove_file(entry.path()).ok();
            }
        }
    }

    fn is_writable(&self) -> bool {
        self.lock.is_some()
    }

    fn read(&self, name: &str) -> Option<Vec<u8>> {
        let mut bytes = fs::read(self.folder.join(name)).ok()?;
        let (content, stated_seal) = bytes.split_last_chunk()?;
        if *stated_seal != seal(hash::of_bytes(content)) {
            return None;
        }

        bytes.truncate(content.len());
        Some(bytes)
    }

    /// The largest values are tens of megabytes, so none is copied in memory first.
    fn write(&self, name: &str, value: &impl Serialize) -> io::Result<()> {
        let path = self.folder.join(name);
        // Truncating a file in place makes some file systems flush it.
        fs::remove_file(&path).ok();

        let file = HashedFile {
            file: File::create_new(path)?,
            hasher: Xxh3Default::new(),
        };
        let buffered = BufWriter::with_capacity(WRITE_BUFFER_BYTES, file);
        let buffered = postcard::to_io(value, buffered).map_err(io::Error::other)?;

        let HashedFile { mut file, hasher } = buffered.into_inner()?;
        file.write_all(&seal(hasher.digest()))
    }
}

/// Hashes what is written to it.
struct HashedFile {
    file: File,
    hasher: Xxh3Default,
}

impl Write for HashedFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.file.write(bytes)?;
        self.hasher.update(&bytes[..count]);
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Makes the cache's folder and hides it from git. The folder holds drafts, so nothing may be put
/// there unless this succeeds.
pub fn create_folder(site: &Path) -> io::Result<PathBuf> {
    let folder = site.join(CACHE_FOLDER);
    fs::create_dir_all(&folder)?;

    // The file is not truncated, in case the folder is a link to one of the user's.
    let mut gitignore = File::options()
        .create(true)
        .append(true)
        .open(folder.join(".gitignore"))?;
    if gitignore.metadata()?.len() == 0 {
        gitignore.write_all(b"*\n")?;
    }

    Ok(folder)
}

fn lock_for_writing(site: &Path) -> io::Result<File> {
    let folder = create_folder(site)?;
    fs::create_dir_all(folder.join(BODIES))?;
    lock::acquire(&folder.join("lock"))
}

fn body_name(key: u64) -> String {
    format!("{BODIES}/{key:0KEY_DIGITS$x}")
}

/// `None` for a file that zenrei did not name.
fn key_of_body(file_name: &OsStr) -> Option<u64> {
    let digits = file_name.to_str()?;
    if digits.len() != KEY_DIGITS {
        return None;
    }
    u64::from_str_radix(digits, 16).ok()
}

fn seal(content_hash: u64) -> [u8; SEAL_BYTES] {
    (content_hash ^ *PROGRAM).to_le_bytes()
}
