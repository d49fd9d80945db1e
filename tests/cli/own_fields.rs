//! A site's own fields, from `zenrei.toml` to pages, searches and exports.

mod declaring;
mod filling;
mod searching;

use crate::fixture::Site;
use serde_json::{Value, json};

const SETTINGS: &str = r#"
languages = ["en", "ja"]

[fields.team]
type = "choice"
label = { en = "Team", ja = "チーム" }
values = { search = { ja = "検索", en = "Search" }, payments = { ja = "決済", en = "Payments" } }

[fields.orders]
type = "number"
label = { en = "Orders", ja = "注文数" }
unit = { en = "orders", ja = "件" }

[fields.versions]
type = "text"
many = true

[fields.ticket]
type = "url"

[fields."地域"]
type = "choice"
many = true
values = ["东京", "North, East"]
"#;

fn writeup(matter: &str) -> String {
    format!("---\nlang: en\n{matter}\n---\n\nA walrus.\n")
}

/// A site with a write-up for each name and front matter.
fn site(writeups: &[(&str, &str)]) -> Site {
    let site = Site::with(&[("zenrei.toml", SETTINGS), ("content/.keep", "")]);
    for (name, matter) in writeups {
        site.write(&format!("content/{name}.md"), writeup(matter));
    }
    site
}

/// The exported fields of the first incident.
fn exported(site: &Site) -> Value {
    site.build();
    let records: Value = site.read("public/incidents.json").parse().unwrap();
    records[0]["fields"].clone()
}

fn problems(site: &Site) -> Vec<Value> {
    let report = site.run(&["check", "--format", "json"]).json();
    report["problems"].as_array().unwrap().clone()
}

#[test]
fn values_are_read_as_people_type_them() {
    let cases = [
        ("Team: ＰＡＹＭＥＮＴＳ", "team", json!("payments")),
        ("team: [決済]", "team", json!("payments")),
        ("team:", "team", Value::Null),
        ("orders: 1,200", "orders", json!(1200)),
        ("orders: １，２００ 件", "orders", json!(1200)),
        ("orders: 4.1万", "orders", json!(41000)),
        ("orders: 0", "orders", json!(0)),
        ("versions: 1.10", "versions", json!(["1.10"])),
        ("versions: 1.10、2.0", "versions", json!(["1.10", "2.0"])),
        (
            "versions: [1.10, 'a, b']",
            "versions",
            json!(["1.10", "a, b"]),
        ),
        ("地域: North, East", "地域", json!(["North, East"])),
        ("地域: [东京, 东京]", "地域", json!(["东京"])),
    ];
    for (matter, field, value) in cases {
        assert_eq!(exported(&site(&[("a", matter)]))[field], value, "{matter}");
    }
}

#[test]
fn a_wrong_value_is_explained_at_its_place() {
    let cases = [
        ("team: paymnets", 7, "did you mean `payments`?"),
        ("team: sre", 7, "use one of: search, payments"),
        ("team: search, payments", 1, "`many = true`"),
        ("orders: 1,5", 9, "write one figure"),
        ("orders: 3 GB", 9, "write one figure"),
        ("ticket: OPS-1", 9, "give the whole address"),
        ("ticket: javascript://x", 9, "give the whole address"),
        ("versions: {a: b}", 1, "in quotes"),
    ];
    for (matter, column, hint) in cases {
        let found = problems(&site(&[("a", matter)]));
        assert_eq!(found.len(), 1, "{matter}: {found:?}");
        assert_eq!(found[0]["line"], 3, "{matter}");
        assert_eq!(found[0]["column"], column, "{matter}");
        assert!(
            found[0]["hint"].as_str().unwrap().contains(hint),
            "{found:?}"
        );
    }
}

#[test]
fn a_declared_key_and_keys_like_it_still_reach_templates() {
    let site = site(&[("a", "team: Payments\nterm: short")]);
    site.write(
        "templates/incident.html",
        "{{ page.extra.team }} {{ page.extra.term }} {{ page.fields[0].values[0].value }}",
    );
    site.build();
    assert_eq!(
        site.read("public/incidents/a.html"),
        "Payments short payments"
    );
}

#[test]
fn translations_share_the_fields_and_may_not_disagree() {
    let site = site(&[("a", "team: payments")]);
    site.write(
        "content/a.ja.md",
        "---\nteam: 決済\norders: 1200\n---\n本文\n",
    );
    assert_eq!(exported(&site)["orders"], 1200);
    let page = site.read("public/incidents/a.ja.html");
    assert!(
        page.contains(">決済</a>") && page.contains(">1,200 件<"),
        "{page}"
    );

    site.write("content/a.ja.md", "---\nteam: search\n---\n本文\n");
    let message = problems(&site)[0]["message"].to_string();
    assert!(message.contains("`team` disagrees"), "{message}");
}

#[test]
fn a_choice_has_a_list_and_a_group_to_browse() {
    let site = site(&[("a", "team: payments\n地域: 东京"), ("b", "team: search")]);
    site.build();

    let list = site.read("public/ja/fields/team/payments.html");
    assert!(list.contains("<h1>決済</h1>") && list.contains(">チーム</a>"));
    assert!(list.contains("incidents/a.html") && !list.contains("incidents/b.html"));
    assert!(site.path("public/fields/地域/东京.html").is_file());

    let browse = site.read("public/browse.html");
    assert!(browse.contains("<h2>Team</h2>") && browse.contains("fields/team/search.html"));
}

#[test]
fn the_table_has_a_column_for_each_in_their_order_and_no_formula() {
    let site = site(&[("a", "orders: -5\nversions: ['=1+1', 'a, b']")]);
    site.build();
    let table = site.read("public/incidents.csv");
    let lines: Vec<&str> = table.lines().collect();
    assert!(lines[0].ends_with(",team,orders,versions,ticket,地域"));
    assert!(lines[1].ends_with(r#",,-5,"'=1+1, ""a, b""",,"#), "{table}");
}

#[test]
fn a_credential_in_a_field_is_masked_everywhere() {
    let secret = "Zx8Kq2Lm9Pw4Rt7Yv3Bn";
    let matter =
        format!("ticket: https://bot:{secret}@tracker.example.com/1\nversions: password={secret}");
    let site = site(&[("a", &matter)]);
    site.build();
    for (name, bytes) in site.files("public") {
        assert!(!String::from_utf8_lossy(&bytes).contains(secret), "{name}");
    }
    assert!(site.find(&format!("\"{secret}\"")).is_empty());
}
