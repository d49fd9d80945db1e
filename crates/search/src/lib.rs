//! The search engine that runs both in the terminal and, as wasm, in the browser.
//!
//! [`analysis`] turns text into terms, [`format`] lays the index out in small files, and a
//! [`Searcher`] answers a [`Request`] from them. Nothing here does I/O: a searcher names the files
//! that it lacks, and its host loads them and asks again.
//!
//! Every byte of this crate is downloaded before the first search, so it avoids `format!`, hash
//! maps and dependencies.

pub mod analysis;
mod answer;
mod facet;
pub mod format;
mod json;
mod parts;
mod query;
mod searcher;

pub use answer::{Answer, Caveat, FacetCount, Hit, Marked, Snippet, Substitution, Verdict};
pub use facet::{Facet, FacetValue, Filter, iso_date};
pub use parts::{Form, Part, parts};
pub use query::{
    ByQueryForm, FieldWeights, MAX_QUERY_BYTES, Request, SIGN_NAMES, Signs, Weights,
    distinct_frames, frame_weight,
};
pub use searcher::{Damaged, Searcher, Unanswered};
