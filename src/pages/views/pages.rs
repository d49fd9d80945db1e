//! The variables of each template.

use super::{ActionView, Decimal, Json, LinkView, MomentView, SharedPage};
use crate::sources::config::{FieldType, WebUrl};
use crate::text::language::Language;
use crate::writeup::markdown::Heading;
use serde::Serialize;

/// `incident.html`.
#[derive(Serialize)]
pub struct IncidentView<'a> {
    pub page: WholePageView<'a>,
}

/// A write-up's text is large, and so is loaded only when its page is to be rendered.
#[derive(Serialize)]
pub struct WholePageView<'a> {
    #[serde(flatten)]
    pub details: &'a DetailsView<'a>,
    #[serde(flatten)]
    pub text: TextView,
}

#[derive(Serialize, Hash)]
pub struct DetailsView<'a> {
    #[serde(flatten)]
    pub summary: SharedPage<'a>,
    /// Its path below `content/`.
    pub source: &'a str,
    pub edit_url: Option<String>,
    /// What it translates, if it is a translation.
    pub original: Option<SharedPage<'a>>,
    /// Empty unless two times are known.
    pub timeline: Vec<StepView>,
    /// From its beginning to its resolution.
    pub duration: Option<String>,
    pub fix_links: &'a [WebUrl],
    /// Those of the front matter. Task lists stay in the text.
    pub actions: Vec<ActionView<'a>>,
    pub tags: Vec<LinkView>,
    pub alerts: Vec<LinkView>,
    pub authors: &'a [String],
    /// The site's own fields, as far as the incident states them.
    pub fields: Vec<FieldView<'a>>,
    /// What it is a recurrence of.
    pub earlier: Vec<EarlierView<'a>>,
    pub later: Vec<SharedPage<'a>>,
    pub chain: ChainView<'a>,
    pub related: Vec<RelatedView<'a>>,
    /// The keys of the front matter that zenrei does not know.
    pub extra: Json<'a>,
}

#[derive(Serialize, Hash)]
pub struct FieldView<'a> {
    pub name: &'a str,
    pub label: &'a str,
    #[serde(rename = "type")]
    pub kind: FieldType,
    pub values: Vec<FieldValueView>,
}

#[derive(Serialize, Hash)]
pub struct FieldValueView {
    /// The same in every language.
    pub value: String,
    /// As a reader sees it.
    pub text: String,
    /// A choice's list, from the site's root, or a whole address.
    pub url: Option<String>,
}

#[derive(Serialize)]
pub struct TextView {
    /// HTML.
    pub content: String,
    /// Of the heading that gave the title.
    pub title_anchor: String,
    pub outline: Vec<Heading>,
}

#[derive(Serialize, Hash)]
pub struct StepView {
    pub key: &'static str,
    pub moment: MomentView,
    /// The time since the first step.
    pub after: Option<String>,
    /// A percentage of the whole.
    pub at: Decimal,
}

/// The recurrences at any number of steps from an incident, oldest first.
#[derive(Serialize, Hash)]
pub struct ChainView<'a> {
    pub earlier: Vec<EarlierView<'a>>,
    pub later: Vec<SharedPage<'a>>,
}

#[derive(Serialize, Hash)]
pub struct EarlierView<'a> {
    pub page: SharedPage<'a>,
    pub open_actions: Vec<ActionView<'a>>,
}

/// Another incident, and what the two share.
#[derive(Serialize, Hash)]
pub struct RelatedView<'a> {
    pub page: SharedPage<'a>,
    pub frames: Vec<&'a str>,
    pub fields: Vec<String>,
    pub words: Vec<&'a str>,
}

/// `index.html`.
#[derive(Serialize, Hash)]
pub struct HomeView<'a> {
    pub total: usize,
    pub unresolved: Vec<SharedPage<'a>>,
    pub recent: Vec<SharedPage<'a>>,
    pub components: Vec<LinkView>,
    pub symptoms: Vec<LinkView>,
    pub tags: Vec<LinkView>,
}

