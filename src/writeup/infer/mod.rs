//! What the text says where the front matter is silent: facts, excerpts and action items.
//!
//! The text is cut into [`candidates`]. A linear model, whose [`weights`] are fitted to labelled
//! write-ups, gives each candidate a chance of telling the symptom, the cause or the fix from its
//! [`features`]. The likeliest are joined into an [`excerpt`]. A reader takes that for the answer,
//! so where the chances are poor, or the page is not about one fault, there is none.

mod actions;
mod alternatives;
mod candidates;
mod excerpt;
mod exclusions;
mod features;
mod findings;
mod genre;
mod lead;
mod reading;
mod rows;
mod sections;
mod sentences;
mod stated;
mod weights;

pub use alternatives::Alternatives;
pub use candidates::Candidate;
pub use features::Feature;
pub use lead::lead;
pub use reading::Reading;
pub use stated::{FactValues, add_facts, facts_from};
pub use weights::{Question, Weights};

use super::markdown::{Block, BlockKind};
use super::{Facts, Finding, Wording};
use crate::sources::Site;
use crate::sources::phrases::Topic;
use jiff::tz::TimeZone;
use std::collections::BTreeSet;

pub fn complete(
    facts: &mut Facts,
    wording: &mut Wording,
    title: &str,
    blocks: &[Block],
    site: &Site,
) {
    stated::add_facts(facts, blocks, site);

    let reading = Reading::new(title, blocks, &site.phrases);
    add_actions(wording, &reading, blocks, &site.config.timezone.0);

    let summaries = &mut wording.summaries;
    if facts.is_note()
        || Finding::ALL
            .into_iter()
            .all(|finding| summaries[finding].is_some())
    {
        return;
    }
    let mut excerpts = reading.excerpts(Weights::built_in());
    // An author who states the fix has said what mended it. Only a section can add a workaround.
    if summaries.fix.is_some() && !reading.has_section(Topic::Workaround) {
        excerpts.workaround = None;
    }
    for finding in Finding::ALL {
        if summaries[finding].is_none() {
            summaries[finding] = excerpts[finding].take();
        }
    }
}

/// The task lists under a follow-up heading.
fn add_actions(wording: &mut Wording, reading: &Reading, blocks: &[Block], zone: &TimeZone) {
    let mut seen: BTreeSet<String> = wording
        .actions
        .iter()
        .map(|action| action.task.clone())
        .collect();
    for (index, block) in blocks.iter().enumerate() {
        if let BlockKind::Task { done } = block.kind
            && reading
                .sections
                .is_under(reading.sections.of_block(index), Topic::FollowUp)
        {
            let action = actions::action(&block.text, done, zone);
            if seen.insert(action.task.clone()) {
                wording.actions.push(action);
            }
        }
    }
}
