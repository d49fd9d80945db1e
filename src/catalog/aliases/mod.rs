//! The addresses that write-ups had before. An alias only ever gets a path that nothing else has.

mod reading;
mod taken;

use super::{Catalog, IncidentId, Page, PageId, Route, Shelves, problem_in};
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::paths::OutputPath;
use crate::sources::config::WebUrl;
use crate::sources::{CONTENT_FOLDER, Site};
use crate::writeup::front_matter::Alias;
use crate::writeup::split_language;
use reading::{Former, Likeness, Reader, Unusable};
use rustc_hash::FxHashSet;
use taken::{Holder, Taken};

/// An earlier address, and the page that it leads to.
pub struct Redirect {
    pub from: Former,
    pub to: PageId,
}

struct Refusal {
    /// In words that follow the alias.
    reason: String,
    hint: &'static str,
}

/// `base_url` is the address that this build was given, beside that of the settings.
pub fn resolve<'a>(
    catalog: &Catalog,
    attachments: impl Iterator<Item = &'a OutputPath>,
    site: &Site,
    base_url: Option<&WebUrl>,
    problems: &mut Vec<Diagnostic>,
) -> Vec<Redirect> {
    let aliases = in_order_of_claim(catalog);
    if aliases.is_empty() {
        return Vec::new();
    }

    let sources = catalog.pages.iter().map(|page| &page.source);
    let reader = Reader {
        base_urls: base_url.into_iter().chain(&site.config.base_url).collect(),
        top_folders: sources
            .filter_map(|source| Some(source.split_once('/')?.0))
            .collect(),
    };
    let mut claims = Claims {
        catalog,
        taken: taken_paths(catalog, attachments, site),
        redirects: Vec::new(),
    };

    for (likeness, page, alias) in aliases {
        let claimed = match reader.read(&alias.text, page) {
            Ok(former) => claims.claim(former, page),
            Err(unusable) => Err(unusable.into()),
        };
        if let Err(Refusal { reason, hint }) = claimed
            && likeness == Likeness::Address
        {
            let message = format!("the alias `{}` {reason}", alias.text);
            let problem = problem_in(&page.source, Problem::BrokenLink, message);
            problems.push(problem.at(alias.span.clone()).hint(hint));
        }
    }
    claims.extend_to_translations();
    claims.redirects
}

/// A draft never takes a path from a published page, so a preview redirects as the site will. An
/// original goes before its translations, and a page's own aliases stay in order.
fn in_order_of_claim(catalog: &Catalog) -> Vec<(Likeness, &Page, &Alias)> {
    let mut aliases = Vec::new();
    for page in &catalog.pages {
        for alias in &page.version.aliases {
            let likeness = Likeness::of(&alias.text);
            if likeness != Likeness::Title {
                aliases.push((likeness, page, alias));
            }
        }
    }

    aliases.sort_by_key(|&(likeness, page, _)| {
        let original = catalog.original(page.incident);
        (page.version.is_hidden(), likeness, &original.source)
    });
    aliases
}

fn taken_paths<'a>(
    catalog: &Catalog,
    attachments: impl Iterator<Item = &'a OutputPath>,
    site: &Site,
) -> Taken {
    let mut taken = Taken::default();
    for route in Route::all(catalog, &Shelves::new(catalog)) {
        taken.add(route.path(catalog).as_str(), Holder::OtherFile);
    }
    for path in attachments {
        taken.add(path.as_str(), Holder::OtherFile);
    }
    for name in site.static_files.own.keys() {
        taken.add(name, Holder::OtherFile);
    }
    for page in &catalog.pages {
        taken.add(page.path.as_str(), Holder::Page(page.id));
    }
    taken
}

struct Claims<'a> {
    catalog: &'a Catalog,
    taken: Taken,
    redirects: Vec<Redirect>,
}

