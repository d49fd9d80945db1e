//! Stack frames that come as objects. They are written out as their runtime would print them, so
//! that the trace parsers name them as they name those in a write-up.

use crate::json::Value;
use crate::vocabulary::{Vocabulary, plain};

const JVM_ENDINGS: [&str; 4] = [".java", ".kt", ".scala", ".groovy"];

/// `frames` has the innermost first.
pub fn as_trace(frames: &[&Value], vocabulary: &Vocabulary) -> String {
    let mut lines = Vec::new();
    let mut is_python = false;
    for frame in frames {
        let function = member(frame, "function", vocabulary);
        let module = member(frame, "module", vocabulary);
        let file = member(frame, "file", vocabulary);
        if function.is_empty() {
            continue;
        }

        is_python = file.ends_with(".py");
        lines.push(if is_python {
            ["  File \"", file, "\", line 1, in ", function].concat()
        } else if JVM_ENDINGS.iter().any(|ending| file.ends_with(ending)) {
            let dot = if module.is_empty() { "" } else { "." };
            ["\tat ", module, dot, function, "(", file, ":1)"].concat()
        } else {
            ["    at ", function, " (/", file, ":1:1)"].concat()
        });
    }

    if is_python {
        lines.push("Traceback (most recent call last):".into());
        lines.reverse();
    } else {
        lines.insert(0, "Error".into());
    }
    lines.join("\n")
}

/// The text under the first key that is in a list of the vocabulary.
pub fn member<'a>(object: &'a Value, list: &'static str, vocabulary: &Vocabulary) -> &'a str {
    let Value::Map(members) = object else {
        return "";
    };
    let found = members
        .iter()
        .find(|(key, _)| vocabulary.has(list, &plain(key)));
    found.map_or("", |(_, value)| value.text())
}
