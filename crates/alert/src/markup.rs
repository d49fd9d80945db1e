//! The markup of chat tools: Markdown, Slack's own, and a little HTML.

/// How far to look for the end of a link or a tag.
const MAX_MARK_BYTES: usize = 2000;
const TAGS: [&str; 10] = [
    "a", "b", "i", "p", "br", "div", "font", "span", "strong", "at",
];
/// Chatwork's.
const BRACKET_TAGS: [&str; 5] = ["info", "title", "code", "hr", "toall"];

/// The text that a reader would see. A link leaves its label.
pub fn visible(text: &str) -> String {
    let mut shown = String::new();
    let mut rest = text;
    while let Some(ch) = rest.chars().next() {
        let near = &rest[..rest.floor_char_boundary(MAX_MARK_BYTES)];
        if let Some((replacement, length)) = mark(near) {
            shown.push_str(replacement);
            rest = &rest[length..];
        } else {
            shown.push(ch);
            rest = &rest[ch.len_utf8()..];
        }
    }
    shown
}

/// What stands for the markup that `text` starts with, and the markup's length.
fn mark(text: &str) -> Option<(&str, usize)> {
    match text.as_bytes() {
        [b'*' | b'`', ..] | [b'\\', b'[' | b']' | b'_' | b'*' | b'.' | b'-', ..] => Some(("", 1)),
        // A terminal's colour, from a log line that the alert quotes.
        [0x1b, b'[', ..] => Some(("", text.find('m')? + 1)),
        [b'!', b'[', ..] => Some(("", text.find(')')? + 1)),
        [b']', b'(', ..] => Some(("] ", text.find(')')? + 1)),
        [b'<', ..] => {
            let end = text.find('>')?;
            Some((angle_mark(&text[1..end])?, end + 1))
        }
        [b'[', ..] => {
            let end = text.find(']')?;
            let name = text[1..end].trim_start_matches('/');
            BRACKET_TAGS.contains(&name).then_some(("\n", end + 1))
        }
        _ => None,
    }
}

/// `inside` is what stands between `<` and `>`. `None` if it is text, as in `Order.<init>`.
fn angle_mark(inside: &str) -> Option<&str> {
    if inside.starts_with(['!', '@', '#']) {
        return Some("");
    }
    if inside.starts_with("http") {
        return Some(inside.split_once('|').map_or("", |(_, label)| label));
    }

    let name = inside.trim_matches('/').split(' ').next()?;
    let replacement = if matches!(name, "br" | "p" | "div") {
        "\n"
    } else {
        ""
    };
    TAGS.contains(&name).then_some(replacement)
}
