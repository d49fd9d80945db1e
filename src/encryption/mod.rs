//! An encrypted site's keys and files. `static/js/encrypted/keys.js` reads what this writes, and
//! `docs/encryption.md` gives the format and what it protects.
//!
//! Nothing that holds a passphrase or a key can be printed or serialised.

mod envelope;
mod keys;
mod passphrase;
mod strength;

pub use keys::{KEY_FILE, KeyFile, Keys, Salt, is_sealed, new_salt};
pub use passphrase::{PASSPHRASE_VARIABLE, Passphrase};
