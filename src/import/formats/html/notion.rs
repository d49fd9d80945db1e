//! Turns the blocks of Notion's HTML export into plain HTML.

use super::page::Page;
use super::tree::Element;

/// The table of a database row's properties, which stands in the page's header.
pub fn take_properties(root: &mut Element, page: &mut Page) -> Option<Element> {
    root.find(".property-row")?;
    let mut table = root.take(".properties")?;
    table.rewrite(&mut |element| {
        if element.has_class("icon") {
            *element = Element::new("span");
        } else if element.has_class("property-row-created_by") {
            page.authors.extend(element.find("td").map(Element::text));
        } else if element
            .elements()
            .any(|value| value.has_class("selected-value"))
        {
            // Only a style sheet parts them.
            let values: Vec<String> = element.elements().map(Element::text).collect();
            *element = Element::with_text(&element.tag, &values.join(", "));
        }
    });
    Some(table)
}

pub fn rewrite(element: &mut Element) {
    if element.has_class("checkbox-on") || element.has_class("checkbox-off") {
        element.tag = "input".into();
        element.set("type", "checkbox");
        if element.has_class("checkbox-on") {
            element.set("checked", "");
        }
    } else if element.tag == "figure" && element.has_class("callout") {
        element.take(".icon");
        element.tag = "blockquote".into();
        element.set("data-callout", "NOTE");
    } else if element.tag == "ul" && element.has_class("toggle") {
        element.tag = "div".into();
    }
}
