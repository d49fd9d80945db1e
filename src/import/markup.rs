//! Writing Markdown: the links, images and comments that other tools' syntax is turned into.

use crate::text::regex;
use crate::text::spans::longest_run;
use percent_encoding::percent_encode_byte;
use regex::{Captures, Regex};
use std::sync::LazyLock;

/// These would end an address in Markdown or in HTML.
const ADDRESS_ENDS: &str = r#" "'()<>\"#;
/// In a file's name these are plain characters, and in an address they are not.
const ADDRESS_SYNTAX: &str = "%#?:&";

/// No file's name may hold these on Windows, or they would be syntax in its address.
const NOT_IN_NAMES: &str = r#"/\:*?"<>|#%"#;
/// Leaves room for an extension and a suffix, within the 255 that systems allow.
const MAX_NAME_BYTES: usize = 150;

/// What Markdown would not show as it is. Lists are left, since people mean them in plain text too.
static SYNTAX: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?xm)
          < [A-Za-z/!?]                                # <b>, <!--
        | & \#? [A-Za-z0-9]+ ;                         # &lt;
        | \] [(:\[]                                    # [a](b)
        | \* [^\s*] [^\n*]* \* | ~~                    # *a*
        | ^ [\x20\t]* (?: [\#>] | ``` | ::: | !!! | [-=_*]+ \x20* $ )
        ",
    )
});

/// Markdown that shows a text as it was typed, as in a spreadsheet's cell.
pub fn plain_text(text: &str) -> String {
    // In a trace or a log, an escape would be shown.
    if text.contains('\n') && !zenrei_trace::stacks(text).is_empty() {
        let fence = "`".repeat(longest_run(text, '`').max(2) + 1);
        return format!("{fence}\n{text}\n{fence}");
    }

    let escaped = SYNTAX.replace_all(text, |found: &Captures| {
        let found = &found[0];
        if found.starts_with('*') {
            return found.replace('*', r"\*").replace('<', "&lt;");
        }
        let mark = found.trim_start();
        format!("{}\\{mark}", &found[..found.len() - mark.len()])
    });
    escaped.into_owned()
}

/// A name that a file can have on any system, as near to `text` as may be.
pub fn file_name(text: &str) -> String {
    let is_allowed = |ch: char| !ch.is_control() && !NOT_IN_NAMES.contains(ch);
    let name = text.replace(|ch| !is_allowed(ch), "-");
    let name = name[..name.floor_char_boundary(MAX_NAME_BYTES)].trim_matches([' ', '.', '-']);
    if name.is_empty() { "untitled" } else { name }.into()
}

pub fn link(text: &str, address: &str) -> String {
    format!("[{}]({})", escape_brackets(text), escape_address(address))
}

/// An empty `title` is left out.
pub fn image(alt: &str, address: &str, title: &str) -> String {
    let alt = escape_brackets(alt);
    let address = escape_address(address);
    if title.is_empty() {
        return format!("![{alt}]({address})");
    }

    let title = title.replace('"', "&quot;");
    format!("![{alt}]({address} \"{title}\")")
}

fn escape_brackets(text: &str) -> String {
    text.replace('[', r"\[").replace(']', r"\]")
}

/// With no more escapes than Markdown and HTML need, so that CJK names stay readable.
pub fn escape_address(address: &str) -> String {
    percent_encode(address, "")
}

/// The address of the file at a path: `a #1.png` gives `a%20%231.png`.
pub fn escape_path(path: &str) -> String {
    percent_encode(path, ADDRESS_SYNTAX)
}

fn percent_encode(text: &str, also_escaped: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for ch in text.chars() {
        if ch.is_ascii_control() || ADDRESS_ENDS.contains(ch) || also_escaped.contains(ch) {
            escaped.push_str(percent_encode_byte(ch as u8));
        } else {
            escaped.push(ch);
        }
    }
    escaped
}

/// An HTML comment that nothing in `content` can end early.
pub fn comment(content: &str) -> String {
    let content = without_comment_marks(content.trim_matches([' ', '\t']));
    let before = if content.starts_with('\n') { "" } else { " " };
    // In the middle of a line, the end of a long comment could be taken for an arrow.
    let after = match content.rfind('\n') {
        Some(last) if last + 1 == content.len() => "",
        Some(_) => "\n",
        None => " ",
    };
    format!("<!--{before}{content}{after}-->")
}

/// Breaks up anything that starts or ends an HTML comment.
pub fn without_comment_marks(text: &str) -> String {
    text.replace("<!--", "<! --")
        .replace("-->", "-- >")
        .replace("--!>", "--! >")
}
