//! A task's own words, once its details are taken out.

use crate::text::edits::Edited;
use crate::text::regex;
use regex::Regex;
use std::ops::Range;
use std::sync::LazyLock;

/// Stands where a detail was, until the punctuation around it has gone too.
const HOLE: &str = "\u{1}";

/// Each pattern, in turn, and what takes its place.
static TIDYING: LazyLock<[(Regex, &str); 9]> = LazyLock::new(|| {
    [
        // Details in a row are one hole, and so are brackets that held nothing else.
        ("HOLE(?:[GAP.。]*HOLE)+", HOLE),
        ("[OPEN][GAP]*HOLE[GAP]*[CLOSE]", HOLE),
        ("HOLE(?:[GAP.。]*HOLE)+", HOLE),
        // At an edge of the line or of a bracket, a hole takes its separators along.
        ("(^|[OPEN])[GAP]*HOLE[GAP]*", "$1"),
        ("([.。])[GAP]*HOLE[.。]", "$1"),
        ("[GAP]*HOLE[GAP]*($|[CLOSE.。])", "$1"),
        // Between words, one separator stays.
        ("([GAP]+)HOLE[GAP]*", "$1"),
        // Where there was none, a Latin word must not run into its neighbour.
        (r"(\S)HOLE([A-Za-z0-9#])", "$1 $2"),
        (r"([A-Za-z0-9])HOLE(\w)", "$1 $2"),
    ]
    .map(|(pattern, replacement)| (expand(pattern), replacement))
});

fn expand(pattern: &str) -> Regex {
    let pattern = pattern
        .replace("HOLE", HOLE)
        .replace("GAP", r"\s,，、;；:：|｜/／・※→—―–－\-")
        .replace("OPEN", r"(（\[［【〔")
        .replace("CLOSE", r")）\]］】〕");
    regex(&pattern)
}

/// `details` are in order.
pub fn without(text: &str, details: &[Range<usize>]) -> String {
    if details.is_empty() {
        return text.trim().into();
    }

    let mut edited = Edited::new(text);
    for place in details {
        edited.replace(place.clone(), HOLE);
    }

    let mut task = edited.finish();
    for (pattern, replacement) in TIDYING.iter() {
        task = pattern.replace_all(&task, *replacement).into_owned();
    }
    task.replace(HOLE, "").trim().into()
}
