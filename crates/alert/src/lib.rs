//! What a pasted text asks: an alert's payload is reduced to what tells, and any stacks are found.
//!
//! There is no parser for any one vendor. JSON, form encoding and a chat bot's lines all give keys
//! with values, and `vocabulary.txt` says which keys tell. This is downloaded for a paste, so it has
//! no dependencies from outside.

mod form;
mod frames;
mod gist;
mod json;
mod lines;
mod markup;
mod reader;
#[cfg(test)]
mod tests;
mod vocabulary;
mod words;

use zenrei_trace::Trace;

/// Of a group with hundreds of alerts, the first say all that the rest do.
const MAX_READ_BYTES: usize = 256 << 10;

#[derive(Debug, Default, PartialEq)]
pub struct Paste {
    pub alert: Option<Alert>,
    /// The functions of each stack, innermost first.
    pub stacks: Vec<Vec<String>>,
    /// For a trace or a log that is in no alert, the words to search for. Otherwise empty.
    pub gist: String,
}

#[derive(Debug, Default, PartialEq)]
pub struct Alert {
    /// What to search for: its name, summary and error, without addresses, ids and times.
    pub words: String,
    /// What it may be called under `alerts:` in front matter.
    pub names: Vec<String>,
    /// The services, jobs and hosts that it names, as it writes them.
    pub services: Vec<String>,
}

/// It asks [`zenrei_trace::may_hold_trace`] first, as the browser does before it loads this crate,
/// so that a search reads a text alike there and in the terminal.
pub fn read(text: &str) -> Paste {
    if !zenrei_trace::may_hold_trace(text) {
        return Paste::default();
    }

    let found = reader::read(&text[..text.floor_char_boundary(MAX_READ_BYTES)]);
    let traces = zenrei_trace::parse(text);
    let mut stacks: Vec<_> = traces.iter().flat_map(Trace::signatures).collect();
    if stacks.is_empty() {
        stacks = found.stacks();
    }

    let mut alert = found.into_alert();
    let gist = match traces.first() {
        _ if stacks.is_empty() => gist::of_log(text),
        Some(trace) if alert.is_none() => gist::of_trace(text, trace, &stacks),
        _ => String::new(),
    };
    // The pairs in a log's lines, such as `status=200`, make no alert of it.
    if !gist.is_empty() {
        alert = None;
    }

    Paste {
        alert,
        stacks,
        gist,
    }
}

impl Alert {
    /// What was understood, for people to read: `DiskFull 磁盘写满 (orders, db-1)`.
    pub fn summary(&self) -> String {
        if self.services.is_empty() {
            return self.words.clone();
        }
        [&self.words, " (", &self.services.join(", "), ")"].concat()
    }

    /// What may be the name of a component: each service, and each word or pair of words in it.
    /// `doris-fe-02` gives `doris`, `doris-fe` and `fe` too.
    pub fn component_names(&self) -> Vec<String> {
        let mut names = Vec::new();
        for service in &self.services {
            words::push_new(&mut names, service);

            let mut previous = "";
            for part in service.split(|ch: char| !ch.is_alphabetic()) {
                words::push_new(&mut names, part);
                if !previous.is_empty() && !part.is_empty() {
                    words::push_new(&mut names, &[previous, "-", part].concat());
                }
                previous = part;
            }
        }
        names
    }
}
