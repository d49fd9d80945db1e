//! What a build reads from the text, where the front matter is silent.

use crate::fixture::Site;
use serde_json::{Value, json};

#[track_caller]
fn record_of(files: &[(&str, &str)]) -> Value {
    let site = Site::built(files);
    let records: Value = serde_json::from_str(&site.read("public/incidents.json")).unwrap();
    records[0].clone()
}

#[track_caller]
fn record(text: &str) -> Value {
    record_of(&[("content/a.md", text)])
}

/// Symptom, cause, fix and workaround.
#[track_caller]
fn findings(text: &str) -> Value {
    let page = record(text);
    json!([
        page["symptom"]["summary"],
        page["cause"]["summary"],
        page["fix"]["summary"],
        page["fix"]["workaround"]
    ])
}

#[track_caller]
fn fix(text: &str) -> String {
    findings(text)[2].as_str().unwrap_or_default().into()
}

#[track_caller]
fn assert_fix(text: &str, wanted: &str, unwanted: &str) {
    let fix = fix(text);
    assert!(fix.contains(wanted) && !fix.contains(unwanted), "{fix}");
}

#[test]
fn an_excerpt_has_no_dangling_lead_in_or_bare_sub_heading() {
    let text = "## 现象\n\n日志如下：\n\n```\nERROR: disk full\n```\n\n\
                ## 原因\n\n如下图：\n\n![图](https://example.com/a.png)\n\n\
                ## 解决方法\n\n### 方法一\n\n- 清理日志\n- 扩容\n\n### 临时措施\n\n重启。\n";
    assert_eq!(
        findings(text),
        json!([
            "日志如下： `ERROR: disk full`",
            null,
            "清理日志；扩容",
            "重启。"
        ])
    );
}

#[test]
fn a_summary_gives_what_it_states_and_not_what_it_guesses() {
    let found = findings(
        "## Summary\n\nLogins failed. We thought it was caused by DNS. \
         It was caused by a full disk. It was fixed by adding space.\n\n## Timeline\n\nNoon.\n",
    );
    assert_eq!(
        json!([found[1], found[2]]),
        json!([
            "It was caused by a full disk.",
            "It was fixed by adding space."
        ])
    );
}

#[test]
fn the_fix_is_found_in_prose_and_under_a_heading_that_names_the_action() {
    let prose = "# 导出失败\n\n昨天线上导出突然报错。查看日志发现临时目录写满了。\
                 解决方法是把临时目录改到数据盘，之后恢复正常。\n\n欢迎关注。\n";
    assert_fix(prose, "把临时目录改到数据盘", "欢迎关注");

    let heading = "# CSS が更新されない\n\n先日から CSS を変更しても反映されなくなりました。\n\n\
                   ## EnableSendfile を無効にする\n\n```\nEnableSendfile Off\n```\n\n\
                   これで解決しました。\n";
    assert_fix(heading, "EnableSendfile Off", "先日から");
}

#[test]
fn a_failed_attempt_is_never_the_fix() {
    let attempts = [
        "先重启了网关，但是没有效果。",
        "先重启了网关。还是没有恢复成功。",
        "网关を再起動しましたが、解決しなかった。",
        "先嘗試重啟网关，沒有效果。",
        "有人建议重启网关，被否了。",
        "### 方案一：扩容网关\n\n把网关从 12 台加到 48 台。等了十分钟。试了，没有效果。\n\n### 方案二",
        "~~直接重启网关。~~",
        "### 不采用：重启网关\n\n重启网关即可解决。\n\n### 最终方案",
        "![重启网关即可解决](https://example.com/a.png)",
    ];
    for attempt in attempts {
        let text = format!("# 库存故障\n\n## 解决方案\n\n{attempt}\n\n拆分大事务后恢复正常。\n");
        assert_fix(&text, "拆分大事务", "网关");
    }
}

#[test]
fn a_table_of_contents_is_no_section() {
    let text = "---\ntitle: 起動障害\n---\n\n- 現象\n- 解決方法\n- 最後に\n\n\
                ## 現象\n\n起動しない。\n\n## 解決方法\n\nキャッシュを削除する。\n\n\
                ## 最後に\n\n以上です。\n";
    assert_eq!(fix(text), "キャッシュを削除する。");
}

#[test]
fn a_placeholder_or_a_blog_s_own_lines_are_not_quoted() {
    let text = "# 库存故障\n\n## 现象\n\n阅读量 2.8k\n\n{{< figure src=\"a.png\" >}}\n\n\
                下单失败。\n\n## 原因\n\nTBD\n\n## 解决方案\n\n（待补充）\n";
    assert_eq!(findings(text), json!(["下单失败。", null, null, null]));
}

#[test]
fn a_placeholder_may_have_a_remark() {
    for placeholder in ["暂无，待补充。", "未定（来週検討）", "TBD (ask storage)"] {
        assert_eq!(
            fix(&format!("## 解决方案\n\n{placeholder}\n")),
            "",
            "{placeholder}"
        );
    }
}

#[test]
fn each_sentence_of_a_short_account_goes_to_its_own_finding() {
    assert_eq!(
        findings(
            "# 积压\n\n消费积压告警。原因是下游接口没有超时。给客户端加了 `timeout=2s` 后解决。\n"
        ),
        json!([
            "消费积压告警。",
            "原因是下游接口没有超时。",
            "给客户端加了 `timeout=2s` 后解决。",
            null
        ])
    );
}

