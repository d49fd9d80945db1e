//! Syntax colours as a handful of short CSS classes, where syntect's own HTML nests dozens.
//!
//! [`syntaxes`] finds the grammar for a label, [`classes`] marks up one line, and [`cache`] keeps
//! that from being done twice.

mod cache;
mod classes;
mod syntaxes;

pub use syntaxes::is_source_code;

use cache::LineCache;
use pulldown_cmark_escape::escape_html_body_text;
use std::cell::RefCell;
use syntect::parsing::{SyntaxReference, SyntaxSet};

// Past either of these a block is data rather than code, and stays plain.
const MAX_BLOCK_BYTES: usize = 100 * 1024;
const MAX_LINE_BYTES: usize = 2 * 1024;

thread_local! {
    static CACHE: RefCell<LineCache> = RefCell::default();
}

/// The code as HTML. `None` if the language is unknown, or the code is too large or too hard.
pub fn highlight(language: &str, code: &str) -> Option<String> {
    if code.len() > MAX_BLOCK_BYTES || code.lines().any(|line| line.len() > MAX_LINE_BYTES) {
        return None;
    }

    let token = syntaxes::token_of(language)?;
    let grammars = syntaxes::loaded();
    let syntax = grammars.named(&token)?;
    CACHE.with_borrow_mut(|cache| highlight_lines(code, syntax, &grammars.set, cache))
}

/// Frees the memory that highlighting has gathered. The next block will be slow to start.
pub fn release_highlighter() {
    syntaxes::release();
    rayon::broadcast(|_| drop(CACHE.take()));
}

fn highlight_lines(
    code: &str,
    syntax: &SyntaxReference,
    set: &SyntaxSet,
    cache: &mut LineCache,
) -> Option<String> {
    let ignores_indentation = syntaxes::ignores_indentation(syntax);
    let mut state = cache.first_state(syntax);
    let mut html = String::with_capacity(code.len() * 2);

    for line in code.split_inclusive('\n') {
        // Without its indentation a line is more often in the cache, and is quicker to parse.
        let content = if ignores_indentation {
            line.trim_start_matches([' ', '\t'])
        } else {
            line
        };
        let indentation = &line[..line.len() - content.len()];
        html.push_str(indentation);

        if syntax.name == "SQL" && is_table_row(content) {
            escape_html_body_text(&mut html, content).ok()?;
        } else {
            state = cache.write_line(state, content, set, &mut html)?;
        }
    }
    Some(html)
}

/// What a database client prints under a query: `+----+` or `| 42 |`.
fn is_table_row(line: &str) -> bool {
    line.starts_with("+-") || (line.starts_with("| ") && line.trim_end().ends_with('|'))
}
