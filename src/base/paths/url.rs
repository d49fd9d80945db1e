//! The host and the path of a whole address.

/// `https://example.com/kb/a.html` gives `example.com` and `/kb/a.html`, and so does
/// `//example.com/kb/a.html`. `None` for an address without a host.
pub fn split_url(url: &str) -> Option<(&str, &str)> {
    let (scheme, rest) = url.split_once("//")?;
    let is_scheme = scheme.is_empty() || scheme.ends_with(':') && !scheme.contains('/');
    if !is_scheme {
        return None;
    }
    Some(rest.split_at(rest.find('/').unwrap_or(rest.len())))
}

/// `https://example.com/kb` gives `/kb/`, and `https://example.com` gives `/`.
pub fn base_path(base_url: &str) -> String {
    let (_, path) = split_url(base_url).unwrap_or_default();
    format!("{}/", path.trim_end_matches('/'))
}
