//! The export of the module that reads traces and alerts.

use crate::{ALERT_NAME, COMPONENT, GIST, STACK, next_text, reply};
use zenrei_search::MAX_QUERY_BYTES;

/// Takes a text. Replies with three, between zero bytes: its clues for a search, and, if it is an
/// alert, the words to search for in its place and what to show of it.
#[unsafe(no_mangle)]
extern "C" fn read() {
    let text = next_text();
    if text.len() > MAX_QUERY_BYTES {
        return reply("");
    }

    let paste = zenrei_alert::read(&text);
    let alert = paste.alert.unwrap_or_default();
    let mut clues = String::new();
    for stack in &paste.stacks {
        push_line(&mut clues, STACK, stack);
    }
    push_line(&mut clues, GIST, &[paste.gist]);
    push_line(&mut clues, ALERT_NAME, &alert.names);
    push_line(&mut clues, COMPONENT, &alert.component_names());

    let shown = on_one_line(&alert.summary());
    reply(&[clues, on_one_line(&alert.words), shown].join("\0"));
}

fn push_line(clues: &mut String, mark: char, items: &[String]) {
    clues.push(mark);
    for item in items {
        clues.push_str(&on_one_line(item));
        clues.push('\t');
    }
    clues.push('\n');
}

fn on_one_line(text: &str) -> String {
    text.replace(['\t', '\n', '\0'], " ")
}
