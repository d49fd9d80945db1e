//! Reads a page in the encoding that it declares.

use crate::import::Remark;
use crate::import::formats::Input;
use crate::text::regex;
use encoding_rs::{Encoding, UTF_8};
use regex::Regex;
use std::sync::LazyLock;

/// Browsers look at 1,024 bytes, but some pages put a script first.
const SEARCHED_BYTES: usize = 16 * 1024;

/// `<meta charset="gbk">`, or `<meta http-equiv=… content="text/html; charset=gbk">`.
static DECLARATION: LazyLock<Regex> =
    LazyLock::new(|| regex(r#"(?i)<meta\s[^>]*charset\s*=\s*["']?([a-z0-9_-]+)"#));

pub fn decode(input: &Input) -> Result<String, Remark> {
    let marked = Encoding::for_bom(input.bytes).map(|(encoding, _)| encoding);

    // A page that was converted to UTF-8 often still declares its old encoding. ISO-2022-JP is
    // valid UTF-8 too, and is known by its escapes.
    if marked.is_none()
        && let Ok(text) = str::from_utf8(input.bytes)
        && !text.contains("\u{1b}$B")
    {
        return Ok(text.into());
    }

    let Some(encoding) = marked.or_else(|| declared(input.bytes)) else {
        return input.text();
    };
    let (text, has_errors) = encoding.decode_with_bom_removal(input.bytes);
    if has_errors {
        return input.text();
    }
    Ok(text.into_owned())
}

fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(SEARCHED_BYTES)]);
    let encoding = Encoding::for_label(DECLARATION.captures(&start)?[1].as_bytes())?;
    // UTF-16 cannot be declared in ASCII, and stands for UTF-8 here.
    (encoding.output_encoding() != UTF_8).then_some(encoding)
}
