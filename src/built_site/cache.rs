//! The shards and passages of sites that were searched by address, kept in the user's cache folder.
//!
//! They are named by their content, so none can be stale. The manifest is never kept. A file
//! appears by a rename and starts with a hash of the rest, so parallel runs need no lock, and
//! whatever goes wrong here costs only a download.

use crate::base::{files, hash};
use std::collections::{HashMap, HashSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, fs};
use url::Url;
use walkdir::WalkDir;
use zenrei_search::format::{Manifest, PageEntry, TextLayout};

/// For all sites together.
const MAX_BYTES: u64 = 256 << 20;
const MAX_AGE: Duration = Duration::from_secs(30 * 24 * 60 * 60);
/// Trimming lists every file, so it waits until this much more is written.
const BYTES_BETWEEN_TRIMS: u64 = 16 << 20;
/// The least that a file takes on disk.
const BLOCK_BYTES: u64 = 4096;

pub struct Cache {
    /// It has a folder for each site.
    sites: PathBuf,
    folder: PathBuf,
    bytes_until_trim: u64,
}

struct KeptFile {
    path: PathBuf,
    written: SystemTime,
    bytes: u64,
}

impl Cache {
    /// `None` if there is no folder that can be made private.
    pub fn of_site(root: &Url) -> Option<Self> {
        let sites = user_cache_folder()?.join("zenrei").join("sites");
        create_private(&sites).ok()?;

        let key = hash::of_bytes(root.as_str().as_bytes());
        Some(Self {
            folder: sites.join(format!("{key:016x}")),
            sites,
            bytes_until_trim: 0,
        })
    }

    pub fn get(&self, name: &str) -> Option<Vec<u8>> {
        let file = fs::read(self.folder.join(flat(name))).ok()?;
        let (sum, bytes) = file.split_first_chunk()?;
        (*sum == checksum(name, bytes)).then(|| bytes.to_vec())
    }

    pub fn put(&mut self, name: &str, bytes: &[u8]) {
        let size = BLOCK_BYTES.max(bytes.len() as u64);
        if size > self.bytes_until_trim {
            self.trim();
            self.bytes_until_trim = BYTES_BETWEEN_TRIMS;
        }

        self.bytes_until_trim = self.bytes_until_trim.saturating_sub(size);
        self.write(name, bytes).ok();
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
        file.write_all(&checksum(name, bytes))?;
        file.write_all(bytes)?;
        files::persist(file, &self.folder.join(flat(name)))
    }

    /// Removes what the index no longer has, so that text taken off the site does not stay here.
    /// `shards` names those that it is known to have.
    pub fn prune(&self, manifest: &Manifest, shards: &[String]) {
        let shards: HashSet<String> = shards.iter().map(|name| flat(name)).collect();
        let layout = manifest.text;
        let pages = manifest
            .pages
            .iter()
            .map(|page| (layout.bundle_of(page.number), page));
        let pages: HashMap<u32, &PageEntry> = pages.collect();

        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            // Another run is writing a file that has no such ending. Age removes one that it left.
            let is_whole = name.ends_with(".bin");
            if is_whole && !shards.contains(&name) && !is_passage_of(&pages, layout, &name) {
                fs::remove_file(entry.path()).ok();
            }
        }
    }

    /// Removes the files that are too old, and the oldest of the rest until there is room.
    fn trim(&self) {
        let mut files = files_below(&self.sites);
        files.sort_by_key(|file| std::cmp::Reverse(file.written));

        let mut total = BYTES_BETWEEN_TRIMS;
        for file in files {
            total += file.bytes;
            if total > MAX_BYTES || file.written.elapsed().is_ok_and(|age| age > MAX_AGE) {
                fs::remove_file(&file.path).ok();
                // This succeeds for a site's last file.
                fs::remove_dir(file.path.with_file_name("")).ok();
            }
        }
    }
}

/// `text/1a-0-9f.bin` is kept as `text-1a-0-9f.bin`.
fn flat(name: &str) -> String {
    name.replace('/', "-")
}

fn checksum(name: &str, bytes: &[u8]) -> [u8; 8] {
    (hash::of_bytes(name.as_bytes()) ^ hash::of_bytes(bytes)).to_le_bytes()
}

/// The manifest does not count a page's passages, so the name's numbers say which one to compare.
/// `pages` has one page of each bundle.
fn is_passage_of(pages: &HashMap<u32, &PageEntry>, layout: TextLayout, flat_name: &str) -> bool {
    let parts = flat_name.split('-').skip(1);
    let mut numbers = parts.map_while(|part| u32::from_str_radix(part, 16).ok());
    let (Some(bundle), Some(passage)) = (numbers.next(), numbers.next()) else {
        return false;
    };

    let page = pages.get(&bundle);
    page.is_some_and(|page| flat(&layout.file(page, passage)) == flat_name)
}

fn files_below(sites: &Path) -> Vec<KeptFile> {
    let mut files = Vec::new();
    let entries = WalkDir::new(sites).min_depth(2).max_depth(2);
    for entry in entries.into_iter().flatten() {
        if let Ok(metadata) = entry.metadata()
            && metadata.is_file()
        {
            files.push(KeptFile {
                path: entry.into_path(),
                written: metadata.modified().unwrap_or(SystemTime::UNIX_EPOCH),
                bytes: metadata.len().max(BLOCK_BYTES),
            });
        }
    }
    files
}

fn user_cache_folder() -> Option<PathBuf> {
    if let Some(folder) = folder_in("XDG_CACHE_HOME") {
        return Some(folder);
    }

    if cfg!(windows) {
        folder_in("LOCALAPPDATA")
    } else if cfg!(target_os = "macos") {
        Some(folder_in("HOME")?.join("Library/Caches"))
    } else {
        Some(folder_in("HOME")?.join(".cache"))
    }
}

fn folder_in(variable: &str) -> Option<PathBuf> {
    let folder = PathBuf::from(env::var_os(variable)?);
    folder.is_absolute().then_some(folder)
}

/// On Windows the user's cache folder is private already.
fn create_private(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    #[cfg(unix)]
    fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    Ok(())
}
