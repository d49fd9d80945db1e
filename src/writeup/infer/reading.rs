//! A page as inference sees it.

use super::candidates::{self, COLONS, Candidate, Form};
use super::sections::Sections;
use crate::sources::phrases::{Cues, Phrases, Topic};
use crate::writeup::markdown::Block;

/// A page, cut into candidates.
pub struct Reading<'a> {
    pub(super) title: &'a str,
    pub(super) blocks: &'a [Block],
    pub(super) sections: Sections<'a>,
    pub candidates: Vec<Candidate<'a>>,
    pub(super) cues: &'a Cues,
}

impl<'a> Reading<'a> {
    pub fn new(title: &'a str, blocks: &'a [Block], phrases: &'a Phrases) -> Self {
        let mut sections = Sections::new(blocks, &phrases.headings);
        let candidates = candidates::of(blocks, &mut sections, phrases);
        Self {
            title,
            blocks,
            sections,
            candidates,
            cues: &phrases.cues,
        }
    }

    pub(super) fn topic_of(&self, candidate: &Candidate) -> Option<Topic> {
        self.sections.all[candidate.section].topic
    }

    /// Whether the candidate at `first` runs straight on into the next.
    pub(super) fn runs_on(&self, first: usize) -> bool {
        let next = self.candidates.get(first + 1);
        next.is_some_and(|next| next.section == self.candidates[first].section)
    }

    /// Whether a sentence introduces what follows it.
    pub(super) fn leads_in(&self, index: usize) -> bool {
        let candidate = &self.candidates[index];
        let precedes_code = self.runs_on(index) && self.candidates[index + 1].form == Form::Code;
        let points = candidate.cues.meets(self.cues.named(&["pointer"]));
        !candidate.form.is_code() && (candidate.text.ends_with(COLONS) || points && precedes_code)
    }

    /// Whether a heading names this topic and nothing else.
    pub(super) fn has_section(&self, topic: Topic) -> bool {
        self.sections
            .all
            .iter()
            .any(|section| section.plain_topic() == Some(topic))
    }
}
