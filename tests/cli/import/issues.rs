//! GitHub's and GitLab's issues.

use super::{body, imported, names, published};
use serde_json::json;

#[test]
fn github_s_issues_keep_their_labels_and_comments_page_after_page() {
    let first_page = json!([{
        "number": 7,
        "title": "Redis 宕机: {{ .Name }}",
        "body": "内存耗尽。\r\n{% raw %}",
        "createdAt": "2025-03-04T01:02:03Z",
        "state": "CLOSED",
        "author": { "login": "sre-bot" },
        "labels": [{ "name": "severity/P1", "color": "d73a4a" }],
        "url": "https://example.com/o/r/issues/7",
        "comments": [
            { "author": { "login": "dba" }, "createdAt": "2025-03-05T00:00:00Z", "body": "已扩容。" },
            { "body": "quokka", "isMinimized": true },
        ],
    }]);
    let second_page = json!([{ "number": 8, "title": "Fix", "pull_request": { "url": "" } }]);
    let (site, run) = imported(&[("issues.json", &format!("{first_page}{second_page}"))]);

    let name = "issues/7-redis-宕机-name.md";
    assert_eq!(names(&site), [name]);
    assert_eq!(
        body(&site, name),
        "\n内存耗尽。\n{% raw %}\n\n---\n\ndba 2025-03-05\n\n已扩容。\n\n\
         [#7](https://example.com/o/r/issues/7)\n"
    );
    assert!(run.stdout.contains("pull requests") && run.stdout.contains("hidden comment"));

    let incident = &published(&site)[0];
    assert_eq!(incident["title"], "Redis 宕机: {{ .Name }}");
    assert_eq!(incident["severity"], "P1");
    assert_eq!(incident["status"], "resolved");
}

#[test]
fn a_confidential_issue_of_gitlab_is_a_draft() {
    let issues = json!([
        { "iid": 1, "title": "漏えい", "description": "quokka", "confidential": true },
        {
            "iid": 2,
            "title": "遅延",
            "description": "![](/uploads/ab/a.png)",
            "confidential": false,
            "labels": ["db"],
            "web_url": "https://example.com/g/p/-/issues/2",
        },
    ]);
    let (site, _) = imported(&[("issues.json", &issues.to_string())]);

    assert!(
        site.read("content/issues/1-漏えい.md")
            .contains("\ndraft: true\n")
    );
    assert!(body(&site, "issues/2-遅延.md").contains("(https://example.com/g/p/uploads/ab/a.png)"));
    let incidents = published(&site);
    assert_eq!(incidents.len(), 1);
    assert_eq!(incidents[0]["tags"], json!(["db"]));
}
