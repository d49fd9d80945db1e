//! Every rule about paths.
//!
//! Inside zenrei a path is text, with `/` between its names on every system. Only [`on_disk`],
//! [`real_path`] and [`is_inside`] look at the file system.

mod disk;
mod output;
mod parts;
mod url;

pub use disk::{is_inside, on_disk, real_path, repository_of, with_slashes};
pub use output::{OutputPath, encode, is_refused_by_windows, portable_name, slug};
pub use parts::{file_stem, folder_of, folders_above, joined, last_name, split_extension};
pub use url::{base_path, split_url};
