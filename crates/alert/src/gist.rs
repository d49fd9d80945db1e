//! What a pasted trace says in words, for the write-ups that tell of it without quoting it.

use zenrei_trace::Trace;

/// The rest of a message is mostly particulars.
const MESSAGE_WORDS: usize = 5;
/// Every Python trace starts so, and its words would find the pages that explain one.
const PYTHON_HEADING: &str = "Traceback (most recent call last):";

/// The most telling first, since a search reads only the start: the root cause with its message and
/// its innermost function, and then the first line, which is the one that a reader can type in.
pub fn of(text: &str, trace: &Trace, stacks: &[Vec<String>]) -> String {
    let (exception, message) = trace.root_cause();
    let function = stacks.first().and_then(|stack| stack.first());
    let first_line = text.trim_start().split('\n').next().unwrap_or("");

    let mut words = vec![last_name(exception)];
    words.extend(message.split(' ').take(MESSAGE_WORDS));
    words.extend(function.map(|function| last_name(function)));
    words.push(
        first_line
            .strip_prefix(PYTHON_HEADING)
            .unwrap_or(first_line),
    );
    words.join(" ")
}

/// Without its packages, which unrelated faults share.
fn last_name(name: &str) -> &str {
    name.rsplit(['.', ':', '\\']).next().unwrap_or(name)
}
