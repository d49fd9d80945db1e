//! Answers as JSON lines: `{"source": "a.md", "fix": {"kind": "code"}}`.

use super::{Answer, Fault, Reading};
use serde_json::{Map, Value};

const HINT: &str = r#"write one object on each line, such as {"source": "a.md", "kind": "note"}"#;

/// Also true of JSON in an array or a code fence, so that it gets a fitting message.
pub fn is_json(text: &str) -> bool {
    let start = text.trim_start();
    let in_array = start.strip_prefix('[').unwrap_or(start);
    in_array.trim_start().starts_with(['{', '`'])
}

pub fn read(text: &str, reading: &mut Reading) {
    // Each of its lines would get an error of its own.
    if !text.trim_start().starts_with('{') {
        let fault = Fault::new(
            "this is an array or a block of code, and not lines of JSON",
            HINT,
        );
        return reading.report(1, None, fault);
    }

    for (line, json) in (1..).zip(text.lines()) {
        if json.trim().is_empty() {
            continue;
        }
        let mut changes: Map<String, Value> = match serde_json::from_str(json) {
            Ok(members) => members,
            Err(error) => {
                let message = format!("this is not a JSON object, at column {}", error.column());
                reading.report(line, None, Fault::new(message, HINT));
                continue;
            }
        };

        // What `--export` suggested is not what anybody chose.
        changes.shift_remove("suggestions");
        let source = changes.shift_remove("source").unwrap_or_default();
        if let Some(file) = reading.file(line, source.as_str().unwrap_or_default()) {
            reading.answers.push(Answer {
                line,
                file,
                changes,
            });
        }
    }
}
