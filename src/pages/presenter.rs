//! The parts of views that many pages share, in one language.

use super::views::{
    ActionView, FindingView, FrameView, LinkView, MomentView, PageView, PartView, PlaceView,
    SeverityView, Shared, SharedPage, SiteView, VersionView,
};
use super::{Inputs, opensearch};
use crate::base::paths::{self, OutputPath};
use crate::catalog::{Catalog, IncidentId, Owner, Page, Route, Shelf, Shelves};
use crate::sources::labels::Locale;
use crate::text::language::Language;
use crate::text::moment::Moment;
use crate::writeup::{Action, Finding};
use std::sync::OnceLock;
use zenrei_search::format::NO_CHANGE;

/// Each of a page's components has a list that shows the page. With all of them on each card, those
/// lists would grow with the square of their number.
const MAX_LISTED_COMPONENTS: usize = 12;

/// Views borrow from the inputs (`'a`), and so outlive the presenter and its shelves (`'s`).
pub struct Presenter<'a, 's> {
    pub inputs: Inputs<'a>,
    pub catalog: &'a Catalog,
    pub shelves: &'s Shelves<'a>,
    pub language: Language,
    pub locale: Locale<'a>,
    pub home: String,
    /// For each page of the catalog, once some view has shown it.
    pages: Vec<OnceLock<SharedPage<'a>>>,
}

/// Where a file goes.
pub struct Target<'a> {
    pub path: OutputPath,
    pub place: PlaceView<'a>,
}

impl<'a, 's> Presenter<'a, 's> {
    pub fn new(inputs: Inputs<'a>, shelves: &'s Shelves<'a>, language: Language) -> Self {
        let catalog = inputs.catalog;
        Self {
            inputs,
            catalog,
            shelves,
            language,
            locale: inputs.site.labels.of(language),
            home: catalog.home(language),
            pages: vec![OnceLock::new(); catalog.pages.len()],
        }
    }

