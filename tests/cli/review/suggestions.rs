//! What `zenrei review --export` suggests.

use crate::fixture::Site;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::process::{Command, Stdio};

const POOL: &str = "\
# 订单服务接口超时

## 现象

下单接口大量超时，用户无法支付。

## 原因

MySQL 连接池的上限只有 10，高峰时被耗尽。

## 解决方案

把配置参数 `maxPoolSize` 调大到 100 后恢复。
";

const TYPED: &str = "\
---
date: 2025-03-04
component: mysql
symptom: { kind: timeout, summary: 下单超时 }
cause: { kind: capacity, summary: 连接池太小 }
fix: { kind: configuration, summary: 调大连接池 }
---
";

/// The suggestions for each source.
fn export(site: &Site) -> BTreeMap<String, Value> {
    let printed = site.run(&["review", "--export"]).exits(0).stdout;
    let mut exported = BTreeMap::new();
    for line in printed.lines() {
        let line: Value = line.parse().unwrap();
        let source = line["source"].as_str().unwrap();
        exported.insert(source.into(), line["suggestions"].clone());
    }
    exported
}

fn suggested_with(files: &[(&str, &str)], text: &str) -> Value {
    let site = Site::with(files);
    site.write("content/a.md", text);
    export(&site).remove("a.md").unwrap()
}

fn suggested(text: &str) -> Value {
    suggested_with(&[], text)
}

fn texts(list: &Value) -> Vec<&str> {
    let items = list.as_array().unwrap().iter();
    items.map(|item| item.as_str().unwrap()).collect()
}

#[test]
fn the_best_suggestion_comes_first_and_nothing_is_written() {
    let site = Site::with(&[("content/a.md", POOL)]);
    let before = site.files("");
    let found = &export(&site)["a.md"];

    assert_eq!(found["symptom"][0], "下单接口大量超时，用户无法支付。");
    assert_eq!(
        found["cause"][0],
        "MySQL 连接池的上限只有 10，高峰时被耗尽。"
    );
    assert_eq!(
        found["fix"][0],
        "把配置参数 `maxPoolSize` 调大到 100 后恢复。"
    );
    assert_eq!(found["component"][0], "mysql");
    assert_eq!(found["symptom_kind"][0], "timeout");
    assert_eq!(found["cause_kind"][0], "capacity");
    assert_eq!(found["fix_kind"][0], "configuration");
    assert_eq!(site.files(""), before);
}

#[test]
fn only_write_ups_that_leave_something_unstated_are_listed() {
    let site = Site::with(&[
        ("content/typed.md", &format!("{TYPED}{POOL}")),
        (
            "content/typed.ja.md",
            "# 注文がタイムアウトする\n\n設定を変えた。",
        ),
        ("content/note.md", &format!("---\nkind: note\n---\n{POOL}")),
        (
            "content/draft.md",
            &format!("---\ndraft: true\n---\n{POOL}"),
        ),
        (
            "content/part.md",
            &format!("---\nfix: 回滚了版本\n---\n{POOL}"),
        ),
    ]);
    let exported = export(&site);
    assert_eq!(Vec::from_iter(exported.keys()), ["draft.md", "part.md"]);
    assert_eq!(exported["part.md"]["fix"], json!([]));
    assert_eq!(exported["part.md"]["fix_kind"][0], "rollback");

    site.write("zenrei.toml", "required = ['component']");
    assert!(!export(&site).contains_key("note.md"));

    site.write("zenrei.toml", "required = ['date']");
    let note = &export(&site)["note.md"];
    assert_eq!(note["component"][0], "mysql");
    assert_eq!(note["symptom"], json!([]));
}

#[test]
fn facts_are_asked_of_the_original_alone() {
    let translation = "# MySQL がタイムアウトする\n\n設定を変更して解決した。";
    let site = Site::with(&[("content/a.md", POOL), ("content/a.ja.md", translation)]);
    let found = &export(&site)["a.ja.md"];

    assert_eq!(found["fix"][0], "設定を変更して解決した。");
    assert_eq!(found["fix_kind"], json!([]));
    assert_eq!(found["component"], json!([]));
}

#[test]
fn suggestions_are_whole_and_differ() {
    let endless = "因为连接没有释放，".repeat(40);
    let found = suggested(&format!(
        "# 接口超时\n\n## 概要\n\n原因是连接池被耗尽。\n\n## 原因\n\n原因是连接池被耗尽。\n\n\
         ## 分析\n\n{endless}所以超时。\n\n\
         ## 解决\n\n执行下面的命令：\n\n```\npoolctl resize 100\n```\n"
    ));

    let causes = texts(&found["cause"]);
    assert_eq!(causes[0], "原因是连接池被耗尽。");
    for other in &causes[1..] {
        assert!(
            !other.contains("耗尽") && !other.contains("释放"),
            "{other}"
        );
    }
    assert_eq!(found["fix"][0], "执行下面的命令： `poolctl resize 100`");
    assert!(!found.to_string().contains('…'));
}

#[test]
fn a_stopgap_is_offered_as_a_workaround_and_a_failed_attempt_not_at_all() {
    let found = suggested(
        "# 服务卡死\n\n## 排查\n\n尝试清理缓存，没有效果。\n\n\
         ## 临时方案\n\n先重启服务恢复。\n\n## 解决方案\n\n升级到 2.1 版本后解决。\n",
    );
    assert_eq!(found["workaround"][0], "先重启服务恢复。");
    assert_eq!(
        texts(&found["fix"]),
        ["升级到 2.1 版本后解决。", "先重启服务恢复。"]
    );
}

