//! The addresses of links and images, and the incidents that `recurrence_of` names.

use super::targets::{Target, Targets};
use super::{Catalog, IncidentId, Page, PageId, Route, Shelves, attachments, problem_in};
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::paths::{self, OutputPath, folder_of};
use crate::privacy::local_paths;
use crate::sources::{Attachment, Site, SourceFile, masked_name};
use crate::writeup::Link;
use percent_encoding::percent_decode_str;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::sync::{Arc, OnceLock};
use unicode_normalization::UnicodeNormalization;

/// A file that a page may link to, and the path that it then gets.
type Linkable<'a> = (&'a SourceFile, OutputPath);

pub fn resolve(
    catalog: &mut Catalog,
    files: &[Linkable],
    site: &Site,
    with_drafts: bool,
    problems: &mut Vec<Diagnostic>,
) {
    let resolver = Resolver {
        catalog,
        files,
        site,
        with_drafts,
        targets: Targets::new(catalog, files.iter().map(|(file, _)| file.name.as_str())),
        renamed: Targets::of_aliases(catalog),
        routes: OnceLock::new(),
    };
    let resolved: Vec<Resolved> = catalog
        .pages
        .par_iter()
        .map(|page| resolver.page(page))
        .collect();

    let allowed: Arc<[String]> = site.config.secrets.allow.as_slice().into();
    for (index, resolved) in resolved.into_iter().enumerate() {
        let page = &mut catalog.pages[index];
        page.link_urls = resolved.urls;
        problems.extend(resolved.problems);

        let incident = page.incident;
        for earlier in resolved.earlier {
            record_recurrence(catalog, earlier, incident);
        }
        for used in resolved.attachments {
            let (file, path) = &files[used];
            let attachment = Attachment {
                file: (*file).clone(),
                allowed: allowed.clone(),
            };
            catalog.attachments.insert(path.clone(), attachment);
        }
    }
}

fn record_recurrence(catalog: &mut Catalog, earlier: IncidentId, later: IncidentId) {
    if !catalog[later].earlier.contains(&earlier) {
        catalog.incidents[later.0].earlier.push(earlier);
        catalog.incidents[earlier.0].later.push(later);
    }
}

struct Resolver<'a> {
    catalog: &'a Catalog,
    files: &'a [Linkable<'a>],
    site: &'a Site,
    with_drafts: bool,
    targets: Targets<'a>,
    /// Asked last, so that an old name never hides a file that is there.
    renamed: Targets<'a>,
    /// The paths of the site's own pages. Most sites link to none.
    routes: OnceLock<FxHashSet<OutputPath>>,
}

/// What one page points to.
#[derive(Default)]
struct Resolved {
    urls: Vec<Option<String>>,
    attachments: Vec<usize>,
    earlier: Vec<IncidentId>,
    problems: Vec<Diagnostic>,
}

struct Broken {
    message: String,
    /// The address that the link keeps all the same.
    kept_url: Option<String>,
}

