//! The words from which the review suggests kinds and components: `phrases/kinds.toml` and
//! `phrases/products.toml`.

use crate::base::diagnostic::{Diagnostic, Problem, suggest};
use crate::sources::config::Vocabulary;
use crate::sources::labels::Labels;
use serde::Deserialize;
use std::collections::BTreeMap;

/// For each vocabulary, the words of its kinds.
pub type KindFile = BTreeMap<Vocabulary, BTreeMap<String, KindWords>>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct KindWords {
    /// The kind's score before any word is found.
    pub usual: Option<f32>,
    pub strong: Vec<String>,
    pub weak: Vec<String>,
}

/// Each entry is a name and its other spellings, with commas between.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ProductFile {
    pub specific: Vec<String>,
    pub broad: Vec<String>,
}

/// Words for a kind that the site does not have would silently do nothing.
pub(super) fn check_kinds(files: &[KindFile], labels: &Labels) -> Result<(), Diagnostic> {
    for (&vocabulary, kinds) in files.iter().flatten() {
        for kind in kinds.keys() {
            if !labels.kinds(vocabulary).any(|known| known == kind) {
                let message = format!("unknown kind of {} `{kind}`", vocabulary.name());
                let unknown =
                    Diagnostic::new(Problem::Configuration, "phrases/kinds.toml", message);
                return Err(unknown.hint(suggest(kind, labels.kinds(vocabulary))));
            }
        }
    }
    Ok(())
}
