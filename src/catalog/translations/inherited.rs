//! What one version of an incident states beats what the others took from their folder.

use crate::catalog::Source;

/// Empties those fields, so that they are filled from the version that states them.
pub fn withdraw_overridden(group: &mut [Source]) {
    let mut states_components = false;
    let mut states_kind = false;
    let mut states_tags = false;
    for Source { writeup, .. } in group.iter() {
        let inherited = writeup.inherited;
        states_components |= !inherited.components && !writeup.facts.components.is_empty();
        states_kind |= !inherited.kind && writeup.facts.page_kind.is_some();
        states_tags |= !inherited.tags && !writeup.version.wording.tags.is_empty();
    }

    for Source { writeup, .. } in group {
        if states_components && writeup.inherited.components {
            writeup.facts.components.clear();
        }
        if states_kind && writeup.inherited.kind {
            writeup.facts.page_kind = None;
        }
        // The tags that it borrows include the folder's.
        if states_tags && writeup.inherited.tags {
            writeup.version.wording.tags.clear();
        }
    }
}
