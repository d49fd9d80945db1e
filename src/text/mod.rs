//! Languages, dates and edits: what is true of any text, whatever it is for.

pub mod columns;
pub mod csv;
pub mod edits;
pub mod han;
pub mod language;
pub mod moment;
pub mod names;
pub mod number;
pub mod owners;
pub mod spans;

/// For a pattern that is written in the source, and so is known to be valid.
pub fn regex(pattern: &str) -> regex::Regex {
    regex::Regex::new(pattern).expect("a valid pattern")
}

/// With one space for each run of white space, and none at either end.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
