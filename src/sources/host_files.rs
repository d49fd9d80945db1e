//! The dot files in `static/` that hosts read: `.htaccess` in any folder, and `.nojekyll` and
//! `.well-known/` at the top. No other name that starts with a dot is ever published.
//!
//! Paths here start at the top of `static/`, which is also the top of the built site.

use crate::base::paths::last_name;

pub(super) const ACCESS_CONTROL: &str = ".htaccess";

/// Whether the file may decide who can read the site.
pub fn is_access_control(path: &str) -> bool {
    last_name(path) == ACCESS_CONTROL
}

/// Whether the host itself reads the file, which therefore cannot be encrypted.
pub fn is_for_whole_host(path: &str) -> bool {
    matches!(path, ACCESS_CONTROL | ".nojekyll" | "_headers" | "CNAME")
        || path.starts_with(".well-known/")
}

/// Whether the path has a dot name that no built site has, such as `.git`.
pub fn is_hidden(path: &str) -> bool {
    without_host_names(path)
        .split(['/', '\\'])
        .any(|name| name.starts_with('.'))
}

/// The part of a path that the usual rules apply to: `.well-known/a/.htaccess` gives `a/`.
pub(super) fn without_host_names(path: &str) -> &str {
    if matches!(path, ".nojekyll" | ".well-known") {
        return "";
    }

    let path = path.strip_prefix(".well-known/").unwrap_or(path);
    if is_access_control(path) {
        &path[..path.len() - ACCESS_CONTROL.len()]
    } else {
        path
    }
}
