//! What a typed or pasted text asks for.

use zenrei_search::{MAX_QUERY_BYTES, Request};

/// The filters, the order and the limit are left for the caller to set.
pub fn request_for(text: String) -> Request {
    // A text past the limit will be refused, so it is not worth parsing.
    let stacks = if text.len() <= MAX_QUERY_BYTES {
        zenrei_trace::stacks(&text)
    } else {
        Vec::new()
    };

    Request {
        text,
        stacks,
        ..Request::default()
    }
}
