//! What keeps the reader's language on a page that was built in another: the menu, a script of
//! labels for each language, and what else each page words differently there.
//! `static/js/language.js` is the other side.

use super::presenter::Presenter;
use super::views::{DetailsView, MenuEntryView, MomentView, SharedPage, VersionView};
use crate::base::artifact::Artifact;
use crate::base::hash;
use crate::base::paths::OutputPath;
use crate::text::language::Language;
use serde::Serialize;
use std::collections::BTreeMap;

/// The labels of a language, which only a reader of that language downloads.
pub struct LabelScript {
    path: OutputPath,
    code: String,
}

impl LabelScript {
    pub fn new(presenter: &Presenter) -> Self {
        let mut sections = presenter.locale.0.clone();
        let site = sections.entry("site".into()).or_default();
        site.insert("title".into(), presenter.site_title().into());

        let json = serde_json::to_string(&sections).expect("labels are JSON");
        let literal = serde_json::to_string(&json).expect("text is JSON");
        let code = format!("document.currentScript.dataset.labels = {literal};\n");
        let name = format!("js/labels-{}.js", hash::short(code.as_bytes()));
        Self {
            path: OutputPath::new(&name),
            code,
        }
    }

    pub fn artifact<'a>(&self) -> Artifact<'a> {
        Artifact::ready(self.path.clone(), self.code.clone())
    }
}

#[derive(Serialize)]
struct Settings<'a> {
    home: &'a str,
    title: &'a str,
    /// Whether the page's language is one of the site's.
    offered: bool,
    others: Vec<OtherLanguage<'a>>,
}

#[derive(Serialize)]
struct OtherLanguage<'a> {
    tag: Language,
    home: &'a str,
    script: String,
    #[serde(flatten)]
    differences: Differences,
}

/// What a page would say in another language, where labels alone do not tell.
#[derive(Serialize, Default)]
pub struct Differences {
    /// Dates, durations and the names of lists, by their text on the page.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    words: BTreeMap<String, String>,
    /// The translations of the write-ups that it links to, by their URLs on the page.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pages: BTreeMap<String, Translation>,
}

#[derive(Serialize)]
struct Translation {
    url: String,
    title: String,
    lang: Language,
}

impl Differences {
    /// Between two views of one write-up.
    pub fn between(built: &DetailsView, other: &DetailsView) -> Self {
        let mut differences = Self::default();

        for (from, to) in words_of(built).into_iter().zip(words_of(other)) {
            if from != to {
                differences.words.insert(from, to);
            }
        }

        for (from, to) in built.chain.earlier.iter().zip(&other.chain.earlier) {
            for (from, to) in from.open_actions.iter().zip(&to.open_actions) {
                if let (Some(from), Some(to)) = (&from.due, &to.due)
                    && from.iso == to.iso
                    && from.date != to.date
                {
                    differences.words.insert(from.date.clone(), to.date.clone());
                }
            }
        }

        for (from, to) in linked_pages(built).into_iter().zip(linked_pages(other)) {
            if from.url != to.url {
                let translation = Translation {
                    url: to.url.clone(),
                    title: to.title.to_owned(),
                    lang: to.lang,
                };
                differences.pages.insert(from.url.clone(), translation);
            }
        }
        differences
    }
}

/// As `incident.html` writes them. Every language gives as many, in the same order, since they are
/// made from the facts that an incident's translations share.
fn words_of(details: &DetailsView) -> Vec<String> {
    let page = &details.summary;
    let mut words = Vec::new();

    words.extend(page.date.as_ref().map(with_time));
    words.extend(details.duration.clone());
    for component in &page.components {
        words.push(component.label.clone());
    }
    for finding in [&page.symptom, &page.cause, &page.fix]
        .into_iter()
        .flatten()
    {
        words.extend(finding.kind.as_ref().map(|kind| kind.label.clone()));
    }
    for value in details.fields.iter().flat_map(|field| &field.values) {
        words.push(value.text.clone());
    }
    for step in &details.timeline {
        words.push(with_time(&step.moment));
        words.extend(step.after.clone());
    }
    for action in &details.actions {
        words.extend(action.due.as_ref().map(|due| due.date.clone()));
        words.extend(action.done_on.as_ref().map(|day| day.date.clone()));
    }
    for linked in linked_pages(details) {
        words.extend(linked.date.as_ref().map(|date| date.date.clone()));
    }
    for related in &details.related {
        words.push(related.fields.join(" · "));
    }
    words
}

