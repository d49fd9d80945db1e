//! The third stage: write-ups become pages with addresses, and pages become incidents.

mod addresses;
mod aliases;
mod attachments;
mod chains;
mod consistency;
mod excerpts;
mod links;
mod notes;
mod owners;
mod periods;
mod routes;
mod shelves;
mod spellings;
mod targets;
mod translations;

pub use aliases::Redirect;
pub use chains::Chain;
pub use owners::{ActionId, Owner};
pub use periods::{Period, Periods};
pub use routes::{Overview, Route};
pub use shelves::{CHARTED_MONTHS, DurationRange, Month, Shelf, Shelves};
pub use targets::{Target, Targets};
pub use translations::{group as group_translations, renewal_command, shell_word};

use crate::base::cache::Stored;
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::paths::OutputPath;
use crate::sources::config::WebUrl;
use crate::sources::{self, Attachment, CONTENT_FOLDER, Content, Site};
use crate::text::language::Language;
use crate::text::moment::Moment;
use crate::writeup::{Facts, Version, Writeup};
use jiff::ToSpan;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Index;

const EARLIEST_YEAR: i16 = 1970;

/// A file of `content/`, read.
#[derive(Serialize, Deserialize)]
pub struct Source {
    pub name: String,
    pub writeup: Writeup,
    pub body: Stored,
}

/// A place in [`Catalog::pages`], which holds for one build. The index has numbers that last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PageId(pub usize);

/// A place in [`Catalog::incidents`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct IncidentId(pub usize);

/// One version of an incident.
pub struct Page {
    pub id: PageId,
    pub incident: IncidentId,
    /// Its path below `content/`.
    pub source: String,
    pub path: OutputPath,
    /// With the wording that it borrows from the other versions.
    pub version: Version,
    pub body: Stored,
    /// The address of each of the version's links. `None` leaves the link without one.
    pub link_urls: Vec<Option<String>>,
}

/// A write-up and its translations.
pub struct Incident {
    pub id: IncidentId,
    /// What any of its versions states.
    pub facts: Facts,
    /// The original first.
    pub pages: Vec<PageId>,
    /// The incidents that its `recurrence_of` names. [`Catalog::chain`] goes further.
    pub earlier: Vec<IncidentId>,
    /// Those that name it so.
    pub later: Vec<IncidentId>,
}

/// All that is published. Drafts are not in it, unless they were asked for.
#[derive(Default)]
pub struct Catalog {
    pub pages: Vec<Page>,
    /// Newest first, and undated ones last.
    pub incidents: Vec<Incident>,
    /// Of actions, by name.
    pub owners: Vec<Owner>,
    /// The interface languages, the main one first.
    pub languages: Vec<Language>,
    /// The files that pages refer to.
    pub attachments: BTreeMap<OutputPath, Attachment>,
    /// The earlier addresses of pages.
    pub redirects: Vec<Redirect>,
    /// The names of the write-ups that were left out, for each reason.
    pub left_out: BTreeMap<String, Vec<String>>,
    pub periods: Periods,
    /// The day of the build, in the site's zone.
    pub today: Date,
}

impl Catalog {
    /// `base_url` is an address that the site has beside that of its settings.
    pub fn new(
        sources: Vec<Source>,
        content: &Content,
        site: &Site,
        base_url: Option<&WebUrl>,
        with_drafts: bool,
    ) -> (Self, Vec<Diagnostic>) {
        let mut catalog = Self {
            today: sources::today(&site.config.timezone.0),
            ..Self::default()
        };
        let mut problems = content.problems.clone();

        let mut incidents = Vec::new();
        for mut versions in translations::group(sources) {
            catalog.take_out_drafts(&mut versions, with_drafts, &mut problems);
            if !versions.is_empty() {
                let facts = translations::reconcile(&mut versions, &mut problems);
                incidents.push((facts, versions));
            }
        }
        incidents.sort_by_key(|(facts, _)| Reverse(facts.date()));

        let mut names = Vec::new();
        for (_, versions) in &incidents {
            names.extend(versions.iter().map(|source| source.name.as_str()));
        }
        names.extend(content.attachments.iter().map(|file| file.name.as_str()));
        let mut paths = addresses::assign(&names).into_iter();
        for (facts, versions) in incidents {
            catalog.add(facts, versions, &mut paths);
        }

        spellings::unify(&mut catalog);
        catalog.periods = Periods::new(&catalog);
        catalog.owners = owners::gather(&catalog);
        catalog.languages = catalog.interface_languages(&site.config.languages);
        let attachments: Vec<_> = content.attachments.iter().zip(paths).collect();
        let attached = attachments.iter().map(|(_, path)| path);
        catalog.redirects = aliases::resolve(&catalog, attached, site, base_url, &mut problems);
        links::resolve(&mut catalog, &attachments, site, with_drafts, &mut problems);
        consistency::check(&catalog, &site.config, &mut problems);
        notes::add(&catalog, &site.config, &mut problems);
        (catalog, problems)
    }

