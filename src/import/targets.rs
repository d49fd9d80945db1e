//! Which file a link meant on the old site. Only files that the scan found can be named, and each
//! is given by its index in the scan's list.

use super::files::File;
use super::post::Post;
use crate::base::paths::{folder_of, joined, last_name, split_extension};
use crate::writeup::split_language;
use rustc_hash::FxHashMap;

/// Where generators keep what an address from the site's root names.
const SERVED_FOLDERS: &[&str] = &[
    "static",
    "source",
    "",
    "content",
    "assets",
    "public",
    "source/_posts",
];
/// What a page's file may have beyond its address.
const PAGE_ENDINGS: &[&str] = &[
    "",
    ".md",
    ".markdown",
    "/index.md",
    "/_index.md",
    "/README.md",
];
/// Parts of a post's address that say nothing about which post it is.
const COMMON_PARTS: &[&str] = &[
    "", "..", ".", "post", "posts", "p", "archives", "blog", "articles",
];
/// The keys that give the last part of a post's address, as [`Post::values`] spells them.
const SLUG_KEYS: [&str; 3] = ["slug", "abbrlink", "urlname"];
/// And those that give a whole address.
const ADDRESS_KEYS: [&str; 4] = ["permalink", "url", "aliases", "redirectfrom"];

#[derive(Default)]
pub struct Targets<'a> {
    files: &'a [File],
    posts: FxHashMap<usize, &'a Post<'a>>,
    by_exact_path: FxHashMap<&'a str, usize>,
    /// Written on Windows or a Mac, a link works in any letter case.
    by_path: Owners,
    by_file_name: Owners,
    by_slug: Owners,
    by_address: Owners,
}

impl<'a> Targets<'a> {
    pub fn new(files: &'a [File], posts: &'a [Post<'a>]) -> Self {
        let mut targets = Self {
            files,
            ..Self::default()
        };
        for (index, file) in files.iter().enumerate() {
            targets.by_exact_path.insert(&file.old_name, index);
            targets.by_path.claim(&file.old_name, index);
            targets.by_file_name.claim(last_name(&file.old_name), index);
        }

        for post in posts {
            targets.add_post(post);
        }
        targets
    }

    fn add_post(&mut self, post: &'a Post<'a>) {
        let index = self.by_exact_path[post.file.old_name.as_str()];
        self.posts.insert(index, post);

        // A link that names no language means the original.
        let (stem, language) = split_language(&post.file.old_name);
        if language.is_some()
            && self
                .by_exact_path
                .contains_key(format!("{stem}.md").as_str())
        {
            return;
        }

        let name = last_name(stem.strip_suffix("/index").unwrap_or(stem));
        self.by_slug.claim(name, index);
        self.by_slug.claim(without_date(name), index);
        for slug in SLUG_KEYS.iter().flat_map(|key| post.values(key)) {
            self.by_slug.claim(slug, index);
        }
        for address in ADDRESS_KEYS.iter().flat_map(|key| post.values(key)) {
            self.by_address.claim(page_name(address), index);
        }
    }

    pub fn post(&self, index: usize) -> Option<&Post<'a>> {
        self.posts.get(&index).copied()
    }

    /// `path` is decoded, and has no query or fragment.
    pub fn find(&self, from: &File, path: &str) -> Option<usize> {
        let is_only_dots = path.starts_with('.') && path.chars().all(|ch| "./".contains(ch));
        if is_only_dots {
            self.at(from.folder(), path)
        } else if path.starts_with('/') || path.contains(':') {
            self.find_absolute(from, path)
        } else {
            self.find_relative(from, path)
        }
    }

    /// As a wiki link names it: by a path, or by a name that only one file has.
    pub fn named(&self, from: &File, name: &str) -> Option<usize> {
        self.find(from, name)
            .or_else(|| self.by_file_name.sole(name))
            .or_else(|| self.by_file_name.sole(&format!("{name}.md")))
    }

    fn find_relative(&self, from: &File, path: &str) -> Option<usize> {
        if let Some(index) = self.nearby(from, path) {
            return Some(index);
        }

        // `../../images/a.png` may climb out of the page's address, and not out of its folder.
        let from_root = without_leading_steps(path);
        if from_root.contains('/')
            && let Some(index) = self.served(from, from_root)
        {
            return Some(index);
        }
        self.by_old_address(from_root)
    }

    fn find_absolute(&self, from: &File, path: &str) -> Option<usize> {
        let from_root = without_leading_steps(path);
        let found = self
            .served(from, from_root)
            .or_else(|| self.by_old_address(from_root));
        if found.is_some() {
            return found;
        }

        // `/blog/images/a.png` may start with the site's base path.
        if let Some((_, without_base)) = from_root.split_once('/')
            && without_base.contains('/')
            && let Some(index) = self.served(from, without_base)
            && !self.files[index].is_post
        {
            return Some(index);
        }

        // An editor wrote the whole path on its author's disk. Its last two names may be here.
        let (separator, _) = path.rmatch_indices(['/', '\\']).nth(1)?;
        let index = self.nearby(from, &path[separator + 1..])?;
        (!self.files[index].is_post).then_some(index)
    }

