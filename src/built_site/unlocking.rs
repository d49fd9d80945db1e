//! Getting the keys of an encrypted site.

use super::source::{Failure, Freshness, Source};
use crate::base::paths::OutputPath;
use crate::encryption::{KEY_FILE, KeyFile, Keys, PASSPHRASE_VARIABLE, Passphrase};
use anyhow::{Context, Error, bail};

/// `None` if the site is not encrypted.
pub fn key_file_of(source: &Source) -> anyhow::Result<Option<KeyFile>> {
    let bytes = match source.get(&OutputPath::new(KEY_FILE), Freshness::Latest) {
        Ok(bytes) => bytes,
        Err(Failure::Absent(_)) => return Ok(None),
        Err(failure) => bail!("cannot read {KEY_FILE} of {source}: {failure}"),
    };

    let key_file = serde_json::from_slice(&bytes).ok();
    key_file
        .with_context(|| format!("{KEY_FILE} of {source} is damaged"))
        .map(Some)
}

pub fn unlock(key_file: &KeyFile, source: &Source) -> anyhow::Result<Keys> {
    if !key_file.is_of_this_version() {
        bail!("{source} was encrypted by another version of zenrei; use the one that built it");
    }
    let Some(passphrase) = Passphrase::from_environment().map_err(Error::msg)? else {
        bail!("{source} is encrypted; put its passphrase in {PASSPHRASE_VARIABLE}");
    };

    key_file.unlock(&passphrase).with_context(|| {
        format!("{PASSPHRASE_VARIABLE} is not the passphrase of {source}, which may have changed")
    })
}
