//! Word files.

use super::{body, published};
use crate::fixture::Site;

const STYLES: &str = r#"<styles>
    <style styleId="1"><name val="heading 1"/></style>
    <style styleId="a3"><name val="Title"/></style>
    <style styleId="a4"><name val="Source Code"/></style>
    <style styleId="a5"><name val="Private"/><rPr><vanish/></rPr></style>
</styles>"#;

fn with_word_file(content: &str) -> Site {
    let document = format!("<document><body>{content}</body></document>");
    let file = super::zipped(&[
        ("word/document.xml", document.as_bytes()),
        ("word/styles.xml", STYLES.as_bytes()),
    ]);

    let site = Site::with(&[]);
    site.write("../old/a.docx", file);
    site
}

fn paragraph(style: &str, text: &str) -> String {
    format!(r#"<p><pPr><pStyle val="{style}"/></pPr><r><t>{text}</t></r></p>"#)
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

    let run = site.run(&["import", "../old"]).exits(1);
    let said = run.stdout + &run.stderr;
    for advice in ["levels deep", "old .doc format", "Open and Repair"] {
        assert!(said.contains(advice), "{said}");
    }
}
