//! The lists that incidents are filed under.

use super::{Catalog, Incident, IncidentId};
use crate::base::paths::slug;
use crate::sources::config::{Vocabulary, lineage};
use jiff::civil::Date;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use zenrei_search::{Facet, FacetValue};

/// How many months, up to the latest incident, have a shelf of their own.
pub const CHARTED_MONTHS: i32 = 24;
const INCIDENTS_PER_PAGE: usize = 50;
/// On a site with so many incidents, such short pages would be a third of the files that a host allows.
const MANY_INCIDENTS: usize = 4000;
const INCIDENTS_PER_LONG_PAGE: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shelf<'a> {
    Archive,
    /// The archive without its notes, which is what the charts count. Only where it has some.
    Incidents,
    /// Likewise for a component.
    ComponentIncidents(&'a str),
    Unresolved,
    /// With no date, or one whose year is mistyped.
    Undated,
    /// With those nested in it.
    Component(&'a str),
    ComponentSymptom {
        component: &'a str,
        kind: &'a str,
    },
    Kind(Vocabulary, &'a str),
    Tag(&'a str),
    /// A value of one of the site's own fields.
    Choice {
        field: &'a str,
        value: &'a str,
    },
    Year(i16),
    Month(Month),
    Duration(DurationRange),
}

/// Counted from January of the year 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Month(pub i32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DurationRange {
    /// The range starts where the one before it ends.
    below_seconds: i64,
    /// Of its label, and in its address.
    pub key: &'static str,
}

impl Month {
    pub fn of(date: Date) -> Self {
        Self(i32::from(date.year()) * 12 + i32::from(date.month()) - 1)
    }

    pub fn first_day(self) -> Date {
        Date::new((self.0 / 12) as i16, (self.0 % 12 + 1) as i8, 1).unwrap_or_default()
    }
}

impl DurationRange {
    pub const ALL: [Self; 6] = {
        const HOUR: i64 = 3600;
        [
            Self {
                below_seconds: HOUR / 4,
                key: "15m",
            },
            Self {
                below_seconds: HOUR,
                key: "1h",
            },
            Self {
                below_seconds: 4 * HOUR,
                key: "4h",
            },
            Self {
                below_seconds: 24 * HOUR,
                key: "1d",
            },
            Self {
                below_seconds: 7 * 24 * HOUR,
                key: "1w",
            },
            Self {
                below_seconds: i64::MAX,
                key: "longer",
            },
        ]
    };

    fn of(seconds: i64) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|range| seconds < range.below_seconds)
    }
}

impl<'a> Shelf<'a> {
    /// The facet's value that keeps the same incidents in a search, if there is one.
    pub fn facet(self) -> Option<FacetValue> {
        let (facet, value) = match self {
            Self::Component(name) => (Facet::Component, name),
            Self::Kind(Vocabulary::Symptom, kind) => (Facet::Symptom, kind),
            Self::Kind(Vocabulary::Cause, kind) => (Facet::Cause, kind),
            Self::Kind(Vocabulary::Fix, kind) => (Facet::Fix, kind),
            Self::Tag(tag) => (Facet::Tag, tag),
            Self::Choice { field, value } => (Facet::Own(field.into()), value),
            _ => return None,
        };
        Some(FacetValue::new(facet, value))
    }

    /// The list of the incidents that have a facet's value, if there is such a list.
    pub fn of_facet(FacetValue { facet, value }: &'a FacetValue) -> Option<Self> {
        match facet {
            Facet::Component => Some(Self::Component(value)),
            Facet::Symptom => Some(Self::Kind(Vocabulary::Symptom, value)),
            Facet::Cause => Some(Self::Kind(Vocabulary::Cause, value)),
            Facet::Fix => Some(Self::Kind(Vocabulary::Fix, value)),
            Facet::Tag => Some(Self::Tag(value)),
            _ => None,
        }
    }

    /// The shelf for the same incidents without the notes, if charts count this one.
    fn without_notes(self) -> Option<Self> {
        match self {
            Self::Archive => Some(Self::Incidents),
            Self::Component(name) => Some(Self::ComponentIncidents(name)),
            _ => None,
        }
    }

    /// The path of a page of the list, from 1, below its language's home.
    pub fn file(self, page: usize) -> String {
        let stem = match self {
            Self::Archive => "archive".into(),
            Self::Incidents => "archive.incidents".into(),
            Self::ComponentIncidents(name) => format!("{}.incidents", component_stem(name)),
            Self::Unresolved => "unresolved".into(),
            Self::Undated => "dates/none".into(),
            Self::Component(name) => component_stem(name),
            Self::ComponentSymptom { component, kind } => {
                format!("{}.with-{}", component_stem(component), slug(kind))
            }
            Self::Kind(Vocabulary::Symptom, kind) => format!("symptoms/{}", slug(kind)),
            Self::Kind(Vocabulary::Cause, kind) => format!("causes/{}", slug(kind)),
            Self::Kind(Vocabulary::Fix, kind) => format!("fixes/{}", slug(kind)),
            Self::Tag(tag) => format!("tags/{}", slug(tag)),
            Self::Choice { field, value } => format!("fields/{}/{}", slug(field), slug(value)),
            Self::Year(year) => format!("dates/{year}"),
            Self::Month(month) => {
                let day = month.first_day();
                format!("dates/{}-{:02}", day.year(), day.month())
            }
            Self::Duration(range) => format!("durations/{}", range.key),
        };
        if page == 1 {
            format!("{stem}.html")
        } else {
            format!("{stem}.{page}.html")
        }
    }
}

