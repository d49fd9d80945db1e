//! Signing in to a site, and to no other.

use super::{
    BASIC, SECRET, assert_fails, assert_finds, assert_no_credentials, guarded_host, host_of,
    host_with, run, search,
};
use crate::search::host::{Host, Reply};
use crate::search::site_of;

#[test]
fn credentials_come_from_the_environment_or_the_address() {
    let site = site_of(&["walrus"]);
    let host = guarded_host(&site, BASIC);
    let url = host.url();
    assert_finds(search(&site, &url, &[("ZENREI_AUTH", "me:s3cr@t\n")]));
    assert_finds(search(&site, &url.replace("//", "//me:s3cr%40t@"), &[]));
    let wrong = url.replace("//", "//you:s3cr%40t@");
    assert_fails(search(&site, &wrong, &[]), "wrong or expired");

    let host = guarded_host(&site, "x-id: 1\r\nx-key: s3cr@t");
    let headers = [("ZENREI_HEADER", "X-Id: 1\nX-Key: s3cr@t\n")];
    assert_finds(search(&site, &host.url(), &headers));
}

#[test]
fn malformed_credentials_are_refused_without_being_shown() {
    let site = site_of(&["walrus"]);
    let host = host_of(&site);
    for name in ["ZENREI_AUTH", "ZENREI_HEADER"] {
        assert_fails(search(&site, &host.url(), &[(name, SECRET)]), name);
    }

    let port = host.port;
    for start in [
        "ftp://me:s3cret".into(),
        "me:s3cret".into(),
        "http://me:s3cr/et".into(),
        format!("http://127.0.0.1:{port}/s3cret"),
    ] {
        let url = format!("{start}@127.0.0.1:{port}/kb/");
        assert_fails(search(&site, &url, &[]), "malformed");
        run(&site, &["--help"], &[("ZENREI_SITE", &url)]).exits(0);
    }
    assert_eq!(host.take_log().len(), 0);
}

#[test]
fn credentials_follow_a_redirect_only_within_the_origin() {
    let site = site_of(&["walrus"]);
    let credentials = [
        ("ZENREI_AUTH", "me:s3cr@t"),
        ("ZENREI_HEADER", "X-Key: s3cr@t"),
    ];
    let moved = host_with(&site, |asked, reply| {
        match asked.path.strip_prefix("/old") {
            _ if !asked.head.contains(BASIC) => Reply::status(401),
            Some(rest) => Reply::redirect(301, &format!("/kb{rest}")),
            None => reply,
        }
    });
    assert_finds(search(&site, &(moved.origin() + "/old"), &credentials));
    let log = moved.take_log();
    assert!(log[1..].iter().all(|asked| asked.path.starts_with("/kb/")));

    let other = host_of(&site);
    let origin = other.origin();
    let first = Host::start(move |asked| Reply::redirect(302, &format!("{origin}{}", asked.path)));
    assert_finds(search(&site, &first.url(), &credentials));
    assert_no_credentials(&other);
}

#[test]
fn a_redirect_to_a_sign_in_page_names_it() {
    let site = site_of(&["walrus"]);
    let sign_in = Host::start(|_| Reply::page());
    let target = sign_in.origin() + "/login?state=s3cret";
    let host = Host::start(move |_| Reply::redirect(302, &target));
    let reason = format!("sign in, at {}/login;", sign_in.origin());
    assert_fails(search(&site, &host.url(), &[]), &reason);

    let host = Host::start(|asked| match &asked.path[..] {
        "/login" => Reply::status(400),
        _ => Reply::redirect(302, "/login"),
    });
    assert_fails(search(&site, &host.url(), &[]), "/login; to sign in");
}

#[test]
fn the_usual_sites_credentials_do_not_go_to_another() {
    let site = site_of(&["walrus"]);
    let usual = guarded_host(&site, BASIC);
    let other = guarded_host(&site, BASIC);
    let url = usual.url();
    let variables = [("ZENREI_SITE", &url[..]), ("ZENREI_AUTH", "me:s3cr@t")];

    assert_finds(search(&site, &(usual.url() + "index.html"), &variables));
    assert_fails(
        search(&site, &other.url(), &variables),
        "only to ZENREI_SITE",
    );
    assert_no_credentials(&other);
    assert_finds(search(&site, "public", &variables));
}

/// `kb.test` is never looked up: the test's proxy answers for it.
#[test]
fn credentials_cross_plain_http_only_when_that_is_allowed() {
    let site = site_of(&["walrus"]);
    let folder = site.path("public");
    let proxy = Host::start(move |asked| {
        if asked.head.starts_with("CONNECT") {
            return Reply::status(200);
        }
        let mut asked = asked.clone();
        asked.path = asked.path.replace("http://kb.test", "");
        Reply::file(&folder, &asked)
    });
    let origin = proxy.origin();
    let mut variables = vec![("http_proxy", &origin[..]), ("ZENREI_AUTH", "me:s3cr@t")];

    assert_fails(
        search(&site, "http://kb.test/kb/", &variables),
        "plain HTTP",
    );
    assert_eq!(proxy.take_log().len(), 0);

    // Loopback needs no leave, and goes past the proxy.
    assert_finds(search(&site, &guarded_host(&site, BASIC).url(), &variables));
    assert_eq!(proxy.take_log().len(), 0);

    variables.push(("ZENREI_ALLOW_HTTP", "1"));
    assert_finds(search(&site, "http://kb.test/kb/", &variables));
}
