//! Follow-ups: their pages, their exports and what is overdue.

mod reading;

use crate::fixture::Site;
use serde_json::{Value, json};

/// 2026-06-01 20:00 UTC, which is the next day in Tokyo.
const JUNE_FIRST_EVENING: i64 = 1_780_344_000;
const DAY: i64 = 24 * 3600;

const WRITEUP: &str = "---\ntitle: Outage\nlang: en\ndate: 2026-05-01\nactions:\n\
    - { task: Shared, owner: [sre, dba], due: 2026-06-01, url: 'https://example.com/7' }\n\
    - { task: '=Later', owner: '@SRE', due: 2026-07-01 }\n\
    - { task: Wide, owner: ＳＲＥ }\n\
    - { task: Finished, owner: qa, due: 2026-05-10, done: 2026-05-20 }\n---\n";

fn built_at(site: &Site, unix_seconds: i64) {
    let mut command = site.command(&["build"]);
    command.env("SOURCE_DATE_EPOCH", unix_seconds.to_string());
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

fn site_in(zone: &str) -> Site {
    let config = format!("timezone = '{zone}'\n");
    let site = Site::with(&[("zenrei.toml", &config), ("content/a.md", WRITEUP)]);
    built_at(&site, JUNE_FIRST_EVENING);
    site
}

/// The text of a page's `<main>`, with single spaces.
fn text_of(site: &Site, name: &str) -> String {
    let html = site.read(&format!("public/{name}"));
    let main = &html[html.find("<main").unwrap()..html.find("</main>").unwrap()];
    let text = regex::Regex::new("<[^>]*>").unwrap().replace_all(main, " ");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn exported(site: &Site) -> Vec<Value> {
    serde_json::from_str(&site.read("public/actions.json")).unwrap()
}

#[test]
fn a_shared_task_is_in_each_owners_list_and_counted_once() {
    let site = site_in("Asia/Tokyo");
    let index = text_of(&site, "actions.html");
    assert!(
        index.contains("Open: 3 Overdue 1 as of 2 Jun 2026"),
        "{index}"
    );
    assert!(index.contains("dba 1 1 sre 3 1 qa 0 0"), "{index}");

    for owner in ["sre", "dba"] {
        let page = site.read(&format!("public/owners/{owner}.html"));
        assert!(page.contains(">Shared<") && page.contains("example.com/7"));
    }
    assert!(
        site.read("public/incidents/a.html")
            .contains("example.com/7")
    );
}

#[test]
fn an_owner_with_nothing_open_keeps_an_address() {
    let site = site_in("UTC");
    let page = text_of(&site, "owners/qa.html");
    assert!(page.contains("Done 1 20 May 2026 Finished"), "{page}");

    site.write("content/b.md", "# B\n\nAsk [QA](/owners/qa.html).\n");
    site.run(&["check"]).exits(0);
}

#[test]
fn the_build_marks_what_is_overdue_in_the_sites_zone() {
    for (zone, is_overdue) in [("UTC", false), ("Asia/Tokyo", true)] {
        let site = site_in(zone);
        for name in ["actions.html", "owners/dba.html", "incidents/a.html"] {
            let is_marked = text_of(&site, name).contains("1 Jun 2026 Overdue");
            assert_eq!(is_marked, is_overdue, "{name} in {zone}");
        }
    }
}

#[test]
fn an_incidents_page_is_written_again_only_when_a_mark_changes() {
    let site = site_in("Asia/Tokyo");
    let path = site.path("public/incidents/a.html");
    let written = path.metadata().unwrap().modified().unwrap();

    built_at(&site, JUNE_FIRST_EVENING + DAY);
    assert_eq!(path.metadata().unwrap().modified().unwrap(), written);
    assert!(text_of(&site, "actions.html").contains("as of 3 Jun 2026"));

    built_at(&site, JUNE_FIRST_EVENING + 30 * DAY);
    assert!(text_of(&site, "incidents/a.html").contains("1 Jul 2026 Overdue"));
}

#[test]
fn every_action_is_exported_and_its_cells_stay_text() {
    let site = site_in("Asia/Tokyo");
    let actions = exported(&site);
    assert_eq!(actions[0]["owners"], json!(["sre", "dba"]));
    assert_eq!(actions[0]["overdue"], true);
    assert_eq!(actions[0]["incident"]["source"], "a.md");
    assert_eq!(actions[3]["done_on"], "2026-05-20");

    let table = site.read("public/actions.csv");
    let rows: Vec<&str> = table.lines().collect();
    assert_eq!(rows.len(), 5);
    assert!(rows[0].starts_with("\u{feff}task,owner,due,done,done_on,overdue,url,"));
    assert!(
        rows[1].starts_with("Shared,\"sre, dba\",2026-06-01,false,,true,https://example.com/7")
    );
    assert!(rows[2].starts_with("'=Later,sre,"));
}

#[test]
fn follow_ups_of_unknown_state_are_neither_counted_nor_called_done() {
    for section in [
        "1. Add an alert\n2. Avoid @Transactional\n",
        "| Idea | Why |\n|---|---|\n| Add an alert | It was noticed late |\n",
        "We will add an alert.\n",
    ] {
        let text = format!("# Outage\n\n## Action items\n\n{section}");
        let site = Site::built(&[("content/a.md", &text)]);
        assert!(exported(&site).is_empty(), "{section}");

        let page = text_of(&site, "actions.html");
        assert!(
            page.contains("Not counted 1") && !page.contains("No open"),
            "{page}"
        );
        assert!(
            site.read("public/actions.html")
                .contains("a.html#action-items")
        );
    }
}

#[test]
fn checklists_and_a_notes_steps_are_no_follow_ups() {
    let note = "---\ntitle: Setup\nkind: note\n---\n## Next steps\n\n\
                - [ ] Read the manual\n- [ ] Renew the key (owner: sre)\n";
    let tutorial = "# Install\n\n## Before you start\n\n- [ ] Get a key (owner: you)\n";
    let site = Site::built(&[("content/a.md", note), ("content/b.md", tutorial)]);

    let actions = exported(&site);
    assert_eq!(actions.len(), 1);
    assert_eq!(actions[0]["task"], "Renew the key");
}

#[test]
fn a_due_date_that_cannot_be_read_is_reported_and_kept() {
    let text = "# 库存故障\n\n## 改进措施\n\n- [ ] 加告警（负责人：sre，期限：下周）\n\
                - [ ] 改超时（期限：待定）\n- [ ] 扩容\n  - 期限：6/1\n\n\
                | 事项 | 期限 |\n|---|---|\n| 演练 | 2026-02-30 |\n";
    let site = Site::built(&[("content/a.md", text)]);

    let report = site.run(&["check"]).exits(1).stdout;
    for expected in [
        "`下周`",
        "a.md:5",
        "`6/1`",
        "a.md:8",
        "`2026-02-30`",
        "a.md:12",
    ] {
        assert!(report.contains(expected), "{expected}: {report}");
    }
    assert!(!report.contains("`待定`"));

    let actions = exported(&site);
    assert_eq!(actions[0]["task"], "加告警（期限：下周）");
    assert_eq!(actions[2]["task"], "扩容 (期限：6/1)");
    assert_eq!(actions[3]["task"], "演练 (期限: 2026-02-30)");
}

#[test]
fn the_text_may_repeat_an_action_of_the_front_matter_once() {
    let text = "---\ntitle: 库存故障\nactions: [{ task: 升级, owner: sre }]\n---\n## 改进措施\n\n\
                - [ ] 升级 @dba\n- [ ] 升级（期限：2026-06-01）\n- [ ] 升级\n";
    let actions = exported(&Site::built(&[("content/a.md", text)]));
    assert_eq!(actions.len(), 3);
    assert_eq!(actions[0]["due"], "2026-06-01");
}
