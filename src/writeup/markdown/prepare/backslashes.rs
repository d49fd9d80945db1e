//! Which backslashes are text. In `C:\work\_old\.git`, CommonMark takes two for escapes, and drops
//! them. A spacer after each keeps it.

use crate::text::regex;
use crate::text::spans::lines;
use regex::Regex;
use std::sync::LazyLock;

/// Closing brackets, pipes and backticks are left out: their escapes decide where a link, a cell or
/// a piece of code ends.
const KEPT_BEFORE: &str = r"\._*$#!%&+-~@{([";
const ESCAPED_BY_EXPORTERS: &str = r"\*[]<>(){}#+-.!|~`&=";

/// A word, or several if they may be one folder's name: `C:\Program Files (x86)\a`.
static WORD: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?:[^\s，。、；：（）「」]|(?:\x20[A-Z(][^\s:\\]*){1,3}\\)+"));

/// A backslash that escapes nothing, and so shows that the author was not escaping: one before a
/// letter or a digit, or after a drive. A tool that escapes text would have doubled it.
static LONE_BACKSLASH: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?x)
          [^\\] \\ [\pL\pN]                         # srv\share
        | (?: ^ | [^A-Za-z] ) [A-Z] : \\ [^\\]      # D:\_work
        | % [A-Z_]+ % \\ [^\\]                      # %HOME%\.ssh
        | ^ \\\\ [A-Za-z0-9.-]+ \\ [^\\]            # \\srv\_share",
    )
});

/// The places right after the backslashes that belong to the text.
pub fn places(text: &str) -> Vec<usize> {
    let mut places = Vec::new();
    for line in lines(text).filter(|line| line.text.contains('\\')) {
        for word in WORD.find_iter(line.text) {
            if !LONE_BACKSLASH.is_match(word.as_str()) {
                continue;
            }

            for (at, _) in word.as_str().match_indices('\\') {
                let after = word.start() + at + 1;
                if would_be_dropped_before(&line.text[after..]) {
                    places.push(line.start + after);
                }
            }
        }
    }
    places
}

fn would_be_dropped_before(rest: &str) -> bool {
    // `C:\Users\<name>`, but not the escaped opener of a comment.
    if let Some(name) = rest.strip_prefix('<') {
        return name.starts_with(char::is_alphabetic);
    }
    rest.starts_with(|ch| ch == '\n' || KEPT_BEFORE.contains(ch))
}

/// The places of the backslashes that an exporter put into pasted output, as in `run\_job`. In the
/// fence that the output gets, they would be shown.
pub fn added_by_exporter(output: &str) -> Vec<usize> {
    let mut places = Vec::new();
    let mut escapes_name = false;
    let mut chars = output.char_indices();
    while let Some((at, ch)) = chars.next() {
        // An exporter leaves no underscore bare.
        if ch == '_' {
            return Vec::new();
        }
        if ch != '\\' {
            continue;
        }

        match chars.next() {
            Some((_, '_' | '$')) => escapes_name = true,
            Some((_, escaped)) if ESCAPED_BY_EXPORTERS.contains(escaped) => {}
            _ => return Vec::new(),
        }
        places.push(at);
    }

    // Other escapes alone may be the program's own, as in a pattern that it logged.
    if escapes_name { places } else { Vec::new() }
}
