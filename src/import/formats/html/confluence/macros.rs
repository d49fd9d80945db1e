//! Turns the output of Confluence's macros into plain HTML.

use super::attachments::without_query;
use crate::import::formats::html::names::NAMES;
use crate::import::formats::html::tree::{Child, Element};

pub fn rewrite(element: &mut Element) {
    let names = &NAMES.confluence;
    if element.is_any(&names.chrome) {
        *element = Element::new("span");
        return;
    }
    if let Some((_, what)) = names
        .live_macros
        .iter()
        .find(|(selector, _)| element.is(selector))
    {
        *element = Element::dropped(what);
        return;
    }

    let name = element.attribute("data-macro-name").to_owned();
    let kind = element
        .classes()
        .find_map(|class| names.callouts.get(class));
    if let Some(kind) = kind {
        callout(element, kind, ".title");
    } else if element.has_class("panel") {
        panel(element);
    } else if element.tag == "pre" {
        set_language(element);
    } else if element.has_class("expand-container") {
        expand(element);
    } else if element.has_class("inline-task-list") {
        tasks(element);
    } else if element.has_class("status-macro") {
        element.tag = "strong".into();
    } else if element.has_class("user-mention") || element.has_class("confluence-userlink") {
        mention(element);
    } else if element.tag == "img" {
        image(element);
    } else if element.tag == "a" && element.has_class("confluence-embedded-file") {
        file_card(element);
    } else if element.tag == "time" && element.has("datetime") {
        *element = Element::with_text("span", element.attribute("datetime"));
    } else if element.has_class("jira-issue") {
        jira_issue(element);
    }

    if !name.is_empty() && !names.plain_macros.contains(&name) {
        element.push(Element::dropped(&format!("the Confluence macro {name}")));
    }
}

/// The title is a child of its own: one further down belongs to another macro.
fn take_title(element: &mut Element, selector: &str) -> String {
    match element.elements_mut().find(|child| child.is(selector)) {
        Some(title) => std::mem::replace(title, Element::new("span")).text(),
        None => String::new(),
    }
}

fn callout(element: &mut Element, kind: &str, title_selector: &str) {
    let title = take_title(element, title_selector);
    element.tag = "blockquote".into();
    element.set("data-callout", kind);
    element.set("data-title", &title);
}

fn panel(element: &mut Element) {
    if !element.has_class("code") && !element.has_class("preformatted") {
        return callout(element, "NOTE", ".panelHeader");
    }

    element.take(".collapse-source");
    let title = take_title(element, ".panelHeader");
    element.rewrite(&mut |inner| {
        if inner.tag == "pre" {
            inner.set("data-title", &title);
        }
    });
}

/// `brush: java; gutter: false` is in an attribute of its own, or in older versions the class.
fn set_language(pre: &mut Element) {
    let parameters = format!(
        "{};{}",
        pre.attribute("data-syntaxhighlighter-params"),
        pre.attribute("class")
    );
    let mut parameters = parameters.split(';');
    if let Some(brush) = parameters.find_map(|parameter| parameter.trim().strip_prefix("brush:")) {
        let brush = brush.trim();
        let renamed = NAMES.confluence.languages.get(brush);
        pre.set("data-language", renamed.map_or(brush, String::as_str));
    }
}

fn expand(element: &mut Element) {
    let title = take_title(element, ".expand-control");
    element.tag = "details".into();
    element
        .children
        .insert(0, Child::Element(Element::with_text("summary", &title)));
}

fn tasks(list: &mut Element) {
    for item in list.elements_mut().filter(|item| item.tag == "li") {
        let mut checkbox = Element::new("input");
        checkbox.set("type", "checkbox");
        if item.has_class("checked") {
            checkbox.set("checked", "");
        }
        item.children.insert(0, Child::Element(checkbox));
    }
}

fn mention(element: &mut Element) {
    let name = element.text();
    *element = if name.is_empty() {
        Element::new("span")
    } else {
        Element::with_text("span", &format!("@{}", name.trim_start_matches('@')))
    };
}

fn image(image: &mut Element) {
    let source = image.attribute("src").to_owned();
    if image.has_class("emoticon") {
        *image = Element::with_text("span", emoticon(image));
    } else if source.contains("plugins/servlet/confluence/placeholder") {
        *image = Element::dropped("an unknown Confluence macro, or a missing image");
    } else if source.starts_with("images/icons/") {
        *image = Element::new("span");
    } else {
        // `src` may be a thumbnail.
        for url in [image.attribute("data-image-src").to_owned(), source] {
            if url.starts_with("attachments/") {
                image.set("src", without_query(&url));
                break;
            }
        }
    }
}

fn emoticon(image: &Element) -> &str {
    // Cloud calls every newer emoji a blue star, and gives the true one beside it.
    let fallback = image.attribute("data-emoji-fallback");
    if !fallback.is_ascii() {
        return fallback;
    }

    let mut names = image
        .classes()
        .filter_map(|class| class.strip_prefix("emoticon-"));
    match names.find_map(|name| NAMES.confluence.emoticons.get(name)) {
        Some(emoji)
            if !image.has("data-emoji-shortname") || !image.has_class("emoticon-blue-star") =>
        {
            emoji
        }
        _ if image.has("data-emoji-shortname") => image.attribute("data-emoji-shortname"),
        _ => image.attribute("alt"),
    }
}

/// A link around a preview that the export does not hold.
fn file_card(link: &mut Element) {
    let mut name = link
        .attribute("data-linked-resource-default-alias")
        .to_owned();
    if name.is_empty() {
        name = without_query(link.attribute("href"))
            .rsplit('/')
            .next()
            .unwrap_or_default()
            .into();
    }
    link.children = vec![Child::Text(name)];
}

/// Until the server has asked Jira, all but the key is a notice to wait.
fn jira_issue(issue: &mut Element) {
    if issue.find(".issue-placeholder").is_some()
        && let Some(key) = issue.take("a")
    {
        issue.children = vec![Child::Element(key)];
    }
}
