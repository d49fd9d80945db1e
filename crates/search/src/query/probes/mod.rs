//! The postings behind each unit of the query, and phrases made from them.

mod respell;
mod vocabulary;

use super::Postings;
use super::grammar::Grammar;
use super::selection::Selection;
use super::text::QueryText;
use crate::analysis::{Letter, is_among, other_amounts, push_gram, push_word};
use crate::answer::Substitution;
use crate::format::key;
use crate::searcher::{ALL_SHARDS, Searcher};
use std::ops::Range;

/// The completions that the index does not list lie in no more shards than this.
const PREFIX_SHARDS: usize = 6;

const ENGLISH_ENDINGS: [&str; 3] = ["ing", "ed", "s"];
/// What is left of `string` or `speed` is shorter.
const MIN_STEM_LETTERS: usize = 4;

/// A term in all the forms that match it.
#[derive(Default)]
pub struct Probe {
    pub any: Postings,
    /// Spelled as in the query. `None` if that is all of them.
    exact: Option<Postings>,
    /// It takes in longer words that hold the typed one.
    pub is_fragment: bool,
    /// The other words that it takes in, folded: `16g` for `16gb`.
    pub other_forms: Vec<String>,
}

#[derive(Default)]
pub struct Probes {
    /// For each unit: its word, the bigram that it starts, or the character if it stands alone.
    pub units: Vec<Option<Probe>>,
    /// The parts of camelCase words.
    pub parts: Vec<ExtraProbe>,
    /// Han characters inside words. Empty until asked for.
    pub characters: Vec<ExtraProbe>,
    pub corrections: Vec<Substitution>,
}

/// A probe that a unit has besides its own.
pub struct ExtraProbe {
    pub unit: usize,
    pub probe: Probe,
}

impl Probe {
    fn of_term(searcher: &Searcher, term: &str) -> Self {
        Self {
            any: searcher.postings(term),
            ..Self::default()
        }
    }

    fn of_word(searcher: &Searcher, letters: &[Letter]) -> Self {
        let mut term = String::new();
        push_word(&mut term, letters);
        Self::of_term(searcher, &term)
    }

    /// One or two CJK characters, in every spelling.
    fn of_gram(searcher: &Searcher, query: &QueryText, gram: &[usize]) -> Self {
        let mut exact = String::new();
        push_gram(&mut exact, &query.units, gram);
        let mut probe = Self::of_term(searcher, &exact);

        let folded: String = exact.chars().take(gram.len()).collect();
        let end = key::suffixed(&folded, key::PAST_SPELLINGS);
        for spelling in searcher.range(&folded, &end, ALL_SHARDS) {
            if spelling.key != exact {
                probe.also(&searcher.decode(spelling.value));
            }
        }
        probe
    }

    pub fn exact(&self) -> &Postings {
        self.exact.as_ref().unwrap_or(&self.any)
    }

    /// Takes in another form, which does not count as the exact one.
    fn also(&mut self, other: &Postings) {
        if other.is_empty() {
            return;
        }

        let union = self.any.union(other);
        let before = std::mem::replace(&mut self.any, union);
        if self.exact.is_none() {
            self.exact = Some(before);
        }
    }

    /// Takes in the longer words that start with `prefix`: the commonest, if the index lists those.
    fn also_completions(&mut self, searcher: &Searcher, prefix: &str) {
        let mut lists = Vec::new();
        if let Some(listed) = searcher.value(&key::suffixed(prefix, key::COMPLETIONS)) {
            for word in str::from_utf8(listed)
                .unwrap_or("")
                .split_ascii_whitespace()
            {
                lists.push(searcher.postings(word));
            }
        } else {
            for entry in searcher.starting_with(prefix, PREFIX_SHARDS) {
                if entry.key != prefix && !entry.key.ends_with(key::SYNONYMS) {
                    lists.push(searcher.decode(entry.value));
                }
            }
        }

        self.also(&Postings::union_of(&lists));
    }
}

impl Probes {
    pub fn new(
        searcher: &Searcher,
        query: &QueryText,
        grammar: &Grammar,
        selection: &Selection,
    ) -> Self {
        let mut probes = Self::default();
        for unit in 0..query.units.len() {
            let probe = if !selection.has(unit) {
                None
            } else if query.units.is_word(unit) {
                Some(probes.word(searcher, query, unit))
            } else {
                cjk_probe(searcher, query, grammar, unit)
            };
            probes.units.push(probe);
        }
        probes
    }

