//! What one version of an incident says in its own language.

use super::facts::index_by;
use crate::sources::config::{Vocabulary, WebUrl};
use crate::text::language::Language;
use crate::text::moment::Moment;
use crate::text::owners;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use std::ops::Range;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Wording {
    pub summaries: Summaries,
    pub fix_links: Vec<WebUrl>,
    pub actions: Vec<Action>,
    /// The anchor of a section with follow-ups that are not among `actions`, since nothing shows
    /// whether anyone took them on.
    pub untracked_actions: Option<String>,
    pub unread_dues: Vec<UnreadDue>,
    pub tags: Vec<String>,
    pub authors: Vec<String>,
}

/// What a reader on call wants to know of an incident.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Finding {
    Symptom,
    Cause,
    Fix,
    /// What stops the damage until the fix is in.
    Workaround,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Summaries {
    pub symptom: Option<Summary>,
    pub cause: Option<Summary>,
    pub fix: Option<Summary>,
    pub workaround: Option<Summary>,
}

index_by!(Summaries, Finding => Option<Summary> {
    Symptom: symptom, Cause: cause, Fix: fix, Workaround: workaround
});

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summary {
    pub text: String,
    /// Set when it is borrowed from another version.
    pub language: Option<Language>,
    /// Set when it is an excerpt of the text: the anchor of its section.
    pub section: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Action {
    pub task: String,
    /// Set when the task is borrowed from another version.
    pub language: Option<Language>,
    pub owners: Vec<String>,
    pub due: Option<Moment>,
    /// Of its ticket.
    pub url: Option<WebUrl>,
    pub done: bool,
    /// Set only if it is `done`, and the write-up says when.
    pub done_on: Option<Moment>,
    /// From a list or a table, and so already on the page.
    pub in_text: bool,
}

/// What the text gives as an action's due date, and is no date.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct UnreadDue {
    pub text: String,
    pub place: Option<Range<usize>>,
}

impl Action {
    /// Whether all that it states of its owners and its due date is true of `other`.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let mut names = self.owners.iter();
        let other_day = other.due.map(Moment::date);
        names.all(|name| owners::includes(&other.owners, name))
            && self.due.is_none_or(|due| Some(due.date()) == other_day)
    }

    /// From the day after it is due.
    pub fn is_overdue(&self, today: Date) -> bool {
        !self.done && self.due.is_some_and(|due| due.last_day() < today)
    }

    /// All of its owners, as one text.
    pub fn owner(&self) -> Option<String> {
        (!self.owners.is_empty()).then(|| self.owners.join(", "))
    }
}

impl Wording {
    pub fn open_actions(&self) -> impl Iterator<Item = &Action> {
        self.actions.iter().filter(|action| !action.done)
    }
}

impl Finding {
    pub const ALL: [Self; 4] = [Self::Symptom, Self::Cause, Self::Fix, Self::Workaround];

    pub fn name(self) -> &'static str {
        self.vocabulary().map_or("workaround", Vocabulary::name)
    }

    /// The kinds that it can be of. A workaround has none.
    pub fn vocabulary(self) -> Option<Vocabulary> {
        match self {
            Self::Symptom => Some(Vocabulary::Symptom),
            Self::Cause => Some(Vocabulary::Cause),
            Self::Fix => Some(Vocabulary::Fix),
            Self::Workaround => None,
        }
    }
}

impl From<Vocabulary> for Finding {
    fn from(vocabulary: Vocabulary) -> Self {
        match vocabulary {
            Vocabulary::Symptom => Self::Symptom,
            Vocabulary::Cause => Self::Cause,
            Vocabulary::Fix => Self::Fix,
        }
    }
}

impl Summaries {
    pub fn is_empty(&self) -> bool {
        Finding::ALL
            .into_iter()
            .all(|finding| self[finding].is_none())
    }

    pub fn has_remedy(&self) -> bool {
        self.fix.is_some() || self.workaround.is_some()
    }

    pub fn text(&self, finding: Finding) -> Option<&str> {
        self[finding].as_ref().map(|summary| summary.text.as_str())
    }
}

impl Summary {
    pub fn stated(text: String) -> Self {
        Self {
            text,
            language: None,
            section: None,
        }
    }
}
