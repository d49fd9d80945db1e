//! Where paths lead on this machine.

use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf, Prefix};
use unicode_normalization::UnicodeNormalization;

/// The absolute path without symbolic links. Unlike [`Path::canonicalize`], it need not exist yet:
/// links are resolved as far as it does.
pub fn real_path(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());

    let mut real = PathBuf::new();
    for component in absolute.components() {
        if component == Component::ParentDir {
            real.pop();
        } else {
            real.push(component);
        }

        // On Windows, `C:` alone would resolve to that drive's working folder.
        if !matches!(component, Component::Prefix(_)) {
            real = real.canonicalize().unwrap_or(real);
        }
    }
    real
}

/// Whether both exist, and `path` is in `folder` once symbolic links are followed.
pub fn is_inside(path: &Path, folder: &Path) -> bool {
    match (path.canonicalize(), folder.canonicalize()) {
        (Ok(path), Ok(folder)) => path.starts_with(folder),
        _ => false,
    }
}

/// The real path of the top of the git repository that a folder is in.
pub fn repository_of(folder: &Path) -> Option<PathBuf> {
    let folder = real_path(folder);
    let top = folder.ancestors().find(|top| top.join(".git").exists());
    top.map(Path::to_owned)
}

/// A path of this system as text, with `/` between its names.
///
/// On Windows a canonical path starts with `\\?\`, which lifts the limits on its length and names.
/// People do not write that, so `\\?\C:\kb` gives `C:/kb`, and `\\?\UNC\host\kb` gives `//host/kb`.
pub fn with_slashes(path: &Path) -> String {
    let text = path.to_string_lossy().replace(MAIN_SEPARATOR, "/");
    let Some(Component::Prefix(prefix)) = path.components().next() else {
        return text;
    };

    match prefix.kind() {
        Prefix::VerbatimDisk(_) => text.replacen("//?/", "", 1),
        Prefix::VerbatimUNC(..) => text.replacen("//?/UNC/", "//", 1),
        _ => text,
    }
}

/// Finds the file below `root` that messages call `name`. Such names are in NFC, while a file that
/// was made on macOS may have `が` as `か` and a combining mark.
pub fn on_disk(root: &Path, name: &str) -> PathBuf {
    let as_named = root.join(name);
    if name.is_ascii() || as_named.exists() {
        return as_named;
    }

    let mut path = root.to_owned();
    for part in name.split('/') {
        match entry_named(&path, part) {
            Some(entry) => path = entry,
            None => return as_named,
        }
    }
    path
}

fn entry_named(folder: &Path, nfc_name: &str) -> Option<PathBuf> {
    for entry in folder.read_dir().ok()?.flatten() {
        let name = entry.file_name();
        if name.to_string_lossy().nfc().eq(nfc_name.chars()) {
            return Some(entry.path());
        }
    }
    None
}
