//! Files that are copied into the site.

use crate::base::artifact::Artifact;
use crate::base::paths::OutputPath;
use crate::privacy::photos;
use crate::sources::{Attachment, STATIC_FOLDER, SourceFile};
use base64::prelude::{BASE64_STANDARD, Engine};

/// What an SVG file needs to run a script or load another file, or to disguise that it does.
const RISKY_TEXTS: &[&str] = &[
    "script",
    "href",
    "foreignobject",
    "xhtml",
    "<!entity",
    "<!attlist",
    "<?xml-stylesheet",
    "attributename",
    "&#",
    // Signs of UTF-16 and of ISO-2022, in which the words above would not be found.
    "\0",
    "\x1b",
];
/// No event handler has a longer name.
const MAX_HANDLER_BYTES: usize = 40;

/// Text that people read. A script or a configuration file would be broken by a byte order mark.
const TEXT_ENDINGS: [&str; 6] = [".txt", ".log", ".out", ".err", ".csv", ".tsv"];
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub fn attachment<'a>(path: &OutputPath, attachment: &'a Attachment) -> Artifact<'a> {
    let name = path.as_str().to_ascii_lowercase();
    let is_svg = name.ends_with(".svg");
    let is_for_reading = TEXT_ENDINGS.iter().any(|ending| name.ends_with(ending));
    Artifact::file(path.clone(), &attachment.key(), move || {
        let bytes = attachment.read()?.bytes;
        if is_svg {
            return Ok(inert_svg(photos::svg_without_remarks(&bytes)));
        }
        if is_for_reading {
            return Ok(with_byte_order_mark(bytes));
        }
        Ok(bytes)
    })
}

pub fn static_file(file: &SourceFile) -> Artifact<'_> {
    Artifact::file(OutputPath::new(&file.name), &file.stamp(), move || {
        Ok(photos::without_metadata(file.read_whole(STATIC_FOLDER)?))
    })
}

/// Without the mark, a browser reads UTF-8 in a legacy encoding where the host names no charset.
fn with_byte_order_mark(bytes: Vec<u8>) -> Vec<u8> {
    let Ok(text) = std::str::from_utf8(&bytes) else {
        return bytes;
    };
    let is_binary = text.contains('\0');
    if is_binary || text.is_ascii() || text.starts_with(BYTE_ORDER_MARK) {
        return bytes;
    }
    format!("{BYTE_ORDER_MARK}{text}").into()
}

/// An SVG file opened on its own runs its scripts with the site's origin. One that might have any
/// is put inside another as an image, where it looks the same and nothing runs.
fn inert_svg(bytes: Vec<u8>) -> Vec<u8> {
    let svg = String::from_utf8_lossy(&bytes);
    if !may_run_script(&svg) {
        return bytes;
    }

    let size = size_attributes(&svg);
    let url = format!(
        "data:image/svg+xml;base64,{}",
        BASE64_STANDARD.encode(&bytes)
    );
    let image = format!(r#"<image width="100%" height="100%" href="{url}"/>"#);
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg"{size}>{image}</svg>"#).into()
}

fn may_run_script(svg: &str) -> bool {
    let svg = svg.to_ascii_lowercase();
    RISKY_TEXTS.iter().any(|risk| svg.contains(risk))
        || svg
            .match_indices("on")
            .any(|(at, _)| is_handler_at(&svg, at))
}

/// Whether the `on` at a place starts an attribute, as in ` onload=`.
fn is_handler_at(svg: &str, at: usize) -> bool {
    let (before, rest) = svg.split_at(at);
    let name_length = rest
        .bytes()
        .take(MAX_HANDLER_BYTES)
        .take_while(u8::is_ascii_alphabetic)
        .count();
    before.ends_with(char::is_whitespace) && rest[name_length..].trim_start().starts_with('=')
}

/// The attributes that give another `<svg>` the size of this one, each with its leading space.
fn size_attributes(svg: &str) -> String {
    let Some((_, rest)) = svg.split_once("<svg") else {
        return String::new();
    };
    let root_tag = rest.split('>').next().unwrap_or_default();

    let mut attributes = String::new();
    for name in ["width", "height"] {
        if let Some(value) = plain_value(root_tag, name) {
            attributes += &format!(r#" {name}="{value}""#);
        }
    }

    // The image inside keeps its own origin, so this one starts at zero.
    if let Some(view_box) = plain_value(root_tag, "viewBox") {
        let mut numbers = view_box
            .split([' ', ','])
            .filter(|number| !number.is_empty());
        if let Some(width) = numbers.nth(2)
            && let Some(height) = numbers.next()
        {
            attributes += &format!(r#" viewBox="0 0 {width} {height}""#);
        }
    }
    attributes
}

/// The value of an attribute, if it holds only numbers and units, and so is safe to copy.
fn plain_value<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    // The space before it tells `width` from `stroke-width`.
    let (start, _) = tag
        .match_indices(&format!("{name}="))
        .find(|&(at, _)| tag[..at].ends_with(char::is_whitespace))?;
    let value = tag[start..].split(['"', '\'']).nth(1)?;

    let is_plain = value
        .chars()
        .all(|ch| ch.is_ascii_alphanumeric() || " .,-%".contains(ch));
    is_plain.then_some(value)
}
