//! Any script and spelling finds the page, and highlights stay on the text as written.

use super::{complete, highlights, site_of, sorted};

#[test]
fn finds_and_highlights_the_text_as_written() {
    let cases: [(&str, &str, &[&str]); 16] = [
        (
            "晚高峰时数据库连接池耗尽，下单全部失败。",
            "池耗尽",
            &["池耗尽"],
        ),
        (
            "夜間のフェイルオーバーでレプリケーションが止まった。",
            "フェイルオーバー",
            &["フェイルオーバー"],
        ),
        ("凌晨证书过期，客户端握手失败。", "证书", &["证书"]),
        (
            "发布之后由于缓存击穿数据库负载迅速升高。",
            "缓存击穿",
            &["缓存击穿"],
        ),
        ("決済処理が十分ほど止まりました。", "決済", &["決済"]),
        (
            "ＤＮＳの応答が遅れ、５０３が増えた。",
            "dns 503",
            &["ＤＮＳ", "５０３"],
        ),
        ("旧端末でﾊﾞｯｸｱｯﾌﾟが失敗した。", "バックアップ", &["ﾊﾞｯｸｱｯﾌﾟ"]),
        (
            "告警写着“𠮷字工单🔥”，随后“主库”切换，“主库”再次告警。",
            "主库",
            &["主库", "主库"],
        ),
        ("㈱の監視で㍉秒単位の遅延を検知した。", "遅延", &["遅延"]),
        (
            "Kafkaのコンシューマが再起動を繰り返した。",
            "kafka",
            &["Kafka"],
        ),
        (
            "ケ\u{3099}ートウェイを替えた。",
            "ゲートウェイ",
            &["ケ\u{3099}ートウェイ"],
        ),
        ("Le CAFÉ est fermé.", "cafe\u{301}", &["CAFÉ"]),
        ("ヴァイオリンを弾く。", "ばいおりん", &["ヴァイオリン"]),
        ("先扩容，再限流。", "\"扩容，再限流\"", &["扩容，再限流"]),
        ("設定の\n反映が漏れた。", "\"設定の反映\"", &["設定の反映"]),
        // Prose that was wrapped to a width, in the middle of a word.
        (
            "夜里值班的同事完成切换之后发现主从延\n迟恢复正常。",
            "\"延迟\"",
            &["延迟"],
        ),
    ];
    let site = site_of(&cases.map(|case| case.0));
    for (page, (text, query, expected)) in cases.into_iter().enumerate() {
        let hit = &site.search(query)["hits"][0];
        assert_eq!(
            (&hit["source"], &hit["complete"]),
            (&format!("{page}.md").into(), &true.into()),
            "{query}"
        );
        assert_eq!(highlights(hit), expected, "{query}");
        assert_eq!(hit["snippet"], text.replace('\n', ""));
    }
}

#[test]
fn a_word_is_found_across_a_line_break_that_is_kept() {
    let site = site_of(&["网关的证\n书过期了。", "网关的证\n\n书过期了。"]);
    let answer = site.search("\"证书过期\"");

    assert_eq!(answer["total"], 1);
    assert_eq!(answer["hits"][0]["source"], "0.md");
    assert_eq!(highlights(&answer["hits"][0]), ["证 书过期"]);
}

#[test]
fn every_form_of_a_character_matches_and_the_exact_one_ranks_first() {
    let site = site_of(&[
        "磁盘压缩很慢。",
        "磁碟壓縮很慢。",
        "# 圧縮\n\nディスクの圧縮処理が遅れた。圧縮を止めた。",
    ]);
    for (page, query) in ["压缩", "壓縮", "圧縮"].into_iter().enumerate() {
        let found = complete(&site, query);
        assert_eq!((found[0], found.len()), (page, 3), "{query}");
    }
}

#[test]
fn a_final_long_vowel_is_optional() {
    let site = site_of(&[
        "スキャナーエリアを見た。",
        "スキャナエリアを見た。",
        "ビルを見た。",
    ]);
    for (page, queries) in [
        ["スキャナー", "スキャナーエリア"],
        ["スキャナ", "スキャナエリア"],
    ]
    .into_iter()
    .enumerate()
    {
        for query in queries {
            assert_eq!(complete(&site, query), [page, 1 - page], "{query}");
        }
    }
    assert_eq!(site.find("ビール"), [""; 0]);
}

#[test]
fn words_that_only_sound_or_look_alike_do_not_match() {
    let site = site_of(&[
        "来月の移行手順を見直した。",
        "バスを待った。",
        "予約を欠いた。",
    ]);
    for query in ["以降", "パス", "豫", "缺"] {
        assert_eq!(complete(&site, query), [0; 0], "{query}");
    }
    assert_eq!([site.find("以降"), site.find("パス")].concat(), [""; 0]);
}

#[test]
fn one_character_finds_every_page_that_holds_it() {
    let site = site_of(&["鲸鱼", "一头鲸", "蓝鲸很大", "海豚ゆ", "ゆれた"]);
    assert_eq!(sorted(complete(&site, "鲸")), [0, 1, 2]);
    assert_eq!(sorted(complete(&site, "ゆ")), [3, 4]);
}

#[test]
fn every_occurrence_counts_whatever_word_surrounds_it() {
    let site = site_of(&[
        "## 一\n\n网关超时。\n\n## 二\n\n读超时时间设得太短。\n\n## 三\n\n调大连接超时阈值。",
    ]);
    let hit = &site.search("超时")["hits"][0];
    assert_eq!(
        (highlights(hit), &hit["matches"]),
        (vec!["超时"; 3], &3.into())
    );
}

#[test]
fn the_snippet_has_the_match_however_far_in_it_is() {
    let filler = "值班同学逐项核对了监控面板上的各项指标，";
    for repeats in [20, 50, 51, 52, 400] {
        let site = site_of(&[&format!(
            "## 开头\n\n序。\n\n## 经过\n\n{}最后发现磁盘写满。",
            filler.repeat(repeats)
        )]);
        let hit = &site.search("磁盘写满")["hits"][0];
        assert_eq!(
            (highlights(hit), &hit["anchor"]),
            (vec!["磁盘写满"], &"经过".into()),
            "{repeats}"
        );
    }
}
