//! The page of one write-up.

use super::alerts;
use super::languages::{Differences, Languages};
use super::own_fields;
use super::presenter::{Presenter, Target};
use super::render::{Renderer, context_of};
use super::views::{
    ChainView, DetailsView, EarlierView, IncidentView, Json, RelatedView, StepView, TextView,
    WholePageView,
};
use crate::base::artifact::{Artifact, Failure};
use crate::base::cache::{Cache, Stored};
use crate::base::paths;
use crate::catalog::{IncidentId, Page, Shelf};
use crate::index::Subject;
use crate::related::Related;
use crate::text::edits::Edited;
use crate::writeup::{Body, Facts};
use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};

const MAX_OUTLINE_LEVEL: u8 = 3;
const MAX_SHARED_FRAMES: usize = 2;

/// The view of a page whose text is still in the cache.
#[derive(Hash)]
struct Unloaded<'a> {
    details: DetailsView<'a>,
    body: CachedBody<'a>,
    link_urls: &'a [Option<String>],
}

/// A body's key is the hash of all that it is made from.
struct CachedBody<'a> {
    stored: &'a Stored,
    cache: &'a Cache,
}

impl Hash for CachedBody<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.stored.key.hash(hasher);
    }
}

pub fn artifact<'a>(
    page: &'a Page,
    presenter: &Presenter<'a, '_>,
    renderer: &Renderer<'a>,
    languages: &Languages<'_, 'a, '_>,
) -> Artifact<'a> {
    let mut versions = Vec::new();
    for other in presenter.catalog.versions(page.incident) {
        versions.push(presenter.version(other.version.language, &other.path));
    }

    let view = Unloaded {
        details: details(page, presenter),
        body: CachedBody {
            stored: &page.body,
            cache: presenter.inputs.cache,
        },
        link_urls: &page.link_urls,
    };

    let mut target = Target::new(page.path.clone(), versions);
    target.place.untranslated = languages.lacking(&target.place.versions);
    target.place.language_settings = languages.settings_with(presenter, |other| {
        Differences::between(&view.details, &details(page, other))
    });
    renderer.page_from(target, "incident.html", view, load)
}

fn load(view: &Unloaded) -> Result<tera::Context, Failure> {
    let mut body: Body = view.body.cache.fetch(view.body.stored)?;
    body.outline
        .retain(|heading| heading.level <= MAX_OUTLINE_LEVEL && !heading.text.trim().is_empty());

    let mut content = Edited::new(&body.html);
    for (slot, url) in body.links.iter().zip(view.link_urls) {
        if let Some(url) = url {
            content.replace(slot.at..slot.at, &slot.attribute(url));
        }
    }

    let text = TextView {
        content: content.finish(),
        title_anchor: body.title_anchor,
        outline: body.outline,
    };
    Ok(context_of(&IncidentView {
        page: WholePageView {
            details: &view.details,
            text,
        },
    }))
}

fn details<'a>(page: &'a Page, presenter: &Presenter<'a, '_>) -> DetailsView<'a> {
    let incident = &presenter.catalog[page.incident];
    let wording = &page.version.wording;
    let edit_pattern = presenter.inputs.site.config.edit_url.as_ref();
    let listed_actions = wording.actions.iter().filter(|action| !action.in_text);
    let original = presenter.catalog.original(page.incident);
    let related = &presenter.inputs.related[page.incident.0];

    DetailsView {
        summary: presenter.own_page(page),
        source: &page.source,
        edit_url: edit_pattern.map(|pattern| edit_url(pattern.as_str(), &page.source)),
        original: (original.id != page.id).then(|| presenter.page(original)),
        timeline: timeline(&incident.facts, presenter),
        duration: incident
            .facts
            .duration()
            .map(|seconds| presenter.locale.duration(seconds)),
        fix_links: &wording.fix_links,
        actions: listed_actions
            .map(|action| presenter.action(action, page))
            .collect(),
        tags: wording
            .tags
            .iter()
            .map(|tag| presenter.link(Shelf::Tag(tag)))
            .collect(),
        alerts: incident
            .facts
            .alerts
            .iter()
            .map(|name| alerts::link(name, presenter))
            .collect(),
        authors: &wording.authors,
        fields: own_fields::views(&incident.facts, presenter),
        earlier: incident
            .earlier
            .iter()
            .map(|&id| earlier(id, presenter))
            .collect(),
        later: presenter.incidents(&incident.later),
        chain: chain(page.incident, presenter),
        related: related
            .iter()
            .map(|related| with_reasons(related, presenter))
            .collect(),
        extra: Json(&page.version.extra),
    }
}

fn edit_url(pattern: &str, source: &str) -> String {
    let path = paths::encode(source);
    if pattern.contains("{path}") {
        pattern.replace("{path}", &path)
    } else {
        format!("{}/{path}", pattern.trim_end_matches('/'))
    }
}

fn timeline(facts: &Facts, presenter: &Presenter) -> Vec<StepView> {
    let known = facts.times.known();
    let [(_, first), .., (_, last)] = known[..] else {
        return Vec::new();
    };
    let whole_seconds = (last.unix_seconds - first.unix_seconds).max(1);

    let mut steps = Vec::new();
    for (milestone, moment) in known {
        let seconds = moment.unix_seconds - first.unix_seconds;
        let is_measured = !steps.is_empty() && first.has_time && moment.has_time && seconds >= 0;
        let per_mille = (seconds as f64 / whole_seconds as f64 * 1000.0).round();
        steps.push(StepView {
            key: milestone.key(),
            moment: presenter.moment(moment),
            after: is_measured.then(|| presenter.locale.duration(seconds)),
            at: (per_mille / 10.0).clamp(0.0, 100.0).into(),
        });
    }
    steps
}

fn chain<'a>(incident: IncidentId, presenter: &Presenter<'a, '_>) -> ChainView<'a> {
    let chain = presenter.catalog.chain(incident);
    ChainView {
        earlier: chain
            .earlier
            .iter()
            .map(|&id| earlier(id, presenter))
            .collect(),
        later: presenter.incidents(&chain.later),
    }
}

fn earlier<'a>(incident: IncidentId, presenter: &Presenter<'a, '_>) -> EarlierView<'a> {
    let page = presenter.shown(incident);
    let open_actions = page.version.wording.open_actions();
    EarlierView {
        page: presenter.page(page),
        open_actions: open_actions
            .map(|action| presenter.action(action, page))
            .collect(),
    }
}

fn with_reasons<'a>(related: &Related<'a>, presenter: &Presenter<'a, '_>) -> RelatedView<'a> {
    let mut frames = Vec::new();
    let mut fields = Vec::new();
    let mut words = Vec::new();
    for subject in &related.reasons {
        match subject {
            Subject::Frame(function) => frames.push(function.as_str()),
            Subject::Word(word) => words.push(word.as_str()),
            Subject::Concept(names) => words.push(&names[presenter.language as usize]),
            Subject::Facet(facet) => {
                fields.extend(Shelf::of_facet(facet).map(|shelf| presenter.label(shelf)));
            }
        }
    }
    frames.truncate(MAX_SHARED_FRAMES);

    // A component may be a tag and a word of the text too.
    let mut said = BTreeSet::new();
    fields.retain(|field| said.insert(field.to_lowercase()));
    words.retain(|word| said.insert(word.to_lowercase()));
    RelatedView {
        page: presenter.incident(related.incident),
        frames,
        fields,
        words,
    }
}
