//! JSON, GitHub annotations and GitLab Code Quality.

use super::baseline::Tally;
use super::located::Located;
use super::terminal::{printable, printable_json};
use crate::base::diagnostic::Problem;
use crate::base::hash;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

pub fn json(located: &[Located], baseline: Option<Tally>) -> String {
    let mut problems = Vec::new();
    let mut unexamined = Vec::new();
    let mut notes = Vec::new();
    for found in located {
        if found.fails_check() {
            problems.push(json_problem(found));
        } else if found.diagnostic.problem == Problem::Unexamined {
            unexamined.push(&found.path);
        } else if found.diagnostic.problem != Problem::Baseline {
            notes.push(json_problem(found));
        }
    }

    let mut report = json!({ "problems": problems, "unexamined": unexamined });
    if !notes.is_empty() {
        report["notes"] = json!(notes);
    }
    if let Some(tally) = baseline {
        report["baseline"] = json!(tally);
    }
    document(&report)
}

fn json_problem(found: &Located) -> Value {
    json!({
        "check": found.diagnostic.problem.name(),
        "stops_build": found.diagnostic.problem.stops_build(),
        "file": found.path,
        "line": found.place.as_ref().map(|place| place.line),
        "column": found.place.as_ref().map(|place| place.column),
        "message": found.diagnostic.message,
        "hint": found.diagnostic.hint,
    })
}

/// A workflow command: `::error file=content/a.md,line=3,col=1,title=broken-link::MESSAGE`.
pub fn github(found: &Located) -> String {
    let level = if found.fails_check() {
        "error"
    } else {
        "notice"
    };
    let file = github_property(&found.repository_path);
    let place = match &found.place {
        Some(place) => format!(",line={},col={}", place.line, place.column),
        None => String::new(),
    };

    let title = found.diagnostic.problem.name();
    let message = github_message(&description(found));
    format!("::{level} file={file}{place},title={title}::{message}\n")
}

/// Escapes what would end the command.
fn github_message(text: &str) -> String {
    let escaped = text
        .replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A");
    printable(&escaped)
}

/// Also escapes what would end the property.
fn github_property(text: &str) -> String {
    github_message(text).replace(':', "%3A").replace(',', "%2C")
}

pub fn gitlab(located: &[Located]) -> String {
    let mut seen_counts: FxHashMap<u64, u32> = FxHashMap::default();
    let mut issues = Vec::new();
    for found in located {
        // GitLab knows a problem by its fingerprint. That leaves out the line, so that an old
        // problem is not reported as new when the text above it grows. Equal ones are numbered.
        let identity = hash::of(&(&found.repository_path, &found.diagnostic.message));
        let seen_count = seen_counts.entry(identity).or_default();
        let fingerprint = format!("{identity:016x}{seen_count:x}");
        *seen_count += 1;

        let line = found.place.as_ref().map_or(1, |place| place.line);
        issues.push(json!({
            "description": description(found),
            "check_name": found.diagnostic.problem.name(),
            "fingerprint": fingerprint,
            "severity": gitlab_severity(found.diagnostic.problem),
            "location": { "path": found.repository_path, "lines": { "begin": line } },
        }));
    }

    document(&Value::Array(issues))
}

fn gitlab_severity(problem: Problem) -> &'static str {
    match problem {
        _ if problem.stops_build() => "blocker",
        Problem::Credential => "critical",
        _ if !problem.fails_check() => "info",
        _ => "major",
    }
}

/// The message and the hint as one text.
fn description(found: &Located) -> String {
    let message = &found.diagnostic.message;
    match &found.diagnostic.hint {
        Some(hint) => format!("{message}; {hint}"),
        None => message.clone(),
    }
}

/// Reports are often printed into a terminal or a CI log too.
fn document(value: &Value) -> String {
    printable_json(&format!("{value:#}\n"))
}
