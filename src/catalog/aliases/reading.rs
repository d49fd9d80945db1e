//! Which path of the site an alias means.

use crate::base::paths::{self, OutputPath, folder_of, last_name, portable_name, split_url};
use crate::catalog::Page;
use crate::catalog::addresses::{self, PAGES_FOLDER};
use crate::catalog::links::decoded;
use crate::sources::config::WebUrl;
use crate::sources::is_markdown;
use rustc_hash::FxHashSet;

/// Leaves room for the output folder within the 1,024 bytes that macOS allows a path.
const MAX_PATH_BYTES: usize = 600;

/// `aliases` is also Obsidian's key for a note's other titles, so not every value is an address.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// `old.md`, `/old`, `old/`.
    Address,
    /// `old-name`, which Hugo takes for an address, or `CI/CD`. It is followed where it can be, and
    /// is never a problem.
    Unclear,
    /// `Disk full`, `OOM`, `磁盘写满`.
    Title,
}

/// Where a write-up was.
pub struct Former {
    pub path: OutputPath,
    /// What a link to it would name, as a path below `content/`.
    pub source: String,
    /// Whether a write-up of a zenrei site had this path, and not a page of another generator.
    pub was_writeup: bool,
}

pub enum Unusable {
    OutsideSite,
    /// A whole URL, on a site that does not know its own.
    UnknownSite,
    /// No host could serve it.
    BadName,
}

pub struct Reader<'a> {
    /// The addresses that the site is known by.
    pub base_urls: Vec<&'a WebUrl>,
    /// The folders at the top of `content/`.
    pub top_folders: FxHashSet<&'a str>,
}

impl Likeness {
    pub fn of(text: &str) -> Self {
        let path = without_query(text);
        if is_markdown(text) || is_html(path) || path.ends_with('/') {
            return Self::Address;
        }
        if text.contains(char::is_whitespace) {
            return Self::Title;
        }

        let is_anchored = ["/", "./", "../"].iter().any(|top| text.starts_with(top));
        let is_slug = text.is_ascii() && text == text.to_lowercase();
        if is_anchored || split_url(text).is_some() {
            Self::Address
        } else if is_slug || text.contains('/') {
            Self::Unclear
        } else {
            Self::Title
        }
    }
}

impl Former {
    /// `source` is a path below `content/`.
    pub fn of_source(source: String) -> Self {
        Self {
            path: addresses::unrivalled(&source),
            source,
            was_writeup: true,
        }
    }
}

impl Reader<'_> {
    pub fn read(&self, text: &str, page: &Page) -> Result<Former, Unusable> {
        let former = if let Some((host, path)) = split_url(text) {
            at_address(&self.path_of_url(host, &decoded(without_query(path)))?)?
        } else if is_markdown(text) {
            Former::of_source(source_named(&decoded(text), page)?)
        } else {
            at_address(&self.path_from_root(&decoded(without_query(text)), page)?)?
        };

        if former.path.as_str().len() > MAX_PATH_BYTES {
            return Err(Unusable::BadName);
        }
        Ok(former)
    }

    fn path_of_url(&self, host: &str, path: &str) -> Result<String, Unusable> {
        // Many sites are told their address only when they are deployed.
        if self.base_urls.is_empty() {
            let start = path.rfind(&format!("/{PAGES_FOLDER}"));
            return inside_site("", &path[start.ok_or(Unusable::UnknownSite)?..]);
        }

        for url in &self.base_urls {
            let is_our_host =
                split_url(url.as_str()).is_some_and(|(ours, _)| ours.eq_ignore_ascii_case(host));
            if is_our_host && let Some(below) = below_base(path, url) {
                return inside_site("", below);
            }
        }
        Err(Unusable::OutsideSite)
    }

    /// As in Hugo, a path starts at the site's root if it has a slash in front, and otherwise
    /// beside the page. One that opens with a folder of the site was copied from higher up.
    fn path_from_root(&self, path: &str, page: &Page) -> Result<String, Unusable> {
        if path.starts_with('/') {
            return inside_site("", self.without_base(path));
        }

        let is_from_content = path
            .split_once('/')
            .is_some_and(|(top, rest)| !rest.is_empty() && self.top_folders.contains(top));
        if path.starts_with(PAGES_FOLDER) {
            inside_site("", path)
        } else if is_from_content {
            inside_site(PAGES_FOLDER, path)
        } else {
            inside_site(folder_beside(page.path.as_str()), path)
        }
    }

    fn without_base<'p>(&self, path: &'p str) -> &'p str {
        let is_of_writeup = path[1..].starts_with(PAGES_FOLDER);
        for url in &self.base_urls {
            // A site may itself be at `/incidents/`. With that base, the name comes twice.
            if let Some(below) = below_base(path, url)
                && (!is_of_writeup || below.starts_with(PAGES_FOLDER))
            {
                return below;
            }
        }
        path
    }
}

/// `2025/old.md` starts at `content/`, while `old.md` and `../old.md` start beside the page.
fn source_named(name: &str, page: &Page) -> Result<String, Unusable> {
    let name = name.replace('\\', "/");
    if name.starts_with("./") || name.starts_with("../") {
        return inside_site(folder_of(&page.source), &name);
    }
    if !name.contains('/') {
        return inside_site(folder_beside(&page.source), &name);
    }

    let name = name.trim_start_matches('/');
    inside_site("", name.strip_prefix("content/").unwrap_or(name))
}

/// `path` starts at the site's root. Unless it names an HTML file, it is a folder's.
fn at_address(path: &str) -> Result<Former, Unusable> {
    let file = if is_html(path) {
        path.to_owned()
    } else {
        format!("{path}/index.html")
    };
    let file = file.trim_start_matches('/');
    if file.split('/').any(|name| portable_name(name) != name) {
        return Err(Unusable::BadName);
    }

    let below_pages = file.strip_prefix(PAGES_FOLDER);
    let (stem, _) = paths::split_extension(below_pages.unwrap_or(file));
    Ok(Former {
        path: OutputPath::new(file),
        source: format!("{stem}.md"),
        was_writeup: below_pages.is_some() && path.ends_with(".html"),
    })
}

fn inside_site(folder: &str, path: &str) -> Result<String, Unusable> {
    paths::joined(folder, path).ok_or(Unusable::OutsideSite)
}

/// `/kb/a.html` gives `a.html`, for a site at `https://example.com/kb`.
fn below_base<'p>(path: &'p str, base_url: &WebUrl) -> Option<&'p str> {
    path.strip_prefix(&decoded(&paths::base_path(base_url.as_str())))
}

/// The folder of a page's neighbours. `a/b/index.md` stands for `a/b`, and so gives `a`.
fn folder_beside(path: &str) -> &str {
    let folder = folder_of(path);
    let is_at_top = folder.is_empty() || folder == PAGES_FOLDER.trim_end_matches('/');
    if last_name(path).starts_with("index.") && !is_at_top {
        folder_of(folder)
    } else {
        folder
    }
}

fn without_query(address: &str) -> &str {
    address.split(['?', '#']).next().unwrap_or(address)
}

fn is_html(path: &str) -> bool {
    let (_, extension) = paths::split_extension(path);
    extension.eq_ignore_ascii_case("html") || extension.eq_ignore_ascii_case("htm")
}
