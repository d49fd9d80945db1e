//! `list_follow_ups`.

use super::filters;
use super::paging::{self, Place};
use super::records::{Action, Record, Records};
use super::tool::Tool;
use crate::built_site::BuiltSite;
use crate::text::moment::Moment;
use crate::text::owners;
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use zenrei_search::{Facet, FacetValue, Filter};

const PAGE_LENGTH: usize = 40;
const MAX_LISTED_OWNERS: usize = 100;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListFollowUps {
    /// Only this owner's, shared ones too.
    #[serde(default)]
    owner: String,
    /// Only those from incidents of this component, or of one nested in it.
    #[serde(default)]
    component: String,
    /// Only those whose day has passed.
    #[serde(default)]
    overdue: bool,
    #[serde(default = "paging::first_page")]
    #[schemars(range(min = 1))]
    page: usize,
}

#[derive(Serialize, JsonSchema)]
pub struct FollowUps {
    /// How many there are on all pages.
    total: usize,
    #[serde(flatten)]
    place: Place,
    follow_ups: Vec<FollowUp>,
    /// If nothing was found for `owner`: those who have open follow-ups, as the site spells them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    owners: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
struct FollowUp {
    task: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    owner: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    due: Option<String>,
    overdue: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    ticket_url: Option<String>,
    /// Of the incident that it came from, as are `url` and `title`.
    source: String,
    url: String,
    title: String,
    #[serde(skip)]
    last_day: Option<Date>,
    #[serde(skip)]
    owners: Vec<String>,
}

impl Tool for ListFollowUps {
    const NAME: &str = "list_follow_ups";
    const TITLE: &str = "List open follow-ups";
    const DESCRIPTION: &str = "\
Lists the action items from past incidents that their write-ups do not mark as done, the earliest \
due first, each with its incident. Plain lists with no owner, date or state are not included. \
While there is a `next_page`, ask for it as `page`.";
    type Output = FollowUps;

    fn run(self, site: &mut BuiltSite) -> anyhow::Result<FollowUps> {
        let component = component_named(self.component.trim(), site)?;
        let records = Records::read(site)?;
        let mut open = open_follow_ups(&records, component.as_deref());
        if self.overdue {
            open.retain(|follow_up| follow_up.overdue);
        }

        let mut owners = Vec::new();
        if !self.owner.trim().is_empty() {
            if !open.iter().any(|follow_up| follow_up.is_of(&self.owner)) {
                owners = owners_of(&open);
            }
            open.retain(|follow_up| follow_up.is_of(&self.owner));
        }

        let total = open.len();
        let place = Place::new(self.page, total.div_ceil(PAGE_LENGTH).max(1))?;
        let from_here = open.into_iter().skip(place.index() * PAGE_LENGTH);
        Ok(FollowUps {
            total,
            place,
            follow_ups: from_here.take(PAGE_LENGTH).collect(),
            owners,
        })
    }
}

/// The index knows a component's labels and aliases, which the records do not have.
fn component_named(typed: &str, site: &mut BuiltSite) -> anyhow::Result<Option<String>> {
    if typed.is_empty() {
        return Ok(None);
    }

    let filter = Filter::Is(FacetValue::new(Facet::Component, typed));
    match filters::known(site, vec![filter])?.pop() {
        Some(Filter::Is(component)) => Ok(Some(component.value)),
        _ => Ok(Some(typed.into())),
    }
}

/// The earliest due first, and those with no date last.
fn open_follow_ups(records: &Records, component: Option<&str>) -> Vec<FollowUp> {
    // As on the site's pages, the reader's clock says what is overdue.
    let today = TimeZone::system().to_datetime(Timestamp::now()).date();

    let mut open = Vec::new();
    for record in &records.list {
        if component.is_some_and(|component| !is_about(record, component)) {
            continue;
        }
        for action in record.actions.iter().filter(|action| !action.done) {
            open.push(FollowUp::new(action, record, records, today));
        }
    }

    open.sort_by_key(|follow_up| follow_up.last_day.unwrap_or(Date::MAX));
    open
}

fn is_about(record: &Record, component: &str) -> bool {
    record.components().any(|name| {
        let rest = name.strip_prefix(component);
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    })
}

fn owners_of(open: &[FollowUp]) -> Vec<String> {
    let mut owners = BTreeSet::new();
    for follow_up in open {
        owners.extend(follow_up.owners.clone());
    }
    owners.into_iter().take(MAX_LISTED_OWNERS).collect()
}

impl FollowUp {
    fn new(action: &Action, record: &Record, records: &Records, today: Date) -> Self {
        let page = records.linked(&record.original);
        let last_day = action.due.as_deref().and_then(last_day);
        let owners = match &action.owner {
            Some(joined) if action.owners.is_empty() => owners::split(joined),
            _ => action.owners.clone(),
        };
        Self {
            task: action.task.clone(),
            owner: action.owner.clone(),
            due: action.due.clone(),
            overdue: last_day.is_some_and(|day| day < today),
            ticket_url: action.url.clone(),
            source: page.source,
            url: page.url,
            title: page.title,
            last_day,
            owners,
        }
    }

    /// Whether `wanted` is its owner, or one of several.
    fn is_of(&self, wanted: &str) -> bool {
        let is_whole = self.owner.as_deref() == Some(wanted);
        is_whole || owners::includes(&self.owners, wanted)
    }
}

/// Of a day, a month or a time, as the records write them.
fn last_day(due: &str) -> Option<Date> {
    let day = due.split('T').next()?;
    Some(Moment::parse(day, &TimeZone::UTC).ok()?.last_day())
}
