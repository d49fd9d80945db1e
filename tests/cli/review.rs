//! `zenrei review`.

mod suggestions;
