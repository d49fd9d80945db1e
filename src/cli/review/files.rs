//! The files of the review page: its own, the site's styles, and the write-ups' images.
//!
//! Each is looked up in a list, so no path leads anywhere else.

use crate::base::diagnostic::Diagnostic;
use crate::base::paths::split_extension;
use crate::pages::Assets;
use crate::sources::{CONTENT_FOLDER, Content, STATIC_FOLDER, Site};
use include_dir::{Dir, include_dir};
use mime_guess::mime;

/// Not in `static/`, which built sites publish.
static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/cli/review/page");

/// No site has a folder of this name.
const PAGE_PREFIX: &str = "/.zenrei/";
pub const MEDIA_PREFIX: &str = "/.zenrei/content/";
/// The page's scripts import the built-in ones by their paths in the repository, which end so.
const STATIC_PREFIX: &str = "/static/";

pub struct Files {
    assets: Assets,
}

impl Files {
    pub fn load(site: &Site) -> Result<Self, Diagnostic> {
        let assets = Assets::load(&site.static_files)?;
        Ok(Self { assets })
    }

    pub fn page(&self, token: &str) -> String {
        include_str!("page/index.html")
            .replace("{token}", token)
            .replace("{icon}", &self.assets.urls["favicon.svg"])
            .replace("{styles}", &self.assets.urls["css/site.css"])
    }

    /// `path` is decoded, and starts with a slash.
    pub fn read(&self, path: &str, site: &Site, content: &Content) -> Option<Vec<u8>> {
        if let Some(name) = path.strip_prefix(MEDIA_PREFIX) {
            let file = content.attachments.iter().find(|file| file.name == name)?;
            if !is_media(name) {
                return None;
            }
            return file.read_whole(CONTENT_FOLDER).ok();
        }
        if let Some(name) = path.strip_prefix(PAGE_PREFIX) {
            return Some(PAGE.get_file(name)?.contents().to_vec());
        }
        if let Some(name) = path.strip_prefix(STATIC_PREFIX)
            && let Some(bytes) = site.static_files.built_in.get(name)
        {
            return Some(bytes.to_vec());
        }

        // A write-up may show `/logo.png` or `../static/logo.png`.
        let name = path
            .strip_prefix(STATIC_PREFIX)
            .or(path.strip_prefix('/'))?;
        if let Some(bytes) = self.assets.made(name) {
            return Some(bytes.to_vec());
        }
        let file = site.static_files.own.get(name)?;
        if !is_media(name) && !is_for_styles(name) {
            return None;
        }
        file.read_whole(STATIC_FOLDER).ok()
    }
}

fn is_media(name: &str) -> bool {
    let guess = mime_guess::from_path(name).first_or_octet_stream();
    [mime::IMAGE, mime::VIDEO, mime::AUDIO].contains(&guess.type_())
}

fn is_for_styles(name: &str) -> bool {
    ["css", "woff2", "woff", "ttf", "otf"].contains(&split_extension(name).1)
}
