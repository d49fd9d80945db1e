//! GitHub's and GitLab's issues, as their APIs, `gh` and `glab` print them.

use super::{Document, Input};
use crate::base::paths::file_stem;
use crate::import::{Remark, markup};
use crate::sources::Site;
use crate::sources::config::Config;
use serde_json::Value;

const NO_ISSUES: &str =
    "JSON that holds no GitHub or GitLab issues, each with a title and a number";

// Where each source keeps a value, as JSON pointers.
const NUMBER: &[&str] = &["/number", "/iid"];
const TEXT: &[&str] = &["/body", "/description", "/note"];
const CREATED: &[&str] = &["/created_at", "/createdAt"];
const AUTHOR: &[&str] = &[
    "/user/login",
    "/author/login",
    "/author/username",
    "/author/name",
];
const ADDRESS: &[&str] = &["/html_url", "/web_url", "/url"];
const LABEL_NAME: &[&str] = &["", "/name", "/title", "/label/title"];
const LISTS_OF_LABELS: &[&str] = &["/labels", "/labels/nodes", "/label_links"];
const LISTS_OF_COMMENTS: &[&str] = &["/comments", "/comments/nodes", "/notes"];
/// Any of these keeps an issue or a comment from some of its project's readers.
const HIDING_FLAGS: [&str; 3] = ["confidential", "internal", "isMinimized"];

pub fn read(input: &Input, remarks: &mut Vec<Remark>) -> Result<Vec<Document>, Remark> {
    let text = input.text()?;

    // `gh api --paginate` prints one array after another.
    let mut values = Vec::new();
    for value in serde_json::Deserializer::from_str(&text).into_iter() {
        match value {
            Ok(value) => values.push(value),
            Err(_) if !text.contains("\"title\"") => return Err(Remark::LeftOut(NO_ISSUES)),
            Err(error) => return Err(Remark::Failed(format!("this is not JSON: {error}"))),
        }
    }

    let mut issues = Vec::new();
    for value in &values {
        collect_issues(value, &mut issues);
    }
    if issues.is_empty() {
        return Err(Remark::LeftOut(NO_ISSUES));
    }

    let mut documents = Vec::new();
    for issue in issues {
        if issue["pull_request"].is_object() {
            remarks.push(Remark::LeftOut("pull requests among the issues"));
        } else {
            documents.push(document(issue, input.site));
        }
    }
    Ok(documents)
}

/// They may be at any depth, as under `items` in a search's answer.
fn collect_issues<'a>(value: &'a Value, issues: &mut Vec<&'a Value>) {
    let mut signs = [NUMBER, TEXT].concat().into_iter();
    let has_sign =
        signs.any(|pointer| pointer != "/description" && value.pointer(pointer).is_some());
    if value["title"].is_string() && has_sign {
        issues.push(value);
        return;
    }

    let members = value.as_object().into_iter().flat_map(|map| map.values());
    for inner in value.as_array().into_iter().flatten().chain(members) {
        collect_issues(inner, issues);
    }
}

fn document(issue: &Value, site: &Site) -> Document {
    let title = text_at(issue, &["/title"]);
    let number = NUMBER
        .iter()
        .find_map(|pointer| issue.pointer(pointer)?.as_u64())
        .map_or(String::new(), |number| number.to_string());

    let mut document = Document {
        name: file_stem(&format!("{number} {title}")),
        markdown: text_of(issue, issue),
        ..Document::default()
    };
    document.set("title", title);
    document.set("date", text_at(issue, CREATED));
    document.set("authors", text_at(issue, AUTHOR));
    // When it was closed says nothing of when the service was back, so that time is not taken.
    if text_at(issue, &["/state"]).eq_ignore_ascii_case("closed") {
        document.set("status", "resolved");
    }
    if is_hidden(issue) {
        let reason = "a confidential issue";
        document.remarks.push(Remark::Hidden(reason.into()));
    }

    add_labels(&mut document, issue, &site.config);
    add_comments(&mut document, issue);
    let address = text_at(issue, ADDRESS);
    if address.starts_with("http") {
        let link = markup::link(&format!("#{number}"), address);
        document.markdown.push_str(&format!("\n\n{link}"));
    }
    document
}

/// Each is a tag. One such as `severity::P1` or `area/mysql` may name a level or a component too.
fn add_labels(document: &mut Document, issue: &Value, config: &Config) {
    let mut tags = Vec::new();
    let mut components = Vec::new();
    let mut severity = None;
    for label in items_at(issue, LISTS_OF_LABELS) {
        let name = text_at(label, LABEL_NAME);
        let unscoped = name.rsplit([':', '/']).next().unwrap_or(name).trim();
        severity = severity.or_else(|| config.severity_named(unscoped));
        components.extend(config.component_named(unscoped));
        tags.push(name.to_owned());
    }

    document.set("severity", &severity.unwrap_or_default());
    document.set_list("component", components);
    document.set_list("tags", tags);
}

/// The fix is often in one of them.
fn add_comments(document: &mut Document, issue: &Value) {
    if issue["comments"]
        .as_u64()
        .or(issue["user_notes_count"].as_u64())
        > Some(0)
    {
        let what = "an issue's comments, which the file does not hold \
                    (`gh issue list --json comments,…` gives them)";
        document.remarks.push(Remark::NotConverted(what.into()));
    }

    for comment in items_at(issue, LISTS_OF_COMMENTS) {
        if is_hidden(comment) {
            let what = "an internal or hidden comment of an issue";
            document.remarks.push(Remark::NotConverted(what.into()));
        } else if comment["system"] != true {
            let day = text_at(comment, CREATED).split('T').next().unwrap_or("");
            let byline = markup::plain_text(&format!("{} {day}", text_at(comment, AUTHOR)));
            let text = text_of(comment, issue);
            let section = format!("\n\n---\n\n{}\n\n{text}", byline.trim());
            document.markdown.push_str(&section);
        }
    }
}

/// The Markdown of an issue or one of its comments. GitLab's uploads are relative to the project.
fn text_of(part: &Value, issue: &Value) -> String {
    let text = text_at(part, TEXT).replace("\r\n", "\n");
    match text_at(issue, ADDRESS).split_once("/-/") {
        Some((project, _)) => text.replace("](/uploads/", &format!("]({project}/uploads/")),
        None => text,
    }
}

fn is_hidden(value: &Value) -> bool {
    HIDING_FLAGS.iter().any(|flag| value[flag] == true)
}

/// At the first of the places that has one.
fn text_at<'a>(value: &'a Value, pointers: &[&str]) -> &'a str {
    let mut found = pointers.iter().filter_map(|pointer| value.pointer(pointer));
    found.find_map(Value::as_str).unwrap_or_default()
}

fn items_at<'a>(value: &'a Value, pointers: &[&str]) -> &'a [Value] {
    let mut found = pointers.iter().filter_map(|pointer| value.pointer(pointer));
    found.find_map(Value::as_array).map_or(&[], Vec::as_slice)
}
