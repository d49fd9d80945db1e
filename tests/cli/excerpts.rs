//! What zenrei took from the text never looks like what an author stated, wherever it is shown.

use crate::fixture::Site;
use serde_json::{Value, json};

const GUESSED: &str = "\
---
title: Disk full
date: 2025-03
symptom: Writes to `/var` fail
---

## Root cause

The logs were never rotated, so they filled the disk.

## Solution

We fixed it by rotating the logs:

```sh
logrotate -f <conf>
systemctl restart walrus
```
";

const UNCHANGED: &str = "\
---
title: Blip
date: 2025-03-20
component: edge
symptom: { kind: errors, summary: Narwhal errors }
fix: { kind: none, summary: It went away }
---
";

fn site() -> Site {
    Site::built(&[
        (
            "zenrei.toml",
            "languages = [\"en\", \"ja\"]\nbase_url = \"https://example.com\"\n",
        ),
        ("content/disk.md", GUESSED),
        ("content/disk.ja.md", "---\ntitle: セイウチ\n---\n"),
        ("content/blip.md", UNCHANGED),
    ])
}

fn coloured(site: &Site, arguments: &[&str]) -> String {
    let mut command = site.command(arguments);
    command.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1");
    String::from_utf8(command.output().unwrap().stdout).unwrap()
}

#[test]
fn a_hit_names_its_excerpts_and_their_places() {
    let site = site();
    let hit = &site.search("walrus lang:en")["hits"][0];
    assert_eq!(hit["inferred"], json!(["cause", "fix"]));
    assert_eq!(hit["excerpt_urls"]["fix"], "incidents/disk.html#solution");
    assert_eq!(
        hit["parts"]["fix"].as_array().unwrap().last().unwrap(),
        &json!({
            "form": "block",
            "marked": ["logrotate -f <conf>\nsystemctl restart ", "walrus", ""],
        })
    );

    assert_eq!(site.search("narwhal")["hits"][0]["inferred"], json!([]));
}

