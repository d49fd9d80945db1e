//! The Markdown of Yuque, MkDocs and Docusaurus.

use super::{body, imported, names, published};

#[test]
fn yuque_s_colours_anchors_and_notes_on_images_go() {
    let font = |text: &str| format!(r#"<font style="color:rgb(64, 64, 64);">{text}</font>"#);
    let kept = format!("```html\n{}\n```\n", font("例"));
    let text = format!(
        "<a name=\"Ab3xY\"></a>\n## {}\n**{}****{}**`{}`**{}**后\n\n\
         ![](https://example.com/a.png#clientId=u1&originHeight=9&width=7)\n\n{kept}",
        font("原因"),
        font("磁盘"),
        font("写满"),
        font("df -h"),
        font(" "),
    );
    let (site, _) = imported(&[("a.md", &text)]);
    assert_eq!(
        body(&site, "a.md"),
        format!("## 原因\n**磁盘写满**`df -h` 后\n\n![](https://example.com/a.png)\n\n{kept}")
    );
}

#[test]
fn mdx_tabs_become_folds_and_other_components_are_reported() {
    let text = "import Tabs from '@theme/Tabs';\n\n# 甲\n\n<Tabs>\n\
                <TabItem value=\"a\" label=\"Linux\">\n\n重启\n\n</TabItem>\n</Tabs>\n\n\
                <FileBlock file=\"a.yaml\" showLineNumbers />\n\n`<Code />`\n";
    let (site, run) = imported(&[("docusaurus.config.js", ""), ("docs/a.mdx", text)]);
    assert!(
        run.stdout.contains("  <FileBlock>: 1 file"),
        "{}",
        run.stdout
    );
    assert!(!run.stdout.contains("<Code>"));

    site.build();
    let page = site.read("public/incidents/docs/a.html");
    assert!(page.contains("<summary>Linux</summary>"), "{page}");
    assert!(!page.contains("@theme") && !page.contains("TabItem"));
}

#[test]
fn mkdocs_pages_are_imported_and_those_that_it_left_out_are_drafts() {
    let settings = "site_url: !ENV [URL, 'https://example.com']\n\
                    exclude_docs: |\n  *.private.md  # anywhere\n  /wip/\n  !/wip/done.md\n\
                    draft_docs: next.md\n\
                    markdown_extensions:\n- pymdownx.emoji:\n    \
                    emoji_index: !!python/name:material.extensions.emoji.twemoji\n\
                    plugins:\n- search\n- exclude:\n    glob: [old/*]\n";
    let page = "---\ntitle: 甲\nhide: [navigation]\n---\n\
                === \"Linux\"\n\n    重启 :material-check:\n\n--8<-- \"b.md\"\n";
    let (site, run) = imported(&[
        ("mkdocs.yml", settings),
        ("README.md", "# The repository"),
        ("docs/a.md", page),
        ("docs/db/b.private.md", "# 乙"),
        ("docs/db/next.md", "# 丙"),
        ("docs/old/x/c.md", "# 丁"),
        ("docs/wip/d.md", "# 戊"),
        ("docs/wip/done.md", "# 己"),
    ]);
    assert!(run.stdout.contains("from MkDocs") && run.stdout.contains("--8<--: 1 file"));
    assert_eq!(names(&site).len(), 6);
    assert!(body(&site, "a.md").starts_with("??? note \"Linux\"\n\n    重启 \n"));

    let sources: Vec<_> = published(&site)
        .iter()
        .map(|page| page["source"].clone())
        .collect();
    assert_eq!(sources, ["a.md", "wip/done.md"], "{}", run.stdout);
}
