//! The generators that are recognised, and the folders that each gives a meaning to.

use crate::sources::read_text;
use std::path::Path;

pub const DOCUSAURUS_SETTINGS: [&str; 6] = [
    "docusaurus.config.js",
    "docusaurus.config.ts",
    "docusaurus.config.mjs",
    "docusaurus.config.mts",
    "docusaurus.config.cjs",
    "docusaurus.config.cts",
];
const HUGO_SETTINGS: [&str; 4] = ["hugo.toml", "hugo.yaml", "hugo.yml", "hugo.json"];
/// Hugo's older names, which other programs use too.
const PLAIN_SETTINGS: [&str; 4] = ["config.toml", "config.yaml", "config.yml", "config.json"];
pub const JEKYLL_SETTINGS: [&str; 3] = ["_config.yml", "_config.yaml", "_config.toml"];
pub const MKDOCS_SETTINGS: [&str; 2] = ["mkdocs.yml", "mkdocs.yaml"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Generator {
    Docusaurus,
    Hexo,
    Hugo,
    Jekyll,
    MkDocs,
    Zenn,
    Qiita,
    /// No generator: a plain folder.
    Notes,
    /// Of a post that was read from another format, and has no generator's tags.
    Export,
}

impl Generator {
    /// The one whose site has its root here.
    pub fn at(root: &Path) -> Option<Self> {
        let has_jekyll_settings = has_any(root, &JEKYLL_SETTINGS);
        let has_jekyll_sign = has_jekyll_settings || has_any(root, &["Gemfile", "_layouts"]);

        if has_any(root, &DOCUSAURUS_SETTINGS) {
            Some(Self::Docusaurus)
        } else if has_any(root, &MKDOCS_SETTINGS) {
            Some(Self::MkDocs)
        } else if has(root, "source/_posts") {
            Some(Self::Hexo)
        } else if is_hugo(root) {
            Some(Self::Hugo)
        } else if has(root, "_posts") && has_jekyll_sign {
            Some(Self::Jekyll)
        } else if is_zenn(root) {
            Some(Self::Zenn)
        } else if is_qiita(root) {
            Some(Self::Qiita)
        } else if has_jekyll_settings {
            Some(Self::Jekyll)
        } else {
            None
        }
    }

    /// Zenn and Qiita have none, so a tag in their text is text.
    pub fn has_templates(self) -> bool {
        !matches!(self, Self::Zenn | Self::Qiita | Self::Export)
    }

    /// Whether `folder` is the blog at `root` itself, or is among its usual folders for posts.
    pub(super) fn is_root_or_posts(self, root: &Path, folder: &Path) -> bool {
        let Ok(below) = folder.strip_prefix(root) else {
            return false;
        };
        // Jekyll reads a `_posts` at any depth.
        if self == Self::Jekyll && below.iter().any(|name| name == "_posts") {
            return true;
        }

        let mut post_folders = self.post_folders().iter();
        folder == root || post_folders.any(|posts| below.starts_with(posts))
    }

    /// Whether only the settings can tell which folders of the blog at `root` hold pages.
    pub(super) fn has_pages_anywhere(self, root: &Path) -> bool {
        match self {
            Self::Docusaurus => true,
            Self::Hugo => !has(root, "content"),
            Self::MkDocs => !has(root, "docs"),
            // A `_config.yml` alone is too little to claim every folder below it.
            Self::Jekyll => has_any(root, &["_posts", "Gemfile"]),
            _ => false,
        }
    }

    /// From the root, the most specific first.
    pub fn post_folders(self) -> &'static [&'static str] {
        match self {
            Self::Hexo => &["source/_posts", "source"],
            Self::Hugo => &["content"],
            Self::Jekyll => &["_posts", "_drafts"],
            Self::MkDocs => &["docs"],
            Self::Zenn => &["articles", "books"],
            Self::Qiita => &["public"],
            Self::Docusaurus | Self::Notes | Self::Export => &[],
        }
    }

    /// Those whose files are published as they are.
    pub fn static_folders(self) -> &'static [&'static str] {
        match self {
            Self::Docusaurus => &["static"],
            Self::Hexo => &["source"],
            Self::Hugo => &["static", "assets"],
            Self::Jekyll => &[""],
            Self::MkDocs => &[],
            Self::Zenn | Self::Qiita => &["images"],
            Self::Notes | Self::Export => &[],
        }
    }

    /// A path from the blog's root, without the folder that means something only to the generator.
    /// `_drafts` and `books` mean something to a reader too, and stay.
    pub fn shorten(self, path: &str) -> &str {
        let prefixes: &[&str] = match self {
            Self::Hexo => &["source/_posts/", "source/"],
            Self::Hugo => &["content/", "static/"],
            Self::Jekyll => &["_posts/"],
            Self::MkDocs => &["docs/"],
            Self::Zenn => &["articles/"],
            Self::Qiita => &["public/"],
            Self::Docusaurus | Self::Notes | Self::Export => &[],
        };
        let shortened = prefixes.iter().find_map(|prefix| path.strip_prefix(prefix));
        shortened.unwrap_or(path)
    }
}

fn is_hugo(root: &Path) -> bool {
    if has_any(root, &HUGO_SETTINGS) || has(root, "config/_default") {
        return true;
    }
    if has(root, "content") {
        return has_any(root, &PLAIN_SETTINGS)
            || has_any(root, &["archetypes", "config/production"]);
    }

    // Without `content/`, its settings must say where the content is.
    PLAIN_SETTINGS.into_iter().any(|name| {
        let text = read_text(&root.join(name), name).unwrap_or_default();
        let text = text.to_lowercase();
        text.contains("contentdir") || (text.contains("baseurl") && text.contains("mounts"))
    })
}

fn is_zenn(root: &Path) -> bool {
    has(root, "articles") && (has(root, "books") || depends_on(root, "zenn-cli"))
}

fn is_qiita(root: &Path) -> bool {
    has(root, "public") && (has(root, "qiita.config.json") || depends_on(root, "qiita-cli"))
}

fn has(root: &Path, name: &str) -> bool {
    root.join(name).exists()
}

fn has_any(root: &Path, names: &[&str]) -> bool {
    names.iter().any(|name| has(root, name))
}

fn depends_on(root: &Path, package: &str) -> bool {
    read_text(&root.join("package.json"), "").is_ok_and(|text| text.contains(package))
}
