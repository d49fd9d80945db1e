//! What a period's figures count. A figure is the length of one of these lists, and its link opens
//! that very list, so the two cannot disagree.

use crate::catalog::{Catalog, IncidentId, Page, Period};
use crate::pages::presenter::Presenter;
use crate::sources::config::{FieldType, OwnFields, lineage};
use crate::text::moment::Moment;
use crate::writeup::{Action, Facts, Milestone};
use std::collections::{BTreeMap, BTreeSet};

/// The times that are measured from an incident's start.
pub const TIMED_MILESTONES: [Milestone; 3] = [
    Milestone::Detected,
    Milestone::Mitigated,
    Milestone::Resolved,
];

/// What incidents are counted by.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Dimension<'a> {
    Severity,
    Component,
    Cause,
    /// One of the site's own fields, by its name.
    Choice(&'a str),
}

/// Some of a period's incidents.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group<'a> {
    /// `None` for those that state no value.
    Value(Dimension<'a>, Option<&'a str>),
    /// Those whose time to this milestone is known.
    Timed(Milestone),
    /// Those that state this number field.
    Summed(&'a str),
    Recurred,
    Unresolved,
    /// Those with follow-ups of which nobody can tell whether they are done.
    Untracked,
    All,
}

/// Some follow-ups.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Progress {
    Done,
    /// With the overdue ones.
    Open,
    Overdue,
    /// Those of earlier incidents that were open when their fault came back in this period.
    OpenAtRecurrence,
}

#[derive(Clone, Copy)]
pub struct FollowUp<'a> {
    pub action: &'a Action,
    pub page: &'a Page,
}

/// No list in it is empty.
pub struct Tally<'a> {
    pub period: Period,
    /// Each newest first.
    pub groups: BTreeMap<Group<'a>, Vec<IncidentId>>,
    pub follow_ups: BTreeMap<Progress, Vec<FollowUp<'a>>>,
}

impl<'a> Tally<'a> {
    pub fn new(period: Period, presenter: &Presenter<'a, '_>) -> Self {
        let catalog = presenter.catalog;
        let fields = &presenter.inputs.site.config.fields;
        let mut tally = Self {
            period,
            groups: BTreeMap::new(),
            follow_ups: BTreeMap::new(),
        };

        for &incident in catalog.periods.incidents(period) {
            for group in groups_of(incident, catalog, fields) {
                tally.groups.entry(group).or_default().push(incident);
            }
            tally.add_follow_ups(presenter.shown(incident), catalog);
        }

        tally.add_open_at_recurrence(presenter);
        tally
    }

    pub fn incidents(&self, group: Group<'a>) -> &[IncidentId] {
        self.groups.get(&group).map_or(&[], Vec::as_slice)
    }

    pub fn follow_ups(&self, progress: Progress) -> &[FollowUp<'a>] {
        self.follow_ups.get(&progress).map_or(&[], Vec::as_slice)
    }

    /// Those that some incident has.
    pub fn values(&self, dimension: Dimension<'a>) -> Vec<&'a str> {
        let mut values = Vec::new();
        for group in self.groups.keys() {
            if let Group::Value(of, Some(value)) = *group
                && of == dimension
            {
                values.push(value);
            }
        }
        values
    }

    fn add_follow_ups(&mut self, page: &'a Page, catalog: &Catalog) {
        for action in &page.version.wording.actions {
            let follow_up = FollowUp { action, page };
            if action.done {
                self.add(Progress::Done, follow_up);
            } else {
                self.add(Progress::Open, follow_up);
            }
            if action.is_overdue(catalog.today) {
                self.add(Progress::Overdue, follow_up);
            }
        }
    }

    /// A fault may come back twice in a period. Its follow-ups count once, as of the first time.
    fn add_open_at_recurrence(&mut self, presenter: &Presenter<'a, '_>) {
        let catalog = presenter.catalog;
        let recurrences = self.incidents(Group::Recurred).to_vec();

        let mut counted = BTreeSet::new();
        for &recurrence in recurrences.iter().rev() {
            for earlier in catalog.chain(recurrence).earlier {
                if counted.insert(earlier) {
                    for follow_up in open_at(recurrence, earlier, presenter) {
                        self.add(Progress::OpenAtRecurrence, follow_up);
                    }
                }
            }
        }
    }

    fn add(&mut self, progress: Progress, follow_up: FollowUp<'a>) {
        self.follow_ups.entry(progress).or_default().push(follow_up);
    }
}

/// The follow-ups of `earlier` that were open when `recurrence` began.
pub fn open_at<'a>(
    recurrence: IncidentId,
    earlier: IncidentId,
    presenter: &Presenter<'a, '_>,
) -> Vec<FollowUp<'a>> {
    let came_back = presenter.catalog.facts(recurrence).date();
    let page = presenter.shown(earlier);

    let mut open = Vec::new();
    for action in &page.version.wording.actions {
        if was_open(action, came_back) {
            open.push(FollowUp { action, page });
        }
    }
    open
}

/// One that is done, with no day given, has the benefit of the doubt.
fn was_open(action: &Action, when: Option<Moment>) -> bool {
    match (action.done_on, when) {
        (Some(done_on), Some(when)) => when.is_before(done_on),
        _ => !action.done,
    }
}

/// In the order in which a review shows them.
pub fn dimensions(fields: &OwnFields) -> Vec<Dimension<'_>> {
    let mut dimensions = vec![Dimension::Severity, Dimension::Cause, Dimension::Component];
    for field in fields.of_type(FieldType::Choice) {
        dimensions.push(Dimension::Choice(&field.name));
    }
    dimensions
}

fn groups_of<'a>(
    incident: IncidentId,
    catalog: &'a Catalog,
    fields: &'a OwnFields,
) -> BTreeSet<Group<'a>> {
    let facts = catalog.facts(incident);
    let mut groups = BTreeSet::from([Group::All]);

    for dimension in dimensions(fields) {
        let values = values_of(facts, dimension);
        if values.is_empty() {
            groups.insert(Group::Value(dimension, None));
        }
        for value in values {
            groups.insert(Group::Value(dimension, Some(value)));
        }
    }
    for milestone in TIMED_MILESTONES {
        if facts.seconds_to(milestone).is_some() {
            groups.insert(Group::Timed(milestone));
        }
    }
    for field in fields.of_type(FieldType::Number) {
        if facts.number(&field.name).is_some() {
            groups.insert(Group::Summed(&field.name));
        }
    }

    if !catalog[incident].earlier.is_empty() {
        groups.insert(Group::Recurred);
    }
    if facts.is_unresolved() {
        groups.insert(Group::Unresolved);
    }
    if catalog
        .original(incident)
        .version
        .wording
        .untracked_actions
        .is_some()
    {
        groups.insert(Group::Untracked);
    }
    groups
}

/// A component counts the incidents of its parts, as it does on every other page.
fn values_of<'a>(facts: &'a Facts, dimension: Dimension<'a>) -> Vec<&'a str> {
    match dimension {
        Dimension::Severity => Vec::from_iter(facts.severity.as_deref()),
        Dimension::Cause => Vec::from_iter(facts.kinds.cause.as_deref()),
        Dimension::Component => {
            let components = facts.components.iter();
            components.flat_map(|name| lineage(name)).collect()
        }
        Dimension::Choice(field) => facts.choices(field).collect(),
    }
}
