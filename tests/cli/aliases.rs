//! `aliases`, and the ids of a feed's entries: addresses that outlast a rename or a translation.

use crate::fixture::Site;
use regex::Regex;

const CONFIG: (&str, &str) = (
    "zenrei.toml",
    "base_url = 'https://example.com/kb/'\nlanguages = ['zh-Hans', 'ja']",
);
const JAPANESE: &str = "# ゲートウェイのタイムアウト\n";

fn aliased(aliases: &str) -> String {
    format!("---\ndate: 2025-03-04\naliases: {aliases}\n---\n# 网关超时\n")
}

/// The paths of the site's redirects.
fn redirects(site: &Site) -> Vec<String> {
    let mut files = site.files("public");
    files.retain(|_, bytes| String::from_utf8_lossy(bytes).contains(r#"http-equiv="refresh""#));
    files.into_keys().collect()
}

fn feed_ids(site: &Site, feed: &str) -> Vec<String> {
    site.build();
    let id = Regex::new("<id>https://example.com/kb/(incidents/.*)</id>").unwrap();
    let feed = site.read(feed);
    id.captures_iter(&feed)
        .map(|found| found[1].to_owned())
        .collect()
}

#[test]
fn an_alias_may_be_spelt_as_a_file_or_as_an_address() {
    let cases = [
        ("2024/a.md", "incidents/2024/a.html"),
        ("content/b.md", "incidents/b.html"),
        ("c.md", "incidents/2025/c.html"),
        ("../_d #1.markdown", "incidents/d -1.html"),
        ("/2025/e.html", "2025/e.html"),
        ("/incidents/f.html?a=1#b", "incidents/f.html"),
        ("incidents/g.html", "incidents/g.html"),
        ("2025/h.html", "incidents/2025/h.html"),
        ("/kb/incidents/i.html", "incidents/i.html"),
        ("http://EXAMPLE.com/kb/posts/j/", "posts/j/index.html"),
        ("k/", "incidents/2025/k/index.html"),
        ("old-name", "incidents/2025/old-name/index.html"),
        ("/%E6%97%A7/文.html", "旧/文.html"),
    ];
    let written = serde_json::json!(cases.map(|(alias, _)| alias)).to_string();
    let site = Site::built(&[CONFIG, ("content/2025/new.md", &aliased(&written))]);

    let mut expected = cases.map(|(_, path)| path);
    expected.sort_unstable();
    assert_eq!(redirects(&site), expected);
    site.run(&["check"]).exits(0);

    let page = site.read("public/incidents/2024/a.html");
    assert!(page.contains(r#"content="0; url=../../incidents/2025/new.html""#));
    assert!(page.contains(r#"canonical" href="https://example.com/kb/incidents/2025/new.html""#));
    assert!(page.contains(r#"<a href="../../incidents/2025/new.html">网关超时</a>"#));
    assert!(!site.read("public/sitemap.xml").contains("2024/a.html"));
    assert_eq!(site.find("网关"), ["2025/new.md"]);
}

#[test]
fn a_site_whose_base_path_is_incidents_takes_an_address_with_or_without_it() {
    let page = aliased("/incidents/a.html, /incidents/incidents/b.html");
    let site = Site::with(&[("content/new.md", &page)]);
    site.run(&["build", "--base-url", "https://example.com/incidents"])
        .exits(0);

    assert_eq!(redirects(&site), ["incidents/a.html", "incidents/b.html"]);
}

#[test]
fn an_alias_that_collides_or_leaves_the_site_is_reported_and_replaces_nothing() {
    let refused = [
        "b.md",
        "B.md",
        "/Taken/",
        "/",
        "/ja/search.html",
        "/own.html",
        "/incidents.json/",
        "/search/manifest.bin",
        "../../a.html",
        "../a.md",
        "https://example.org/kb/a.html",
        "//example.com/other/a.html",
        "/.git/a.html",
    ];
    let list: String = refused
        .iter()
        .map(|alias| format!("\n  - {alias}"))
        .collect();
    let site = Site::built(&[
        CONFIG,
        ("static/own.html", "mine"),
        ("content/b.md", &aliased("/taken/")),
        ("content/c.md", &aliased(&list)),
    ]);

    assert_eq!(redirects(&site), ["taken/index.html"]);
    let report = site.run(&["check", "--format", "json"]).exits(1).json();
    let problems = report["problems"].as_array().unwrap();
    assert_eq!(problems.len(), refused.len(), "{report:#}");
    for (index, (problem, alias)) in problems.iter().zip(refused).enumerate() {
        assert_eq!(problem["file"], "content/c.md");
        assert_eq!(problem["line"], index + 4, "{alias}");
        assert!(problem["message"].as_str().unwrap().contains(alias));
    }
}

#[test]
fn other_titles_and_other_uses_of_the_key_are_no_problem_and_reach_templates() {
    let titles = aliased("[Disk full, OOM, 磁盘写满, 'TCP/IP 故障', 502, 'a:b']");
    let site = Site::built(&[
        ("content/a.md", &titles),
        ("content/b.md", &titles),
        ("content/c.md", &aliased("{ja: 別名}")),
        ("content/d.md", "---\nalias: x\n---\n"),
        ("templates/incident.html", "{{ page.extra | length }}"),
    ]);
    assert_eq!(redirects(&site), [""; 0]);
    assert_eq!(site.read("public/incidents/a.html"), "1");

    // Either could be an address, but two notes may well share them.
    site.write("content/a.md", aliased("[oom, CI/CD]"));
    site.write("content/b.md", aliased("[oom, CI/CD]"));
    site.run(&["check"]).exits(0);
}

#[test]
fn a_draft_publishes_no_alias_and_a_removed_alias_goes() {
    let site = Site::built(&[
        ("content/a.md", &aliased("old.md")),
        ("content/drafts/b.md", &aliased("/secret/")),
    ]);
    assert_eq!(redirects(&site), ["incidents/old.html"]);

    site.write("content/a.md", aliased("[]"));
    site.build();
    assert_eq!(redirects(&site), [""; 0]);
}

#[test]
fn links_and_recurrences_follow_a_renamed_write_up_and_its_translation() {
    let later = "---\nrecurrence_of: 2024/old.md\n---\n\
                 [a](2024/old.md#原因) [b](2024/old.ja.md) [c](/posts/first/)\n";
    let site = Site::built(&[
        (
            "content/new.md",
            &(aliased("[2024/old.md, /posts/first/]") + "## 原因\n"),
        ),
        ("content/new.ja.md", JAPANESE),
        ("content/later.md", later),
    ]);

    site.run(&["check"]).exits(0);
    let page = site.read("public/incidents/later.html");
    assert!(page.contains(r#"incidents/new.html#%E5%8E%9F%E5%9B%A0">a<"#));
    assert!(page.contains(r#"incidents/new.ja.html">b<"#));
    assert!(page.contains(r#"incidents/new.html">c<"#));
    assert!(
        site.read("public/incidents/2024/old.ja.html")
            .contains("new.ja.html")
    );
}

#[test]
fn an_entry_keeps_its_id_when_it_is_translated_or_renamed() {
    let site = Site::with(&[CONFIG, ("content/a.md", &aliased("/posts/a/"))]);
    assert_eq!(feed_ids(&site, "public/ja/atom.xml"), ["incidents/a.html"]);

    site.write("content/a.ja.md", JAPANESE);
    assert_eq!(feed_ids(&site, "public/ja/atom.xml"), ["incidents/a.html"]);

    std::fs::remove_dir_all(site.path("content")).unwrap();
    site.write("content/c.zh-Hans.md", aliased("[/posts/a/, a.md, b.md]"));
    site.write("content/c.ja.md", JAPANESE);
    assert_eq!(feed_ids(&site, "public/ja/atom.xml"), ["incidents/a.html"]);
    assert!(
        site.read("public/ja/atom.xml")
            .contains("incidents/c.ja.html")
    );
}

#[test]
fn an_entry_keeps_its_id_when_another_version_becomes_the_original() {
    let dated = format!("---\ndate: 2025-03-04\n---\n{JAPANESE}");
    let site = Site::with(&[CONFIG, ("content/a.ja.md", &dated)]);
    let ids = feed_ids(&site, "public/atom.xml");

    site.write("content/a.md", "# 网关超时\n");
    assert_eq!(feed_ids(&site, "public/atom.xml"), ids);

    // In one language they are two incidents.
    site.write("content/a.md", dated);
    let ids = feed_ids(&site, "public/atom.xml");
    assert_eq!(ids, ["incidents/a.html", "incidents/a.ja.html"]);
}

#[test]
fn import_keeps_the_redirects_of_hugo_and_jekyll() {
    let site = Site::with(&[
        (
            "../old/a.md",
            "---\ntitle: A\naliases: [/posts/a/]\n---\nText.\n",
        ),
        (
            "../old/b.md",
            "---\ntitle: B\nredirect_from:\n  - /2020/b.html\n---\nText.\n",
        ),
    ]);
    site.run(&["import", "../old"]).exits(0);
    site.build();

    assert_eq!(redirects(&site), ["2020/b.html", "posts/a/index.html"]);
}
