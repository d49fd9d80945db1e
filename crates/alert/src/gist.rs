//! What a pasted trace or log says in a few words.

use zenrei_trace::{Trace, worst_messages};

/// The rest of an exception's message is mostly particulars.
const MESSAGE_WORDS: usize = 5;
/// Every Python trace starts so, and its words would find the pages that explain one.
const PYTHON_HEADING: &str = "Traceback (most recent call last):";
/// The first errors are nearest to the cause.
const MAX_LOG_MESSAGES: usize = 20;

/// For the write-ups that tell of a trace without quoting it. The most telling comes first, since a
/// search reads only the start: the root cause with its message and its innermost function, and then
/// the first line, which is the one that a reader can type in.
pub fn of_trace(text: &str, trace: &Trace, stacks: &[Vec<String>]) -> String {
    let (exception, message) = trace.root_cause();
    let function = stacks.first().and_then(|stack| stack.first());
    let first_line = first_line(text);
    let first_line = first_line
        .strip_prefix(PYTHON_HEADING)
        .unwrap_or(first_line);

    let mut words = vec![last_name(exception)];
    words.extend(message.split(' ').take(MESSAGE_WORDS));
    words.extend(function.map(|function| last_name(function)));
    for word in first_line.split(' ') {
        let is_exception = Some(word.trim_end_matches(':')) == trace.exception.as_deref();
        words.push(if is_exception { last_name(word) } else { word });
    }
    words.join(" ")
}

/// What went wrong, without the many lines that say what went well. Empty if `text` is no such log.
pub fn of_log(text: &str) -> String {
    let mut messages = worst_messages(text);
    if messages.is_empty() {
        return String::new();
    }
    messages.truncate(MAX_LOG_MESSAGES);

    // A record has a time. A first line without one may be the reader's own words.
    let first_line = first_line(text);
    if !first_line.bytes().any(|byte| byte == b':') {
        messages.insert(0, first_line);
    }
    messages.join("\n") + "\n"
}

fn first_line(text: &str) -> &str {
    text.trim_start().split('\n').next().unwrap_or("")
}

/// Without its packages, which unrelated faults share.
fn last_name(name: &str) -> &str {
    let name = name.trim_end_matches(':');
    name.rsplit(['.', ':', '\\']).next().unwrap_or(name)
}
