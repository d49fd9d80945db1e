//! What an encrypted site has in the clear: the page that asks for the passphrase, and the service
//! worker that decrypts. They are the same for every site, so they can give nothing away. That is
//! why no template, label or script of a site's own is used here.

use super::assets::join;
use crate::base::artifact::Artifact;
use crate::base::paths::OutputPath;
use crate::encryption::{KEY_FILE, KeyFile};
use crate::sources::Overlay;
use crate::sources::labels::Sections;
use base64::prelude::{BASE64_STANDARD, Engine};
use ring::digest::{SHA256, digest};

const PAGE: &str = include_str!("page.html");
/// A table for each language.
const LABELS: &str = include_str!("labels.toml");

pub fn plain_artifacts(key_file: &KeyFile, static_files: &Overlay) -> Vec<Artifact<'static>> {
    let page = page(static_files);
    let worker = script(
        "js/encrypted/worker.js",
        &labels_named(&["unreachable"]),
        static_files,
    );
    let key_file = serde_json::json!(key_file).to_string();

    // A host answers every deep link with its 404 page, since it has no file of that name.
    vec![
        Artifact::ready(OutputPath::new("index.html"), page.clone()),
        Artifact::ready(OutputPath::new("404.html"), page),
        Artifact::ready(OutputPath::new("worker.js"), worker),
        Artifact::ready(OutputPath::new(KEY_FILE), key_file),
    ]
}

/// The worker adds this script to each page, so that it works with any template.
pub fn lock_button(static_files: &Overlay) -> Artifact<'static> {
    let labels = labels_named(&["lock", "damaged"]);
    let script = script("js/encrypted/lock.js", &labels, static_files);
    Artifact::ready(OutputPath::new("js/zenrei-lock.js"), script)
}

/// All in one file, since it is served at any depth and does not know the site's root.
fn page(static_files: &Overlay) -> String {
    let script = script("js/encrypted/loader.js", &labels(), static_files);
    let styles = joined("css/loader.css", static_files);

    let markup: String = PAGE.lines().map(str::trim).collect();
    markup
        .replace("{script hash}", &policy_hash(&script))
        .replace("{styles hash}", &policy_hash(&styles))
        .replace("{styles}", &styles)
        .replace("{script}", &script)
}

fn labels() -> Sections {
    toml::from_str(LABELS).expect("the built-in labels are well formed")
}

fn labels_named(names: &[&str]) -> Sections {
    let mut labels = labels();
    for of_language in labels.values_mut() {
        of_language.retain(|name, _| names.contains(&name.as_str()));
    }
    labels
}

fn script(entry: &str, labels: &Sections, static_files: &Overlay) -> String {
    let labels = serde_json::json!(labels);
    let code = joined(entry, static_files);
    format!("(()=>{{\"use strict\";const LABELS={labels};{code}}})();")
}

fn joined(entry: &str, static_files: &Overlay) -> String {
    join::text(&join::parts(entry, static_files), static_files)
}

/// By which a content security policy admits an inline script or style.
fn policy_hash(text: &str) -> String {
    let hash = digest(&SHA256, text.as_bytes());
    format!("'sha256-{}'", BASE64_STANDARD.encode(hash))
}