fn with_time(moment: &MomentView) -> String {
    match &moment.time {
        Some(time) => format!("{} {time}", moment.date),
        None => moment.date.clone(),
    }
}

fn linked_pages<'v, 'a>(details: &'v DetailsView<'a>) -> Vec<&'v SharedPage<'a>> {
    let earlier = details.chain.earlier.iter().map(|earlier| &earlier.page);
    let related = details.related.iter().map(|related| &related.page);
    earlier.chain(&details.chain.later).chain(related).collect()
}

/// The site's languages, if any of its pages may be read in another language than its own.
pub struct Languages<'p, 'a, 's> {
    offered: Vec<(&'p Presenter<'a, 's>, LabelScript)>,
}

impl<'p, 'a, 's> Languages<'p, 'a, 's> {
    /// `presenters` has one for each of [`Language::ALL`].
    pub fn new(presenters: &'p [Presenter<'a, 's>]) -> Self {
        let catalog = presenters[0].catalog;
        let mut written_in = catalog.pages.iter().map(|page| page.version.language);
        let is_multilingual = catalog.languages.len() > 1
            || written_in.any(|language| language != catalog.languages[0]);

        let mut offered = Vec::new();
        if is_multilingual {
            for &language in &catalog.languages {
                let presenter = &presenters[language as usize];
                offered.push((presenter, LabelScript::new(presenter)));
            }
        }
        Self { offered }
    }

    pub fn is_multilingual(&self) -> bool {
        !self.offered.is_empty()
    }

    pub fn artifacts(&self) -> impl Iterator<Item = Artifact<'a>> {
        self.offered.iter().map(|(_, script)| script.artifact())
    }

    /// For a page that exists in every language of the site, and so is never translated.
    pub fn settings_of_copy(&self, built: &Presenter) -> Option<String> {
        (self.offered.len() > 1).then(|| self.settings(built, Vec::new()))
    }

    /// For a page that is translated where it stands.
    pub fn settings_with(
        &self,
        built: &Presenter,
        differences_in: impl Fn(&Presenter<'a, 's>) -> Differences,
    ) -> Option<String> {
        let mut others = Vec::new();
        for (presenter, script) in &self.offered {
            if presenter.language != built.language {
                others.push(OtherLanguage {
                    tag: presenter.language,
                    home: &presenter.home,
                    script: script.path.url(),
                    differences: differences_in(presenter),
                });
            }
        }
        (!others.is_empty()).then(|| self.settings(built, others))
    }

    fn settings(&self, built: &Presenter, others: Vec<OtherLanguage>) -> String {
        let settings = Settings {
            home: &built.home,
            title: built.site_title(),
            offered: built.catalog.languages.contains(&built.language),
            others,
        };
        serde_json::to_string(&settings).expect("settings are JSON")
    }

    /// The site's languages that a page with these `versions` lacks.
    pub fn lacking(&self, versions: &[VersionView]) -> Vec<MenuEntryView<'a>> {
        let mut entries = Vec::new();
        // One language is no choice.
        if self.offered.len() < 2 {
            return entries;
        }

        for (presenter, _) in &self.offered {
            let lang = presenter.language;
            if versions.iter().all(|version| version.lang != lang) {
                entries.push(MenuEntryView {
                    lang,
                    name: presenter.locale.get("site", "language"),
                    url: format!("{}index.html", presenter.home),
                    note: presenter.locale.get("page", "untranslated"),
                });
            }
        }
        entries
    }
}