fn component_stem(name: &str) -> String {
    let parts: Vec<String> = name.split('/').map(slug).collect();
    format!("components/{}", parts.join("/"))
}

/// The incidents on each shelf, newest first. One that is not listed is empty.
pub struct Shelves<'a> {
    filed: BTreeMap<Shelf<'a>, Vec<IncidentId>>,
    per_page: usize,
}

impl<'a> Shelves<'a> {
    pub fn new(catalog: &'a Catalog) -> Self {
        let latest_month = latest_month(catalog);
        let mut shelves = BTreeMap::from([(Shelf::Archive, Vec::new())]);
        for incident in &catalog.incidents {
            for shelf in shelves_of(incident, catalog, latest_month) {
                let filed = shelves.entry(shelf).or_default();
                if filed.last() != Some(&incident.id) {
                    filed.push(incident.id);
                }
            }
        }

        let mut counted = Vec::new();
        for (shelf, filed) in &shelves {
            let Some(twin) = shelf.without_notes() else {
                continue;
            };
            let mut incidents = filed.clone();
            incidents.retain(|&incident| !catalog.facts(incident).is_note());
            if incidents.len() < filed.len() {
                counted.push((twin, incidents));
            }
        }
        shelves.extend(counted);

        let per_page = if catalog.incidents.len() < MANY_INCIDENTS {
            INCIDENTS_PER_PAGE
        } else {
            INCIDENTS_PER_LONG_PAGE
        };
        Self {
            filed: shelves,
            per_page,
        }
    }

    /// The shelf that a figure about `shelf` counts and opens: one that has no notes.
    pub fn counted(&self, shelf: Shelf<'a>) -> Shelf<'a> {
        match shelf.without_notes() {
            Some(twin) if self.filed.contains_key(&twin) => twin,
            _ => shelf,
        }
    }

    pub fn on(&self, shelf: Shelf<'a>) -> &[IncidentId] {
        self.filed.get(&shelf).map_or(&[], Vec::as_slice)
    }

    pub fn page_count(&self, shelf: Shelf<'a>) -> usize {
        self.on(shelf).len().div_ceil(self.per_page).max(1)
    }

    /// The incidents on one page of a shelf's list, from 1.
    pub fn on_page(&self, shelf: Shelf<'a>, page: usize) -> &[IncidentId] {
        self.on(shelf)
            .chunks(self.per_page)
            .nth(page - 1)
            .unwrap_or_default()
    }

    /// In the order of [`Shelf`].
    pub fn all(&self) -> impl Iterator<Item = Shelf<'a>> + Clone {
        self.filed.keys().copied()
    }

    /// The shelves from `start` on, in that order.
    pub fn from(&self, start: Shelf<'a>) -> impl Iterator<Item = Shelf<'a>> {
        self.filed.range(start..).map(|(&shelf, _)| shelf)
    }

    /// Those that are `wanted`, the fullest first.
    pub fn fullest(&self, wanted: impl Fn(Shelf) -> bool) -> Vec<Shelf<'a>> {
        self.ranked(self.all().filter(|&shelf| wanted(shelf)).collect())
    }

    pub fn ranked(&self, mut shelves: Vec<Shelf<'a>>) -> Vec<Shelf<'a>> {
        shelves.sort_by_key(|&shelf| Reverse(self.on(shelf).len()));
        shelves
    }
}

fn latest_month(catalog: &Catalog) -> Month {
    for incident in &catalog.incidents {
        if let Some(began) = catalog.plausible_date(&incident.facts)
            && !incident.facts.is_note()
        {
            return Month::of(began.date());
        }
    }
    Month::of(catalog.today)
}

/// May name a shelf twice.
fn shelves_of<'a>(incident: &'a Incident, catalog: &'a Catalog, latest: Month) -> Vec<Shelf<'a>> {
    let facts = &incident.facts;
    let components: Vec<&str> = facts
        .components
        .iter()
        .flat_map(|name| lineage(name))
        .collect();

    let mut shelves = vec![Shelf::Archive];
    shelves.extend(components.iter().map(|name| Shelf::Component(name)));
    for vocabulary in Vocabulary::ALL {
        if let Some(kind) = &facts.kinds[vocabulary] {
            shelves.push(Shelf::Kind(vocabulary, kind));
        }
    }
    for page in catalog.versions(incident.id) {
        shelves.extend(page.version.wording.tags.iter().map(|tag| Shelf::Tag(tag)));
    }
    for field in facts.own.keys() {
        let values = facts.choices(field);
        shelves.extend(values.map(|value| Shelf::Choice { field, value }));
    }

    // The rest is what the charts count, and a note is no incident.
    if facts.is_note() {
        return shelves;
    }
    if let Some(kind) = &facts.kinds.symptom {
        shelves.extend(
            components
                .iter()
                .map(|component| Shelf::ComponentSymptom { component, kind }),
        );
    }
    if let Some(began) = catalog.plausible_date(facts) {
        let month = Month::of(began.date());
        shelves.push(Shelf::Year(began.date().year()));
        if latest.0 - month.0 < CHARTED_MONTHS {
            shelves.push(Shelf::Month(month));
        }
    } else {
        shelves.push(Shelf::Undated);
    }
    if facts.is_unresolved() {
        shelves.push(Shelf::Unresolved);
    }
    if let Some(range) = facts.duration().and_then(DurationRange::of) {
        shelves.push(Shelf::Duration(range));
    }
    shelves
}
