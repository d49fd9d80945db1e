//! All that is still to do, whichever period it came from. A period's own follow-ups are young, so
//! alone they would hide those that have waited longest.

use super::lists::listed_action;
use super::tally::FollowUp;
use crate::catalog::Period;
use crate::pages::presenter::Presenter;
use crate::pages::views::BacklogView;

/// So that a review keeps to two sheets of paper.
const MAX_OVERDUE: usize = 4;

pub fn view<'a>(period: Period, presenter: &Presenter<'a, '_>) -> BacklogView<'a> {
    let catalog = presenter.catalog;

    let mut open = 0;
    let mut overdue = Vec::new();
    for incident in catalog.incident_ids() {
        let page = presenter.shown(incident);
        for action in page.version.wording.open_actions() {
            open += 1;
            if action.is_overdue(catalog.today) {
                overdue.push(FollowUp { action, page });
            }
        }
    }
    let overdue_count = overdue.len();

    // An old review lists nothing of the incidents that came after it.
    overdue.retain(|follow_up| {
        let began = catalog.plausible_date(catalog.facts(follow_up.page.incident));
        began.is_none_or(|began| began.date() <= period.last_day())
    });
    overdue.sort_by_key(|follow_up| follow_up.action.due);

    let longest = overdue.into_iter().take(MAX_OVERDUE);
    BacklogView {
        open,
        overdue: overdue_count,
        longest_overdue: longest.map(|one| listed_action(one, presenter)).collect(),
    }
}