#[test]
fn credentials_and_comments_are_never_suggested() {
    let token = format!("ghp_{}", "a1B2c3D4e5F6".repeat(3));
    let other = format!("---\ncomponent: {token}\n---\n");
    let text = format!(
        "# 登录失败\n\n## 原因\n\n原因是令牌 {token} 过期了。\n\n\
         <!-- 真正的原因是老王删了 Redis。 -->\n\n## 解决\n\n换了新的令牌。<!-- 老王的错 -->\n"
    );
    let found = suggested_with(&[("content/b.md", &other)], &text);

    assert_eq!(found["fix"][0], "换了新的令牌。");
    for hidden in ["ghp_", "█", "老王", "redis"] {
        assert!(!found.to_string().contains(hidden), "{found}");
    }
}

#[test]
fn kinds_are_found_in_each_language() {
    for (text, symptom, fix) in [
        (
            "# 服務無法啟動\n\n回滾後解決。",
            "startup-failure",
            "rollback",
        ),
        (
            "# アプリがクラッシュする\n\nアップグレードして解決した。",
            "crash",
            "upgrade",
        ),
        (
            "# The worker hangs\n\nWe fixed it by restarting it.",
            "hang",
            "restart",
        ),
    ] {
        let found = suggested(text);
        assert_eq!(found["symptom_kind"][0], symptom, "{text}");
        assert_eq!(found["fix_kind"][0], fix, "{text}");
    }
}

#[test]
fn a_site_adds_kinds_and_words() {
    let config = (
        "zenrei.toml",
        "[kinds.symptom]\nbilling = { zh-Hans = '重复扣款' }",
    );
    let found = suggested_with(&[config], "# 用户被重复扣款\n");
    assert_eq!(found["symptom_kind"][0], "billing");

    let words = ("phrases/kinds.toml", "[symptom.billing]\nstrong = ['多收']");
    let found = suggested_with(&[config, words], "# 多收了运费\n");
    assert_eq!(found["symptom_kind"][0], "billing");

    let site = Site::with(&[words, ("content/a.md", POOL)]);
    let refusal = site.run(&["review", "--export"]).exits(1).stderr;
    assert!(
        refusal.contains("unknown kind of symptom `billing`"),
        "{refusal}"
    );
}

#[test]
fn a_site_that_lists_components_is_offered_only_those() {
    let config = "[components.orders]\naliases = ['订单服务']\n[components.'db/postgres']";
    let text = format!("{POOL}\nPostgreSQL 没有受到影响。\n");
    let found = suggested_with(&[("zenrei.toml", config)], &text);
    assert_eq!(found["component"], json!(["orders", "db/postgres"]));
}

#[test]
fn components_that_others_state_come_before_products() {
    let other = ("content/b.md", "---\ncomponent: [Pay-Gateway, K8s]\n---\n");
    let text = "# pay gateway cannot reach Redis\n\nIt runs on Kubernetes. Nothing was reactive.";
    let found = suggested_with(&[other], text);
    assert_eq!(found["component"], json!(["Pay-Gateway", "redis", "K8s"]));

    let site = Site::with(&[
        ("content/kafka/a.md", "# 消息积压"),
        ("content/b.md", "---\ntags: [Nginx]\n---\n# 网关报错"),
    ]);
    let exported = export(&site);
    assert_eq!(exported["kafka/a.md"]["component"], json!(["kafka"]));
    assert_eq!(exported["b.md"]["component"], json!(["nginx"]));
}

#[test]
fn an_undated_file_is_offered_the_day_of_its_first_commit() {
    let site = Site::with(&[("content/a.md", POOL), ("content/2024-01-02-b.md", POOL)]);
    assert_eq!(export(&site)["a.md"]["date"], json!([]));

    let author = ["-c", "user.name=A", "-c", "user.email=a@example.com"];
    let commit = [
        "commit",
        "--no-gpg-sign",
        "-m",
        "Add",
        "--date",
        "2023-05-06T12:00:00Z",
    ];
    for arguments in [&["init"][..], &["add", "."], &commit] {
        let mut git = Command::new("git");
        git.args(author).args(arguments).current_dir(site.path(""));
        assert!(git.output().unwrap().status.success());
    }

    let exported = export(&site);
    assert_eq!(exported["a.md"]["date"], json!(["2023-05-06"]));
    assert_eq!(exported["2024-01-02-b.md"]["date"], json!([]));
}

#[test]
fn a_file_that_cannot_be_read_is_reported_and_the_rest_exported() {
    let site = Site::with(&[("content/a.md", POOL)]);
    site.write("content/gbk.md", b"\xb9\xca\xd5\xcf");

    let run = site.run(&["review", "--export"]).exits(1);
    assert!(run.stderr.contains("content/gbk.md"), "{}", run.stderr);
    assert_eq!(run.json()["source"], "a.md");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let site = Site::with(&[("content/a.md", POOL)]);
    let mut command = site.command(&["review", "--export"]);
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    drop(child.stdout.take());

    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_fix_is_offered_without_its_credential() {
    let fix = "改用 mysql://root:Sup3rS3cretPw9@db:3306/x 连接。";
    let found = suggested(&format!(
        "## 原因\n\nMySQL 连接池耗尽。\n\n## 解决方案\n\n{fix}\n"
    ));
    assert_eq!(found["fix"][0], "改用 mysql://root:…@db:3306/x 连接。");
}

#[test]
fn the_first_fix_is_not_the_cause_again() {
    let cause = "连接池太小，调大到 100 后解决。";
    let found = suggested(&format!(
        "---\ncause: {cause}\n---\n## 解决方案\n\n{cause}\n\n## 后续\n\n增加了连接数的告警。\n"
    ));
    assert_eq!(texts(&found["fix"]), ["增加了连接数的告警。", cause]);
}
