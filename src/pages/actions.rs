//! The open actions by owner and due date, and each owner's own page.

use super::presenter::Presenter;
use super::views::{
    ActionsView, OverdueView, OwnedActionView, OwnerPageView, OwnerView, TitleView,
};
use crate::base::paths;
use crate::catalog::{ActionId, Owner, Page};
use crate::writeup::Action;
use jiff::civil::Date;

/// An action, in the version of its incident that suits the language.
#[derive(Clone, Copy)]
struct Listed<'a> {
    action: &'a Action,
    page: &'a Page,
}

pub fn view<'a>(presenter: &Presenter<'a, '_>) -> ActionsView<'a> {
    let mut owners = Vec::new();
    let mut finished_owners = Vec::new();
    for owner in &presenter.catalog.owners {
        let view = owner_view(owner, presenter);
        if view.actions.is_empty() {
            finished_owners.push(view);
        } else {
            owners.push(view);
        }
    }

    let all_open = open(presenter.catalog.action_ids(), presenter);
    let mut unowned = all_open.clone();
    unowned.retain(|listed| listed.action.owners.is_empty());
    if !unowned.is_empty() {
        owners.push(nameless_view(&unowned, presenter));
    }

    ActionsView {
        total: all_open.len(),
        overdue: overdue(&all_open, presenter.catalog.today),
        today: presenter.locale.date(presenter.catalog.today),
        owners,
        finished_owners,
        untracked: untracked(presenter),
    }
}

pub fn of_owner<'a>(owner: &'a Owner, presenter: &Presenter<'a, '_>) -> OwnerPageView<'a> {
    let mut done = Vec::new();
    for &id in &owner.actions {
        let listed = Listed::new(id, presenter);
        if listed.action.done {
            done.push(listed.view(presenter));
        }
    }

    OwnerPageView {
        owner: owner_view(owner, presenter),
        done,
        today: presenter.locale.date(presenter.catalog.today),
    }
}

fn owner_view<'a>(owner: &'a Owner, presenter: &Presenter<'a, '_>) -> OwnerView<'a> {
    let open = open(owner.actions.iter().copied(), presenter);
    OwnerView {
        name: Some(&owner.name),
        url: Some(presenter.owner_link(&owner.name).url),
        ..nameless_view(&open, presenter)
    }
}

fn nameless_view<'a>(open: &[Listed<'a>], presenter: &Presenter<'a, '_>) -> OwnerView<'a> {
    OwnerView {
        name: None,
        url: None,
        actions: open.iter().map(|listed| listed.view(presenter)).collect(),
        overdue: overdue(open, presenter.catalog.today),
    }
}

/// The earliest due first, and those with no date last.
fn open<'a>(ids: impl Iterator<Item = ActionId>, presenter: &Presenter<'a, '_>) -> Vec<Listed<'a>> {
    let mut open: Vec<Listed> = ids.map(|id| Listed::new(id, presenter)).collect();
    open.retain(|listed| !listed.action.done);
    open.sort_by_cached_key(|listed| listed.last_day().unwrap_or(Date::MAX));
    open
}

fn overdue(open: &[Listed], today: Date) -> OverdueView {
    let late = open.iter().filter(|listed| listed.action.is_overdue(today));
    OverdueView {
        count: late.count(),
        days: open.iter().filter_map(Listed::last_day).collect(),
    }
}

/// Only the original is asked, since a translation need not repeat owners and dates.
fn untracked<'a>(presenter: &Presenter<'a, '_>) -> Vec<TitleView<'a>> {
    let mut sections = Vec::new();
    for incident in presenter.catalog.incident_ids() {
        let page = presenter.catalog.original(incident);
        if let Some(anchor) = &page.version.wording.untracked_actions {
            let mut section = title(page);
            if !anchor.is_empty() {
                section.url += &format!("#{}", paths::encode(anchor));
            }
            sections.push(section);
        }
    }
    sections
}

fn title(page: &Page) -> TitleView<'_> {
    TitleView {
        title: &page.version.title,
        url: page.path.url(),
        lang: page.version.language,
    }
}

impl<'a> Listed<'a> {
    fn new(id: ActionId, presenter: &Presenter<'a, '_>) -> Self {
        let page = presenter.shown(id.incident);
        let action = &page.version.wording.actions[id.index];
        Self { action, page }
    }

    fn last_day(&self) -> Option<Date> {
        self.action.due.map(|due| due.last_day())
    }

    fn view(&self, presenter: &Presenter<'a, '_>) -> OwnedActionView<'a> {
        OwnedActionView {
            action: presenter.action(self.action, self.page),
            page: title(self.page),
        }
    }
}
