//! `zenrei serve`, on a free port of the loopback interface.

use crate::fixture::Site;
use serde_json::Value;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;

const PAGE: (&str, &str) = ("content/a.md", "# 网关超时\n");

struct Server {
    process: Child,
    address: String,
}

impl Server {
    fn start(site: &Site) -> Self {
        let mut command = site.command(&["serve", "--port", "0"]);
        let mut process = command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap())
            .read_line(&mut line)
            .unwrap();
        Self {
            process,
            address: line.split('/').nth(2).unwrap().into(),
        }
    }

    /// The status and the body. The path goes as it is, which a client library would tidy.
    fn request(&self, host: &str, path: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream
            .set_read_timeout(Some(Duration::from_secs(120)))
            .unwrap();
        write!(
            stream,
            "GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n"
        )
        .unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        (
            answer[9..12].parse().unwrap(),
            answer.split_once("\r\n\r\n").unwrap().1.into(),
        )
    }

    fn get(&self, path: &str) -> (u16, String) {
        self.request(&self.address, path)
    }

    /// Follows builds as an open page does, until one passes the test.
    fn wait_for(&self, is_awaited: impl Fn(&Value) -> bool) {
        let mut seen = String::new();
        loop {
            let status: Value = self
                .get(&format!("/.zenrei/next?after={seen}"))
                .1
                .parse()
                .unwrap();
            if is_awaited(&status["error"]) {
                return;
            }
            seen = status["build"].as_str().unwrap().into();
        }
    }

    fn wait_for_text(&self, path: &str, text: &str) {
        self.wait_for(|error| error.is_null() && self.get(path).1.contains(text));
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

#[test]
fn each_kind_of_file_is_watched_even_in_a_folder_made_later() {
    let site = Site::with(&[PAGE]);
    let server = Server::start(&site);
    let edits = [
        (
            "content/a.md",
            "# 改过 [log](a.log)\n",
            "/incidents/a.html",
            "改过",
        ),
        ("content/a.log", "attached", "/incidents/a.log", "attached"),
        (
            "content/new/故障.md",
            "# 新的\n",
            "/incidents/new/%E6%95%85%E9%9A%9C.html",
            "新的",
        ),
        ("zenrei.toml", "title = \"值班手册\"", "/", "值班手册"),
        ("static/a.txt", "first", "/a.txt", "first"),
        ("static/a.txt", "second", "/a.txt", "second"),
        (
            "locales/zh-Hans.toml",
            "[kind]\nextra = \"自定标签\"",
            "/",
            "值班手册",
        ),
        (
            "templates/incident.html",
            "own {{ t.kind.extra }}",
            "/incidents/a.html",
            "own 自定标签",
        ),
        (
            "locales/zh-Hans.toml",
            "[kind]\nextra = \"新标签\"",
            "/incidents/a.html",
            "own 新标签",
        ),
    ];
    for (name, text, path, shown) in edits {
        // As editors save: beside the file, and then over it.
        site.write(&format!("{name}~"), text);
        std::fs::rename(site.path(&format!("{name}~")), site.path(name)).unwrap();
        server.wait_for_text(path, shown);
    }
    std::fs::remove_file(site.path("content/a.md")).unwrap();
    server.wait_for(|_| server.get("/incidents/a.html").0 == 404);
}

#[test]
fn the_dot_files_that_hosts_read_are_watched() {
    let site = Site::with(&[PAGE, ("static/.well-known/security.txt", "first")]);
    let server = Server::start(&site);

    site.write("static/.well-known/security.txt", "second");
    server.wait_for_text("/.well-known/security.txt", "second");

    site.write("static/.htaccess", "Require valid-user");
    server.wait_for(|_| site.path(".zenrei-cache/preview/.htaccess").exists());
    assert_eq!(server.get("/.htaccess").0, 404);
}

#[test]
fn an_error_is_shown_over_the_last_good_site() {
    let site = Site::with(&[PAGE]);
    let server = Server::start(&site);
    site.write("content/b.md", "---\nseverity: P9\n---\n");
    server.wait_for(|error| {
        error
            .as_str()
            .is_some_and(|error| error.contains("unknown severity `P9`"))
    });
    let (code, page) = server.get("/incidents/a.html");
    assert!(code == 200 && page.contains("网关超时") && page.contains("/.zenrei/live.js"));
    site.write("content/b.md", "# 修好\n");
    server.wait_for_text("/incidents/b.html", "修好");
}

#[test]
fn a_site_that_is_broken_at_the_start_is_served_once_mended() {
    let site = Site::with(&[PAGE, ("zenrei.toml", "titel = \"a\"")]);
    let server = Server::start(&site);
    assert!(server.get("/").1.contains("/.zenrei/live.js"));
    std::fs::remove_file(site.path("zenrei.toml")).unwrap();
    server.wait_for_text("/", "网关超时");
}

#[test]
fn drafts_are_previewed_and_never_reach_the_output() {
    let site = Site::built(&[
        PAGE,
        (
            "content/d.md",
            "---\ndraft: true\nlang: en\n---\n# Unfinished\n",
        ),
    ]);
    let published = site.files("public");
    let server = Server::start(&site);
    let page = server.get("/incidents/d.html").1;
    assert!(page.contains("Unfinished") && page.contains("Draft"));
    site.build();
    assert!(site.files("public") == published);
    assert_eq!(site.read(".zenrei-cache/.gitignore"), "*\n");
}

#[test]
fn the_preview_is_hidden_from_git_when_the_cache_cannot_be_locked() {
    let site = Site::with(&[PAGE]);
    std::fs::create_dir_all(site.path(".zenrei-cache/lock")).unwrap();

    let server = Server::start(&site);

    assert_eq!(server.get("/incidents/a.html").0, 200);
    assert_eq!(site.read(".zenrei-cache/.gitignore"), "*\n");
}

#[test]
fn only_this_machine_is_answered() {
    let site = Site::with(&[PAGE]);
    let server = Server::start(&site);
    assert!(server.address.starts_with("127.0.0.1:"));
    assert_eq!(server.request("localhost:4000", "/").0, 200);
    for host in [
        "example.com",
        "localhost.example.com",
        "127.0.0.1.example.com",
        "",
    ] {
        for path in ["/", "/.zenrei/next?after="] {
            assert_eq!(server.request(host, path).0, 403, "{host}");
        }
    }
}

#[test]
fn nothing_outside_the_site_is_served() {
    let site = Site::with(&[PAGE, ("notes.txt", "mine")]);
    let server = Server::start(&site);
    let absolute = format!("/{}", site.path("notes.txt").display());
    let paths = [
        "/../../notes.txt",
        "/%2e%2e/%2e%2e/notes.txt",
        "/..%2f..%2fnotes.txt",
        "/..%5c..%5cnotes.txt",
    ];
    for path in paths.into_iter().chain([
        "/notes.txt",
        "/content/a.md",
        "/.zenrei-files",
        "/%00",
        &absolute,
    ]) {
        assert_eq!(server.get(path).0, 404, "{path}");
    }
}

#[test]
fn a_port_in_use_is_named() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    assert!(
        Site::with(&[PAGE])
            .run(&["serve", "--port", &port])
            .exits(1)
            .stderr
            .contains("--port")
    );
}

