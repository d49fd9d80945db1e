//! `zenrei import`. Each test's source is `../old`, beside the site.

mod archives;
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
fn a_hexo_blog_comes_with_its_images_links_and_tags() {
    let (site, run) = imported(&HEXO);
    assert_eq!(
        names(&site),
        [
            "_drafts/next.md",
            "disk.md",
            "disk/df.png",
            "images/架构 图.png",
            "old.md"
        ]
    );
    assert_eq!(
        body(&site, "disk.md"),
        "![磁盘 用量](disk/df.png) ![](images/架构%20图.png)\n\
         [上一次 \\[P1\\]](old.md)、[旧文](old.md)、[手册](https://example.com/a)\n\
         :::warning\n先备份。\n:::\n\
         清理\n````sh\n    rm `ls`\n```\n````\n\
         {% post_link old %} `{% post_link old %}` {% bilibili 42 %}\n"
    );
    assert!(
        run.stdout
            .starts_with("Imported 3 write-ups and 2 attachments from Hexo"),
        "{}",
        run.stdout
    );
    assert!(
        run.stdout
            .contains("outside the blog's posts: 1 file\n      README.md"),
        "{}",
        run.stdout
    );
    assert!(
        run.stdout.contains("bilibili: 1 file\n      disk.md"),
        "{}",
        run.stdout
    );
    site.run(&["check"]).exits(0);
    assert_eq!(published_names(&site), ["disk.md", "old.md"]);
}

#[test]
fn a_blogs_folder_of_posts_gives_the_same_posts_as_its_root() {
    let (whole, _) = imported(&HEXO);
    let site = with_source(&HEXO);
    site.run(&["import", "../old/source/_posts"]).exits(0);
    let mut expected = whole.files("content");
    expected.remove("_drafts/next.md");
    assert_eq!(site.files("content"), expected);
}

#[test]
fn a_hugo_site_keeps_its_bundles_and_static_files() {
    let (site, _) = imported(&[
        ("hugo.toml", ""),
        ("archetypes/default.md", "+++\ndraft = true\n+++\n"),
        ("static/files/gc.log", "log"),
        ("content/posts/_index.md", "---\ntitle: Posts\n---\n"),
        (
            "content/posts/first.md",
            "{\n  \"title\": \"First\"\n}\n## Why\nA leak.\n",
        ),
        ("content/posts/oom/heap.png", "heap"),
        (
            "content/posts/oom/index.md",
            "+++\ntitle = \"OOM\" # short\ndate = 2022-03-04T05:06:07+09:00\ncategories = [\"jvm\"]\n+++\n\
             {{< figure src=\"heap.png\" alt=\"Heap\" caption=\"After an hour\" >}}\n\n\
             [Before]({{< relref \"first.md#why\" >}}), [log](/files/gc.log), {{< gist ops 1a2b >}}\n\n\
             1. Run:\n   {{< highlight go \"linenos=table\" >}}\nrun()\n{{< /highlight >}}\n\n\
             {{% notice tip %}}Look.{{% /notice %}}\n\n`{{</* ref \"x\" */>}}`\n",
        ),
    ]);
    assert_eq!(
        body(&site, "posts/oom/index.md"),
        "![Heap](heap.png)\\\nAfter an hour\n\n\
         [Before](../first.md#why), [log](../../files/gc.log), <https://gist.github.com/ops/1a2b>\n\n\
         1. Run:\n   ```go\n   run()\n   ```\n\n:::tip\nLook.\n:::\n\n`{{< ref \"x\" >}}`\n"
    );
    assert!(
        site.read("content/posts/oom/index.md")
            .contains("\n# short\n")
    );
    site.run(&["check"]).exits(0);
    let pages = published(&site);
    assert_eq!(
        json!([pages[0]["date"], pages[0]["tags"]]),
        json!(["2022-03-04T05:06:07+09:00", ["jvm"]])
    );
    assert_eq!(json!([pages.len(), pages[1]["title"]]), json!([2, "First"]));
}

