//! `zenrei review --apply`, with JSON lines and with tables.

use crate::fixture::{Run, Site};

const CRASH: &str = "---\ntitle: \"=宕机, 又一次\"\ndate: 2025-03-04\ntags: [1.20]\n---\n\n\
                     ## 现象\n\n导出结束时进程退出。\n\n## 解决方案\n\n改由智能指针持有批次。\n";

fn site() -> Site {
    Site::with(&[
        ("content/a.md", CRASH),
        (
            "content/2024-01-02-b.md",
            "# 遅延\n\n重大度: P1\n\n## 原因\n\n索引がなかった。\n",
        ),
        (
            "content/c.md",
            "---\ndate: 2022-09\nresolved: 2022-09-03 14:13:20 +09:00\n---\n",
        ),
    ])
}

fn apply(site: &Site, answers: &str) -> Run {
    site.pipe(answers, &["review", "--apply", "-"])
}

#[track_caller]
fn assert_changes_nothing(site: &Site, answers: &str) {
    let before = site.files("content");
    let run = apply(site, answers).exits(0);
    assert!(
        run.stderr.starts_with("Changed 0 write-ups"),
        "{}",
        run.stderr
    );
    assert_eq!(site.files("content"), before);
}

fn export(site: &Site) -> String {
    site.build();
    site.read("public/incidents.csv")
}

#[test]
fn suggestions_are_not_answers() {
    let site = site();
    assert_changes_nothing(&site, &site.run(&["review", "--export"]).exits(0).stdout);

    let line = r#"{"source": "a.md", "suggestions": {"fix": ["x"]}, "component": ["mysql"]}"#;
    apply(&site, line).exits(0);
    assert_eq!(
        site.read("content/a.md"),
        CRASH.replace("]\n", "]\ncomponent: [mysql]\n")
    );
    assert_changes_nothing(&site, line);
}

