//! Values as YAML on one line. Whatever could be taken for syntax is quoted.

use crate::text::regex;
use crate::writeup::front_matter::Node;
use regex::Regex;
use std::sync::LazyLock;

/// What is text in every version of YAML, within brackets too.
static PLAIN: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?x) ^ (?:
            \p{L} (?: [A-Za-z0-9\x20_./()+=-] | [^\x00-\x7f\p{C}\p{Z}] )*     # 重启 mysql/proxy
          | [0-9]{4} - [0-9]{2} - [0-9]{2}                                    # 2025-03-04
        ) $",
    )
});

/// What this or another generator would not read as text.
const KEYWORDS: [&str; 9] = ["true", "false", "null", "yes", "no", "on", "off", "y", "n"];

/// Not control characters, but YAML takes them for line ends or refuses them.
const UNPRINTABLE: [char; 5] = ['\u{2028}', '\u{2029}', '\u{feff}', '\u{fffe}', '\u{ffff}'];

pub fn inline(value: &Node) -> String {
    match value {
        Node::Null => "null".into(),
        Node::Text(value) => text(value),
        Node::Literal(literal) => literal.clone(),
        Node::List(items) => {
            let items: Vec<String> = items.iter().map(inline).collect();
            format!("[{}]", items.join(", "))
        }
        Node::Map(entries) => {
            let mut members = Vec::new();
            for (key, value) in entries {
                members.push(format!("{}: {}", text(key), inline(value)));
            }
            format!("{{ {} }}", members.join(", "))
        }
    }
}

pub fn text(text: &str) -> String {
    let is_keyword = KEYWORDS.iter().any(|word| word.eq_ignore_ascii_case(text));
    if PLAIN.is_match(text) && !text.ends_with(' ') && !is_keyword {
        return text.into();
    }

    let mut quoted = String::from('"');
    for ch in text.chars() {
        match ch {
            '"' | '\\' => quoted.extend(['\\', ch]),
            '\n' => quoted.push_str("\\n"),
            _ if ch.is_control() || UNPRINTABLE.contains(&ch) => {
                quoted.push_str(&format!("\\u{:04x}", u32::from(ch)));
            }
            _ => quoted.push(ch),
        }
    }
    quoted + "\""
}
