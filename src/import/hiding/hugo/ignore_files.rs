//! `ignoreFiles`: regular expressions that Hugo tries on the whole path of each folder and file.

use super::config::Config;
use crate::base::paths::with_slashes;
use crate::import::hiding::settings::{Unreadable, texts};
use crate::import::hiding::steps;
use regex::Regex;
use std::path::Path;
use unicode_normalization::UnicodeNormalization;

const KEY: &str = "ignoreFiles";

pub struct IgnoreFiles {
    patterns: Vec<Regex>,
    root: String,
}

impl IgnoreFiles {
    pub fn read(config: &Config, root: &Path) -> Result<Self, Unreadable> {
        let mut patterns = Vec::new();
        for table in config.tables() {
            for written in texts(table, KEY)? {
                let source: String = written.nfc().collect();
                patterns.push(Regex::new(&source).map_err(|_| Unreadable::new(KEY))?);

                // `^/home/ci/blog/content/a` was written for the machine that built the site.
                if let Some(start) = source.find("/content/") {
                    patterns.extend(Regex::new(&source[start..]));
                }
            }
        }

        let root = with_slashes(root);
        Ok(Self { patterns, root })
    }

    /// `path` starts at the blog's root.
    pub fn covers(&self, path: &str) -> bool {
        let mut patterns = self.patterns.iter();
        patterns.any(|pattern| steps(path).any(|step| self.matches(pattern, step)))
    }

    fn matches(&self, pattern: &Regex, path: &str) -> bool {
        let on_unix = format!("{}/{path}", self.root);
        let on_windows = on_unix.replace('/', "\\");
        pattern.is_match(path)
            || self.matches_in_blog(pattern, &on_unix)
            || self.matches_in_blog(pattern, &on_windows)
    }

    /// `private` is not about the `/private/tmp` that the blog has since been copied to.
    fn matches_in_blog(&self, pattern: &Regex, whole_path: &str) -> bool {
        let mut matches = pattern.find_iter(whole_path);
        matches.any(|found| found.end() > self.root.len())
    }
}
