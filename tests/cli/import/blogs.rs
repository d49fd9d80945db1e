//! Each generator's posts, with their images, links and tags.

use super::{HEXO, body, imported, names, published, published_names, with_source};
use serde_json::json;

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
