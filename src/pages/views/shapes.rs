//! The parts that several pages have.

use super::Shared;
use crate::sources::labels::Sections;
use crate::text::language::Language;
use crate::writeup::Status;
use jiff::civil::Date;
use serde::Serialize;
use std::collections::BTreeMap;

/// What every page in one language is given.
#[derive(Serialize, Hash)]
pub struct FrameView<'a> {
    pub lang: Language,
    /// The labels, as in `t.field.fix`.
    pub t: &'a Sections,
    pub site: SiteView<'a>,
    /// The language's folder, such as `ja/`. Empty for the main language.
    pub home: String,
    /// From the name of a built-in asset to its URL.
    pub assets: &'a BTreeMap<&'static str, String>,
}

#[derive(Serialize, Hash)]
pub struct SiteView<'a> {
    pub title: &'a str,
    /// Its name among a browser's search engines.
    pub short_title: &'a str,
    pub description: Option<&'a str>,
    /// With a slash at the end.
    pub base_url: Option<String>,
    pub offline: bool,
    pub has_alerts: bool,
}

/// Where a page is, which every page is given too.
#[derive(Serialize, Hash)]
pub struct PlaceView<'a> {
    /// The way to the site's root, such as `../../`.
    pub root: String,
    pub url: String,
    /// The same page in each language that has it.
    pub versions: Vec<VersionView<'a>>,
    /// The site's languages that do not have it.
    pub untranslated: Vec<MenuEntryView<'a>>,
    /// JSON for the script that keeps the reader's language, if the page needs that.
    pub language_settings: Option<String>,
}

#[derive(Serialize, Hash)]
pub struct MenuEntryView<'a> {
    pub lang: Language,
    pub name: &'a str,
    /// Of the language's home page.
    pub url: String,
    /// Says, in that language, that there is no translation.
    pub note: &'a str,
}

#[derive(Serialize, Hash)]
pub struct VersionView<'a> {
    pub lang: Language,
    /// The language's name for itself.
    pub name: &'a str,
    pub url: String,
}

/// A link to a list.
#[derive(Serialize, Hash)]
pub struct LinkView {
    pub label: String,
    pub url: String,
    /// In overviews, how many incidents the list has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<usize>,
}

#[derive(Serialize, Hash)]
pub struct MomentView {
    pub iso: String,
    pub day: Date,
    /// The day and the time as the language writes them.
    pub date: String,
    pub time: Option<String>,
}

/// A symptom, a cause, a workaround or a fix.
#[derive(Serialize, Hash)]
pub struct FindingView<'a> {
    pub text: Option<&'a str>,
    /// The same text, as prose and code.
    pub parts: Vec<PartView<'a>>,
    pub lang: Language,
    /// Whether it is taken from the text, and not stated by an author.
    pub excerpt: bool,
    /// Of the section that an excerpt is from, unless that is on a translation's page.
    pub anchor: Option<&'a str>,
    /// Of an excerpt's place, with its anchor.
    pub url: Option<String>,
    pub kind: Option<LinkView>,
    /// Whether it is a fix of the kind `none`, which is no answer.
    pub no_change: bool,
}

#[derive(Serialize, Hash)]
pub struct PartView<'a> {
    /// `prose`, `code`, or `block` for code of several lines.
    pub form: &'static str,
    pub text: &'a str,
}

#[derive(Serialize, Hash)]
pub struct ActionView<'a> {
    pub task: &'a str,
    pub lang: Language,
    /// The names of all `owners`, as one text.
    pub owner: Option<String>,
    /// Links to their lists.
    pub owners: Vec<LinkView>,
    pub due: Option<MomentView>,
    /// On the day of the build.
    pub overdue: bool,
    /// Of its ticket.
    pub url: Option<&'a str>,
    pub done: bool,
    pub done_on: Option<MomentView>,
}

#[derive(Clone, Copy, Serialize, Hash)]
pub struct SeverityView<'a> {
    pub name: Option<&'a str>,
    /// From 0 for the worst.
    pub rank: Option<usize>,
}

/// A write-up as lists show it.
#[derive(Serialize, Hash)]
pub struct PageView<'a> {
    pub title: &'a str,
    pub url: String,
    pub lang: Language,
    pub date: Option<MomentView>,
    pub note: bool,
    pub draft: bool,
    /// Whether it is a translation whose original has changed since.
    pub stale: bool,
    pub severity: Option<SeverityView<'a>>,
    pub status: Option<Status>,
    pub components: Vec<LinkView>,
    pub symptom: Option<FindingView<'a>>,
    pub cause: Option<FindingView<'a>>,
    pub fix: Option<FindingView<'a>>,
    pub workaround: Option<FindingView<'a>>,
    /// The opening of the text.
    pub lead: &'a str,
}

pub type SharedPage<'a> = Shared<PageView<'a>>;
