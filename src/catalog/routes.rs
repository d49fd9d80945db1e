//! The files that a site has besides its write-ups, their attachments and the theme's assets.
//! Links are checked against this list, and `pages` makes a file for each entry of it.

use super::{Catalog, Owner, Period, Shelf, Shelves};
use crate::base::paths::OutputPath;
use crate::sources::Site;
use crate::text::language::Language;

#[derive(Clone, Copy)]
pub enum Route<'a> {
    Overview(Overview, Language),
    /// `page` counts from 1.
    List {
        shelf: Shelf<'a>,
        page: usize,
        language: Language,
    },
    Review(Period, Language),
    /// What the figures of a review open.
    ReviewLists(Period, Language),
    /// Made only for a site that knows its address, as are the next two.
    Feed(Language),
    Sitemap,
    OpenSearch,
    NotFound,
    Json,
    Csv,
    /// By its place in [`Catalog::owners`].
    Owner(usize, Language),
    ActionsJson,
    ActionsCsv,
}

/// The pages of which each language has one.
#[derive(Clone, Copy, PartialEq)]
pub enum Overview {
    Home,
    Browse,
    Actions,
    Insights,
    Exceptions,
    Alerts,
    Search,
}

impl Overview {
    pub const ALL: [Self; 7] = [
        Self::Home,
        Self::Browse,
        Self::Actions,
        Self::Insights,
        Self::Exceptions,
        Self::Alerts,
        Self::Search,
    ];

    /// Its template has the same name.
    pub fn file(self) -> &'static str {
        match self {
            Self::Home => "index.html",
            Self::Browse => "browse.html",
            Self::Actions => "actions.html",
            Self::Insights => "insights.html",
            Self::Exceptions => "exceptions.html",
            Self::Alerts => "alerts.html",
            Self::Search => "search.html",
        }
    }
}

impl<'a> Route<'a> {
    pub fn all(catalog: &Catalog, shelves: &Shelves<'a>) -> Vec<Self> {
        let mut routes = vec![
            Self::Sitemap,
            Self::OpenSearch,
            Self::NotFound,
            Self::Json,
            Self::Csv,
            Self::ActionsJson,
            Self::ActionsCsv,
        ];
        for &language in &catalog.languages {
            routes.extend(Overview::ALL.map(|overview| Self::Overview(overview, language)));
            routes.push(Self::Feed(language));
            for period in catalog.periods.all() {
                routes.push(Self::Review(period, language));
                if !catalog.periods.incidents(period).is_empty() {
                    routes.push(Self::ReviewLists(period, language));
                }
            }
            routes.extend((0..catalog.owners.len()).map(|owner| Self::Owner(owner, language)));
            for shelf in shelves.all() {
                let pages = 1..=shelves.page_count(shelf);
                routes.extend(pages.map(|page| Self::List {
                    shelf,
                    page,
                    language,
                }));
            }
        }
        routes
    }

    pub fn path(self, catalog: &Catalog) -> OutputPath {
        let name = match self {
            Self::Overview(overview, _) => overview.file(),
            Self::List { shelf, page, .. } => &shelf.file(page),
            Self::Review(period, _) => &format!("reviews/{}.html", period.name()),
            Self::ReviewLists(period, _) => &format!("reviews/{}.lists.html", period.name()),
            Self::Feed(_) => "atom.xml",
            Self::Sitemap => "sitemap.xml",
            Self::OpenSearch => "opensearch.xml",
            Self::NotFound => "404.html",
            Self::Json => "incidents.json",
            Self::Csv => "incidents.csv",
            Self::Owner(owner, _) => &Owner::file(&catalog.owners[owner].name),
            Self::ActionsJson => "actions.json",
            Self::ActionsCsv => "actions.csv",
        };
        let home = self.language().map(|language| catalog.home(language));
        OutputPath::new(&format!("{}{name}", home.unwrap_or_default()))
    }

    /// `None` for a file of which the site has one.
    pub fn language(self) -> Option<Language> {
        match self {
            Self::Overview(_, language)
            | Self::List { language, .. }
            | Self::Review(_, language)
            | Self::ReviewLists(_, language)
            | Self::Feed(language) => Some(language),
            Self::Sitemap | Self::OpenSearch | Self::NotFound | Self::Json | Self::Csv => None,
            Self::Owner(_, language) => Some(language),
            Self::ActionsJson | Self::ActionsCsv => None,
        }
    }

    /// The same page in another language.
    pub fn in_language(self, language: Language) -> Option<Self> {
        match self {
            Self::Overview(overview, _) => Some(Self::Overview(overview, language)),
            Self::List { shelf, page, .. } => Some(Self::List {
                shelf,
                page,
                language,
            }),
            Self::Review(period, _) => Some(Self::Review(period, language)),
            Self::ReviewLists(period, _) => Some(Self::ReviewLists(period, language)),
            Self::Feed(_) => Some(Self::Feed(language)),
            Self::Sitemap | Self::OpenSearch | Self::NotFound | Self::Json | Self::Csv => None,
            Self::Owner(owner, _) => Some(Self::Owner(owner, language)),
            Self::ActionsJson | Self::ActionsCsv => None,
        }
    }
}

impl Catalog {
    /// The files of the site outside its search index, or a few more.
    pub fn file_count(&self, site: &Site) -> usize {
        /// Room for the theme's assets, the parts of exports, and the likes of the ledger.
        const SPARE: usize = 100;

        let routes = Route::all(self, &Shelves::new(self));
        let copied = self.attachments.len() + site.static_files.own.len();
        self.pages.len() + routes.len() + self.redirects.len() + copied + SPARE
    }

    /// Without any, the alerts page is still there for rules to link to, but no page leads to it.
    pub fn has_alerts(&self) -> bool {
        let mut incidents = self.incidents.iter();
        incidents.any(|incident| !incident.facts.alerts.is_empty())
    }

    /// The folder of a language's pages, with its slash. Empty for the main language, whose pages
    /// also serve a write-up in a language that the interface lacks.
    pub fn home(&self, language: Language) -> String {
        if self.languages[1..].contains(&language) {
            format!("{}/", language.tag())
        } else {
            String::new()
        }
    }
}
