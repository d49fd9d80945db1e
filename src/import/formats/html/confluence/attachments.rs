//! The list of attachments at the foot of a page.

use crate::import::formats::html::tree::Element;
use rustc_hash::FxHashSet;

/// Lists those that the text does not show or link to. `rest` is the page without its text.
pub fn append_unused(content: &mut Element, rest: &Element) {
    let mut sections = rest
        .descendants()
        .filter(|element| element.has_class("pageSection"));
    let Some(section) = sections.find(|section| section.find("#attachments").is_some()) else {
        return;
    };

    let mut used = FxHashSet::default();
    for element in content.descendants() {
        for name in ["src", "href", "data-image-src"] {
            used.insert(without_query(element.attribute(name)));
        }
    }

    // A picture outside the text is in a comment, and stays with it.
    for element in rest.descendants() {
        used.insert(without_query(element.attribute("src")));
    }

    let links: Vec<&Element> = section
        .descendants()
        .filter(|element| element.has("href"))
        .collect();
    let mut used_names = FxHashSet::default();
    for link in links
        .iter()
        .filter(|link| used.contains(link.attribute("href")))
    {
        used_names.insert(link.text());
    }

    let mut list = Element::new("ul");
    let mut has_old_versions = false;
    for link in links
        .iter()
        .filter(|link| !used.contains(link.attribute("href")))
    {
        // Its author replaced it, perhaps for what it showed.
        if used_names.contains(&link.text()) {
            has_old_versions = true;
            continue;
        }
        let mut copy = Element::with_text("a", &link.text());
        copy.set("href", link.attribute("href"));
        let mut item = Element::new("li");
        item.push(copy);
        list.push(item);
    }

    if has_old_versions {
        content.push(Element::dropped("earlier versions of attachments"));
    }
    if !list.children.is_empty() {
        let heading = section
            .find("#attachments")
            .map(Element::text)
            .unwrap_or_default();
        content.push(Element::with_text(
            "h2",
            heading.trim_end_matches([':', '：']),
        ));
        content.push(list);
    }
}

/// Confluence Cloud adds `?width=680` to the address of an image.
pub fn without_query(url: &str) -> &str {
    url.split('?').next().unwrap_or(url)
}