impl Resolver<'_> {
    fn page(&self, page: &Page) -> Resolved {
        let mut resolved = Resolved::default();
        for link in &page.version.links {
            match self.link(page, link, &mut resolved.attachments) {
                Ok(url) => resolved.urls.push(Some(url)),
                Err(Broken { message, kept_url }) => {
                    let broken = problem_in(&page.source, Problem::BrokenLink, message);
                    resolved.problems.push(broken.at(link.span.clone()));
                    resolved.urls.push(kept_url);
                }
            }
        }

        for written in &page.version.recurrence_of {
            match self.earlier_incident(page, written) {
                Some(earlier) => resolved.earlier.push(earlier),
                None => {
                    let message = format!("`{written}` is not another published write-up");
                    let dangling = problem_in(&page.source, Problem::BrokenLink, message);
                    let place = page.version.places.of("recurrence_of");
                    resolved
                        .problems
                        .push(dangling.at(place).hint("give its path below content/"));
                }
            }
        }
        resolved
    }

    fn earlier_incident(&self, page: &Page, written: &str) -> Option<IncidentId> {
        let name: String = written.trim_start_matches("content/").nfc().collect();
        let target = [&self.targets, &self.renamed].iter().find_map(|targets| {
            let from_top = targets.find(&page.source, &format!("/{name}"));
            from_top.or_else(|| targets.find(&page.source, &name))
        });
        let Target::Page(id) = target? else {
            return None;
        };
        let earlier = self.catalog[id].incident;
        (earlier != page.incident).then_some(earlier)
    }

    /// The link's address. Notes in `attachments` a file that it makes part of the site.
    fn link(
        &self,
        page: &Page,
        link: &Link,
        attachments: &mut Vec<usize>,
    ) -> Result<String, Broken> {
        let (address, fragment) = link.target.split_once('#').unwrap_or((&link.target, ""));
        let path = address.split('?').next().unwrap_or(address);
        if path.is_empty() {
            return with_anchor(String::new(), page, fragment);
        }

        // As a name, it may be masked where it was not as a part of the text.
        let (name, secret) = masked_name(&decoded(path), &self.site.config.secrets.allow);
        let root = page.path.root();
        match self.targets.find(&page.source, &name) {
            Some(Target::Page(id)) => self.link_to_page(root, id, fragment),
            Some(Target::Hidden) => Err(unpublished(&name, "a draft")),
            Some(Target::Attachment(index)) => {
                let (file, path) = &self.files[index];
                if let Some(what) = self.why_private(file) {
                    return Err(unpublished(&name, what));
                }
                attachments.push(index);
                Ok(root + &path.url() + &link.target[address.len()..])
            }
            None if let Some(file) = self.site_file(&name) => {
                Ok(root + &paths::encode(&file) + &link.target[path.len()..])
            }
            None if let Some(Target::Page(id)) = self.renamed.find(&page.source, &name) => {
                self.link_to_page(root, id, fragment)
            }
            None => {
                let what = if link.is_media {
                    "image"
                } else {
                    "link's target"
                };
                // Another site on the same host may have it.
                let is_private = secret.is_some() || is_local(page, &name);
                Err(Broken {
                    message: format!("the {what} `{name}` is not in content/"),
                    kept_url: (!is_private).then(|| link.target.clone()),
                })
            }
        }
    }

    fn link_to_page(&self, root: String, id: PageId, fragment: &str) -> Result<String, Broken> {
        let target = &self.catalog[id];
        with_anchor(root + &target.path.url(), target, fragment)
    }

    /// In words that follow "it is".
    fn why_private(&self, file: &SourceFile) -> Option<&'static str> {
        if self.with_drafts {
            return None;
        }
        let original =
            attachments::original_of(&file.name).and_then(|name| self.targets.named(name));
        match original {
            Some(Target::Hidden) => Some("a copy of a draft"),
            _ => attachments::why_private(file, self.site),
        }
    }

    /// The path of a static file or one of the site's own pages: `/search.html`, `../static/a.png`.
    fn site_file(&self, name: &str) -> Option<String> {
        let in_static = name.trim_start_matches("../").strip_prefix("static/");
        let mut file = in_static.or(name.strip_prefix('/'))?.to_owned();
        if file.is_empty() || file.ends_with('/') {
            file.push_str("index.html");
        }

        let routes = self.routes.get_or_init(|| {
            let routes = Route::all(self.catalog, &Shelves::new(self.catalog));
            routes
                .into_iter()
                .map(|route| route.path(self.catalog))
                .collect()
        });
        let path = OutputPath::new(&file);
        let is_route = path.as_str() == file && routes.contains(&path);
        (is_route || self.site.static_files.own.contains_key(&file)).then_some(file)
    }
}

/// `url` is empty for a link within the page.
fn with_anchor(url: String, target: &Page, fragment: &str) -> Result<String, Broken> {
    let fragment = decoded(fragment);
    if fragment.is_empty() {
        return Ok(if url.is_empty() { "#".into() } else { url });
    }

    // Anchors are made in lower case, but an author's own id may be in any.
    let lower = fragment.to_lowercase();
    let anchor = [&fragment, &lower]
        .into_iter()
        .find(|anchor| target.version.anchors.contains(anchor));
    let url = format!("{url}#{}", paths::encode(anchor.unwrap_or(&fragment)));
    // Browsers know `#top` without an anchor.
    if anchor.is_some() || lower == "top" {
        return Ok(url);
    }
    let message = format!("{} has no anchor `#{fragment}`", target.source);
    Err(Broken {
        message,
        kept_url: Some(url),
    })
}

fn unpublished(name: &str, what: &str) -> Broken {
    Broken {
        message: format!("`{name}` is {what}, and is not published"),
        kept_url: None,
    }
}

/// Whether a name that leads nowhere is a path on its author's machine.
fn is_local(page: &Page, name: &str) -> bool {
    local_paths::is_local(name)
        || name.contains([':', '\\'])
        || name.starts_with('~')
        || paths::joined(folder_of(&page.source), name).is_none()
}

pub(super) fn decoded(text: &str) -> String {
    let decoded = percent_decode_str(text).decode_utf8_lossy();
    if decoded.is_ascii() {
        decoded.into_owned()
    } else {
        decoded.nfc().collect()
    }
}
