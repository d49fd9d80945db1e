//! `alerts` in front matter, and the pages and exports that show them.

use crate::fixture::Site;
use serde_json::{Value, json};

const BUILD_WITH_ADDRESS: [&str; 3] = ["build", "--base-url", "https://example.com/kb"];

fn exported_alerts(site: &Site) -> Value {
    site.build();
    let incidents: Value = site.read("public/incidents.json").parse().unwrap();
    incidents[0]["alerts"].clone()
}

#[test]
fn alerts_are_a_name_or_a_list_and_translations_add_theirs() {
    for (written, names) in [
        ("Disk  full", json!(["Disk full"])),
        ("A, B、a", json!(["A", "B"])),
        (
            "['A, B', 磁盘，满, 5001]",
            json!(["A, B", "磁盘，满", "5001"]),
        ),
    ] {
        let site = Site::with(&[("content/a.md", &format!("---\nalerts: {written}\n---\n"))]);
        assert_eq!(exported_alerts(&site), names);
    }

    let site = Site::with(&[
        ("content/a.md", "---\nalerts: [A, B]\n---\n磁盘写满了。"),
        ("content/a.ja.md", "---\nalerts: [b, C]\n---\nあふれた。"),
    ]);
    assert_eq!(exported_alerts(&site), json!(["A", "B", "C"]));
    site.run(&["check"]).exits(0);
}

#[test]
fn a_site_that_had_its_own_use_for_the_key_keeps_it() {
    for (line, template, printed) in [
        ("alerts: true", "{{ page.extra.alerts }}", "true"),
        ("alerts: {count: 3}", "{{ page.extra.alerts.count }}", "3"),
        ("alerts: [{id: 7}]", "{{ page.extra.alerts[0].id }}", "7"),
        ("alert: Careful", "{{ page.extra.alert }}", "Careful"),
    ] {
        let site = Site::with(&[
            ("content/a.md", &format!("---\n{line}\n---\n")),
            ("templates/incident.html", template),
        ]);
        assert_eq!(exported_alerts(&site), json!([]));
        assert_eq!(site.read("public/incidents/a.html"), printed);
        site.run(&["check"]).exits(0);
    }
}

#[test]
fn the_page_has_the_latest_fix_and_marks_an_excerpt() {
    let site = Site::built(&[
        (
            "content/2023-01-01-a.md",
            "---\nalerts: DiskFull\nfix: 扩容磁盘\n---\n",
        ),
        (
            "content/2024-01-01-b.md",
            "---\nalerts: diskfull\n---\n# 又满了\n\n## 解决方案\n\n改为每天轮转日志。\n",
        ),
        ("content/2025-01-01-c.md", "---\nalerts: DISKFULL\n---\n"),
        (
            "content/d.md",
            "---\nalerts: Unreleased\ndraft: true\n---\n",
        ),
    ]);

    let page = site.read("public/alerts.html");
    assert_eq!(page.matches("<section").count(), 1);
    assert!(page.contains(r#"id="DiskFull""#) && page.contains("2025-01-01-c.html"));
    assert!(page.contains("改为每天轮转日志") && page.contains(r#"class="excerpt""#));
    assert!(!page.contains("扩容磁盘"));
}

#[test]
fn nothing_leads_to_the_page_until_there_is_an_alert() {
    let site = Site::with(&[("content/a.md", "# 磁盘写满\n")]);
    for has_alerts in [false, true] {
        site.run(&BUILD_WITH_ADDRESS).exits(0);
        assert!(site.path("public/alerts.html").exists());
        for name in ["index.html", "browse.html", "sitemap.xml"] {
            let text = site.read(&format!("public/{name}"));
            assert_eq!(text.contains("alerts.html"), has_alerts, "{name}");
        }
        site.write("content/b.md", "---\nalerts: DiskFull\n---\n");
    }
}

#[test]
fn the_column_comes_last_and_can_be_applied() {
    let text = "---\nalerts: ['Disk full, db1', '\"Hot\" key', 5\" disk]\n---\n";
    let site = Site::built(&[("content/a.md", text)]);
    let table = site.read("public/incidents.csv");
    assert!(table.contains(",workaround_excerpt_url,alerts\r\n"));

    site.pipe(&table, &["review", "--apply", "-"]).exits(0);
    assert_eq!(site.read("content/a.md"), text);

    let edited = table.replace(" disk\"", " disk; 磁盘写满\"");
    site.pipe(&edited, &["review", "--apply", "-"]).exits(0);
    let names = json!(["Disk full, db1", "\"Hot\" key", "5\" disk", "磁盘写满"]);
    assert_eq!(exported_alerts(&site), names);
}

#[test]
fn opensearch_needs_an_address_and_gives_way_to_the_sites_own() {
    let site = Site::built(&[("content/a.md", "# 磁盘写满\n")]);
    assert!(!site.path("public/opensearch.xml").exists());
    assert!(!site.read("public/index.html").contains("opensearch"));

    site.run(&BUILD_WITH_ADDRESS).exits(0);
    let template = "https://example.com/kb/search.html#q={searchTerms}";
    assert!(site.read("public/opensearch.xml").contains(template));

    site.write("static/opensearch.xml", "<own/>");
    site.run(&BUILD_WITH_ADDRESS).exits(0);
    assert_eq!(site.read("public/opensearch.xml"), "<own/>");
}
