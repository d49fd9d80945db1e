//! From what was typed or pasted to a request, as the search page's script does it.

use zenrei_search::{MAX_QUERY_BYTES, Request};

/// The filters, the order and the limit are left for the caller to set.
pub fn request_for(text: String) -> Request {
    // A text past the limit will be refused, so it is not worth parsing.
    let paste = if text.len() <= MAX_QUERY_BYTES {
        zenrei_alert::read(&text)
    } else {
        zenrei_alert::Paste::default()
    };

    let mut request = Request {
        text,
        stacks: paste.stacks,
        gist: paste.gist,
        ..Request::default()
    };
    if let Some(alert) = paste.alert {
        request.alert = Some(alert.summary());
        request.favoured_components = alert.component_names();
        request.alert_names = alert.names;
        request.text = alert.words;
    }
    request
}
