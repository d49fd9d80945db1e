//! What the files are made of: numbers, texts, sorted keys and checksums.

use super::MAGIC;

/// A number is written seven bits to a byte, lowest first. This bit says that more bytes follow.
const MORE: u8 = 0x80;
const BITS_PER_BYTE: usize = 7;
/// Enough for 32 bits.
const MAX_NUMBER_BYTES: usize = 5;

/// The low bits of a sorted key's header say how much it shares with the key before it.
const SHARED_BITS: usize = 4;
const MAX_SHARED: usize = (1 << SHARED_BITS) - 1;

const CHECKSUM_BYTES: usize = 3;

#[derive(Default)]
pub struct ByteWriter(Vec<u8>);

impl ByteWriter {
    pub(super) fn file() -> Self {
        Self(MAGIC.to_vec())
    }

    /// The bytes as they are.
    pub(super) fn raw(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    /// As unsigned LEB128.
    pub fn number(&mut self, mut value: usize) {
        while value >= usize::from(MORE) {
            self.0.push(value as u8 | MORE);
            value >>= BITS_PER_BYTE;
        }
        self.0.push(value as u8);
    }

    /// Their length, and then the bytes.
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.number(bytes.len());
        self.raw(bytes);
    }

    pub fn text(&mut self, text: &str) {
        self.bytes(text.as_bytes());
    }

    /// Their count, and then each text.
    pub(super) fn texts(&mut self, texts: &[String]) {
        self.number(texts.len());
        for text in texts {
            self.text(text);
        }
    }

    /// As a list of one text or none.
    pub(super) fn optional_text(&mut self, text: &Option<String>) {
        self.texts(text.as_slice());
    }

    /// Three bytes, lowest first.
    pub(super) fn checksum(&mut self, checksum: u32) {
        self.raw(&checksum.to_le_bytes()[..CHECKSUM_BYTES]);
    }

    /// Writes `key` without the start that it shares with the key before it. After `timeout`,
    /// `timer` is the number `1 << 4 | 4`, for one new byte and four shared, and then `r`.
    pub(super) fn sorted_key(&mut self, previous: &[u8], key: &[u8]) {
        let shared = shared_length(previous, key);
        let rest = &key[shared..];

        self.number((rest.len() << SHARED_BITS) | shared);
        self.raw(rest);
    }

    pub fn finish(self) -> Vec<u8> {
        self.0
    }
}

/// How much of a sorted key is left out.
pub(super) fn shared_length(previous: &[u8], key: &[u8]) -> usize {
    let pairs = previous.iter().zip(key).take(MAX_SHARED);
    pairs.take_while(|(a, b)| a == b).count()
}

/// Reads what a [`ByteWriter`] wrote. Reading past the end gives `None`.
pub struct ByteReader<'a>(&'a [u8]);

impl<'a> ByteReader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    /// `None` for a file of another version.
    pub(super) fn file(bytes: &'a [u8]) -> Option<Self> {
        bytes.strip_prefix(MAGIC).map(Self)
    }

    /// What is not yet read.
    pub fn rest(&self) -> &'a [u8] {
        self.0
    }

    pub(super) fn raw(&mut self, length: usize) -> Option<&'a [u8]> {
        let (taken, rest) = self.0.split_at_checked(length)?;
        self.0 = rest;
        Some(taken)
    }

    pub fn number(&mut self) -> Option<usize> {
        let mut value = 0;
        for place in 0..MAX_NUMBER_BYTES {
            let byte = self.raw(1)?[0];
            value |= usize::from(byte & !MORE) << (place * BITS_PER_BYTE);
            if byte & MORE == 0 {
                return Some(value);
            }
        }
        None
    }

    pub fn bytes(&mut self) -> Option<&'a [u8]> {
        let length = self.number()?;
        self.raw(length)
    }

    pub fn str(&mut self) -> Option<&'a str> {
        str::from_utf8(self.bytes()?).ok()
    }

    pub(super) fn text(&mut self) -> Option<String> {
        self.str().map(String::from)
    }

    pub(super) fn texts(&mut self) -> Option<Vec<String>> {
        let mut texts = Vec::new();
        for _ in 0..self.number()? {
            texts.push(self.text()?);
        }
        Some(texts)
    }

    pub(super) fn optional_text(&mut self) -> Option<Option<String>> {
        Some(self.texts()?.pop())
    }

    pub(super) fn checksum(&mut self) -> Option<u32> {
        let bytes = self.raw(CHECKSUM_BYTES)?;
        Some(u32::from_le_bytes([bytes[0], bytes[1], bytes[2], 0]))
    }

    pub(super) fn sorted_key(&mut self, previous: &[u8]) -> Option<Vec<u8>> {
        let header = self.number()?;
        let mut key = previous.get(..header & MAX_SHARED)?.to_vec();
        key.extend_from_slice(self.raw(header >> SHARED_BITS)?);
        Some(key)
    }
}

/// 24 bits that tell one version of a file from another. The manifest holds thousands of them.
pub fn checksum(bytes: &[u8]) -> u32 {
    const MASK: u32 = (1 << (8 * CHECKSUM_BYTES)) - 1;

    let (words, tail) = bytes.as_chunks::<8>();
    let mut state = bytes.len() as u64;
    for word in words {
        state = mix(state, u64::from_le_bytes(*word));
    }
    for &byte in tail {
        state = mix(state, byte.into());
    }

    // Two more rounds spread the last bytes over the bits that are kept.
    state = mix(state, state >> 32);
    state = mix(state, 0);
    (state >> 5) as u32 & MASK
}

/// One round of a multiplicative hash.
fn mix(state: u64, word: u64) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    (state ^ word).wrapping_mul(GOLDEN_RATIO).rotate_left(29)
}
