//! `[host]` in `zenrei.toml`: the number of files, and the size of one.

use crate::dice::Dice;
use crate::fixture::Site;
use serde_json::{Value, json};

const PAGES: usize = 40;
const QUERIES: [&str; 3] = ["结尾标记7", "连接 超时", "开头标记 12"];

/// Pages of several passages each.
fn long_pages() -> Site {
    let site = Site::with(&[]);
    let mut dice = Dice(3);
    let words = [
        "连接", "超时", "磁盘", "写满", "重启", "节点", "。", "dns ", "pool ",
    ];
    for page in 0..PAGES {
        let text: String = (0..1500).map(|_| dice.pick(&words)).collect();
        let body =
            format!("# 记录 {page}\n\n开头标记 {page}\n\n{text}\n\n## 后记\n\n结尾标记{page}\n");
        site.write(&format!("content/{page}.md"), body);
    }
    site
}

fn limit_files(site: &Site, max_files: usize) {
    site.write("zenrei.toml", format!("[host]\nmax_files = {max_files}\n"));
    site.build();
}

#[test]
fn a_site_is_fitted_into_the_files_that_its_host_allows_and_ranks_the_same() {
    let site = long_pages();
    site.build();
    let ranked = QUERIES.map(|query| site.find(query));
    let unlimited = site.files("public").len();

    // Longer passages are enough for the first, and pages must share files for the second.
    for max_files in [300, 190] {
        assert!(max_files < unlimited);
        limit_files(&site, max_files);
        assert!(site.files("public").len() <= max_files);
        assert_eq!(QUERIES.map(|query| site.find(query)), ranked);

        let hit = &site.search(QUERIES[0])["hits"][0];
        assert_eq!(
            (&hit["title"], &hit["section"]),
            (&json!("记录 7"), &json!("后记"))
        );
    }
    assert!(site.files("public/search/text").len() < PAGES);
}

#[test]
fn an_edit_of_a_page_that_shares_its_file_gives_the_bytes_of_a_cold_build() {
    let site = long_pages();
    limit_files(&site, 190);
    site.write("content/7.md", "# 记录 7\n\n证书过期\n");
    site.build();
    let rebuilt = site.files("public/search");
    assert_eq!(site.find("证书过期"), ["7.md"]);

    std::fs::remove_dir_all(site.path(".zenrei-cache")).unwrap();
    site.run(&["build", "--out", "cold"]).exits(0);
    assert!(site.files("cold/search") == rebuilt);
}

#[test]
fn a_limit_that_cannot_be_met_is_an_error_that_names_one_that_can() {
    let site = long_pages();
    site.write("zenrei.toml", "[host]\nmax_files = 40\n");
    let error = site.run(&["build"]).exits(1).stderr;
    let (_, after) = error.split_once("this site needs at least ").expect(&error);
    let least = after.split_whitespace().next().unwrap().parse().unwrap();

    limit_files(&site, least);
    assert!(site.files("public").len() <= least);
    assert_eq!(site.find(QUERIES[0])[0], "7.md");
}

#[test]
fn an_export_that_is_too_large_is_written_in_parts_and_loses_nothing() {
    let site = Site::with(&[]);
    for page in 0..PAGES {
        let symptom = "timeout ".repeat(5000);
        let text = format!("---\ntitle: T{page}\nsymptom: {symptom}\n---\n");
        site.write(&format!("content/{page}.md"), text);
    }
    site.build();
    let parse = |name: &str| -> Value {
        serde_json::from_str(&site.read(&format!("public/{name}"))).unwrap()
    };
    let records = parse("incidents.json");
    let table = site.read("public/incidents.csv");

    site.write("zenrei.toml", "[host]\nmax_file_mib = 1\n");
    site.build();
    let parts = ["incidents.1.json", "incidents.2.json"];
    assert_eq!(parse("incidents.json"), json!({ "parts": parts }));
    let joined = parts
        .map(|name| parse(name).as_array().unwrap().clone())
        .concat();
    assert!(records == json!(joined));

    let listed = "\u{feff}parts\r\nincidents.1.csv\r\nincidents.2.csv\r\n";
    assert_eq!(site.read("public/incidents.csv"), listed);
    let second = site.read("public/incidents.2.csv");
    let (headings, rows) = second.split_once('\n').unwrap();
    assert!(table.starts_with(headings));
    assert!(site.read("public/incidents.1.csv") + rows == table);

    site.write("zenrei.toml", "");
    site.build();
    assert!(!site.path("public/incidents.1.json").exists());
}
