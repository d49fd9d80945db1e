//! The review page's web server.
//!
//! No other web page can make it write. Such a page cannot name this host as its own, which
//! [`loopback`] sees to. It cannot read the token, which only the review page holds, nor send our
//! origin, nor put the page in a frame. A site's own files are served so that none runs a script.

use super::files::Files;
use super::queue::{Action, Queue};
use super::{print_problems, settings};
use crate::base::diagnostic::Diagnostic;
use crate::cli::{counted, loopback, print_to_stderr};
use crate::review;
use crate::sources::{Content, Site};
use axum::Router;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use std::io::{Write, stdout};
use std::process::ExitCode;
use std::sync::{Arc, Mutex};

const TOKEN_HEADER: &str = "x-zenrei-token";

const PAGE_POLICY: &str = "default-src 'self'; img-src 'self' data: *; media-src 'self' *; \
    object-src 'none'; frame-src 'none'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'";
/// An SVG or HTML file that is opened by itself gets an origin of its own, and runs no script.
const FILE_POLICY: &str = "sandbox; frame-ancestors 'none'";

struct Review {
    site: Arc<Site>,
    content: Content,
    files: Files,
    /// As JSON.
    settings: String,
    token: String,
    queue: Mutex<Queue>,
}

pub fn run(site: Site, port: u16) -> anyhow::Result<ExitCode> {
    let listener = loopback::listen(port)?;
    let site = Arc::new(site);
    let review = match Review::open(site.clone(), new_token()?) {
        Ok(review) => Arc::new(review),
        Err(problem) => {
            print_problems(&site, &[problem]);
            return Ok(ExitCode::FAILURE);
        }
    };

    let address = listener.local_addr()?;
    writeln!(stdout(), "Review at http://{address}/ (Ctrl-C stops)")?;

    let own_page_only = middleware::from_fn_with_state(review.clone(), from_own_page);
    let routes = Router::new()
        .route("/.zenrei/settings", post(settings))
        .route("/.zenrei/act", post(act))
        .route_layer(own_page_only)
        .route("/", get(page))
        .fallback(get(file))
        .layer(middleware::map_response(kept_from_other_sites))
        .with_state(review);
    loopback::serve(listener, routes)?;
    Ok(ExitCode::SUCCESS)
}

fn new_token() -> anyhow::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| anyhow::anyhow!("no random numbers: {error}"))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

impl Review {
    fn open(site: Arc<Site>, token: String) -> Result<Self, Diagnostic> {
        let content = Content::scan(&site.root, &site.config.secrets.allow)?;
        let files = Files::load(&site)?;

        let count = counted(content.writeups.len(), "write-up");
        print_to_stderr(&format!("Reading {count}\n"));
        let survey = review::survey(&site)?;
        if !survey.unread.is_empty() {
            print_problems(&site, &survey.unread);
        }

        Ok(Self {
            settings: settings::of(&site, &survey.pending)?.to_string(),
            queue: Mutex::new(Queue::new(survey.pending)),
            site,
            content,
            files,
            token,
        })
    }
}

async fn from_own_page(
    State(review): State<Arc<Review>>,
    request: Request,
    next: Next,
) -> Response {
    let headers = request.headers();
    let own_origin = format!("http://{}", text_of(headers, "host"));
    if text_of(headers, "origin") != own_origin || text_of(headers, TOKEN_HEADER) != review.token {
        let message = "Only the review page of this run may ask this.\n";
        return (StatusCode::FORBIDDEN, message).into_response();
    }
    next.run(request).await
}

fn text_of<'a>(headers: &'a HeaderMap, name: &str) -> &'a str {
    let value = headers.get(name).and_then(|value| value.to_str().ok());
    value.unwrap_or_default()
}

async fn kept_from_other_sites(response: Response) -> Response {
    let headers = [
        ("x-frame-options", "DENY"),
        ("cross-origin-resource-policy", "same-origin"),
        ("cross-origin-opener-policy", "same-origin"),
        ("referrer-policy", "same-origin"),
    ];
    (headers, response).into_response()
}

async fn page(State(review): State<Arc<Review>>) -> Response {
    let headers = [(header::CONTENT_SECURITY_POLICY, PAGE_POLICY)];
    (headers, Html(review.files.page(&review.token))).into_response()
}

async fn file(State(review): State<Arc<Review>>, uri: Uri) -> Response {
    let path = loopback::decoded(uri.path());
    let Some(bytes) = review.files.read(&path, &review.site, &review.content) else {
        return StatusCode::NOT_FOUND.into_response();
    };

    let mime = mime_guess::from_path(&path).first_or_octet_stream();
    let headers = [
        (header::CONTENT_TYPE, loopback::content_type(&mime)),
        (header::CONTENT_SECURITY_POLICY, FILE_POLICY.into()),
    ];
    (headers, bytes).into_response()
}

async fn settings(State(review): State<Arc<Review>>) -> Response {
    json(review.settings.clone())
}

async fn act(State(review): State<Arc<Review>>, body: String) -> Response {
    let action: Action = match serde_json::from_str(&body) {
        Ok(action) => action,
        Err(error) => return (StatusCode::BAD_REQUEST, error.to_string()).into_response(),
    };

    let mut queue = review.queue.lock().expect("no holder panics");
    let view = queue.act(action, &review.site, &review.content);
    json(serde_json::json!(view).to_string())
}

fn json(text: String) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], text).into_response()
}
