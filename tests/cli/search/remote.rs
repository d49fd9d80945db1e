//! `--site URL`, against servers of the tests' own.

mod cache;
mod credentials;
mod encrypted;
mod large_site;
mod long_queries;

use super::host::{Asked, Host, Reply};
use super::site_of;
use crate::fixture::{Run, Site};
use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder};
use serde_json::Value;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

const SECRET: &str = "s3cr@t";
/// `me:s3cr@t`.
const BASIC: &str = "Basic bWU6czNjckB0";

type Variables<'a> = &'a [(&'a str, &'a str)];

/// `zenrei search`, with a cache of its own and none of the developer's credentials or proxies.
fn command(site: &Site, arguments: &[&str], variables: Variables) -> Command {
    let mut command = site.command(&["search"]);
    for (name, _) in std::env::vars() {
        if name.starts_with("ZENREI_") || name.to_lowercase().ends_with("_proxy") {
            command.env_remove(name);
        }
    }
    command.env("XDG_CACHE_HOME", site.path("cache"));
    command.args(arguments).envs(variables.iter().copied());
    command
}

/// Whatever happens, the secret is not printed.
fn run(site: &Site, arguments: &[&str], variables: Variables) -> Run {
    let output = command(site, arguments, variables).output().unwrap();
    let run = Run {
        code: output.status.code(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    };
    for printed in [&run.stdout, &run.stderr] {
        assert!(!printed.contains("s3cr"), "{printed}");
    }
    run
}

fn search(site: &Site, url: &str, variables: Variables) -> Run {
    run(site, &["walrus", "--json", "--site", url], variables)
}

#[track_caller]
fn assert_finds(run: Run) -> Value {
    let answer = run.exits(0).json();
    assert_eq!(answer["hits"][0]["source"], "0.md");
    answer
}

#[track_caller]
fn assert_fails(run: Run, reason: &str) {
    let run = run.exits(1);
    assert!(run.stderr.contains(reason), "{}", run.stderr);
    assert_eq!(run.stdout, "");
}

/// Serves the site below `/kb/`, with each reply as `change` leaves it.
fn host_with(site: &Site, change: impl Fn(&Asked, Reply) -> Reply + Send + Sync + 'static) -> Host {
    let folder = site.path("public");
    Host::start(move |asked| change(asked, Reply::file(&folder, asked)))
}

fn host_of(site: &Site) -> Host {
    host_with(site, |_, reply| reply)
}

fn guarded_host(site: &Site, expected: &'static str) -> Host {
    host_with(site, move |asked, reply| {
        if asked.head.contains(expected) {
            reply
        } else {
            Reply::status(401)
        }
    })
}

#[track_caller]
fn assert_no_credentials(host: &Host) {
    let log = host.take_log();
    assert!(!log.is_empty());
    for asked in log {
        assert!(!asked.head.contains(BASIC) && !asked.head.contains(SECRET));
    }
}

fn forget(site: &Site) {
    std::fs::remove_dir_all(site.path("cache")).ok();
}

fn all_of(mut reader: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).unwrap();
    bytes
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    all_of(GzEncoder::new(bytes, Compression::fast()))
}

#[test]
fn an_address_gives_the_folders_answer_in_three_round_trips_and_then_in_one() {
    let site = Site::with(&[]);
    site.run(&["build", env!("CARGO_MANIFEST_DIR"), "--out", "public"])
        .exits(0);
    let host = host_with(&site, |_, reply| {
        thread::sleep(Duration::from_millis(700));
        reply
    });

    let query = ["连接池 超时 timeout", "--json"];
    let url = host.url();
    let local = run(&site, &query, &[]).exits(0).stdout;
    let remote = run(&site, &query, &[("ZENREI_SITE", &url)]).exits(0);
    assert_eq!(remote.stdout.replace(&url, ""), local);
    let link = remote.json()["hits"][0]["url"].clone();
    assert!(link.as_str().unwrap().starts_with(&url));

    let log = host.take_log();
    assert!(log.len() > 6 && log.len() < site.files("public/search").len());
    for asked in &log {
        let kind = ["manifest.bin", "terms/", "text/"].get(asked.wave - 1);
        assert!(
            kind.is_some_and(|kind| asked.path.contains(kind)),
            "{log:#?}"
        );
    }

    let again = run(&site, &query[..1], &[("ZENREI_SITE", &url)]).exits(0);
    assert!(again.stdout.contains(link.as_str().unwrap()));
    let log = host.take_log();
    assert_eq!(log.len(), 1);
    assert!(log[0].head.contains("no-cache"));
}

