//! The parser's events, with text given back where it saw markup that no author meant.

use super::html_tag::HtmlTag;
use super::prepare::unmarked;
use super::{MAX_EVENTS, Refusal, emphasis, links, parser};
use pulldown_cmark::{CodeBlockKind, CowStr, Event, LinkType, Tag, TagEnd};
use std::borrow::Cow;
use std::ops::Range;

/// A guess, to size the list.
const BYTES_PER_EVENT: usize = 32;

/// An event, and where it is in the prepared text.
#[derive(Clone)]
pub struct Placed<'a> {
    pub event: Event<'a>,
    pub range: Range<usize>,
    /// What an `InlineHtml` says, if it is a tag of an element that authors may use.
    pub html_tag: Option<Box<HtmlTag>>,
}

impl<'a> Placed<'a> {
    pub fn new(event: Event<'a>, range: Range<usize>) -> Self {
        let html_tag = match &event {
            Event::InlineHtml(source) => HtmlTag::parse(source).map(Box::new),
            _ => None,
        };
        Self {
            event,
            range,
            html_tag,
        }
    }

    pub fn text(&self) -> Option<&str> {
        match &self.event {
            Event::Text(text) => Some(text),
            _ => None,
        }
    }
}

/// `source` is a prepared text. Only blocks of HTML still hold the marks that were put in it.
pub fn of(source: &str) -> Result<Vec<Placed<'_>>, Refusal> {
    let mut events = Vec::with_capacity(source.len() / BYTES_PER_EVENT);
    let mut parsed = parser(source).into_offset_iter();
    let mut last_cell_end = 0;
    while let Some((mut event, range)) = parsed.next() {
        if events.len() >= MAX_EVENTS {
            return Err(Refusal::TooMuchMarkup(range.start));
        }

        if let Some(marks) = emphasis::literal_marks(&event, &range, source) {
            event = Event::Text(marks.into());
        } else if is_false_autolink(&event) {
            // Skips the events that the parser made of its inside.
            parsed.find(|(event, _)| *event == Event::End(TagEnd::Link));
            event = Event::Text(unmarked(&source[range.clone()]).into());
        } else if matches!(event, Event::End(TagEnd::TableCell)) {
            last_cell_end = range.end;
        } else if matches!(event, Event::End(TagEnd::TableRow)) {
            let surplus = source.get(last_cell_end..range.end).unwrap_or_default();
            add_to_last_cell(surplus, &range, &mut events);
        } else {
            remove_marks(&mut event);
        }
        events.push(Placed::new(event, range));
    }
    Ok(join_texts(events))
}

/// The `<std::string>` of `vector<std::string>` is a link to the parser, with the scheme `std`.
fn is_false_autolink(event: &Event) -> bool {
    match event {
        Event::Start(Tag::Link {
            link_type: LinkType::Autolink,
            dest_url,
            ..
        }) => !links::is_web(dest_url),
        _ => false,
    }
}

/// The parser drops the cells past the header's last, as GitHub does. This keeps their text.
fn add_to_last_cell(surplus: &str, row: &Range<usize>, events: &mut Vec<Placed>) {
    let surplus = surplus.trim_end_matches(['|', ' ', '\t', '\n']);
    if surplus.is_empty() {
        return;
    }

    let text = Event::Text(format!(" {}", unmarked(surplus)).into());
    let cell_end = events.len() - 1;
    events.insert(cell_end, Placed::new(text, row.clone()));
}

fn remove_marks(event: &mut Event) {
    match event {
        Event::Text(text)
        | Event::Code(text)
        | Event::InlineHtml(text)
        | Event::FootnoteReference(text)
        | Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(text)))
        | Event::Start(Tag::FootnoteDefinition(text)) => unmark(text),
        Event::Start(
            Tag::Link {
                dest_url, title, ..
            }
            | Tag::Image {
                dest_url, title, ..
            },
        ) => {
            unmark(dest_url);
            unmark(title);
        }
        _ => {}
    }
}

fn unmark(text: &mut CowStr) {
    if let Cow::Owned(changed) = unmarked(text) {
        *text = changed.into();
    }
}

/// Makes one event of each run of texts, so that a URL or a label is never in pieces.
pub fn join_texts(events: Vec<Placed>) -> Vec<Placed> {
    let mut joined = Vec::with_capacity(events.len());
    let mut events = events.into_iter().peekable();
    while let Some(mut placed) = events.next() {
        if let Event::Text(text) = &mut placed.event
            && events.peek().and_then(Placed::text).is_some()
        {
            let mut run = text.to_string();
            while let Some(next) = events.next_if(|next| next.text().is_some()) {
                run.push_str(next.text().unwrap_or_default());
                placed.range.end = next.range.end;
            }
            *text = run.into();
        }
        joined.push(placed);
    }
    joined
}

/// The words of some inline events, without their markup.
pub fn plain(events: &[Placed]) -> String {
    let mut words = String::new();
    for placed in events {
        match &placed.event {
            Event::Text(text) | Event::Code(text) => words.push_str(text),
            Event::SoftBreak | Event::HardBreak => words.push(' '),
            _ => {}
        }
    }
    words.trim().to_owned()
}

/// The index of the event that ends the element which starts at `start`.
pub fn end_of(events: &[Placed], start: usize) -> usize {
    let mut depth = 0;
    for (index, placed) in events.iter().enumerate().skip(start) {
        match placed.event {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            return index;
        }
    }
    start
}

/// The events within the element which starts at `start`.
pub fn inside<'e, 'a>(events: &'e [Placed<'a>], start: usize) -> &'e [Placed<'a>] {
    &events[start + 1..end_of(events, start)]
}
