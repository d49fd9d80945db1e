//! Refuses a page whose elements are nested too deeply.

use crate::import::Remark;
use html5ever::LocalName;
use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{BufferQueue, TagKind, Token, TokenSink, TokenSinkResult, Tokenizer};
use std::cell::RefCell;

/// As deep as a write-up may be.
const MAX_LEVELS: usize = 100;

/// Far above `MAX_LEVELS`, since counting tags misses many that the parser would close.
const MAX_OPEN_TAGS: usize = 2000;

/// Elements that have no end tag, or often lack it.
const UNCLOSED: [&str; 21] = [
    "area", "base", "br", "col", "dd", "dt", "embed", "hr", "img", "input", "li", "link", "meta",
    "option", "p", "param", "source", "td", "th", "tr", "wbr",
];

pub fn check_level(level: usize) -> Result<(), Remark> {
    if level > MAX_LEVELS {
        return Err(too_deep());
    }
    Ok(())
}

/// Comes before parsing, which takes time in proportion to the square of the depth.
pub fn check_tags(html: &str) -> Result<(), Remark> {
    let input = BufferQueue::default();
    input.push_back(html.into());

    // It stops before the end only when its sink asks it to, and ours never does.
    let tokenizer = Tokenizer::new(OpenTags::default(), Default::default());
    let _ = tokenizer.feed(&input);

    if tokenizer.sink.names.borrow().len() > MAX_OPEN_TAGS {
        return Err(too_deep());
    }
    Ok(())
}

fn too_deep() -> Remark {
    Remark::Failed(format!(
        "its elements are nested more than {MAX_LEVELS} levels deep"
    ))
}

#[derive(Default)]
struct OpenTags {
    /// No longer changes once it is past the limit.
    names: RefCell<Vec<LocalName>>,
}

impl TokenSink for OpenTags {
    type Handle = ();

    fn process_token(&self, token: Token, _line_number: u64) -> TokenSinkResult<()> {
        let Token::TagToken(tag) = token else {
            return TokenSinkResult::Continue;
        };
        let mut names = self.names.borrow_mut();
        let is_drawing = tag.self_closing && names.iter().any(|name| &**name == "svg");
        if names.len() > MAX_OPEN_TAGS || is_drawing || UNCLOSED.contains(&&*tag.name) {
            return TokenSinkResult::Continue;
        }

        if tag.kind == TagKind::EndTag {
            if let Some(start) = names.iter().rposition(|name| *name == tag.name) {
                names.truncate(start);
            }
        } else if matches!(&*tag.name, "script" | "style" | "textarea") {
            return TokenSinkResult::RawData(RawKind::Rawtext);
        } else {
            names.push(tag.name);
        }
        TokenSinkResult::Continue
    }
}
