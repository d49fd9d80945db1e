//! Word files.

use super::{body, published};
use crate::fixture::Site;

const STYLES: &str = r#"<styles>
    <style styleId="1"><name val="heading 1"/></style>
    <style styleId="a3"><name val="Title"/></style>
    <style styleId="a4"><name val="Source Code"/></style>
    <style styleId="a5"><name val="Private"/><rPr><vanish/></rPr></style>
    <style styleId="a6"><name val="List Bullet 2"/>
        <pPr><numPr><numId val="2"/></numPr></pPr></style>
    <style styleId="a7"><name val="List Bullet 3"/>
        <pPr><numPr><numId val="2"/></numPr></pPr></style>
</styles>"#;

const NUMBERING: &str = r#"<numbering>
    <abstractNum abstractNumId="1">
        <lvl ilvl="0"><lvlText val="%1."/></lvl><lvl ilvl="1"><numFmt val="bullet"/></lvl>
    </abstractNum>
    <abstractNum abstractNumId="2"><lvl ilvl="0"><numFmt val="bullet"/></lvl></abstractNum>
    <num numId="1"><abstractNumId val="1"/></num><num numId="2"><abstractNumId val="2"/></num>
</numbering>"#;

const RELATIONSHIPS: &str = r#"<Relationships>
    <Relationship Id="r1" Type="a/hyperlink" Target="https://example.com/a" TargetMode="External"/>
</Relationships>"#;

fn with_word_file(content: &str) -> Site {
    let document = format!("<document><body>{content}</body></document>");
    let file = super::zipped(&[
        ("word/document.xml", document.as_bytes()),
        ("word/styles.xml", STYLES.as_bytes()),
        ("word/numbering.xml", NUMBERING.as_bytes()),
        ("word/_rels/document.xml.rels", RELATIONSHIPS.as_bytes()),
    ]);

    let site = Site::with(&[]);
    site.write("../old/a.docx", file);
    site
}

