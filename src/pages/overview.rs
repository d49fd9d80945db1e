//! The pages that lead to the others: home, browse, exceptions, and 404.

use super::Inputs;
use super::presenter::Presenter;
use super::views::{
    BrowseView, ExceptionView, ExceptionsView, GroupView, HomeView, LinkView, NotFoundView,
};
use crate::base::paths::base_path;
use crate::base::paths::slug;
use crate::catalog::{IncidentId, Shelf};
use crate::sources::config::{FieldType, Vocabulary};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use zenrei_search::Facet;

const MAX_RECENT: usize = 10;
const MAX_SHORTCUTS: usize = 12;
/// The lists that the browse page ranks by size, by what they are about.
const RANKED_GROUPS: [Facet; 4] = [Facet::Symptom, Facet::Cause, Facet::Fix, Facet::Tag];

pub fn home<'a>(presenter: &Presenter<'a, '_>) -> HomeView<'a> {
    let catalog = presenter.catalog;
    let (unresolved, mut recent): (Vec<_>, Vec<_>) = catalog
        .incident_ids()
        .partition(|&incident| catalog.facts(incident).is_unresolved());
    recent.truncate(MAX_RECENT);

    HomeView {
        total: catalog.incidents.len(),
        unresolved: presenter.incidents(&unresolved),
        recent: presenter.incidents(&recent),
        components: shortcuts(presenter, |shelf| matches!(shelf, Shelf::Component(_))),
        symptoms: shortcuts(presenter, |shelf| {
            matches!(shelf, Shelf::Kind(Vocabulary::Symptom, _))
        }),
        tags: shortcuts(presenter, |shelf| matches!(shelf, Shelf::Tag(_))),
    }
}

fn shortcuts(presenter: &Presenter, wanted: fn(Shelf) -> bool) -> Vec<LinkView> {
    let mut shelves = presenter.shelves.fullest(wanted);
    shelves.truncate(MAX_SHORTCUTS);
    presenter.counted_links(&shelves)
}

pub fn browse(presenter: &Presenter) -> BrowseView {
    let shelves = presenter.shelves;
    let choices = presenter
        .inputs
        .site
        .config
        .fields
        .of_type(FieldType::Choice);
    let own = choices.map(|field| Facet::Own(field.name.clone()));

    let mut groups = Vec::new();
    for facet in own.chain(RANKED_GROUPS) {
        let ranked =
            shelves.fullest(|shelf| shelf.facet().is_some_and(|value| value.facet == facet));
        groups.push(GroupView {
            about: facet.name().into(),
            links: presenter.counted_links(&ranked),
        });
    }

    let years: Vec<Shelf> = shelves
        .all()
        .filter(|shelf| matches!(shelf, Shelf::Year(_)))
        .collect();
    groups.push(GroupView {
        about: Facet::Date.name().into(),
        links: presenter.counted_links(&years),
    });
    BrowseView {
        components: component_families(presenter),
        groups,
    }
}

fn component_families(presenter: &Presenter) -> Vec<Vec<LinkView>> {
    // By the parts of the name, so that `db/pool` comes before `db-proxy`.
    let mut by_parts: Vec<(Vec<String>, Shelf)> = Vec::new();
    for shelf in presenter.shelves.all() {
        if let Shelf::Component(name) = shelf {
            by_parts.push((name.split('/').map(str::to_lowercase).collect(), shelf));
        }
    }
    by_parts.sort();

    let mut families = Vec::new();
    for family in by_parts.chunk_by(|(first, _), (second, _)| first[0] == second[0]) {
        families.push(
            family
                .iter()
                .map(|&(_, shelf)| presenter.counted_link(shelf))
                .collect(),
        );
    }
    families
}

pub fn exceptions<'a>(presenter: &Presenter<'a, '_>) -> ExceptionsView<'a> {
    let mut incidents_by_name: BTreeMap<&str, Vec<IncidentId>> = BTreeMap::new();
    for page in &presenter.catalog.pages {
        for name in &page.version.exceptions {
            let incidents = incidents_by_name.entry(name).or_default();
            if incidents.last() != Some(&page.incident) {
                incidents.push(page.incident);
            }
        }
    }

    let mut exceptions = Vec::new();
    for (name, incidents) in incidents_by_name {
        exceptions.push(ExceptionView {
            name,
            anchor: slug(name),
            pages: presenter.incidents(&incidents),
        });
    }
    exceptions.sort_by_key(|exception| Reverse(exception.pages.len()));
    ExceptionsView { exceptions }
}

pub fn not_found(inputs: &Inputs) -> NotFoundView {
    let base_path = inputs.base_url.map(|url| base_path(url.as_str()));
    let default = if inputs.offline { "" } else { "/" };
    NotFoundView {
        root: base_path.unwrap_or_else(|| default.into()),
    }
}
