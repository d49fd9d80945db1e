//! Packing the files that a browser unpacks itself, and unpacking them as it would.

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use libdeflater::{CompressionLvl, Compressor};
use std::cell::RefCell;
use std::io::{self, ErrorKind, Read, Write};

/// For a file that is read from a built site, before and after it is inflated.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

const MAGIC: [u8; 2] = [0x1f, 0x8b];

thread_local! {
    /// Setting one up costs more than packing a passage does.
    static COMPRESSOR: RefCell<Compressor> = Compressor::new(CompressionLvl::default()).into();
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

/// One file, in which each piece starts a block and so gets codes of its own.
pub fn gzip_apart(pieces: &[Vec<u8>]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    for piece in pieces {
        let written = encoder.write_all(piece).and_then(|()| encoder.flush());
        written.expect("memory takes any bytes");
    }
    encoder.finish().expect("memory takes any bytes")
}

/// Bytes that are not gzipped stay as they are: shards never are, and some hosts inflate the rest.
pub fn inflated(bytes: Vec<u8>) -> io::Result<Vec<u8>> {
    if !bytes.starts_with(&MAGIC) {
        return Ok(bytes);
    }

    let mut inflated = Vec::new();
    let mut decoder = GzDecoder::new(&bytes[..]).take(MAX_FILE_BYTES + 1);
    decoder.read_to_end(&mut inflated)?;
    if inflated.len() as u64 > MAX_FILE_BYTES {
        let limit = MAX_FILE_BYTES >> 20;
        let reason = format!("it inflates to more than the limit of {limit} MiB");
        return Err(io::Error::new(ErrorKind::FileTooLarge, reason));
    }
    Ok(inflated)
}