    /// A Word file has its pictures inside it. Hexo keeps a post's in a folder named after it, and
    /// Hugo serves a post as a folder.
    fn nearby(&self, from: &File, path: &str) -> Option<usize> {
        let (own_folder, _) = split_language(&from.old_name);
        self.file_at(&format!("{}/{path}", from.old_name))
            .or_else(|| self.at(from.folder(), path))
            .or_else(|| self.at(own_folder, path))
    }

    /// The file, or the page, at a path from the folder `base`.
    fn at(&self, base: &str, path: &str) -> Option<usize> {
        let path = joined(base, path)?;
        if let Some(index) = self.file_at(&path) {
            return Some(index);
        }

        let page = page_name(&path);
        PAGE_ENDINGS
            .iter()
            .find_map(|ending| self.file_at(&format!("{page}{ending}")))
    }

    fn file_at(&self, path: &str) -> Option<usize> {
        let exact = self.by_exact_path.get(path).copied();
        exact.or_else(|| self.by_path.sole(path))
    }

    /// The file at a path from the site's root, which may have been any folder above the post.
    fn served(&self, from: &File, path: &str) -> Option<usize> {
        if path.is_empty() {
            return None;
        }

        let name = &from.old_name;
        let folders = name.match_indices('/').map(|(end, _)| &name[..end]);
        for root in std::iter::once("").chain(folders) {
            for folder in SERVED_FOLDERS {
                if let Some(index) = self.at(&format!("{root}/{folder}"), path) {
                    return Some(index);
                }
            }
        }
        None
    }

    /// The post at `2021/08/31/slug/`, or an image below that.
    fn by_old_address(&self, address: &str) -> Option<usize> {
        if let Some(index) = self.post_at(address) {
            return Some(index);
        }

        let post = &self.files[self.post_at(folder_of(address))?];
        let (own_folder, _) = split_extension(&post.old_name);
        let name = last_name(address);
        self.at(own_folder, name)
            .or_else(|| self.at(post.folder(), name))
    }

    fn post_at(&self, address: &str) -> Option<usize> {
        let address = page_name(address).to_lowercase();
        if self.by_address.is_claimed(&address) {
            return self.by_address.sole(&address);
        }

        let slug = last_name(&address).trim_end_matches(".md");
        let index = self.by_slug.sole(slug)?;
        let post = self.post(index)?;

        // `/tags/redis/` is not the post `redis.md`.
        let mut parts = folder_of(&address).split('/');
        parts.all(|part| may_lead_to(part, post)).then_some(index)
    }
}

/// The file that each name belongs to, letter case aside. `None` for a name that several have.
#[derive(Default)]
struct Owners(FxHashMap<String, Option<usize>>);

impl Owners {
    fn claim(&mut self, name: &str, index: usize) {
        let owner = self.0.entry(name.to_lowercase()).or_insert(Some(index));
        if *owner != Some(index) {
            *owner = None;
        }
    }

    fn is_claimed(&self, name: &str) -> bool {
        self.0.contains_key(&name.to_lowercase())
    }

    fn sole(&self, name: &str) -> Option<usize> {
        self.0.get(&name.to_lowercase()).copied().flatten()
    }
}

/// Whether a post's address may have this part: a date, or one of its folders or categories.
fn may_lead_to(part: &str, post: &Post) -> bool {
    if COMMON_PARTS.contains(&part) || part.bytes().all(|byte| byte.is_ascii_digit()) {
        return true;
    }

    let folders = post.file.old_name.split('/');
    folders
        .chain(post.values("categories"))
        .chain(post.values("category"))
        .flat_map(str::split_whitespace)
        .any(|own| own.eq_ignore_ascii_case(part))
}

fn without_leading_steps(path: &str) -> &str {
    path.trim_start_matches("./")
        .trim_start_matches("../")
        .trim_start_matches('/')
}

/// `/db/disk/index.html` and `db/disk.html` both give `db/disk`.
fn page_name(address: &str) -> &str {
    address
        .trim_end_matches("/index.html")
        .trim_end_matches(".html")
        .trim_matches('/')
}

/// `2021-08-31-disk` gives `disk`.
fn without_date(stem: &str) -> &str {
    let parts: Vec<&str> = stem.splitn(4, '-').collect();
    match parts[..] {
        [year, month, day, rest] if [year, month, day].into_iter().all(is_number) => rest,
        _ => stem,
    }
}

fn is_number(text: &str) -> bool {
    text.parse::<u16>().is_ok()
}