    /// Also gathers the problems of an incident's files, since few of a draft's count.
    fn take_out_drafts(
        &mut self,
        versions: &mut Vec<Source>,
        with_drafts: bool,
        problems: &mut Vec<Diagnostic>,
    ) {
        translations::hide_with_original(versions);
        versions.retain_mut(|source| {
            let mut found = std::mem::take(&mut source.writeup.problems);
            let reason = source
                .writeup
                .version
                .hidden_by
                .as_ref()
                .filter(|_| !with_drafts);
            if let Some(reason) = reason {
                found.retain(|found| found.problem.counts_in_drafts());
                self.left_out
                    .entry(reason.clone())
                    .or_default()
                    .push(source.name.clone());
            }
            problems.append(&mut found);
            reason.is_none()
        });
    }

    fn add(
        &mut self,
        facts: Facts,
        versions: Vec<Source>,
        paths: &mut impl Iterator<Item = OutputPath>,
    ) {
        let incident = IncidentId(self.incidents.len());
        let mut pages = Vec::new();
        for (source, path) in versions.into_iter().zip(paths) {
            let id = PageId(self.pages.len());
            pages.push(id);
            self.pages.push(Page {
                id,
                incident,
                source: source.name,
                path,
                version: source.writeup.version,
                body: source.body,
                link_urls: Vec::new(),
            });
        }

        let earlier = Vec::new();
        let later = Vec::new();
        self.incidents.push(Incident {
            id: incident,
            facts,
            pages,
            earlier,
            later,
        });
    }

    /// Those of the settings, or else those of the pages, the commonest first.
    fn interface_languages(&self, configured: &[Language]) -> Vec<Language> {
        if !configured.is_empty() {
            return configured.to_vec();
        }

        let mut counts: BTreeMap<Language, usize> = BTreeMap::new();
        for page in &self.pages {
            *counts.entry(page.version.language).or_default() += 1;
        }
        let mut used: Vec<Language> = counts.keys().copied().collect();
        used.sort_by_key(|language| Reverse(counts[language]));
        if used.is_empty() {
            vec![Language::English]
        } else {
            used
        }
    }

    pub fn incident_ids(&self) -> impl Iterator<Item = IncidentId> + Clone + use<> {
        (0..self.incidents.len()).map(IncidentId)
    }

    pub fn facts(&self, incident: IncidentId) -> &Facts {
        &self[incident].facts
    }

    /// Allows a day, since the author's clock may be ahead of the site's.
    pub fn is_in_future(&self, moment: Moment) -> bool {
        moment.date() > self.today.saturating_add(1.day())
    }

    /// The day by which charts and reviews count an incident. `None` too if its year is mistyped.
    pub fn plausible_date(&self, facts: &Facts) -> Option<Moment> {
        let began = facts.date()?;
        let is_plausible = !self.is_in_future(began) && began.date().year() >= EARLIEST_YEAR;
        is_plausible.then_some(began)
    }

    pub fn original(&self, incident: IncidentId) -> &Page {
        &self[self[incident].pages[0]]
    }

    pub fn versions(&self, incident: IncidentId) -> impl Iterator<Item = &Page> {
        self[incident].pages.iter().map(|&page| &self[page])
    }

    /// The version of an incident that a reader of `language` is shown.
    pub fn shown(&self, incident: IncidentId, language: Language) -> &Page {
        let in_language = self
            .versions(incident)
            .find(|page| page.version.language == language);
        in_language.unwrap_or_else(|| self.original(incident))
    }
}

impl Index<PageId> for Catalog {
    type Output = Page;

    fn index(&self, id: PageId) -> &Page {
        &self.pages[id.0]
    }
}

impl Index<IncidentId> for Catalog {
    type Output = Incident;

    fn index(&self, id: IncidentId) -> &Incident {
        &self.incidents[id.0]
    }
}

/// A problem in the file whose path below `content/` is `source`.
fn problem_in(source: &str, problem: Problem, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(problem, format!("{CONTENT_FOLDER}/{source}"), message)
}
