//! MDX's components, and the extensions of MkDocs that a build does not read.

use crate::import::Remark;
use crate::import::code::replace_in_prose;
use crate::text::regex;
use crate::writeup::markdown::Callout;
use regex::{Captures, Regex};
use std::sync::LazyLock;

static COMPONENT: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r#"(?xm)
          # import Tabs from '@theme/Tabs';
          ^ import \x20 [\w{}*,\x20]+ \x20 from \x20 ["'] [^"'\n]+ ["'] ;? \x20* \n
        |
          # <TabItem value="a" label="A">, </TabItem> or <Chart data={[…]} />
          (?<indent> ^ [\x20\t]* )?
          < (?<closing> / )? (?<name> [A-Z][a-z] [\w.]* )
          (?<attributes> (?: \s (?: [^<>"{] | "[^"]*" | \{ [^<]*? \} )* )? /? ) >
        "#,
    )
});

/// `=== "Linux"`
static MKDOCS_TAB: LazyLock<Regex> =
    LazyLock::new(|| regex(r#"(?m)^(?<indent> *)===[+!]* (?<label>"[^\n]*") *$"#));

static MKDOCS_INSERTION: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?xm)
          ^ \x20* -+8<-+                                                     # --8<-- 'a.md'
        | (?<icon> : (?: material | fontawesome | octicons | simple ) - [a-z0-9-]+ : )
        ",
    )
});

/// In MDX, every tag with a capital is a component. Elsewhere `<Name>` may be a blank to fill in.
pub fn convert_mdx(text: &str, is_mdx: bool, remarks: &mut Vec<Remark>) -> String {
    replace_in_prose(text, &COMPONENT, |found| {
        let Some(name) = found.name("name") else {
            return is_mdx.then(String::new);
        };
        if is_mdx && let Some(markdown) = known_component(found) {
            return Some(markdown);
        }

        let has_attributes = !found["attributes"].is_empty();
        if found.name("closing").is_none() && (is_mdx || has_attributes) {
            remarks.push(Remark::UnknownTag(format!("<{}>", name.as_str())));
        }
        None
    })
}

fn known_component(found: &Captures) -> Option<String> {
    let attributes = &found["attributes"];
    let opening = match &found["name"] {
        // Each tab becomes a fold, and nothing is needed around them.
        "Tabs" | "TOCInline" => return Some(String::new()),
        "TabItem" => {
            let label = attribute(attributes, "label").or(attribute(attributes, "value"));
            format!("details {}", label.unwrap_or_default())
        }
        "Admonition" => {
            let kind = attribute(attributes, "type").and_then(Callout::named_by_theme);
            let title = attribute(attributes, "title").unwrap_or_default();
            format!("{} {title}", kind.unwrap_or(Callout::Note).name())
        }
        _ => return None,
    };

    let header = if found.name("closing").is_some() {
        ""
    } else {
        opening.trim_end()
    };
    Some(format!("\n:::{header}\n"))
}

fn attribute<'a>(attributes: &'a str, name: &str) -> Option<&'a str> {
    let (_, rest) = attributes.split_once(&format!("{name}="))?;
    rest.split(['"', '\'']).nth(1)
}

pub fn convert_mkdocs(text: &str, remarks: &mut Vec<Remark>) -> String {
    // A build reads this as a fold. Tabs come first, since until then their bodies look like code.
    let text = replace_in_prose(text, &MKDOCS_TAB, |found| {
        Some(format!("{}??? note {}", &found["indent"], &found["label"]))
    });

    replace_in_prose(&text, &MKDOCS_INSERTION, |found| {
        if found.name("icon").is_some() {
            return Some(String::new());
        }
        remarks.push(Remark::UnknownTag("--8<--".into()));
        None
    })
}
