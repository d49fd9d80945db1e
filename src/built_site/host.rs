//! A built site's files, over HTTP. Redirects are followed here and not by the client, so that
//! each request gets the credentials and the proxy of its own origin.

use super::credentials::Credentials;
use super::location::Address;
use super::source::{Failure, Freshness};
use crate::base::gzip::{MAX_FILE_BYTES, inflated};
use crate::base::network;
use crate::base::paths::{OutputPath, last_name};
use percent_encoding::percent_decode_str;
use std::collections::HashMap;
use std::io::ErrorKind;
use std::sync::Mutex;
use std::time::Duration;
use ureq::http::header::{ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, LOCATION};
use ureq::http::{HeaderName, Response, StatusCode};
use ureq::{Agent, Body, Error};
use url::{Origin, Position, Url};

/// Enough for the files of one round trip of all but a long paste or a long list.
pub const MAX_CONNECTIONS: usize = 32;

const MAX_REDIRECTS: usize = 8;
const SILENCE_TIMEOUT: Duration = Duration::from_secs(10);
const REQUEST_TIMEOUT: Duration = Duration::from_secs(60);

/// How much of a response is looked at to tell a web page.
const SNIFFED_BYTES: usize = 1024;
const PAGE_TAGS: [&str; 6] = [
    "<!doctype html",
    "<html",
    "<head",
    "<body",
    "<form",
    "<meta",
];

pub struct Host {
    root: Url,
    /// Where requests go: `root`, until the host says that the site has moved for good.
    current_root: Mutex<Url>,
    credentials: Credentials,
    agents: Mutex<HashMap<Origin, Agent>>,
}

/// The end of a chain of redirects, which may be empty.
struct Arrival {
    response: Response<Body>,
    url: Url,
    is_redirected: bool,
    is_permanent: bool,
}

impl Host {
    pub fn new(address: &Address) -> Self {
        Self {
            root: address.root.clone(),
            current_root: address.root.clone().into(),
            credentials: address.credentials.clone(),
            agents: Mutex::default(),
        }
    }

    pub fn root(&self) -> &Url {
        &self.root
    }

    pub fn get(&self, path: &OutputPath, freshness: Freshness) -> Result<Vec<u8>, Failure> {
        let root = self.current_root.lock().expect("no holder panics").clone();
        let url = root.join(&path.url()).expect("the path is encoded");
        let mut arrival = self.follow(url, freshness)?;

        self.check_status(&arrival)?;
        let bytes = body_of(&mut arrival.response)?;
        if is_web_page(&arrival.response, &bytes) && !is_page_at(path, &arrival.url) {
            let what = "a web page came instead, perhaps to sign in";
            return Err(Failure::Absent(self.sign_in_reason(what, &arrival)));
        }

        // Otherwise a move, such as the one to HTTPS, would double every later round trip.
        if arrival.is_redirected
            && arrival.is_permanent
            && arrival.url.query().is_none()
            && let Some(moved) = arrival.url.as_str().strip_suffix(&path.url())
            && moved.ends_with('/')
            && let Ok(moved) = Url::parse(moved)
        {
            *self.current_root.lock().expect("no holder panics") = moved;
        }
        Ok(bytes)
    }

    fn follow(&self, mut url: Url, freshness: Freshness) -> Result<Arrival, Failure> {
        let mut is_permanent = true;
        for redirects in 0..=MAX_REDIRECTS {
            let response = self.request(&url, freshness)?;
            let status = response.status();
            let target = header(&response, LOCATION);
            if !status.is_redirection() || target.is_empty() {
                return Ok(Arrival {
                    response,
                    url,
                    is_redirected: redirects > 0,
                    is_permanent,
                });
            }

            is_permanent &= matches!(
                status,
                StatusCode::MOVED_PERMANENTLY | StatusCode::PERMANENT_REDIRECT
            );
            url = match url.join(&target) {
                Ok(next) if matches!(next.scheme(), "http" | "https") => next,
                _ => return Err(unavailable("the host redirects to no web address")),
            };
        }

        // A sign-in that waits for its cookie goes round in circles.
        let advice = self.credentials.advice(&url);
        Err(unavailable(format!("too many redirects; {advice}")))
    }

    fn request(&self, url: &Url, freshness: Freshness) -> Result<Response<Body>, Failure> {
        let agent = self.agent_for(url)?;
        let mut result = self.send(&agent, url, freshness);
        // A host may close an idle connection just as it is used again.
        if result.as_ref().is_err_and(is_hang_up) {
            result = self.send(&agent, url, freshness);
        }

        result.map_err(|error| {
            let mut reason = network::cause_of(&error);
            if url.origin() != self.root.origin() {
                reason.push_str(&format!(", after a redirect to {}", printed(url)));
            }
            if let Some(proxy) = agent.config().proxy() {
                reason.push_str(&format!(" (through the proxy {})", proxy.host()));
            }
            unavailable(reason)
        })
    }

    fn send(
        &self,
        agent: &Agent,
        url: &Url,
        freshness: Freshness,
    ) -> Result<Response<Body>, Error> {
        let origin = url.origin().ascii_serialization();
        let path = &url[Position::BeforePath..Position::AfterQuery];

        let mut request = agent.get(format!("{origin}{path}"));
        request = request.header(ACCEPT_ENCODING, "gzip");
        if freshness == Freshness::Latest {
            request = request.header(CACHE_CONTROL, "no-cache");
        }
        for (name, value) in &self.credentials.headers_for(url) {
            request = request.header(name, value);
        }
        request.call()
    }

