//! Fields as text and as filters, and quarters.

use super::site;
use crate::fixture::Site;
use serde_json::{Value, json};

fn built() -> Site {
    let site = site(&[
        (
            "a",
            "date: 2026-09-30 23:59\nteam: payments\nversions: [1.10, Build 7]",
        ),
        (
            "b",
            "date: 2026-10\nteam: search\nversions: 1.1\n地域: 东京",
        ),
        (
            "c",
            "date: 2026-12-31 23:59\nteam: search\nticket: https://example.com/OPS-4711",
        ),
        ("d", "date: 2027-01-01\norders: 52300"),
    ]);
    site.build();
    site
}

/// The names of the write-ups in an answer, as in `ab`.
fn names(answer: &Value) -> String {
    let hits = answer["hits"].as_array().unwrap().iter();
    let mut names: Vec<&str> = hits
        .map(|hit| &hit["source"].as_str().unwrap()[..1])
        .collect();
    names.sort();
    names.concat()
}

#[test]
fn a_query_finds_and_filters_by_fields() {
    let site = built();
    for (query, found) in [
        ("payments", "a"),
        ("OPS-4711", "c"),
        ("52300", "d"),
        ("team:search", "bc"),
        ("walrus team:PAYMENTS", "a"),
        ("チーム：検索", "bc"),
        ("team:search team:payments", "abc"),
        ("team:search 地域:东京", "b"),
        ("versions:1.10", "a"),
        ("versions:1.1", "b"),
        ("versions:build 7", "a"),
    ] {
        assert_eq!(names(&site.search(query)), found, "{query}");
    }
    assert_eq!(
        site.search("チーム:決済")["filters"],
        json!(["team=payments"])
    );
}

#[test]
fn a_word_that_names_no_field_or_no_value_stays_text() {
    let site = built();
    for query in ["foo:bar", "std::vector", "team:nobody", "orders:52300"] {
        assert_eq!(site.search(query)["filters"], json!([]), "{query}");
    }
}

#[test]
fn an_option_and_a_batch_filter_by_a_field() {
    let site = built();
    let run = site.run(&["search", "walrus", "--json", "--field", "team=検索"]);
    assert_eq!(names(&run.exits(0).json()), "bc");
    let run = site.run(&["search", "walrus", "--field", "taem=search"]);
    assert!(
        run.stderr.contains("did you mean `team`?"),
        "{}",
        run.stderr
    );

    let line = r#"{"id": true, "text": "walrus", "team": "payments"}"#;
    let run = site.pipe(line, &["search", "--batch"]).exits(0);
    assert_eq!(names(&run.json()), "a");
}

#[test]
fn a_quarter_is_a_date() {
    let site = built();
    for (query, found) in [
        ("from:2026-Q4", "bcd"),
        ("to:2026Q4", "abc"),
        ("to:2026-Q3", "a"),
        ("date:2026q4", "bc"),
        ("date:2026年Q3 date:2027/Q1", "ad"),
        ("from:2026-Q4 to:2026-11", "b"),
    ] {
        assert_eq!(names(&site.search(query)), found, "{query}");
    }
    for query in ["from:2026-Q5", "from:2026-03-Q1", "from:Q1"] {
        assert_eq!(site.search(query)["filters"], json!([]), "{query}");
    }

    let run = site.run(&[
        "search", "walrus", "--json", "--from", "2026q4", "--to", "2026-Q4",
    ]);
    assert_eq!(names(&run.exits(0).json()), "bc");
}
