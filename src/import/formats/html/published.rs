//! A page that zenrei built, as Markdown again.

use super::hidden;
use super::tree::{self, Element};
use super::writer::{self, Tables};
use anyhow::{anyhow, bail};

/// The id of the element around the author's text, which a site's own template may lack.
const TEXT: &str = "#text.start";
/// What the built-in `base.html` puts around a page.
const MAIN: &str = "#zenrei-main";
/// Where the text is looked for, in this order.
const PLACES: [&str; 4] = [TEXT, "main", "article", "body"];

/// The text of the page called `title`. `relink` gives the address to write for each link and
/// image, or an empty one for none.
pub fn published_text(
    html: &str,
    title: &str,
    relink: &dyn Fn(&str) -> String,
) -> anyhow::Result<String> {
    let mut root = tree::parse(html).map_err(|_| anyhow!("its HTML is nested too deeply"))?;
    if is_foreign_form(&root, title) {
        bail!("the host sent another page in its place, perhaps to sign in");
    }

    let found = PLACES.iter().find_map(|place| root.take(place));
    let mut text = found.unwrap_or_default();

    // This comes first, since the source of a long trace is in a hidden element.
    text.rewrite(&mut |element| {
        simplify(element);
        for name in ["href", "src"] {
            if element.has(name) {
                let address = relink(element.attribute(name));
                element.set(name, &address);
            }
        }
    });
    hidden::remove(&mut text);

    let markdown = writer::write(&text, Tables::Kept).markdown;
    Ok(markdown.trim_end().into())
}

/// Whether it asks for something, and shows no sign of being the page called `title`.
fn is_foreign_form(root: &Element, title: &str) -> bool {
    let is_ours = root.find(TEXT).is_some() || root.find(MAIN).is_some();
    !is_ours && root.find("form").is_some() && !root.text().contains(title)
}

/// Turns what a build drew into the plain HTML that means the same.
fn simplify(element: &mut Element) {
    if element.tag == "figure" && element.has_class("code") {
        *element = code_as_typed(element);
    } else if element.has_class("callout") {
        element.tag = "blockquote".into();
    } else if element.tag == "p" && element.has_class("raw") {
        element.tag = "pre".into();
    } else if element.tag == "nav" {
        *element = Element::new("span");
    } else if element.tag == "img" && element.attribute("src").starts_with("data:") {
        // It has no address to give. A diagram's source follows its drawing.
        *element = Element::with_text("span", element.attribute("alt"));
    }
}

/// A drawn trace has labels and folds of ours. Its source is what the copy button takes.
fn code_as_typed(figure: &Element) -> Element {
    let mut source = String::new();
    for part in figure.descendants() {
        if part.has("data-source") {
            source.push_str(&part.preformatted());
        }
    }

    let mut code = Element::with_text("pre", &source);
    if let Some(caption) = figure.find("figcaption") {
        code.set("data-title", &caption.text());
    }
    code
}
