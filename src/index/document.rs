//! A page as the index sees it. This is the only part of the index that reads the catalog.

use super::own_fields;
use crate::base::cache::Stored;
use crate::catalog::{Catalog, Page, PageId};
use crate::sources::Site;
use crate::sources::config::{Vocabulary, lineage};
use crate::text::language::Language;
use crate::text::moment::Moment;
use crate::writeup::{Facts, Finding};
use rayon::prelude::*;
use std::hash::{Hash, Hasher};
use xxhash_rust::xxh3::Xxh3Default;
use zenrei_search::format::{Card, Details, Field, PerFinding};
use zenrei_search::{Facet, FacetValue};

const FINDINGS: PerFinding<Finding> = PerFinding {
    symptom: Finding::Symptom,
    cause: Finding::Cause,
    fix: Finding::Fix,
    workaround: Finding::Workaround,
};

pub struct Document<'a> {
    pub id: PageId,
    /// What is indexed before the body.
    pub fields: Vec<FieldText>,
    pub facets: Vec<FacetValue>,
    pub alerts: Vec<String>,
    pub card: Card,
    pub body: &'a Stored,
    pub language: Language,
    /// For a translation, the page that it translates.
    pub original: Option<PageId>,
}

#[derive(Hash)]
pub struct FieldText {
    pub field: Field,
    pub text: String,
}

impl Document<'_> {
    /// Covers all that the page's terms and passages are made from.
    pub fn key(&self) -> u64 {
        let mut hasher = Xxh3Default::new();
        (
            &self.fields,
            &self.facets,
            &self.alerts,
            &self.card,
            self.body.key,
        )
            .hash(&mut hasher);
        hasher.finish()
    }

    /// Whether it says what the symptom, the cause or the fix was, unlike background reading.
    pub fn has_findings(&self) -> bool {
        let summaries = self.card.summaries.named();
        summaries.iter().any(|(_, summary)| !summary.is_empty())
    }
}

/// A document for each page of the catalog, in its order.
pub fn all<'a>(catalog: &'a Catalog, site: &Site) -> Vec<Document<'a>> {
    let pages = catalog.pages.par_iter();
    pages.map(|page| document(page, catalog, site)).collect()
}

fn document<'a>(page: &'a Page, catalog: &Catalog, site: &Site) -> Document<'a> {
    let facts = catalog.facts(page.incident);
    let original = catalog.original(page.incident).id;
    let card = card(page, catalog, site);

    Document {
        id: page.id,
        fields: fields(page, facts, &card, site),
        facets: facets(page, facts),
        alerts: facts.alerts.clone(),
        card,
        body: &page.body,
        language: page.version.language,
        original: (original != page.id).then_some(original),
    }
}

fn card(page: &Page, catalog: &Catalog, site: &Site) -> Card {
    let facts = catalog.facts(page.incident);
    let summaries = FINDINGS.map(|&finding| page.version.wording.summaries[finding].as_ref());
    let details = Details {
        source: page.source.clone(),
        url: page.path.url(),
        language: page.version.language.tag().into(),
        date: facts.date().map(Moment::iso_date),
        severity: facts.severity.clone(),
        status: facts.status.map(|status| status.name().into()),
        fix_kind: facts.kinds[Vocabulary::Fix].clone(),
        components: facts.components.clone(),
        borrowed_from: summaries.map(|&summary| Some(summary?.language?.tag().into())),
        excerpt_urls: FINDINGS.map(|&finding| catalog.excerpt_url(page, finding)),
    };

    Card {
        title: title_in_results(page, site),
        summaries: summaries.map(|summary| match summary {
            Some(summary) => summary.text.clone(),
            None => String::new(),
        }),
        details,
    }
}

/// A stale translation's snippet may quote an outdated fix. With the warning in its title, no
/// reader of the index can show the one without the other.
fn title_in_results(page: &Page, site: &Site) -> String {
    let title = &page.version.title;
    if !page.version.is_stale {
        return title.clone();
    }
    let warning = site.labels.of(page.version.language).get("page", "stale");
    format!("[{warning}] {title}")
}