#[test]
fn the_address_may_be_copied_from_a_browser() {
    let site = site_of(&["walrus"]);
    let host = host_of(&site);
    for end in ["", "/", "/index.html", "/search.html#q=a/b", "/search?q=a"] {
        let answer = assert_finds(search(&site, &format!("{}/kb{end}", host.origin()), &[]));
        assert_eq!(answer["hits"][0]["url"], host.url() + "incidents/0.html");
    }
    assert_fails(search(&site, &host.origin(), &[]), "found no zenrei site");
}

#[test]
fn a_host_may_inflate_or_gzip_in_transit() {
    let site = site_of(&["walrus"]);
    let inflating = host_with(&site, |asked, mut reply| {
        if !asked.path.contains("terms/") {
            reply.body = all_of(GzDecoder::new(&reply.body[..]));
        }
        reply
    });
    let gzipping = host_with(&site, |_, reply| {
        Reply::new(200, "Content-Encoding: gzip", gzip(&reply.body))
    });

    for host in [inflating, gzipping] {
        assert_finds(search(&site, &host.url(), &[]));
    }
}

#[test]
fn an_offline_build_is_read_however_the_host_answers_a_miss() {
    let site = site_of(&["walrus"]);
    site.run(&["build", "--offline"]).exits(0);
    for miss in [|| Reply::status(404), || Reply::status(403), Reply::page] {
        let host = host_with(
            &site,
            move |_, reply| {
                if reply.status == 404 { miss() } else { reply }
            },
        );
        assert_finds(search(&site, &host.url(), &[]));

        let log = host.take_log();
        assert!(log[1..].iter().all(|asked| asked.path.ends_with(".js")));
    }
}

#[test]
fn whatever_is_not_the_index_is_an_error() {
    let site = site_of(&["walrus"]);
    let cases: [(fn() -> _, _); 7] = [
        (Reply::page, "a web page came instead"),
        (|| Reply::status(401), "set ZENREI_AUTH or ZENREI_HEADER"),
        (|| Reply::status(403), "HTTP 403"),
        (|| Reply::status(404), "HTTP 404"),
        (|| Reply::status(502), "HTTP 502"),
        (|| Reply::new(200, "", "{}"), "damaged"),
        (|| Reply::redirect(302, "?again"), "too many redirects"),
    ];

    for (wrong, reason) in cases {
        for kind in ["manifest", "terms/", "text/"] {
            let host = host_with(&site, move |asked, reply| {
                if asked.path.contains(kind) {
                    wrong()
                } else {
                    reply
                }
            });
            forget(&site);
            assert_fails(search(&site, &host.url(), &[]), reason);
        }
    }

    let host = Host::start(|_| Reply::new(200, "", gzip(b"ZNR0 and so on")));
    assert_fails(search(&site, &host.url(), &[]), "another version of zenrei");
}

#[test]
fn a_silent_host_is_an_error() {
    let host = Host::start(|_| {
        thread::sleep(Duration::from_secs(40));
        Reply::status(404)
    });
    let site = site_of(&["walrus"]);
    assert_fails(search(&site, &host.url(), &[]), "did not answer in time");
    assert_eq!(host.take_log().len(), 1);
}

#[test]
fn a_response_is_limited_and_so_is_what_it_inflates_to() {
    let site = site_of(&["walrus"]);
    let huge = vec![0; 65 << 20];
    let packed = gzip(&huge);
    for body in [huge, packed] {
        let host = Host::start(move |_| Reply::new(200, "", body.clone()));
        assert_fails(search(&site, &host.url(), &[]), "limit of 64 MiB");
    }
}

