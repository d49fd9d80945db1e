//! The Atom feeds and the sitemap.

use super::presenter::Presenter;
use super::views::{FeedEntryView, FeedView, SitemapView};
use crate::catalog::{Overview, Route};

const MAX_FEED_ENTRIES: usize = 50;
/// The most that the sitemap protocol allows in a file.
const MAX_SITEMAP_URLS: usize = 50_000;

/// An entry was updated at its last milestone, so that a rebuild does not change it.
pub fn atom<'a>(presenter: &Presenter<'a, '_>) -> FeedView<'a> {
    let lasting_paths = presenter.catalog.lasting_paths();
    let mut entries = Vec::new();
    let mut latest = None;
    for incident in presenter.catalog.incidents.iter().take(MAX_FEED_ENTRIES) {
        // The undated ones come last.
        let Some(began) = incident.facts.date() else {
            break;
        };

        let times = incident
            .facts
            .times
            .known()
            .into_iter()
            .map(|(_, time)| time);
        let updated = times.fold(began, Ord::max);
        latest = latest.max(Some(updated));
        entries.push(FeedEntryView {
            id: lasting_paths[incident.id.0].url(),
            page: presenter.incident(incident.id),
            published: began.rfc3339(),
            updated: updated.rfc3339(),
        });
    }

    let updated = match latest {
        Some(latest) => latest.rfc3339(),
        None => jiff::Timestamp::UNIX_EPOCH.to_string(),
    };
    FeedView { updated, entries }
}

/// The lists come last, as the first to go when there is no room.
pub fn sitemap(presenter: &Presenter) -> SitemapView {
    let catalog = presenter.catalog;
    let mut urls = Vec::new();
    let mut lists = Vec::new();
    for route in Route::all(catalog, presenter.shelves) {
        match route {
            Route::Overview(Overview::Search, _) => {}
            Route::Overview(Overview::Alerts, _) if !catalog.has_alerts() => {}
            Route::Overview(..) => urls.push(route.path(catalog).url()),
            Route::List { .. } | Route::Review(..) | Route::Owner(..) => {
                lists.push(route.path(catalog).url())
            }
            _ => {}
        }
    }

    urls.extend(catalog.pages.iter().map(|page| page.path.url()));
    urls.append(&mut lists);
    urls.truncate(MAX_SITEMAP_URLS);
    SitemapView { urls }
}
