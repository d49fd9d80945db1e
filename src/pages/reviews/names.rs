//! What periods and the lists of a review are called, on the page and in an address.

use super::tally::{Dimension, Group, Progress};
use crate::base::paths;
use crate::catalog::{Period, Route, Shelf};
use crate::pages::presenter::Presenter;
use crate::pages::views::LinkView;
use crate::sources::config::{OwnField, Vocabulary};

pub fn period_label(period: Period, presenter: &Presenter) -> String {
    let Some(quarter) = period.quarter() else {
        return presenter.label(Shelf::Year(period.year()));
    };

    let format = presenter.locale.get("time", "quarter");
    let (first, last) = period.months();
    format
        .replace("{first_month}", &first.to_string())
        .replace("{last_month}", &last.to_string())
        .replace("%Y", &period.year().to_string())
        .replace("%q", &quarter.to_string())
}

/// To its review, if it has one.
pub fn period_link(period: Period, presenter: &Presenter) -> Option<LinkView> {
    let catalog = presenter.catalog;
    if !catalog.periods.has_review(period) {
        return None;
    }

    let path = Route::Review(period, presenter.language).path(catalog);
    Some(LinkView {
        label: period_label(period, presenter),
        url: path.url(),
        count: Some(catalog.periods.incidents(period).len()),
    })
}

pub fn list_url(period: Period, anchor: &str, presenter: &Presenter) -> String {
    let path = Route::ReviewLists(period, presenter.language).path(presenter.catalog);
    format!("{}#{anchor}", path.url())
}

impl Dimension<'_> {
    fn key(&self) -> &str {
        match self {
            Self::Severity => "severity",
            Self::Component => "component",
            Self::Cause => "cause",
            Self::Choice(field) => field,
        }
    }

    pub fn label(self, presenter: &Presenter) -> String {
        match self {
            Self::Choice(field) => own_field(field, presenter).label_in(presenter.language),
            _ => presenter.locale.get("field", self.key()),
        }
        .to_owned()
    }

    pub fn value_label(self, value: Option<&str>, presenter: &Presenter) -> String {
        let Some(value) = value else {
            return presenter.locale.get("period", "unstated").into();
        };

        match self {
            Self::Severity => value.into(),
            Self::Component => presenter.label(Shelf::Component(value)),
            Self::Cause => presenter.label(Shelf::Kind(Vocabulary::Cause, value)),
            Self::Choice(field) => {
                let field = own_field(field, presenter);
                field.value_label(value, presenter.language).into()
            }
        }
    }
}

impl Group<'_> {
    /// Encoded, since an id may hold no space. A slug could give two values the same one.
    pub fn anchor(self) -> String {
        let name = match self {
            Self::Value(dimension, Some(value)) => format!("by-{}.{value}", dimension.key()),
            Self::Value(dimension, None) => format!("no-{}", dimension.key()),
            Self::Timed(milestone) => format!("time-{}", milestone.key()),
            Self::Summed(field) => format!("sum-{field}"),
            Self::Recurred => "recurred".into(),
            Self::Unresolved => "unresolved".into(),
            Self::Untracked => "untracked".into(),
            Self::All => "all".into(),
        };
        paths::encode(&name)
    }

    pub fn label(self, presenter: &Presenter) -> String {
        let locale = presenter.locale;
        match self {
            Self::Value(dimension, value) => {
                let value = dimension.value_label(value, presenter);
                format!("{} · {value}", dimension.label(presenter))
            }
            Self::Timed(milestone) => locale.get("time_to", milestone.key()).into(),
            Self::Summed(field) => {
                let field = own_field(field, presenter);
                field.label_in(presenter.language).into()
            }
            Self::Recurred => locale.get("period", "recurred").into(),
            Self::Unresolved => locale.get("list", "unresolved").into(),
            Self::Untracked => locale.get("actions", "untracked_title").into(),
            Self::All => locale.get("period", "incidents").into(),
        }
    }
}

impl Progress {
    fn key(self) -> &'static str {
        match self {
            Self::Done => "done",
            Self::Open => "open",
            Self::Overdue => "overdue",
            Self::OpenAtRecurrence => "open_at_recurrence",
        }
    }

    pub fn anchor(self) -> String {
        format!("actions-{}", self.key())
    }

    pub fn label(self, presenter: &Presenter) -> String {
        presenter.locale.get("period", self.key()).into()
    }
}

pub fn own_field<'a>(name: &str, presenter: &Presenter<'a, '_>) -> &'a OwnField {
    let fields = &presenter.inputs.site.config.fields;
    let field = fields.iter().find(|field| field.name == name);
    field.expect("a tally takes its names from the site's fields")
}
