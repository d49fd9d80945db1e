//! What is true of an incident, in whatever language it is told.

use super::own_values::{self, OwnValue};
use crate::sources::config::{PageKind, Vocabulary};
use crate::text::moment::Moment;
use crate::text::number::rounded;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Facts {
    pub page_kind: Option<PageKind>,
    pub times: Times,
    /// One of the site's scale.
    pub severity: Option<String>,
    pub status: Option<Status>,
    pub components: Vec<String>,
    pub kinds: Kinds,
    /// The names of the alerts that fired, as written.
    pub alerts: Vec<String>,
    /// The site's own fields, by their names. No list is empty.
    pub own: BTreeMap<String, Vec<OwnValue>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Investigating,
    Mitigated,
    Resolved,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Milestone {
    Began,
    Detected,
    Mitigated,
    Resolved,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Times {
    pub began: Option<Moment>,
    pub detected: Option<Moment>,
    pub mitigated: Option<Moment>,
    pub resolved: Option<Moment>,
}

/// Each is a word of its [`Vocabulary`], such as `crash` for the symptom.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Kinds {
    pub symptom: Option<String>,
    pub cause: Option<String>,
    pub fix: Option<String>,
}

impl Facts {
    pub fn date(&self) -> Option<Moment> {
        self.times.began
    }

    pub fn page_kind(&self) -> PageKind {
        self.page_kind.unwrap_or(PageKind::Incident)
    }

    pub fn is_note(&self) -> bool {
        self.page_kind() == PageKind::Note
    }

    pub fn is_unresolved(&self) -> bool {
        self.status.is_some_and(|status| status != Status::Resolved)
    }

    /// Seconds from the start to the resolution, where both have a time of day.
    pub fn duration(&self) -> Option<i64> {
        self.seconds_to(Milestone::Resolved)
    }

    /// From the start, where both have a time of day.
    pub fn seconds_to(&self, milestone: Milestone) -> Option<i64> {
        let began = self.times.began?;
        let reached = self.times[milestone]?;
        let seconds = reached.unix_seconds - began.unix_seconds;
        (began.has_time && reached.has_time && seconds >= 0).then_some(seconds)
    }

    /// What is stated for one of the site's own fields.
    pub fn values(&self, field: &str) -> &[OwnValue] {
        self.own.get(field).map_or(&[], Vec::as_slice)
    }

    pub fn choices<'a>(&'a self, field: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        self.values(field).iter().filter_map(|value| match value {
            OwnValue::Choice(name) => Some(name.as_str()),
            _ => None,
        })
    }

    /// The sum, if the field has several.
    pub fn number(&self, field: &str) -> Option<f64> {
        let mut sum = None;
        for value in self.values(field) {
            if let OwnValue::Number(number) = value {
                *sum.get_or_insert(0.0) += number;
            }
        }
        sum.map(rounded)
    }

    /// Unless it is there already, in any case.
    pub fn add_alert(&mut self, name: &str) {
        let lower = name.to_lowercase();
        if !self.alerts.iter().any(|own| own.to_lowercase() == lower) {
            self.alerts.push(name.into());
        }
    }

    /// Fills the gaps from what a translation states. Returns the keys on which the two disagree.
    pub fn merge<'a>(&mut self, other: &'a Self) -> Vec<&'a str> {
        let mut agreements = vec![
            ("kind", merge_value(&mut self.page_kind, &other.page_kind)),
            ("severity", merge_value(&mut self.severity, &other.severity)),
            ("status", merge_value(&mut self.status, &other.status)),
            (
                "component",
                merge_names(&mut self.components, &other.components),
            ),
        ];
        for vocabulary in Vocabulary::ALL {
            let agrees = merge_value(&mut self.kinds[vocabulary], &other.kinds[vocabulary]);
            agreements.push((vocabulary.name(), agrees));
        }
        for milestone in Milestone::ALL {
            let agrees = merge_time(&mut self.times[milestone], other.times[milestone]);
            agreements.push((milestone.key(), agrees));
        }
        for (field, theirs) in &other.own {
            let ours = self.own.entry(field.clone()).or_insert(theirs.clone());
            agreements.push((field, own_values::agree(ours, theirs)));
        }

        // Alerts may be named in each language, so two lists add up and never disagree.
        for name in &other.alerts {
            self.add_alert(name);
        }

        agreements.retain(|(_, agrees)| !agrees);
        agreements.into_iter().map(|(key, _)| key).collect()
    }
}

/// Each of these three returns whether the two agree.
fn merge_value<T: Clone + PartialEq>(ours: &mut Option<T>, theirs: &Option<T>) -> bool {
    if ours.is_none() {
        ours.clone_from(theirs);
    }
    theirs.is_none() || ours == theirs
}

fn merge_names(ours: &mut Vec<String>, theirs: &[String]) -> bool {
    if ours.is_empty() {
        *ours = theirs.to_vec();
    }
    theirs.is_empty() || in_lower_case(ours) == in_lower_case(theirs)
}

/// A date and a time on that day agree, and the time says more.
fn merge_time(ours: &mut Option<Moment>, theirs: Option<Moment>) -> bool {
    let Some(theirs) = theirs else {
        return true;
    };

    let ours = ours.get_or_insert(theirs);
    let agrees = !ours.is_before(theirs) && !theirs.is_before(*ours);
    let says_more = (theirs.has_day, theirs.has_time) > (ours.has_day, ours.has_time);
    if agrees && says_more {
        *ours = theirs;
    }
    agrees
}

fn in_lower_case(names: &[String]) -> BTreeSet<String> {
    names.iter().map(|name| name.to_lowercase()).collect()
}

impl Status {
    pub const ALL: [Self; 3] = [Self::Investigating, Self::Mitigated, Self::Resolved];

    pub fn name(self) -> &'static str {
        match self {
            Self::Investigating => "investigating",
            Self::Mitigated => "mitigated",
            Self::Resolved => "resolved",
        }
    }
}

impl Milestone {
    /// In the order in which they come.
    pub const ALL: [Self; 4] = [Self::Began, Self::Detected, Self::Mitigated, Self::Resolved];

    /// Its key in front matter.
    pub fn key(self) -> &'static str {
        match self {
            Self::Began => "date",
            Self::Detected => "detected",
            Self::Mitigated => "mitigated",
            Self::Resolved => "resolved",
        }
    }
}

impl Times {
    /// In the order of the milestones.
    pub fn known(&self) -> Vec<(Milestone, Moment)> {
        let milestones = Milestone::ALL.into_iter();
        milestones
            .filter_map(|milestone| Some((milestone, self[milestone]?)))
            .collect()
    }
}

/// Lets a struct be indexed by the enum that names its fields, as in `times[Milestone::Began]`.
macro_rules! index_by {
    ($table:ty, $key:ident => $value:ty { $($variant:ident: $field:ident),* }) => {
        impl std::ops::Index<$key> for $table {
            type Output = $value;

            fn index(&self, key: $key) -> &$value {
                match key { $($key::$variant => &self.$field),* }
            }
        }

        impl std::ops::IndexMut<$key> for $table {
            fn index_mut(&mut self, key: $key) -> &mut $value {
                match key { $($key::$variant => &mut self.$field),* }
            }
        }
    };
}
pub(super) use index_by;

index_by!(Times, Milestone => Option<Moment> {
    Began: began, Detected: detected, Mitigated: mitigated, Resolved: resolved
});
index_by!(Kinds, Vocabulary => Option<String> { Symptom: symptom, Cause: cause, Fix: fix });
