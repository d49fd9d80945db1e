//! What a sentence costs, on the example site.

use super::{host_of, run};
use crate::fixture::Site;
use serde_json::Value;

/// The answer, and how many shards it took.
fn cost_of(site: &Site, query: &str) -> (Value, usize) {
    let host = host_of(site);
    let run = run(site, &[query, "--json", "--site", &host.url()], &[]);
    let log = host.take_log();
    let shards = log.iter().filter(|asked| asked.path.contains("terms/"));
    (run.exits(0).json(), shards.count())
}

#[test]
fn a_clear_precedent_is_found_at_a_glance_and_its_absence_is_not() {
    let sentence = "大促的时候数据库连接池耗尽了，用户下单一直都是超时的状态";
    let site = Site::with(&[]);
    site.run(&["build", env!("CARGO_MANIFEST_DIR"), "--out", "public"])
        .exits(0);

    let (found, at_a_glance) = cost_of(&site, sentence);
    assert_eq!(found["verdict"], "strong");
    let title = found["hits"][0]["title"].as_str().unwrap();
    assert!(title.contains("连接池耗尽"), "{title}");

    let (absent, thoroughly) = cost_of(
        &site,
        "周末的时候办公室咖啡机漏水了，同事早上一直都是发愁的样子",
    );
    assert_eq!(absent["verdict"], "none");
    assert!(at_a_glance < thoroughly, "{at_a_glance}, {thoroughly}");
}