#[test]
fn the_terminal_names_a_check_that_finds_the_problems_of_drafts() {
    let site = Site::with(&[("kb/content/drafts/a.md", "[a](gone.md)\n")]);
    let mut command = site.command(&["serve", "kb", "--port", "0"]);
    let mut server = Server {
        process: command
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap(),
        address: String::new(),
    };

    let mut note = String::new();
    let mut terminal = BufReader::new(server.process.stderr.take().unwrap());
    terminal.read_line(&mut note).unwrap();

    let named: Vec<&str> = note.split('`').nth(1).unwrap().split(' ').collect();
    assert!(site.run(&named[1..]).exits(1).stdout.contains("gone.md"));
}

#[test]
fn a_page_is_given_its_own_notes_and_no_others() {
    let site = Site::with(&[PAGE, ("content/2025-03-04-b.md", "---\ndate:\n---\n")]);
    let server = Server::start(&site);
    let listing = |name: &str| -> Value {
        let path = format!("/.zenrei/problems?page=incidents/{name}.html&others=false");
        server.get(&path).1.parse().unwrap()
    };

    let message = listing("2025-03-04-b")["notes"][0]["message"].to_string();
    assert!(message.contains("`date` is empty"), "{message}");
    assert_eq!(listing("a")["other_count"], 0);
}