#[test]
fn neither_facts_nor_the_symptom_are_taken_for_a_cause() {
    let text = "# ログイン障害\n\n重要度: P2\n担当: 佐藤\n発生日時: 2025年5月10日 22:10\n\n\
                ## 概要\n\nログインできなくなった。\n";
    assert_eq!(
        findings(text),
        json!(["ログインできなくなった。", null, null, null])
    );
}

#[test]
fn a_period_may_cross_midnight_and_a_status_has_many_words() {
    let page = record("# 障害\n\n- 発生日時: 2025/5/10 23:10 〜 00:40\n- 状態: 復旧済み\n");
    assert_eq!(
        json!([page["duration_minutes"], page["status"]]),
        json!([90, "resolved"])
    );
}

#[test]
fn commands_keep_their_lines() {
    let text = "## 临时措施\n\n```\nkubectl scale deploy/a --replicas=9\nkubectl get pods\n```\n";
    assert_eq!(
        findings(text)[3],
        "`kubectl scale deploy/a --replicas=9\nkubectl get pods`"
    );
}

#[test]
fn a_stated_fix_does_not_hide_the_workaround_s_section() {
    let text = "---\nfix: 改为异步\n---\n\n## 临时措施\n\n关闭风控开关。\n";
    assert_eq!(
        findings(text),
        json!([null, null, "改为异步", "关闭风控开关。"])
    );
}

#[test]
fn what_is_not_about_one_fault_has_no_findings() {
    let texts = [
        "## Summary\n\nHow to install.\n",
        "术语如下。\n\n- 解决方案\n- 模型\n- 基类\n",
        "# 常见问题\n\n## 连不上\n\n解决方法：开端口。\n\n\
         ## 很慢\n\n原因：没有索引。\n\n解决方法：加索引。\n",
    ];
    for text in texts {
        assert_eq!(findings(text), json!([null, null, null, null]), "{text}");
    }
}

#[test]
fn a_site_adds_the_words_of_its_own_template() {
    let page = record_of(&[
        (
            "phrases/headings.toml",
            "[workaround]\nnames = [\"灭火\"]\n",
        ),
        ("phrases/facts.toml", "[names]\nseverity = [\"火势\"]\n"),
        (
            "content/a.md",
            "# 甲\n\n火势：P2\n\n## 灭火\n\n摘掉三号机。\n",
        ),
    ]);
    assert_eq!(page["fix"]["workaround"], "摘掉三号机。");
    assert_eq!(page["severity"], "P2");
}

#[test]
fn a_mistake_in_a_site_s_phrases_names_its_file() {
    let site = Site::with(&[
        ("phrases/headings.toml", "[fixx]\nnames = [\"灭火\"]\n"),
        ("content/a.md", "Text.\n"),
    ]);
    let run = site.run(&["build"]).exits(1);
    assert!(
        run.stderr.contains("phrases/headings.toml"),
        "{}",
        run.stderr
    );
}

#[test]
fn facts_are_read_from_a_table_or_from_labelled_lines() {
    let tops = [
        "| 项目 | 内容 |\n|---|---|\n| 故障等级 | P1 |\n| 开始时间 | 2025-03-04 10:00 |\n\
         | 恢复时间 | 2025-03-04 10:40 |\n| 影响服务 | orders |\n| 解决方案 | 缩短事务 |",
        "| 故障等级 | P1（核心） |\n|---|---|\n| 故障时间 | 2025-03-04 10:00 ～ 10:40 |\n\
         | 影响服务 | orders |\n| 解决方案 | 缩短事务 |",
        "- **重大度**：P1\n- **発生日時**：2025年3月4日 10:00頃\n- **復旧日時**：10:40\n\
         - **対象サービス**：orders\n- **恒久対応**：缩短事务",
        "Severity: P1\nStart time: March 4, 2025 10:00 AM\nResolved: March 4, 2025 10:40 AM\n\
         Service: orders\nResolution: 缩短事务",
    ];
    for top in tops {
        let page = record(&format!("# 库存故障\n\n{top}\n"));
        let keys = ["severity", "duration_minutes", "components"];
        assert_eq!(
            json!([keys.map(|key| &page[key]), page["fix"]["summary"]]),
            json!([["P1", 40, ["orders"]], "缩短事务"]),
            "{top}"
        );
    }
}

#[test]
fn front_matter_wins_and_a_fact_that_does_not_fit_is_passed_over() {
    let page =
        record("---\nseverity: P3\n---\n\n- 故障等级：P1\n- 开始时间：周二下午\n- 状态：看情况\n");
    assert_eq!(
        json!([page["severity"], page["date"], page["status"]]),
        json!(["P3", null, null])
    );
}

#[test]
fn a_month_is_a_date() {
    for month in ["2022-09", "2022/9", "2022年9月"] {
        let page = record(&format!("---\ndate: {month}\n---\n\nText.\n"));
        assert_eq!(page["date"], "2022-09", "{month}");
    }
}

#[test]
fn a_label_may_be_spaced_out_and_a_grade_is_no_symptom() {
    let text = "- Impact: minor\n\n## 原　因\n\n接続プールの上限が小さすぎた。\n";
    assert_eq!(
        findings(text),
        json!([null, "接続プールの上限が小さすぎた。", null, null])
    );
}

#[test]
fn of_a_form_s_boxes_the_ticked_one_counts() {
    for (boxes, expected) in [
        ("□P0 ■P1 □P2", json!("P1")),
        ("☐ P0 ☐ P1 ☒ P2", json!("P2")),
        ("□P0 □P1 □P2", json!(null)),
    ] {
        let text = format!("# 下单超时\n\n故障等级：{boxes}\n");
        assert_eq!(record(&text)["severity"], expected, "{boxes}");
    }
}
