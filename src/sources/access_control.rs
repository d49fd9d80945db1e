//! Files in `static/` that were meant to protect the site, and will not be in it.

use super::host_files::{ACCESS_CONTROL, without_host_names};
use super::names::{STATIC_FOLDER, is_ignored};
use super::overlay::Overlay;
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::paths::with_slashes;
use std::path::Path;
use walkdir::{DirEntry, WalkDir};

const PASSWORD_FILES: [&str; 2] = [".htpasswd", ".htdigest"];

/// Reports each such file that is not among the `published`.
pub fn left_out(root: &Path, published: &Overlay) -> Vec<Diagnostic> {
    let entries = WalkDir::new(root.join(STATIC_FOLDER))
        .into_iter()
        .filter_entry(|entry| !is_ignored_folder(entry));

    let mut problems = Vec::new();
    for entry in entries.flatten() {
        let name = entry.file_name();
        let path = entry.path();
        let shown = with_slashes(path.strip_prefix(root).unwrap_or(path));

        if name == ACCESS_CONTROL && !published.own.values().any(|file| file.path == path) {
            problems.push(missing_access_control(&shown));
        } else if PASSWORD_FILES.iter().any(|known| name == *known) {
            problems.push(password_file(&shown));
        }
    }
    problems
}

fn is_ignored_folder(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    entry.file_type().is_dir() && is_ignored(without_host_names(&name))
}

/// This stops the build, since the site would be open to everyone.
fn missing_access_control(file: &str) -> Diagnostic {
    let message = "this may be the site's access control, but it cannot be published: \
                   it is not a file, or a symbolic link to one in static/";
    Diagnostic::new(Problem::File, file, message).hint("put a copy of the file here")
}

/// This is only a warning, since a server that lacks its password file lets nobody in.
fn password_file(file: &str) -> Diagnostic {
    let message = "a password file is never published, so the server will not find it in the site";
    Diagnostic::new(Problem::Credential, file, message)
        .hint("move it to the server, outside the served folder, and name it in `AuthUserFile`")
}
