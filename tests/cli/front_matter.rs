//! What front matter says, as `incidents.json` shows it.

mod dates;
mod limits;
mod saved_forms;
mod translations;

use crate::fixture::Site;
use serde_json::{Value, json};

/// Builds the site. The incidents are by the names of their sources.
#[track_caller]
fn incidents(site: &Site) -> Value {
    site.build();
    let records: Vec<Value> = serde_json::from_str(&site.read("public/incidents.json")).unwrap();
    records
        .into_iter()
        .map(|record| (record["source"].as_str().unwrap().to_owned(), record))
        .collect()
}

#[track_caller]
fn incident(text: &str) -> Value {
    incidents(&Site::with(&[("content/a.md", text)]))["a.md"].take()
}

/// What a build that must fail says.
#[track_caller]
fn refusal(bytes: impl AsRef<[u8]>) -> String {
    let site = Site::with(&[]);
    site.write("content/a.md", bytes);
    site.run(&["build"]).exits(1).stderr
}

#[test]
fn every_field_is_typed() {
    let text = "---
title: 并发导出时 BE 宕机
date: 2021-08-31 14:13
detected: 2021-08-31 14:20
resolved: 2021-08-31 15:13
lang: zh-CN
severity: p1
status: resolved
component: [doris/be]
symptom: { kind: crash, summary: 导出结束时 BE 进程退出 }
cause: 输出批次没有释放
fix:
  kind: code
  summary: 改由智能指针持有批次
  workaround: 暂时关闭并发导出
  links: [https://example.com/pull/1]
actions:
  - { task: 加泄漏检查, owner: storage, due: 2021-09-30, done: false }
recurrence_of: first.md
tags: [memory, 1.20, 007]
author: storage
layout: post
---
正文。
";
    let config = ("zenrei.toml", "timezone = \"Asia/Shanghai\"");
    let site = Site::with(&[
        config,
        ("content/a.md", text),
        ("content/first.md", "# 第一次\n"),
    ]);
    let expected = json!({
        "title": "并发导出时 BE 宕机", "lang": "zh-Hans", "kind": "incident", "severity": "P1", "status": "resolved",
        "date": "2021-08-31T14:13:00+08:00", "detected": "2021-08-31T14:20:00+08:00", "duration_minutes": 60,
        "components": ["doris/be"],
        "symptom": { "kind": "crash", "summary": "导出结束时 BE 进程退出" },
        "cause": { "kind": null, "summary": "输出批次没有释放" },
        "fix": {
            "kind": "code", "summary": "改由智能指针持有批次", "workaround": "暂时关闭并发导出",
            "links": ["https://example.com/pull/1"],
        },
        "actions": [{ "task": "加泄漏检查", "owner": "storage", "due": "2021-09-30", "done": false,
                      "done_on": null, "owners": ["storage"], "url": null }],
        "recurrence_of": ["first.md"], "tags": ["memory", "1.20", "007"], "authors": ["storage"],
    });
    let found = incidents(&site);
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&found["a.md"][key], value, "{key}");
    }
}

#[test]
fn toml_and_hexo_forms_read_like_yaml() {
    let yaml = incident("---\ntitle: 超时\ndate: 2025-03-04\ntags: [a, 2]\n---\n正文。\n");
    assert_eq!(
        incident("+++\ntitle = \"超时\"\ndate = 2025-03-04\ntags = [\"a\", 2]\n+++\n正文。\n"),
        yaml
    );
    assert_eq!(
        incident("title: 超时\ndate: 2025-03-04\ntags: [a, 2]\n---\n正文。\n"),
        yaml
    );
    assert_eq!(
        incident("Title: 超时\nDate: 2025-03-04\nTags: [a, 2]\n---\n正文。\n"),
        yaml
    );
    assert_eq!(
        incident(
            "---\nbase: &b { title: x, tags: [a, 2] }\n<<: *b\ntitle: 超时\ndate: 2025-03-04\n---\n"
        ),
        yaml
    );
}

#[test]
fn a_rule_at_the_top_is_not_front_matter() {
    let site = Site::built(&[(
        "content/a.md",
        "---\n\n网关超时了。\n\n---\n\n后来恢复了。\n",
    )]);
    assert_eq!(site.find("网关超时"), ["a.md"]);
}