impl Claims<'_> {
    fn claim(&mut self, from: Former, page: &Page) -> Result<(), Refusal> {
        let reason = match self.taken.obstacle(from.path.as_str()) {
            None => {
                self.taken.add(from.path.as_str(), Holder::Alias(page.id));
                self.redirects.push(Redirect { from, to: page.id });
                return Ok(());
            }
            // It is spelt in two ways, or a translation has a copy of the front matter.
            Some(_) if self.leads_to(&from.path, page.incident) => return Ok(()),
            Some(Holder::Page(other)) => format!("is the address of {}", self.file_of(other)),
            Some(Holder::Alias(other)) => format!("is also one of {}", self.file_of(other)),
            Some(Holder::OtherFile | Holder::Folder) => {
                format!("is `{}`, which the site needs itself", from.path.as_str())
            }
        };
        Err(Refusal {
            reason,
            hint: "remove it: an address leads to one page, whatever its letter case",
        })
    }

    fn leads_to(&self, path: &OutputPath, incident: IncidentId) -> bool {
        let mut redirects = self.redirects.iter();
        redirects
            .any(|known| known.from.path == *path && self.catalog[known.to].incident == incident)
    }

    fn file_of(&self, page: PageId) -> String {
        format!("{CONTENT_FOLDER}/{}", self.catalog[page].source)
    }

    /// Translations are renamed with their original: if `new.md` was `old.md`, then `new.ja.md`
    /// was `old.ja.md`.
    fn extend_to_translations(&mut self) {
        let catalog = self.catalog;
        let mut implied = Vec::new();
        for Redirect { from, to } in &self.redirects {
            let incident = catalog[*to].incident;
            if !from.was_writeup || catalog.original(incident).id != *to {
                continue;
            }

            let (old_stem, _) = split_language(&from.source);
            for translation in catalog.versions(incident).skip(1) {
                let (stem, _) = split_language(&translation.source);
                let ending = &translation.source[stem.len()..];
                let former = Former::of_source(format!("{old_stem}{ending}"));
                implied.push((former, translation));
            }
        }

        for (former, translation) in implied {
            // Nobody asked for it, so it is no problem if the path is taken.
            self.claim(former, translation).ok();
        }
    }
}

impl From<Unusable> for Refusal {
    fn from(unusable: Unusable) -> Self {
        let (reason, hint) = match unusable {
            Unusable::OutsideSite => (
                "is outside the site",
                "give the old file's path below content/, or the old address on this site",
            ),
            Unusable::UnknownSite => (
                "may be outside the site",
                "give only its path, or set `base_url` in zenrei.toml",
            ),
            Unusable::BadName => (
                "is not a path that every host can serve",
                "no name in it may be very long, start with `.` or `_`, or hold any of <>:\"|*%",
            ),
        };
        Self {
            reason: reason.into(),
            hint,
        }
    }
}

impl Catalog {
    /// For each incident, a path that stands for it whatever is translated or renamed: the first
    /// that its original had, without a language. No two incidents have the same.
    pub fn lasting_paths(&self) -> Vec<OutputPath> {
        let mut first_paths: Vec<&OutputPath> = Vec::new();
        first_paths.extend(self.incident_ids().map(|id| &self.original(id).path));
        for Redirect { from, to } in self.redirects.iter().rev() {
            let incident = self[*to].incident;
            if from.was_writeup && self.original(incident).id == *to {
                first_paths[incident.0] = &from.path;
            }
        }

        // `a.md` and `a.ja.md` are two incidents if both are in Japanese.
        let mut used: FxHashSet<OutputPath> = first_paths.iter().copied().cloned().collect();
        let mut paths = Vec::new();
        for first in first_paths {
            let (stem, _) = split_language(first.as_str());
            let plain = OutputPath::new(&format!("{stem}.html"));
            if used.insert(plain.clone()) {
                paths.push(plain);
            } else {
                paths.push(first.clone());
            }
        }
        paths
    }
}
