//! What a site behind a sign-in is sent. It goes to one origin, and into no message.

use super::location::SITE_VARIABLE;
use crate::base::network;
use anyhow::{Context, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::percent_decode_str;
use std::env;
use ureq::http::header::AUTHORIZATION;
use ureq::http::{HeaderMap, HeaderName, HeaderValue};
use url::{Origin, Url};

const AUTH_VARIABLE: &str = "ZENREI_AUTH";
const HEADER_VARIABLE: &str = "ZENREI_HEADER";
const ALLOW_HTTP_VARIABLE: &str = "ZENREI_ALLOW_HTTP";

#[derive(Clone)]
pub struct Credentials {
    origin: Origin,
    headers: HeaderMap,
    /// The environment has some, for another site.
    are_withheld: bool,
}

impl Credentials {
    /// Those in the address, and those in the environment unless they are for another origin.
    pub fn for_site(url: &Url, is_another_origin: bool) -> anyhow::Result<Self> {
        let auth = variable(AUTH_VARIABLE);
        let lines = variable(HEADER_VARIABLE);
        let are_withheld = is_another_origin && (auth.is_some() || lines.is_some());

        let mut headers = HeaderMap::new();
        if !are_withheld {
            headers = from_variables(auth, lines)?;
        }
        if !url.username().is_empty() || url.password().is_some() {
            let pair = format!("{}:{}", url.username(), url.password().unwrap_or_default());
            let pair: Vec<u8> = percent_decode_str(&pair).collect();
            headers.insert(AUTHORIZATION, basic(&pair));
        }

        let is_exposed = url.scheme() == "http" && !network::is_loopback(url);
        let is_allowed = variable(ALLOW_HTTP_VARIABLE).as_deref() == Some("1");
        if !headers.is_empty() && is_exposed && !is_allowed {
            bail!(
                "credentials are not sent over plain HTTP, where others can read them; \
                 use https://, or set {ALLOW_HTTP_VARIABLE}=1 on a network that you trust"
            );
        }

        Ok(Self {
            origin: url.origin(),
            headers,
            are_withheld,
        })
    }

    /// None for another scheme, host or port than the site's.
    pub fn headers_for(&self, url: &Url) -> HeaderMap {
        if url.origin() == self.origin {
            self.headers.clone()
        } else {
            HeaderMap::new()
        }
    }

    /// What to do about a sign-in that was asked for at `url`.
    pub fn advice(&self, url: &Url) -> String {
        if self.are_withheld {
            format!("the credentials in the environment are sent only to {SITE_VARIABLE}'s origin")
        } else if self.headers.is_empty() {
            format!("to sign in, set {AUTH_VARIABLE} or {HEADER_VARIABLE}")
        } else if url.origin() == self.origin {
            "the credentials that were sent may be wrong or expired".into()
        } else {
            "the credentials may be wrong or expired, and they follow no redirect to another \
             origin"
                .into()
        }
    }
}

/// A secret that is read from a file often ends with a line break, and one that a pipeline lacks
/// is empty.
fn variable(name: &str) -> Option<String> {
    let value = env::var_os(name)?;
    let value = value.to_string_lossy();
    let value = value.trim_end_matches(['\r', '\n']);
    (!value.trim().is_empty()).then(|| value.to_owned())
}

fn from_variables(auth: Option<String>, lines: Option<String>) -> anyhow::Result<HeaderMap> {
    let mut headers = HeaderMap::new();
    for line in lines.unwrap_or_default().lines() {
        if line.trim().is_empty() {
            continue;
        }
        let (name, value) = header(line)
            .with_context(|| format!("each line of {HEADER_VARIABLE} must be `Name: value`"))?;
        headers.append(name, value);
    }

    if let Some(pair) = auth {
        if !pair.contains(':') {
            bail!("{AUTH_VARIABLE} must be `USER:PASSWORD`; a token goes in {HEADER_VARIABLE}");
        }
        if headers.contains_key(AUTHORIZATION) {
            bail!("both {AUTH_VARIABLE} and {HEADER_VARIABLE} set `Authorization`; unset one");
        }
        headers.insert(AUTHORIZATION, basic(pair.as_bytes()));
    }
    Ok(headers)
}

fn header(line: &str) -> Option<(HeaderName, HeaderValue)> {
    let (name, value) = line.split_once(':')?;
    Some((name.trim().parse().ok()?, value.trim().parse().ok()?))
}

fn basic(pair: &[u8]) -> HeaderValue {
    let value = format!("Basic {}", BASE64_STANDARD.encode(pair));
    value.parse().expect("base64 is printable")
}
