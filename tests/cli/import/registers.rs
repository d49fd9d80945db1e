//! Incident registers, as CSV and `.xlsx`.

use super::{body, imported, names, published, with_source, zipped};
use crate::fixture::Site;

const REGISTER: &str = "\u{feff}2025 年故障台账,,,,,,,,,\r\n,,,,,,,,,\r\n\
    编号,发生时间,恢复时间,故障等级,影响系统,故障现象,原因分类,根本原因,处理过程,解决方案\r\n\
    F-01,2025/3/4 23:10,00:40,P1（核心业务）,订单服务,下单超时,代码,连接池耗尽,\
    \"1. 重启\r\n2. 查看 <b>日志</b> *全部*\r\n# 完\",把连接池扩大到 200\r\n\
    ,,,,,,,,,\r\n3,,,,,,,,,\r\n";

#[test]
fn a_row_becomes_typed_front_matter_and_its_other_cells_stay_as_text() {
    let (site, _) = imported(&[("台账.csv", REGISTER)]);
    let name = "台账/f-01-下单超时.md";
    assert_eq!(names(&site), [name]);
    assert_eq!(
        site.read(&format!("content/{name}")),
        "---\ntitle: 下单超时\ndate: 2025-03-04T23:10:00\nresolved: 2025-03-05T00:40:00\n\
         severity: P1\ncomponent:\n- 订单服务\nsymptom: 下单超时\ncause: 连接池耗尽\n\
         fix: 把连接池扩大到 200\n# Inferred by zenrei import:\nlang: zh-Hans\n---\n\n\
         - 编号：F-01\n- 故障等级：P1（核心业务）\n- 原因分类：代码\n\n\
         ## 处理过程\n\n1. 重启\n2. 查看 \\<b>日志\\</b> \\*全部\\*\n\\# 完\n"
    );
    assert_eq!(published(&site)[0]["inferred"], serde_json::json!([]));
}

#[test]
fn a_register_that_has_grown_adds_only_its_new_rows() {
    let header = "Date;Title;Impact\n";
    let rows = "2025-03-04;Outage;minor\n2025-03-04;Outage;major\n";
    let (site, _) = imported(&[("a.csv", &format!("{header}{rows}"))]);

    site.write(
        "../old/a.csv",
        format!("{header}2025-04-01;Outage;minor\n{rows}"),
    );
    let run = site.run(&["import", "../old/a.csv"]).exits(0);
    assert!(
        run.stdout.starts_with("Imported 1 write-up"),
        "{}",
        run.stdout
    );
    assert_eq!(names(&site).len(), 3);
}

#[test]
fn a_row_that_is_marked_private_is_a_draft() {
    let (site, _) = imported(&[(
        "a.csv",
        "件名,事象,非公開\n甲,停止した,はい\n乙,遅延した,\n",
    )]);
    let incidents = published(&site);
    assert_eq!((incidents.len(), &incidents[0]["title"]), (1, &"乙".into()));
}

#[test]
fn excel_s_csv_in_shift_jis_is_refused_until_its_encoding_is_named() {
    let site = with_source(&[]);
    let (bytes, ..) = encoding_rs::SHIFT_JIS.encode("発生日,障害内容\n2025/3/4,ログイン不可\n");
    site.write("../old/a.csv", bytes);

    let run = site.run(&["import", "../old/a.csv"]).exits(1);
    assert!(run.stderr.contains("--encoding"), "{}", run.stderr);
    site.run(&["import", "../old/a.csv", "--encoding", "cp932"])
        .exits(0);
    assert_eq!(published(&site)[0]["symptom"]["summary"], "ログイン不可");
}

