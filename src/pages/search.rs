//! The search page, which hands its script all that is particular to the site.
//! `static/js/search/settings.js` is the other side.

use super::presenter::Presenter;
use super::views::SearchView;
use crate::index;
use crate::sources::config::FieldType;
use crate::text::language::Language;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use std::collections::BTreeMap;
use zenrei_search::format::MANIFEST_FILE;
use zenrei_search::{Facet, FacetValue};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Settings<'a> {
    index: String,
    manifest: &'static str,
    version: &'a str,
    search_wasm: &'a str,
    trace_wasm: &'a str,
    offline: bool,
    severities: &'a [String],
    /// The names of the site's own fields that are filters, and of the choices among them.
    fields: Vec<&'a String>,
    choices: Vec<&'a String>,
    languages: Vec<LanguageSettings<'a>>,
}

#[derive(Serialize)]
struct LanguageSettings<'a> {
    tag: Language,
    /// As the index knows it.
    number: u8,
    home: String,
    labels: SearchLabels<'a>,
}

/// Only those that the page can show, since each is downloaded before the first search.
#[derive(Serialize)]
struct SearchLabels<'a> {
    site: BTreeMap<String, String>,
    field: BTreeMap<String, String>,
    search: BTreeMap<String, String>,
    page: BTreeMap<&'static str, &'a str>,
    /// For each filter, as `name=value`, whose label is not its value.
    value: BTreeMap<String, String>,
}

pub fn view(presenter: &Presenter) -> SearchView {
    let inputs = presenter.inputs;
    let all_languages = &presenter.catalog.languages;
    // The page at the root speaks the reader's language, so it has the labels of all.
    let languages = if presenter.language == all_languages[0] {
        &all_languages[..]
    } else {
        &[presenter.language]
    };
    let presenters = languages
        .iter()
        .map(|&language| Presenter::new(inputs, presenter.shelves, language));

    let assets = &inputs.theme.assets.urls;
    let own = &inputs.site.config.fields;
    let settings = Settings {
        index: format!("{}/", index::FOLDER),
        manifest: MANIFEST_FILE,
        version: inputs.index_version,
        search_wasm: &assets["wasm/search.wasm.gz"],
        trace_wasm: &assets["wasm/trace.wasm.gz"],
        offline: inputs.offline,
        severities: &inputs.site.config.severities,
        fields: own.filterable().map(|field| &field.name).collect(),
        choices: own
            .of_type(FieldType::Choice)
            .map(|field| &field.name)
            .collect(),
        languages: presenters
            .map(|presenter| language_settings(&presenter))
            .collect(),
    };
    let module = inputs.theme.assets.made(settings.search_wasm);
    SearchView {
        module: BASE64_STANDARD.encode(module.expect("it is one of the assets")),
        settings: serde_json::to_string(&settings).expect("settings are JSON"),
        manifest: format!(
            "{}/{MANIFEST_FILE}?v={}",
            index::FOLDER,
            inputs.index_version
        ),
    }
}

fn language_settings<'a>(presenter: &Presenter<'a, '_>) -> LanguageSettings<'a> {
    let sections = presenter.locale.0;
    let mut search = sections["search"].clone();
    search.remove("none_complete");
    let mut field = sections["field"].clone();
    field.remove("duration");
    let mut site = sections["site"].clone();
    site.insert("title".into(), presenter.site_title().into());

    LanguageSettings {
        tag: presenter.language,
        number: presenter.language as u8,
        home: presenter.home.clone(),
        labels: SearchLabels {
            site,
            field,
            search,
            page: BTreeMap::from([("excerpt", presenter.locale.get("page", "excerpt"))]),
            value: filter_labels(presenter),
        },
    }
}

fn filter_labels(presenter: &Presenter) -> BTreeMap<String, String> {
    let mut labels = BTreeMap::new();
    for shelf in presenter.shelves.all() {
        if let Some(value) = shelf.facet()
            && let label = presenter.label(shelf)
            && label != value.value
        {
            labels.insert(value.encode(), label);
        }
    }

    for (kind, label) in &presenter.locale.0["kind"] {
        labels.insert(FacetValue::new(Facet::Kind, kind).encode(), label.clone());
    }
    for (status, label) in &presenter.locale.0["status"] {
        labels.insert(
            FacetValue::new(Facet::Status, status).encode(),
            label.clone(),
        );
    }
    for language in Language::ALL {
        let name = presenter
            .inputs
            .site
            .labels
            .of(language)
            .get("site", "language");
        let value = FacetValue::new(Facet::Language, language.tag());
        labels.insert(value.encode(), name.into());
    }
    labels
}
