//! Exponential Golomb codes. Postings in them are smaller than gzip makes byte-aligned ones.
//!
//! To write a value in the code of order `k`, add `2^k` to it. If the sum has `width` bits below
//! its top bit, write `width - k` zeros, a one, and those bits. So 5 in order 1 is the sum `111`,
//! and is written as `0`, `1`, `11`. Bits fill each byte from its low end.

/// No number is written with more bits, so a wider one is damage.
const MAX_WIDTH: u32 = 30;

pub struct BitWriter<'a> {
    bytes: &'a mut Vec<u8>,
    /// The bits that are not yet in `bytes`, and how many they are.
    pending: u64,
    pending_count: u32,
}

impl<'a> BitWriter<'a> {
    pub fn new(bytes: &'a mut Vec<u8>) -> Self {
        Self {
            bytes,
            pending: 0,
            pending_count: 0,
        }
    }

    #[inline]
    pub fn bits(&mut self, value: u32, width: u32) {
        self.pending |= u64::from(value) << self.pending_count;
        self.pending_count += width;

        if self.pending_count >= u32::BITS {
            let word = self.pending as u32;
            self.bytes.extend_from_slice(&word.to_le_bytes());
            self.pending >>= u32::BITS;
            self.pending_count -= u32::BITS;
        }
    }

    /// Shortest for values near `2^order`.
    #[inline]
    pub fn number(&mut self, value: u32, order: u32) {
        let sum = value + (1 << order);
        let width = sum.ilog2();
        let zeros = width - order;

        self.bits(1 << zeros, zeros + 1);
        self.bits(sum ^ (1 << width), width);
    }

    /// Pads the last byte with zeros.
    pub fn finish(self) {
        let length = self.pending_count.div_ceil(8) as usize;
        self.bytes
            .extend_from_slice(&self.pending.to_le_bytes()[..length]);
    }
}

pub struct BitReader<'a> {
    bytes: &'a [u8],
    /// In bits.
    at: usize,
}

impl<'a> BitReader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, at: 0 }
    }

    /// At least 57 bits from the current place, padded with zeros.
    #[inline]
    fn peek(&self) -> u64 {
        let rest = self.bytes.get(self.at / 8..).unwrap_or_default();
        let word = match rest.first_chunk() {
            Some(word) => u64::from_le_bytes(*word),
            None => rest
                .iter()
                .rev()
                .fold(0, |word, &byte| word << 8 | u64::from(byte)),
        };
        word >> (self.at % 8)
    }

    #[inline]
    pub fn bits(&mut self, width: u32) -> u32 {
        let value = self.peek() & ((1 << width) - 1);
        self.at += width as usize;
        value as u32
    }

    #[inline]
    pub fn number(&mut self, order: u32) -> Option<u32> {
        let zeros = self.peek().trailing_zeros();
        let width = zeros + order;
        if width > MAX_WIDTH {
            return None;
        }

        self.at += zeros as usize + 1;
        let sum = self.bits(width) | (1 << width);
        Some(sum - (1 << order))
    }
}
