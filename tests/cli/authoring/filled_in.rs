//! The template of `new`, filled in only as it asks.

use super::{LANGUAGES, initialised, start};
use crate::fixture::Site;
use serde_json::{Value, json};

const LATER_TIMES: &str =
    "detected: 2025-03-04 14:20\nmitigated: 2025-03-04 14:40\nresolved: 2025-03-04 15:13\n";

fn site() -> Site {
    Site::with(&[("content/.keep", "")])
}

/// Starts a write-up, and gives its path and its text as no draft.
fn published(site: &Site, language: &str) -> (String, String) {
    let path = start(site, &["Outage", "--lang", language]);
    let text = site.read(&path).replace("draft: true\n", "");
    (path, text)
}

fn with_later_times(text: &str) -> String {
    text.replace("detected:\nmitigated:\nresolved:\n", LATER_TIMES)
}

fn record(site: &Site) -> Value {
    site.build();
    site.read("public/incidents.json").parse::<Value>().unwrap()[0].take()
}

/// The names in the comment above a finding's `kind`.
fn offered<'a>(text: &'a str, finding: &str) -> Vec<&'a str> {
    let below = text.split_once(&format!("\n{finding}:\n")).unwrap().1;
    let comments = below.lines().map_while(|line| line.strip_prefix("  # "));
    comments.flat_map(|line| line.split(" | ")).collect()
}

#[test]
fn its_answers_give_a_duration_and_three_kinds() {
    for language in LANGUAGES {
        let site = site();
        let (path, blank) = published(&site, language);
        let mut text = with_later_times(&blank).replace("\ndate:\n", "\ndate: 2025-03-04 14:13\n");
        for finding in ["symptom", "cause", "fix"] {
            let kind = offered(&blank, finding)[0];
            text = text.replacen("  kind:\n", &format!("  kind: {kind}\n"), 1);
        }
        site.write(&path, text);

        assert_eq!(site.run(&["check"]).exits(0).stdout, "");
        assert_eq!(record(&site)["duration_minutes"], 60);
        for query in ["symptom:backlog", "cause:bug", "fix:code"] {
            assert_eq!(site.find(query).len(), 1, "{language} {query}");
        }
    }
}

#[test]
fn left_empty_it_builds_clean_and_is_dated_by_its_name() {
    for language in LANGUAGES {
        let site = site();
        let (path, text) = published(&site, language);
        site.write(&path, text);

        let report = site.run(&["check", "--format", "json"]).exits(0).json();
        assert_eq!(report["problems"], json!([]));
        assert_eq!(report["notes"][0]["check"], "guessed-date");
        let record = record(&site);
        assert!(path.contains(record["date"].as_str().unwrap()));
        assert_eq!(record["symptom"], json!({ "kind": null, "summary": null }));
    }
}

#[test]
fn a_start_that_is_left_out_is_noted_and_is_never_the_day_of_writing() {
    let site = site();
    let (path, text) = published(&site, "en");
    site.write(&path, with_later_times(&text));

    let told = site.run(&["check"]).exits(0).stdout;
    assert!(told.contains("this incident has no duration"), "{told}");
    let report = site.run(&["check", "--format", "json"]).exits(0).json();
    assert_eq!(report["problems"], json!([]));
    assert_eq!(report["notes"][0]["check"], "no-duration");

    let record = record(&site);
    assert_eq!(record["date"], "2025-03-04");
    assert_eq!(record["duration_minutes"], Value::Null);
}

#[test]
fn the_sites_own_kinds_are_offered_in_the_templates_language() {
    let site = initialised(&["--lang", "ja"]);
    let kinds = "\n[kinds.cause]\nquota = { ja = 'クォータ', en = 'Quota' }\nodd = \"a: b\\nc\"\n";
    site.write("zenrei.toml", site.read("zenrei.toml") + kinds);

    let (_, text) = published(&site, "ja");
    let causes = offered(&text, "cause");
    assert!(
        causes.contains(&"クォータ") && causes.contains(&"odd"),
        "{causes:?}"
    );
    assert_eq!(causes.last(), Some(&"その他"));
}

#[test]
fn a_summary_that_names_a_kind_is_that_kind() {
    for name in [
        "超时",
        "タイムアウト",
        "ﾀｲﾑｱｳﾄ",
        "ＴＩＭＥＯＵＴ",
        "{ summary: Timeout }",
    ] {
        let text =
            format!("---\nsymptom: {name}\nfix: 回滚\n---\n## 故障现象\n\n结账页一直转圈。\n");
        let record = record(&Site::with(&[("content/a.md", &text)]));

        let symptom = json!({ "kind": "timeout", "summary": "结账页一直转圈。" });
        assert_eq!(record["symptom"], symptom, "{name}");
        assert_eq!(record["inferred"], json!(["symptom"]));
        assert_eq!(record["fix"]["kind"], "rollback");
        assert_eq!(record["fix"]["summary"], "回滚");
    }
}

