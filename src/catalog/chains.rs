//! All the times that one fault happened, found by following `recurrence_of` through every step.

use super::{Catalog, Incident, IncidentId};
use std::collections::BTreeSet;

/// The other occurrences of an incident's fault, each list oldest first.
#[derive(Default)]
pub struct Chain {
    pub earlier: Vec<IncidentId>,
    pub later: Vec<IncidentId>,
}

impl Chain {
    pub fn contains(&self, incident: IncidentId) -> bool {
        self.earlier.contains(&incident) || self.later.contains(&incident)
    }
}

impl Catalog {
    /// What an incident is a recurrence of, and every recurrence of those or of itself. So two
    /// write-ups that both name the first occurrence also find each other.
    pub fn chain(&self, incident: IncidentId) -> Chain {
        let itself = BTreeSet::from([incident]);
        let ancestors = self.reachable(&itself, |incident| &incident.earlier);
        let descendants = self.reachable(&itself, |incident| &incident.later);
        let members = self.reachable(&ancestors, |incident| &incident.later);

        // Incidents are numbered from the newest.
        let mut chain = Chain::default();
        for &other in members.iter().rev() {
            if other == incident {
                continue;
            }
            let is_earlier = match (ancestors.contains(&other), descendants.contains(&other)) {
                (true, false) => true,
                (false, true) => false,
                // On another branch, or in a cycle, only the dates can tell.
                _ => other > incident,
            };
            if is_earlier {
                chain.earlier.push(other);
            } else {
                chain.later.push(other);
            }
        }
        chain
    }

    /// Includes `starts`. Each incident is visited once, so a cycle ends.
    fn reachable(
        &self,
        starts: &BTreeSet<IncidentId>,
        neighbours: fn(&Incident) -> &[IncidentId],
    ) -> BTreeSet<IncidentId> {
        let mut reached = starts.clone();
        let mut pending: Vec<IncidentId> = starts.iter().copied().collect();
        while let Some(incident) = pending.pop() {
            for &neighbour in neighbours(&self[incident]) {
                if reached.insert(neighbour) {
                    pending.push(neighbour);
                }
            }
        }
        reached
    }
}
