//! `zenrei review`.

mod apply;
mod saving;
mod server;
mod suggestions;
