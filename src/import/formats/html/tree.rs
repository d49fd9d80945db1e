//! A parsed page, as a tree that later steps may rewrite. Its depth is bounded, so they may
//! recurse.

use super::depth;
use crate::import::Remark;
use crate::text::one_line;
use htmd::HtmlToMarkdown;

pub enum Child {
    Text(String),
    Element(Element),
}

#[derive(Default)]
pub struct Element {
    pub tag: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Child>,
}

/// The tag of an element that stands for something dropped. No parsed tag has a space.
pub const DROPPED: &str = "not converted";

/// Comments and the contents of templates are left out.
pub fn parse(html: &str) -> Result<Element, Remark> {
    depth::check_tags(html)?;
    let tree = HtmlToMarkdown::new()
        .html_to_tree(html)
        .map_err(|error| Remark::Failed(error.to_string()))?;
    copy(&tree.root(), 0)
}

fn copy(node: &htmd::node::Node, level: usize) -> Result<Element, Remark> {
    depth::check_level(level)?;

    let mut element = Element::new(node.tag_name().unwrap_or("div"));
    for (name, value) in &node.attrs() {
        element.set(name, value);
    }
    if element.tag == "template" {
        return Ok(element);
    }

    for child in &node.children() {
        if child.tag_name().is_some() {
            element.push(copy(&child, level + 1)?);
        } else if child.node_type() == htmd::node::NodeType::Text
            && let Some(text) = child.text()
        {
            element.children.push(Child::Text(text.to_string()));
        }
    }
    Ok(element)
}

impl Element {
    pub fn new(tag: &str) -> Self {
        Self {
            tag: tag.into(),
            ..Self::default()
        }
    }

    pub fn with_text(tag: &str, text: &str) -> Self {
        let mut element = Self::new(tag);
        element.children.push(Child::Text(text.into()));
        element
    }

    /// Writes nothing, and is reported if it is in the part of the page that is imported.
    pub fn dropped(what: &str) -> Self {
        let mut element = Self::new(DROPPED);
        element.set("what", what);
        element
    }

    pub fn push(&mut self, child: Element) {
        self.children.push(Child::Element(child));
    }

    /// The newest value of a name is the one that is read.
    pub fn set(&mut self, name: &str, value: &str) {
        self.attributes.push((name.into(), value.into()));
    }

    pub fn has(&self, name: &str) -> bool {
        self.attributes.iter().any(|(key, _)| key == name)
    }

    /// Empty if it has no such attribute.
    pub fn attribute(&self, name: &str) -> &str {
        let found = self.attributes.iter().rfind(|(key, _)| key == name);
        found.map_or("", |(_, value)| value)
    }

    pub fn classes(&self) -> impl Iterator<Item = &str> {
        self.attribute("class").split_ascii_whitespace()
    }

    pub fn has_class(&self, name: &str) -> bool {
        self.classes().any(|class| class == name)
    }

    /// In lower case and without spaces: `display:none`.
    pub fn style(&self) -> String {
        let style = self.attribute("style").to_ascii_lowercase();
        style.replace(char::is_whitespace, "")
    }

    /// Whether it is a `tag`, `.class`, `#id` or `attribute=value`.
    pub fn is(&self, selector: &str) -> bool {
        if let Some(class) = selector.strip_prefix('.') {
            self.has_class(class)
        } else if let Some(id) = selector.strip_prefix('#') {
            self.attribute("id") == id
        } else if let Some((name, value)) = selector.split_once('=') {
            self.attribute(name).eq_ignore_ascii_case(value)
        } else {
            self.tag == selector
        }
    }

    pub fn is_any(&self, selectors: &[String]) -> bool {
        selectors.iter().any(|selector| self.is(selector))
    }

    pub fn heading_level(&self) -> Option<usize> {
        let level = self.tag.strip_prefix('h')?.parse().ok()?;
        (1..=6).contains(&level).then_some(level)
    }

    pub fn elements(&self) -> impl DoubleEndedIterator<Item = &Element> {
        self.children.iter().filter_map(|child| match child {
            Child::Element(element) => Some(element),
            Child::Text(_) => None,
        })
    }

    pub fn elements_mut(&mut self) -> impl Iterator<Item = &mut Element> {
        self.children.iter_mut().filter_map(|child| match child {
            Child::Element(element) => Some(element),
            Child::Text(_) => None,
        })
    }

    /// Itself and all that it holds, in the order of the page.
    pub fn descendants(&self) -> impl Iterator<Item = &Element> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let element = pending.pop()?;
            pending.extend(element.elements().rev());
            Some(element)
        })
    }

    pub fn find(&self, selector: &str) -> Option<&Element> {
        self.descendants().find(|element| element.is(selector))
    }

    /// Removes the first element inside it that matches.
    pub fn take(&mut self, selector: &str) -> Option<Element> {
        for element in self.elements_mut() {
            if element.is(selector) {
                return Some(std::mem::replace(element, Self::new("span")));
            }
            if let Some(found) = element.take(selector) {
                return Some(found);
            }
        }
        None
    }

    /// Visits each element, and then whatever the visit left inside it.
    pub fn rewrite(&mut self, visit: &mut impl FnMut(&mut Element)) {
        visit(self);
        for element in self.elements_mut() {
            element.rewrite(visit);
        }
    }

    /// Whether there are words directly in it.
    pub fn has_own_text(&self) -> bool {
        let mut children = self.children.iter();
        children.any(|child| matches!(child, Child::Text(text) if !text.trim().is_empty()))
    }

    /// Its words on one line.
    pub fn text(&self) -> String {
        let text = self.preformatted();
        one_line(&text)
    }

    /// Its text with spaces and lines kept.
    pub fn preformatted(&self) -> String {
        let mut text = String::new();
        self.push_text(&mut text);
        text.replace('\u{a0}', " ")
    }

    fn push_text(&self, text: &mut String) {
        for child in &self.children {
            match child {
                Child::Text(part) => text.push_str(part),
                Child::Element(element) if element.tag == "br" => text.push('\n'),
                Child::Element(element) => {
                    element.push_text(text);
                    let is_line = matches!(&*element.tag, "div" | "p" | "li" | "tr");
                    if is_line && !text.ends_with('\n') {
                        text.push('\n');
                    }
                }
            }
        }
    }
}