#[test]
fn a_number_sign_in_a_sentence_is_kept() {
    let found = incident(
        "---\ntitle: 回滚 #12 # 草拟\nseverity: P1 #最高\nsymptom: 见工单\n  和 #34\ncause: \"引号\" #注释\n\
         fix:\n  - 合入 #56\n  # 注释\n  - 见 #78\nactions:\n  - 关闭 #9\n  - { task: 复查 #10, done: true } #注释\n---\n",
    );
    assert_eq!(found["title"], "回滚 #12");
    assert_eq!(found["severity"], "P1");
    assert_eq!(found["symptom"]["summary"], "见工单 和 #34");
    assert_eq!(found["cause"]["summary"], "引号");
    assert_eq!(found["fix"]["summary"], "合入 #56\n见 #78");
    assert_eq!(
        [&found["actions"][0]["task"], &found["actions"][1]["task"]],
        ["关闭 #9", "复查 #10"]
    );
}

#[test]
fn a_block_of_text_is_left_as_it_is() {
    let found = incident("---\nsymptom: |\n  dial tcp: i/o timeout # 三次\n  title：无\n---\n");
    assert_eq!(
        found["symptom"]["summary"],
        "dial tcp: i/o timeout # 三次\ntitle：无"
    );
}

#[test]
fn a_missing_language_is_that_of_the_prose_and_not_of_a_quotation() {
    assert_eq!(
        incident("网关连续报错，页面显示「タイムアウト」。重启后恢复，问题没有再现。\n")["lang"],
        "zh-Hans"
    );
    assert_eq!(
        incident("ログに「连接超时」が並んだので、再起動した。\n")["lang"],
        "ja"
    );
}

#[test]
fn listed_components_are_found_by_alias() {
    let config = "[components.\"doris/be\"]\naliases = [\"后端\"]\n[components.gateway]\n";
    let site = Site::with(&[
        ("zenrei.toml", config),
        ("content/a.md", "---\ncomponent: 后端、Gateway\n---\n"),
    ]);
    assert_eq!(
        incidents(&site)["a.md"]["components"],
        json!(["doris/be", "gateway"])
    );
    site.write("content/a.md", "---\ncomponent: gatway\n---\n");
    assert!(
        site.run(&["build"])
            .exits(1)
            .stderr
            .contains("did you mean `gateway`?")
    );
}

#[test]
fn every_problem_of_every_file_is_reported_in_one_run() {
    let site = Site::with(&[
        (
            "content/a.md",
            "---\ntitle: 记录\nsymtom: 超时\nseverity: P9\ndate: 03/04/2025\nstatus: resolvd\n---\n",
        ),
        (
            "content/b.md",
            "---\ntitle: 一\nfix:\n  summary: 甲\n  summary: 乙\n  link: x\ntitle: 二\n---\n",
        ),
        ("content/c.md", "---\ntitle: 没有结束\n\n正文。\n"),
        ("content/d.md", "---\ntitle: [线上] 网关超时\n---\n"),
        ("content/e.md", "+++\ntitle ＝ \"超时\"\n+++\n"),
        ("content/f.md", "---\ntitle:超时\nfix:\n\tkind: code\n---\n"),
        (
            "content/故障.md",
            "---\nactions:\n  - { task: 给导出加泄漏检查, due: 下周 }\n---\n",
        ),
    ]);
    insta::assert_snapshot!(site.run(&["build"]).exits(1).stderr);
    assert!(site.files("public").is_empty());
}

#[test]
fn a_colon_in_a_value_gets_its_line_and_the_quoted_form() {
    let message = refusal(
        "---\ntitle: 记录甲\ndate: 2025-03-04\nlang: zh-Hans\ncomponent: web\nsymptom: dial tcp: i/o timeout\n---\n",
    );
    assert!(message.contains("content/a.md:6:"), "{message}");
    assert!(
        message.contains("symptom: \"dial tcp: i/o timeout\""),
        "{message}"
    );
}

#[test]
fn a_full_width_colon_is_named() {
    let message = refusal(
        "---\ntitle: 记录甲\ndate: 2025-03-04\nlang: zh-Hans\ncomponent：网关\nsymptom: 见正文\n---\n",
    );
    assert!(
        message.contains("content/a.md:5:") && message.contains("full-width"),
        "{message}"
    );
}
