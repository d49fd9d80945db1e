//! What `incidents.csv` would hold if the site were built now.

use super::cells::{self, Meaning};
use crate::base::cache::Cache;
use crate::catalog::Catalog;
use crate::pages::exports;
use crate::review::read_file;
use crate::sources::{self, Content, Site, SourceFile};
use crate::writeup::front_matter::split;
use crate::writeup::{Finding, Writeup};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub struct Exported<'a> {
    site: &'a Site,
    /// For each source, its row without drafts and with them. A hidden translation can add facts.
    rows: FxHashMap<String, Vec<Vec<String>>>,
}

impl<'a> Exported<'a> {
    pub fn read(site: &'a Site, content: &Content) -> Self {
        let mut rows: FxHashMap<String, Vec<Vec<String>>> = FxHashMap::default();
        for with_drafts in [false, true] {
            let cache = Cache::read_only(&site.root);
            let files = content.writeups.par_iter();
            let sources = files.filter_map(|file| read_file(file, &cache, site).ok());

            let (catalog, _) = Catalog::new(sources.collect(), content, site, None, with_drafts);
            for (source, row) in exports::rows(&catalog, &site.config.fields) {
                rows.entry(source.into()).or_default().push(row);
            }
            if catalog.left_out.is_empty() {
                break;
            }
        }
        Self { site, rows }
    }

    /// None for a translation, which has no row.
    pub fn cells(&self, source: &str, heading: &str) -> Vec<&str> {
        let at = exports::headings(&self.site.config.fields).position(|known| known == heading);
        let rows = self.rows.get(source).into_iter().flatten();
        rows.filter_map(|row| Some(row[at?].as_str())).collect()
    }

    /// Whether the cell is an excerpt from before something was stated in its place, which it must
    /// not replace. `inferred` is the row's own list of its excerpts.
    pub fn is_old_excerpt(
        &self,
        file: &SourceFile,
        meaning: Meaning,
        cell: &str,
        inferred: &str,
    ) -> bool {
        let name = match meaning {
            Meaning::Part {
                finding,
                part: "summary",
            } => finding,
            Meaning::Part { part, .. } => part,
            _ => return false,
        };
        let Some(finding) = Finding::ALL.into_iter().find(|known| known.name() == name) else {
            return false;
        };
        inferred.contains(name)
            && self
                .excerpt(file, finding)
                .is_some_and(|text| cells::is_same_text(cell, &text))
    }

    /// What the text gives when its front matter states only the title.
    fn excerpt(&self, file: &SourceFile, finding: Finding) -> Option<String> {
        let text = sources::read_text(&file.path, &file.name).ok()?;
        let header = split(&text, &file.name).ok()??;
        let entries = header.entries(&mut Vec::new());
        let title = entries
            .iter()
            .find(|(key, _)| key.eq_ignore_ascii_case("title"));
        let title = title.map(|(_, title)| title.to_json()).unwrap_or_default();

        let untyped = format!("---\ntitle: {title}\n---\n{}", &text[header.body_start..]);
        let (writeup, _) = Writeup::read(&file.name, untyped, self.site);
        writeup
            .version
            .wording
            .summaries
            .text(finding)
            .map(String::from)
    }
}
