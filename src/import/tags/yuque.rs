//! What Yuque's Markdown export adds to a text.

use crate::import::code::Code;
use crate::text::edits::Edited;
use crate::text::regex;
use regex::Regex;
use std::sync::LazyLock;

const BOLD_SEAM: &str = "****";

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

        // Two bold runs that differed only in colour are one.
        if text[range.end..].starts_with(BOLD_SEAM) && found.name("text").is_some() {
            range.end += BOLD_SEAM.len();
        }
        edited.replace(range, found.name("text").map_or("", |text| text.as_str()));
    }
    edited.finish()
}
