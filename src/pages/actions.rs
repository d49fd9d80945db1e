//! Every open action item, by owner and due date. Which are overdue is for the reader's clock.

use super::presenter::Presenter;
use super::views::{ActionsView, OwnedActionView, OwnerView, TitleView};
use crate::catalog::Page;
use crate::writeup::Action;

pub fn view<'a>(presenter: &Presenter<'a, '_>) -> ActionsView<'a> {
    let mut open: Vec<(&Action, &Page)> = Vec::new();
    for incident in presenter.catalog.incident_ids() {
        let page = presenter.shown(incident);
        open.extend(
            page.version
                .wording
                .open_actions()
                .map(|action| (action, page)),
        );
    }

    // Those with no owner come last, and so do an owner's with no date.
    open.sort_by_cached_key(|(action, _)| {
        (
            action.owners.is_empty(),
            owner_key(action),
            action.due.is_none(),
            action.due,
        )
    });

    let mut owners = Vec::new();
    for owned in open.chunk_by(|(first, _), (second, _)| owner_key(first) == owner_key(second)) {
        let (first, _) = owned[0];
        let actions = owned
            .iter()
            .map(|&(action, page)| with_page(action, page, presenter));
        owners.push(OwnerView {
            name: first.owner(),
            actions: actions.collect(),
        });
    }
    ActionsView {
        total: open.len(),
        owners,
    }
}

fn owner_key(action: &Action) -> Option<String> {
    action.owner().map(|owner| owner.to_lowercase())
}

fn with_page<'a>(
    action: &'a Action,
    page: &'a Page,
    presenter: &Presenter<'a, '_>,
) -> OwnedActionView<'a> {
    OwnedActionView {
        action: presenter.action(action, page),
        page: TitleView {
            title: &page.version.title,
            url: page.path.url(),
            lang: page.version.language,
        },
    }
}
