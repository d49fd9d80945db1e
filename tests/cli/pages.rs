//! The pages, feeds and exports around the write-ups.

use crate::fixture::Site;
use percent_encoding::percent_decode_str;
use regex::Regex;
use serde_json::{Value, json};
use std::collections::BTreeSet;

const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");

fn site() -> Site {
    Site::built(&[
        (
            "zenrei.toml",
            "languages = [\"zh-Hans\", \"ja\", \"en\"]\ntimezone = \"+08:00\"\nbase_url = \"https://example.com/kb\"\nedit_url = \"https://example.com/edit/{path}\"\n",
        ),
        (
            "content/first.md",
            "---\ntitle: 连接池耗尽\ndate: 2025-03-04 23:40\nresolved: 2025-03-05 01:10\nseverity: P1\ncomponent: db/pool\ntags: [jvm]\n\
             symptom: { kind: timeout, summary: 下单超时 }\nfix: { kind: code, summary: 归还连接 }\n\
             actions: [{ task: 加告警, owner: sre, due: 2025-04-01 }, { task: 已做完, done: true }]\n---\n\n正文。\n",
        ),
        (
            "content/first.ja.md",
            "---\ntitle: プール枯渇\nfix: 接続を返す\n---\n\n本文です。\n",
        ),
        (
            "content/again.md",
            "---\ntitle: =再発した\ndate: 2025-06-01\nstatus: investigating\ncomponent: db\nrecurrence_of: first.md\n---\n\n\
             ## 再発防止策\n\n- [ ] 上限を見直す（担当: sre、期限: 2025-03-20）\n- [x] 済んだこと\n",
        ),
        (
            "content/note.md",
            "---\ntitle: 背景\nkind: note\ndate: 2025-06-02\n---\n\n说明。\n",
        ),
    ])
}

