//! Related incidents: the cosine of what each dwells on most, be it frames, typed fields, concepts
//! of the glossary (which cross languages) or rare words.
//!
//! Each incident keeps a few subjects and each subject a few incidents, so the work is linear.

use crate::catalog::{Catalog, Chain, Incident, IncidentId};
use crate::index::{Signal, Subject};
use rayon::prelude::*;
use std::cmp::Ordering;

const SUBJECTS_PER_INCIDENT: usize = 32;
const INCIDENTS_PER_SUBJECT: usize = 48;
const MAX_RELATED: usize = 4;
const MIN_SIMILARITY: f32 = 0.1;
const MAX_REASONS: usize = 6;

pub struct Related<'a> {
    pub incident: IncidentId,
    /// What the two share, weightiest first.
    pub reasons: Vec<&'a Subject>,
}

/// A signal or an incident, by its place in their list, with a weight.
#[derive(Clone, Copy)]
struct Weighted {
    place: u32,
    weight: f32,
}

/// For each incident of the catalog. Recurrences are left out, being shown anyway.
pub fn find<'a>(catalog: &Catalog, signals: &'a [Signal]) -> Vec<Vec<Related<'a>>> {
    let profiles = Profiles::new(catalog, signals);

    let incidents = catalog.incidents.par_iter();
    incidents
        .map_init(
            || vec![0.0; catalog.incidents.len()],
            |cosines, incident| profiles.related_to(incident, &catalog.chain(incident.id), cosines),
        )
        .collect()
}

struct Profiles<'a> {
    signals: &'a [Signal],
    /// For each incident, its weightiest signals, as a vector of length 1.
    by_incident: Vec<Vec<Weighted>>,
    /// For each signal, the incidents in which it weighs most.
    by_signal: Vec<Vec<Weighted>>,
}

impl<'a> Profiles<'a> {
    fn new(catalog: &Catalog, signals: &'a [Signal]) -> Self {
        let mut by_incident = weigh_signals(catalog, signals);
        by_incident.par_iter_mut().for_each(|profile| {
            keep_best(profile, SUBJECTS_PER_INCIDENT);
            normalize(profile);
        });

        let mut by_signal = vec![Vec::new(); signals.len()];
        for (place, profile) in (0..).zip(&by_incident) {
            for signal in profile {
                let weight = signal.weight;
                by_signal[signal.place as usize].push(Weighted { place, weight });
            }
        }
        by_signal
            .par_iter_mut()
            .for_each(|incidents| keep_best(incidents, INCIDENTS_PER_SUBJECT));

        Self {
            signals,
            by_incident,
            by_signal,
        }
    }

    /// `cosines` has a zero for each incident, before and after.
    fn related_to(
        &self,
        incident: &Incident,
        chain: &Chain,
        cosines: &mut [f32],
    ) -> Vec<Related<'a>> {
        let mut sharing = Vec::new();
        for signal in &self.by_incident[incident.id.0] {
            for other in &self.by_signal[signal.place as usize] {
                cosines[other.place as usize] += signal.weight * other.weight;
                sharing.push(other.place);
            }
        }

        // One that shares several signals is found again with zero, and passed over.
        let mut nearest = Vec::new();
        for place in sharing {
            let weight = std::mem::take(&mut cosines[place as usize]);
            let other = IncidentId(place as usize);
            if weight >= MIN_SIMILARITY && other != incident.id && !chain.contains(other) {
                nearest.push(Weighted { place, weight });
            }
        }
        keep_best(&mut nearest, MAX_RELATED);

        nearest
            .iter()
            .map(|other| self.explain(incident.id, IncidentId(other.place as usize)))
            .collect()
    }

    fn explain(&self, incident: IncidentId, other: IncidentId) -> Related<'a> {
        let mut reasons = Vec::new();
        for ours in &self.by_incident[incident.0] {
            if self.by_incident[other.0]
                .iter()
                .any(|theirs| theirs.place == ours.place)
            {
                reasons.push(&self.signals[ours.place as usize].subject);
            }
        }

        reasons.truncate(MAX_REASONS);
        Related {
            incident: other,
            reasons,
        }
    }
}

/// For each incident, every signal that one of its pages has.
fn weigh_signals(catalog: &Catalog, signals: &[Signal]) -> Vec<Vec<Weighted>> {
    let mut profiles: Vec<Vec<Weighted>> = vec![Vec::new(); catalog.incidents.len()];
    for (place, signal) in (0..).zip(signals) {
        let idf = (1.0 + catalog.pages.len() as f32 / signal.mentions.len() as f32).ln();
        for mention in &signal.mentions {
            let weight = weight_of(&signal.subject) * idf * mention.emphasis;
            let profile = &mut profiles[catalog[mention.page].incident.0];

            match profile.last_mut() {
                // A translation says the same again.
                Some(last) if last.place == place => last.weight = last.weight.max(weight),
                _ => profile.push(Weighted { place, weight }),
            }
        }
    }
    profiles
}

/// What an author stated counts for most, and a word that may be there by chance for least.
fn weight_of(subject: &Subject) -> f32 {
    match subject {
        Subject::Facet(_) => 4.0,
        Subject::Frame(_) => 3.0,
        Subject::Concept(_) => 1.0,
        Subject::Word(_) => 0.6,
    }
}

fn normalize(vector: &mut [Weighted]) {
    let squares: f32 = vector.iter().map(|entry| entry.weight * entry.weight).sum();
    let length = squares.sqrt();
    for entry in vector {
        entry.weight /= length;
    }
}

/// Keeps the `count` heaviest, heaviest first.
fn keep_best(entries: &mut Vec<Weighted>, count: usize) {
    if entries.len() > count {
        entries.select_nth_unstable_by(count, heaviest_first);
        entries.truncate(count);
    }
    entries.sort_unstable_by(heaviest_first);
}

fn heaviest_first(a: &Weighted, b: &Weighted) -> Ordering {
    b.weight.total_cmp(&a.weight).then(a.place.cmp(&b.place))
}
