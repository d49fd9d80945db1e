//! Which posts the old site kept from its readers.
//!
//! The keys and folders that hide a page anywhere are in [`crate::privacy::hiding`]. Here is what
//! depends on the generator, its settings or the clock. In doubt a page stays hidden: one edit
//! publishes it, and nothing takes a leak back.

mod clock;
mod docusaurus;
mod glob;
mod hexo;
mod hugo;
mod jekyll;
mod mkdocs;
mod notes;
mod settings;
mod zenn;

pub use clock::Clock;

use super::files::File;
use super::layout::{Generator, Layout};
use super::post::Post;
use crate::privacy::hiding::{hides, is_drafts_folder, is_in_drafts, misplaced_line};
use encoding_rs::Encoding;
use settings::{SettingsReader, Unreadable};

/// What kept a file from readers, in words that follow "because of".
type Reason = &'static str;

const DRAFTS_FOLDER: Reason = "a folder of drafts";
const UNDERSCORE: Reason = "a name that starts with `_`";

/// One generator's ways of hiding, as one site's settings have them.
trait Rules: Sync {
    /// Why a file, be it a post or an image, was not part of the site.
    fn excludes(&self, _file: &File) -> Option<Reason> {
        None
    }

    /// Why a post that was part of the site had no page.
    fn hides(&self, post: &Post, clock: &Clock) -> Option<Reason>;

    /// Why it is too early or too late for a post.
    fn is_out_of_date(&self, post: &Post, clock: &Clock) -> Option<Reason> {
        clock.is_out_of_date(post)
    }
}

pub struct Hiding {
    rules: Result<Box<dyn Rules>, Unreadable>,
    clock: Clock,
    /// The folder that was given is itself one of drafts.
    is_all_drafts: bool,
}

impl Hiding {
    pub fn new(
        layout: &Layout,
        posts: &[Post],
        encoding: Option<&'static Encoding>,
        clock: Clock,
    ) -> Self {
        let reader = SettingsReader {
            root: &layout.root,
            encoding,
        };
        let given = layout.source.file_name().unwrap_or_default();
        Self {
            rules: read_rules(layout.generator, &reader, posts),
            clock,
            is_all_drafts: is_drafts_folder(&given.to_string_lossy()),
        }
    }

    /// Why a post must become a draft, in words that follow "because of".
    pub fn reason(&self, post: &Post) -> Option<String> {
        for entry in &post.matter.entries {
            if hides(&entry.key, &entry.value.to_json()) {
                return Some(format!("`{}`", entry.key));
            }
        }
        if let Some(reason) = self.common_reason(post) {
            return Some(reason.into());
        }

        match &self.rules {
            Ok(rules) => rules
                .excludes(post.file)
                .or_else(|| rules.hides(post, &self.clock))
                .or_else(|| rules.is_out_of_date(post, &self.clock))
                .map(String::from),
            Err(unreadable) => Some(unreadable.to_string()),
        }
    }

    /// Whether the old site left out an attachment, even if a page linked to it.
    pub fn withholds(&self, attachment: &File) -> bool {
        match &self.rules {
            Ok(rules) => rules.excludes(attachment).is_some(),
            Err(_) => true,
        }
    }

    fn common_reason(&self, post: &Post) -> Option<Reason> {
        if post.is_unclosed {
            Some("front matter that is never closed")
        } else if self.is_all_drafts || is_in_drafts(&post.file.old_name) {
            Some(DRAFTS_FOLDER)
        } else if misplaced_line(&post.text, post.matter.body_start).is_some() {
            Some("a line outside the front matter")
        } else {
            None
        }
    }
}

fn read_rules(
    generator: Generator,
    reader: &SettingsReader,
    posts: &[Post],
) -> Result<Box<dyn Rules>, Unreadable> {
    Ok(match generator {
        Generator::Docusaurus => Box::new(docusaurus::Docusaurus::read(reader)?),
        Generator::Hexo => Box::new(hexo::Hexo::read(reader)?),
        Generator::Hugo => Box::new(hugo::Hugo::read(reader, posts)?),
        Generator::Jekyll => Box::new(jekyll::Jekyll::read(reader)?),
        Generator::MkDocs => Box::new(mkdocs::MkDocs::read(reader)?),
        Generator::Zenn => Box::new(zenn::Zenn::read(reader, posts)),
        Generator::Qiita | Generator::Notes | Generator::Export => {
            Box::new(notes::Notes::read(reader, posts))
        }
    })
}

/// Whether a file, or a folder on the way to it, has a name that starts with `_`.
fn has_underscore(path: &str) -> bool {
    path.split('/').any(|name| name.starts_with('_'))
}

/// Each folder on the way to a file, then the file: `a/b/c.md` gives `a`, `a/b` and `a/b/c.md`.
fn steps(path: &str) -> impl Iterator<Item = &str> {
    let folders = path.match_indices('/').map(|(end, _)| &path[..end]);
    folders.chain([path])
}

/// The rest of a path that is in `folder`, or is `folder`. Every path is in the empty one.
fn below<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    let rest = path.strip_prefix(folder)?;
    if folder.is_empty() || rest.is_empty() {
        return Some(rest);
    }
    rest.strip_prefix('/')
}
