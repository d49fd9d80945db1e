//! The preview's web server.
//!
//! Every page gets a script that asks for [`NEXT_BUILD`]. The answer is held back until there is a
//! new build, and the script then reloads the page or shows the error. It also asks for the page's
//! [`PROBLEMS`]. All this is added as a page is sent, so no file ever holds it.

use super::problems::Problems;
use crate::base::paths::{OutputPath, is_inside};
use crate::cli::loopback;
use crate::sources::host_files;
use axum::Router;
use axum::extract::{Query, State};
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use mime_guess::mime;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::sync::Arc;
use std::{fs, io};
use tokio::sync::watch;

/// No site has a folder of this name.
const LIVE_SCRIPT: &str = "/.zenrei/live.js";
const LIVE_STYLES: &str = "/.zenrei/live.css";
const NEXT_BUILD: &str = "/.zenrei/next";
const PROBLEMS: &str = "/.zenrei/problems";

/// Until a build succeeds there is no page, and this one shows the error.
const EMPTY_PAGE: &str = "<!doctype html><body>";

/// The result of the latest build.
#[derive(Clone, Serialize)]
pub struct BuildStatus {
    /// Different for every build, in this process or another.
    pub build: String,
    /// Why it failed, if it did.
    pub error: Option<String>,
    /// Such as `/kb/`, if the site knows its address.
    #[serde(skip)]
    pub base_path: Option<String>,
    /// Those that did not stop it.
    #[serde(skip)]
    pub problems: Arc<Problems>,
}

#[derive(Clone)]
struct Preview {
    folder: PathBuf,
    status: watch::Receiver<BuildStatus>,
}

/// Serves `folder` until the process ends.
pub fn serve(
    listener: std::net::TcpListener,
    folder: PathBuf,
    status: watch::Receiver<BuildStatus>,
) -> io::Result<()> {
    let routes = Router::new()
        .route(LIVE_SCRIPT, get(live_script))
        .route(LIVE_STYLES, get(live_styles))
        .route(NEXT_BUILD, get(next_build))
        .route(PROBLEMS, get(problems))
        .fallback(get(file))
        .with_state(Preview { folder, status });
    loopback::serve(listener, routes)
}

async fn live_script() -> Response {
    let headers = [(header::CONTENT_TYPE, "text/javascript")];
    (headers, include_str!("live.js")).into_response()
}

async fn live_styles() -> Response {
    let headers = [(header::CONTENT_TYPE, "text/css")];
    (headers, include_str!("live.css")).into_response()
}

#[derive(Deserialize)]
struct Seen {
    after: String,
}

/// Answers once there is a build other than the one that the page has seen.
async fn next_build(State(mut preview): State<Preview>, Query(seen): Query<Seen>) -> Response {
    let next = preview.status.wait_for(|status| status.build != seen.after);
    let Ok(status) = next.await else {
        return StatusCode::GONE.into_response();
    };

    json(&*status)
}

#[derive(Deserialize)]
struct Asker {
    /// The page's path in the site.
    page: String,
    others: bool,
}

async fn problems(State(preview): State<Preview>, Query(asker): Query<Asker>) -> Response {
    let problems = preview.status.borrow().problems.clone();
    json(&problems.seen_from(&OutputPath::new(&asker.page), asker.others))
}

fn json(value: &impl Serialize) -> Response {
    let headers = [(header::CONTENT_TYPE, "application/json")];
    (headers, serde_json::json!(value).to_string()).into_response()
}

async fn file(State(preview): State<Preview>, uri: Uri) -> Response {
    // Read first, so that a build which lands meanwhile reloads the page.
    let status = preview.status.borrow().clone();
    let address = loopback::decoded(uri.path());

    if let Some(name) = preview.file_at(&address, &status)
        && let Ok(bytes) = fs::read(preview.folder.join(name.as_str()))
    {
        return respond(StatusCode::OK, &name, bytes, &status);
    }

    // As hosts do, so that the relative links of a folder's page hold.
    let folder = OutputPath::new(&address).url();
    if !folder.is_empty() && preview.file_at(&format!("{address}/"), &status).is_some() {
        let query = uri.query().map(|query| format!("?{query}"));
        let location = format!("/{folder}/{}", query.unwrap_or_default());
        return Redirect::temporary(&location).into_response();
    }

    let name = OutputPath::new("404.html");
    let page = fs::read(preview.folder.join(name.as_str())).unwrap_or(EMPTY_PAGE.into());
    respond(StatusCode::NOT_FOUND, &name, page, &status)
}

impl Preview {
    /// The site is at the root, and also at its base path, which is where its 404 page and any
    /// address copied from the real site lead.
    fn file_at(&self, address: &str, status: &BuildStatus) -> Option<OutputPath> {
        if let Some(name) = self.file_named(address) {
            return Some(name);
        }
        let below_base = address.strip_prefix(status.base_path.as_ref()?)?;
        self.file_named(&format!("/{below_base}"))
    }

    /// `None` for what is missing, outside the folder, or not for readers.
    fn file_named(&self, address: &str) -> Option<OutputPath> {
        let mut name = address.to_owned();
        if name.ends_with('/') {
            name.push_str("index.html");
        }

        let name = name.trim_start_matches('/');
        if host_files::is_hidden(name) || host_files::is_access_control(name) {
            return None;
        }

        let name = OutputPath::new(name);
        let path = self.folder.join(name.as_str());
        (is_inside(&path, &self.folder) && path.is_file()).then_some(name)
    }
}

fn respond(
    code: StatusCode,
    name: &OutputPath,
    mut bytes: Vec<u8>,
    status: &BuildStatus,
) -> Response {
    let mime = mime_guess::from_path(name.as_str()).first_or_octet_stream();
    if mime == mime::TEXT_HTML {
        bytes.extend(live_elements(name, status).bytes());
    }

    let headers = [(header::CONTENT_TYPE, loopback::content_type(&mime))];
    (code, headers, bytes).into_response()
}

/// Files, since the pages' policy forbids inline scripts and styles.
fn live_elements(page: &OutputPath, status: &BuildStatus) -> String {
    // A page that claims to have seen no build is told of the failed one at once.
    let seen = match status.error {
        Some(_) => "",
        None => &status.build,
    };
    let mut settings = format!(r#"data-next="{NEXT_BUILD}" data-build="{seen}""#);
    if !status.problems.is_empty() {
        let page = page.url();
        settings.push_str(&format!(r#" data-problems="{PROBLEMS}?page={page}""#));
    }

    let styles = format!(r#"<link rel="stylesheet" href="{LIVE_STYLES}">"#);
    format!(r#"{styles}<script src="{LIVE_SCRIPT}" {settings}></script>"#)
}
