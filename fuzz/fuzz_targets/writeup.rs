//! A whole write-up, with all that is inferred from its text.
#![no_main]

use std::sync::LazyLock;
use zenrei::sources::Site;
use zenrei::writeup::Writeup;

static SITE: LazyLock<Site> =
    LazyLock::new(|| Site::open(tempfile::tempdir().unwrap().path()).unwrap());

libfuzzer_sys::fuzz_target!(|text: &str| {
    // Line ends are all LF once a file is read.
    Writeup::read("a.md", text.replace('\r', "\n"), &SITE);
});
