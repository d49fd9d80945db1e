//! What Yuque's Markdown export adds to a text.

use crate::import::code::Code;
use crate::text::edits::Edited;
use crate::text::regex;
use regex::Regex;
use std::sync::LazyLock;

const BOLD: &str = "**";

static ADDITION: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r#"(?xm)
          # Colours, around each run of text and even inside backticks.
          <font\x20style=" (?: (?: background- )? color: [^;"]* ;? \x20? )+ "> (?<text> .*? ) </font>
          # An anchor above each heading.
        | ^ <a\x20name=" [A-Za-z0-9]{5,8} "></a> \n
          # The editor's notes on an image.
        | \# (?: averageHue | clientId | crop | from | height | id | align ) = [^\s()]* originHeight= [^\s()]*
        "#,
    )
});

pub fn convert(text: &str) -> String {
    if !ADDITION.is_match(text) {
        return text.into();
    }

    let code = Code::of(text);
    let mut edited = Edited::new(text);
    for found in ADDITION.captures_iter(text) {
        let mut range = found.get_match().range();
        let is_inline_code = text[..range.start].ends_with('`');
        if code.contains(range.start) && !is_inline_code {
            continue;
        }

        let inner = found.name("text").map_or("", |text| text.as_str());
        let is_bold = text[..range.start].ends_with(BOLD) && text[range.end..].starts_with(BOLD);
        if is_bold && inner.trim().is_empty() && edited.done() + BOLD.len() <= range.start {
            // Markdown would show the stars of a bold space.
            range = range.start - BOLD.len()..range.end + BOLD.len();
        } else if is_bold && text[range.end + BOLD.len()..].starts_with(BOLD) {
            // Two bold runs that differed only in colour are one.
            range.end += 2 * BOLD.len();
        }
        edited.replace(range, inner);
    }
    edited.finish()
}
