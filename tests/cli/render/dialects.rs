//! What other editors take for markup, or for text.

use super::blocks::callout;
use super::{Pages, assert_renders, assert_shown_as_typed, inside, visible};
use crate::fixture::Site;

#[test]
fn patterns_for_names_keep_their_stars() {
    assert_shown_as_typed(&[
        "清理 *.tmp 和 cache-* 之后",
        "rm *.gz old_* now",
        "匹配 app-*，web-*，以及 a.*和b.*",
        "rm -rf /tmp/*cache* 之后",
        "find . -name *tmp* -delete",
        "KEYS *session* 很慢",
        "字段 _id 和 type_ 冲突",
    ]);
    assert_renders(&[(
        "*Done.* *注意:* _Redis 集群_ non-*blocking*",
        "<p><em>Done.</em> <em>注意:</em> <em>Redis 集群</em> non-<em>blocking</em></p>",
    )]);
}

#[test]
fn a_windows_path_keeps_its_backslashes() {
    assert_shown_as_typed(&[
        r"打开 \\nas01\backup\_old\.snapshots 失败",
        r"D:\_work\.cache 和 %APPDATA%\.tool",
        r"C:\Program Files (x86)\_setup\#1",
        r"C:\logs\*.log 和 C:\dumps\*",
        r"C:\backup\(old)\a.txt 和 C:\data\[2025]\x",
        r"C:\Users\<name>\.ssh",
        "C:\\temp\\\n是空的",
    ]);
    assert_renders(&[
        (r"\*a\* max\_conn 1\.", "<p>*a* max_conn 1.</p>"),
        (r"C:\\temp\\my\_dir", r"<p>C:\temp\my_dir</p>"),
        (
            r"`C:\a\_b` **C:\a\**",
            r"<p><code>C:\a\_b</code> <strong>C:\a\</strong></p>",
        ),
    ]);
}

#[test]
fn a_pipe_in_backticks_stays_in_its_cell() {
    let cases = [
        (
            "| a | b |\n|-|-|\n| `ps | wc` | 多 |",
            "<td><code>ps | wc</code></td><td>多</td>",
        ),
        (
            "a | b\n-|-\n``x || `y` z`` | 多",
            "<td><code>x || `y` z</code></td><td>多</td>",
        ),
        (
            "> | `a|b` | c |\n> |-|-|",
            "<th><code>a|b</code></th><th>c</th>",
        ),
        (
            "| a | b |\n|-|-|\n| `x\\|y|z` | 多 |",
            "<td><code>x|y|z</code></td><td>多</td>",
        ),
        ("| a | b |\n|-|-|\n| ` | ` |", "<td>`</td><td>`</td>"),
    ];
    let pages = Pages::titled(cases.map(|case| case.0));
    for (index, (_, cells)) in cases.into_iter().enumerate() {
        let html = pages.prose(index).replace('\n', "");
        assert!(html.contains(cells), "{html}");
    }
}

