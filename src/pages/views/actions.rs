//! The lists of actions.

use super::{ActionView, TitleView};
use jiff::civil::Date;
use serde::Serialize;

/// `actions.html`.
#[derive(Serialize, Hash)]
pub struct ActionsView<'a> {
    /// How many are open. A shared one counts once.
    pub total: usize,
    pub overdue: OverdueView,
    /// The day of the build, as the language writes it.
    pub today: String,
    /// Those with open actions, and last the actions that have no owner.
    pub owners: Vec<OwnerView<'a>>,
    /// Those with none.
    pub finished_owners: Vec<OwnerView<'a>>,
    /// Sections with follow-ups that are not counted, since they have no owner, date or state.
    pub untracked: Vec<TitleView<'a>>,
}

/// `owner.html`.
#[derive(Serialize, Hash)]
pub struct OwnerPageView<'a> {
    pub owner: OwnerView<'a>,
    pub done: Vec<OwnedActionView<'a>>,
    pub today: String,
}

#[derive(Serialize, Hash)]
pub struct OwnerView<'a> {
    pub name: Option<&'a str>,
    pub url: Option<String>,
    /// The open ones, the earliest due first.
    pub actions: Vec<OwnedActionView<'a>>,
    pub overdue: OverdueView,
}

#[derive(Serialize, Hash)]
pub struct OwnedActionView<'a> {
    #[serde(flatten)]
    pub action: ActionView<'a>,
    pub page: TitleView<'a>,
}

/// How many of some open actions are overdue.
#[derive(Serialize, Hash)]
pub struct OverdueView {
    /// On the day of the build.
    pub count: usize,
    /// The last day of each that has one, by which the script counts again.
    pub days: Vec<Date>,
}