/// The text of a page's `main`.
pub fn text_of(site: &Site, name: &str) -> String {
    let html = site.read(&format!("public/{name}"));
    let main = &html[html.find("<main").unwrap()..html.find("</main>").unwrap()];
    Regex::new("<[^>]*>")
        .unwrap()
        .replace_all(main, " ")
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

#[track_caller]
pub fn assert_in_order(text: &str, pieces: &[&str]) {
    pieces.iter().fold(text, |rest, piece| {
        rest.split_once(piece)
            .unwrap_or_else(|| panic!("no {piece} in {rest}"))
            .1
    });
}

#[test]
fn the_incident_page_answers_first() {
    let site = site();
    let pieces = [
        "连接池耗尽",
        "P1",
        "2025年3月4日",
        "23:40 UTC+08:00",
        "1小时30分钟",
        "下单超时",
        "归还连接",
        "正文。",
        "加告警",
    ];
    assert_in_order(&text_of(&site, "incidents/first.html"), &pieces);
    assert!(
        site.read("public/incidents/first.html")
            .contains(r#"href="https://example.com/edit/first.md""#)
    );
}

#[test]
fn a_translation_has_the_originals_facts_and_links_to_it() {
    let site = site();
    assert_in_order(
        &text_of(&site, "incidents/first.ja.html"),
        &["プール枯渇", "P1", "下单超时", "接続を返す"],
    );
    let html = site.read("public/incidents/first.ja.html");
    assert!(
        html.contains(r#"hreflang="zh-Hans" href="https://example.com/kb/incidents/first.html""#)
    );
    assert!(html.contains(r#"lang="zh-Hans">下单超时"#));
}

#[test]
fn every_languages_list_has_every_incident_once() {
    let site = site();
    for (home, shown, other, date) in [
        ("", "连接池耗尽", "プール枯渇", "2025年3月4日"),
        ("ja/", "プール枯渇", "连接池耗尽", "2025年3月4日"),
        ("en/", "连接池耗尽", "プール枯渇", "4 Mar 2025"),
    ] {
        let archive = text_of(&site, &format!("{home}archive.html"));
        assert_in_order(&archive, &["背景", "再発した", shown, date]);
        assert!(!archive.contains(other));
    }
}

#[test]
fn a_recurrence_links_both_ways_and_names_what_was_left_open() {
    let site = site();
    assert_in_order(
        &text_of(&site, "incidents/first.html"),
        &["此后再次发生", "再発した"],
    );
    let again = text_of(&site, "incidents/again.html");
    assert_in_order(&again, &["プール枯渇", "未完了のまま再発", "加告警"]);
    assert!(!again.contains("已做完"));
}

#[test]
fn a_component_has_its_parts_and_what_fixed_its_symptoms() {
    let site = site();
    assert_in_order(
        &text_of(&site, "components/db.html"),
        &["db/pool", "超时", "归还连接", "再発した", "连接池耗尽"],
    );
    for list in [
        "components/db/pool",
        "symptoms/timeout",
        "fixes/code",
        "tags/jvm",
        "dates/2025-03",
        "durations/4h",
    ] {
        let text = text_of(&site, &format!("{list}.html"));
        assert!(
            text.contains("连接池耗尽") && !text.contains("再発した"),
            "{list}"
        );
    }
}

#[test]
fn open_actions_are_listed_by_owner_and_due_date() {
    let actions = text_of(&site(), "en/actions.html");
    assert_in_order(
        &actions,
        &[
            "Open: 2",
            "sre",
            "20 Mar 2025",
            "上限を見直す",
            "1 Apr 2025",
            "加告警",
        ],
    );
    assert!(!actions.contains("済んだこと") && !actions.contains("担当"));
}

#[test]
fn figures_count_neither_notes_nor_translations() {
    assert_in_order(
        &text_of(&site(), "en/insights.html"),
        &["Incidents 2", "Unresolved 1", "items 2", "1 h 30 min"],
    );
}

#[test]
fn related_incidents_cross_languages_and_give_their_reason() {
    let site = Site::built(&[
        ("content/zh.md", "# 证书过期\n\n证书过期导致握手失败。"),
        (
            "content/ja.md",
            "# 証明書の期限切れ\n\n証明書の期限切れでハンドシェイクに失敗した。",
        ),
        ("content/other.md", "# 磁盘写满\n\n日志太多。"),
    ]);
    let page = text_of(&site, "incidents/zh.html");
    assert_in_order(&page, &["相关故障", "証明書の期限切れ", "都提到", "证书"]);
    assert!(!page.contains("磁盘写满"));
}

#[test]
fn the_archive_is_paged() {
    let site = Site::with(&[]);
    (0..51).for_each(|day| {
        site.write(
            &format!("content/{day}.md"),
            format!("---\ntitle: Day {day}.\ndate: {}-01-01\n---\n", 1970 + day),
        )
    });
    site.build();
    assert_in_order(
        &text_of(&site, "archive.html"),
        &["Day 50.", "Day 1.", "1 / 2"],
    );
    assert_in_order(&text_of(&site, "archive.2.html"), &["Day 0.", "2 / 2"]);
}

#[test]
fn exports_have_each_incident_once_and_no_live_formula() {
    let site = site();
    let incidents: Value = site.read("public/incidents.json").parse().unwrap();
    let first = &incidents[2];
    assert_eq!(incidents.as_array().unwrap().len(), 3);
    assert_eq!(
        (&first["date"], &first["duration_minutes"]),
        (&json!("2025-03-04T23:40:00+08:00"), &json!(90))
    );
    assert_eq!(
        first["translations"][0]["url"],
        "https://example.com/kb/incidents/first.ja.html"
    );
    let table = site.read("public/incidents.csv");
    assert!(
        table.starts_with("\u{feff}source,url,title,") && table.contains(",'=再発した,"),
        "{table}"
    );
    assert_eq!(table.matches("\r\n").count(), 4);
}

#[test]
fn feeds_the_sitemap_and_previews_need_a_base_url() {
    let site = site();
    site.write(
        "content/odd.md",
        "---\ntitle: \"<b>&\\e]]>\"\ndate: 2026-01-01\n---\n",
    );
    site.build();
    let feed = site.read("public/ja/atom.xml");
    assert_in_order(
        &feed,
        &[
            "<title>&lt;b&gt;&amp;]]&gt;</title>",
            "プール枯渇",
            "<published>2025-03-04T23:40:00+08:00",
        ],
    );
    assert!(
        site.read("public/sitemap.xml")
            .contains("<loc>https://example.com/kb/incidents/first.ja.html</loc>")
    );
    assert!(
        site.read("public/incidents/first.html")
            .contains(r#"property="og:description" content="下单超时""#)
    );
    site.write("zenrei.toml", "");
    site.build();
    assert!(
        !site
            .files("public")
            .keys()
            .any(|name| name.ends_with(".xml"))
    );
}

#[test]
fn a_template_can_extend_the_one_it_replaces_and_its_errors_have_a_line() {
    let site = site();
    site.write(
        "templates/incident.html",
        "{% extends \"zenrei/incident.html\" %}\n{% block heading %}<h1>Ours: {{ page.title }}</h1>{% endblock %}",
    );
    site.write("static/css/custom.css", "h1 { color: teal }");
    site.write("static/robots.txt", "User-agent: *");
    site.build();
    assert_in_order(
        &text_of(&site, "incidents/first.html"),
        &["Ours: 连接池耗尽", "归还连接"],
    );
    assert_eq!(site.read("public/css/custom.css"), "h1 { color: teal }");
    assert_eq!(site.read("public/robots.txt"), "User-agent: *");
    site.write("templates/actions.html", "fine\n{{ nothing }}");
    assert!(
        site.run(&["build"])
            .exits(1)
            .stderr
            .contains("templates/actions.html:2:4")
    );
}

#[test]
fn no_language_lacks_a_label_or_a_placeholder() {
    let placeholder = Regex::new(r"\{\w+\}").unwrap();
    let labels = |tag: &str| {
        let sections: toml::Table =
            std::fs::read_to_string(format!("{REPOSITORY}/locales/{tag}.toml"))
                .unwrap()
                .parse()
                .unwrap();
        let placeholders = |label: &toml::Value| {
            placeholder
                .find_iter(label.as_str().unwrap())
                .map(|found| found.as_str().to_owned())
                .collect::<BTreeSet<_>>()
        };
        let entries = sections.iter().flat_map(|(section, labels)| {
            labels
                .as_table()
                .unwrap()
                .iter()
                .map(move |(key, label)| (section, key, label))
        });
        // Japanese names a quarter by its months, since 第1四半期 usually starts in April.
        entries
            .filter(|(section, key, _)| format!("{section}.{key}") != "time.quarter")
            .map(|(section, key, label)| format!("{section}.{key} {:?}", placeholders(label)))
            .collect::<BTreeSet<_>>()
    };
    for tag in ["zh-Hans", "zh-Hant", "ja"] {
        assert_eq!(
            labels("en")
                .symmetric_difference(&labels(tag))
                .collect::<Vec<_>>(),
            [""; 0],
            "{tag}"
        );
    }
}

#[test]
fn the_examples_pass_check_and_no_link_in_their_site_is_broken() {
    let site = Site::with(&[]);
    site.run(&["check", REPOSITORY]).exits(0);
    site.run(&["build", REPOSITORY, "--out", "public"]).exits(0);
    let files = site.files("public");
    let address =
        Regex::new(r##"<\w[^<>]* (?:href|src|action)="([^":#?]*)(?:\?[^"#]*)?(?:#([^"]*))?""##)
            .unwrap();
    let decoded = |text: &str| percent_decode_str(text).decode_utf8().unwrap().into_owned();
    let mut checked = 0;
    for (name, html) in files.iter().filter(|(name, _)| name.ends_with(".html")) {
        for link in address.captures_iter(str::from_utf8(html).unwrap()) {
            let folder = name.rsplit_once('/').map_or("", |(folder, _)| folder);
            let target = if link[1].is_empty() {
                Some(name.clone())
            } else {
                zenrei::base::paths::joined(folder, &decoded(&link[1]))
            };
            let target = target
                .and_then(|target| files.get(&target))
                .unwrap_or_else(|| panic!("{name}: {}", &link[0]));
            if let Some(anchor) = link.get(2) {
                // A browser looks for the fragment as it is written, and then decoded.
                let ids = [anchor.as_str().to_owned(), decoded(anchor.as_str())];
                let page = str::from_utf8(target).unwrap();
                assert!(
                    ids.iter().any(|id| page.contains(&format!("id=\"{id}\""))),
                    "{name}: {}",
                    &link[0]
                );
            }
            checked += 1;
        }
    }
    assert!(checked > 1000, "{checked}");
}
