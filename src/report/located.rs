//! Working out the path, line and column of each diagnostic.

use super::quote::{Place, Quoter};
use crate::base::diagnostic::Diagnostic;
use crate::base::paths::{on_disk, real_path, repository_of, with_slashes};
use crate::privacy::secrets;
use crate::sources::Site;
use serde::Serialize;
use std::path::{Path, PathBuf};

/// A diagnostic with its place worked out, and no credential in its words.
pub struct Located {
    pub(super) diagnostic: Diagnostic,
    /// Relative to the working folder, where the site is below it.
    pub(super) path: String,
    /// Relative to the Git repository, which is where CI systems look.
    pub(super) repository_path: String,
    pub(super) place: Option<Place>,
}

/// A problem in words alone. It quotes no line of the file.
#[derive(Serialize)]
pub struct Description {
    /// Relative to the site's folder.
    pub file: String,
    line: Option<usize>,
    message: String,
    hint: Option<String>,
}

impl Located {
    pub fn description(self) -> Description {
        Description {
            file: self.diagnostic.file,
            line: self.place.map(|place| place.line),
            message: self.diagnostic.message,
            hint: self.diagnostic.hint,
        }
    }

    pub fn fails_check(&self) -> bool {
        self.diagnostic.problem.fails_check()
    }
}

/// In order of file and place, without repeats. The files are read again, so that builds need not
/// hold them.
pub fn locate<'a>(
    root: &Path,
    diagnostics: impl IntoIterator<Item = &'a Diagnostic>,
) -> Vec<Located> {
    let locator = Locator::new(root);
    distinct(diagnostics)
        .chunk_by(|a, b| a.file == b.file)
        .flat_map(|of_one_file| locator.locate_in_file(of_one_file))
        .collect()
}

/// In order of file and place, without repeats.
pub fn distinct<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> Vec<&'a Diagnostic> {
    let mut diagnostics: Vec<&Diagnostic> = diagnostics.into_iter().collect();
    diagnostics.sort_by_key(|&diagnostic| sort_key(diagnostic));
    diagnostics.dedup_by_key(|diagnostic| sort_key(diagnostic));
    diagnostics
}

fn sort_key(diagnostic: &Diagnostic) -> impl Ord {
    let start = diagnostic.span.as_ref().map(|span| span.start);
    (
        &diagnostic.file,
        start,
        diagnostic.position,
        &diagnostic.message,
    )
}

/// What is the same for all the files of a site.
struct Locator<'a> {
    root: &'a Path,
    real_root: PathBuf,
    /// As [`with_slashes`] spells it.
    working_folder: PathBuf,
    repository: Option<PathBuf>,
    /// The examples of credentials that the site allows.
    allowed: Vec<String>,
}

impl<'a> Locator<'a> {
    fn new(root: &'a Path) -> Self {
        let real_root = root.canonicalize().unwrap_or_default();

        // The problem may be that the site cannot be opened. Then everything is masked.
        let allowed = match Site::open(root) {
            Ok(site) => site.config.secrets.allow,
            Err(_) => Vec::new(),
        };

        Self {
            root,
            real_root,
            working_folder: with_slashes(&real_path(Path::new("."))).into(),
            repository: repository_of(root),
            allowed,
        }
    }

    fn locate_in_file(&self, diagnostics: &[&Diagnostic]) -> Vec<Located> {
        let name = &diagnostics[0].file;
        let file = on_disk(self.root, name);
        let path = self.path_from_working_folder(&file);
        let repository_path = self.path_in_repository(&file).unwrap_or(path.clone());

        let has_place = diagnostics
            .iter()
            .any(|found| found.span.is_some() || found.position.is_some());
        let mut quoter = if has_place {
            Quoter::open(&file, name, &self.allowed)
        } else {
            None
        };

        let mut located = Vec::new();
        for diagnostic in diagnostics {
            let quoted = quoter.as_mut().and_then(|quoter| quoter.place(diagnostic));
            located.push(Located {
                diagnostic: self.masked(diagnostic),
                path: path.clone(),
                repository_path: repository_path.clone(),
                place: quoted.or_else(|| Place::unquoted(diagnostic)),
            });
        }
        located
    }

    fn path_from_working_folder(&self, file: &Path) -> String {
        let file = PathBuf::from(with_slashes(file));
        let relative = file
            .strip_prefix(&self.working_folder)
            .or(file.strip_prefix("."));
        with_slashes(relative.unwrap_or(&file))
    }

    fn path_in_repository(&self, file: &Path) -> Option<String> {
        let in_site = file.strip_prefix(self.root).unwrap_or(file);
        let real = self.real_root.join(in_site);
        let in_repository = real.strip_prefix(self.repository.as_ref()?).ok()?;
        Some(with_slashes(in_repository))
    }

    /// A message may quote the value that is wrong.
    fn masked(&self, diagnostic: &Diagnostic) -> Diagnostic {
        let mut masked = diagnostic.clone();
        masked.message = secrets::mask(masked.message, &self.allowed).0;
        masked.hint = masked.hint.map(|hint| secrets::mask(hint, &self.allowed).0);
        masked
    }
}
