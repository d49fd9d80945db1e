//! Lines that are markup to other editors: a heading with no space after its hashes, and the mark
//! for a table of contents.

use super::Edit;
use crate::text::spans::Line;
use zenrei_script::is_cjk;

const MAX_HEADING_LEVEL: usize = 6;
const WIDE_SPACES: [char; 2] = ['\u{3000}', '\u{a0}'];
const CONTENTS_MARKS: [&str; 5] = ["[toc]", "[[toc]]", "[[_toc_]]", "@[toc]", "[:contents]"];

/// For a line of prose.
pub fn edit(line: Line) -> Option<Edit> {
    let content = line.text.trim_end();
    // Every page has an outline of its own.
    if CONTENTS_MARKS
        .iter()
        .any(|mark| mark.eq_ignore_ascii_case(content))
    {
        return Some(Edit::remove(line.start..line.start + content.len()));
    }

    let after_hashes = content.trim_start_matches('#');
    let level = content.len() - after_hashes.len();
    let words = after_hashes.trim_start_matches(WIDE_SPACES);
    let has_wide_space = words.len() < after_hashes.len();
    // With one hash it may be a tag, a number or a shell's comment: `#运维`, `#123`.
    let is_unspaced = level > 1 && words.starts_with(|ch: char| ch.is_alphanumeric() || is_cjk(ch));
    if !(1..=MAX_HEADING_LEVEL).contains(&level) || !(has_wide_space || is_unspaced) {
        return None;
    }

    let gap = line.start + level..line.start + content.len() - words.len();
    Some(Edit::replace(gap, " "))
}