    fn agent_for(&self, url: &Url) -> Result<Agent, Failure> {
        let mut agents = self.agents.lock().expect("no holder panics");
        if let Some(agent) = agents.get(&url.origin()) {
            return Ok(agent.clone());
        }

        let config = network::client(REQUEST_TIMEOUT)
            .proxy(network::proxy_for(url).map_err(unavailable)?)
            .timeout_per_read(Some(SILENCE_TIMEOUT))
            .http_status_as_error(false)
            .max_redirects(0)
            .max_idle_connections(MAX_CONNECTIONS)
            .max_idle_connections_per_host(MAX_CONNECTIONS);
        let agent = Agent::new_with_config(config.build());
        agents.insert(url.origin(), agent.clone());
        Ok(agent)
    }

    fn check_status(&self, arrival: &Arrival) -> Result<(), Failure> {
        let status = arrival.response.status();
        let code = status.as_u16();
        Err(match status {
            StatusCode::OK | StatusCode::NON_AUTHORITATIVE_INFORMATION => return Ok(()),
            StatusCode::UNAUTHORIZED => {
                unavailable(self.sign_in_reason("the host asks for a sign-in (HTTP 401)", arrival))
            }
            // Object stores say this of a missing file too.
            StatusCode::FORBIDDEN => {
                let what = "it is missing, or needs a sign-in (HTTP 403)";
                Failure::Absent(self.sign_in_reason(what, arrival))
            }
            StatusCode::NOT_FOUND | StatusCode::GONE => {
                Failure::Absent(format!("no such file (HTTP {code})"))
            }
            StatusCode::PROXY_AUTHENTICATION_REQUIRED => {
                unavailable("the proxy asks for a sign-in (HTTP 407)")
            }
            // A sign-in page may turn away whatever is not a browser.
            _ if status.is_client_error() && arrival.is_redirected => {
                let what = format!("a redirect ended in HTTP {code}");
                unavailable(self.sign_in_reason(&what, arrival))
            }
            _ => unavailable(format!("the host answered HTTP {code}")),
        })
    }

    fn sign_in_reason(&self, what: &str, arrival: &Arrival) -> String {
        let advice = self.credentials.advice(&arrival.url);
        if arrival.is_redirected {
            format!("{what}, at {}; {advice}", printed(&arrival.url))
        } else {
            format!("{what}; {advice}")
        }
    }
}

fn unavailable(reason: impl Into<String>) -> Failure {
    Failure::Unavailable(reason.into())
}

/// Empty if the response lacks it.
fn header(response: &Response<Body>, name: HeaderName) -> String {
    match response.headers().get(name) {
        Some(value) => String::from_utf8_lossy(value.as_bytes()).into_owned(),
        None => String::new(),
    }
}

/// Without what a sign-in puts in the query, or after a `;` in the path.
fn printed(url: &Url) -> String {
    let path = url.path().split(';').next().unwrap_or_default();
    format!("{}{path}", url.origin().ascii_serialization())
}

fn is_hang_up(error: &Error) -> bool {
    let Error::Io(error) = error else {
        return false;
    };
    matches!(
        error.kind(),
        ErrorKind::UnexpectedEof
            | ErrorKind::ConnectionReset
            | ErrorKind::ConnectionAborted
            | ErrorKind::BrokenPipe
    )
}

fn body_of(response: &mut Response<Body>) -> Result<Vec<u8>, Failure> {
    let body = response.body_mut().with_config().limit(MAX_FILE_BYTES);
    let bytes = body.read_to_vec();
    let bytes = bytes.map_err(|error| unavailable(network::cause_of(&error)))?;

    let encoding = header(response, CONTENT_ENCODING).to_ascii_lowercase();
    if encoding.contains("gzip") {
        return inflated(bytes).map_err(|error| unavailable(error.to_string()));
    }
    Ok(bytes)
}

/// By its first bytes as well as its type, since a host may give any type to any file.
fn is_web_page(response: &Response<Body>, bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(SNIFFED_BYTES)]);
    let start = start.trim_start_matches('\u{feff}').trim_start();
    let start = start.to_ascii_lowercase();

    if response.body().mime_type() == Some("text/html") {
        start.starts_with('<')
    } else {
        PAGE_TAGS.iter().any(|tag| start.starts_with(tag))
    }
}

/// Whether `path` is a page, and `url` is that page and not a sign-in. Some hosts redirect
/// `a.html` to `a` or `a/`, and `index.html` to its folder.
fn is_page_at(path: &OutputPath, url: &Url) -> bool {
    let Some(stem) = last_name(path.as_str()).strip_suffix(".html") else {
        return false;
    };
    if stem == "index" && url.path().ends_with('/') {
        return true;
    }

    let found = last_name(url.path().trim_end_matches('/'));
    let found = found.strip_suffix(".html").unwrap_or(found);
    let found = percent_decode_str(found).decode_utf8_lossy();
    found.eq_ignore_ascii_case(stem)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_may_lose_its_ending_but_not_its_name() {
        let page = OutputPath::new("incidents/磁盘(1).html");
        for (path, expected) in [
            ("incidents/磁盘%281%29.html", true),
            ("incidents/磁盘(1)", true),
            ("incidents/磁盘(1)/", true),
            ("login?next=/incidents/磁盘(1).html", false),
            ("", false),
        ] {
            let url = Url::parse(&format!("https://kb.test/{path}")).unwrap();
            assert_eq!(is_page_at(&page, &url), expected, "{path}");
        }
    }
}
