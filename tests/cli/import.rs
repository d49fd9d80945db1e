//! `zenrei import`. Each test's source is `../old`, beside the site.

mod archives;
mod blogs;
mod comments;
mod dialects;
mod hiding;
mod html;
mod issues;
mod registers;
mod remote_images;
mod word;

use crate::fixture::{Run, Site};
use serde_json::{Value, json};
use std::io::{Cursor, Write};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

fn with_source(files: &[(&str, &str)]) -> Site {
    let site = Site::with(&[]);
    files
        .iter()
        .for_each(|(name, text)| site.write(&format!("../old/{name}"), text));
    site
}

#[track_caller]
fn imported(files: &[(&str, &str)]) -> (Site, Run) {
    let site = with_source(files);
    let run = site.run(&["import", "../old"]).exits(0);
    (site, run)
}

/// A zip of these files, which are stored as they are.
pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, options).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn names(site: &Site) -> Vec<String> {
    site.files("content").into_keys().collect()
}

fn body(site: &Site, name: &str) -> String {
    site.read(&format!("content/{name}"))
        .split_once("\n---\n")
        .unwrap()
        .1
        .into()
}

#[track_caller]
fn published(site: &Site) -> Vec<Value> {
    site.build();
    serde_json::from_str(&site.read("public/incidents.json")).unwrap()
}

#[track_caller]
fn published_names(site: &Site) -> Vec<String> {
    let mut names: Vec<String> = published(site)
        .iter()
        .map(|page| page["source"].as_str().unwrap().into())
        .collect();
    names.sort();
    names
}

const HEXO: [(&str, &str); 11] = [
    ("_config.yml", "title: 博客\n"),
    ("README.md", "# 博客\n"),
    ("scaffolds/post.md", "---\ntitle: {{ title }}\n---\n"),
    ("themes/next/README.md", "# NexT\n"),
    (
        "source/tags/index.md",
        "---\ntitle: 标签\ntype: tags\n---\n",
    ),
    ("source/images/架构 图.png", "diagram"),
    ("source/images/unused.png", "unused"),
    ("source/_posts/disk/df.png", "df"),
    (
        "source/_posts/old.md",
        "---\ntitle: 上一次 [P1]\n---\n正文。\n",
    ),
    (
        "source/_drafts/next.md",
        "---\ntitle: 未完成\n---\n正文。\n",
    ),
    (
        "source/_posts/disk.md",
        "title: 磁盘写满\ndate: 2021-08-31 14:13:00\n---\n\
         {% asset_img df.png 500 磁盘 用量 %} ![](/images/架构%20图.png)\n\
         {% post_link old %}、[旧文](/2020/01/02/old/)、{% link 手册 https://example.com/a true %}\n\
         {% note warning no-icon %}\n先备份。\n{% endnote %}\n\
         {% codeblock 清理 lang:sh %}\n    rm `ls`\n```\n{% endcodeblock %}\n\
         {% raw %}{% post_link old %}{% endraw %} `{% post_link old %}` {% bilibili 42 %}\n",
    ),
];

#[test]
fn values_that_would_stop_a_build_are_kept_under_other_keys() {
    let (site, run) = imported(&[
        (
            "a.md",
            "---\ntitle: Error: disk full\ndate: 03/04/2021\nstatus: publish # from WordPress\nlang: de\nkind: page\n\
             symtom: slow\nauthor: ops\nauthors: [db]\nversion: 1.20\n---\nText.\n",
        ),
        (
            "b.md",
            "---\ntitle: [Bug] it's \"down\"\ndate:\nroot_cause: A full disk\n---\nText.\n",
        ),
    ]);
    assert_eq!(
        site.read("content/a.md"),
        "---\ntitle: 'Error: disk full'\noriginal_date: 03/04/2021\noriginal_status: publish # from WordPress\n\
         original_lang: de\noriginal_kind: page\noriginal_symtom: slow\nauthor: ops\noriginal_authors: [db]\nversion: 1.20\n\
         # To fill in: date, component, symptom, cause, fix\n---\nText.\n"
    );
    assert!(
        run.stdout.contains("original_status: 1 file\n      a.md"),
        "{}",
        run.stdout
    );
    let page = published(&site)
        .into_iter()
        .find(|page| page["source"] == "b.md")
        .unwrap();
    assert_eq!(
        json!([page["title"], page["cause"]["summary"]]),
        json!(["[Bug] it's \"down\"", "A full disk"])
    );
}

