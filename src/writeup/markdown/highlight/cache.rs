//! Lines that have been highlighted before.
//!
//! Code repeats short lines such as `}` all the time, and parsing one takes hundreds of searches.
//! The same line in the same state always gives the same HTML and the same next state, so the
//! cache changes only the time that a build takes.

use super::classes::{State, mark_up};
use rustc_hash::FxHashMap;
use syntect::parsing::{Scope, SyntaxReference, SyntaxSet};
use xxhash_rust::xxh3::xxh3_128;

/// With more lines or states than this, the cache is emptied before the next block.
const MAX_ENTRIES: usize = 40_000;
/// States are slow to compare, so one in the middle of a block is compared with only the newest.
const MAX_COMPARED_STATES: usize = 16;

/// A place in [`LineCache::states`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct StateId(usize);

#[derive(Default)]
pub struct LineCache {
    states: Vec<State>,
    /// A state cannot be hashed, but its scopes can. The newest of each list is last.
    states_by_scopes: FxHashMap<Vec<Scope>, Vec<StateId>>,
    lines: FxHashMap<LineKey, MarkedLine>,
}

#[derive(PartialEq, Eq, Hash)]
struct LineKey {
    state: StateId,
    text_hash: u128,
}

struct MarkedLine {
    html: Box<str>,
    next_state: StateId,
}

impl LineCache {
    /// The state in which a block starts. Ids from earlier blocks must not be used after this.
    pub fn first_state(&mut self, syntax: &SyntaxReference) -> StateId {
        if self.lines.len() > MAX_ENTRIES || self.states.len() > MAX_ENTRIES {
            *self = Self::default();
        }
        self.intern(State::new(syntax), usize::MAX)
    }

    /// Appends a line to `html`, and returns the state after it.
    pub fn write_line(
        &mut self,
        state: StateId,
        line: &str,
        set: &SyntaxSet,
        html: &mut String,
    ) -> Option<StateId> {
        let key = LineKey {
            state,
            text_hash: xxh3_128(line.as_bytes()),
        };
        if let Some(known) = self.lines.get(&key) {
            html.push_str(&known.html);
            return Some(known.next_state);
        }

        let mut after = self.states[state.0].clone();
        let marked = mark_up(line, &mut after, set)?;
        html.push_str(&marked);

        let next_state = self.intern(after, MAX_COMPARED_STATES);
        let html = marked.into();
        self.lines.insert(key, MarkedLine { html, next_state });
        Some(next_state)
    }

    /// The id of an equal state among the newest `max_compared` with its scopes, or a new id.
    fn intern(&mut self, state: State, max_compared: usize) -> StateId {
        let scopes = state.scopes.as_slice().to_vec();
        let alike = self.states_by_scopes.entry(scopes).or_default();
        for &id in alike.iter().rev().take(max_compared) {
            if self.states[id.0] == state {
                return id;
            }
        }

        let id = StateId(self.states.len());
        alike.push(id);
        self.states.push(state);
        id
    }
}
