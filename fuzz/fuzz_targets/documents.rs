//! A file to import, as each of the formats that are not Markdown.
#![no_main]

use std::sync::LazyLock;
use zenrei::import::{Format, Input};
use zenrei::sources::Site;

static SITE: LazyLock<Site> =
    LazyLock::new(|| Site::open(tempfile::tempdir().unwrap().path()).unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let input = Input {
        bytes,
        name: "a",
        path: &SITE.root.join("a"),
        encoding: None,
        site: &SITE,
    };
    for format in Format::ALL {
        format.read(&input, &mut Vec::new()).ok();
    }
});
