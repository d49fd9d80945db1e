//! The preview's web server.
//!
//! Every page gets a script that asks for [`NEXT_BUILD`]. The answer is held back until there is a
//! new build, and the script then reloads the page or shows the error.

use crate::base::paths::{OutputPath, is_inside};
use crate::cli::loopback;
use crate::sources::host_files;
use axum::Router;
use axum::extract::{Query, State};
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use mime_guess::mime::{self, Mime};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::{fs, io};
use tokio::sync::watch;

/// No site has a folder of this name.
const LIVE_SCRIPT: &str = "/.zenrei/live.js";
const NEXT_BUILD: &str = "/.zenrei/next";

/// Until a build succeeds there is no page, and this one shows the error.
const EMPTY_PAGE: &str = "<!doctype html><body>";

/// The result of the latest build.
#[derive(Clone, Serialize)]
pub struct BuildStatus {
    /// Different for every build, in this process or another.
    pub build: String,
    /// Why it failed, if it did.
    pub error: Option<String>,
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
        .route(NEXT_BUILD, get(next_build))
        .fallback(get(file))
        .with_state(Preview { folder, status });
    loopback::serve(listener, routes)
}

async fn live_script() -> Response {
    let headers = [(header::CONTENT_TYPE, "text/javascript")];
    (headers, include_str!("live.js")).into_response()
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

    let headers = [(header::CONTENT_TYPE, "application/json")];
    (headers, serde_json::json!(*status).to_string()).into_response()
}

async fn file(State(preview): State<Preview>, uri: Uri) -> Response {
    // Read first, so that a build which lands meanwhile reloads the page.
    let status = preview.status.borrow().clone();

    if let Some(path) = preview.file_for(&uri)
        && let Ok(bytes) = fs::read(&path)
    {
        let mime = mime_guess::from_path(&path).first_or_octet_stream();
        return respond(StatusCode::OK, &mime, bytes, &status);
    }

    let page = fs::read(preview.folder.join("404.html")).unwrap_or(EMPTY_PAGE.into());
    respond(StatusCode::NOT_FOUND, &mime::TEXT_HTML, page, &status)
}

impl Preview {
    /// `None` for what is missing, outside the folder, or not for readers.
    fn file_for(&self, uri: &Uri) -> Option<PathBuf> {
        let mut name = loopback::decoded(uri.path());
        if name.ends_with('/') {
            name.push_str("index.html");
        }

        let name = name.trim_start_matches('/');
        if host_files::is_hidden(name) || host_files::is_access_control(name) {
            return None;
        }

        let path = self.folder.join(OutputPath::new(name).as_str());
        is_inside(&path, &self.folder).then_some(path)
    }
}

fn respond(code: StatusCode, mime: &Mime, mut bytes: Vec<u8>, status: &BuildStatus) -> Response {
    if *mime == mime::TEXT_HTML {
        bytes.extend(live_script_element(status).bytes());
    }

    (
        code,
        [(header::CONTENT_TYPE, loopback::content_type(mime))],
        bytes,
    )
        .into_response()
}

fn live_script_element(status: &BuildStatus) -> String {
    // A page that claims to have seen no build is told of the failed one at once.
    let seen = match status.error {
        Some(_) => "",
        None => &status.build,
    };
    format!(r#"<script src="{LIVE_SCRIPT}" data-next="{NEXT_BUILD}" data-build="{seen}"></script>"#)
}
