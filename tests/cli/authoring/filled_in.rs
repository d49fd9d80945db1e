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

        assert_eq!(site.run(&["check"]).exits(0).stdout, "");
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
