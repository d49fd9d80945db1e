//! The walk over a page's events that writes its HTML and gathers its text.

use super::anchors::{Anchors, split_custom_id};
use super::breaks;
use super::code::CodeBlocks;
use super::containers::Containers;
use super::elements::{self, Elements, href};
use super::events::{Placed, end_of, inside, plain};
use super::fence_info::FenceInfo;
use super::html_tag::HtmlTag;
use super::outline::Outline;
use super::text::{Blocks, is_inline};
use super::{BlockKind, Body, Options, Rendered, autolink, escape, links, sanitize};
use crate::privacy::local_paths;
use crate::sources::labels::Locale;
use crate::sources::phrases::Headings;
use pulldown_cmark::{CodeBlockKind, Event, Tag, TagEnd};
use pulldown_cmark_escape::escape_html_body_text;

/// The level of a label that serves as a heading: below the six of Markdown.
const LABEL_LEVEL: u8 = 7;
/// A label is at most a text in bold with a text on each side.
const MAX_LABEL_EVENTS: usize = 5;

/// `title_heading` is the one that was taken out of `events`. Its anchor goes to the page's title.
pub fn page(events: &[Placed], title_heading: Option<&str>, options: &Options) -> Rendered {
    let mut walk = Walk::new(options);
    let title_anchor = match title_heading {
        Some(heading) => walk.anchors.unique(heading),
        None => String::new(),
    };
    walk.run(events);
    walk.containers.close_within(0, &mut walk.html);

    // Our own HTML needs no cleaning.
    if events.iter().any(|placed| placed.html_tag.is_some()) {
        walk.html = sanitize::clean(&walk.html);
    }
    let mut extracted = links::extract(&walk.html, &walk.trusted);
    extracted.anchors.push(title_anchor.clone());
    extracted.anchors.extend(walk.code.anchors);

    Rendered {
        body: Body {
            html: extracted.html,
            links: extracted.slots,
            blocks: walk.blocks.finish(),
            outline: walk.outline.headings,
            title_anchor,
            stacks: walk.code.stacks,
        },
        links: extracted.links,
        anchors: extracted.anchors,
        exceptions: walk.code.exceptions,
        ..Rendered::default()
    }
}

struct Walk<'a> {
    labels: Locale<'a>,
    headings: &'a Headings,
    elements: Elements<'a>,
    code: CodeBlocks<'a>,
    containers: Containers,
    anchors: Anchors,
    outline: Outline,
    blocks: Blocks,
    html: String,
    /// Markup of our own that ammonia would not pass, or need not read. `html` has placeholders.
    trusted: Vec<String>,
    /// How many of Markdown's elements are open.
    depth: usize,
    in_link: bool,
}

impl<'a> Walk<'a> {
    fn new(options: &'a Options) -> Self {
        let labels = options.site.labels.of(options.language);
        Self {
            labels,
            headings: &options.site.phrases.headings,
            elements: Elements::new(labels),
            code: CodeBlocks::new(options),
            containers: Containers::default(),
            anchors: Anchors::default(),
            outline: Outline::default(),
            blocks: Blocks::default(),
            html: String::new(),
            trusted: Vec::new(),
            depth: 0,
            in_link: false,
        }
    }

    fn run(&mut self, events: &[Placed]) {
        let mut index = 0;
        while let Some(placed) = events.get(index) {
            match &placed.event {
                Event::Start(tag) => index = self.start(tag, events, index),
                Event::End(tag) => self.end(*tag),
                Event::Text(text) => self.text_with_urls(text),
                Event::Code(code) => {
                    self.text_between("<code>", code, "</code>");
                    self.blocks.mark_code(code);
                }
                Event::Html(line) => self.container_line(line),
                Event::InlineHtml(source) => {
                    if let Some(tag) = &placed.html_tag {
                        self.authors_tag(tag, source);
                    }
                }
                Event::FootnoteReference(name) => self.html += &elements::footnote_mark(name),
                Event::SoftBreak => self.wrapped_line_end(&events[index + 1..]),
                Event::HardBreak => self.line_break(&events[index + 1..]),
                Event::Rule => self.html.push_str("<hr>"),
                Event::TaskListMarker(done) => {
                    self.blocks.current.kind = BlockKind::Task { done: *done };
                    self.trust(self.elements.checkbox(*done));
                }
                Event::InlineMath(_) | Event::DisplayMath(_) => {}
            }
            index += 1;
        }
    }

