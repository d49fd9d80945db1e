//! The pages of the site, and its feeds, exports and assets.
//!
//! Each module turns the catalog into one of the [`views`], and [`render`] makes a file of that.

mod action_exports;
mod actions;
mod alerts;
mod assets;
mod attachments;
mod charts;
mod export_files;
pub mod exports;
mod feeds;
mod incident;
mod insights;
mod languages;
mod lists;
pub mod loader;
mod opensearch;
mod overview;
mod own_fields;
mod presenter;
mod redirects;
mod render;
mod reviews;
mod search;
mod theme;
mod views;

pub use assets::Assets;
pub use theme::Theme;

use crate::base::artifact::Artifact;
use crate::base::cache::Cache;
use crate::catalog::{Catalog, Overview, Route, Shelves};
use crate::related::Related;
use crate::sources::Site;
use crate::sources::config::WebUrl;
use crate::text::language::Language;
use export_files::Json;
use languages::{Differences, Languages};
use presenter::Presenter;
use rayon::prelude::*;
use render::Renderer;

/// What the earlier stages give.
#[derive(Clone, Copy)]
pub struct Inputs<'a> {
    pub site: &'a Site,
    pub theme: &'a Theme,
    pub catalog: &'a Catalog,
    /// For each incident of the catalog.
    pub related: &'a [Vec<Related<'a>>],
    pub cache: &'a Cache,
    pub base_url: Option<&'a WebUrl>,
    pub offline: bool,
    pub index_version: &'a str,
}

impl Inputs<'_> {
    /// With a slash at the end.
    fn base_url(&self) -> Option<String> {
        self.base_url
            .map(|url| format!("{}/", url.as_str().trim_end_matches('/')))
    }
}

pub fn artifacts(inputs: Inputs) -> Vec<Artifact> {
    let catalog = inputs.catalog;
    let shelves = Shelves::new(catalog);
    let presenters = Language::ALL.map(|language| Presenter::new(inputs, &shelves, language));
    let renderers = presenters.each_ref().map(Renderer::new);
    let languages = Languages::new(&presenters);

    let incidents = catalog.pages.par_iter().map(|page| {
        let language = page.version.language as usize;
        incident::artifact(
            page,
            &presenters[language],
            &renderers[language],
            &languages,
        )
    });
    let routes = Route::all(catalog, &shelves)
        .into_par_iter()
        .filter_map(|route| {
            let language = route.language().unwrap_or(catalog.languages[0]) as usize;
            artifact_at(
                route,
                &presenters[language],
                &renderers[language],
                &languages,
            )
        });

    let mut artifacts: Vec<Artifact> = incidents.chain(routes).collect();
    for redirect in &catalog.redirects {
        let page = &catalog[redirect.to];
        let renderer = &renderers[page.version.language as usize];
        artifacts.push(redirects::artifact(redirect, page, renderer));
    }

    let unused_scripts = unused_scripts(catalog, &languages);
    artifacts.extend(
        inputs
            .theme
            .assets
            .artifacts(inputs.offline, unused_scripts),
    );
    artifacts.extend(languages.artifacts());
    for (path, file) in &catalog.attachments {
        artifacts.push(attachments::attachment(path, file));
    }
    artifacts
}

fn unused_scripts(catalog: &Catalog, languages: &Languages) -> Vec<&'static str> {
    let mut unused = Vec::new();
    if !languages.is_multilingual() {
        unused.push(assets::LANGUAGE_SCRIPT);
    }
    if catalog.redirects.is_empty() {
        unused.push(assets::REDIRECT_SCRIPT);
    }

    let incidents = catalog.incidents.iter();
    let mut times = incidents.flat_map(|incident| incident.facts.times.known());
    if !times.any(|(_, time)| time.has_time) {
        unused.push(assets::TIMES_SCRIPT);
    }
    unused
}

fn artifact_at<'a>(
    route: Route<'a>,
    presenter: &Presenter<'a, '_>,
    renderer: &Renderer<'a>,
    languages: &Languages<'_, 'a, '_>,
) -> Option<Artifact<'a>> {
    let mut target = presenter.target(route);
    let place = &mut target.place;
    place.untranslated = languages.lacking(&place.versions);
    place.language_settings = match route {
        // Its own script does this, which saves the first search a request.
        Route::Overview(Overview::Search, _) => None,
        Route::NotFound => languages.settings_with(presenter, |_| Differences::default()),
        _ => languages.settings_of_copy(presenter),
    };

    let inputs = &presenter.inputs;
    let host = &inputs.site.config.host;
    Some(match route {
        Route::Overview(page, _) => {
            let template = page.file();
            match page {
                Overview::Home => renderer.page(target, template, overview::home(presenter)),
                Overview::Browse => renderer.page(target, template, overview::browse(presenter)),
                Overview::Actions => renderer.page(target, template, actions::view(presenter)),
                Overview::Alerts => renderer.page(target, template, alerts::view(presenter)),
                Overview::Insights => renderer.page(target, template, insights::view(presenter)),
                Overview::Search => renderer.page(target, template, search::view(presenter)),
                Overview::Exceptions => {
                    renderer.page(target, template, overview::exceptions(presenter))
                }
            }
        }
        Route::List { shelf, page, .. } => {
            renderer.page(target, "list.html", lists::view(shelf, page, presenter))
        }
        Route::Review(period, _) => {
            renderer.page(target, "review.html", reviews::view(period, presenter))
        }
        Route::ReviewLists(period, _) => {
            let view = reviews::lists(period, presenter);
            renderer.page(target, "review-lists.html", view)
        }
        Route::Feed(_) | Route::Sitemap | Route::OpenSearch if inputs.base_url.is_none() => {
            return None;
        }
        Route::Feed(_) => renderer.page(target, "atom.xml", feeds::atom(presenter)),
        Route::Sitemap => renderer.page(target, "sitemap.xml", feeds::sitemap(presenter)),
        Route::OpenSearch => {
            let own_files = &inputs.site.static_files.own;
            if own_files.contains_key(target.path.as_str()) {
                return None;
            }
            renderer.page(target, "opensearch.xml", opensearch::view(presenter))
        }
        Route::NotFound => renderer.page(target, "404.html", overview::not_found(inputs)),
        Route::Json => export_files::artifact(target.path, Json(exports::records(inputs)), host),
        Route::Csv => export_files::artifact(target.path, exports::table(inputs), host),
        Route::Owner(owner, _) => {
            let view = actions::of_owner(&presenter.catalog.owners[owner], presenter);
            renderer.page(target, "owner.html", view)
        }
        Route::ActionsJson => {
            export_files::artifact(target.path, Json(action_exports::records(inputs)), host)
        }
        Route::ActionsCsv => {
            export_files::artifact(target.path, action_exports::table(inputs), host)
        }
    })
}
