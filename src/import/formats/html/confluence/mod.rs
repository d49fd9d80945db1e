//! A page of Confluence's HTML export. Its parts are known by ids and classes, which are the same
//! in every language of the interface.

mod attachments;
mod links;
mod macros;

use super::dates;
use super::page::Page;
use super::tree::{Child, Element};
use crate::import::Remark;
use std::path::Path;

/// Fewer digits at the end of a name are more likely a year or a number of its author's.
const MIN_ID_DIGITS: usize = 5;

pub fn made(root: &Element) -> bool {
    let has_body = root
        .find("#main-content")
        .is_some_and(|body| body.has_class("wiki-content"));
    let has_frame = root
        .find("#main")
        .is_some_and(|main| main.has_class("aui-page-panel"));
    has_body || has_frame
}

pub fn read(mut root: Element, path: &Path) -> Result<Page, Remark> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let body = root.take("#main-content");
    let Some(mut content) = body.filter(|body| stem != "index" || body.has_class("wiki-content"))
    else {
        return Err(Remark::LeftOut("the index of a Confluence space"));
    };

    attachments::append_unused(&mut content, &root);
    content.rewrite(&mut macros::rewrite);
    links::rewrite(&mut content, path);
    // They are talk about the page, and were not written to be published with it.
    if root.find("#comments").is_some() || root.find(".comment-content").is_some() {
        content.push(Element::dropped("comments on the page"));
    }

    let title = title(&root);
    let mut page = Page {
        name: name(&stem, &title),
        title,
        tags: labels(&root),
        content,
        ..Page::default()
    };
    if let Some(byline) = root.take(".page-metadata") {
        read_byline(byline, &mut page);
    }
    Ok(page)
}

fn title(root: &Element) -> String {
    let heading = root.find("#title-text").or(root.find("title"));
    let title = heading.map(Element::text).unwrap_or_default();

    // The name of the space may have a colon of its own.
    let space = root.find("#breadcrumbs").and_then(|trail| trail.find("a"));
    let prefix = format!("{} : ", space.map(Element::text).unwrap_or_default());
    if let Some(own) = title.strip_prefix(&prefix) {
        return own.into();
    }

    // A page that was saved from a browser has no such prefix.
    match title.split_once(" : ") {
        Some((_, own))
            if root
                .find("#title-heading")
                .is_some_and(|heading| heading.find("a").is_none()) =>
        {
            own.into()
        }
        _ => title,
    }
}

/// Files are `Title_ID.html`, or `ID.html` if the title is not all ASCII.
fn page_id(stem: &str) -> Option<&str> {
    let id = stem.rsplit('_').next()?;
    (id.len() >= MIN_ID_DIGITS && id.bytes().all(|byte| byte.is_ascii_digit())).then_some(id)
}

fn name(stem: &str, title: &str) -> String {
    let Some(id) = page_id(stem) else {
        return String::new();
    };
    if let Some(name) = stem[..stem.len() - id.len()].strip_suffix('_') {
        return name.into();
    }

    let words = title.split(|ch: char| !ch.is_alphanumeric());
    words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-")
}

/// "Created by A, last modified by B on Mar 04, 2025". That day is the only one in an export.
fn read_byline(mut byline: Element, page: &mut Page) {
    page.authors
        .extend(byline.find(".author").map(Element::text));

    // A name may end with digits, which are no part of the date.
    byline.rewrite(&mut |element| {
        if element.has_class("author") || element.has_class("editor") {
            element.children = vec![Child::Text("/".into())];
        }
    });
    page.date = dates::day_in(&byline.text());
}

fn labels(root: &Element) -> Vec<String> {
    let mut labels = Vec::new();
    for element in root.descendants() {
        if element.has_class("aui-label-split-main") || element.is("rel=tag") {
            labels.push(element.text());
        }
    }
    labels
}
