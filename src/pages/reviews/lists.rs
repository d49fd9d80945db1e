//! The lists that a review's figures open. They share a page, since a file for each value of each
//! period would soon outnumber the write-ups.

use super::names::{own_field, period_link};
use super::tally::{FollowUp, Group, Tally};
use crate::catalog::{IncidentId, Period};
use crate::pages::presenter::Presenter;
use crate::pages::views::{
    EntryView, FigureListView, ListedActionView, ListedIncidentView, ReviewListsView, Shared,
};
use crate::text::number;
use std::collections::BTreeMap;

pub fn view<'a>(period: Period, presenter: &Presenter<'a, '_>) -> ReviewListsView<'a> {
    let tally = Tally::new(period, presenter);

    let mut entries = BTreeMap::new();
    for &incident in tally.incidents(Group::All) {
        entries.insert(incident, Shared::new(entry(incident, presenter)));
    }

    let mut lists = Vec::new();
    for (progress, follow_ups) in &tally.follow_ups {
        let actions = follow_ups.iter().map(|&one| listed_action(one, presenter));
        lists.push(FigureListView {
            anchor: progress.anchor(),
            title: progress.label(presenter),
            incidents: Vec::new(),
            actions: actions.collect(),
        });
    }

    // The list of all incidents is the last, which the style sheet relies on.
    for (&group, incidents) in &tally.groups {
        let incidents = incidents.iter().map(|incident| ListedIncidentView {
            page: entries[incident].clone(),
            value: value(*incident, group, presenter),
        });
        lists.push(FigureListView {
            anchor: group.anchor(),
            title: group.label(presenter),
            incidents: incidents.collect(),
            actions: Vec::new(),
        });
    }

    ReviewListsView {
        review: period_link(period, presenter).expect("a period with incidents has a review"),
        lists,
    }
}

pub fn entry<'a>(incident: IncidentId, presenter: &Presenter<'a, '_>) -> EntryView<'a> {
    let page = presenter.shown(incident);
    let facts = presenter.catalog.facts(incident);
    EntryView {
        title: &page.version.title,
        url: page.path.url(),
        lang: page.version.language,
        date: facts.date().map(|date| presenter.moment(date)),
        severity: presenter.severity(incident),
    }
}

pub fn listed_action<'a>(
    FollowUp { action, page }: FollowUp<'a>,
    presenter: &Presenter<'a, '_>,
) -> ListedActionView<'a> {
    ListedActionView {
        action: presenter.action(action, page),
        page: entry(page.incident, presenter),
    }
}

/// What the incident adds to the group's figure, where that is more than a count.
pub fn value(incident: IncidentId, group: Group, presenter: &Presenter) -> Option<String> {
    let facts = presenter.catalog.facts(incident);
    match group {
        Group::Timed(milestone) => Some(presenter.locale.duration(facts.seconds_to(milestone)?)),
        Group::Summed(field) => {
            let amount = number::with_separators(facts.number(field)?);
            match own_field(field, presenter).unit_in(presenter.language) {
                Some(unit) => Some(format!("{amount} {unit}")),
                None => Some(amount),
            }
        }
        _ => None,
    }
}
