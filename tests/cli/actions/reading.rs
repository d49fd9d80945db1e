//! The ways in which lists and tables spell their owners, dates and states.

use super::exported;
use crate::fixture::Site;
use serde_json::Value;

const CASES: &str = include_str!("spellings.txt");
const RESULT_MARK: &str = "=> ";

/// An action as `spellings.txt` writes it.
fn summary(action: &Value) -> String {
    let mut parts = Vec::new();
    for key in ["task", "owner", "due", "done", "done_on", "url"] {
        match &action[key] {
            Value::String(text) if key == "task" => parts.push(text.clone()),
            Value::String(text) => parts.push(format!("{key}={text}")),
            Value::Bool(true) => parts.push(key.into()),
            _ => {}
        }
    }
    parts.join(" | ")
}

#[test]
fn every_spelling_is_read_as_it_was_meant() {
    let site = Site::with(&[]);
    let mut cases = Vec::new();
    for (index, case) in CASES.split("\n\n").skip(1).enumerate() {
        let (results, lines): (Vec<&str>, Vec<&str>) =
            case.lines().partition(|line| line.starts_with(RESULT_MARK));
        let section = lines.join("\n");
        let head = "---\ntitle: 库存故障\nlang: zh-Hans\ndate: 2026-05-01\n---\n## 改进措施\n";
        site.write(
            &format!("content/{index}.md"),
            format!("{head}\n{section}\n"),
        );
        cases.push((format!("{index}.md"), section, results));
    }
    site.build();
    let actions = exported(&site);

    let mut wrong = Vec::new();
    for (source, section, expected) in cases {
        let own = actions
            .iter()
            .filter(|action| action["incident"]["source"] == source);
        let found: Vec<String> = own
            .map(|own| format!("{RESULT_MARK}{}", summary(own)))
            .collect();
        if found != expected {
            wrong.push(format!("{section}\n{}", found.join("\n")));
        }
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n\n"));
    site.run(&["check"]).exits(0);
}
