//! `incidents.json`, which lists every published page. A caller's text is only ever looked up in
//! it, and is never used as a path or an address.

use crate::built_site::BuiltSite;
use crate::cli::loopback::decoded;
use anyhow::Context;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::collections::BTreeMap;

const FILE: &str = "incidents.json";

pub struct Records {
    pub list: Vec<Record>,
    /// What stands before a page's address in a link. It is empty if nothing tells it.
    pub base: String,
}

/// What the file holds on a site that has too many records for one.
#[derive(Deserialize)]
struct Parts {
    parts: Vec<String>,
}

#[derive(Deserialize)]
pub struct Record {
    #[serde(flatten)]
    pub original: Page,
    pub translations: Vec<Page>,
    pub symptom: Finding,
    pub cause: Finding,
    pub fix: Finding,
    pub excerpt_urls: BTreeMap<String, String>,
    pub actions: Vec<Action>,
    /// All the other keys.
    #[serde(flatten)]
    pub facts: Map<String, Value>,
}

#[derive(Clone, Deserialize, Serialize, JsonSchema)]
pub struct Page {
    /// The write-up's name, for get_incident.
    pub source: String,
    pub url: String,
    pub title: String,
    pub lang: String,
    /// A translation whose original has changed since. Its text may give an outdated fix.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stale: bool,
}

#[derive(Deserialize)]
pub struct Finding {
    pub kind: Option<String>,
    pub summary: Option<String>,
    /// Only a fix has this and the next.
    pub workaround: Option<String>,
    #[serde(default)]
    pub links: Vec<String>,
}

#[derive(Clone, Deserialize, Serialize, JsonSchema)]
pub struct Action {
    pub task: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub due: Option<String>,
    pub done: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub done_on: Option<String>,
    /// Of its ticket.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    /// A site that an older zenrei built has only `owner`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub owners: Vec<String>,
}

/// What stands before a page's address in a link to `site`.
pub fn base(site: &BuiltSite) -> String {
    let address = site.link("");
    if !address.is_empty() {
        return address;
    }

    // A folder's records may tell where it is published. A search is of use without that too.
    Records::read(site).map_or(address, |records| records.base)
}

fn parse(name: &str, bytes: &[u8]) -> anyhow::Result<Vec<Record>> {
    serde_json::from_slice(bytes)
        .with_context(|| format!("{name} is damaged or from another version"))
}

impl Records {
    pub fn read(site: &BuiltSite) -> anyhow::Result<Self> {
        let bytes = site.read(FILE)?;
        let mut list = Vec::new();
        match serde_json::from_slice::<Parts>(&bytes) {
            Ok(Parts { parts }) => {
                // Their names are known, so no path is taken from the site.
                for number in 1..=parts.len() {
                    let name = format!("incidents.{number}.json");
                    list.extend(parse(&name, &site.read(&name)?)?);
                }
            }
            Err(_) => list = parse(FILE, &bytes)?,
        }

        let mut base = site.link("");
        if base.is_empty()
            && let Some(first) = list.first()
        {
            base = first.original.base_url().into();
        }
        Ok(Self { list, base })
    }

    /// By a page's source, or by a link to it.
    pub fn find(&self, wanted: &str) -> Option<(&Record, &Page)> {
        // A source may hold `#` or `%`, so it is tried before the text is read as a link.
        if let Some(found) = self.pages().find(|(_, page)| page.source == wanted) {
            return Some(found);
        }

        let link = decoded(wanted.split(['#', '?']).next().unwrap_or_default());
        self.pages().find(|(_, page)| {
            let whole = self.link(page, &page.url);
            let names = [page.address(), &whole, &page.url];
            names.iter().any(|name| decoded(name) == link)
        })
    }

    fn pages(&self) -> impl Iterator<Item = (&Record, &Page)> {
        let records = self.list.iter();
        records.flat_map(|record| record.pages().map(move |page| (record, page)))
    }

    /// `url`, from the record of `page`, at the address where the site is being read.
    pub fn link(&self, page: &Page, url: &str) -> String {
        let address = url.strip_prefix(page.base_url()).unwrap_or(url);
        format!("{}{address}", self.base)
    }

    /// The page with such a link.
    pub fn linked(&self, page: &Page) -> Page {
        Page {
            url: self.link(page, &page.url),
            ..page.clone()
        }
    }
}

impl Record {
    pub fn pages(&self) -> impl Iterator<Item = &Page> {
        std::iter::once(&self.original).chain(&self.translations)
    }

    pub fn components(&self) -> impl Iterator<Item = &str> {
        let components = self.facts.get("components").and_then(Value::as_array);
        components.into_iter().flatten().filter_map(Value::as_str)
    }
}

impl Page {
    /// Percent-encoded, from the site's root.
    pub fn address(&self) -> &str {
        &self.url[self.base_url().len()..]
    }

    /// The `base_url` that the site was built with, if any. A page lies one folder deeper in the
    /// site than its source does in `content/`, so the rest of its `url` is that.
    fn base_url(&self) -> &str {
        let depth = self.source.matches('/').count() + 1;
        match self.url.rmatch_indices('/').nth(depth) {
            Some((slash, _)) => &self.url[..=slash],
            None => "",
        }
    }
}
