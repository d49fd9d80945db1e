//! Removes what a reader of the page does not see, before anything else is read from it.

use super::names::NAMES;
use super::tree::Element;
use crate::text::regex;
use regex::Regex;
use rustc_hash::FxHashSet;
use std::sync::LazyLock;

const HIDING_STYLES: [&str; 4] = [
    "display:none",
    "visibility:hidden",
    "visibility:collapse",
    "mso-hide:all",
];

static CSS_COMMENT: LazyLock<Regex> = LazyLock::new(|| regex(r"(?s)/\*.*?\*/|<!--|-->"));

pub fn remove(root: &mut Element) {
    let mut selectors = FxHashSet::default();
    for sheet in root.descendants().filter(|element| element.tag == "style") {
        if !sheet.is("media=print") {
            add_hiding_selectors(&sheet.text(), &mut selectors);
        }
    }

    root.rewrite(&mut |element| {
        if matches!(
            &*element.tag,
            "script" | "style" | "noscript" | "noembed" | "noframes"
        ) {
            *element = Element::new("span");
        } else if !element.is_any(&NAMES.folds)
            && (is_hidden(element) || is_selected(element, &selectors))
        {
            let has_content = !element.text().is_empty() || element.find("img").is_some();
            *element = if has_content {
                stand_in(element)
            } else {
                Element::new("span")
            };
        }
    });
}

/// Keeps the addresses in it, so that its files are not taken for ones that the page never used.
fn stand_in(hidden: &Element) -> Element {
    let mut stand_in = Element::dropped("hidden text");
    for element in hidden.descendants() {
        for name in ["src", "href"] {
            if element.has(name) {
                let mut address = Element::new("span");
                address.set("src", element.attribute(name));
                stand_in.push(address);
            }
        }
    }
    stand_in
}

fn is_hidden(element: &Element) -> bool {
    // `hidden md:block` is shown on a wide screen.
    let by_class = element.has_class("hidden") && !element.attribute("class").contains(':');
    let is_closed_dialog = element.tag == "dialog" && !element.has("open");
    element.has("hidden") || by_class || is_closed_dialog || hides(&element.style())
}

fn hides(style: &str) -> bool {
    HIDING_STYLES.iter().any(|hiding| style.contains(hiding))
}

fn is_selected(element: &Element, selectors: &FxHashSet<String>) -> bool {
    if selectors.is_empty() {
        return false;
    }

    let mut names: Vec<String> = element.classes().map(|class| format!(".{class}")).collect();
    names.push(format!("#{}", element.attribute("id")));
    names.iter().any(|name| {
        selectors.contains(name) || selectors.contains(&format!("{}{name}", element.tag))
    })
}

/// Rules inside `@media` and the like hold only at times, and are passed over.
fn add_hiding_selectors(sheet: &str, selectors: &mut FxHashSet<String>) {
    let sheet = CSS_COMMENT.replace_all(sheet, "");
    let mut level = 0_usize;
    for rule in sheet.split('}') {
        level += rule.matches('{').count();
        if level == 1
            && let Some((names, style)) = rule.split_once('{')
            && hides(&style.to_ascii_lowercase().replace(' ', ""))
        {
            selectors.extend(names.split([',', ';']).map(|name| name.trim().to_owned()));
        }
        level = level.saturating_sub(1);
    }
}
