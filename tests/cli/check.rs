//! `zenrei check`, and how commands behave in a terminal or a pipeline.

mod baseline;
mod formats;

use crate::fixture::Site;
use std::process::Stdio;

/// Each problem as `file:line check`.
fn problems(site: &Site) -> Vec<String> {
    let report = site.run(&["check", "--format", "json"]).json();
    let brief = |found: &serde_json::Value| {
        format!("{}:{} {}", found["file"], found["line"], found["check"]).replace('"', "")
    };
    report["problems"]
        .as_array()
        .unwrap()
        .iter()
        .map(brief)
        .collect()
}

#[test]
fn check_writes_nothing() {
    let site = Site::with(&[("content/a.md", "# 网关超时\n")]);
    assert_eq!(site.run(&["check"]).exits(0).stdout, "");
    assert_eq!(site.path("").read_dir().unwrap().count(), 1);
    site.build();
    site.write("content/a.md", "# 改过\n");
    let before = site.files("");
    site.run(&["check"]).exits(0);
    assert!(site.files("") == before);
}

#[test]
fn links_resolve_in_the_forms_that_editors_and_blogs_write() {
    let links = "[a](../b.md) [a](/b.md#原因) [a](../b) [a](../b.html#%E5%8E%9F%E5%9B%A0) [a](/incidents/b.html) \
                 [a](/content/b.md) [a](#top) [a](/search.html?q=x) [a](https://example.com/x.md) \
                 ![a](<图 1.png>) ![a](%E5%9B%BE%201.png) ![a](hexo.png) ![a](/logo.png) <img src=\"./图 1.png\">\n";
    let site = Site::with(&[
        ("content/2025/a.md", links),
        ("content/b.md", "# 标题\n\n## 原因\n"),
        ("content/2025/图 1.png", ""),
        ("content/2025/a/hexo.png", ""),
        ("static/logo.png", ""),
    ]);
    assert_eq!(site.run(&["check"]).exits(0).stdout, "");
}

#[test]
fn lesser_problems_fail_check_and_never_a_build() {
    let site = Site::with(&[
        ("zenrei.toml", "required = [\"component\"]"),
        (
            "content/a.md",
            "---\ncomponent: db\nrecurrence_of: gone.md\n---\n[a](gone.md)\n![a](gone.png)\n[a](b.md#gone)\n[a](d.md)\n",
        ),
        (
            "content/b.md",
            "---\ndate: 2025-03-04 10:00\ndetected: 2025-03-04\nresolved: 2025-03-04 09:00\n---\n",
        ),
        (
            "content/c.md",
            "---\ntitle: 网关超时\ncomponent: db\nseverity: P1\n---\n",
        ),
        ("content/c.ja.md", "---\nseverity: P2\n---\n"),
        ("content/d.md", "---\ndraft: true\nseverity: 未定\n---\n"),
    ]);
    let expected = [
        "content/a.md:3 broken-link",
        "content/a.md:5 broken-link",
        "content/a.md:6 broken-link",
        "content/a.md:7 broken-link",
        "content/a.md:8 broken-link",
        "content/b.md:1 missing-field",
        "content/b.md:4 inconsistent",
        "content/c.ja.md:2 inconsistent",
    ];
    assert_eq!(problems(&site), expected);
    site.run(&["check"]).exits(1);
    assert!(site.build().stderr.contains("8 lesser problems"));
    assert!(
        site.run(&["check", "--drafts"])
            .exits(1)
            .stdout
            .contains("unknown severity `未定`")
    );
}

#[test]
fn check_finds_what_only_rendering_shows() {
    let site = Site::with(&[
        ("content/a.md", "# a\n"),
        ("templates/incident.html", "\n{{ page.nothing.here }}"),
    ]);
    assert_eq!(problems(&site), ["templates/incident.html:2 template"]);
}

#[test]
fn the_exit_status_tells_a_bad_site_from_bad_usage() {
    let site = Site::with(&[]);
    for command in ["build", "check", "serve"] {
        let run = site.run(&[command]).exits(1);
        assert!((run.stdout + &run.stderr).contains("zenrei init"));
        site.run(&[command, "--no-such-option"]).exits(2);
    }
    site.run(&["check", "--format", "xml"]).exits(2);
    assert!(site.files("").is_empty());
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_status() {
    let site = Site::with(&[("content/a.md", "[a](gone.md)\n")]);
    let closed = || Stdio::from(std::io::pipe().unwrap().1);
    let checked = site.command(&["check"]).stdout(closed()).output().unwrap();
    assert_eq!(
        (checked.status.code(), &*checked.stderr),
        (Some(1), &b"Checked 1 write-up: 1 problem\n"[..])
    );
    for arguments in [&["build"][..], &["search", "a"], &["completions", "bash"]] {
        let status = site
            .command(arguments)
            .stdout(closed())
            .stderr(closed())
            .status()
            .unwrap();
        assert_eq!(status.code(), Some(0), "{arguments:?}");
    }
}

#[test]
fn colour_is_for_terminals_and_obeys_no_color() {
    let site = Site::with(&[("content/a.md", "[a](gone.md)\n")]);
    let is_coloured = |variables: &[&str]| {
        let mut command = site.command(&["check"]);
        command
            .env_clear()
            .envs(variables.iter().map(|name| (name, "1")));
        command.output().unwrap().stdout.contains(&0x1b)
    };
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
    assert!(!is_coloured(&[]));
}

#[test]
fn a_link_may_lead_to_any_file_that_the_site_makes_and_to_no_other() {
    let trace = "```\njava.lang.Error: x\n\tat a.B.c(B.java:1)\n\tat a.B.d(B.java:2)\n```";
    let targets = [
        "/incidents.csv",
        "/atom.xml",
        "/tags/dns.html",
        "/ja/",
        "/ja/search.html#q=a",
        "#trace-1-1",
        "#trace-9-9",
        "/tags/tls.html",
    ];
    let links = targets.map(|target| format!("[a]({target})\n")).concat();
    let site = Site::with(&[
        ("zenrei.toml", "languages = [\"en\", \"ja\"]\n"),
        (
            "content/a.md",
            &format!("---\ntags: dns\n---\n{links}\n{trace}\n"),
        ),
    ]);

    assert_eq!(
        problems(&site),
        ["content/a.md:10 broken-link", "content/a.md:11 broken-link"]
    );
}