    pub fn frame(&self) -> FrameView<'a> {
        let description = self.inputs.site.config.description.as_ref();
        FrameView {
            lang: self.language,
            t: self.locale.0,
            site: SiteView {
                title: self.site_title(),
                short_title: opensearch::short_name(self),
                description: description.map(|text| text.get(self.language)),
                base_url: self.inputs.base_url(),
                offline: self.inputs.offline,
                has_alerts: self.catalog.has_alerts(),
            },
            home: self.home.clone(),
            assets: &self.inputs.theme.assets.urls,
        }
    }

    pub fn site_title(&self) -> &'a str {
        self.site_title_in(self.language)
    }

    pub fn site_title_in(&self, language: Language) -> &'a str {
        let site = self.inputs.site;
        match site.config.title.as_ref().map(|title| title.get(language)) {
            Some(title) if !title.trim().is_empty() => title,
            _ => site.labels.of(language).get("site", "title"),
        }
    }

    pub fn target(&self, route: Route) -> Target<'a> {
        let mut versions = Vec::new();
        for &language in &self.catalog.languages {
            if let Some(translated) = route.in_language(language) {
                versions.push(self.version(language, &translated.path(self.catalog)));
            }
        }
        Target::new(route.path(self.catalog), versions)
    }

    pub fn version(&self, language: Language, path: &OutputPath) -> VersionView<'a> {
        let name = self.inputs.site.labels.of(language).get("site", "language");
        VersionView {
            lang: language,
            name,
            url: path.url(),
        }
    }

    pub fn label(&self, shelf: Shelf) -> String {
        let locale = self.locale;
        match shelf {
            Shelf::Archive => locale.get("site", "archive").into(),
            Shelf::Incidents => locale.get("list", "without_notes").into(),
            Shelf::ComponentIncidents(name) => {
                let component = self.label(Shelf::Component(name));
                format!("{component} · {}", self.label(Shelf::Incidents))
            }
            Shelf::Unresolved => locale.get("list", "unresolved").into(),
            Shelf::Undated => locale.get("list", "undated").into(),
            Shelf::Component(name) => self
                .inputs
                .site
                .config
                .component_label(name, self.language)
                .into(),
            Shelf::ComponentSymptom { component, kind } => {
                let component = self.label(Shelf::Component(component));
                format!("{component} · {}", locale.get("symptom", kind))
            }
            Shelf::Kind(vocabulary, kind) => locale.get(vocabulary.name(), kind).into(),
            Shelf::Tag(tag) => tag.into(),
            Shelf::Choice { field, value } => match self.inputs.site.config.fields.named(field) {
                Some(field) => field.value_label(value, self.language).into(),
                None => value.into(),
            },
            Shelf::Year(year) => locale.get("time", "year").replace("%Y", &year.to_string()),
            Shelf::Month(month) => locale.month(month.first_day()),
            Shelf::Duration(range) => locale.get("duration", range.key).into(),
        }
    }

    /// Of a page of a shelf's list, from 1.
    pub fn url(&self, shelf: Shelf, page: usize) -> String {
        paths::encode(&format!("{}{}", self.home, shelf.file(page)))
    }

    pub fn link(&self, shelf: Shelf) -> LinkView {
        LinkView {
            label: self.label(shelf),
            url: self.url(shelf, 1),
            count: None,
        }
    }

    pub fn counted_link(&self, shelf: Shelf<'a>) -> LinkView {
        LinkView {
            count: Some(self.shelves.on(shelf).len()),
            ..self.link(shelf)
        }
    }

    pub fn counted_links(&self, shelves: &[Shelf<'a>]) -> Vec<LinkView> {
        shelves
            .iter()
            .map(|&shelf| self.counted_link(shelf))
            .collect()
    }

    pub fn moment(&self, moment: Moment) -> MomentView {
        MomentView {
            iso: moment.iso(),
            day: moment.date(),
            date: if moment.has_day {
                self.locale.date(moment.date())
            } else {
                self.locale.month(moment.date())
            },
            time: self.locale.time(moment),
        }
    }

    pub fn severity(&self, incident: IncidentId) -> SeverityView<'a> {
        let name = self.catalog.facts(incident).severity.as_deref();
        let mut scale = self.inputs.site.config.severities.iter();
        SeverityView {
            name,
            rank: scale.position(|level| Some(level.as_str()) == name),
        }
    }

    pub fn owner_link(&self, name: &str) -> LinkView {
        LinkView {
            label: name.into(),
            url: paths::encode(&format!("{}{}", self.home, Owner::file(name))),
            count: None,
        }
    }

    /// One of the actions of `page`.
    pub fn action(&self, action: &'a Action, page: &Page) -> ActionView<'a> {
        let owners = action.owners.iter().map(|name| self.owner_link(name));
        ActionView {
            task: &action.task,
            lang: action.language.unwrap_or(page.version.language),
            owner: action.owner(),
            owners: owners.collect(),
            due: action.due.map(|due| MomentView {
                day: due.last_day(),
                ..self.moment(due)
            }),
            overdue: action.is_overdue(self.catalog.today),
            url: action.url.as_ref().map(|url| url.as_str()),
            done: action.done,
            done_on: action.done_on.map(|day| self.moment(day)),
        }
    }

    /// The version of an incident that suits the language.
    pub fn shown(&self, incident: IncidentId) -> &'a Page {
        self.catalog.shown(incident, self.language)
    }

    pub fn incident(&self, incident: IncidentId) -> SharedPage<'a> {
        self.page(self.shown(incident))
    }

    pub fn incidents(&self, incidents: &[IncidentId]) -> Vec<SharedPage<'a>> {
        incidents
            .iter()
            .map(|&incident| self.incident(incident))
            .collect()
    }

    /// As other pages list it.
    pub fn page(&self, page: &'a Page) -> SharedPage<'a> {
        self.pages[page.id.0]
            .get_or_init(|| Shared::new(self.page_view(page, MAX_LISTED_COMPONENTS)))
            .clone()
    }

    /// As it shows itself.
    pub fn own_page(&self, page: &'a Page) -> SharedPage<'a> {
        let count = self.catalog.facts(page.incident).components.len();
        if count <= MAX_LISTED_COMPONENTS {
            return self.page(page);
        }
        Shared::new(self.page_view(page, count))
    }

    fn page_view(&self, page: &'a Page, max_components: usize) -> PageView<'a> {
        let facts = self.catalog.facts(page.incident);
        let components = facts
            .components
            .iter()
            .take(max_components)
            .map(|name| self.link(Shelf::Component(name)));
        PageView {
            title: &page.version.title,
            url: page.path.url(),
            lang: page.version.language,
            date: facts.date().map(|date| self.moment(date)),
            note: facts.is_note(),
            draft: page.version.is_hidden(),
            stale: page.version.is_stale,
            severity: facts
                .severity
                .is_some()
                .then(|| self.severity(page.incident)),
            status: facts.status,
            components: components.collect(),
            symptom: self.finding(page, Finding::Symptom),
            cause: self.finding(page, Finding::Cause),
            fix: self.finding(page, Finding::Fix),
            workaround: self.finding(page, Finding::Workaround),
            lead: &page.version.lead,
        }
    }

    fn finding(&self, page: &'a Page, finding: Finding) -> Option<FindingView<'a>> {
        let summary = page.version.wording.summaries[finding].as_ref();
        let kind = finding.vocabulary().and_then(|vocabulary| {
            let kind = self.catalog.facts(page.incident).kinds[vocabulary].as_ref()?;
            Some(self.link(Shelf::Kind(vocabulary, kind)))
        });
        if summary.is_none() && kind.is_none() {
            return None;
        }

        let text = summary.map(|summary| summary.text.as_str());
        let own_summary = summary.filter(|summary| summary.language.is_none());
        let url = self.catalog.excerpt_url(page, finding);
        Some(FindingView {
            text,
            parts: text.map(part_views).unwrap_or_default(),
            lang: summary
                .and_then(|summary| summary.language)
                .unwrap_or(page.version.language),
            excerpt: url.is_some(),
            anchor: own_summary.and_then(|summary| summary.section.as_deref()),
            url,
            kind,
            no_change: finding == Finding::Fix && self.is_unchanged(page),
        })
    }

    /// Whether the incident's fix is of the kind `none`.
    pub fn is_unchanged(&self, page: &Page) -> bool {
        self.catalog.facts(page.incident).kinds.fix.as_deref() == Some(NO_CHANGE)
    }
}

fn part_views(summary: &str) -> Vec<PartView<'_>> {
    let mut views = Vec::new();
    for part in zenrei_search::parts(summary) {
        views.push(PartView {
            form: part.form.name(),
            text: &summary[part.bytes],
        });
    }
    views
}

impl<'a> Target<'a> {
    pub fn new(path: OutputPath, versions: Vec<VersionView<'a>>) -> Self {
        let place = PlaceView {
            root: path.root(),
            url: path.url(),
            versions,
            untranslated: Vec::new(),
            language_settings: None,
        };
        Self { path, place }
    }
}
