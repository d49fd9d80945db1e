//! `zenrei translate`, and translations whose original has changed.

use crate::fixture::{Run, Site};
use serde_json::Value;
use std::process::Command;

const ORIGINAL: &str = "\
---
title: 连接池耗尽
date: 2025-03-04 14:13
severity: P1
symptom: 超时
cause: { kind: capacity, summary: 连接数不够 }
fix:
  summary: 调大连接池
  workaround: 先限流
actions:
  - { task: 加告警, owner: sre, due: 2025-04-01 }
  - { task: 做压测, owner: dba, due: 2025-04-02 }
---

## 经过

下单接口变慢。

- [ ] 通知客服
";

const DRAFT: &str = "\
---
title: 连接池耗尽
lang: ja
draft: true
original_digest: v1-04b01691e39d
cause: 连接数不够
fix:
  summary: 调大连接池
  workaround: 先限流
actions:
  - { task: 加告警, owner: sre }
  - { task: 做压测, owner: dba }
---

## 经过

下单接口变慢。

- [ ] 通知客服
";

const OLD_TRANSLATION: &str = "---\nfix: プールを広げる # 要確認\n---\n本文。\n";

fn start(site: &Site, file: &str, language: &str) -> Run {
    site.run(&["translate", file, "--lang", language])
}

fn renew(site: &Site, file: &str) -> Run {
    site.run(&["translate", file, "--renew"])
}

fn translated(original: &str) -> Site {
    let site = Site::with(&[("content/a.md", original)]);
    start(&site, "content/a.md", "ja").exits(0);
    let text = site
        .read("content/a.ja.md")
        .replace("draft: true\n", "")
        .replace("连接池耗尽", "プールの枯渇")
        .replace("调大连接池", "プールを広げる")
        .replace("加告警", "アラートを足す")
        .replace("做压测", "負荷試験をする")
        .replace("下单接口变慢", "注文が遅くなった");
    site.write("content/a.ja.md", text);
    site
}

fn problems(site: &Site) -> Vec<Value> {
    let report = site.run(&["check", "--format", "json"]).json();
    report["problems"].as_array().unwrap().clone()
}

fn is_stale(site: &Site) -> bool {
    let problems = problems(site);
    problems
        .iter()
        .any(|found| found["check"] == "stale-translation")
}

#[track_caller]
fn assert_refused(run: Run, words: &str) {
    let said = run.exits(1).stderr;
    assert!(said.contains(words), "{said}");
}

/// Users' files hold digests, so the one in `DRAFT` must never change.
#[test]
fn the_draft_has_the_words_to_translate_and_the_same_digest_in_every_release() {
    let site = Site::with(&[("content/a.md", ORIGINAL)]);
    assert_eq!(
        start(&site, "a.md", "ja").exits(0).stdout,
        "content/a.ja.md\n"
    );
    assert_eq!(site.read("content/a.ja.md"), DRAFT);
    site.run(&["check", "--drafts"]).exits(0);
    translated(ORIGINAL).run(&["check"]).exits(0);
}

#[test]
fn only_a_change_of_the_words_makes_it_stale() {
    let site = translated(ORIGINAL);
    let harmless = [
        ("\n", "\r\n"),
        ("---\ntitle", "\u{feff}---\ntitle"),
        ("。\n", "。 \t\n\n\n"),
        ("。\n", "。\n\n<!-- 待确认 -->\n"),
        ("- [ ]", "- [x]"),
        ("P1", "P2"),
        ("capacity", "design"),
        ("2025-04-01", "2025-05-01, done: true"),
        (
            "title: 连接池耗尽\ndate: 2025-03-04 14:13",
            "date: 2025-03-05\ntitle: '连接池耗尽'",
        ),
    ];
    for (from, to) in harmless {
        site.write("content/a.md", ORIGINAL.replace(from, to));
        assert_eq!(problems(&site), [Value::Null; 0], "{to}");
    }

    let units = format!("\u{feff}{ORIGINAL}");
    let utf16: Vec<u8> = units.encode_utf16().flat_map(u16::to_le_bytes).collect();
    site.write("content/a.md", utf16);
    assert!(!is_stale(&site));

    for words in ["耗尽", "不够", "调大", "限流", "压测", "变慢", "客服"] {
        site.write("content/a.md", ORIGINAL.replace(words, "别的"));
        assert!(is_stale(&site), "{words}");
    }
}

#[test]
fn neither_the_digest_nor_the_draft_tells_a_secret() {
    let drafts = ["Xk29fLq0zPw7", "Tr8mQ4vv1Hs9aa"].map(|secret| {
        translated(&format!("{ORIGINAL}\nDB_PASSWORD={secret}\n")).read("content/a.ja.md")
    });
    assert!(drafts[0].contains("DB_PASSWORD=████"), "{}", drafts[0]);
    assert_eq!(drafts[0], drafts[1]);
}

#[test]
fn a_stale_one_fails_check_until_its_record_is_renewed() {
    let site = translated(ORIGINAL);
    site.write("content/a.md", ORIGINAL.replace("调大", "不要调大"));

    let [problem] = &problems(&site)[..] else {
        panic!("one problem was expected");
    };
    assert_eq!(problem["file"], "content/a.ja.md");
    assert_eq!(problem["line"], 4);
    let command = problem["hint"].as_str().unwrap().split('`').nth(1).unwrap();
    let words: Vec<&str> = command.split(' ').skip(1).collect();

    let before = site.read("content/a.ja.md").replace('\n', "\r\n");
    site.write("content/a.ja.md", &before);
    site.run(&words).exits(0);
    site.run(&["check"]).exits(0);

    let after = site.read("content/a.ja.md");
    let lines = before.split('\n').zip(after.split('\n'));
    assert_eq!(lines.filter(|(old, new)| old != new).count(), 1);
    assert_eq!(before.len(), after.len());
}

