//! Any text can be pasted as an alert.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    zenrei_alert::read(text);
});
