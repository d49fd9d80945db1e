//! Keys and values in a line of text.

/// `Host: db-1`, `- job = orders` or `【概要】接続できない`. The value may be empty.
pub fn labelled(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start_matches(|ch: char| !ch.is_alphanumeric());
    let (at, mark) = line
        .char_indices()
        .find(|(_, ch)| ":：=】]".contains(*ch))?;
    let value = line[at + mark.len_utf8()..].trim_start_matches([':', '：']);
    Some((&line[..at], value.trim().trim_matches(['"', '\''])))
}

/// The pairs of `level=error msg="disk full"`, `Up{job="a"}` or `env:prod,service:orders`, and the
/// text around them.
pub fn pairs(line: &str, mark: char) -> (Vec<(&str, &str)>, String) {
    let mut pairs = Vec::new();
    let mut around = String::new();

    let mut rest = line;
    while let Some((before, after)) = rest.split_once(mark) {
        let text =
            before.trim_end_matches(|ch: char| ch.is_ascii_alphanumeric() || "_.".contains(ch));
        let (value, after_value) = match after.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
            None => after.split_at(after.find([' ', ',', '}']).unwrap_or(after.len())),
        };

        around.push_str(text);
        pairs.push((&before[text.len()..], value));
        rest = after_value;
    }
    around.push_str(rest);
    (pairs, around)
}