/// All that the page shows outside its body, in the page's language.
fn fields(page: &Page, facts: &Facts, card: &Card, site: &Site) -> Vec<FieldText> {
    let wording = &page.version.wording;
    let language = page.version.language;

    let mut fields = Fields::default();
    fields.add(Field::Title, &page.version.title);
    fields.add(symptom_field(page), &card.summaries.symptom);
    fields.add(Field::Cause, &card.summaries.cause);
    fields.add(Field::Fix, &card.summaries.fix);
    fields.add(Field::Fix, &card.summaries.workaround);

    for vocabulary in Vocabulary::ALL {
        if let Some(kind) = &facts.kinds[vocabulary] {
            let label = site.labels.of(language).get(vocabulary.name(), kind);
            fields.add(field_of(vocabulary), label);
        }
    }

    for component in &facts.components {
        fields.add(Field::Component, component);
        let label = site.config.component_label(component, language);
        if label != component {
            fields.add(Field::Component, label);
        }
    }
    for tag in &wording.tags {
        fields.add(Field::Component, tag);
    }

    // The actions of a list or a table are in the body already.
    for action in wording.actions.iter().filter(|action| !action.in_text) {
        fields.add(Field::Body, &action.task);
        for owner in &action.owners {
            fields.add(Field::Body, owner);
        }
    }
    for author in &wording.authors {
        fields.add(Field::Body, author);
    }
    if let Some(severity) = &facts.severity {
        fields.add(Field::Body, severity);
    }
    for link in &wording.fix_links {
        fields.add(Field::Body, link.as_str());
    }
    for text in own_fields::texts(facts, &site.config.fields, language) {
        fields.add(Field::Body, &text);
    }
    fields.0
}

fn symptom_field(page: &Page) -> Field {
    match &page.version.wording.summaries.symptom {
        Some(summary) if summary.section.is_some() => Field::InferredSymptom,
        _ => Field::Symptom,
    }
}

#[derive(Default)]
struct Fields(Vec<FieldText>);

impl Fields {
    fn add(&mut self, field: Field, text: &str) {
        if !text.is_empty() {
            let text = text.into();
            self.0.push(FieldText { field, text });
        }
    }
}

fn field_of(vocabulary: Vocabulary) -> Field {
    match vocabulary {
        Vocabulary::Symptom => Field::Symptom,
        Vocabulary::Cause => Field::Cause,
        Vocabulary::Fix => Field::Fix,
    }
}

fn facets(page: &Page, facts: &Facts) -> Vec<FacetValue> {
    let mut facets = own_fields::facets(facts);
    for facet in Facet::ALL {
        for value in values_of(&facet, page, facts) {
            facets.push(FacetValue::new(facet.clone(), &value));
        }
    }
    facets
}

/// The values that a page has of one built-in facet.
fn values_of(facet: &Facet, page: &Page, facts: &Facts) -> Vec<String> {
    match facet {
        Facet::Component => {
            let with_parents = facts.components.iter().flat_map(|name| lineage(name));
            with_parents.map(String::from).collect()
        }
        Facet::Symptom => Vec::from_iter(facts.kinds[Vocabulary::Symptom].clone()),
        Facet::Cause => Vec::from_iter(facts.kinds[Vocabulary::Cause].clone()),
        Facet::Fix => Vec::from_iter(facts.kinds[Vocabulary::Fix].clone()),
        Facet::Severity => Vec::from_iter(facts.severity.clone()),
        Facet::Status => Vec::from_iter(facts.status.map(|status| status.name().into())),
        Facet::Language => vec![page.version.language.tag().into()],
        Facet::Tag => page.version.wording.tags.clone(),
        Facet::Kind => vec![facts.page_kind().name().into()],
        Facet::Date => Vec::from_iter(facts.date().map(date_value)),
        Facet::Own(_) => Vec::new(),
    }
}

fn date_value(began: Moment) -> String {
    if began.has_day {
        began.local().to_string()
    } else {
        began.iso_date()
    }
}
