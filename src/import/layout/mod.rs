//! Which generator made a folder, and so which of its files are posts and which it publishes.

mod generator;

pub use generator::{DOCUSAURUS_SETTINGS, Generator, JEKYLL_SETTINGS, MKDOCS_SETTINGS};

use std::path::{Path, PathBuf};

/// How far above the folder that was given its blog's root can be.
const MAX_DEPTH: usize = 8;
/// Folders that hold no posts, wherever they are.
const NEVER_POSTS: &[&str] = &[
    "node_modules",
    "bower_components",
    "site-packages",
    "_site",
    "_book",
    "_build",
    "_layouts",
    "_includes",
    "_sass",
];
/// And those that hold none at the root of a blog.
const BLOG_PLUMBING: &[&str] = &[
    "themes",
    "scaffolds",
    "archetypes",
    "layouts",
    "_vendor",
    "_data",
    "_plugins",
];
/// At the root of a Jekyll site, files whose names start so are about the repository.
const REPOSITORY_FILES: &[&str] = &[
    "_",
    "README",
    "LICENSE",
    "CHANGELOG",
    "CONTRIBUTING",
    "CODE_OF_CONDUCT",
];

pub struct Layout {
    pub generator: Generator,
    /// The blog's own folder: the one that was given, or the one whose posts were given.
    pub root: PathBuf,
    /// The folder that was given.
    pub source: PathBuf,
}

impl Layout {
    /// `source` is canonical.
    pub fn of(source: &Path) -> Self {
        // Each blog that the source is in, innermost first.
        let mut blogs = Vec::new();
        for root in source.ancestors().take(MAX_DEPTH) {
            if let Some(generator) = Generator::at(root) {
                blogs.push(Self::new(generator, root, source));
            }
        }

        // Hexo's `source` looks like a Jekyll site, so the outermost blog counts.
        let owner = blogs
            .iter()
            .rposition(|blog| blog.generator.is_root_or_posts(&blog.root, source));
        let nearest = blogs.iter().position(Self::has_pages_anywhere);
        match owner.or(nearest) {
            Some(index) => blogs.swap_remove(index),
            None => Self::new(Generator::Notes, source, source),
        }
    }

    fn new(generator: Generator, root: &Path, source: &Path) -> Self {
        Self {
            generator,
            root: root.to_owned(),
            source: source.to_owned(),
        }
    }

    /// Whether this is a theme, a dependency, a template or a generated site.
    pub fn is_plumbing(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_at_blog_root = self.generator != Generator::Notes && self.is_at_root(path);
        NEVER_POSTS.contains(&name.as_ref())
            || (is_at_blog_root && BLOG_PLUMBING.contains(&name.as_ref()))
            || is_generators_folder(&name, path)
    }

    /// Whether a file is the blog's content, rather than its repository's.
    pub fn is_content(&self, path: &Path) -> bool {
        if self.generator == Generator::Jekyll && self.is_at_root(path) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let name = name.to_ascii_uppercase();
            return !REPOSITORY_FILES.iter().any(|start| name.starts_with(start));
        }
        self.holds_posts(path) || self.serves(path)
    }

    /// Whether Markdown at this path is a post. In `static/` it is a download.
    pub fn holds_posts(&self, path: &Path) -> bool {
        if !path.starts_with(&self.source) {
            return false;
        }

        match self.generator {
            Generator::Notes | Generator::Jekyll => true,
            _ if self.has_pages_anywhere() => !self.is_in(self.generator.static_folders(), path),
            _ => self.is_in(self.generator.post_folders(), path),
        }
    }

    /// Whether the blog serves this file to anyone. Only then may it come from beside the posts'
    /// folder, when that alone was given.
    pub fn serves(&self, path: &Path) -> bool {
        self.generator.static_folders().iter().any(|folder| {
            let below = path.strip_prefix(self.root.join(folder));
            below.is_ok_and(|below| !has_underscored_name(below))
        })
    }

    fn has_pages_anywhere(&self) -> bool {
        self.generator.has_pages_anywhere(&self.root)
    }

    fn is_at_root(&self, path: &Path) -> bool {
        path.parent() == Some(&self.root)
    }

    /// `folders` start at the root.
    fn is_in(&self, folders: &[&str], path: &Path) -> bool {
        folders
            .iter()
            .any(|folder| path.starts_with(self.root.join(folder)))
    }
}

/// A folder named `public` or `themes` may be a subject of notes, so it takes a second sign.
fn is_generators_folder(name: &str, path: &Path) -> bool {
    let signs: &[&str] = match name {
        "public" | "dist" | "site" => &["index.html"],
        "vendor" => &["bundle"],
        "themes" => &["../_config.yml", "../content"],
        _ => &[],
    };
    signs.iter().any(|sign| path.join(sign).exists())
}

fn has_underscored_name(path: &Path) -> bool {
    path.iter()
        .any(|name| name.as_encoded_bytes().starts_with(b"_"))
}
