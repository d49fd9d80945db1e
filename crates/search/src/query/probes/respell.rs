//! Looking further for a Latin word: a correction, or longer words that hold it.

use super::{Probe, Probes, vocabulary};
use crate::answer::Substitution;
use crate::query::Postings;
use crate::query::concepts::Concept;
use crate::query::text::QueryText;
use crate::searcher::{Searcher, Unanswered};

/// More unknown words than this are the ids and host names of a log line, not slips of the hand.
const MAX_RESPELLED: usize = 3;

impl Probes {
    /// Finds longer words, or else corrections, for words that neither a page nor the glossary has.
    pub fn respell(
        &mut self,
        searcher: &Searcher,
        query: &QueryText,
        concepts: &[Concept],
    ) -> Result<(), Unanswered> {
        let unknown = self.unknown_words(query, concepts);
        if unknown.len() > MAX_RESPELLED || query.is_condensed {
            return Ok(());
        }

        for unit in unknown {
            self.units[unit] = Some(self.respell_word(searcher, query, unit)?);
        }
        searcher.settle()
    }

    /// The Latin words that neither a page nor the glossary has.
    pub fn unknown_words(&self, query: &QueryText, concepts: &[Concept]) -> Vec<usize> {
        let mut unknown = Vec::new();
        for (unit, probe) in self.units.iter().enumerate() {
            let is_in_no_page = probe.as_ref().is_some_and(|probe| probe.any.is_empty());
            let is_in_glossary = concepts.iter().any(|concept| concept.units.contains(&unit));
            let is_typed_word = query.units.is_word(unit) && !query.units.is_split_part(unit);
            if is_typed_word && is_in_no_page && !is_in_glossary {
                unknown.push(unit);
            }
        }
        unknown
    }

    /// The word's new probe. It is empty if the word is added to the corrections.
    fn respell_word(
        &mut self,
        searcher: &Searcher,
        query: &QueryText,
        unit: usize,
    ) -> Result<Probe, Unanswered> {
        let word = query.folded(unit..unit + 1);
        let mut probe = Probe::default();
        match vocabulary::correction(searcher, &word, query)? {
            // A word that only gains letters is a fragment, and not a slip.
            Some(found) if !vocabulary::holds(found, &word) => {
                self.corrections.push(Substitution {
                    typed: query.typed(unit..unit + 1).into(),
                    found: found.into(),
                })
            }
            _ => probe.also_within(searcher, &vocabulary::containing(searcher, &word, query)?),
        }
        Ok(probe)
    }

    /// Adds the longer words that hold a typed one, as `coredns` holds `dns`, where the list of
    /// words is short enough to read. Returns whether there are any.
    pub fn add_containing_words(
        &mut self,
        searcher: &Searcher,
        query: &QueryText,
    ) -> Result<bool, Unanswered> {
        let mut has_added = false;
        for (unit, probe) in self.units.iter_mut().enumerate() {
            let Some(probe) = probe else {
                continue;
            };
            let word = query.folded(unit..unit + 1);
            if !query.units.is_word(unit)
                || query.units.is_split_part(unit)
                || probe.is_fragment
                || !vocabulary::is_cheap_to_scan(searcher)
            {
                continue;
            }

            let mut longer = vocabulary::containing(searcher, &word, query)?;
            // A space after a word says that it ends there.
            if !query.is_quoted && !query.is_being_typed(unit) {
                longer.retain(|longer| longer.ends_with(&word));
            }
            has_added |= !longer.is_empty();
            probe.also_within(searcher, &longer);
        }

        searcher.settle()?;
        Ok(has_added)
    }
}

impl Probe {
    /// Takes in longer words that hold the typed one.
    fn also_within(&mut self, searcher: &Searcher, words: &[&str]) {
        let mut lists = Vec::new();
        for word in words {
            lists.push(searcher.postings(word));
        }

        self.also(&Postings::union_of(&lists));
        self.is_fragment = !words.is_empty();
    }
}