#[test]
fn a_heading_needs_no_space_after_its_hashes() {
    let pages = Pages::titled(["前言\n##经过\n甲\n\n###　細部\n\n乙"]);
    let html = pages.prose(0);
    assert!(html.contains(r#"<h2 id="经过">经过"#), "{html}");
    assert!(html.contains(r#"<h3 id="細部">細部"#), "{html}");

    assert_shown_as_typed(&["#运维 #123", "##[error]exit 1", "#######七个"]);
    let pages = Pages::titled(["```\n##注释\n[TOC]\n!!! note\n    甲\n```"]);
    assert_eq!(
        visible(&pages.prose(0)),
        "##注释\n[TOC]\n!!! note\n    甲\n"
    );
}

#[test]
fn the_mark_for_a_table_of_contents_is_dropped() {
    assert_renders(&[
        ("[TOC]\n\n甲", "<p>甲</p>"),
        ("甲\n[[_TOC_]]\n乙", "<p>甲</p><p>乙</p>"),
        ("[:contents]\n\n甲", "<p>甲</p>"),
        ("写 [TOC] 即可", "<p>写 [TOC] 即可</p>"),
    ]);
    let page = Pages::of(["[toc]\n# 磁盘写满\n\n正文。\n"]).page(0);
    assert_eq!(visible(inside(&page, "h1", "")), "磁盘写满");
}

#[test]
fn admonitions_of_mkdocs_become_callouts() {
    let nested = format!("<p>甲</p>{}", callout("tip", "提示", "<p>乙</p>"));
    assert_renders(&[
        (
            "!!! danger \"先备份\"\n\n    **甲**\n\n    - 乙\n\n丙",
            &(callout(
                "caution",
                "先备份",
                "<p><strong>甲</strong></p><ul><li>乙</li></ul>",
            ) + "<p>丙</p>"),
        ),
        (
            "!!! tip\n\t甲\n\n\t!!! hint\n\t\t乙",
            &callout("tip", "提示", &nested),
        ),
        (
            "???+ note \"日志\"\n    甲",
            "<details><summary>日志</summary><p>甲</p></details>",
        ),
        (
            "1. 甲\n\n    !!! tip\n        乙\n\n2. 丙",
            &format!("<ol><li>{nested}</li><li><p>丙</p></li></ol>"),
        ),
        ("!!! do not restart", "<p>!!! do not restart</p>"),
    ]);
}

#[test]
fn callouts_of_obsidian_lose_their_marks() {
    assert_renders(&[
        ("> [!hint]\n> 甲", &callout("tip", "提示", "<p>甲</p>")),
        (
            "> [!done]+ 已验证\n> 甲",
            &callout("tip", "提示", "<p>已验证<br>甲</p>"),
        ),
        (
            "> \\[!hint] 甲",
            "<blockquote><p>[!hint] 甲</p></blockquote>",
        ),
    ]);
}

#[test]
fn remarks_stay_private_in_every_dialect() {
    let pages = Pages::titled([
        "!!! note\n\n    甲 <!-- secret\n\n    secret -->\n\n    <div hidden>secret</div>",
        "!!! note \"甲 <span hidden>secret</span> <!-- secret -->\"\n    乙",
        "<!--\n!!! note\n    secret\n\n##secret\n-->\n甲",
        "| a | b |\n|-|-|\n| `a | b` <!-- secret `c` | secret --> | 甲 |",
        "| a | b |\n|-|-|\n| ` | <!-- secret --> ` | 甲 |",
        "##甲 <!-- secret -->\n\n> [!bug]- 乙 <span hidden>secret</span>",
    ]);
    for index in 0..6 {
        let page = pages.page(index);
        assert!(page.contains('甲') && !page.contains("secret"), "{page}");
    }
}

#[test]
fn a_problem_below_an_admonition_names_its_own_line() {
    let text = "!!! note\n    甲\n\n    乙\n\n    <!-- 主库 --> 从库 -->\n";
    let site = Site::with(&[("content/a.md", text)]);
    let message = site.run(&["build"]).exits(1).stderr;
    assert!(message.contains("a.md:6:5"), "{message}");
}

#[test]
fn code_does_not_decide_the_language() {
    let log = "connection refused while reading the upstream response\n".repeat(40);
    let frames = "\tat com.example.orders.Repository.save(Repository.java:12)\n".repeat(40);
    let cases = [
        (format!("重启后恢复。\n\n```\n{log}```\n"), "zh-Hans"),
        (
            format!("重启后恢复。\n\njava.lang.Error: closed\n{frames}"),
            "zh-Hans",
        ),
        (
            "再起動で直った。\n\n```\n// 连接数据库失败时重试，这里没有设置超时\n```\n".into(),
            "ja",
        ),
        (
            "The import failed on `订单编号`.\n\n    错误：连接超时\n".into(),
            "en",
        ),
    ];
    let pages = Pages::of(cases.iter().map(|case| &case.0));
    for (index, (text, language)) in cases.iter().enumerate() {
        let root = format!(r#"<html lang="{language}""#);
        assert!(pages.page(index).contains(&root), "{text}");
    }
}

#[test]
fn pasted_output_loses_only_the_escapes_of_an_exporter() {
    let python = "Traceback (most recent call last):\n  File \"FILE\", line 2, in run\nOSError: 5";
    let java = "java.lang.Error: x\nat a.Cache\\$Node.load\\_all(Cache.java:7)\nat a.B.c(B.java:1)";
    let cases = [
        (python.replace("FILE", r"\<sync\_db\>"), "\"<sync_db>\""),
        (
            python.replace("FILE", r"C:\app\_db.py"),
            r#""C:\app\_db.py""#,
        ),
        (java.into(), "at a.Cache$Node.load_all("),
    ];
    let pages = Pages::titled(cases.iter().map(|case| case.0.as_str()));
    for (index, (_, shown)) in cases.iter().enumerate() {
        let trace = visible(inside(&pages.prose(index), "div", r#"class="trace""#));
        assert!(trace.contains(shown), "{trace}");
    }
}

#[test]
fn a_text_attachment_names_its_own_encoding() {
    let site = Site::built(&[
        (
            "content/a.md",
            "[甲](a.log) [戊](e.csv) [乙](b.txt) [丙](c.txt) [丁](d.sh)\n",
        ),
        ("content/a.log", "连接超时\n"),
        ("content/b.txt", "\u{feff}连接超时\n"),
        ("content/e.csv", "时间,错误\n"),
        ("content/c.txt", "timeout\n"),
        ("content/d.sh", "#!/bin/sh\n# 重启\n"),
    ]);
    let published = |name: &str| site.read(&format!("public/incidents/{name}"));
    assert_eq!(published("a.log"), "\u{feff}连接超时\n");
    assert_eq!(published("b.txt"), "\u{feff}连接超时\n");
    assert_eq!(published("e.csv"), "\u{feff}时间,错误\n");
    assert_eq!(published("c.txt"), "timeout\n");
    assert_eq!(published("d.sh"), "#!/bin/sh\n# 重启\n");
}
