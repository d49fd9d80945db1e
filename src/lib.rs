//! A static site generator for incident knowledge bases.
//!
//! Data flows one way, and [`pipeline`] is the only module that knows every stage:
//!
//! ```text
//! sources -> writeup -> catalog -> index -> related -> pages -> publish
//! ```
//!
//! `import`, `review`, `scaffold` and `translate` write a site's sources, `built_site` searches its
//! output, and `cli` and `report` speak to the user. `base`, `text`, `privacy` and `encryption`
//! serve them all.
//!
//! The program is the product. What is public here is so for the tests and the fuzzers alone.

pub mod base;
pub mod built_site;
mod catalog;
pub mod cli;
mod encryption;
pub mod import;
pub mod index;
mod pages;
pub mod pipeline;
mod privacy;
mod publish;
mod related;
mod report;
pub mod review;
mod scaffold;
pub mod sources;
pub mod text;
mod translate;
pub mod writeup;
