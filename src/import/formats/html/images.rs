//! Where an image comes from. One that is written into the page becomes a file.

use super::tree::Element;
use crate::import::formats::Embedded;
use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;

/// A page that loads its images late has a placeholder in `src`.
pub fn source(image: &Element) -> &str {
    let src = image.attribute("src").trim();
    let is_saved_copy = !src.is_empty() && !src.contains(':') && src.contains("_files/");
    if !is_saved_copy {
        for name in [
            "data-src",
            "data-original",
            "data-actualsrc",
            "data-lazy-src",
        ] {
            if !image.attribute(name).is_empty() {
                return image.attribute(name);
            }
        }
    }
    src
}

/// `data` is what follows `data:`, as in `image/png;base64,iVBOR…`.
pub fn embedded(data: &str, number: usize) -> Option<Embedded> {
    let (header, payload) = data.split_once(',')?;
    let header = header.to_ascii_lowercase();
    let extension = match header.strip_prefix("image/")?.split(';').next()? {
        "jpeg" | "jpg" => "jpg",
        "svg+xml" => "svg",
        known @ ("png" | "gif" | "webp" | "avif" | "bmp") => known,
        _ => return None,
    };

    let mut bytes: Vec<u8> = percent_decode_str(payload).collect();
    if header.ends_with(";base64") {
        bytes.retain(|byte| !byte.is_ascii_whitespace() && *byte != b'=');
        bytes = STANDARD_NO_PAD.decode(bytes).ok()?;
    }
    let name = format!("image-{number}.{extension}");
    Some(Embedded { name, bytes })
}
