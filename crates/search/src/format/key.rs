//! The control characters that divide one sorted space of keys.
//!
//! A suffix keeps an entry next to the term that a query needs anyway, and so usually in the same
//! shard. A prefix keeps entries together that are read together.

use crate::facet::FacetValue;

/// Between a gram and the digest of its spelling.
pub const SPELLING: char = '\u{1}';
/// After a gram, this sorts behind all its spellings and before its other keys.
pub const PAST_SPELLINGS: char = '\u{2}';
/// After the start of a Latin word, if too many words start so. The value has the commonest of them,
/// with spaces between.
pub const COMPLETIONS: char = '\u{2}';
/// After a glossary phrase. The value is [`Synonyms`](super::Synonyms).
pub const SYNONYMS: char = '\u{3}';
/// After the name of an alert, which is spelt as a glossary phrase is.
pub const ALERT: char = '\u{4}';

/// After a [`FACET`] key that has a label or an alias, such as `component=后端`. The value is what
/// that stands for: `doris/be`.
pub const ALIAS: char = '\u{2}';

/// Before a glossary phrase as pages use it. Merged into [`SYNONYMS`] entries, and not published.
pub const PHRASE: char = '\u{4}';
/// Before a function of a stack trace. Its positions are [`FramePlace`](super::FramePlace)s.
pub const FRAME: char = '\u{5}';
/// Before an encoded [`FacetValue`].
pub const FACET: char = '\u{6}';
/// Before a word's length, as a character, and the word. The value says how common it is.
pub const VOCABULARY: char = '\u{7}';
/// The only key of its kind: the value lists every [`StackWeight`](super::StackWeight).
pub const STACK_WEIGHTS: char = '\u{8}';
/// Before the first or last character of a run of CJK characters.
pub const RUN_EDGE: char = '\u{9}';

/// The length in a [`VOCABULARY`] key is one ASCII character, so none is greater.
pub const MAX_VOCABULARY_LENGTH: usize = 127;

/// `text` after one of the prefixes above.
pub fn prefixed(prefix: char, text: &str) -> String {
    let mut key = String::from(prefix);
    key.push_str(text);
    key
}

/// `text` before one of the suffixes above.
pub fn suffixed(text: &str, suffix: char) -> String {
    let mut key = String::from(text);
    key.push(suffix);
    key
}

/// The start of the [`VOCABULARY`] keys of words with `length` letters.
pub fn vocabulary(length: usize) -> String {
    String::from_iter([
        VOCABULARY,
        char::from(length.min(MAX_VOCABULARY_LENGTH) as u8),
    ])
}

/// The word in a [`VOCABULARY`] key, which follows the prefix and the length.
pub fn vocabulary_word(key: &str) -> &str {
    key.get(2..).unwrap_or("")
}

/// The facet's value in a [`FACET`] key.
pub fn facet_value(key: &str) -> Option<FacetValue> {
    FacetValue::decode(key.strip_prefix(FACET)?)
}
