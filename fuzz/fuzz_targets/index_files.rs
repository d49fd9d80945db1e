//! Any bytes, as each kind of file in an index.
#![no_main]

use zenrei_search::format::{Bundle, Directory, MAGIC, Postings, Shard, Synonyms};
use zenrei_search::{Request, Searcher};

const KINDS: u8 = 5;
const MAX_PAGE_BITS: u8 = 20;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check(bytes));

/// The first byte chooses what the others are read as.
fn check(bytes: &[u8]) {
    let Some((&choice, content)) = bytes.split_first() else {
        return;
    };

    let file = [MAGIC, content].concat();
    match choice % KINDS {
        0 => check_manifest(&file),
        1 => check_shard(file),
        2 => check_bundle(&file),
        3 => check_directory(&file),
        _ => check_postings(content, choice / KINDS % (MAX_PAGE_BITS + 1)),
    }
}

fn check_manifest(file: &[u8]) {
    let Ok(searcher) = Searcher::open(file, str::to_lowercase) else {
        return;
    };

    for text in ["", "磁盘 full"] {
        let request = Request {
            text: text.into(),
            limit: 3,
            ..Request::default()
        };
        searcher.search(&request).ok();
    }
}

fn check_shard(file: Vec<u8>) {
    if let Some(shard) = Shard::decode(file) {
        for entry in shard.range("", "\u{10ffff}") {
            Synonyms::decode(entry.value);
        }
    }
}

fn check_bundle(file: &[u8]) {
    if let Some(bundle) = Bundle::decode(file) {
        assert_eq!(Bundle::decode(&bundle.encode()), Some(bundle));
    }
}

fn check_directory(file: &[u8]) {
    if let Some(directory) = Directory::decode(file) {
        assert_eq!(Directory::decode(&directory.encode()), Some(directory));
    }
}

fn check_postings(bytes: &[u8], page_bits: u8) {
    for (_, occurrences) in Postings::decoded(bytes, page_bits.into()).iter() {
        assert!(!occurrences.is_empty());
    }
}