#[test]
fn every_problem_is_reported_and_nothing_is_written() {
    let site = site();
    site.write("outside.md", "text\n");
    let before = site.files("");
    let answers = r#"{"source": "a.md", "kind": "note"}

{"source": "c.md", "componnet": "x", "fix": {"kind": "cod"}, "fix_kind": "code"}
{"source": "../outside.md", "kind": "note"}
{"source": "2024-01-02-b"}
{"source": "content/a.md"}
{"kind": "note"}
{"source": "#;

    let errors = apply(&site, answers).exits(1).stderr;
    for part in [
        "error: standard input:3: c.md: unknown key `componnet`; did you mean `component`?",
        r#":3: c.md: unknown key `fix_kind`; write "fix": {"kind": …}"#,
        ":3: c.md: unknown kind of fix `cod`; did you mean `code`?",
        ":4: ../outside.md: this path may lead out of content/",
        ":5: 2024-01-02-b: there is no such write-up; did you mean `2024-01-02-b.md`?",
        ":6: content/a.md: this write-up is already on line 1",
        ":7: this line has no `source`",
        ":8: this is not a JSON object",
        "8 problems. Nothing was changed.",
    ] {
        assert!(errors.contains(part), "{errors}");
    }
    assert_eq!(site.files(""), before);
}

#[test]
fn an_array_of_answers_gets_one_error() {
    let answers = "[\n  {\n    \"source\": \"a.md\",\n    \"kind\": \"note\"\n  }\n]\n";
    let errors = apply(&site(), answers).exits(1).stderr;
    assert!(errors.contains(":1: this is an array"), "{errors}");
    assert!(errors.contains("1 problem."), "{errors}");
}

#[test]
fn an_untouched_table_changes_nothing_however_it_is_saved() {
    let site = site();
    let table = export(&site);
    assert_changes_nothing(&site, &table);

    for (day, month, time) in [
        ("2025/3/4", "2022/9/1", "2022/9/3 14:13"),
        ("3/4/2025", "Sep-22", "9/3/2022 2:13 PM"),
        ("04.03.2025", "01.09.2022", "03.09.2022 14:13"),
        ("45720", "44805", ""),
    ] {
        let saved = table
            .replace("2022-09-03T14:13:20+09:00", time)
            .replace("2025-03-04", day)
            .replace("2022-09", month)
            .replace("1.20", "1.2")
            .replace(",incident,", ",Incident,")
            .replace("'=", "=");
        assert_changes_nothing(&site, &saved);
    }
}

#[test]
fn only_the_cells_that_were_changed_are_stated() {
    let site = site();
    let table = export(&site).replace("导出结束时进程退出。", "'-1 退出");
    apply(&site, &table).exits(0);
    assert_eq!(
        site.read("content/a.md"),
        CRASH.replace("]\n", "]\nsymptom: \"-1 退出\"\n")
    );

    // The table still has the excerpt that this replaces.
    apply(&site, r#"{"source": "a.md", "fix": "升级"}"#).exits(0);
    assert_changes_nothing(&site, &table);
}

#[test]
fn a_table_may_have_a_title_few_columns_and_any_delimiter() {
    for delimiter in [";", "\t"] {
        let site = site();
        let table = "台账||\r\n\r\nSource|Components|fix_kind|date|tags\r\n||||\r\n\
                     a.md|db, web|回滚|2025/3/5|\r\n";
        apply(&site, &table.replace('|', delimiter)).exits(0);
        let stated = "03-05\ntags: [1.20]\ncomponent: [db, web]\nfix:\n  kind: 回滚\n";
        assert_eq!(
            site.read("content/a.md"),
            CRASH.replace("03-04\ntags: [1.20]\n", stated)
        );
    }
}

#[test]
fn a_damaged_table_is_refused_with_the_cause() {
    let site = site();
    for (table, cause) in [
        (
            "source,fix_knd\n",
            ":1: unknown column `fix_knd`; did you mean `fix_kind`?",
        ),
        ("source,tags,tag\n", ":1: duplicate column"),
        ("file,tags\n", "no `source` column"),
        (
            "source,date\n\n\na.md,5/6/2025\n",
            ":4: a.md: `5/6/2025` is ambiguous",
        ),
        ("source,tags\na.md,b,c\n", ":2: a.md: cell 3 has no heading"),
        (
            "source,tags\na.md,\"b\nc.md,d\n",
            ":2: a quotation mark is never closed",
        ),
        ("source,title\na.md,#NAME?\n", "spreadsheet's error"),
        ("source,title\na.md,\"'=??, ???\"\n", "lost in saving"),
    ] {
        let errors = apply(&site, table).exits(1).stderr;
        assert!(errors.contains(cause), "{errors}");
    }

    site.write("gbk.csv", b"source,title\na.md,\xe5\xb4\xbb\xfa\n");
    let errors = site.run(&["review", "--apply", "gbk.csv"]).exits(1).stderr;
    assert!(
        errors.contains("gbk.csv:2: the file is not UTF-8, and may be GBK"),
        "{errors}"
    );
    assert_eq!(site.read("content/a.md"), CRASH);
}

#[test]
fn an_answer_may_not_give_check_a_new_problem() {
    let site = site();
    site.write("zenrei.toml", "required = [\"tags\"]\n");
    site.write("content/a.ja.md", "---\nseverity: P1\n---\n落ちた。\n");
    let before = site.files("content");
    for (change, cause) in [
        (r#""resolved": "2020-01-01""#, "is before `date`"),
        (r#""tags": null"#, "`tags` is missing"),
        (r#""recurrence_of": "gone.md""#, "gone.md"),
        (r#""severity": "P2""#, "severity"),
    ] {
        let errors = apply(&site, &format!(r#"{{"source": "a.md", {change}}}"#))
            .exits(1)
            .stderr;
        assert!(
            errors.contains(":1: a.md: ") && errors.contains(cause),
            "{errors}"
        );
        assert_eq!(site.files("content"), before);
    }

    // `c.md` lacked its tags before.
    let together = r#"{"source": "a.md", "severity": "P2", "recurrence_of": "c.md"}
{"source": "a.ja.md", "severity": "P2"}
{"source": "c.md", "severity": "P3"}"#;
    apply(&site, together).exits(0);
}

#[test]
fn other_rows_show_that_a_day_and_month_were_swapped() {
    let site = site();
    let others = "source,date\n2024-01-02-b.md,1/2/2024\nc.md,9/1/2022\n";
    assert_changes_nothing(&site, &format!("{others}a.md,3/4/2025\n"));

    let errors = apply(&site, &format!("{others}a.md,4/3/2025\n"))
        .exits(1)
        .stderr;
    assert!(
        errors.contains(":4: a.md: `4/3/2025` has its day and month"),
        "{errors}"
    );
    assert!(errors.contains("1 problem."), "{errors}");
}

#[test]
fn a_note_needs_no_component() {
    let site = Site::with(&[
        ("zenrei.toml", "required = [\"date\", \"component\"]\n"),
        ("content/a.md", CRASH),
    ]);
    site.run(&["check"]).exits(1);

    apply(&site, r#"{"source": "a.md", "kind": "note"}"#).exits(0);
    site.run(&["check"]).exits(0);
    assert_eq!(site.run(&["review", "--export"]).exits(0).stdout, "");
}

#[test]
fn a_tag_that_starts_like_a_key_is_text() {
    for tags in [
        "\n  - severity::P1\n  - status:done\n  - component：mysql",
        "\n- severity::P1\n- status:done\n- component：mysql",
        " [\n  severity::P1,\n  status:done,\n  component：mysql\n  ]",
    ] {
        let text = format!("---\ntitle: 宕机\ntags:{tags}\n---\n");
        let site = Site::with(&[("content/a.md", &text)]);
        apply(&site, r#"{"source": "a.md", "severity": "P2"}"#).exits(0);

        let table = export(&site);
        assert!(
            table.contains("severity::P1, status:done, component"),
            "{table}"
        );
    }
}
