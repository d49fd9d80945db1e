//! The pages of each shelf: the archive, components, kinds, tags, and what the charts link to.

use super::presenter::Presenter;
use super::views::{
    ComponentView, LinkView, ListHeadingView, ListView, PagerView, UsualSymptomView,
};
use crate::base::paths::folder_of;
use crate::catalog::{Page, Shelf};
use crate::sources::config::{Vocabulary, lineage};
use zenrei_search::Facet;

const FIXES_PER_SYMPTOM: usize = 3;

/// `number` counts the list's pages from 1.
pub fn view<'a>(shelf: Shelf<'a>, number: usize, presenter: &Presenter<'a, '_>) -> ListView<'a> {
    let shelves = presenter.shelves;
    let count = shelves.page_count(shelf);
    ListView {
        list: ListHeadingView {
            title: presenter.label(shelf),
            about: about(shelf),
            total: shelves.on(shelf).len(),
            parents: parents(shelf, presenter),
        },
        pages: presenter.incidents(shelves.on_page(shelf, number)),
        pager: PagerView {
            number,
            count,
            previous: (number > 1).then(|| presenter.url(shelf, number - 1)),
            next: (number < count).then(|| presenter.url(shelf, number + 1)),
        },
        component: match shelf {
            Shelf::Component(name) if number == 1 => Some(component(name, presenter)),
            _ => None,
        },
    }
}

/// The key, in the labels' `field` section, of what the list is by.
fn about<'a>(shelf: Shelf<'a>) -> Option<&'a str> {
    match shelf {
        Shelf::Archive | Shelf::Incidents | Shelf::Unresolved => None,
        Shelf::Component(_) | Shelf::ComponentIncidents(_) | Shelf::ComponentSymptom { .. } => {
            Some(Facet::Component.name())
        }
        Shelf::Kind(vocabulary, _) => Some(vocabulary.name()),
        Shelf::Tag(_) => Some(Facet::Tag.name()),
        Shelf::Year(_) | Shelf::Month(_) | Shelf::Undated => Some(Facet::Date.name()),
        Shelf::Choice { field, .. } => Some(field),
        Shelf::Duration(_) => Some("duration"),
    }
}

fn parents(shelf: Shelf, presenter: &Presenter) -> Vec<LinkView> {
    let (Shelf::Component(name)
    | Shelf::ComponentIncidents(name)
    | Shelf::ComponentSymptom {
        component: name, ..
    }) = shelf
    else {
        return Vec::new();
    };
    let parents = lineage(name)
        .map(Shelf::Component)
        .filter(|&parent| parent != shelf);
    parents.map(|parent| presenter.link(parent)).collect()
}

/// Its parts, and its usual symptoms with what fixed them last.
fn component<'a>(name: &'a str, presenter: &Presenter<'a, '_>) -> ComponentView<'a> {
    let shelves = presenter.shelves;

    // Shelves are in order of name, so both kinds lie together.
    let mut parts = Vec::new();
    for shelf in shelves.from(Shelf::Component(name)) {
        match shelf {
            Shelf::Component(other) if folder_of(other) == name => parts.push(shelf),
            Shelf::Component(other) if other.starts_with(name) => {}
            _ => break,
        }
    }
    let mut kinds = Vec::new();
    for shelf in shelves.from(Shelf::ComponentSymptom {
        component: name,
        kind: "",
    }) {
        match shelf {
            Shelf::ComponentSymptom { component, kind } if component == name => kinds.push(kind),
            _ => break,
        }
    }

    let mut symptoms: Vec<_> = kinds
        .iter()
        .map(|kind| usual_symptom(name, kind, presenter))
        .collect();
    symptoms.sort_by_key(|symptom| std::cmp::Reverse(symptom.link.count));
    ComponentView {
        parts: presenter.counted_links(&parts),
        symptoms,
    }
}

fn usual_symptom<'a>(
    component: &'a str,
    kind: &'a str,
    presenter: &Presenter<'a, '_>,
) -> UsualSymptomView<'a> {
    let shelf = Shelf::ComponentSymptom { component, kind };
    let pages = presenter
        .shelves
        .on(shelf)
        .iter()
        .map(|&incident| presenter.shown(incident));
    let fixed = pages.filter(|page| has_remedy(page, presenter));

    let label = presenter.label(Shelf::Kind(Vocabulary::Symptom, kind));
    UsualSymptomView {
        link: LinkView {
            label,
            ..presenter.counted_link(shelf)
        },
        fixed: fixed
            .take(FIXES_PER_SYMPTOM)
            .map(|page| presenter.page(page))
            .collect(),
    }
}

pub fn has_remedy(page: &Page, presenter: &Presenter) -> bool {
    let summaries = &page.version.wording.summaries;
    if presenter.is_unchanged(page) {
        summaries.workaround.is_some()
    } else {
        summaries.has_remedy()
    }
}