    /// Some elements are written whole, and the rest are only opened. Returns the index of the last
    /// event that has been dealt with.
    fn start(&mut self, tag: &Tag, events: &[Placed], index: usize) -> usize {
        self.blocks.enter(tag);

        match tag {
            Tag::Heading { level, .. } => self.heading(*level as u8, inside(events, index)),
            Tag::Paragraph if self.depth == 0 && is_label(inside(events, index), self.headings) => {
                self.heading(LABEL_LEVEL, inside(events, index));
            }
            Tag::Image {
                dest_url, title, ..
            } => self.image(dest_url, title, inside(events, index)),
            Tag::CodeBlock(kind) => self.code_block(kind, inside(events, index)),
            // Pasted XML: a paragraph that keeps its lines.
            Tag::HtmlBlock if let Some(text) = sole_text(inside(events, index)) => {
                self.text_between(r#"<p class="raw">"#, text.trim_end(), "</p>\n");
                self.blocks.start(BlockKind::Prose);
            }
            _ => {
                self.open(tag, &events[index + 1]);
                return index;
            }
        }
        end_of(events, index)
    }

    fn open(&mut self, tag: &Tag, next: &Placed) {
        self.depth += 1;
        if matches!(tag, Tag::Link { .. }) {
            self.in_link = true;
        }

        let is_empty = matches!(next.event, Event::End(_));
        self.elements.open(tag, is_empty, &mut self.html);
    }

    fn end(&mut self, tag: TagEnd) {
        if tag == TagEnd::Link {
            self.in_link = false;
        }
        self.blocks.leave(tag);
        if !is_inline(tag) {
            self.containers.close_within(self.depth, &mut self.html);
        }

        self.html.push_str(self.elements.close(tag));
        self.depth -= 1;
        self.containers.close_finished(self.depth, &mut self.html);
    }

    fn trust(&mut self, html: String) {
        self.html.push_str(&links::placeholder(self.trusted.len()));
        self.trusted.push(html);
    }

    fn text(&mut self, text: &str) {
        escape_html_body_text(&mut self.html, text).expect("a string takes any text");
        self.blocks.push(text);
    }

    fn text_between(&mut self, start_tag: &str, text: &str, end_tag: &str) {
        self.html.push_str(start_tag);
        self.text(text);
        self.html.push_str(end_tag);
    }

    /// Makes links of bare URLs, unless they are in one already.
    fn text_with_urls(&mut self, mut text: &str) {
        while !self.in_link
            && let Some(place) = autolink::find(text)
        {
            let url = &text[place.clone()];
            self.text(&text[..place.start]);
            self.text_between(&format!(r#"<a href="{}">"#, href(url)), url, "</a>");
            text = &text[place.end..];
        }
        self.text(text);
    }

    fn heading(&mut self, written_level: u8, inner: &[Placed]) {
        let written = plain(inner);
        let anchor = self.anchors.unique(&written);
        let (text, _) = split_custom_id(&written);
        let level = self.outline.add(written_level, text, &anchor);

        self.html += &format!(r#"<h{level} id="{}">"#, escape(&anchor));
        self.blocks.start(BlockKind::Heading {
            level: written_level,
            anchor: anchor.clone(),
        });
        self.run(&without_custom_id(inner));

        self.blocks.start(BlockKind::Prose);
        self.trust(self.elements.permalink(&anchor));
        self.html += &format!("</h{level}>\n");
    }

    fn image(&mut self, url: &str, title: &str, inner: &[Placed]) {
        let mut alt = plain(inner);
        // Word describes a picture by where its file was.
        if local_paths::is_local(&alt) {
            alt.clear();
        }

        self.html.push_str(&elements::image(url, title, &alt));
        self.blocks.push_image(&alt);
    }

    fn code_block(&mut self, kind: &CodeBlockKind, inner: &[Placed]) {
        let info = match kind {
            CodeBlockKind::Fenced(info) => FenceInfo::parse(info),
            CodeBlockKind::Indented => FenceInfo::parse(""),
        };
        let code = sole_text(inner).unwrap_or_default();

        let html = self.code.render(&info, code);
        self.trust(html);
        self.blocks.push_code(&info, code);
    }

    fn wrapped_line_end(&mut self, following: &[Placed]) {
        if breaks::joins_with_space(&self.blocks.current.text, following) {
            self.html.push('\n');
            self.blocks.push(" ");
        }
    }

    fn line_break(&mut self, following: &[Placed]) {
        self.html.push_str("<br>\n");

        // A heading, a task, a cell or a sentence stays one block, however many lines it has.
        let block = &self.blocks.current;
        if block.kind != BlockKind::Prose {
            self.blocks.push(" ");
        } else if !breaks::is_unfinished(&block.text) {
            let follows_text = !block.text.is_empty();
            self.blocks.start(BlockKind::Prose);
            self.blocks.current.follows_line_break = follows_text;
        } else if breaks::joins_with_space(&block.text, following) {
            self.blocks.push(" ");
        }
    }

    fn container_line(&mut self, line: &str) {
        let title = self
            .containers
            .write_line(line, self.depth, self.labels, &mut self.html);
        self.blocks.start(BlockKind::Prose);
        self.blocks.push(title);
        self.blocks.start(BlockKind::Prose);
    }

    fn authors_tag(&mut self, tag: &HtmlTag, source: &str) {
        let element = tag.element;
        self.html.push_str(source);
        // To a browser, `<video src="a.mp4"/>` would hold the rest of the page.
        if tag.is_self_closing && !element.is_void() {
            self.html.extend(["</", element.name, ">"]);
        }

        if element.name == "a" {
            self.in_link = !tag.is_end && !tag.is_self_closing;
        }
        if matches!(element.name, "del" | "s" | "strike") {
            self.blocks.set_struck(!tag.is_end);
        }
        if element.separates_words() {
            self.blocks.push(" ");
        }
        if let Some(alt) = tag.alt() {
            self.blocks.push_image(alt);
        }
    }
}

fn sole_text<'a>(events: &'a [Placed]) -> Option<&'a str> {
    match events {
        [only] => only.text(),
        _ => None,
    }
}

/// A heading's events without the `{#id}` that it may end with.
fn without_custom_id<'a>(heading: &[Placed<'a>]) -> Vec<Placed<'a>> {
    let mut events = heading.to_vec();
    if let Some(last) = events.last_mut()
        && let Some((text, Some(_))) = last.text().map(split_custom_id)
    {
        last.event = Event::Text(text.to_owned().into());
    }
    events
}

/// Whether a paragraph is only `解决方法` or `**Root cause:**`.
fn is_label(paragraph: &[Placed], headings: &Headings) -> bool {
    paragraph.len() <= MAX_LABEL_EVENTS
        && paragraph.iter().all(is_text_or_bold)
        && breaks::is_label(&plain(paragraph), headings)
}

fn is_text_or_bold(placed: &Placed) -> bool {
    matches!(
        placed.event,
        Event::Text(_) | Event::Start(Tag::Strong) | Event::End(TagEnd::Strong)
    )
}
