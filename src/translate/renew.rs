//! Recording in a translation that it matches its original.

use super::{Versions, refused, scan, shown};
use crate::review::edit::Edit;
use crate::sources::history::{self, Committed};
use crate::sources::{Site, decode};
use crate::writeup::{DIGEST_KEY, Digest, Version, Writeup};
use anyhow::{bail, ensure};
use serde_json::{Map, Value};

/// What was recorded. Paths are from the site's folder.
pub enum Renewal {
    /// The record was right already.
    Kept,
    Current {
        original: String,
    },
    /// It had no record, and Git shows that the original has changed since this commit, which was
    /// the translation's last. The original of that time was recorded, so it is stale now.
    Outdated {
        original: String,
        commit: String,
    },
}

/// Changes the record, and nothing else in the file.
pub fn renew(site: &Site, typed: &str) -> anyhow::Result<Renewal> {
    let content = scan(site)?;
    let versions = Versions::find(site, &content, typed)?;
    let path = shown(&versions.named.name);
    ensure!(
        !versions.is_original_named(),
        "{path} is no translation of a file beside it; \
         give the translation, such as a.ja.md beside a.md"
    );

    let translation = named_version(&versions);
    check_key_is_free(translation, &path)?;

    let original = shown(&versions.original().name);
    let current = &versions.original().writeup.version.digest;
    let earlier = match &translation.original_digest {
        Some(recorded) if recorded == current => return Ok(Renewal::Kept),
        Some(_) => None,
        None => digest_when_committed(&versions, site),
    };
    let (digest, renewal) = match earlier {
        Some((digest, commit)) if digest != *current => {
            (digest, Renewal::Outdated { original, commit })
        }
        _ => (current.clone(), Renewal::Current { original }),
    };

    let changes = Map::from_iter([(DIGEST_KEY.into(), Value::from(digest.to_string()))]);
    Edit::of_file(site, versions.named, &changes, None)
        .and_then(|edit| edit.save())
        .map_err(|refusal| refused(&path, &refusal))?;
    Ok(renewal)
}

fn named_version<'a>(versions: &'a Versions) -> &'a Version {
    let mut sources = versions.sources.iter();
    let named = sources.find(|source| source.name == versions.named.name);
    &named.expect("it is in its own group").writeup.version
}

/// A site may have given the key a meaning of its own.
fn check_key_is_free(translation: &Version, path: &str) -> anyhow::Result<()> {
    let extra: Value = translation.extra.parse()?;
    if translation.original_digest.is_none() && !extra[DIGEST_KEY].is_null() {
        bail!("{path}: `{DIGEST_KEY}` holds something else; remove or rename it first");
    }
    Ok(())
}

/// The original's digest at the translation's last commit, and that commit.
fn digest_when_committed(versions: &Versions, site: &Site) -> Option<(Digest, String)> {
    let original = versions.original_file;
    let Committed { commit, bytes } =
        history::at_last_commit_of(&versions.named.path, &original.path)?;

    let text = decode(&bytes, &original.name).ok()?;
    let (writeup, _) = Writeup::read(&original.name, text, site);
    Some((writeup.version.digest, commit))
}
