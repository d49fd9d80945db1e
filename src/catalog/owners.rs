//! Who has which actions.

use super::{Catalog, IncidentId};
use crate::base::paths::slug;
use std::collections::BTreeMap;

pub struct Owner {
    pub name: String,
    /// Done or not, those of the newest incident first.
    pub actions: Vec<ActionId>,
}

/// It holds for every version of the incident, since they share one list.
#[derive(Clone, Copy)]
pub struct ActionId {
    pub incident: IncidentId,
    pub index: usize,
}

impl Owner {
    /// The path of an owner's page, below its language's home.
    pub fn file(name: &str) -> String {
        format!("owners/{}.html", slug(name))
    }
}

impl Catalog {
    pub fn action_ids(&self) -> impl Iterator<Item = ActionId> {
        self.incident_ids().flat_map(|incident| {
            let count = self.original(incident).version.wording.actions.len();
            (0..count).map(move |index| ActionId { incident, index })
        })
    }
}

/// Everyone who has ever owned an action, by name.
pub fn gather(catalog: &Catalog) -> Vec<Owner> {
    let mut owners = BTreeMap::new();
    for id in catalog.action_ids() {
        let action = &catalog.original(id.incident).version.wording.actions[id.index];
        for name in &action.owners {
            let owner = owners.entry(name.to_lowercase()).or_insert_with(|| Owner {
                name: name.clone(),
                actions: Vec::new(),
            });
            owner.actions.push(id);
        }
    }
    owners.into_values().collect()
}
