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

use super::markdown::Block;
use super::{Facts, Finding, Wording};
use crate::sources::Site;
use crate::sources::phrases::Topic;
use crate::text::language::Language;

/// A write-up, as far as it has been read.
pub struct Text<'a> {
    pub source: &'a str,
    pub title: &'a str,
    pub language: Language,
    pub blocks: &'a [Block],
}

/// Adds actions and excerpts. A due date may take its year from `facts`.
pub fn complete(facts: &Facts, wording: &mut Wording, text: &Text, site: &Site) {
    let reading = Reading::new(text.title, text.blocks, &site.phrases);
    let context = actions::Context {
        words: &site.phrases.actions,
        zone: &site.config.timezone.0,
        language: text.language,
        began: facts.times.began,
        is_note: facts.is_note(),
        source: text.source,
    };
    actions::add(wording, &reading.sections, text.blocks, &context);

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
