//! What a write-up takes from the folders that it is in.

use super::{Facts, Wording};
use crate::sources::config::FolderDefaults;
use serde::{Deserialize, Serialize};

/// Which fields hold nothing but a folder's default. What a translation states overrides those.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Inherited {
    pub components: bool,
    pub kind: bool,
    pub tags: bool,
}

impl Inherited {
    /// Fills in what the front matter leaves out, and adds the folders' tags to its own.
    pub fn apply(defaults: FolderDefaults, facts: &mut Facts, wording: &mut Wording) -> Self {
        let inherited = Self {
            components: facts.components.is_empty() && !defaults.components.is_empty(),
            kind: facts.page_kind.is_none() && defaults.kind.is_some(),
            tags: wording.tags.is_empty() && !defaults.tags.is_empty(),
        };

        if inherited.components {
            facts.components = defaults.components;
        }
        if inherited.kind {
            facts.page_kind = defaults.kind;
        }
        let tags = &mut wording.tags;
        for tag in defaults.tags {
            if !tags.iter().any(|had| had.eq_ignore_ascii_case(&tag)) {
                tags.push(tag);
            }
        }
        inherited
    }
}