#[test]
fn a_jekyll_site_loses_its_liquid_and_keeps_its_comments_hidden() {
    let (site, _) = imported(&[
        ("_config.yml", "baseurl: /blog\n"),
        ("_site/copy.md", "generated"),
        ("assets/a.png", "a"),
        (
            "_posts/2020-01-02-first.md",
            "---\ntitle: First\n---\nText.\n",
        ),
        (
            "_posts/2020-03-04-second.md",
            "---\ntitle: Second\ntags: redis cache\n---\n\
             ![a]({{ site.baseurl }}/assets/a.png){: width=\"50%\"} <img src=\"{{ '/assets/a.png' | relative_url }}\">\n\
             [1]({{ site.baseurl }}{% post_url 2020-01-02-first %}) [2]({% link _posts/2020-01-02-first.md %})\n\
             {% comment %}the vendor's fault{% endcomment %}\n\n\
             ```yaml\n{% raw %}\nname: {{ .Name }}\n{% endraw %}\n```\n",
        ),
    ]);
    assert_eq!(
        body(&site, "2020-03-04-second.md"),
        "![a](assets/a.png) <img src=\"assets/a.png\">\n[1](2020-01-02-first.md) [2](2020-01-02-first.md)\n\
         <!-- the vendor's fault -->\n\n```yaml\nname: {{ .Name }}\n```\n"
    );
    let pages = published(&site);
    assert_eq!(
        json!([pages.len(), pages[0]["date"], pages[0]["tags"]]),
        json!([2, "2020-03-04", ["redis", "cache"]])
    );
}

#[test]
fn zenn_and_qiita_articles_keep_their_topics_and_embeds() {
    let (zenn, _) = imported(&[
        ("package.json", r#"{"dependencies": {"zenn-cli": "*"}}"#),
        ("node_modules/zenn-cli/README.md", "# CLI"),
        ("images/a.png", "a"),
        ("books/paid/config.yaml", "published: true\nprice: 500\n"),
        ("books/paid/1.md", "本文。"),
        (
            "articles/a.md",
            "---\ntitle: 障害\ntopics: [aws]\n---\n@[card](https://example.com/)\n![図](/images/a.png =250x)\n",
        ),
    ]);
    assert_eq!(
        body(&zenn, "a.md"),
        "<https://example.com/>\n![図](images/a.png)\n"
    );
    assert_eq!(
        published(&zenn)
            .iter()
            .map(|page| &page["tags"])
            .collect::<Vec<_>>(),
        [&json!(["aws"])]
    );
    let (qiita, _) = imported(&[
        ("qiita.config.json", "{}"),
        ("public/a.md", "本文。"),
        ("public/.remote/1.md", "本文。"),
    ]);
    assert_eq!(names(&qiita), ["a.md"]);
}

#[test]
fn notes_keep_wiki_links_and_images_with_an_editors_paths() {
    let (site, _) = imported(&[
        (
            "ops/a.md",
            "见 [[b|上次]]，![[Shot 1.png|300]] ![](C:\\notes\\a.assets\\X.PNG) [[ -f x ]] [目录](./)。\n",
        ),
        ("ops/a.assets/x.png", "x"),
        ("files/Shot 1.png", "shot"),
        ("b.md", "正文。"),
    ]);
    assert_eq!(
        body(&site, "ops/a.md"),
        "见 [上次](../b.md)，![](../files/Shot%201.png) ![](a.assets/x.png) [[ -f x ]] [目录](./)。\n"
    );
    site.run(&["check"]).exits(0);
}

#[test]
fn links_in_an_admonition_are_rewritten_and_its_code_is_not() {
    let text = "!!! note \"先看\"\n\n    见 [[b|上次]] ![[shot.png]] `[[b]]`\n\n    \
                ```\n    [[b]]\n    ```\n\n正文。\n\n    [[b]]\n";
    let (site, _) = imported(&[
        ("ops/a.md", text),
        ("files/shot.png", "shot"),
        ("b.md", "正文。"),
    ]);

    let rewritten = "[上次](../b.md) ![](../files/shot.png)";
    assert_eq!(
        body(&site, "ops/a.md"),
        text.replace("[[b|上次]] ![[shot.png]]", rewritten)
    );
    assert_eq!(site.read("content/files/shot.png"), "shot");
}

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