#[test]
fn an_excerpt_that_a_translation_borrows_is_still_one_and_leads_to_the_original() {
    let site = site();
    let hit = &site.search("セイウチ")["hits"][0];
    assert_eq!(hit["source"], "disk.ja.md");
    assert_eq!(hit["inferred"], json!(["cause", "fix"]));
    assert_eq!(hit["excerpt_urls"]["fix"], "incidents/disk.html#solution");

    let page = site.read("public/incidents/disk.ja.html");
    assert!(page.contains(r#"href="../incidents/disk.html#solution">本文より"#));
}

#[test]
fn code_is_told_from_prose_by_equal_runs_of_backticks() {
    let cases = [
        (
            "a `b` c",
            json!([["prose", "a "], ["code", "b"], ["prose", " c"]]),
        ),
        ("`` `db`.`t` ``", json!([["code", "`db`.`t`"]])),
        ("a ` b ``c``", json!([["prose", "a ` b "], ["code", "c"]])),
        (
            "前 `a\n b`\n后",
            json!([["prose", "前"], ["block", "a\n b"], ["prose", "后"]]),
        ),
        ("```\na\n```", json!([["block", "a"]])),
        ("``", json!([["prose", "``"]])),
    ];
    let site = Site::with(&[]);
    for (number, (summary, _)) in cases.iter().enumerate() {
        let page = format!(
            "---\ntitle: A\ntags: [t{number}]\nfix: {}\n---\n",
            json!(summary)
        );
        site.write(&format!("content/{number}.md"), page);
    }
    site.build();

    for (number, (summary, expected)) in cases.iter().enumerate() {
        let answer = site.search(&format!("tag:t{number}"));
        let mut parts = Vec::new();
        for part in answer["hits"][0]["parts"]["fix"].as_array().unwrap() {
            parts.push(json!([part["form"], part["marked"][0]]));
        }
        assert_eq!(&json!(parts), expected, "{summary}");
    }
}

#[test]
fn the_terminal_quotes_an_excerpt_and_keeps_the_lines_of_a_command() {
    let printed = site().run(&["search", "--lang", "en"]).exits(0).stdout;
    let expected = concat!(
        "    symptom Writes to `/var` fail\n",
        "    fix     “We fixed it by rotating the logs:\n",
        "              logrotate -f <conf>\n",
        "              systemctl restart walrus\n",
        "            ” (from the text: #solution)\n",
    );
    assert!(printed.contains(expected), "{printed}");
}

#[test]
fn lists_and_feeds_quote_an_excerpt_and_link_to_its_place() {
    let site = site();
    for (name, base) in [("archive.html", ""), ("atom.xml", "https://example.com/")] {
        let text = site.read(&format!("public/{name}"));
        assert_eq!(text.matches("<blockquote").count(), 1, "{name}");
        for expected in [
            &format!(r#"href="{base}incidents/disk.html#solution">From the text"#),
            "<pre><code>logrotate -f &lt;conf&gt;\nsystemctl restart walrus</code></pre>",
            "Writes to <code>/var</code> fail",
        ] {
            assert!(text.contains(expected), "{expected} in {text}");
        }
    }

    let plain = "” (From the text: https://example.com/incidents/disk.html#solution)</summary>";
    assert!(site.read("public/atom.xml").contains(plain));
}

#[test]
fn exports_name_their_excerpts_after_what_they_had() {
    let site = site();
    let incidents: Value = site.read("public/incidents.json").parse().unwrap();
    let place = "https://example.com/incidents/disk.html#solution";
    assert_eq!(incidents[0]["inferred"], json!([]));
    assert_eq!(incidents[1]["inferred"], json!(["cause", "fix"]));
    assert_eq!(incidents[1]["excerpt_urls"]["fix"], place);

    let table = site.read("public/incidents.csv");
    assert!(table.contains(",fix_workaround,tags,inferred,symptom_excerpt_url,"));
    assert!(table.contains(",\"cause, fix\",,"), "{table}");
    assert!(table.ends_with(&format!(",{place},,\r\n")), "{table}");
}

#[test]
fn a_fix_of_the_kind_none_is_never_the_green_answer() {
    let site = site();
    for name in ["incidents/blip.html", "components/edge.html"] {
        let page = site.read(&format!("public/{name}"));
        assert!(!page.contains(r#"class="fix""#), "{name}");
        // On the component's page, it is not among what fixed the symptom.
        assert_eq!(page.matches("It went away").count(), 1, "{name}");
    }
    let feed = site.read("public/atom.xml");
    assert!(feed.contains("Fix (No change): It went away"));

    let printed = coloured(&site, &["search", "--component", "edge"]);
    assert!(printed.contains("no fix") && !printed.contains("\x1b[32m"));
    assert!(coloured(&site, &["search", "--lang", "ja"]).contains("\x1b[32m"));
}

#[test]
fn a_month_alone_is_shown_as_one_and_still_sorts_and_filters() {
    let site = site();
    assert_eq!(site.find("lang:en"), ["blip.md", "disk.md"]);
    assert_eq!(site.search("lang:en")["hits"][1]["date"], "2025-03");

    for filter in ["date:2025-03", "from:2025-03-10", "to:2025-03-25"] {
        assert_eq!(site.find(filter).len(), 2, "{filter}");
    }
    for filter in ["--from=2025-04", "--to=2025-02-28"] {
        assert_eq!(site.run(&["search", "--json", filter]).json()["total"], 0);
    }
}

#[test]
fn a_sites_own_components_need_not_know_of_excerpts() {
    let built_in = include_str!("../../templates/components.html");
    let own = built_in.replace("<finding_text finding base={root} />", "finding.text");
    assert_ne!(own, built_in);

    let site = site();
    site.write("templates/components.html", own);
    site.build();
    assert!(!site.read("public/archive.html").contains("<blockquote"));
    assert!(
        site.read("public/incidents/disk.html")
            .contains("<blockquote")
    );
}

#[test]
fn a_diagrams_source_is_searched_and_never_quoted() {
    let text = "# 下单超时故障\n\n## 故障现象\n\n```mermaid\nflowchart LR\n  A[下单超时] --> B[网关报错]\n```\n";
    let site = Site::built(&[("content/a.md", text)]);
    let hit = &site.search("网关报错")["hits"][0];
    assert_eq!(hit["complete"], true);
    assert_eq!(hit["inferred"], json!([]));
}
