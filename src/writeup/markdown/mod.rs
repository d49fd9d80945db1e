//! Markdown to HTML, an outline and search text, in one walk over the parser's events.
//!
//! Nothing that an author typed is lost: what is not ordinary HTML is shown as text.
//!
//! | Step | Does |
//! |---|---|
//! | `prepare` | Takes comments out of the text, and edits it where CommonMark would misread it |
//! | `events` | Parses it, and gives back as text the markup that no author meant |
//! | `raw_html` | Decides which tags are markup, and takes hidden elements out |
//! | `opening` | Takes the title out |
//! | `breaks` | Tells the line breaks that were meant from those of wrapped prose |
//! | `walk` | Writes the HTML and gathers the text |
//! | `sanitize` | Cleans the HTML, if the author wrote any |
//! | `links` | Takes out the addresses that only the whole site can resolve |

mod alerts;
pub(crate) mod anchors;
pub(crate) mod autolink;
mod breaks;
mod callout;
mod code;
pub(crate) mod comments;
mod containers;
mod diagram;
mod elements;
mod emphasis;
mod events;
mod fence_info;
pub(crate) mod hidden;
mod highlight;
mod html_tag;
mod links;
mod nesting;
mod opening;
mod outline;
mod prepare;
mod raw_html;
mod repository;
mod sanitize;
mod text;
mod walk;

pub(crate) use callout::Callout;
pub(crate) use highlight::release_highlighter;
pub use links::{Link, LinkSlot};
pub(crate) use prepare::{Prepared, bare_code};
pub use text::{Block, BlockKind, mark_unfilled};

use crate::base::diagnostic::{Diagnostic, Problem};
use crate::sources::Site;
use crate::text::language::Language;
use crate::text::moment::Moment;
use events::Placed;
use pulldown_cmark::Parser;
use serde::{Deserialize, Serialize};

/// Of lists, quotations, emphasis and HTML elements, and of `:::` containers.
const MAX_NESTING: usize = 100;
/// Of the parser's events and an author's tags, each of which takes some hundred bytes of memory.
/// A row of three cells has eleven, and a block of code three, however long it is.
const MAX_EVENTS: usize = 1_000_000;

/// Why a text cannot be rendered. Each holds a place in the prepared text.
#[derive(Clone, Copy)]
enum Refusal {
    TooDeep(usize),
    TooMuchMarkup(usize),
    UnclosedHidden(usize),
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Body {
    /// Without the attributes that `links` stands for.
    pub html: String,
    pub links: Vec<LinkSlot>,
    /// All the text that a reader sees, in order.
    pub blocks: Vec<Block>,
    pub outline: Vec<Heading>,
    /// The anchor of the heading that became the title.
    pub title_anchor: String,
    /// The functions of each stack of each trace, innermost first.
    pub stacks: Vec<Vec<String>>,
}

impl Body {
    pub fn searched_blocks(&self) -> impl Iterator<Item = &Block> {
        self.blocks.iter().filter(|block| !block.is_unfilled)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Heading {
    /// 2 for the outermost, whatever the author began with.
    pub level: u8,
    pub text: String,
    pub anchor: String,
}

pub struct Options<'a> {
    pub site: &'a Site,
    pub file: &'a str,
    pub language: Language,
    /// From the front matter. An opening heading or line that repeats it is dropped.
    pub title: Option<&'a str>,
    pub components: &'a [String],
}

#[derive(Default)]
pub struct Rendered {
    pub body: Body,
    /// From the opening heading or a short first line, which is then left out of the body.
    pub title: Option<String>,
    pub opening_date: Option<Moment>,
    pub links: Vec<Link>,
    /// Every id on the page, which a link may end with.
    pub anchors: Vec<String>,
    /// The names of the exceptions in its traces.
    pub exceptions: Vec<String>,
}

/// Renders `text` from `start`. Problems point into `text`.
pub fn render(
    text: &str,
    start: usize,
    options: &Options,
    problems: &mut Vec<Diagnostic>,
) -> Rendered {
    let prepared = Prepared::new(&text[start..]);
    render_prepared(&prepared, text, start, options, problems)
}

/// The same, for a caller that has already prepared `text` from `start`.
pub(crate) fn render_prepared(
    prepared: &Prepared,
    text: &str,
    start: usize,
    options: &Options,
    problems: &mut Vec<Diagnostic>,
) -> Rendered {
    if let Some(flaw) = prepared.flawed_comment {
        problems.push(flaw.problem(options.file, start));
    }

    let mut events = match resolved_events(&prepared.text) {
        Ok(events) => events,
        Err(refusal) => {
            let (Refusal::TooDeep(at) | Refusal::TooMuchMarkup(at) | Refusal::UnclosedHidden(at)) =
                refusal;
            let at = text.floor_char_boundary(start + prepared.original_offset(at));
            problems.push(problem_of(refusal, options.file).at(at..at));
            return Rendered::default();
        }
    };

    let opening = opening::take(&mut events, options);
    breaks::keep_meant(&mut events, &options.site.phrases.headings);
    let mut rendered = walk::page(&events, opening.heading.as_deref(), options);
    rendered.title = opening.title;
    rendered.opening_date = opening.date;

    links::locate(&mut rendered.links, text, start);
    rendered
}

fn resolved_events(text: &str) -> Result<Vec<Placed<'_>>, Refusal> {
    let mut events = events::of(text)?;
    alerts::find_titled(&mut events, text);
    raw_html::resolve(events)
}

fn problem_of(refusal: Refusal, file: &str) -> Diagnostic {
    match refusal {
        Refusal::TooDeep(_) => {
            let message = format!("this is nested deeper than the limit of {MAX_NESTING} levels");
            Diagnostic::new(Problem::File, file, message)
        }
        Refusal::TooMuchMarkup(_) => {
            let message = format!(
                "by here, the text has more than the limit of {MAX_EVENTS} pieces of markup"
            );
            Diagnostic::new(Problem::File, file, message)
                .hint("put a long table or list in a code block, or in a file that you link to")
        }
        Refusal::UnclosedHidden(_) => {
            let message = "an element here is hidden, but it is unclear where it ends";
            Diagnostic::new(Problem::UnclearComment, file, message)
                .hint("give it an end tag or, if it is text, put it in backticks")
        }
    }
}

fn parser(text: &str) -> Parser<'_> {
    use pulldown_cmark::Options as Syntax;
    let syntax = Syntax::ENABLE_TABLES
        | Syntax::ENABLE_TASKLISTS
        | Syntax::ENABLE_FOOTNOTES
        | Syntax::ENABLE_STRIKETHROUGH
        | Syntax::ENABLE_GFM;
    Parser::new_ext(text, syntax)
}

/// For text or for an attribute's value.
fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    pulldown_cmark_escape::escape_html(&mut escaped, text).expect("a string takes any text");
    escaped
}
