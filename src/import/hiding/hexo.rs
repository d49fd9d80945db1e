//! What Hexo hides.

use super::clock::{Clock, TOO_EARLY};
use super::glob::{Dialect, Glob};
use super::settings::{SettingsReader, Unreadable, flag, items, texts};
use super::{Reason, Rules, UNDERSCORE, below, has_underscore};
use crate::base::paths::with_slashes;
use crate::import::files::File;
use crate::import::post::Post;

const SOURCE_FOLDER: &str = "source";
const POSTS_FOLDER: &str = "_posts";

pub struct Hexo {
    exclude: Vec<Glob>,
    ignore: Vec<Glob>,
    skip_render: Vec<Glob>,
    /// Files that are wanted although a name starts with `_`.
    include: Vec<Glob>,
    /// A plug-in puts a password on every post with one of these tags.
    locked_tags: Vec<String>,
    shows_future: bool,
}

impl Hexo {
    pub fn read(reader: &SettingsReader) -> Result<Self, Unreadable> {
        let settings = reader.first_table(&["_config.yml", "_config.yaml", "_config.json"])?;

        let mut locked_tags = Vec::new();
        for tag in items(&settings["encrypt"]["tags"]) {
            locked_tags.extend(texts(tag, "name")?);
        }

        // Unlike the other generators, Hexo shows the future unless it is told not to.
        let shows_future = match settings.get("future") {
            Some(value) => flag(value) == Some(true),
            None => true,
        };
        Ok(Self {
            exclude: Glob::list(&settings, "exclude", Dialect::Micromatch)?,
            ignore: Glob::list(&settings, "ignore", Dialect::Micromatch)?,
            skip_render: Glob::list(&settings, "skip_render", Dialect::Micromatch)?,
            include: Glob::list(&settings, "include", Dialect::Micromatch)?,
            locked_tags,
            shows_future,
        })
    }

    fn is_underscored(&self, path: &str) -> bool {
        match below(POSTS_FOLDER, path) {
            // `include` does not reach the posts.
            Some(post) => has_underscore(post),
            None => has_underscore(path) && !self.include.iter().any(|glob| glob.matches(path)),
        }
    }
}

impl Rules for Hexo {
    fn excludes(&self, file: &File) -> Option<Reason> {
        if self.is_underscored(in_source(file)) {
            Some(UNDERSCORE)
        } else if is_listed(&self.exclude, file) {
            Some("the setting `exclude`")
        } else if is_listed(&self.ignore, file) {
            Some("the setting `ignore`")
        } else {
            None
        }
    }

    fn hides(&self, post: &Post, clock: &Clock) -> Option<Reason> {
        let tags = [post.values("tags"), post.values("tag")].concat();
        if is_listed(&self.skip_render, post.file) {
            Some("the setting `skip_render`")
        } else if self.locked_tags.iter().any(|tag| tags.contains(&&**tag)) {
            Some("a tag with a password")
        } else if !self.shows_future && clock.is_dated_ahead(post) {
            Some(TOO_EARLY)
        } else {
            None
        }
    }
}

fn in_source(file: &File) -> &str {
    below(SOURCE_FOLDER, &file.old_name).unwrap_or(&file.old_name)
}

/// Hexo matches `ignore` against the whole path and the others from `source/`. People mix them up,
/// and a pattern that starts at the wrong place still says what they meant to hide.
fn is_listed(globs: &[Glob], file: &File) -> bool {
    let whole = with_slashes(&file.path);
    globs.iter().any(|glob| {
        glob.covers(in_source(file))
            || glob.covers(&file.old_name)
            || glob.matches(whole.trim_start_matches('/'))
    })
}