#[test]
fn its_outdated_fix_is_shown_nowhere_without_a_warning() {
    let site = translated(ORIGINAL);
    site.write(
        "zenrei.toml",
        "languages = ['ja']\nbase_url = 'https://example.com/'",
    );
    site.write("content/a.md", ORIGINAL.replace("调大", "不要调大"));
    site.build();

    for (name, bytes) in site.files("public") {
        let text = String::from_utf8_lossy(&bytes);
        assert!(!text.contains("プールを広げる"), "{name}");
    }
    let found = site.run(&["search", "注文が遅くなった"]).exits(0).stdout;
    for words in ["[翻訳が古くなっています] プールの枯渇", "不要调大连接池"]
    {
        assert!(found.contains(words), "{found}");
    }
    assert!(
        site.read("public/archive.html")
            .contains("翻訳が古くなっています")
    );

    let records: Value = site.read("public/incidents.json").parse().unwrap();
    assert_eq!(records[0]["translations"][0]["stale"], true);
}

#[test]
fn a_review_may_still_change_the_original() {
    let site = translated(ORIGINAL);
    let answer = r#"{"source": "a.md", "fix": "换连接池"}"#;
    site.pipe(answer, &["review", "--apply", "-"]).exits(0);
    assert!(is_stale(&site));
}

#[test]
fn one_with_no_record_passes_and_can_be_given_one() {
    let site = Site::with(&[
        ("content/a.md", ORIGINAL),
        ("content/a.ja.md", OLD_TRANSLATION),
    ]);
    site.run(&["check"]).exits(0);

    renew(&site, "content/a.ja.md").exits(0);
    let with_record =
        OLD_TRANSLATION.replace("要確認\n", "要確認\noriginal_digest: v1-04b01691e39d\n");
    assert_eq!(site.read("content/a.ja.md"), with_record);
    site.run(&["check"]).exits(0);
}

#[test]
fn git_tells_that_one_with_no_record_is_stale_already() {
    let site = Site::with(&[
        ("content/a.md", ORIGINAL),
        ("content/a.ja.md", OLD_TRANSLATION),
    ]);
    for arguments in ["init", "add .", "commit -m first"] {
        let output = Command::new("git")
            .args(["-c", "user.name=a", "-c", "user.email=a@example.com"])
            .args(arguments.split(' '))
            .current_dir(site.path(""))
            .output();
        assert!(output.unwrap().status.success());
    }
    site.write("content/a.md", ORIGINAL.replace("调大", "不要调大"));
    site.run(&["check"]).exits(0);

    let said = renew(&site, "a.ja.md").exits(0).stderr;
    assert!(said.contains("git diff"), "{said}");
    assert!(is_stale(&site));

    renew(&site, "a.ja.md").exits(0);
    assert!(!is_stale(&site));
}

#[test]
fn another_value_under_the_key_is_the_sites_own() {
    let text = "---\noriginal_digest: [md5, 1]\n---\n本文。\n";
    let site = Site::with(&[("content/a.md", ORIGINAL), ("content/a.ja.md", text)]);
    site.run(&["check"]).exits(0);
    assert_refused(renew(&site, "a.ja.md"), "holds something else");
    assert_eq!(site.read("content/a.ja.md"), text);
}

#[test]
fn what_cannot_be_done_is_said_and_nothing_is_written() {
    let site = translated(ORIGINAL);
    site.write("content/b.md", "---\nstatus: finished\n---\n");
    let before = site.files("");

    assert_refused(start(&site, "a.md", "ja"), "a.ja.md already exists");
    assert_refused(start(&site, "a.md", "zh-Hans"), "is in zh-Hans");
    assert_refused(
        start(&site, "a.ja.md", "en"),
        "translate content/a.md --lang en",
    );
    assert_refused(start(&site, "b.md", "ja"), "unknown status");
    assert_refused(start(&site, "elsewhere.md", "ja"), "no such write-up");
    assert_refused(start(&site, "../a.md", "ja"), "out of content/");
    assert_refused(renew(&site, "a.md"), "is no translation");
    site.run(&["translate", "a.md"]).exits(2);
    assert_eq!(site.files(""), before);
}

#[test]
fn one_whose_original_is_gone_is_reported() {
    let site = translated(ORIGINAL);
    std::fs::rename(site.path("content/a.md"), site.path("content/b.md")).unwrap();

    let told = site.run(&["check"]).exits(1).stdout;
    assert!(told.contains("its original is not beside it"), "{told}");
    assert_refused(renew(&site, "a.ja.md"), "its original is not beside it");
    site.build();
}

#[test]
fn it_stays_hidden_with_its_original_and_never_takes_its_place() {
    let site = Site::with(&[("content/a.zh-Hans.md", "---\ndraft: true\n---\n# 宕机\n")]);
    let said = start(&site, "a.zh-Hans.md", "ja").exits(0).stderr;
    assert!(said.contains("The original is hidden"), "{said}");

    let text = site
        .read("content/a.ja.md")
        .replace("draft: true", "title: 停止\ntags: [a]");
    site.write("content/a.ja.md", text);
    site.build();
    assert!(!site.path("public/incidents/a.ja.html").exists());

    site.write("content/a.zh-Hans.md", "# 宕机\n");
    site.run(&["check"]).exits(0);
}
