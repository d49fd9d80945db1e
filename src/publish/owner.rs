//! Which site an output folder belongs to, so that a second site does not erase the first.
//!
//! Sites have no identifier, and any one thing about a site can change. So a build is taken for the
//! same site if it comes from the same place, or if it has many of the same write-ups. The first
//! holds when the pages are rewritten, and the second when the site is moved or cloned again.

use crate::base::files;
use crate::base::hash;
use crate::base::paths::{OutputPath, last_name};
use crate::encryption::is_sealed;
use rustc_hash::FxHashSet;
use std::path::Path;
use std::{fs, io};

pub const FILE: &str = ".zenrei-site";

/// Unrelated sites have write-ups of these names. `zenrei init` writes the first.
const COMMON_NAMES: [&str; 4] = ["example", "index", "readme", "template"];

/// A site from another place must keep one in so many write-ups. Fewer may match by chance.
const KEEP_ONE_IN: usize = 2;

/// Where a site is, as seen from its output folder.
///
/// It is uploaded with the site, so it is only a short hash. The path is relative, so every site
/// that builds into its own `public/` has the same one, and builds stay reproducible.
#[derive(PartialEq)]
pub struct Owner(String);

impl Owner {
    /// Both paths are absolute, and without links.
    pub fn new(site: &Path, out: &Path) -> Self {
        let shared = site.iter().zip(out).take_while(|(a, b)| a == b).count();

        let mut way = "../".repeat(out.iter().count() - shared);
        for name in site.iter().skip(shared) {
            way.push_str(&name.to_string_lossy());
            way.push('/');
        }

        Self(hash::short(way.as_bytes()))
    }

    /// `None` if no site has claimed the folder, or the user has released it.
    pub fn read(out: &Path) -> Option<Self> {
        let text = fs::read_to_string(out.join(FILE)).ok()?;
        Some(Self(text.trim().to_owned()))
    }

    /// In one step, by way of the `scratch` folder.
    pub fn write(&self, out: &Path, scratch: &Path) -> io::Result<()> {
        fs::write(scratch.join(FILE), format!("{}\n", self.0))?;
        files::rename(&scratch.join(FILE), &out.join(FILE))
    }
}

/// Whether the `next` build's files look like an edition of the same site as the `last` one's.
pub fn has_same_writeups(last: &FxHashSet<OutputPath>, next: &FxHashSet<&OutputPath>) -> bool {
    let mut kept = 0;
    let mut removed = 0;
    for path in last {
        let Some(name) = writeup_name(path) else {
            continue;
        };
        if !next.contains(path) {
            removed += 1;
        } else if !COMMON_NAMES.contains(&name.to_lowercase().as_str()) {
            kept += 1;
        }
    }

    kept * KEEP_ONE_IN >= kept + removed
}

/// `incidents/2025/dns.ja.html` gives `dns`. Files other than write-ups give `None`.
fn writeup_name(path: &OutputPath) -> Option<&str> {
    // Any encrypted file may be one.
    if is_sealed(path) {
        return Some(path.as_str());
    }

    let page = path.as_str().strip_prefix("incidents/")?;
    let file_name = last_name(page.strip_suffix(".html")?);
    file_name.split('.').next()
}
