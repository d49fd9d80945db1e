//! A zip or one file as the source, and what is said of files that are not read.

use super::{body, names, published, with_source, zipped};
use crate::fixture::Site;
use std::process::Command;

const ID: &str = "0123456789abcdef0123456789abcdef";

#[test]
fn notion_s_zip_in_a_zip_gives_one_page_for_each_row_with_its_properties() {
    let index = format!(
        "# 故障: 2025\n\n[台账](Home%20{ID}/DB%20{ID}.csv)\n\n\
         [磁盘](Home%20{ID}/DB%20{ID}/Disk%20{ID}.md)\n"
    );
    let row = format!(
        "# 磁盘写满: /var\n\nSeverity: P1\nDate: March 4, 2025 3:05 PM\nTags: disk, log\n\
         Team: 支付\n\n<aside>\n💡 先备份\n\n</aside>\n\n![](Disk%20{ID}/a.png)\n"
    );
    let inner = zipped(&[
        (&format!("Export/Home {ID}.md"), index.as_bytes()),
        (
            &format!("Export/Home {ID}/DB {ID}.csv"),
            b"Name,Date\nA,B\n",
        ),
        (
            &format!("Export/Home {ID}/DB {ID}/Disk {ID}.md"),
            row.as_bytes(),
        ),
        (&format!("Export/Home {ID}/DB {ID}/Disk {ID}/a.png"), b"png"),
        ("Export/index.html", b"<ul><li>Home</li></ul>"),
        ("__MACOSX/Export/._Home.md", b"\0"),
    ]);
    let site = Site::with(&[]);
    site.write("../export.zip", zipped(&[("Part-1.zip", &inner)]));
    site.run(&["import", "../export.zip"]).exits(0);

    assert_eq!(
        names(&site),
        ["Home.md", "Home/DB/Disk.md", "Home/DB/Disk/a.png"]
    );
    assert_eq!(
        body(&site, "Home.md"),
        "\n台账\n\n[磁盘](Home/DB/Disk.md)\n"
    );
    assert_eq!(
        body(&site, "Home/DB/Disk.md"),
        "\n- Team: 支付\n\n:::note\n先备份\n\n:::\n\n![](Disk/a.png)\n"
    );
    let row = &published(&site)[0];
    assert_eq!(row["title"], "磁盘写满: /var");
    assert_eq!(row["severity"], "P1");
    assert_eq!(row["date"], "2025-03-04T15:05:00+00:00");
    assert_eq!(row["tags"], serde_json::json!(["disk", "log"]));
}

#[test]
fn a_zip_writes_nothing_outside_the_site() {
    let site = Site::with(&[]);
    let files: [(&str, &[u8]); 3] = [
        ("../../escaped.md", b"# Out"),
        ("a\\..\\..\\escaped.md", b"# Out"),
        ("/notes.md", b"# In"),
    ];
    site.write("../export.zip", zipped(&files));

    let run = site.run(&["import", "../export.zip"]).exits(1);
    assert!(
        run.stderr.contains("leads out of the zip: 2 files"),
        "{}",
        run.stderr
    );
    assert_eq!(names(&site), ["notes.md"]);
    assert!(!site.path("../escaped.md").exists());
}

#[test]
fn a_zip_that_would_expand_past_the_limit_is_refused() {
    const SIZE_IN_DIRECTORY: usize = 24;
    let mut zip = zipped(&[("a.md", b"# A")]);
    let entry = zip
        .windows(4)
        .position(|mark| mark == b"PK\x01\x02")
        .unwrap();
    zip[entry + SIZE_IN_DIRECTORY..][..4].copy_from_slice(&(3_u32 << 30).to_le_bytes());

    let site = Site::with(&[]);
    site.write("../export.zip", zip);
    let run = site.run(&["import", "../export.zip"]).exits(1);
    assert!(run.stderr.contains("limit of 2 GiB"), "{}", run.stderr);
}

#[test]
fn one_file_brings_its_images_and_none_of_its_neighbours() {
    let site = Site::with(&[
        ("a.md", "# 甲\n\n![](img/图%201.png) [乙](b.md)\n"),
        ("b.md", "---\ndraft: true\n---\n乙"),
        ("img/图 1.png", "png"),
        ("img/other.png", "png"),
    ]);
    site.run(&["import", "a.md"]).exits(0);
    assert_eq!(names(&site), ["a.md", "img/图 1.png"]);
}

#[test]
fn importing_nothing_fails_and_says_what_to_export() {
    let site = with_source(&[("a.doc", "x"), ("b.pdf", "x"), ("package.json", "{}")]);
    for source in ["../old", "../old/a.doc"] {
        let run = site.run(&["import", source]).exits(1);
        assert!(run.stdout.contains("save it as .docx"), "{}", run.stdout);
        assert!(run.stderr.contains("has no write-ups"), "{}", run.stderr);
    }
}

#[test]
fn a_table_that_a_note_links_to_stays_an_attachment() {
    let table = "日期,现象\n2025-03-04,下单超时\n";
    let site = with_source(&[
        ("a.md", "[数据](a.csv)"),
        ("a.csv", table),
        ("b.csv", table),
    ]);
    site.run(&["import", "../old"]).exits(0);
    assert_eq!(names(&site), ["a.csv", "a.md", "b/2025-03-04-下单超时.md"]);
}

#[test]
fn an_undated_note_gets_the_day_of_its_first_commit_though_it_was_renamed() {
    let site = with_source(&[("草稿一.md", "# 磁盘写满\n"), ("2020-01-02-b.md", "# 乙\n")]);
    let git = |arguments: &[&str], day: &str| {
        let status = Command::new("git")
            .args(["-c", "user.name=Test", "-c", "user.email=test@example.com"])
            .args(arguments)
            .env("GIT_AUTHOR_DATE", format!("{day}T23:30:00+09:00"))
            .current_dir(site.path("../old"))
            .status();
        assert!(status.unwrap().success());
    };
    for arguments in [
        &["init", "-q"][..],
        &["add", "."],
        &["commit", "-qm", "Add"],
    ] {
        git(arguments, "2023-05-06");
    }
    for arguments in [
        &["mv", "草稿一.md", "a.md"][..],
        &["commit", "-qm", "Rename"],
    ] {
        git(arguments, "2024-01-01");
    }

    site.run(&["import", "../old"]).exits(0);
    assert!(site.read("content/a.md").contains("\ndate: 2023-05-06\n"));
    assert!(
        site.read("content/2020-01-02-b.md")
            .contains("\ndate: 2020-01-02\n")
    );
}
