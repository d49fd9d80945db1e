//! Links to other pages of the export, to their headings, and to the server.

use super::attachments::without_query;
use super::{macros, page_id};
use crate::import::formats::html::anchors::Places;
use crate::import::formats::html::tree::Element;
use crate::import::formats::html::visible_tree;
use crate::sources;
use crate::text::regex;
use regex::Regex;
use rustc_hash::FxHashMap;
use std::cell::OnceCell;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

/// `/wiki/spaces/OPS/pages/12345/Title`, or `/pages/viewpage.action?pageId=12345`.
static ON_SERVER: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?:/spaces/[^/]+/pages/|viewpage\.action\?pageId=)([0-9]+)"));

pub fn rewrite(content: &mut Element, path: &Path) {
    let mut export = Export {
        folder: path
            .parent()
            .filter(|folder| *folder != "")
            .unwrap_or(Path::new(".")),
        files: OnceCell::new(),
        places: FxHashMap::default(),
    };

    content.rewrite(&mut |link| {
        if link.tag != "a" {
            return;
        }
        match export.address(link.attribute("href")) {
            Some(address) => link.set("href", &address),
            None => {
                link.tag = "span".into();
                link.push(Element::dropped(
                    "a link to a part of Confluence that was not exported",
                ));
            }
        }
    });
}

/// The other pages, which are read only if a link needs them.
struct Export<'a> {
    folder: &'a Path,
    /// The name of each page's file, by its id.
    files: OnceCell<FxHashMap<String, String>>,
    /// By the name of the file.
    places: FxHashMap<String, Places>,
}

impl Export<'_> {
    /// `None` if the link would lead nowhere.
    fn address(&mut self, href: &str) -> Option<String> {
        let (target, fragment) = href.split_once('#').unwrap_or((href, ""));
        if target.starts_with("attachments/") {
            return Some(without_query(target).into());
        }

        let id = match ON_SERVER.captures(target) {
            Some(found) => found.get(1).map(|id| id.as_str()),
            None if fragment.is_empty() || target.contains('/') => None,
            None => target.strip_suffix(".html").and_then(page_id),
        };
        let Some(file) = id.and_then(|id| self.file(id)) else {
            let is_on_server = target.starts_with('/') && !target.starts_with("//");
            return (!is_on_server && target != "index.html").then(|| href.into());
        };
        if fragment.is_empty() {
            return Some(file);
        }

        let path = self.folder.join(&file);
        let places = self.places.entry(file.clone());
        let places = places.or_insert_with(|| places_in(&path).unwrap_or_default());
        Some(file + &places.fragment(fragment))
    }

    fn file(&self, id: &str) -> Option<String> {
        self.files
            .get_or_init(|| files_in(self.folder))
            .get(id)
            .cloned()
    }
}

/// Symbolic links are passed over, since they may lead out of the export.
fn files_in(folder: &Path) -> FxHashMap<String, String> {
    let mut files = FxHashMap::default();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if let Some(id) = name.strip_suffix(".html").and_then(page_id)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
        {
            files.insert(id.to_owned(), name);
        }
    }
    files
}

/// A page that cannot be read is reported in its own turn.
fn places_in(path: &Path) -> Option<Places> {
    let bytes = sources::read_bytes(path, "").ok()?;
    let mut root = visible_tree(str::from_utf8(&bytes).ok()?).ok()?;
    let mut content = root.take("#main-content")?;
    content.rewrite(&mut macros::rewrite);
    Some(Places::of(&content))
}
