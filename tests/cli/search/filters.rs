//! Filters and sorting.

use crate::fixture::Site;

fn page(front_matter: &[&str]) -> String {
    let facts = front_matter.join("\n");
    format!("---\ntitle: Walrus\n{facts}\n---\n\nThe tag:latest image gave status:500.\n")
}

fn site() -> Site {
    let a = page(&[
        "date: 2024-12-31 23:00",
        "component: doris/be",
        "severity: P1",
        "status: resolved",
        "tags: [Memory]",
        "symptom: { kind: crash }",
    ]);
    let b = page(&[
        "date: 2025-03-04",
        "component: doris/fe",
        "severity: P2",
        "lang: ja",
        "cause: { kind: bug }",
        "fix: { kind: code }",
    ]);
    let c = page(&[
        "date: 2025-03-04 08:00",
        "component: dorisx",
        "severity: P1",
        "status: mitigated",
        "lang: zh-TW",
    ]);
    let d = page(&["kind: note"]);

    Site::built(&[
        ("content/a.md", &a),
        ("content/b.md", &b),
        ("content/c.md", &c),
        ("content/d.md", &d),
    ])
}

/// The pages found, newest first, as one letter each.
fn found(site: &Site, arguments: &[&str]) -> String {
    let answer = site
        .run(&[&["search", "--json", "--sort", "date"], arguments].concat())
        .exits(0)
        .json();
    answer["hits"]
        .as_array()
        .unwrap()
        .iter()
        .map(|hit| &hit["source"].as_str().unwrap()[..1])
        .collect()
}

#[test]
fn each_filter_works_typed_and_as_an_option_with_or_without_words() {
    let site = site();
    let cases = [
        ("component", "doris", "ba"),
        ("component", "doris/be", "a"),
        ("component", "nothing", ""),
        ("symptom", "crash", "a"),
        ("cause", "bug", "b"),
        ("fix", "code", "b"),
        ("severity", "p1", "ca"),
        ("status", "mitigated", "c"),
        ("lang", "ja", "b"),
        ("tag", "memory", "a"),
        ("from", "2025", "cb"),
        ("to", "2024/12/31", "a"),
        ("to", "2025-3", "cba"),
    ];
    for (name, value, expected) in cases {
        assert_eq!(
            found(&site, &[&format!("{name}:{value}")]),
            expected,
            "{name}:{value}"
        );
        assert_eq!(
            found(&site, &["walrus", &format!("--{name}"), value]),
            expected,
            "--{name} {value}"
        );
    }
}

#[test]
fn values_of_one_filter_widen_and_different_filters_narrow() {
    let site = site();
    assert_eq!(found(&site, &["severity:P1 severity:P2"]), "cba");
    assert_eq!(
        found(&site, &["walrus severity:P1", "--component", "doris"]),
        "a"
    );
    assert_eq!(found(&site, &[""]), "cbad");
}

#[test]
fn text_that_only_looks_like_a_filter_is_searched_for() {
    let site = site();
    assert_eq!(
        [found(&site, &["tag:latest"]), found(&site, &["status:500"])],
        ["cbad", "cbad"]
    );
}

#[test]
fn fields_of_a_log_line_exclude_nothing() {
    let site = site();
    for line in ["walrus image from:3306", "walrus image component:kubelet"] {
        let mut pages: Vec<char> = found(&site, &[line]).chars().collect();
        pages.sort_unstable();
        assert_eq!(pages, ['a', 'b', 'c', 'd'], "{line}");
    }
}

#[test]
fn a_value_can_be_typed_as_the_site_shows_it() {
    let site = site();
    let config = r#"
        [components]
        "doris/be" = { label = "后端", aliases = ["palo"] }
        "doris/fe" = {}
        dorisx = {}
    "#;
    site.write("zenrei.toml", config);
    site.build();

    for typed in [
        "component:后端",
        "component:palo\n",
        "component：ＤＯＲＩＳ/be",
        "symptom:崩溃",
        "symptom:クラッシュ",
    ] {
        assert_eq!(found(&site, &[typed]), "a", "{typed}");
    }
    assert_eq!(
        [
            found(&site, &["--component", "palo"]),
            found(&site, &["lang:zh-TW"])
        ],
        ["a", "c"]
    );
    assert_eq!(
        site.search("component:palo")["filters"][0],
        "component=doris/be"
    );
}

#[test]
fn a_typed_value_may_have_spaces_with_or_without_quotes() {
    let site = Site::built(&[
        ("content/a.md", &page(&["component: API 网关"])),
        (
            "content/b.md",
            &page(&["component: API", "tags: [slow query]"]),
        ),
    ]);

    for (query, expected) in [
        ("component:API 网关", "a"),
        ("walrus component:api 网关 image", "a"),
        ("component:\"API 网关\" walrus", "a"),
        ("component:「API 网关」", "a"),
        ("component:API walrus", "b"),
        ("tag:slow query walrus", "b"),
    ] {
        assert_eq!(found(&site, &[query]), expected, "{query}");
    }
}
