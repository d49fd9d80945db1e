//! Defaults that folders give to the write-ups in them.

use crate::fixture::Site;
use serde_json::{Value, json};

const CONFIG: &str = r#"
required = ["component", "tags"]

[components."mysql/proxy"]
aliases = ["shardproxy"]
[components.redis]

[folders."db/"]
component = "MySQL"
tags = ["storage"]

[folders.'db\proxy']
component = "shardproxy"
tags = "sharding、Storage"

[folders."db/guides"]
kind = "note"
"#;
const TEXT: &str = "# 连接超时\n";

fn site() -> Site {
    Site::with(&[
        ("zenrei.toml", CONFIG),
        ("content/db/a.md", TEXT),
        ("content/db/proxy/2024/b.md", TEXT),
        ("content/db/guides/c.md", TEXT),
    ])
}

/// The kind, components and tags that are exported for a write-up.
fn exported(site: &Site, source: &str) -> Value {
    let export: Value = site.read("public/incidents.json").parse().unwrap();
    let records = export.get("incidents").unwrap_or(&export);
    let mut records = records.as_array().unwrap().iter();
    let record = records.find(|record| record["source"] == source).unwrap();
    json!([record["kind"], record["components"], record["tags"]])
}

#[test]
fn the_nearest_folder_wins_and_tags_add_up() {
    let site = site();
    site.run(&["check"]).exits(0);
    site.build();

    let outer = json!(["incident", ["mysql"], ["storage"]]);
    let inner = json!(["incident", ["mysql/proxy"], ["storage", "sharding"]]);
    let guide = json!(["note", ["mysql"], ["storage"]]);
    assert_eq!(exported(&site, "db/a.md"), outer);
    assert_eq!(exported(&site, "db/proxy/2024/b.md"), inner);
    assert_eq!(exported(&site, "db/guides/c.md"), guide);
    assert_eq!(site.find("超时 tag:sharding"), ["db/proxy/2024/b.md"]);
    assert_eq!(site.find("component:mysql/proxy"), ["db/proxy/2024/b.md"]);

    site.write("content/db2/d.md", TEXT);
    site.run(&["check"]).exits(1);
}

#[test]
fn front_matter_wins_in_whichever_translation_it_stands() {
    let site = site();
    let stated = "---\ncomponent: redis\nkind: incident\ntags: [own]\n---\n";
    let japanese = "# 接続がタイムアウトした\n";
    site.write("content/db/guides/c.md", format!("{stated}{TEXT}"));
    site.write("content/db/guides/c.ja.md", japanese);
    site.write("content/db/guides/d.md", TEXT);
    site.write("content/db/guides/d.ja.md", format!("{stated}{japanese}"));
    site.run(&["check"]).exits(0);
    site.build();

    let expected = json!(["incident", ["redis"], ["own", "storage"]]);
    assert_eq!(exported(&site, "db/guides/c.md"), expected);
    assert_eq!(exported(&site, "db/guides/d.md"), expected);
}

#[test]
fn a_folder_is_found_in_either_unicode_form_and_a_dot_is_all_of_them() {
    let config = "[folders.'.']\ntags = 'all'\n[folders.'カ\u{3099}イド']\ncomponent = 'docs'\n";
    let site = Site::built(&[
        ("zenrei.toml", config),
        ("content/ガイト\u{3099}/a.md", TEXT),
    ]);
    site.run(&["check"]).exits(0);
    let expected = json!(["incident", ["docs"], ["all"]]);
    assert_eq!(exported(&site, "ガイド/a.md"), expected);
}

#[test]
fn a_folder_that_does_not_exist_fails_the_check_but_not_the_build() {
    let site = Site::with(&[("content/mysql/a.md", TEXT)]);
    for (key, hint) in [
        ("mysq", "did you mean `mysql`?"),
        ("MySQL", "did you mean `mysql`?"),
        ("content/mysql", "give the path below content/"),
    ] {
        site.write("zenrei.toml", format!("\n[folders.'{key}']\ntags = 'a'\n"));
        let report = site.run(&["check"]).exits(1).stdout;
        assert!(report.contains("zenrei.toml:2:"), "{report}");
        assert!(report.contains(hint), "{report}");
        assert!(site.build().stderr.contains("warning: there is no folder"));
    }
}

#[test]
fn a_wrong_default_stops_the_build_with_its_line() {
    let site = Site::with(&[("content/db/a.md", TEXT)]);
    for (line, words) in [
        ("componnet = 'mysql'", "did you mean `component`?"),
        ("component = 'mysq'", "did you mean `mysql`?"),
        ("kind = 'notes'", "did you mean `note`?"),
        ("tags = 3", "expected text in quotes"),
        ("[folders.'db/']", "are the same folder"),
        ("[folders.'../db']", "is not a folder in content/"),
    ] {
        let config = format!("[components.mysql]\n[folders.db]\n{line}\n");
        site.write("zenrei.toml", config);
        let report = site.run(&["build"]).exits(1).stderr;
        assert!(report.contains("zenrei.toml:3:"), "{report}");
        assert!(report.contains(words), "{report}");
    }
}

#[test]
fn a_rebuild_after_a_change_of_defaults_equals_a_cold_build() {
    let changed = CONFIG
        .replace("\"MySQL\"", "\"redis\"")
        .replace("\"note\"", "\"incident\"")
        .replace("sharding", "routing");
    let warm = site();
    warm.build();
    let cold = site();
    for site in [&warm, &cold] {
        site.write("zenrei.toml", &changed);
        site.build();
    }

    let [mut rebuilt, mut built] = [&warm, &cold].map(|site| site.files("public"));
    rebuilt.remove(".zenrei-files");
    built.remove(".zenrei-files");
    assert!(rebuilt == built);
    assert_eq!(exported(&warm, "db/a.md")[1], json!(["redis"]));
}

#[test]
fn an_import_does_not_ask_for_what_the_folder_gives() {
    let site = Site::with(&[
        ("zenrei.toml", "[folders.db]\ncomponent = 'mysql'\n"),
        ("../old/db/a.md", TEXT),
        ("../old/web/b.md", TEXT),
    ]);
    site.run(&["import", "../old"]).exits(0);
    assert!(!site.read("content/db/a.md").contains("component"));
    assert!(site.read("content/web/b.md").contains("component"));
}

#[test]
fn the_schema_has_them() {
    let schema = site().run(&["schema", "config"]).exits(0).json();
    for key in ["component", "kind", "tags"] {
        assert!(schema["definitions"]["Folder"]["properties"][key].is_object());
    }
}
