//! An alert as the query.

use crate::fixture::Site;
use serde_json::json;

fn site() -> Site {
    let incident = |facts: &str, text: &str| format!("---\n{facts}\n---\n\n{text}\n");
    Site::built(&[
        (
            "zenrei.toml",
            "[components.orders]\naliases = ['order-api']\n[components.billing]\n",
        ),
        (
            "content/named.md",
            &incident(
                "title: 配置写错\nalerts: [KubePodCrashLooping, 下单成功率 低]\nfix: 回滚",
                "启动即退出。",
            ),
        ),
        (
            "content/about.md",
            &incident(
                "title: KubePodCrashLooping 的含义\nsymptom: Pod is crash looping",
                "KubePodCrashLooping KubePodCrashLooping",
            ),
        ),
        (
            "content/billing.md",
            &incident("title: 连接池耗尽\ncomponent: billing", "连接池耗尽。"),
        ),
        (
            "content/orders.md",
            &incident("title: 连接池耗尽\ncomponent: orders", "连接池耗尽。"),
        ),
        (
            "content/keys.md",
            &incident(
                "title: Alertmanager",
                "status firing labels annotations startsAt receiver",
            ),
        ),
    ])
}

fn payload(name: &str, job: &str, summary: &str) -> String {
    let alert = json!({
        "status": "firing",
        "labels": { "alertname": name, "job": job, "instance": "192.0.2.7:9100" },
        "annotations": { "summary": summary },
        "startsAt": "2025-03-04T10:00:00Z",
    });
    json!({ "receiver": "on-call", "alerts": [alert] }).to_string()
}

#[test]
fn the_incident_that_names_an_alert_is_its_precedent() {
    let site = site();
    for query in [
        "KubePodCrashLooping",
        "kubepodcrashlooping",
        "下单成功率低",
        "alertname=KubePodCrashLooping",
        "what fixed KubePodCrashLooping last time?",
        "[FIRING:3] KubePodCrashLooping (shop critical)",
        &payload("KubePodCrashLooping", "kubelet", "Pod is crash looping"),
    ] {
        let answer = site.search(query);
        assert_eq!(answer["hits"][0]["source"], "named.md", "{query}");
        assert_eq!(answer["verdict"], "strong", "{query}");
    }
}

#[test]
fn the_alert_s_service_decides_between_like_incidents() {
    let site = site();
    for (job, expected) in [
        ("order-api", "orders.md"),
        ("prod-billing-02", "billing.md"),
    ] {
        let answer = site.search(&payload("PoolFull", job, "连接池耗尽"));
        assert_eq!(answer["hits"][0]["source"], expected, "{job}");
    }
}

#[test]
fn an_unrelated_alert_is_not_found_by_its_keys_or_its_service() {
    let text = payload("ClockSkew", "order-api", "NTP is unreachable");
    let answer = site().search(&text);
    assert_eq!(answer["verdict"], "none");
    assert_eq!(answer["hits"], json!([]));
}

#[test]
fn the_answer_says_what_was_understood() {
    let site = site();
    let text = payload("PoolFull", "order-api", "连接池耗尽");
    let understood = "PoolFull 连接池耗尽 (order-api)";

    assert_eq!(site.search(&text)["alert"], understood);
    assert_eq!(site.search("连接池耗尽")["alert"], json!(null));
    let printed = site.pipe(&text, &["search"]).exits(0).stdout;
    assert!(
        printed.contains(&format!("Read as an alert: {understood}")),
        "{printed}"
    );
}
