//! What is encrypted of a file: its bytes, packed, and the type that a host would have given it.
//!
//! ```text
//! 1 if the bytes are gzipped, or else 0; the length of the media type; the media type; the bytes
//! ```

use crate::base::gzip::{gzip, inflated};
use crate::base::paths::OutputPath;
use mime_guess::mime;
use std::io::{self, ErrorKind};

pub fn pack(path: &OutputPath, bytes: &[u8]) -> Vec<u8> {
    let guess = mime_guess::from_path(path.as_str()).first_or_octet_stream();
    let is_text = std::str::from_utf8(bytes).is_ok();
    let media_type = if is_text && guess.type_() == mime::TEXT {
        format!("{guess}; charset=utf-8")
    } else {
        guess.to_string()
    };

    // A host cannot compress ciphertext. Whatever is not text is compressed already, as a rule.
    let packed = is_text.then(|| gzip(bytes));
    let packed = packed.filter(|packed| packed.len() < bytes.len());

    let type_length = u8::try_from(media_type.len()).expect("no media type is that long");
    let header = [packed.is_some().into(), type_length];
    let body = packed.as_deref().unwrap_or(bytes);
    [&header, media_type.as_bytes(), body].concat()
}

/// The file's own bytes.
pub fn unpack(envelope: &[u8]) -> io::Result<Vec<u8>> {
    let [is_gzipped, type_length, rest @ ..] = envelope else {
        return Err(ErrorKind::InvalidData.into());
    };

    let body = rest.get(usize::from(*type_length)..);
    let body = body.ok_or(ErrorKind::InvalidData)?.to_vec();
    if *is_gzipped == 1 {
        inflated(body)
    } else {
        Ok(body)
    }
}