/// A cell that starts with `=` and a style's number is a date (1) or a time (2).
fn sheet(rows: &[&[&str]]) -> String {
    let mut xml = String::from("<worksheet><sheetData>");
    for (row, cells) in rows.iter().enumerate() {
        xml += &format!(r#"<row r="{}">"#, row + 1);
        for (column, text) in ('A'..).zip(*cells) {
            let place = format!("{column}{}", row + 1);
            xml += &match text.strip_prefix('=').and_then(|rest| rest.split_once(' ')) {
                Some((style, days)) => format!(r#"<c r="{place}" s="{style}"><v>{days}</v></c>"#),
                None => format!(r#"<c r="{place}" t="inlineStr"><is><t>{text}</t></is></c>"#),
            };
        }
        xml += "</row>";
    }
    xml + "</sheetData></worksheet>"
}

/// A site beside `表.xlsx`, which has this sheet and a hidden one.
fn with_workbook(shown: &str) -> Site {
    let hidden = sheet(&[&["件名", "原因"], &["quokka", "内緒"]]);
    let workbook = r#"<workbook xmlns:r="r"><sheets><sheet name="一覧" sheetId="1" r:id="a"/>
        <sheet name="裏" sheetId="2" state="hidden" r:id="b"/></sheets></workbook>"#;
    let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let root = format!(
        r#"<Relationships>
        <Relationship Id="w" Type="{kinds}/officeDocument" Target="xl/workbook.xml"/>
        </Relationships>"#
    );
    let relations = format!(
        r#"<Relationships>
        <Relationship Id="a" Type="{kinds}/worksheet" Target="worksheets/a.xml"/>
        <Relationship Id="b" Type="{kinds}/worksheet" Target="worksheets/b.xml"/>
        </Relationships>"#
    );
    let styles = r#"<styleSheet><cellXfs>
        <xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="20"/></cellXfs></styleSheet>"#;

    let site = Site::with(&[]);
    let file = zipped(&[
        ("_rels/.rels", root.as_bytes()),
        ("xl/workbook.xml", workbook.as_bytes()),
        ("xl/_rels/workbook.xml.rels", relations.as_bytes()),
        ("xl/styles.xml", styles.as_bytes()),
        ("xl/worksheets/a.xml", shown.as_bytes()),
        ("xl/worksheets/b.xml", hidden.as_bytes()),
    ]);
    site.write("../表.xlsx", file);
    site
}

#[test]
fn a_workbook_s_dates_and_two_row_header_are_read_and_its_hidden_sheet_is_not() {
    let site = with_workbook(&sheet(&[
        &["障害管理表"],
        &[],
        &[
            "No.",
            "障害内容",
            "発生",
            "",
            "復旧",
            "",
            "原因",
            "",
            "対応",
            "",
        ],
        &[
            "", "", "日付", "時刻", "日付", "時刻", "区分", "詳細", "暫定", "恒久",
        ],
        &[
            "1",
            "決済が失敗した",
            "=1 45720",
            "=2 0.4375",
            "=1 45721",
            "=2 0.5",
            "設定",
            "上限が低い",
            "再起動した",
            "上限を上げた",
        ],
    ]));
    let run = site.run(&["import", "../表.xlsx"]).exits(0);
    assert!(run.stdout.contains("a hidden sheet"), "{}", run.stdout);

    let name = "表/1-決済が失敗した.md";
    assert_eq!(names(&site), [name]);
    assert_eq!(body(&site, name), "\n- No.: 1\n- 原因区分：設定\n");
    let incident = &published(&site)[0];
    assert_eq!(incident["date"], "2025-03-04T10:30:00+00:00");
    assert_eq!(incident["resolved"], "2025-03-05T12:00:00+00:00");
    assert_eq!(incident["cause"]["summary"], "上限が低い");
    assert_eq!(incident["fix"]["workaround"], "再起動した");
    assert_eq!(incident["fix"]["summary"], "上限を上げた");
}

#[test]
fn a_merged_cell_holds_for_each_of_its_rows() {
    let merges = ["C2:C3", "A4:A5", "B4:B5"].map(|range| format!(r#"<mergeCell ref="{range}"/>"#));
    let rows = sheet(&[
        &["序号", "故障名称", "保密", "改进措施"],
        &["1", "甲", "是"],
        &["2", "乙"],
        &["3", "丙", "", "扩容"],
        &["", "", "", "增加告警"],
    ]);
    let end = format!("<mergeCells>{}</mergeCells></worksheet>", merges.concat());
    let site = with_workbook(&rows.replace("</worksheet>", &end));
    site.run(&["import", "../表.xlsx"]).exits(0);

    assert_eq!(names(&site).len(), 3);
    assert_eq!(published(&site).len(), 1);
    assert!(body(&site, "表/3-丙.md").contains("扩容\n增加告警"));
}

#[test]
fn a_formula_with_no_result_is_refused_and_one_with_an_empty_result_is_not() {
    for (cell, status) in [
        (r#"<c r="C2"><f>TRUE()</f><v></v></c>"#, 1),
        (r#"<c r="C2" t="str"><f>""</f><v></v></c>"#, 0),
    ] {
        let rows = sheet(&[&["件名", "事象", "非公開"], &["甲", "停止した"]]);
        let end = format!("{cell}</row></sheetData>");
        let site = with_workbook(&rows.replace("</row></sheetData>", &end));
        let run = site.run(&["import", "../表.xlsx"]).exits(status);
        assert_eq!(run.stderr.contains("never calculated"), status == 1);
    }
}

#[test]
fn ditto_marks_day_numbers_and_circles_are_read_and_a_total_is_no_incident() {
    let register =
        "発生日,件名,対象システム,公開\n45720,遅延した,決済,○\n同上,全停止,〃,可\n合計,2 件,,\n";
    let (site, run) = imported(&[("a.csv", register)]);
    assert!(run.stdout.contains("a row of totals"), "{}", run.stdout);

    let incidents = published(&site);
    assert_eq!(incidents.len(), 2);
    for incident in incidents {
        assert_eq!(incident["date"], "2025-03-04");
        assert_eq!(incident["components"][0], "決済");
        assert_eq!(incident["lang"], "ja");
    }
}

#[test]
fn a_quotation_mark_that_would_swallow_the_rows_below_is_an_error() {
    let site = with_source(&[("a.csv", "Date,Title\n2025-03-04,\"Disk\n2025-03-05,DNS\n")]);
    let run = site.run(&["import", "../old"]).exits(1);
    assert!(
        run.stderr.contains("line 2 is never closed"),
        "{}",
        run.stderr
    );
}

#[test]
fn a_cell_that_says_undecided_is_no_fix() {
    let (site, _) = imported(&[("a.csv", "件名,恒久対応\n停止した,未定\n")]);
    assert_eq!(
        published(&site)[0]["fix"]["summary"],
        serde_json::Value::Null
    );
    assert!(body(&site, "a/停止した.md").contains("恒久対応：未定"));
}

#[test]
fn a_date_that_could_be_either_is_reported_and_kept_as_text() {
    let site = with_source(&[("a.csv", "Date,Title\n4/2/2025,Disk\n")]);
    let report = site.run(&["import", "../old"]).exits(0).stdout;
    assert!(report.contains("under `Date` that is unclear"), "{report}");
    assert!(body(&site, "a/disk.md").contains("4/2/2025"));
}
