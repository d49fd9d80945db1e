//! The search engine and the readers of pastes as two wasm modules. `static/js/search/wasm.js` is the
//! other side.
//!
//! The host puts each argument into a buffer from [`receive`], last first, and calls an export,
//! which replies with one string. wasm-bindgen would add its size, and a tool of the very same
//! version to every rebuild.
#![cfg(all(
    any(target_family = "wasm", clippy),
    any(feature = "search", feature = "trace")
))]

#[cfg(feature = "trace")]
mod paste;
#[cfg(feature = "search")]
mod search;

use std::cell::RefCell;

/// What starts each line of the clues that one module finds in a paste, and the other searches with.
/// A tab follows each item of a line.
const STACK: char = 'S';
const GIST: char = 'G';
const ALERT_NAME: char = 'A';
const COMPONENT: char = 'C';

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    #[link_name = "reply"]
    safe fn host_reply(start: *const u8, length: usize);
}

// A third of the size of the standard allocator.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

thread_local! {
    /// The arguments of the coming call, with the first on top.
    static RECEIVED: RefCell<Vec<Vec<u8>>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for an argument of `length` bytes, which the host then writes at the address.
#[unsafe(no_mangle)]
extern "C" fn receive(length: usize) -> *mut u8 {
    let mut buffer = vec![0; length];
    let start = buffer.as_mut_ptr();
    RECEIVED.with_borrow_mut(|received| received.push(buffer));
    start
}

fn next_bytes() -> Vec<u8> {
    RECEIVED.with_borrow_mut(Vec::pop).unwrap_or_default()
}

fn next_text() -> String {
    String::from_utf8(next_bytes()).unwrap_or_default()
}

fn reply(text: &str) {
    host_reply(text.as_ptr(), text.len());
}

/// Takes a text. Replies with `1` if it is worth loading the trace module for, or with nothing.
#[cfg(feature = "search")]
#[unsafe(no_mangle)]
extern "C" fn may_hold_trace() {
    let is_likely = zenrei_trace::may_hold_trace(&next_text());
    reply(if is_likely { "1" } else { "" });
}
