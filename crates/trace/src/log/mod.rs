//! Tells log lines from other text.

mod fields;
mod highlight;

use crate::line::prefix::{self, after_timestamp};
use crate::model::Style;
use crate::pattern::{after, starts};
use fields::{glog_level, leading_key, leading_level};
use zenrei_script::is_cjk;

pub use highlight::highlight;

/// Beginnings that only a record has.
const RECORD_STARTS: &[&str] = &[
    // logfmt.
    "time=%s level=",
    "ts=%s level=",
    "level=%w %w=",
    // Valgrind and the sanitizers.
    "==%d==",
    // The kernel: `[  812.113200] `.
    "[%_%d.%d] ",
    // An access log: `10.0.0.7 - - [13/Jun/2024:`.
    "%w - %w [%d/%w/%d:",
];

/// How many words after a time are searched for a logger's field.
const MAX_WORDS_TO_FIELD: usize = 4;
/// A level follows at most a date, a time, a zone, a host and a thread.
const MAX_WORDS_TO_LEVEL: usize = 6;
/// How many lines decide whether a block is a log.
const SAMPLED_LINES: usize = 50;

/// Whether `line` is a log record. A time alone is not enough, since timelines begin that way too.
pub fn is_record(line: &str) -> bool {
    if !line.starts_with(|ch: char| ch.is_ascii_alphanumeric() || matches!(ch, '[' | '=')) {
        return false;
    }
    if starts(line, RECORD_STARTS) || glog_level(line).is_some() {
        return true;
    }

    // `INFO  2024-06-13 11:14:07 started`
    if let Some(rest) = after(line, &["[%w] %_", "%w %_"])
        && leading_level(line).is_some()
    {
        return after_time_field(rest).is_some();
    }

    let Some(rest) = after_time_field(line) else {
        return false;
    };
    let has_field = rest
        .split_whitespace()
        .take(MAX_WORDS_TO_FIELD)
        .take_while(|word| !word.starts_with(is_cjk))
        .any(is_logger_field);
    has_field || rest.starts_with("][")
}

/// What follows the timestamp, perhaps in brackets, that opens `text`.
fn after_time_field(text: &str) -> Option<&str> {
    after_timestamp(text.strip_prefix('[').unwrap_or(text))
}

/// Whether `word` is like `[main]`, `ERROR`, `status=500` or `sshd[2143]:`.
fn is_logger_field(word: &str) -> bool {
    let is_markdown_link = word.contains("](");
    let is_bracketed = word.starts_with('[') && word.is_ascii() && !is_markdown_link;

    is_bracketed
        || leading_level(word).is_some()
        || leading_key(word).is_some()
        || word.ends_with("]:")
        || word == "kernel:"
}

/// Whether at least half of the unindented lines of a code block are a log's.
pub fn is_log(text: &str) -> bool {
    let unindented = text
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with([' ', '\t']));

    let mut lines = 0;
    let mut entries = 0;
    for line in unindented.take(SAMPLED_LINES) {
        lines += 1;
        if is_entry(line) {
            entries += 1;
        }
    }
    entries > 0 && entries * 2 >= lines
}

/// A code block holds no timeline, so there a leading time or level is enough.
fn is_entry(line: &str) -> bool {
    if is_record(line) || after_timestamp(line.trim_start_matches('[')).is_some() {
        return true;
    }
    // Not the section `[log]`, nor the setting `DEBUG = True`.
    leading_level(line).is_some() && line.contains([' ', ':']) && !line.contains(" = ")
}

/// The messages of a log's errors or, if it has none, of its warnings. Empty for a text that is no
/// log of several records.
pub fn worst_messages(text: &str) -> Vec<&str> {
    let mut errors = Vec::new();
    let mut warnings = Vec::new();
    let mut record_count = 0;
    let mut other_count = 0;
    for line in text.split('\n') {
        let mut first_words = line.split_ascii_whitespace().take(MAX_WORDS_TO_LEVEL);
        let level = glog_level(line).or_else(|| first_words.find_map(leading_level));
        match level {
            Some(Style::Error) => errors.push(prefix::strip(line)),
            Some(Style::Warning) => warnings.push(prefix::strip(line)),
            Some(_) => {}
            None => other_count += usize::from(!line.trim().is_empty()),
        }
        record_count += usize::from(level.is_some());
    }

    if record_count < 2 || record_count < other_count {
        return Vec::new();
    }
    if errors.is_empty() { warnings } else { errors }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Style;

    #[test]
    fn highlights_times_levels_threads_and_keys() {
        assert_eq!(
            highlight("2020-03-13 11:21:01:440 WARN [NIO-20] rows=>0;level=error x == 1"),
            [
                ("2020-03-13 11:21:01:440", Style::Time),
                ("WARN", Style::Warning),
                ("[NIO-20]", Style::Thread),
                ("rows", Style::Key),
                ("level", Style::Key),
                ("error", Style::Error),
            ]
        );
    }

    #[test]
    fn knows_the_records_of_common_loggers() {
        for line in [
            "2024-06-13 11:14:07,118 ERROR 同期に失敗しました",
            "[2024-06-13T11:14:07,118][WARN ][o.e.m.j] gc",
            "W0613 11:14:08.002114  2150 mem.cpp:270] full",
            "Jun 13 11:14:07 app01 sshd[2143]: closed",
            "[  812.113200] TCP: Possible SYN flooding",
            "INFO  2024-06-13 11:14:07 started",
        ] {
            assert!(is_record(line), "{line}");
        }
    }

    #[test]
    fn a_timeline_is_no_log() {
        for line in [
            "2024-06-13 11:14:07 告警触发 ERROR 增多",
            "11:14:07 Alice restarted the pod",
            "11:14:07 [PR](https://example.com) merged",
        ] {
            assert!(!is_record(line), "{line}");
        }
    }
}