/// `list.html`.
#[derive(Serialize, Hash)]
pub struct ListView<'a> {
    pub list: ListHeadingView<'a>,
    pub pages: Vec<SharedPage<'a>>,
    pub pager: PagerView,
    /// Only on the first page of a component.
    pub component: Option<ComponentView<'a>>,
}

#[derive(Serialize, Hash)]
pub struct ListHeadingView<'a> {
    pub title: String,
    /// What the list is by, as a key of `t.field`.
    pub about: Option<&'a str>,
    pub total: usize,
    pub parents: Vec<LinkView>,
}

#[derive(Serialize, Hash)]
pub struct PagerView {
    pub number: usize,
    pub count: usize,
    pub previous: Option<String>,
    pub next: Option<String>,
}

#[derive(Serialize, Hash)]
pub struct ComponentView<'a> {
    pub parts: Vec<LinkView>,
    pub symptoms: Vec<UsualSymptomView<'a>>,
}

#[derive(Serialize, Hash)]
pub struct UsualSymptomView<'a> {
    #[serde(flatten)]
    pub link: LinkView,
    /// The latest incidents that say what fixed it.
    pub fixed: Vec<SharedPage<'a>>,
}

/// `browse.html`.
#[derive(Serialize, Hash)]
pub struct BrowseView {
    /// A list for each top-level component, which starts with that component.
    pub components: Vec<Vec<LinkView>>,
    pub groups: Vec<GroupView>,
}

#[derive(Serialize, Hash)]
pub struct GroupView {
    /// A key of `t.field`.
    pub about: String,
    pub links: Vec<LinkView>,
}

#[derive(Serialize, Hash)]
pub struct TitleView<'a> {
    pub title: &'a str,
    pub url: String,
    pub lang: Language,
}

/// `exceptions.html`.
#[derive(Serialize, Hash)]
pub struct ExceptionsView<'a> {
    pub exceptions: Vec<ExceptionView<'a>>,
}

#[derive(Serialize, Hash)]
pub struct ExceptionView<'a> {
    pub name: &'a str,
    pub anchor: String,
    pub pages: Vec<SharedPage<'a>>,
}

/// `alerts.html`.
#[derive(Serialize, Hash)]
pub struct AlertsView<'a> {
    pub alerts: Vec<AlertView<'a>>,
}

#[derive(Serialize, Hash)]
pub struct AlertView<'a> {
    pub name: &'a str,
    pub anchor: String,
    /// The latest first.
    pub pages: Vec<SharedPage<'a>>,
    /// The latest of them that has a fix or a workaround.
    pub fixed: Option<SharedPage<'a>>,
}

/// `search.html`.
#[derive(Serialize, Hash)]
pub struct SearchView {
    /// JSON for the script.
    pub settings: String,
    /// The URL of the index.
    pub manifest: String,
    /// The file of the search engine's wasm, in Base64.
    pub module: String,
}

/// `404.html`. It is served at any depth, so it alone cannot use relative links.
#[derive(Serialize, Hash)]
pub struct NotFoundView {
    pub root: String,
}

/// `redirect.html`.
#[derive(Serialize, Hash)]
pub struct RedirectView<'a> {
    pub title: &'a str,
    /// The URL of the page that it leads to.
    pub target: String,
}

/// `atom.xml`.
#[derive(Serialize, Hash)]
pub struct FeedView<'a> {
    pub updated: String,
    pub entries: Vec<FeedEntryView<'a>>,
}

#[derive(Serialize, Hash)]
pub struct FeedEntryView<'a> {
    /// A URL that stays the same when the incident is translated or renamed.
    pub id: String,
    pub page: SharedPage<'a>,
    pub published: String,
    pub updated: String,
}

/// `sitemap.xml`.
#[derive(Serialize, Hash)]
pub struct SitemapView {
    pub urls: Vec<String>,
}

/// `opensearch.xml`.
#[derive(Serialize, Hash)]
pub struct OpenSearchView {
    /// The whole address of a search, with `{searchTerms}` for the query.
    pub template: String,
}