    /// The probe of a Latin word. Its parts are added to [`parts`](Self::parts).
    fn word(&mut self, searcher: &Searcher, query: &QueryText, unit: usize) -> Probe {
        let word = query.folded(unit..unit + 1);
        let mut probe = Probe::of_term(searcher, &word);
        // Each other form would cost a shard, and a paste has words enough.
        if query.is_quoted || query.is_condensed {
            return probe;
        }

        let first_part = self.parts.len();
        let mut letters_in_parts = 0;
        for part in query.units.named_parts(unit) {
            let probe = Probe::of_word(searcher, part);
            self.parts.push(ExtraProbe { unit, probe });
            letters_in_parts += part.len();
        }

        // `MemTracker` finds `mem tracker`.
        if letters_in_parts == query.units.letters_of(unit).len() {
            let mut in_sequence = self.parts[first_part].probe.any.clone();
            for part in &self.parts[first_part + 1..] {
                in_sequence = in_sequence.followed_by(&part.probe.any, 0..=1);
            }
            probe.also(&in_sequence);
        }

        // `v2.4` finds `2.4`.
        if let Some(version) = word.strip_prefix('v')
            && is_among(version, '.')
        {
            probe.also(&searcher.postings(version));
        }

        let mut other_forms = other_amounts(&word);
        if query.units.is_split_part(unit)
            && let Some(stem) = stem(&word)
        {
            other_forms.push(stem);
        }
        for form in &other_forms {
            probe.also(&searcher.postings(form));
        }
        probe.other_forms = other_forms;

        if query.is_being_typed(unit) {
            probe.also_completions(searcher, &word);
        }
        probe
    }

    /// Returns whether the character is new.
    pub fn add_character(&mut self, searcher: &Searcher, query: &QueryText, unit: usize) -> bool {
        if self.characters.iter().any(|known| known.unit == unit) {
            return false;
        }

        let probe = Probe::of_gram(searcher, query, &[unit]);
        self.characters.push(ExtraProbe { unit, probe });
        true
    }

    /// Where a range of units stands in full, in any spelling, by the position of its last term.
    pub fn phrase(&self, query: &QueryText, range: Range<usize>) -> Postings {
        self.join(query, range, |probe| &probe.any)
    }

    /// Whether any term of a range of units was looked up.
    pub fn has_any(&self, query: &QueryText, mut range: Range<usize>) -> bool {
        let end = range.end;
        range.any(|unit| self.ending_by(query, unit, end).is_some())
    }

    /// The probe of a unit, unless it is a bigram that reaches to `end`.
    fn ending_by(&self, query: &QueryText, unit: usize, end: usize) -> Option<&Probe> {
        if query.units.continues_run(unit + 1) && query.units.after(unit) >= end {
            return None;
        }
        self.units[unit].as_ref()
    }

    /// Where the whole query stands, spelled just as it was typed.
    pub fn exact_phrase(&self, query: &QueryText) -> Postings {
        self.join(query, 0..query.units.len(), Probe::exact)
    }

    /// Joins the terms in `range`, each at its distance from the one before.
    fn join(
        &self,
        query: &QueryText,
        range: Range<usize>,
        form: fn(&Probe) -> &Postings,
    ) -> Postings {
        let units = &query.units;
        let mut joined = Postings::default();
        let mut last_position = None;
        for unit in range.clone() {
            let Some(probe) = self.ending_by(query, unit, range.end) else {
                continue;
            };

            let position = units.list[unit].position as i32;
            joined = match last_position {
                None => form(probe).clone(),
                Some(last_position) => {
                    let distance = position - last_position;
                    // In a page, the parts of a camelCase word share one position.
                    let may_be_part = units.is_word(unit) && !query.is_quoted;
                    let least = if may_be_part { 0 } else { distance };
                    joined.followed_by(form(probe), least..=distance)
                }
            };
            last_position = Some(position);
        }
        joined
    }
}

/// `loop` for `looping`. Names conjugate at will: `CrashLooping`, `CrashLoopBackOff`.
fn stem(word: &str) -> Option<String> {
    for ending in ENGLISH_ENDINGS {
        if let Some(stem) = word.strip_suffix(ending)
            && stem.len() >= MIN_STEM_LETTERS
        {
            return Some(stem.into());
        }
    }
    None
}

/// The bigram that a CJK character starts, or the character if it stands alone.
fn cjk_probe(
    searcher: &Searcher,
    query: &QueryText,
    grammar: &Grammar,
    unit: usize,
) -> Option<Probe> {
    let units = &query.units;
    let next = units.after(unit);
    if units.continues_run(next) {
        if units.is_optional_long(0, unit) || grammar.is_common_ending(query, unit, next) {
            return None;
        }
        return Some(Probe::of_gram(searcher, query, &[unit, next]));
    }

    // The last of a run is in the bigram before it.
    if units.continues_run(unit) {
        return None;
    }

    // In a quoted phrase it needs its position, which only this term has.
    if query.is_quoted && units.len() > 1 {
        let term = key::prefixed(key::RUN_EDGE, &query.folded(unit..unit + 1));
        return Some(Probe::of_term(searcher, &term));
    }
    Some(Probe::of_gram(searcher, query, &[unit]))
}
