use crate::{Alert, read};

#[track_caller]
fn alert(text: &str) -> Alert {
    read(text).alert.expect("an alert")
}

#[test]
fn every_form_of_one_alert_gives_the_same_words() {
    let json = r#"{"labels":{"alertname":"DiskFull","job":"orders","instance":"192.0.2.1:9100"},
        "annotations":{"summary":"\u78c1\u76d8\u5199\u6ee1"},"startsAt":"2025-03-04T10:00:00Z"}"#;
    let in_a_string = format!(r#"{{"MessageId":"7f3a-11","Message":{json:?}}}"#);

    for text in [
        json,
        &in_a_string,
        &format!("{json:?}"),
        &json.replace('"', "'"),
        &json[..json.find("startsAt").unwrap()],
        "alertName=DiskFull&service=orders&summary=%E7%A3%81%E7%9B%98%E5%86%99%E6%BB%A1&ts=17",
        "**告警名称**：DiskFull\n> 服务：orders\n> 描述：磁盘写满\n> 触发时间：2025-03-04 10:00",
        "【アラート名】DiskFull\n【サービス】orders\n【概要】\n磁盘写满\n【URL】https://example.com/1",
        r#"level=warn alertname=DiskFull job=orders msg="磁盘写满" id=9f3a2b71"#,
        r#"{"fields":[{"title":"Alert","value":"DiskFull"},{"title":"App","value":"orders"}],
            "text":"<!channel> <https://example.com/a?b=1&c=2|磁盘写满> :fire:"}"#,
    ] {
        let alert = alert(text);
        assert_eq!(alert.words, "DiskFull 磁盘写满", "{text}");
        assert_eq!(alert.names[0], "DiskFull", "{text}");
        assert_eq!(alert.services, ["orders"], "{text}");
    }
}

#[test]
fn addresses_ids_and_times_go_and_error_codes_stay() {
    let text = "[FIRING:2] prod-pay-api-7d9f4 returned 502 from db-1.example.com (192.0.2.7) \
                at 03:14:07, ORA-00600 x509, 93% https://example.com/a?b=1";
    assert_eq!(
        alert(text).words,
        "pay-api returned 502 from at ORA-00600 x509"
    );
}

#[test]
fn an_error_s_code_stays_under_any_of_its_keys() {
    for (text, words) in [
        (
            r#"{"msg":"oops","error":{"code":"E_LEDGER_4711"}}"#,
            "oops E_LEDGER_4711",
        ),
        (r#"{"msg":"oops","error_code":1213}"#, "oops 1213"),
        ("level=error msg=oops code=4711", "oops 4711"),
        (
            "alertname: Foo\nerror: SQLSTATE 40P01 then -235",
            "Foo SQLSTATE 40P01 then -235",
        ),
    ] {
        assert_eq!(alert(text).words, words);
    }
}

#[test]
fn what_is_resolved_or_routine_counts_only_if_there_is_nothing_else() {
    let resolved = r#"{"status":"resolved","labels":{"alertname":"DiskFull"}}"#;
    let firing = r#"{"status":"firing","labels":{"alertname":"FanStuck"}}"#;
    assert_eq!(
        alert(&format!(r#"{{"alerts":[{resolved},{firing}]}}"#)).words,
        "FanStuck"
    );
    assert_eq!(alert(resolved).words, "DiskFull");

    for log in [
        "{\"level\":\"info\",\"msg\":\"started\"}\n{\"level\":\"error\",\"msg\":\"deadlock\"}",
        "level=info msg=started\nlevel=error msg=deadlock",
    ] {
        assert_eq!(alert(log).words, "deadlock");
    }
}

#[test]
fn an_error_s_text_is_no_name() {
    assert_eq!(
        alert(r#"{"error":"timeout","msg":"kernel hung"}"#).names,
        [""; 0]
    );
}

#[test]
fn a_title_may_hold_the_name() {
    let names = alert("[FIRING:1] High error rate (orders critical)").names;
    assert!(names.contains(&"High error rate".into()), "{names:?}");
}

#[test]
fn a_host_s_name_may_hold_a_component_s() {
    let names = alert("Problem: disk is full\nHost: doris-fe-02").component_names();
    assert_eq!(names, ["doris-fe-02", "doris", "fe", "doris-fe"]);
}

#[test]
fn frames_as_objects_are_named_as_in_a_printed_trace() {
    let printed = "Traceback (most recent call last):\n  File \"/app/jobs.py\", line 3, in run\n  \
                   File \"/app/bank.py\", line 9, in submit\nOSError: closed";
    let objects = r#"{"exception":{"values":[{"type":"OSError","stacktrace":{"frames":[
        {"filename":"jobs.py","function":"run"},{"filename":"bank.py","function":"submit"}]}}]}}"#;
    assert_eq!(read(objects).stacks, read(printed).stacks);
    assert_eq!(read(objects).stacks[0].len(), 2);
}

#[test]
fn words_logs_and_traces_are_no_alerts() {
    for text in [
        "component:doris severity:P1 timeout",
        "Error: disk full",
        "a=1 b=2 崩溃",
        "2025-03-04 10:00:00 ERROR pool exhausted\n2025-03-04 10:00:01 WARN retrying",
        "java.lang.Error: closed\n\tat a.B.c(B.java:1)\nCaused by: java.io.IOException: reset",
        "下单超时，怎么办？\n原因：不清楚",
        r#"{"id": 7, "count": 3}"#,
    ] {
        assert_eq!(read(text).alert, None, "{text}");
    }
}

#[test]
fn no_part_of_a_payload_and_no_depth_makes_it_panic() {
    let text =
        r#"[info]【告警】<b>磁盘</b> \[a\](b) {"text":"k=\"值\" \u78c","frames":[{"a":[:]}]} ![x"#;
    for (start, _) in text.char_indices() {
        for (end, _) in text[start..].char_indices() {
            read(&format!("\n.{}\n.", &text[start..start + end]));
        }
    }
    assert_eq!(read(&r#"{"a":["#.repeat(100_000)).alert, None);
}

#[test]
fn a_null_and_a_colour_code_are_no_words() {
    let text = r#"{"alertname":"X1","summary":"\u001b[31mDisk full\u001b[0m","description":null}"#;
    let words = read(text).alert.unwrap().words;
    assert!(
        words.contains("Disk full") && !words.contains("null"),
        "{words}"
    );
}
