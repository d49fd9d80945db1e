//! Turning encryption on in `zenrei.toml`, with the rest of the file left as it is.

use crate::encryption::new_salt;
use crate::sources::config::CONFIG_FILE;
use anyhow::Context;
use std::fs;
use std::path::Path;
use toml_edit::{DocumentMut, Item, Value, value};

const EXPLANATION: &str = "
# A build encrypts the site with the passphrase in ZENREI_PASSPHRASE. The salt is no secret.
# Keep it, so that readers stay unlocked after a deployment.
";

/// Sets `encrypt = true`, and a salt unless there is one. Returns whether the file changed.
pub fn turn_on_encryption(root: &Path) -> anyhow::Result<bool> {
    let path = root.join(CONFIG_FILE);
    let text =
        fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let (head, body) = text.split_at(length_of_head(&text));
    let mut settings: DocumentMut = body.parse()?;

    let is_on = settings.get("encrypt").and_then(Item::as_bool) == Some(true);
    let has_salt = settings.contains_key("salt");
    if is_on && has_salt {
        return Ok(false);
    }

    set_encrypt(&mut settings);
    if !has_salt {
        settings.insert("salt", value(new_salt()?));
    }

    let mut body = settings.to_string();
    if text.contains("\r\n") {
        body = body.replace("\r\n", "\n").replace('\n', "\r\n");
    }
    fs::write(&path, format!("{head}{body}"))
        .with_context(|| format!("cannot write {}", path.display()))?;
    Ok(true)
}

fn set_encrypt(settings: &mut DocumentMut) {
    if let Some(old) = settings.get_mut("encrypt").and_then(Item::as_value_mut) {
        let comments = old.decor().clone();
        *old = Value::from(true);
        *old.decor_mut() = comments;
        return;
    }

    settings.insert("encrypt", value(true));
    if let Some(mut key) = settings.key_mut("encrypt") {
        key.leaf_decor_mut().set_prefix(EXPLANATION);
    }
}

/// What must stay first in the file: a byte-order mark, and the `#:schema` line that editors read.
fn length_of_head(text: &str) -> usize {
    let mut body = text.trim_start_matches('\u{feff}');
    if body.starts_with("#:")
        && let Some((_, rest)) = body.split_once('\n')
    {
        body = rest;
    }
    text.len() - body.len()
}
