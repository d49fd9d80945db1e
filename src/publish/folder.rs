//! The output folder, and how messages name what is in it.

use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::files;
use crate::base::paths::{real_path, with_slashes};
use std::io;
use std::path::{Path, PathBuf};

pub struct OutputFolder {
    /// Absolute, and without links.
    path: PathBuf,
    shown: PathBuf,
}

impl OutputFolder {
    pub fn new(out: &Path, site: &Path) -> Self {
        let path = real_path(out);
        // Messages name files from the site's folder, and `--out` starts at the working folder.
        let shown = out.strip_prefix(site).unwrap_or(&path).to_owned();
        Self { path, shown }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn join(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    /// A problem with the file `name` or, if that is empty, with the folder itself.
    pub fn problem(&self, name: &str, message: impl Into<String>) -> Diagnostic {
        let shown = with_slashes(&self.shown.join(name));
        let file = if shown.is_empty() { "." } else { &shown };
        Diagnostic::new(Problem::Output, file, message)
    }

    /// For `map_err`: turns the system's error into a problem with the file `name`.
    pub fn cannot_write(&self, name: &str) -> impl FnOnce(io::Error) -> Diagnostic {
        move |error| {
            let problem = self.problem(name, format!("cannot write this: {error}"));
            if files::may_be_in_use(&error) {
                problem.hint(files::IN_USE_HINT)
            } else {
                problem
            }
        }
    }
}
