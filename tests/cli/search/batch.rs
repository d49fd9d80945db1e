//! `--batch`: filters on a line, and lines that are wrong.

use crate::fixture::Site;
use serde_json::Value;

fn site() -> Site {
    Site::built(&[
        (
            "content/a.md",
            "---\ntitle: A\ndate: 2024-01-02\ncomponent: db\n---\n\nwalrus",
        ),
        (
            "content/b.md",
            "---\ntitle: B\ndate: 2025-01-02\ncomponent: web\n---\n\nwalrus",
        ),
    ])
}

fn lines(printed: &str) -> Vec<Value> {
    printed.lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn a_lines_filter_replaces_the_option_of_its_name_and_joins_the_others() {
    let input = r#"{"text": "walrus", "id": 7, "source": "b.md", "query": 1, "title": "B"}
        {"text": "walrus", "component": "db"}
        {"text": "walrus", "component": ["db", "web"], "tag": null}
        {"text": "walrus", "to": 2024}"#;
    let run = site().pipe(input, &["search", "--batch", "--component", "web"]);

    let mut found = Vec::new();
    for answer in lines(&run.exits(0).stdout) {
        let hits = answer["hits"].as_array().unwrap().iter();
        let mut titles: Vec<&str> = hits.map(|hit| hit["title"].as_str().unwrap()).collect();
        titles.sort();
        found.push(titles.concat());
    }
    assert_eq!(found, ["B", "A", "AB", ""]);
}

#[test]
fn a_bad_line_gives_a_line_with_an_error_and_the_batch_goes_on() {
    let bad = [
        ("walrus", "is not"),
        (r#"["walrus"]"#, "an object"),
        (r#"{"query": "walrus"}"#, "`text`"),
        (r#"{"text": "walrus", "from": "May"}"#, "no date"),
        (r#"{"text": "walrus", "status": "fine"}"#, "no status"),
        (r#"{"text": "walrus", "lang": "xx"}"#, "no language"),
        (r#"{"text": "walrus", "tag": {}}"#, "a list of texts"),
        (r#"{"text": "walrus", "tags": "a"}"#, "did you mean `tag`"),
        (r#"{"text": "walrus", "filters": {}}"#, "beside the text"),
    ];
    let input = bad.map(|(line, _)| line).join("\n") + "\n\n{\"text\": \"walrus\"}\r\n";
    let run = site().pipe(&input, &["search", "--batch"]).exits(1);

    let answers = lines(&run.stdout);
    assert_eq!(answers.len(), bad.len() + 1);
    for (index, (_, reason)) in bad.into_iter().enumerate() {
        let error = answers[index]["error"].as_str().unwrap();
        assert!(error.contains(reason), "{error}");
        assert_eq!(answers[index]["line"], index + 1);
    }
    assert_eq!(answers[bad.len()]["total"], 2);
    assert!(run.stderr.contains("9 lines got no answer"));
}
