//! Where a built site is.

use super::credentials::Credentials;
use anyhow::{anyhow, bail};
use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use url::Url;

pub const SITE_VARIABLE: &str = "ZENREI_SITE";
const DEFAULT_FOLDER: &str = "public";

/// It quotes nothing, since a password cannot be found in an address that does not parse.
const MALFORMED: &str = "the site's address is malformed; write it as https://HOST/PATH/, \
                         and put any USER:PASSWORD in ZENREI_AUTH";

#[derive(Clone)]
pub enum Location {
    Folder(PathBuf),
    Address(Box<Address>),
}

#[derive(Clone)]
pub struct Address {
    /// It ends with a slash, and has no user, password, query or fragment, so it can be printed.
    pub(super) root: Url,
    pub(super) credentials: Credentials,
}

impl Location {
    /// The site that was `given`, or else the one that the environment names, or else `public`.
    pub fn resolve(given: Option<&OsStr>) -> anyhow::Result<Self> {
        let usual = env::var_os(SITE_VARIABLE).filter(|site| !site.is_empty());
        let site = given.or(usual.as_deref());
        let site = site.unwrap_or(DEFAULT_FOLDER.as_ref());
        if !is_address(site) {
            return Ok(Self::Folder(site.into()));
        }

        let url = parse(site)?;
        if url.scheme() == "file" {
            let folder = root_of(&url).to_file_path();
            return Ok(Self::Folder(folder.map_err(|()| anyhow!(MALFORMED))?));
        }

        // Credentials that were exported beside one site must not follow `--site` to another.
        let is_another_origin = match &usual {
            Some(usual) if is_address(usual) => {
                !parse(usual).is_ok_and(|usual| usual.origin() == url.origin())
            }
            _ => false,
        };
        Ok(Self::Address(Box::new(Address {
            root: root_of(&url),
            credentials: Credentials::for_site(&url, is_another_origin)?,
        })))
    }
}

/// `user:password@host` counts, so that it is not printed as the name of a missing folder.
fn is_address(site: &OsStr) -> bool {
    let text = site.to_string_lossy();
    let has_password = text
        .split_once('@')
        .is_some_and(|(user, _)| user.contains(':') && !user.contains(['/', '\\']));
    text.contains("://") || (has_password && !Path::new(site).exists())
}

fn parse(site: &OsStr) -> anyhow::Result<Url> {
    let Ok(url) = Url::parse(&site.to_string_lossy()) else {
        bail!(MALFORMED);
    };

    match url.scheme() {
        "file" => Ok(url),
        "http" | "https" if !has_password_in_path(&url) => Ok(url),
        _ => bail!(MALFORMED),
    }
}

/// A slash in a password ends the host early: `https://me:12/34@host/` has the path `/34@host/`.
fn has_password_in_path(url: &Url) -> bool {
    let mut names = url.path().split('/');
    names.any(|name| name.contains('@') && !name.starts_with('@'))
}

/// People copy the address from a browser: `https://host/kb/search.html#q=x` gives
/// `https://host/kb/`, as does `https://host/kb`.
fn root_of(url: &Url) -> Url {
    let (folder, name) = url.path().rsplit_once('/').unwrap_or_default();
    // Some hosts take `.html` off. With no query, `search` may as well be the site's folder.
    let has_query = url.query().is_some() || url.fragment().is_some();
    let is_page = name.ends_with(".html") || (name == "search" && has_query);

    let mut root = url.clone();
    if is_page || name.is_empty() {
        root.set_path(&format!("{folder}/"));
    } else {
        root.set_path(&format!("{folder}/{name}/"));
    }

    root.set_query(None);
    root.set_fragment(None);
    // These fail only for an address that cannot have a user.
    root.set_username("").ok();
    root.set_password(None).ok();
    root
}
