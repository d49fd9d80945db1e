//! Identifiers, error text, prefixes, typos and quotes.

use super::{complete, highlights, site_of, sorted};
use serde_json::json;

#[test]
fn the_spellings_of_a_name_meet() {
    let site = site_of(&[
        "`MemTracker` 析构",
        "`mem_tracker` 析构",
        "the mem tracker",
        "mem-tracker",
        "a tracker of other things",
    ]);
    for query in ["MemTracker", "mem_tracker", "mem tracker", "mem-tracker"] {
        assert_eq!(sorted(complete(&site, query)), [0, 1, 2, 3], "{query}");
    }
    assert_eq!(sorted(complete(&site, "memtracker")), [0, 1, 3]);
}

#[test]
fn a_name_is_found_whole_and_by_its_parts() {
    let site = site_of(&[
        "把 `worker_shutdown_timeout` 调大后恢复。",
        "ログに `java.net.SocketTimeoutException` が並んだ。",
        "`doris::RowBatch::reset()`",
    ]);
    let cases = [
        ("shutdown", 0, "shutdown"),
        ("worker_shutdown_timeout", 0, "worker_shutdown_timeout"),
        ("SocketTimeoutException", 1, "SocketTimeoutException"),
        (
            "java.net.SocketTimeoutException",
            1,
            "java.net.SocketTimeoutException",
        ),
        ("socket", 1, "Socket"),
        ("RowBatch::reset", 2, "RowBatch::reset"),
    ];
    for (query, page, marked) in cases {
        assert_eq!(complete(&site, query), [page], "{query}");
        assert_eq!(highlights(&site.search(query)["hits"][0]), [marked]);
    }
}

#[test]
fn versions_codes_and_language_names_stay_whole() {
    let site = site_of(&[
        "升级到 2.4 之后内存上涨。",
        "4 台升级到 12.4 和 2.40",
        "v2.4.1",
        "C++ 和 C#",
        "C 语言",
        "ORA-00600 E11000",
    ]);
    assert_eq!(
        [
            sorted(complete(&site, "2.4")),
            sorted(complete(&site, "v2.4"))
        ],
        [[0, 2], [0, 2]]
    );
    assert_eq!(complete(&site, "ora-006"), [5]);
    assert_eq!(highlights(&site.search("2.4")["hits"][0]), ["2.4"]);
    assert_eq!(
        [
            complete(&site, "c++"),
            complete(&site, "C#"),
            complete(&site, "c ")
        ],
        [[3], [3], [4]]
    );
    assert_eq!(
        [complete(&site, "ora-00600"), complete(&site, "e11000")],
        [[5], [5]]
    );
}

#[test]
fn the_last_word_may_be_unfinished() {
    let site = site_of(&["zookeeper session", "zoo", "code 5031"]);
    assert_eq!(complete(&site, "zoo"), [1, 0]);
    assert_eq!(complete(&site, "zoo "), [1]);
    assert_eq!(complete(&site, "session zook"), [0]);
    assert_eq!(site.find("503"), [""; 0]);
}

#[test]
fn a_piece_of_a_word_finds_it() {
    let site = site_of(&["coredns crashed", "the DNS failed", "other text"]);
    assert_eq!(complete(&site, "redn"), [0]);
    assert_eq!(
        [complete(&site, "dns"), complete(&site, "\"dns\"")],
        [[1, 0], [1, 0]]
    );
}

#[test]
fn a_typo_is_forgiven_and_shown_as_corrected() {
    let site = site_of(&["The zookeeper ensemble threw NullPointerException.", "cat"]);
    for (typed, found) in [
        ("zookeper", "zookeeper"),
        ("ensebmle", "ensemble"),
        ("NullPointerExeption", "nullpointerexception"),
    ] {
        let answer = site.search(typed);
        assert_eq!(
            answer["corrections"],
            json!([{ "typed": typed, "found": found }])
        );
        assert_eq!(highlights(&answer["hits"][0])[0].to_lowercase(), found);
    }
    assert_eq!(site.find("cot"), [""; 0]);
}

#[test]
fn a_log_line_with_new_times_ids_and_hosts_finds_its_page() {
    let site = site_of(&[
        "```\n2024-01-02 03:04:05.678 [pool-3-thread-7] WARN db-01 req=9f3a2b71c4 \
         \"lease renewal\" rejected: epoch is stale\n```",
        "```\n2026-11-30 22:41:17.001 [pool-9-thread-2] INFO db-77 req=77aa01fe90 started\n```",
    ]);
    let line = "2026-11-30 22:41:17.001 [pool-9-thread-2] WARN db-77 req=0c1d55e8aa \
        \"lease renewal\" rejected: epoch is stale status:500";
    assert_eq!(site.find(line)[0], "0.md");
}

#[test]
fn one_quoted_string_finds_only_pages_with_it() {
    let site = site_of(&[
        "Connection Refused by peer",
        "refused connection",
        "connection\n\nrefused",
        "连接被拒绝",
        "清理C盘空间",
        "C 和磁盘",
        "MySQL Server",
    ]);
    for (query, page) in [
        ("\"connection refused\"", "0.md"),
        ("“C盘”", "4.md"),
        ("「被拒」", "3.md"),
        ("\"mysql server\"", "6.md"),
    ] {
        assert_eq!(site.find(query), [page], "{query}");
    }
    assert!(
        site.find("peer \"refused connection\"")
            .contains(&"0.md".into())
    );
}

#[test]
fn no_input_is_a_syntax_error() {
    let site = site_of(&["alpha"]);
    for query in [
        "\"",
        "\"\"",
        "\"alpha",
        "alpha AND (",
        "*",
        "alpha:",
        ":",
        "-alpha",
        "\\",
        "\0alpha",
        "from:",
        "ー",
        "\u{3099}",
    ] {
        assert_eq!(
            site.find(query).len(),
            usize::from(query.contains("alpha")),
            "{query:?}"
        );
    }
}

#[test]
fn a_corrected_word_reaches_the_glossary() {
    let site = site_of(&["请求超时了。"]);
    let answer = site.search("timout");
    assert_eq!(
        (
            &answer["corrections"][0]["found"],
            highlights(&answer["hits"][0])
        ),
        (&json!("timeout"), vec!["超时"])
    );
}

#[test]
fn quoted_characters_must_stand_together() {
    let site = site_of(&["小猫，狗叫", "猫在这里。\n\n狗在那里。"]);
    assert_eq!(site.find("\"猫，狗\""), ["0.md"]);
}

#[test]
fn a_long_run_is_held_whole_only_by_the_page_that_has_it() {
    let short = "定时任务在凌晨三点被重复触发导致账单生成了两份";
    let long = format!("{short}而且对账服务也没有发现金额不一致最后只能由值班同事逐条核对");
    for run in [short, &long] {
        let nearly = run.replace("三点", "四点");
        let site = super::site_of(&[&format!("现象：{run}。"), &nearly]);
        assert_eq!(super::complete(&site, run), [0]);
    }
}

#[test]
fn an_unfinished_word_finds_its_commonest_ends_however_many_it_has() {
    let mut dice = crate::dice::Dice(1);
    let mut rare = String::new();
    for _ in 0..4000 {
        rare.push_str(" refa");
        rare.extend((0..8).map(|_| char::from(b'a' + dice.roll(26) as u8)));
    }
    let site = site_of(&["refused", "refused", &rare, "refund"]);

    let found = complete(&site, "ref");
    assert!(found.contains(&0) && found.contains(&1), "{found:?}");
    assert_eq!(sorted(complete(&site, "refu")), [0, 1, 3]);
}
