//! Where the files of the index go, and how they are packed.

use crate::base::paths::OutputPath;
use libdeflater::{CompressionLvl, Compressor};
use std::cell::RefCell;

/// The folder of the built site that holds the index.
pub const FOLDER: &str = "search";
/// `static/js/search/engine.js` asks for it, to learn of a new deployment.
pub const VERSION_FILE: &str = "version.txt";

thread_local! {
    /// Setting one up costs more than packing a passage does.
    static COMPRESSOR: RefCell<Compressor> = Compressor::new(CompressionLvl::default()).into();
}

/// `name` is relative to the manifest.
pub fn path(name: &str) -> OutputPath {
    OutputPath::new(&format!("{FOLDER}/{name}"))
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    COMPRESSOR.with_borrow_mut(|compressor| {
        let mut packed = vec![0; compressor.gzip_compress_bound(bytes.len())];
        let length = compressor
            .gzip_compress(bytes, &mut packed)
            .expect("the bound is enough");
        packed.truncate(length);
        packed
    })
}
