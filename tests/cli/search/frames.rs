//! Pasted stack traces.

use super::site_of;
use crate::dice::Dice;
use crate::fixture::Site;
use serde_json::{Value, json};
use std::fmt::Display;

fn trace(functions: &[impl Display], first_line: usize) -> String {
    let frames = functions
        .iter()
        .zip(first_line..)
        .map(|(function, line)| format!("\tat {function}(Source.java:{line})\n"));
    format!(
        "java.lang.IllegalStateException: failed\n{}",
        frames.collect::<String>()
    )
}

#[test]
fn a_pasted_trace_finds_the_page_that_shares_its_innermost_frames() {
    let framework = [
        "org.frame.Dispatcher.call",
        "org.frame.Filter.next",
        "org.frame.Server.handle",
    ];
    let own = [
        ["shop.Cart.total", "shop.Order.place"],
        ["shop.Order.total", "shop.Cart.place"],
        ["shop.Stock.take", "shop.Order.place"],
    ];
    let pages = own.map(|own| format!("```\n{}```", trace(&[&own[..], &framework].concat(), 10)));
    let site = site_of(&pages.each_ref().map(String::as_str));
    for (page, own) in own.iter().enumerate() {
        let pasted = trace(
            &[&own[..1], &["shop.Retry.wrap"], &own[1..], &framework[..2]].concat(),
            500,
        );
        let hit = &site.search(&pasted)["hits"][0];
        assert_eq!(hit["source"], format!("{page}.md"));
        assert_eq!(hit["frames"], json!([&own[..], &framework[..2]].concat()));
    }
}

/// A crash of one program: its few classes and verbs in some order, above one of two frameworks.
fn crash(dice: &mut Dice) -> Vec<String> {
    let classes = ["Cart", "Order", "Stock", "Price", "Coupon", "Ledger"];
    let verbs = ["load", "save", "check", "apply", "merge"];
    let mut frames: Vec<_> = (0..3 + dice.roll(4))
        .map(|_| format!("shop.{}.{}", dice.pick(&classes), dice.pick(&verbs)))
        .collect();
    let framework = dice.pick(&["org.web", "org.queue"]);
    frames.extend((0..12).map(|layer| format!("{framework}.Layer{layer}.invoke")));
    frames
}

/// The same crash a year later: a wrapper here and there, and either end cut off.
fn recurrence(mut frames: Vec<String>, dice: &mut Dice) -> Vec<String> {
    frames.drain(..dice.roll(2));
    frames.truncate(frames.len() - dice.roll(8));
    for _ in 0..dice.roll(3) {
        frames.insert(
            dice.roll(frames.len()),
            dice.pick(&["shop.Retry.wrap", "org.agent.Timer.time"])
                .into(),
        );
    }
    frames
}

/// How many queries have the page of their own number as the first result.
fn found_first(site: &Site, queries: impl Iterator<Item = String>) -> usize {
    let batch: String = queries
        .map(|text| format!("{}\n", json!({ "text": text })))
        .collect();
    let answers = site
        .pipe(&batch, &["search", "--batch", "--limit", "1"])
        .exits(0)
        .stdout;

    let mut count = 0;
    for (page, line) in answers.lines().enumerate() {
        let answer: Value = line.parse().unwrap();
        if answer["hits"][0]["source"] == format!("{page}.md") {
            count += 1;
        }
    }
    count
}

#[test]
fn frames_find_more_recurrences_than_the_same_words_do() {
    let mut dice = Dice(1);
    let crashes: Vec<_> = (0..200).map(|_| crash(&mut dice)).collect();
    let pages: Vec<_> = crashes
        .iter()
        .map(|frames| format!("```\n{}```", trace(frames, 10 + dice.roll(900))))
        .collect();
    let site = site_of(&pages.iter().map(String::as_str).collect::<Vec<_>>());
    let later: Vec<_> = crashes
        .into_iter()
        .map(|frames| recurrence(frames, &mut dice))
        .collect();

    let by_frames = found_first(&site, later.iter().map(|frames| trace(frames, 2000)));
    let by_words = found_first(&site, later.iter().map(|frames| frames.join(" ")));
    println!("first by frames: {by_frames} of 200; by words: {by_words}");
    assert!(by_frames > by_words, "{by_frames} against {by_words}");
}

#[test]
fn a_trace_that_shares_no_frame_says_so() {
    let site = site_of(&[&format!(
        "```\n{}```",
        trace(&["shop.Cart.total", "shop.Order.place"], 1)
    )]);
    let printed = site
        .pipe(
            &trace(&["bank.Vault.open", "bank.Teller.ask"], 1),
            &["search"],
        )
        .exits(0)
        .stdout;
    assert!(
        printed.contains("\nNo page shares a frame with this trace."),
        "{printed}"
    );
}

#[test]
fn a_trace_finds_the_page_that_only_tells_of_its_root_cause() {
    let site = site_of(&[
        "Traceback 里的 File 和 line 怎么看：most recent call last 是说最后一行最近。",
        "结算任务报 LedgerClosedError，重新打开账本后恢复。",
        "网关报 ServletException，重启后恢复。",
        "导出时报 QuotaExceededException，清理磁盘后恢复。",
    ]);

    let mut python = String::from("Traceback (most recent call last):\n");
    let mut java = String::from("javax.servlet.UnavailableException: request failed\n");
    for step in 0..12 {
        python += &format!("  File \"/srv/app/stage{step}.py\", line 4, in run{step}\n");
        java += &format!("\tat org.frame.Stage{step}.call(Stage.java:4)\n");
    }
    python += "billing.errors.LedgerClosedError: period 7 is closed\n";
    java += "Caused by: shop.QuotaExceededException: 9 GB\n\tat shop.Export.write(Export.java:8)\n";

    assert_eq!(site.find(&python)[0], "1.md");
    assert_eq!(site.find(&java)[0], "3.md");
}

#[test]
fn a_pasted_log_is_searched_by_its_errors() {
    let site = site_of(&[
        "GET /api/cart took 12ms with status 200, as the INFO lines of the access log show.",
        "`HikariPool-1 - Connection is not available, request timed out`，扩大连接池后恢复。",
        "Slow query on the cart table.",
    ]);
    let served = "2026-01-02 10:00:00 INFO GET /api/cart/7 status=200 took 12ms\n".repeat(30);
    let warning = "2026-01-02 10:00:01 WARN slow query on cart\n";
    let error = "2026-01-02 10:00:02 ERROR HikariPool-1 - Connection is not available\n";

    let answer = site.search(&format!("{served}{warning}{error}{served}"));
    assert_eq!(answer["hits"][0]["source"], "1.md");
    assert_eq!(answer["hits"][0]["complete"], true);
    assert_eq!(answer["alert"], Value::Null);
    assert_eq!(site.find(&format!("{served}{warning}"))[0], "2.md");
}
