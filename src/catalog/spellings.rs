//! `MySQL` and `mysql` are one tag, component, alert or owner, spelled as in the oldest incident.

use super::Catalog;
use rustc_hash::FxHashMap;

pub fn unify(catalog: &mut Catalog) {
    let mut components = Spellings::default();
    let mut alerts = Spellings::default();
    for incident in catalog.incidents.iter_mut().rev() {
        components.apply(&mut incident.facts.components);
        for name in &mut incident.facts.alerts {
            *name = alerts.first(name.clone());
        }
    }

    let mut tags = Spellings::default();
    let mut owners = Spellings::default();
    for page in catalog.pages.iter_mut().rev() {
        tags.apply(&mut page.version.wording.tags);
        for action in &mut page.version.wording.actions {
            for name in &mut action.owners {
                *name = owners.first(name.clone());
            }
        }
    }
}

/// The first spelling of each name, by its lower case.
#[derive(Default)]
struct Spellings(FxHashMap<String, String>);

impl Spellings {
    fn apply(&mut self, names: &mut [String]) {
        for name in names {
            *name = self.unified(name);
        }
    }

    /// Level by level, so that `DB/pool` and `db/disk` have one parent.
    fn unified(&mut self, name: &str) -> String {
        let mut unified = String::new();
        for (depth, part) in name.split('/').enumerate() {
            if depth > 0 {
                unified.push('/');
            }
            unified.push_str(part);
            unified = self.first(unified);
        }
        unified
    }

    fn first(&mut self, name: String) -> String {
        self.0.entry(name.to_lowercase()).or_insert(name).clone()
    }
}
