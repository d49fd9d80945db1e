//! The files of an exported index. Each encoder stands beside its decoder.
//!
//! A manifest lists the pages and, with its directories, cuts the sorted keys into shards. A shard
//! holds postings. A passage holds a stretch of a page's text, with what a result shows about it.
//!
//! Each file starts with [`MAGIC`]. The layouts speak of numbers, texts, keys and checksums, which
//! [`ByteWriter`] defines.

mod bits;
mod bytes;
mod card;
mod combine;
mod directory;
pub mod key;
mod layout;
mod manifest;
mod names;
mod page;
mod passage;
mod postings;
mod postings_codec;
mod shard;
mod stacks;

pub use bytes::{ByteReader, ByteWriter, checksum};
pub use card::{Card, Details, NO_CHANGE, PerFinding};
pub use directory::{Directory, ShardEntry};
pub use layout::TextLayout;
pub use manifest::{MANIFEST_FILE, Manifest};
pub(crate) use names::push_digits;
pub use page::{PageEntry, PageIndex, PageNumber};
pub use passage::{Bundle, PASSAGE_STEP, Passage, Section};
pub use postings::{Field, Occurrence, Postings};
pub use postings_codec::Precision;
pub use shard::{Entry, Shard, Synonyms};
pub use stacks::{FramePlace, StackWeight};

/// Starts every file, so that an open tab refuses an index that it would misread.
///
/// Change the digit with any change to the format or the analyser. `golden.txt`, beside this file,
/// records what each version makes of one small site, and a test holds the index to it.
pub const MAGIC: &[u8] = b"ZNR8";