fn paragraph(style: &str, text: &str) -> String {
    format!(r#"<p><pPr><pStyle val="{style}"/></pPr><r><t>{text}</t></r></p>"#)
}

/// Cells are parted by `|`. One may start with `>` for each further column that it covers, or with
/// `v` if it is merged down. `^` continues the cell above.
fn table(rows: &[&str]) -> String {
    let mut xml = String::from("<tbl>");
    for row in rows {
        xml += "<tr>";
        for cell in row.split('|') {
            let columns = cell.matches('>').count() + 1;
            let merge = match cell.chars().next() {
                Some('v') => r#"<vMerge val="restart"/>"#,
                Some('^') => "<vMerge/>",
                _ => "",
            };
            let text = paragraph("", cell.trim_start_matches(['>', 'v', '^']));
            xml += &format!(r#"<tc><tcPr><gridSpan val="{columns}"/>{merge}</tcPr>{text}</tc>"#);
        }
        xml += "</tr>";
    }
    xml + "</tbl>"
}

#[track_caller]
fn imported(content: &[String]) -> Site {
    let site = with_word_file(&content.concat());
    site.run(&["import", "../old"]).exits(0);
    site
}

#[test]
fn a_form_with_rows_of_full_width_becomes_lines_and_sections() {
    let trace = "java.lang.IllegalStateException: closed\nat a.Pool.get(Pool.java:1)\n\
        at a.Main.run(Main.java:2)";
    let form = table(&[
        ">>>基本信息",
        "故障名称|缓存主从切换|故障编号|GZ-01",
        "报告日期|2024年7月9日|发生时间|2024年7月1日",
        ">>>原因分析",
        &format!(">>>哨兵误判。\n{trace}"),
        "v处理过程|时间|操作|人员",
        "^|10:05|告警|张三",
        "解决方案|>>调大超时",
    ]);
    let site = imported(&[paragraph("a3", "生产故障报告"), form]);

    let expected = [
        "## 基本信息\n\n故障名称：缓存主从切换\n\n故障编号：GZ-01",
        "报告日期：2024年7月9日\n\n发生时间：2024年7月1日",
        &format!("## 原因分析\n\n哨兵误判。\n\n```\n{trace}\n```"),
        "## 处理过程\n\n| 时间 | 操作 | 人员 |\n|---|---|---|\n| 10:05 | 告警 | 张三 |",
        "## 解决方案\n\n调大超时",
    ];
    assert_eq!(body(&site, "a.md").trim(), expected.join("\n\n"));
    assert_eq!(published(&site)[0]["title"], "缓存主从切换");
}

#[test]
fn a_label_that_is_merged_down_heads_those_beside_it() {
    let site = imported(&[table(&[
        "件名|>決済の停止",
        "v原\n因|直接原因|接続の枯渇",
        "^|根本原因|close漏れ",
        "発生日時|>2024年3月4日",
        "承認|>山田",
    ])]);

    let expected = [
        "件名：決済の停止\n\n発生日時：2024年3月4日",
        "## 原因\n\n### 直接原因\n\n接続の枯渇\n\n### 根本原因\n\nclose漏れ",
        "## 承認\n\n山田",
    ];
    assert_eq!(body(&site, "a.md").trim(), expected.join("\n\n"));
}

#[test]
fn a_table_of_data_stays_one_though_its_cells_are_merged() {
    let rows = [
        "区分|内容|担当",
        "v暫定対応|再起動|山田",
        "^|増設|佐藤",
        "恒久対応|>未定",
    ];
    let text = body(&imported(&[table(&rows)]), "a.md");
    assert!(text.contains("| 暫定対応 | 増設 | 佐藤 |"), "{text}");
}

#[test]
fn a_row_that_holds_a_table_keeps_the_names_of_its_columns() {
    let outer = table(&[
        "改进项|负责人|期限",
        "监控|v张三|四月",
        "压测|^|五月",
        "演练|李四|*",
    ]);
    let nested = outer.replace(&paragraph("", "*"), &table(&["a|b", "c|d"]));
    let text = body(&imported(&[nested]), "a.md");
    assert!(
        text.contains("**负责人**\n\n李四\n\n**期限**\n\n| a | b |"),
        "{text}"
    );
}

#[test]
fn the_date_is_the_incidents_and_not_the_letters() {
    let lines = [
        "2024年3月10日",
        "株式会社ABC 御中",
        "1. 発生日時",
        "2024年3月4日 14:05",
    ];
    let text = imported(&lines.map(|line| paragraph("", line))).read("content/a.md");
    assert!(text.contains("date: 2024-03-04"), "{text}");
}

#[test]
fn lists_nest_by_their_levels_and_by_their_styles() {
    let item = |level: usize, text: &str| {
        let list = format!(r#"<numPr><ilvl val="{level}"/><numId val="1"/></numPr>"#);
        format!("<p><pPr>{list}</pPr><r><t>{text}</t></r></p>")
    };
    let site = imported(&[
        item(0, "a"),
        item(1, "b"),
        item(0, "c"),
        paragraph("a6", "d"),
        paragraph("a7", "e"),
        paragraph("a6", "f"),
    ]);
    assert_eq!(
        body(&site, "a.md").trim(),
        "1. a\n   - b\n2. c\n   - d\n     - e\n   - f"
    );
}

#[test]
fn boxes_ruby_controls_links_and_powers_keep_their_meaning() {
    let content = r#"
        <p><r><t>本文</t><pict><txbxContent><p><r><t>枠内</t></r></p></txbxContent></pict></r></p>
        <p><r><ruby><rt><r><t>ふくそう</t></r></rt>
            <rubyBase><r><t>輻輳</t></r></rubyBase></ruby></r></p>
        <p><r><fldChar fldCharType="begin"><ffData><checkBox><checked/></checkBox></ffData>
            </fldChar><fldChar fldCharType="end"/><t>増設</t></r></p>
        <p><sdt><sdtContent><r><t>☐</t></r></sdtContent></sdt><r><t>監視</t></r></p>
        <sdt><sdtPr><showingPlcHdr/></sdtPr><sdtContent><p><r><t>入力</t></r></p></sdtContent></sdt>
        <p xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">
            <hyperlink r:id="r1"><r><t>グラフ</t></r></hyperlink></p>
        <p><r><t>10</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>6</t></r></p>"#;
    let expected = [
        "本文\n\n枠内",
        "輻輳(ふくそう)",
        "- [x] 増設\n- [ ] 監視",
        "[グラフ](https://example.com/a)",
        "10⁶",
    ];
    let site = imported(&[content.into()]);
    assert_eq!(body(&site, "a.md").trim(), expected.join("\n\n"));
}

#[test]
fn a_report_keeps_its_title_headings_and_code() {
    let content = [
        paragraph("a3", "订单服务超时"),
        paragraph("1", "故障现象"),
        paragraph("", "下单接口大量超时。"),
        paragraph("1", "解决方案"),
        paragraph("a4", "pool:"),
        paragraph("a4", "  size: 200"),
    ];
    let site = with_word_file(&content.concat());
    site.run(&["import", "../old"]).exits(0);

    let text = body(&site, "a.md");
    assert!(text.contains("## 故障现象\n"), "{text}");
    assert!(text.contains("```\npool:\n  size: 200\n```"), "{text}");
    assert_eq!(published(&site)[0]["title"], "订单服务超时");
}

#[test]
fn what_word_does_not_show_is_left_out() {
    let site = with_word_file(
        r#"<p><r><t>Shown</t></r>
            <del><r><delText>secret</delText></r></del>
            <moveFrom><r><t>secret</t></r></moveFrom>
            <r><rPr><vanish/></rPr><t>secret</t></r>
            <r><rPr><rStyle val="a5"/></rPr><t>secret</t></r>
            <fldSimple instr="FILENAME \p"><r><t>C:\secret\a.docx</t></r></fldSimple>
            <fldSimple instr='HYPERLINK "file:///C:/secret"'><r><t> text.</t></r></fldSimple></p>
        <tbl><tr><trPr><del/></trPr><tc><p><r><t>secret</t></r></p></tc></tr></tbl>"#,
    );
    site.run(&["import", "../old"]).exits(0);

    let text = site.read("content/a.md");
    assert!(
        text.contains("Shown text.") && !text.contains("secret"),
        "{text}"
    );
}

#[test]
fn a_file_that_cannot_be_read_says_what_to_do() {
    let site = with_word_file(&("<sdt>".repeat(5000) + &"</sdt>".repeat(5000)));
    site.write("../old/b.docx", b"\xD0\xCF\x11\xE0");
    site.write("../old/c.docx", b"PK\x03\x04");
    let mut locked = b"\xD0\xCF\x11\xE0".to_vec();
    locked.extend("EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes));
    site.write("../old/d.docx", locked);

    let run = site.run(&["import", "../old"]).exits(1);
    let said = run.stdout + &run.stderr;
    for advice in [
        "levels deep",
        "old .doc format",
        "Open and Repair",
        "a password",
    ] {
        assert!(said.contains(advice), "{said}");
    }
}
