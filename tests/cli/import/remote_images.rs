//! `--fetch-images`, against a server of the test's own.

use super::{body, names, with_source};
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc::{Receiver, channel};

const PNG: &[u8] = b"\x89PNG\r\n\x1a\n....";

/// Its address, and the paths that it is asked for.
fn image_host() -> (String, Receiver<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    let (sender, requests) = channel();

    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
            let path = head[0].split(' ').nth(1).unwrap().to_owned();

            let (status, body) = match path.as_str() {
                "/moved" => ("302 Found\r\nlocation: /a?x=1&y=2", Vec::new()),
                "/a?x=1&y=2" => ("200 OK", PNG.to_vec()),
                "/huge.png" => ("200 OK", [PNG, &vec![0; 21 << 20]].concat()),
                "/login.png" => ("200 OK\r\ncontent-type: image/png", b"<html>".to_vec()),
                _ => ("404 Not Found", Vec::new()),
            };
            sender.send(path).ok();
            let head = format!("HTTP/1.1 {status}\r\nconnection: close\r\n\r\n");
            stream.write_all(&[head.as_bytes(), &body].concat()).ok();
        }
    });
    (address, requests)
}

#[test]
fn only_real_images_are_kept_and_the_hosts_are_listed() {
    let (host, requests) = image_host();
    let left = format!(
        "![]({host}/login.png) ![]({host}/gone.png) ![]({host}/huge.png)\n\
         [页面]({host}/page) `![]({host}/code.png)`\n"
    );
    let text = format!("![甲]({host}/moved#w=1) <img src=\"{host}/a?x=1&amp;y=2\">\n{left}");
    let site = with_source(&[("db/a.md", &text)]);

    let import = || {
        let mut command = site.command(&["import", "../old", "--fetch-images"]);
        let output = command.env("NO_PROXY", "*").output().unwrap();
        assert!(output.status.success());
        String::from_utf8(output.stdout).unwrap()
    };
    let report = import();
    for expected in [
        "127.0.0.1: 6 requests",
        "no image",
        "HTTP 404",
        "limit of 20 MiB",
    ] {
        assert!(report.contains(expected), "{report}");
    }

    let names = names(&site);
    assert_eq!(names.len(), 3);
    let imported = body(&site, "db/a.md");
    assert!(imported.ends_with(&left), "{imported}");
    for copy in &names[1..] {
        assert!(copy.ends_with(".png") && imported.contains(&format!("../{copy}")));
    }
    assert_eq!(requests.try_iter().count(), 6);

    // The copies are found again, so it does not matter that their links may have expired.
    assert!(import().contains("(1 already there)"));
    assert!(requests.try_iter().all(|path| path.ends_with(".png")));
}

#[test]
fn without_the_flag_no_host_is_asked() {
    let (host, requests) = image_host();
    let site = with_source(&[("a.md", &format!("![]({host}/moved)\n"))]);

    let run = site.run(&["import", "../old"]).exits(0);
    assert!(run.stdout.contains("--fetch-images"), "{}", run.stdout);
    assert_eq!(requests.try_iter().count(), 0);
}
