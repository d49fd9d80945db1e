//! Any other page: finds its text among the site's chrome, and its title, date and author.

use super::names::NAMES;
use super::page::Page;
use super::tree::Element;
use super::{dates, notion, word};
use crate::text::moment::Moment;
use jiff::tz::TimeZone;

/// What parts a page's title from its site's name.
const SEPARATORS: [&str; 6] = [" | ", "｜", " - ", " – ", " — ", " · "];

pub fn read(mut root: Element) -> Page {
    let mut has_comments = false;
    root.rewrite(&mut |element| {
        if element.tag != "body" && element.is_any(&NAMES.comments) {
            has_comments |= !element.text().is_empty();
            *element = Element::new("span");
        }
    });

    let mut page = Page {
        title: title(&root),
        date: date(&root),
        authors: meta(&root, &NAMES.author_meta),
        ..Page::default()
    };
    page.authors.retain(|author| !author.contains("://"));
    for list in meta(&root, &NAMES.tag_meta) {
        page.tags.extend(
            list.split([',', '，', '、'])
                .map(|tag| tag.trim().to_owned()),
        );
    }

    let properties = notion::take_properties(&mut root, &mut page);
    let mut content = take_content(root);
    remove_title(&mut content, &page.title);
    word::rewrite(&mut content);
    content.rewrite(&mut notion::rewrite);

    page.content = Element::new("div");
    if let Some(properties) = properties {
        page.content.push(properties);
    }
    page.content.push(content);
    if has_comments {
        page.content.push(Element::dropped("comments on the page"));
    }
    page
}

fn take_content(mut root: Element) -> Element {
    // One of several, such as an `article` in a list of them, is not the whole text.
    let selector = NAMES.content.iter().find(|selector| {
        let mut matches = root.descendants().filter(|element| element.is(selector));
        matches.next().is_some_and(|first| !first.text().is_empty()) && matches.next().is_none()
    });
    let mut content = selector
        .and_then(|selector| root.take(selector))
        .unwrap_or(root);

    let is_whole_page = content.tag == "body";
    for part in content.elements_mut() {
        part.rewrite(&mut |element| {
            // An `aside` within an article is a remark of its author's.
            let is_margin =
                element.is_any(&NAMES.margins) && (is_whole_page || element.tag != "aside");
            if is_margin || (element.is_any(&NAMES.chrome) && element.heading_level().is_none()) {
                *element = Element::new("span");
            }
        });
    }
    content
}

/// The contents of the `meta` elements with the first of `names` that the page has.
fn meta(root: &Element, names: &[impl AsRef<str>]) -> Vec<String> {
    for name in names {
        let mut values = Vec::new();
        for element in root.descendants().filter(|element| element.tag == "meta") {
            let keys = ["name", "property", "itemprop"].map(|key| element.attribute(key));
            if keys
                .iter()
                .any(|key| key.eq_ignore_ascii_case(name.as_ref()))
            {
                values.push(element.attribute("content").trim().to_owned());
            }
        }
        if !values.is_empty() {
            return values;
        }
    }
    Vec::new()
}

/// The `title` element often adds the site's name, and an `h1` may be only that name.
fn title(root: &Element) -> String {
    let in_head = root.find("head").and_then(|head| head.find("title"));
    let declared = meta(root, &["og:title"])
        .pop()
        .or(in_head.map(Element::text));
    let declared = declared.unwrap_or_default();

    let headings = root.descendants().filter(|element| element.tag == "h1");
    let mut headings: Vec<String> = headings.map(Element::text).collect();
    headings.retain(|heading| !heading.is_empty() && declared.contains(heading));
    let opening = headings
        .iter()
        .filter(|heading| declared.starts_with(*heading));
    if let Some(heading) = opening
        .chain(headings.last())
        .max_by_key(|heading| heading.len())
        && heading.len() * 3 >= declared.len()
    {
        return heading.clone();
    }

    let site_start = SEPARATORS
        .iter()
        .filter_map(|separator| declared.rfind(separator))
        .max();
    match site_start {
        Some(at)
            if at * 2 >= declared.len()
                || headings.iter().any(|heading| *heading == declared[..at]) =>
        {
            declared[..at].into()
        }
        _ => declared,
    }
}

fn remove_title(content: &mut Element, title: &str) {
    let mut is_first = true;
    content.rewrite(&mut |element| {
        if is_first && element.heading_level().is_some() {
            is_first = false;
            if element.text() == title {
                *element = Element::new("div");
            }
        }
    });
}

fn date(root: &Element) -> Option<String> {
    let mut candidates = meta(root, &NAMES.date_meta);
    let scope = root.find("article").or(root.find("main")).unwrap_or(root);
    if let Some(time) = scope.find("time") {
        candidates.push(time.attribute("datetime").into());
        candidates.push(time.text());
    }

    for candidate in candidates {
        if Moment::parse(&candidate, &TimeZone::UTC).is_ok() {
            return Some(candidate);
        }
        if let Some(day) = dates::day_in(&candidate) {
            return Some(day);
        }
    }
    None
}
