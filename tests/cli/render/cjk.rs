//! Chinese and Japanese, right by default.

use super::{Pages, assert_renders, fragments, inside};

#[test]
fn bold_works_beside_cjk_punctuation() {
    assert_renders(&[
        (
            "**根因：**配置被旧版本覆盖。",
            "<p><strong>根因：</strong>配置被旧版本覆盖。</p>",
        ),
        (
            "これは**「重要」**です",
            "<p>これは<strong>「重要」</strong>です</p>",
        ),
        (
            "调大**`max_conn`**即可",
            "<p>调大<strong><code>max_conn</code></strong>即可</p>",
        ),
        (
            "** 注意: **仅限主库",
            "<p><strong> 注意: </strong>仅限主库</p>",
        ),
        ("~~作废。~~改为", "<p><del>作废。</del>改为</p>"),
        ("`**注意：**这里`", "<p><code>**注意：**这里</code></p>"),
    ]);
}

#[test]
fn a_line_break_between_cjk_characters_is_no_space() {
    let pages = Pages::titled([
        "凌晨把流量切换到备用机房之后，主从延\n迟恢复正常。The dashboards say Redis is\nback.",
    ]);
    assert_eq!(
        pages.prose(0),
        "<p>凌晨把流量切换到备用机房之后，主从延迟恢复正常。The dashboards say Redis is\nback.</p>"
    );
    assert_eq!(pages.0.find("\"延迟\""), ["0.md"]);
}

#[test]
fn a_bare_url_stops_where_the_sentence_goes_on() {
    let cases = [
        ("见", "https://example.com/a?b=1", "，然后重启"),
        ("", "https://example.com/pull/1", "を参照"),
        ("（", "https://example.com/a_(b)", "）"),
        ("(see ", "http://example.com/a", ")."),
    ];
    let texts = cases.map(|(before, url, after)| {
        (
            format!("{before}{url}{after}"),
            format!(r#"<p>{before}<a href="{url}">{url}</a>{after}</p>"#),
        )
    });
    assert_renders(&texts.each_ref().map(|(text, html)| (&**text, &**html)));
}

#[test]
fn anchors_are_readable_and_in_nfc_and_links_reach_them() {
    let pages = Pages::titled([
        "## 再発防止策\n\n[ここ](#再発防止策)",
        "## テ\u{3099}ータヘ\u{3099}ース\n\n[戻る](#データベース)",
        "## 手順 {#steps}\n\n[上](#steps)",
    ]);
    for (index, anchor) in ["再発防止策", "データベース", "steps"]
        .into_iter()
        .enumerate()
    {
        assert!(
            pages
                .prose(index)
                .starts_with(&format!(r#"<h2 id="{anchor}">"#))
        );
        assert_eq!(fragments(&pages.prose(index)), [anchor]);
    }
    pages.0.run(&["check"]).exits(0);
}

#[test]
fn each_entry_of_the_outline_reaches_its_own_heading() {
    let page = Pages::titled(["## 影响\n\n甲\n\n##\n\n## 时间线\n\n乙\n\n## 影响\n\n丙"]).page(0);
    let anchors = fragments(inside(&page, "nav", r#"class="outline""#));
    assert_eq!(anchors, ["影响", "时间线", "影响-1"]);
    let places: Vec<_> = anchors
        .iter()
        .map(|anchor| page.find(&format!(r#"<h2 id="{anchor}">"#)).unwrap())
        .collect();
    assert!(places.is_sorted());
}

#[test]
fn a_chinese_page_keeps_its_language_on_a_japanese_site() {
    let pages = Pages::of([
        "---\ntitle: 骨干线路过载\ndate: 2025-03-04\nlang: zh-Hans\nsymptom: 见正文\n---\n\n直接原因是骨干线路过载。\n",
    ]);
    pages.0.write("zenrei.toml", "languages = [\"ja\"]\n");
    pages.0.build();
    assert!(pages.page(0).contains(r#"<html lang="zh-Hans""#));
    let home = pages.0.read("public/index.html");
    assert!(home.contains(r#"<html lang="ja""#));
    for text in ["骨干线路过载", "见正文"] {
        let last_language = home
            .split_once(text)
            .unwrap()
            .0
            .rsplit_once("lang=\"")
            .unwrap()
            .1;
        assert!(
            last_language.starts_with("zh-Hans") && !last_language.contains("</"),
            "{text}: {last_language}"
        );
    }
    assert_eq!(pages.0.search("骨干")["hits"][0]["lang"], "zh-Hans");
}