#[test]
fn a_deployment_between_two_requests_restarts_the_search() {
    let old = site_of(&["an older text about a narwhal", "walrus"]);
    let new = site_of(&["walrus"]);
    let folders = [old.path("public"), new.path("public")];
    let host = Host::start(move |asked| Reply::file(&folders[usize::from(asked.wave > 1)], asked));
    assert_finds(search(&new, &host.url(), &[]));
}

#[test]
fn a_batch_that_is_kept_open_sees_a_new_deployment() {
    let site = site_of(&["walrus"]);
    let host = host_of(&site);
    let mut batch = command(&site, &["--batch", "--site", &host.url()], &[]);
    let mut child = batch
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut total = || {
        writeln!(child.stdin.as_ref().unwrap(), r#"{{"text": "walrus"}}"#).unwrap();
        let answer: Value = answers.next().unwrap().unwrap().parse().unwrap();
        answer["total"].clone()
    };
    assert_eq!(total(), 1);

    site.write("content/1.md", "# Another\n\nwalrus");
    site.build();
    thread::sleep(Duration::from_secs(15));
    assert_eq!(total(), 2);
    assert!(child.wait().unwrap().success());
}

/// Other systems take authorities only from their own stores.
#[cfg(target_os = "linux")]
#[test]
fn https_uses_the_systems_proxy_and_certificates() {
    use rustls::pki_types::pem::PemObject;
    use rustls::pki_types::{CertificateDer, PrivateKeyDer};
    use rustls::{ServerConfig, ServerConnection, StreamOwned};
    use std::sync::Arc;

    const MANIFEST: &str = "/kb/search/manifest.bin";

    let site = site_of(&["walrus"]);
    for name in ["own", "other"] {
        let arguments = format!(
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name} \
             -addext subjectAltName=DNS:kb.test -addext basicConstraints=CA:FALSE \
             -keyout {name}.key -out {name}.pem"
        );
        let mut openssl = Command::new("openssl");
        openssl
            .args(arguments.split(' '))
            .current_dir(site.path(""));
        assert!(openssl.output().unwrap().status.success());
    }
    let chain = vec![CertificateDer::from_pem_file(site.path("own.pem")).unwrap()];
    let key = PrivateKeyDer::from_pem_file(site.path("own.key")).unwrap();
    #[expect(deprecated, reason = "the one provider that is built is enough")]
    let config = ServerConfig::builder().with_no_client_auth();
    let config = Arc::new(config.with_single_cert(chain, key).unwrap());

    let plain = host_of(&site);
    let downgraded = plain.origin() + MANIFEST;
    let folder = site.path("public");
    let answer = move |asked: &Asked| {
        if !asked.head.contains(BASIC) {
            Reply::status(401)
        } else if asked.path == MANIFEST {
            Reply::redirect(302, &downgraded)
        } else {
            Reply::file(&folder, asked)
        }
    };
    // The proxy's tunnel ends in the same server.
    let proxy = Host::start_with(answer, move |state, mut stream| {
        let head = super::host::read_head(&mut stream).unwrap();
        assert!(head.starts_with("CONNECT kb.test:443") && !head.contains(BASIC));
        stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
        let connection = ServerConnection::new(config.clone()).unwrap();
        state.serve(StreamOwned::new(connection, stream));
    });

    let search_trusting = |authority| {
        let variables = [
            ("HTTPS_PROXY", &proxy.origin()[..]),
            ("ALL_PROXY", &plain.origin().replace("http", "socks5")),
            ("SSL_CERT_FILE", authority),
            ("ZENREI_AUTH", "me:s3cr@t"),
        ];
        search(&site, "https://kb.test/kb/", &variables)
    };
    assert_fails(search_trusting("other.pem"), "certificate is not trusted");
    assert_finds(search_trusting("own.pem"));
    assert_no_credentials(&plain);
}
