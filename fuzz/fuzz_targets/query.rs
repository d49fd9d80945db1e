//! Any query, over the example knowledge base.
#![no_main]

use std::cell::RefCell;
use std::path::Path;
use tempfile::TempDir;
use zenrei::built_site::{BuiltSite, Location, request_for};
use zenrei::pipeline;
use zenrei_search::{Marked, Request};

thread_local! {
    static SITE: RefCell<(BuiltSite, TempDir)> = RefCell::new(build());
}

fn build() -> (BuiltSite, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("public");
    let options = pipeline::Options {
        out: Some(out.clone()),
        ..pipeline::Options::default()
    };
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    assert!(!pipeline::run(checkout, &options, &indicatif::ProgressBar::hidden()).failed());
    (BuiltSite::open(&Location::Folder(out)).unwrap(), folder)
}

libfuzzer_sys::fuzz_target!(init: SITE.with(|_| ()), |text: &str| check(text));

fn check(text: &str) {
    let request = Request {
        limit: 3,
        count_facets: true,
        ..request_for(text.into())
    };
    let answer = SITE
        .with_borrow_mut(|(site, _)| site.search(&request))
        .unwrap();
    assert!(answer.complete <= answer.total);

    for hit in &answer.hits {
        check_highlights(&hit.title);
        check_highlights(&hit.snippet.text);
        for (_, summary) in hit.summaries.named() {
            check_highlights(summary);
        }
    }
}

fn check_highlights(marked: &Marked) {
    assert_eq!(marked.pieces().concat(), marked.text);
}
