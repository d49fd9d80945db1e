//! The first stage, which says what files of the user's a build may read.
//!
//! [`Site`] holds the settings, labels and theme, and [`Content`] lists the write-ups and their
//! attachments. A file that neither lists is never published.

mod access_control;
mod attachment;
mod clock;
pub mod config;
mod content;
mod file;
pub mod history;
pub mod host_files;
pub mod labels;
mod names;
mod overlay;
pub mod phrases;
mod read;
mod site;
mod walk;

pub use attachment::Attachment;
pub use clock::today;
pub use content::{Content, masked_name};
pub use file::SourceFile;
pub use names::{
    CONTENT_FOLDER, SOURCE_FOLDERS, STATIC_FOLDER, is_ignored, is_ignored_in, is_markdown,
};
pub use overlay::Overlay;
pub use read::{MAX_TEXT_BYTES, decode, read_at_most, read_bytes, read_text, unreadable};
pub use site::Site;
