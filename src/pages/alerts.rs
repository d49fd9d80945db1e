//! The alerts page. `alerts.html#NAME` is an alert's address whether or not an incident names it,
//! so a rule can link to it for good. `static/js/alerts.js` searches for a name that is not there.

use super::lists::has_remedy;
use super::presenter::Presenter;
use super::views::{AlertView, AlertsView, LinkView};
use crate::base::paths;
use crate::catalog::{IncidentId, Overview};
use std::collections::BTreeMap;

pub fn view<'a>(presenter: &Presenter<'a, '_>) -> AlertsView<'a> {
    let mut incidents_by_name: BTreeMap<&str, Vec<IncidentId>> = BTreeMap::new();
    for incident in &presenter.catalog.incidents {
        for name in &incident.facts.alerts {
            incidents_by_name.entry(name).or_default().push(incident.id);
        }
    }

    let mut alerts = Vec::new();
    for (name, incidents) in incidents_by_name {
        let mut pages = incidents.iter().map(|&incident| presenter.shown(incident));
        let fixed = pages.find(|page| has_remedy(page, presenter));
        alerts.push(AlertView {
            name,
            anchor: anchor(name),
            pages: presenter.incidents(&incidents),
            fixed: fixed.map(|page| presenter.page(page)),
        });
    }
    alerts.sort_by_cached_key(|alert| alert.name.to_lowercase());
    AlertsView { alerts }
}

pub fn link(name: &str, presenter: &Presenter) -> LinkView {
    let page = Overview::Alerts.file();
    LinkView {
        label: name.into(),
        url: format!("{}{page}#{}", presenter.home, anchor(name)),
        count: None,
    }
}

/// An `id` may hold no space, and a slug would give two names one anchor. A browser looks for the
/// fragment as it is encoded first, so `#Disk%20full` finds this with no script.
fn anchor(name: &str) -> String {
    paths::encode(name)
}
