//! Finds stack traces in any text, and shows them.
//!
//! ```
//! let log = "java.io.EOFException: closed\n\tat com.acme.Order.pay(Order.java:12)\n";
//! let traces = zenrei_trace::parse(log);
//! assert_eq!(traces[0].exceptions(), ["java.io.EOFException"]);
//! assert_eq!(traces[0].signatures(), [["com.acme.Order.pay"]]);
//! ```
//!
//! The parser has five layers, each of which uses only those before it:
//!
//! | Module | Job |
//! |---|---|
//! | `line` | One line without its log prefix, HTML entities and colour codes |
//! | `runtimes` | What one line means: a frame, a heading, a lock |
//! | `recover` | A text's lines, also where their breaks were escaped or lost |
//! | `builder` | A trace from the meanings of its lines |
//! | `extent` | Where each trace begins and ends |
//!
//! Each part of a trace remembers where it stands in the text, so [`html`] decorates the original
//! instead of printing it again.
//!
//! Browsers download the parser as wasm, so it does without regular expressions: see `pattern`.

mod builder;
mod clues;
mod demangle;
mod extent;
mod frameless;
pub mod html;
mod layout;
mod line;
mod log;
mod model;
mod ownership;
mod pattern;
mod prose;
mod recover;
mod runtimes;
mod session;
mod signature;
mod symbol;
pub mod terminal;
#[cfg(test)]
mod testing;
mod verbatim;

pub use clues::may_hold_trace;
pub use extent::parse;
pub use frameless::reported_exceptions;
pub use log::worst_messages;
pub use model::{Format, Frame, Relation, Stack, Trace};
pub use ownership::Ownership;
pub use verbatim::verbatim_spans;

/// The [signatures](Trace::signatures) of every trace in a pasted text.
///
/// It asks [`may_hold_trace`] first, as the browser does before it loads the parsers, so that a
/// search finds the same stacks there and in the terminal.
pub fn stacks(text: &str) -> Vec<Vec<String>> {
    if !may_hold_trace(text) {
        return Vec::new();
    }
    parse(text).iter().flat_map(Trace::signatures).collect()
}
