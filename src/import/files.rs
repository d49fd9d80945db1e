//! A file of the source, its names, and how its bytes are read.

use super::Remark;
use crate::base::diagnostic::Diagnostic;
use crate::base::hash;
use crate::base::paths::{folder_of, split_extension};
use crate::sources;
use encoding_rs::Encoding;
use std::path::PathBuf;

pub struct File {
    pub path: PathBuf,
    /// From the blog's root, with `/` between names, in NFC.
    pub old_name: String,
    /// From `content/`.
    pub new_name: String,
    pub is_post: bool,
    pub exported: Option<Exported>,
}

/// A post that was read from another format than Markdown.
pub struct Exported {
    pub text: String,
    pub remarks: Vec<Remark>,
}

impl File {
    pub fn folder(&self) -> &str {
        folder_of(&self.old_name)
    }

    /// That of a post.
    pub fn text(&self, encoding: Option<&'static Encoding>) -> Result<String, Diagnostic> {
        if let Some(exported) = &self.exported {
            return sources::decode(exported.text.as_bytes(), &self.old_name);
        }
        let bytes = sources::read_bytes(&self.path, &self.old_name)?;
        decode(&bytes, &self.old_name, encoding)
    }
}

/// `name`, made different by a hash of `mark` before its extension.
pub fn marked(name: &str, mark: &[u8]) -> String {
    let (stem, _) = split_extension(name);
    format!("{stem}-{}{}", hash::short(mark), &name[stem.len()..])
}

/// As a build reads it or, where that refuses, in the `encoding` that the user named.
pub fn decode(
    bytes: &[u8],
    name: &str,
    encoding: Option<&'static Encoding>,
) -> Result<String, Diagnostic> {
    let refusal = match sources::decode(bytes, name) {
        Ok(text) => return Ok(text),
        Err(refusal) => refusal,
    };
    let Some(encoding) = encoding else {
        let message = "not UTF-8: run again with `--encoding gbk` (or big5, shift_jis, euc-jp)";
        let message = message.into();
        return Err(Diagnostic { message, ..refusal });
    };

    // As UTF-8 it is read once more, to be normalised like any other text.
    if let Some(utf8) = encoding.decode_without_bom_handling_and_without_replacement(bytes)
        && let Ok(text) = sources::decode(utf8.as_bytes(), name)
    {
        return Ok(text);
    }

    let message = format!(
        "neither UTF-8 nor {}: name another `--encoding`",
        encoding.name()
    );
    Err(Diagnostic { message, ..refusal })
}
