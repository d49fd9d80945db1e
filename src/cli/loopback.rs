//! A web server for this machine alone. `serve` and `review` share it.

use anyhow::Context;
use axum::Router;
use axum::extract::Request;
use axum::http::uri::Authority;
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use mime_guess::mime::{self, Mime};
use percent_encoding::percent_decode_str;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use unicode_normalization::UnicodeNormalization;

const LOCAL_HOSTS: [&str; 3] = ["localhost", "127.0.0.1", "[::1]"];

pub fn listen(port: u16) -> anyhow::Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .with_context(|| format!("cannot listen on port {port}; choose another with --port"))
}

/// Answers until the process ends.
pub fn serve(listener: TcpListener, routes: Router) -> io::Result<()> {
    let routes = routes.layer(middleware::from_fn(guard));

    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    runtime.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        axum::serve(listener, routes).await
    })
}

/// Turns away requests for other hosts, and adds the headers that every answer has.
async fn guard(request: Request, next: Next) -> Response {
    if !is_for_this_machine(&request) {
        let message = "This preview answers only to localhost.\n";
        return (StatusCode::FORBIDDEN, message).into_response();
    }

    let headers = [
        (header::CACHE_CONTROL, "no-cache"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    (headers, next.run(request).await).into_response()
}

/// A foreign Host means that some web page has pointed its own name at this machine.
fn is_for_this_machine(request: &Request) -> bool {
    let Some(host) = request.headers().get(header::HOST) else {
        return false;
    };
    let Ok(authority) = Authority::try_from(host.as_bytes()) else {
        return false;
    };

    LOCAL_HOSTS
        .iter()
        .any(|ours| ours.eq_ignore_ascii_case(authority.host()))
}

/// A part of an address, as the names of files are spelt.
pub fn decoded(path: &str) -> String {
    percent_decode_str(path).decode_utf8_lossy().nfc().collect()
}

pub fn content_type(mime: &Mime) -> String {
    if mime.type_() == mime::TEXT {
        format!("{mime}; charset=utf-8")
    } else {
        mime.to_string()
    }
}
