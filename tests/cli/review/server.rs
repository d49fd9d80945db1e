//! The server of the review page, on a free port of the loopback interface.

use crate::fixture::Site;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

const TEXT: &str = "# 网关超时\n\n## 现象\n\n请求大量超时。\n";

struct Server {
    process: Child,
    address: String,
    token: String,
}

struct Answer {
    status: u16,
    head: String,
    body: String,
}

impl Server {
    fn start(site: &Site) -> Self {
        let mut command = site.command(&["review", "--port", "0"]);
        command.stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = command.spawn().unwrap();
        let mut line = String::new();
        let mut output = BufReader::new(process.stdout.take().unwrap());
        output.read_line(&mut line).unwrap();

        let mut server = Self {
            process,
            address: line.split('/').nth(2).unwrap().into(),
            token: String::new(),
        };
        let page = server.get("/").body;
        let (_, rest) = page.split_once(r#"name="token" content=""#).unwrap();
        server.token = rest.split('"').next().unwrap().into();
        server
    }

    fn request(&self, start: &str, headers: &str, body: &str) -> Answer {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let length = body.len();
        let head = format!("{headers}Content-Length: {length}\r\nConnection: close\r\n");
        let request = format!("{start} HTTP/1.1\r\n{head}\r\n{body}");
        stream.write_all(request.as_bytes()).unwrap();

        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        Answer {
            status: head[9..12].parse().unwrap(),
            head: head.into(),
            body: body.into(),
        }
    }

    fn get(&self, path: &str) -> Answer {
        let headers = format!("Host: {}\r\n", self.address);
        self.request(&format!("GET {path}"), &headers, "")
    }

    fn post(&self, name: &str, body: &Value) -> Value {
        let origin = format!("http://{}", self.address);
        let headers = headers(&self.address, &origin, &self.token);
        let answer = self.request(
            &format!("POST /.zenrei/{name}"),
            &headers,
            &body.to_string(),
        );
        assert_eq!(answer.status, 200, "{}", answer.body);
        answer.body.parse().unwrap()
    }

    fn act(&self, action: &str) -> Value {
        self.post("act", &json!({ "action": action }))
    }

    /// The request that answers the write-up which is shown.
    fn saving(&self, answers: Value) -> Value {
        let sheet = &self.act("show")["sheet"];
        json!({
            "action": "save",
            "source": sheet["source"],
            "hash": sheet["hash"],
            "answers": answers,
        })
    }

    fn save(&self, answers: Value) -> Value {
        self.post("act", &self.saving(answers))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

fn headers(host: &str, origin: &str, token: &str) -> String {
    format!("Host: {host}\r\nOrigin: {origin}\r\nX-Zenrei-Token: {token}\r\n")
}

#[test]
fn only_the_page_of_this_run_can_write() {
    let site = Site::with(&[("content/a.md", TEXT)]);
    let other_run = Server::start(&site);
    let server = Server::start(&site);
    let save = server.saving(json!({ "fix": "重启" })).to_string();

    let host = &server.address;
    let origin = format!("http://{host}");
    for headers in [
        headers(host, &origin, ""),
        headers(host, &origin, &other_run.token),
        headers(
            host,
            &format!("http://{}", other_run.address),
            &server.token,
        ),
        headers(host, "null", &server.token),
        headers("other.test", "http://other.test", &server.token),
        format!("Host: {host}\r\nX-Zenrei-Token: {}\r\n", server.token),
    ] {
        let answer = server.request("POST /.zenrei/act", &headers, &save);
        assert_eq!(answer.status, 403, "{headers}");
    }
    assert_eq!(site.read("content/a.md"), TEXT);

    let foreign = server.request("GET /", "Host: other.test\r\n", "");
    assert_eq!(foreign.status, 403);
    assert!(server.get("/").head.contains("frame-ancestors 'none'"));
}

#[test]
fn only_media_are_served_from_content() {
    let site = Site::with(&[
        ("content/a.md", TEXT),
        ("content/a.svg", "<svg/>"),
        ("content/a.js", ""),
        ("outside.svg", "<svg/>"),
    ]);
    let server = Server::start(&site);

    assert!(
        server
            .get("/.zenrei/content/a.svg")
            .head
            .contains("sandbox")
    );
    for name in ["a.md", "a.js", "../outside.svg", "%2e%2e/outside.svg"] {
        let answer = server.get(&format!("/.zenrei/content/{name}"));
        assert_eq!(answer.status, 404, "{name}");
    }
}

#[test]
fn a_file_that_changed_after_it_was_saved_is_not_put_back() {
    let site = Site::with(&[("content/a.md", TEXT)]);
    let server = Server::start(&site);
    assert_eq!(server.save(json!({ "fix": "重启" }))["left"], 0);

    site.write("content/a.md", "# 改过\n");
    assert_eq!(server.act("undo")["notice"]["label"], "not_undone");
    assert_eq!(site.read("content/a.md"), "# 改过\n");
}

#[test]
fn a_second_tab_cannot_save_over_the_first() {
    let site = Site::with(&[("content/a.md", TEXT), ("content/b.md", TEXT)]);
    let server = Server::start(&site);
    let late = server.saving(json!({ "fix": "回滚" }));
    server.save(json!({ "fix": "重启" }));

    let view = server.post("act", &late);
    assert_eq!(view["notice"]["label"], "changed");
    assert_eq!(view["sheet"]["source"], "b.md");
    assert!(!site.read("content/a.md").contains("回滚"));
}

#[test]
fn a_translation_is_not_asked_what_its_original_was_just_given() {
    let site = Site::with(&[("content/a.md", TEXT), ("content/a.zh-Hant.md", TEXT)]);
    let server = Server::start(&site);
    let view = server.save(json!({ "symptom": "超时", "cause": "连接耗尽", "fix": "重启" }));
    assert_eq!(view["left"], 0);

    assert_eq!(server.act("undo")["left"], 2);
}

#[test]
fn a_write_up_that_lacks_only_a_required_field_is_asked_for_it() {
    let note = format!("---\nkind: note\n---\n{TEXT}");
    let site = Site::with(&[
        ("zenrei.toml", r#"required = ["authors"]"#),
        ("content/a.md", &note),
    ]);
    let server = Server::start(&site);
    assert_eq!(server.save(json!({ "authors": "张三、李四" }))["left"], 0);

    assert!(site.read("content/a.md").contains("李四"));
    site.run(&["check"]).exits(0);
}

#[test]
fn a_file_that_is_gone_is_skipped_with_a_notice() {
    let site = Site::with(&[("content/a.md", TEXT), ("content/b.md", TEXT)]);
    let server = Server::start(&site);
    std::fs::remove_file(site.path("content/a.md")).unwrap();

    let view = server.act("show");
    assert_eq!(view["notice"]["label"], "unreadable");
    assert_eq!(view["sheet"]["source"], "b.md");
}

#[test]
fn every_language_has_every_label_and_no_built_site_has_any() {
    let site = Site::built(&[("content/a.md", TEXT), ("content/b.md", "# Disk is full\n")]);
    let settings = Server::start(&site).post("settings", &json!({}));

    let mut key_lists = BTreeSet::new();
    for labels in settings["labels"].as_object().unwrap().values() {
        let keys = labels["review"].as_object().unwrap().keys();
        let fields = labels["field"].as_object().unwrap().keys();
        key_lists.insert(keys.chain(fields).collect::<Vec<_>>());
    }
    assert_eq!(key_lists.len(), 1);

    for (name, bytes) in site.files("public") {
        let text = String::from_utf8_lossy(&bytes);
        assert!(!text.contains("Not an incident"), "{name}");
        assert!(!text.contains("review-fields"), "{name}");
    }
}
