//! Fields: a code that is never shown, then the result that Word last made of it. They nest, and
//! may span paragraphs.

use super::content::{CHECKED, Content};
use crate::text::regex;
use regex::Regex;
use std::sync::LazyLock;

/// `HYPERLINK "https://example.com/a" \l "part"`.
static HYPERLINK: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r#"(?xi) ^ \s* HYPERLINK \s+ (?: \\[hmn] \s+ )*
        (?: " (?<quoted> [^"]+ ) " | (?<bare> [^\s"\\]+ ) )
        (?: .* \\l \s+ " (?<anchor> [^"]+ ) " )?"#,
    )
});

/// An `EQ` field that draws one text over another, and has no result.
static OVERSTRIKE: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?xi) ^ \s* EQ \s .* \\o (?: \s* \\a[a-z] )? \s* \(
        (?: \\s \s* \\up \s* [0-9]+ \( (?<reading> [^()]* ) \)   # \o\ad(\s\up 9(よみ),読)
          | (?<frame> [^,]* )                                    # \o\ac(□,√)
        ) [,;] (?<base> .* ) \)",
    )
});

#[derive(Default)]
struct Field {
    code: String,
    shows_result: bool,
    link: Option<String>,
}

/// Those that are open, the outermost first.
#[derive(Default)]
pub struct Fields(Vec<Field>);

impl Fields {
    pub fn begin(&mut self) {
        self.0.push(Field::default());
    }

    pub fn add_code(&mut self, code: &str) {
        if let Some(field) = self.0.last_mut() {
            field.code.push_str(code);
        }
    }

    pub fn start_result(&mut self) {
        let Some(field) = self.0.last_mut() else {
            return;
        };

        field.link = link_in(&field.code);
        field.shows_result = match keyword(&field.code).as_str() {
            "TOC" | "INDEX" | "EQ" => false,
            // With this switch, the result is a path on the author's machine.
            "FILENAME" | "TEMPLATE" => !field.code.to_lowercase().contains(r"\p"),
            _ => true,
        };
    }

    /// Gives what the field draws from its code alone.
    pub fn end(&mut self) -> Option<Content> {
        let field = self.0.pop()?;
        let found = OVERSTRIKE.captures(&field.code)?;
        let base = found["base"].to_string();

        if let Some(reading) = found.name("reading") {
            let reading = reading.as_str().into();
            Some(Content::Ruby { base, reading })
        } else if &found["frame"] == "□" && base.contains(['√', '✓', 'レ']) {
            Some(Content::Text(CHECKED.into()))
        } else {
            Some(Content::Text(format!("({base})")))
        }
    }

    pub fn hide_text(&self) -> bool {
        self.0.iter().any(|field| !field.shows_result)
    }

    pub fn in_contents(&self) -> bool {
        self.0
            .last()
            .is_some_and(|last| keyword(&last.code) == "TOC")
    }

    pub fn link(&self) -> Option<&str> {
        self.0.iter().rev().find_map(|field| field.link.as_deref())
    }
}

fn keyword(code: &str) -> String {
    let mut words = code.trim_start().split(|ch: char| !ch.is_alphabetic());
    words.next().unwrap_or_default().to_uppercase()
}

fn link_in(code: &str) -> Option<String> {
    let found = HYPERLINK.captures(code)?;
    let address = found.name("quoted").or(found.name("bare"))?.as_str();
    Some(match found.name("anchor") {
        Some(anchor) => format!("{address}#{}", anchor.as_str()),
        None => address.into(),
    })
}
