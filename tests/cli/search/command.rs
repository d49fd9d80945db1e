//! Output formats, and what goes wrong.

use super::site_of;
use crate::fixture::Site;
use serde_json::Value;

#[test]
fn the_terminal_shows_the_fix_and_is_coloured_only_when_asked() {
    let page = "---\n\
        title: 导出宕机\n\
        date: 2021-08-31\n\
        component: be\n\
        symptom: 进程退出\n\
        fix: 改用智能指针\n\
        ---\n\n\
        导出时 \x1b[2J 崩了。";
    let site = Site::built(&[("content/a.md", page)]);

    let plain = site.run(&["search", "导出"]).exits(0).stdout;
    let expected = concat!(
        "Something like it has happened before.\n\n",
        " 1. 导出宕机  [precedent]\n",
        "    2021-08-31  be  a.md\n",
        "    fix     改用智能指针\n",
        "    symptom 进程退出\n",
    );
    assert!(plain.starts_with(expected), "{plain}");

    let coloured = site
        .command(&["search", "导出"])
        .env_remove("NO_COLOR")
        .env("CLICOLOR_FORCE", "1")
        .output()
        .unwrap()
        .stdout;
    let coloured = String::from_utf8(coloured).unwrap();
    assert!(
        coloured.contains("\x1b[1;33m导出\x1b[0m") && !coloured.contains("\x1b[2J"),
        "{coloured:?}"
    );
}

#[test]
fn a_batch_gives_the_same_answers_one_a_line() {
    let site = Site::built(&[
        ("content/记录 一.md", "# Walrus\n\ntext"),
        ("content/b.md", "# Other\n\nwalrus"),
    ]);
    let batch = site
        .pipe(
            "{\"text\": \"walrus\"}\n{\"text\": \"narwhal\"}\n",
            &["search", "--batch", "--limit", "1"],
        )
        .exits(0)
        .stdout;
    let answers: Vec<Value> = batch.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(
        answers[0],
        site.run(&["search", "walrus", "--json", "--limit", "1"])
            .json()
    );
    assert_eq!(
        (
            &answers[0]["total"],
            answers[0]["hits"].as_array().unwrap().len(),
            &answers[1]["total"]
        ),
        (&2.into(), 1, &0.into())
    );
    assert_eq!(
        answers[0]["hits"][0]["url"],
        "incidents/%E8%AE%B0%E5%BD%95%20%E4%B8%80.html"
    );
    assert!(
        site.pipe("walrus\n", &["search", "--batch"])
            .exits(1)
            .stderr
            .contains("line 1")
    );
}

#[test]
fn search_needs_only_the_built_site_and_reads_an_offline_copy() {
    let site = site_of(&["walrus"]);
    site.run(&["build", "--offline", "--out", "../copy"])
        .exits(0);
    std::fs::remove_dir_all(site.path("content")).unwrap();
    assert_eq!(
        site.run(&["search", "walrus", "--json", "--site", "../copy"])
            .exits(0)
            .json(),
        site.search("walrus")
    );
}

#[test]
fn a_missing_cut_or_foreign_index_file_is_an_error() {
    let site = site_of(&["walrus"]);
    let mut files = site.files("public/search");
    // Only an open tab reads this one.
    files.remove("version.txt").unwrap();

    for (name, bytes) in files {
        let path = format!("public/search/{name}");
        for damaged in [&bytes[..bytes.len() / 2], b"<!doctype html>"] {
            site.write(&path, damaged);
            assert!(
                site.run(&["search", "walrus"])
                    .exits(1)
                    .stderr
                    .contains("zenrei build"),
                "{name}"
            );
        }
        site.write(&path, bytes);
    }
    assert!(
        site.run(&["search", "walrus", "--site", "content"])
            .exits(1)
            .stderr
            .contains("not a built site")
    );
}

#[test]
fn a_query_past_the_limit_is_refused_and_one_below_it_answered() {
    let site = site_of(&["walrus"]);
    assert!(
        site.pipe(&"walrus ".repeat(1_300_000), &["search"])
            .exits(1)
            .stderr
            .contains("limit of 8 MiB")
    );
    assert_eq!(site.find(&"walrus ".repeat(20_000)), ["0.md"]);
    assert_eq!(
        site.find(&format!("\"{}\"", "walrus ".repeat(20_000))),
        [""; 0]
    );
}

#[test]
fn an_empty_site_has_no_results() {
    let site = Site::built(&[("content/.keep", "")]);
    assert_eq!([site.find("walrus"), site.find("")].concat(), [""; 0]);
}
