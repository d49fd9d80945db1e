//! Text to terms, the same for pages and for queries.
//!
//! Text is folded into letters, letters are grouped into units (one CJK character, or one Latin
//! word), and units yield terms and glossary phrases:
//!
//! ```text
//! text    ＭemTracker 壓縮
//! units   memtracker               压        缩
//! terms   memtracker mem tracker   压 压缩   缩
//! ```

mod amounts;
mod escapes;
mod fold;
mod phrases;
mod terms;
mod units;
mod words;

pub(crate) use amounts::other_amounts;
pub use fold::{Folding, HAN_BLOCK, Letter};
pub use phrases::{Known, PhraseMatch, find_phrases, phrase_key};
pub use terms::{each_term, is_unigram};
pub(crate) use terms::{push_gram, push_word};
pub use units::{Gap, Script, Unit, Units};

/// As `str::contains`, whose faster algorithm would weigh on the wasm.
pub(crate) fn is_among(characters: &str, wanted: char) -> bool {
    characters.chars().any(|ch| ch == wanted)
}