#[test]
fn such_a_kind_yields_to_one_that_a_translation_states() {
    let site = Site::with(&[
        (
            "content/a.md",
            "---\nlang: zh-Hans\nsymptom: 超时\nfix: 重启\n---\n",
        ),
        (
            "content/a.ja.md",
            "---\nsymptom: { kind: slow }\nfix: ロールバック\n---\n",
        ),
    ]);
    site.run(&["check"]).exits(0);

    let record = record(&site);
    assert_eq!(record["symptom"]["kind"], "slow");
    assert_eq!(record["fix"]["kind"], "restart");
}

#[test]
fn a_review_that_replaces_such_a_summary_keeps_its_kind() {
    let site = Site::with(&[("content/a.md", "---\nsymptom: 超时\n---\n")]);
    let answer = r#"{"source": "a.md", "symptom": "结账页一直转圈"}"#;
    site.pipe(answer, &["review", "--apply", "-"]).exits(0);

    let symptom = json!({ "kind": "timeout", "summary": "结账页一直转圈" });
    assert_eq!(record(&site)["symptom"], symptom);
}

#[test]
fn required_lines_that_are_left_empty_are_called_so() {
    let config = "required = ['date', 'team']\n[fields.team]\ntype = 'choice'\n\
                  [fields.team.values]\npayments = 'Payments'\nsearch = 'Search'\n";
    let site = Site::with(&[
        ("zenrei.toml", config),
        ("content/2025-03-04-a.md", "---\ndate:\nteam:\n---\n"),
    ]);
    let told = site.run(&["check"]).exits(1).stdout;
    for words in [
        "`date` is empty, and",
        "`team` is empty",
        "payments, search",
    ] {
        assert!(told.contains(words), "{told}");
    }
}

#[test]
fn an_estimate_is_answered_with_the_figure_to_write() {
    let site = Site::with(&[
        (
            "zenrei.toml",
            "[fields.impact]\ntype = 'number'\nunit = '件'\n",
        ),
        ("content/a.md", "---\nimpact: 約500件\n---\n"),
    ]);
    let told = site.run(&["check"]).exits(1).stdout;
    assert!(told.contains("such as 500, and say in the text"), "{told}");
}

#[test]
fn an_open_status_beside_a_resolved_time_is_noted() {
    let text = "---\ndate: 2025-03-04\nresolved: 2025-03-05\nstatus: mitigated\n---\n";
    let site = Site::with(&[("content/a.md", text)]);
    let report = site.run(&["check", "--format", "json"]).exits(0).json();
    assert_eq!(report["notes"][0]["check"], "outdated-status");
}

#[test]
fn a_translation_left_behind_by_a_rename_is_told_only_that() {
    for record in ["", "original_digest: v1-000000000000\n"] {
        let site = Site::with(&[
            ("zenrei.toml", "required = ['component']\n"),
            (
                "content/pool.md",
                "---\ncomponent: db\naliases: [old.md]\n---\n",
            ),
            (
                "content/old.ja.md",
                &format!("---\ntitle: 枯渇\n{record}---\n"),
            ),
        ]);
        let report = site.run(&["check", "--format", "json"]).exits(1).json();
        assert_eq!(report["problems"].as_array().unwrap().len(), 1, "{report}");
        assert_eq!(report["problems"][0]["check"], "stale-translation");
    }
}

#[test]
fn follow_ups_are_never_quoted_as_the_symptom_or_the_cause() {
    for work in [
        "- [ ] 连接池耗尽导致超时报错时告警（负责人：sre）",
        "・连接池耗尽导致超时报错时告警（负责人：sre）",
        "| 措施 | 负责人 |\n|---|---|\n| 因为配置错误导致超时，加告警 | sre |\n| 修复泄漏 | dba |",
    ] {
        let text =
            format!("## 故障现象\n\n支付接口超时。\n\n## 根本原因\n\n## 改进措施\n\n{work}\n");
        let record = record(&Site::with(&[("content/a.md", &text)]));
        assert_eq!(record["symptom"]["summary"], "支付接口超时。");
        assert_eq!(record["cause"]["summary"], Value::Null);
    }
}

#[test]
fn the_templates_headings_are_not_found_when_empty_and_relate_nothing() {
    let page = |title: &str, fix: &str| {
        format!("---\ntitle: {title}\n---\n## 临时措施\n\n<!-- 如何 -->\n\n## 解决方案\n\n{fix}\n")
    };
    let site = Site::built(&[
        ("content/a.md", &page("磁盘写满", "清理日志。")),
        ("content/b.md", &page("证书过期", "续期。")),
    ]);
    assert!(site.find("临时措施").is_empty());
    assert_eq!(site.find("解决方案").len(), 2);
    assert!(!site.read("public/incidents/a.html").contains("证书过期"));
}
