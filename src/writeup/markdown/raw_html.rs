//! HTML in Markdown. An ordinary element that is opened and closed is markup. Anything else in
//! angle brackets, such as `shared_ptr<MemTracker>`, a lone `<table>` or a pasted script, is text.

use super::events::{Placed, join_texts};
use super::nesting::{self, Role};
use super::prepare::{container_line, unmarked};
use super::sanitize::Element;
use super::{MAX_EVENTS, Refusal, hidden};
use pulldown_cmark::{Event, Tag, TagEnd};
use regex::bytes::Regex;
use std::ops::Range;
use std::sync::LazyLock;

/// Stricter than a browser's tokenizer, which would also take `a <b && c> d` for a tag, and which
/// does not say where in the text a tag was.
static TAG_OR_COMMENT: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?x-u)
          <!-- (?s: .*? ) (?: --> | \z )
        |
          </? [A-Za-z] [A-Za-z0-9-]*                               # <img
          (?:
            \s+ [A-Za-z_:@] [\w:.-]*                               # src
            (?: \s* = \s* (?: "[^"]*" | '[^']*' | [^\s"'<>`]+ ) )? # ="a.png"
          )*
          \s* /? >
    "#;
    Regex::new(pattern).expect("a valid pattern")
});

/// Afterwards an `InlineHtml` is one tag to be passed on, an `Html` is a `:::` line, and all other
/// HTML is `Text`. Hidden elements are gone, and so are blocks of HTML with nothing to show.
pub fn resolve(events: Vec<Placed>) -> Result<Vec<Placed>, Refusal> {
    if !events.iter().any(is_html) {
        nesting::check_depth(&events, &[]).map_err(Refusal::TooDeep)?;
        return Ok(events);
    }

    let mut events = with_blocks_split(events)?;
    let mut roles = nesting::roles(&events);
    nesting::check_depth(&events, &roles).map_err(Refusal::TooDeep)?;
    hidden::remove(&mut events, &mut roles).map_err(Refusal::UnclosedHidden)?;

    for (placed, role) in events.iter_mut().zip(roles) {
        if let Event::InlineHtml(source) = &placed.event
            && role == Role::Text
        {
            *placed = Placed::new(Event::Text(source.clone()), placed.range.clone());
        }
    }
    Ok(join_texts(events))
}

fn is_html(placed: &Placed) -> bool {
    matches!(placed.event, Event::Html(_) | Event::InlineHtml(_))
}

/// The parser gives a block of HTML line by line. This gives it tag by tag, like inline HTML.
fn with_blocks_split(events: Vec<Placed>) -> Result<Vec<Placed>, Refusal> {
    let mut split = Vec::with_capacity(events.len());
    let mut events = events.into_iter();
    while let Some(placed) = events.next() {
        match &placed.event {
            Event::Start(Tag::HtmlBlock) => {
                let html = take_block(&mut events);
                // Each tag may have a text after it.
                if split.len() + 2 * html.matches('<').count() > MAX_EVENTS {
                    return Err(Refusal::TooMuchMarkup(placed.range.start));
                }
                push_block(&html, placed.range, &mut split);
            }
            Event::InlineHtml(html) if is_comment(html) => {}
            _ => split.push(placed),
        }
    }
    Ok(split)
}

/// Takes the lines of a block from `events`, and its end too.
fn take_block<'a>(events: &mut impl Iterator<Item = Placed<'a>>) -> String {
    let mut html = String::new();
    for placed in events {
        match placed.event {
            Event::Html(line) | Event::Text(line) => html.push_str(&line),
            _ => break,
        }
    }
    html
}

fn push_block(html: &str, range: Range<usize>, events: &mut Vec<Placed>) {
    if let Some(line) = container_line(html) {
        let line = unmarked(line).into_owned();
        events.push(Placed::new(Event::Html(line.into()), range));
        return;
    }

    let pieces = tags_and_texts(&unmarked(html));
    if pieces.iter().all(is_blank) {
        return;
    }

    events.push(Placed::new(Event::Start(Tag::HtmlBlock), range.clone()));
    for piece in pieces {
        events.push(Placed::new(piece, range.clone()));
    }
    events.push(Placed::new(Event::End(TagEnd::HtmlBlock), range));
}

/// A block that opens with no ordinary element is pasted XML or code. All of that is text, and
/// even its entities stay as they were typed.
fn tags_and_texts(html: &str) -> Vec<Event<'static>> {
    let start = html.trim_start();
    let is_pasted = Element::at_start_of(start).is_none() && !is_comment(start);

    let mut pieces = Vec::new();
    let mut text_start = 0;
    for found in TAG_OR_COMMENT.find_iter(html.as_bytes()) {
        push_text(&html[text_start..found.start()], is_pasted, &mut pieces);
        text_start = found.end();

        let tag = &html[found.range()];
        if is_comment(tag) {
            continue;
        }
        if is_pasted {
            push_text(tag, is_pasted, &mut pieces);
        } else {
            pieces.push(Event::InlineHtml(tag.to_owned().into()));
        }
    }
    push_text(&html[text_start..], is_pasted, &mut pieces);
    pieces
}

fn push_text(written: &str, is_pasted: bool, pieces: &mut Vec<Event>) {
    if written.is_empty() {
        return;
    }

    let text = if is_pasted {
        written.to_owned()
    } else {
        htmlize::unescape(written).into_owned()
    };
    pieces.push(Event::Text(text.into()));
}

fn is_comment(html: &str) -> bool {
    html.starts_with("<!--")
}

fn is_blank(event: &Event) -> bool {
    matches!(event, Event::Text(text) if text.trim().is_empty())
}
