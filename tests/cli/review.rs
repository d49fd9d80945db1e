//! `zenrei review`.

mod apply;
mod saving;
mod suggestions;