#[test]
fn front_matter_is_written_from_the_path_and_holds_no_guess() {
    let text = "# 導入障害\n\n## 事象\n\n起動しない。\n\n## 暫定対応\n\n切り戻した。\n";
    let (site, run) = imported(&[("2021-08-31-a.md", text)]);

    let header = "---\n# Inferred by zenrei import:\ntitle: 導入障害\ndate: 2021-08-31\nlang: ja\n\
                  # To fill in: component, cause\n---\n";
    assert_eq!(
        site.read("content/2021-08-31-a.md"),
        format!("{header}{text}")
    );
    assert!(
        run.stdout
            .contains("  cause: 1 file\n      2021-08-31-a.md\n"),
        "{}",
        run.stdout
    );
    assert_eq!(published(&site)[0]["fix"]["workaround"], "切り戻した。");
}

#[test]
fn a_second_run_changes_nothing_and_an_edit_survives_it() {
    let (site, _) = imported(&HEXO);
    site.write("content/old.md", "edited");
    let (source, content) = (site.files("../old"), site.files("content"));
    let run = site.run(&["import", "../old"]).exits(1);
    assert!(
        run.stdout.contains("(2 already there)") && run.stderr.contains("      old.md\n"),
        "{}",
        run.stdout
    );
    assert_eq!(
        (site.files("../old"), site.files("content")),
        (source, content)
    );
}

#[test]
fn an_image_whose_name_is_taken_gets_another() {
    let site = with_source(&[("a.md", "![](x.png)"), ("x.png", "theirs")]);
    site.write("content/x.png", "ours");
    site.run(&["import", "../old"]).exits(0);
    let copy = body(&site, "a.md")
        .replace("![](", "content/")
        .replace(')', "");
    assert_eq!(
        [site.read("content/x.png"), site.read(&copy)],
        ["ours", "theirs"]
    );
}

#[test]
fn nothing_outside_the_source_is_copied() {
    let site = with_source(&[
        ("a.md", "![](../outside/x.png) ![](link/x.png) [e](.env)"),
        (".env", "KEY=1"),
    ]);
    site.write("../outside/x.png", "private");
    site.write("../outside/b.md", "private");
    // Windows lets only some users make symbolic links.
    #[cfg(unix)]
    std::os::unix::fs::symlink(site.path("../outside"), site.path("../old/link")).unwrap();
    site.run(&["import", "../old"]).exits(0);
    assert_eq!(names(&site), ["a.md"]);
}

#[test]
fn a_site_inside_the_source_is_refused() {
    let site = with_source(&[("a.md", "Text.")]);
    for dir in ["../old", "../old/new/site", "missing/../../old"] {
        assert!(
            site.run(&["import", "../old", dir])
                .exits(1)
                .stderr
                .contains("one inside the other")
        );
    }
    assert_eq!(site.files("../old").len(), 1);
}

#[test]
fn other_encodings_are_read_once_they_are_named() {
    for (label, encoding, text) in [
        ("gbk", encoding_rs::GBK, "磁盘写满了。\n"),
        ("big5", encoding_rs::BIG5, "磁碟寫滿了。\n"),
        ("shift_jis", encoding_rs::SHIFT_JIS, "表示できない。\n"),
    ] {
        let site = with_source(&[("new.md", text)]);
        site.write(
            "../old/old.md",
            encoding.encode(&text.replace('\n', "\r\n")).0,
        );
        let refusal = site.run(&["import", "../old", "../other"]).exits(1).stderr;
        assert!(
            refusal.contains("--encoding") && refusal.contains("old.md"),
            "{refusal}"
        );
        site.run(&["import", "../old", "--encoding", label])
            .exits(0);
        assert_eq!([body(&site, "old.md"), body(&site, "new.md")], [text, text]);
    }
    Site::with(&[])
        .run(&["import", ".", "--encoding", "klingon"])
        .exits(2);
}

#[test]
fn the_report_is_short_and_holds_no_credential() {
    let site = with_source(&[(
        "a.md",
        "---\npassword: hunter2\n---\n原因：mysql://root:s3cr3tpw@db/x 写错了。\n",
    )]);
    (0..60).for_each(|number| {
        site.write(
            &format!("../old/{number}.md"),
            format!("{{% tag{number} %}}"),
        )
    });
    let run = site.run(&["import", "../old"]).exits(0);
    assert!(
        run.stdout.lines().count() < 70 && run.stdout.contains("credentials"),
        "{}",
        run.stdout
    );
    assert!(!run.stdout.contains("hunter2") && !run.stdout.contains("s3cr3tpw"));
    assert_eq!(site.read("content/a.md").matches("s3cr3tpw").count(), 1);
}
