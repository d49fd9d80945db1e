//! Turns what Word saves as a web page into plain HTML.

use super::tree::{Child, Element};

/// Word's own limit.
const MAX_LIST_LEVEL: u32 = 9;

pub fn rewrite(content: &mut Element) {
    content.rewrite(&mut |element| {
        let is_tracked = element.tag == "del" && element.attribute("cite").starts_with("mailto:");
        if element.has_class("msoDel") || is_tracked {
            *element = Element::dropped("tracked deletions");
        } else if element.elements().any(|child| list_level(child).is_some()) {
            gather_lists(element);
        }
    });
}

/// An item is a paragraph with `mso-list:l0 level2 lfo1` in its style.
fn list_level(element: &Element) -> Option<u32> {
    if element.tag != "p" {
        return None;
    }
    let style = element.style();
    let (_, list) = style.split_once("mso-list:")?;
    let (_, level) = list.split_once("level")?;
    let level = level.chars().next()?.to_digit(10)?;
    Some(level.clamp(1, MAX_LIST_LEVEL))
}

fn gather_lists(parent: &mut Element) {
    for child in std::mem::take(&mut parent.children) {
        match child {
            Child::Element(mut item) => {
                let Some(level) = list_level(&item) else {
                    parent.push(item);
                    continue;
                };
                let marker = take_marker(&mut item);
                item.tag = "li".into();
                add_item(parent, item, level, &marker);
            }
            Child::Text(text) if text.trim().is_empty() => {}
            text @ Child::Text(_) => parent.children.push(text),
        }
    }
}

/// The bullet or number that Word writes out for other browsers.
fn take_marker(item: &mut Element) -> String {
    let mut marker = String::new();
    item.rewrite(&mut |element| {
        if element.style().contains("mso-list:ignore") {
            marker = element.text();
            *element = Element::new("span");
        }
    });
    marker
}

fn add_item(parent: &mut Element, item: Element, level: u32, marker: &str) {
    // A bullet is one character, which may be a letter in a font of symbols.
    let is_numbered = marker.chars().count() > 1 || marker.starts_with(char::is_numeric);
    let tag = if is_numbered { "ol" } else { "ul" };

    if let Some(Child::Element(list)) = parent.children.last_mut() {
        if level > 1 && matches!(&*list.tag, "ol" | "ul") {
            return add_item(list, item, level - 1, marker);
        }
        if list.tag == tag {
            return list.push(item);
        }
    }

    let mut list = Element::new(tag);
    list.set(
        "start",
        marker.trim_matches(|ch: char| !ch.is_ascii_digit()),
    );
    list.push(item);
    parent.push(list);
}
