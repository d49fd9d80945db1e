//! The manual's recipe, with the real nginx and oauth2-proxy, and a mock provider.

use super::nginx::{Nginx, Response};
use super::{MANUAL, finish};
use crate::authoring::{documented, initialised};
use crate::fixture::{Run, Site};
use std::io::{BufRead, BufReader};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

const RECIPE: &str = include_str!("../../../docs/single-sign-on.md");
const PROXY_ADDRESS: &str = "127.0.0.1:4180";
const AS_BROWSER: [&str; 2] = ["--header", "Accept: text/html"];
const READER: &str = "reader@example.com";
const OUTSIDER: &str = "outsider@example.org";

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

struct Server {
    nginx: Nginx,
    proxy: Option<Process>,
    _provider: Process,
    issuer: String,
    site: Site,
}

impl Server {
    fn start() -> Self {
        let site = initialised(&["--lang", "en"]);
        site.build();

        let free = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = free.local_addr().unwrap().to_string();
        let nginx = Nginx::start(&site, &directives(&site, &address));
        let (provider, issuer) = start_provider();
        drop(free);

        let settings = documented(RECIPE, "toml")
            .replace(PROXY_ADDRESS, &address)
            .replace("https://login.example.com", &issuer)
            .replace("https://incidents.example.com", &nginx.url);
        site.write("../proxy.cfg", settings);
        Self {
            proxy: Some(start_proxy(&site, &address)),
            _provider: provider,
            nginx,
            issuer,
            site,
        }
    }

    /// Follows every redirect as a browser would. Returns the last status and address, and the
    /// session's cookie as a header.
    fn sign_in(&self, email: &str, path: &str) -> (String, String) {
        let mut curl = Command::new("curl");
        curl.args(["-sL", "--noproxy", "*", "--output", "page.html"])
            .args([
                "--cookie-jar",
                "jar",
                "--write-out",
                "%{http_code} %{url_effective}",
            ])
            .args(AS_BROWSER)
            .args(["--header", &format!("X-Email: {email}")])
            .arg(format!("{}/{path}", self.nginx.url));
        let arrival = finish(curl.current_dir(self.site.path(".."))).exits(0);

        let jar = self.site.read("../jar");
        let session = jar
            .lines()
            .find_map(|line| line.split_once("\t_oauth2_proxy\t"));
        let value = session.unwrap_or_default().1;
        (arrival.stdout, format!("Cookie: _oauth2_proxy={value}"))
    }

    fn bearer(&self, email: &str) -> String {
        let url = format!("{}/token?code={email}", self.issuer);
        let answer = finish(Command::new("curl").args(["-s", "--noproxy", "*", &url])).json();
        format!(
            "Authorization: Bearer {}",
            answer["id_token"].as_str().unwrap()
        )
    }

    fn search(&self, header: &str) -> Run {
        let mut zenrei = self
            .site
            .command(&["search", "timeout", "--site", &self.nginx.url]);
        zenrei.env("XDG_CACHE_HOME", self.site.path("../cache"));
        finish(zenrei.env("ZENREI_HEADER", header))
    }
}

fn directives(site: &Site, proxy_address: &str) -> String {
    let base = documented(MANUAL, "nginx");
    let kept: Vec<&str> = base
        .lines()
        .filter(|line| !line.starts_with("auth_basic"))
        .collect();
    (kept.join("\n") + documented(RECIPE, "nginx"))
        .replace("/srv/incidents", site.path("public").to_str().unwrap())
        .replace(PROXY_ADDRESS, proxy_address)
}

fn start_provider() -> (Process, String) {
    let script = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/cli/publishing/provider.mjs"
    );
    let mut node = Command::new("node");
    let mut provider = Process(node.arg(script).stdout(Stdio::piped()).spawn().unwrap());

    let mut lines = BufReader::new(provider.0.stdout.take().unwrap()).lines();
    let issuer = lines.next().unwrap().unwrap();
    (provider, issuer)
}

fn start_proxy(site: &Site, address: &str) -> Process {
    let mut command = Command::new("oauth2-proxy");
    command
        .args(["--config", "proxy.cfg", "--logging-filename", "proxy.log"])
        // There is no TLS on loopback.
        .arg("--cookie-secure=false")
        .env("OAUTH2_PROXY_CLIENT_SECRET", "example")
        .env(
            "OAUTH2_PROXY_COOKIE_SECRET",
            "0123456789abcdef0123456789abcdef",
        )
        .stdout(Stdio::null())
        .current_dir(site.path(".."));
    let mut proxy = Process(
        command
            .spawn()
            .expect("oauth2-proxy, which scripts/setup installs"),
    );

    while TcpStream::connect(address).is_err() {
        assert!(
            proxy.0.try_wait().unwrap().is_none(),
            "{}",
            site.read("../proxy.log")
        );
        std::thread::sleep(Duration::from_millis(10));
    }
    proxy
}

fn status(response: &Response) -> &str {
    response.head.split(' ').nth(1).unwrap()
}

#[test]
fn only_a_signed_in_reader_gets_any_file() {
    let mut server = Server::start();
    let path = "search.html?q=%E8%B6%85%E6%97%B6&rd=x";
    let (arrival, cookie) = server.sign_in(READER, path);
    assert_eq!(arrival, format!("200 {}/{path}", server.nginx.url));
    assert!(server.sign_in(OUTSIDER, "").0.starts_with("403"));

    let nginx = &server.nginx;
    let as_reader = ["--header", &cookie];
    for (name, bytes) in server.site.files("public") {
        let stranger = nginx.curl(&name, &[]);
        assert_eq!(status(&stranger), "401", "{name}");
        assert!(!stranger.head.contains("immutable"), "{name}");

        let reader = nginx.curl(&name, &as_reader);
        if name.starts_with('.') {
            assert_eq!(status(&reader), "404", "{name}");
            continue;
        }
        assert!(reader.body == bytes, "{name}: {}", reader.head);
        if name.starts_with("wasm/") {
            assert!(reader.head.contains("private, max-age=31536000, immutable"));
        }

        let to_provider = format!("location: {}/authorize", server.issuer);
        assert!(
            nginx.curl(&name, &AS_BROWSER).head.contains(&to_provider),
            "{name}"
        );
    }

    // The page for a missing file names the site.
    let not_found = server.site.read("public/404.html").into_bytes();
    assert_eq!(nginx.curl("gone.html", &as_reader).body, not_found);
    for path in ["gone.html", ".zenrei-files", "oauth2/auth", "oauth2/gone"] {
        assert_ne!(nginx.curl(path, &AS_BROWSER).body, not_found, "{path}");
    }

    let signed_out = nginx.curl("oauth2/sign_out", &as_reader);
    assert!(
        signed_out.head.contains("location: /\r"),
        "{}",
        signed_out.head
    );

    server.proxy = None;
    assert_eq!(status(&server.nginx.curl("", &as_reader)), "500");
}

#[test]
fn the_terminal_gets_in_with_a_cookie_or_a_token() {
    let server = Server::start();
    let (_, cookie) = server.sign_in(READER, "");
    for header in [cookie, server.bearer(READER)] {
        assert!(server.search(&header).exits(0).stdout.contains("example"));
    }

    for header in [
        "",
        "Cookie: _oauth2_proxy=expired",
        &server.bearer(OUTSIDER),
    ] {
        assert!(server.search(header).exits(1).stderr.contains("sign-in"));
    }
}
