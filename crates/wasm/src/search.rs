//! The exports of the search module. `static/js/search/engine.js` calls them.

use crate::{ALERT_NAME, COMPONENT, GIST, STACK, next_bytes, next_text, reply};
use std::cell::RefCell;
use zenrei_search::{Filter, Request, Searcher};

/// The replies of [`open`] and [`load`].
const SOUND: &str = "";
const DAMAGED: &str = "damaged";

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Answers through [`receive`](crate::receive).
    #[link_name = "normalize"]
    safe fn host_normalize(start: *const u8, length: usize);
}

thread_local! {
    static SEARCHER: RefCell<Option<Searcher>> = const { RefCell::new(None) };
}

fn normalize(text: &str) -> String {
    host_normalize(text.as_ptr(), text.len());
    next_text()
}

/// Takes the manifest. Replies with nothing if it is sound.
#[unsafe(no_mangle)]
extern "C" fn open() {
    let searcher = Searcher::open(&next_bytes(), normalize).ok();
    reply(if searcher.is_some() { SOUND } else { DAMAGED });
    SEARCHER.set(searcher);
}

/// Takes a file's name and bytes. Replies with nothing if it is sound.
#[unsafe(no_mangle)]
extern "C" fn load() {
    let name = next_text();
    let bytes = next_bytes();

    let is_sound = SEARCHER.with_borrow_mut(|searcher| match searcher {
        Some(searcher) => searcher.load(&name, bytes).is_ok(),
        None => false,
    });
    reply(if is_sound { SOUND } else { DAMAGED });
}

/// Takes the arguments of [`next_request`]. Replies with JSON.
#[unsafe(no_mangle)]
extern "C" fn search() {
    let request = next_request();

    SEARCHER.with_borrow(|searcher| {
        let Some(searcher) = searcher else {
            return reply(DAMAGED);
        };
        match searcher.search(&request) {
            Ok(answer) => reply(&answer.to_json()),
            Err(unanswered) => reply(&unanswered.to_json()),
        }
    });
}

/// Takes four arguments: six bytes of options; the text; its clues, as the other module gives them;
/// and a `name=value` line for each filter.
fn next_request() -> Request {
    let options: [u8; 6] = next_bytes().try_into().unwrap_or_default();
    let [
        limit_low,
        limit_high,
        omits_loose,
        by_date,
        count_facets,
        language,
    ] = options;
    let mut request = Request {
        text: next_text(),
        newest_first: by_date == 1,
        language: Some(language),
        limit: u16::from_le_bytes([limit_low, limit_high]).into(),
        omits_loose: omits_loose == 1,
        count_facets: count_facets == 1,
        ..Request::default()
    };

    for line in next_text().split_terminator('\n') {
        let mut items = Vec::new();
        for item in line[1..].split_terminator('\t') {
            items.push(item.into());
        }

        match char::from(line.as_bytes()[0]) {
            STACK => request.stacks.push(items),
            GIST => request.gist = items.pop().unwrap_or_default(),
            ALERT_NAME => request.alert_names = items,
            COMPONENT => request.favoured_components = items,
            _ => {}
        }
    }

    for line in next_text().split_terminator('\n') {
        if let Some(filter) = Filter::decode(line) {
            request.filters.push(filter);
        }
    }
    request
}
