//! Turning edited text back into bytes, the reverse of [`crate::sources::decode`].

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

struct Line<'a> {
    text: &'a str,
    /// Empty on a last line that has none.
    end: &'a str,
}

/// `edited` with the encoding, the byte-order mark and the line ends of `original`.
pub fn like(original: &[u8], edited: &str) -> Vec<u8> {
    let (encoding, mark_length) = Encoding::for_bom(original).unwrap_or((UTF_8, 0));
    let (mark, rest) = original.split_at(mark_length);
    let text = with_line_ends(&encoding.decode_without_bom_handling(rest).0, edited);

    let mut bytes = mark.to_vec();
    if encoding == UTF_16LE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
    } else if encoding == UTF_16BE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
    } else {
        bytes.extend(text.bytes());
    }
    bytes
}

/// A file may mix its line ends. So an old line keeps its own, and a new one gets the first's.
fn with_line_ends(original: &str, edited: &str) -> String {
    let old = lines(original);
    let new = lines(edited);
    let first_end = old.first().map(|line| line.end);
    let usual_end = first_end.filter(|end| !end.is_empty()).unwrap_or("\n");

    let from_end = old.iter().rev().zip(new.iter().rev());
    let tail_length = from_end.take_while(|(a, b)| a.text == b.text).count();
    let (mut unmatched, tail) = old.split_at(old.len() - tail_length);

    let mut text = String::new();
    for line in &new[..new.len() - tail_length] {
        text.push_str(line.text);
        match unmatched.iter().position(|old| old.text == line.text) {
            Some(at) => {
                text.push_str(unmatched[at].end);
                unmatched = &unmatched[at + 1..];
            }
            None => text.push_str(usual_end),
        }
    }
    text.extend(tail.iter().flat_map(|line| [line.text, line.end]));
    text
}

fn lines(mut text: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    while let Some(at) = text.find(['\r', '\n']) {
        let length = if text[at..].starts_with("\r\n") { 2 } else { 1 };
        lines.push(Line {
            text: &text[..at],
            end: &text[at..at + length],
        });
        text = &text[at + length..];
    }
    lines.push(Line { text, end: "" });
    lines
}
