//! `search_incidents`.

use super::findings::Findings;
use super::tool::Tool;
use super::{filters, records};
use crate::built_site::{BuiltSite, Filters, request_for};
use anyhow::{bail, ensure};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use zenrei_search::{Answer, Caveat, Hit, Verdict};

const DEFAULT_LIMIT: usize = 5;
const MAX_LIMIT: usize = 50;
const MAX_FRAMES: usize = 6;
const MAX_MISSING_WORDS: usize = 10;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SearchIncidents {
    /// A few words, an error line, or a whole stack trace or alert payload, unchanged.
    query: String,
    /// Best left out at first. Several values of one filter mean any of them. A site's own
    /// fields, which get_incident shows under `facts.fields`, are filters too: `{"team": ["sre"]}`.
    #[serde(default)]
    filters: Filters,
    /// How many incidents to return.
    #[serde(default = "default_limit")]
    #[schemars(range(min = 1, max = MAX_LIMIT))]
    limit: usize,
}

fn default_limit() -> usize {
    DEFAULT_LIMIT
}

#[derive(Serialize, JsonSchema)]
pub struct Found {
    /// Whether it has happened before. Null if the query has no words.
    #[schemars(extend("enum" = ["strong", "weak", "none", null]))]
    verdict: Option<&'static str>,
    /// What this answer does and does not allow you to say.
    guidance: String,
    /// If the query is an alert's payload, what was understood of it and searched for.
    #[serde(skip_serializing_if = "Option::is_none")]
    alert: Option<String>,
    /// How many incidents are worth reading, of which `hits` has the first.
    total: usize,
    hits: Vec<Match>,
}

#[derive(Serialize, JsonSchema)]
struct Match {
    /// The write-up's name, for get_incident.
    source: String,
    url: String,
    title: String,
    /// True only for the incident that a strong verdict is about.
    precedent: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    date: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    severity: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    components: Vec<String>,
    #[serde(flatten)]
    findings: Findings,
    /// The passage that matches best.
    #[serde(skip_serializing_if = "String::is_empty")]
    snippet: String,
    /// Functions shared with the trace. Even the same frames can come from another bug.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    frames: Vec<String>,
    /// Words of the query that the write-up lacks.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    missing: Vec<String>,
}

impl Tool for SearchIncidents {
    const NAME: &str = "search_incidents";
    const TITLE: &str = "Search past incidents";
    const DESCRIPTION: &str = "\
Finds out whether a problem has happened before, and what fixed it. Give a symptom in a few words \
(Chinese, Japanese or English), an error line, or a whole stack trace or alert payload as it is. \
An empty query lists the newest incidents that pass the filters.
Read `verdict` first:
- strong: the hit with `precedent: true` is likely the same problem. Its fix is what worked then. \
The other hits only resemble it.
- weak: there is no clear precedent. The hits only resemble the problem, so never present their \
fixes as the known fix.
- none: nothing like it is recorded. Say so. The closest titles come without their fixes.
A finding that is named in a hit's `inferred` is an excerpt which a program picked from the text, \
not its author's statement, and may be wrong or a failed attempt. Check it with get_incident.";
    type Output = Found;

    fn run(self, site: &mut BuiltSite) -> anyhow::Result<Found> {
        ensure!(
            (1..=MAX_LIMIT).contains(&self.limit),
            "`limit` must be from 1 to {MAX_LIMIT}"
        );

        if let Some(key) = self.filters.unknown_keys(site).next() {
            let names = Filters::names(site).join("`, `");
            bail!("`{key}` is no filter of this site, which has `{names}`");
        }

        let mut request = request_for(self.query);
        request.filters.extend(self.filters.to_filters(site)?);
        request.limit = self.limit;
        let answer = site.search(&request)?;
        if answer.hits.is_empty() && !request.filters.is_empty() {
            filters::known(site, request.filters)?;
        }

        let base = records::base(site);
        let is_unknown = answer.verdict == Some(Verdict::None);
        let mut hits = Vec::new();
        for hit in &answer.hits {
            if !is_unknown && !hit.loose {
                hits.push(Match::in_full(hit, &base));
            } else if is_unknown || answer.total == 0 {
                hits.push(Match::without_text(hit, &base));
            }
        }

        Ok(Found {
            verdict: answer.verdict.map(Verdict::name),
            guidance: guidance(&answer),
            alert: answer.alert.clone(),
            total: answer.total,
            hits,
        })
    }
}

impl Match {
    /// For an incident that is probably unrelated. Even its snippet could be taken for a fix.
    fn without_text(hit: &Hit, base: &str) -> Self {
        let details = &hit.details;
        Self {
            source: details.source.clone(),
            url: format!("{base}{}", details.url),
            title: hit.title.text.clone(),
            precedent: hit.precedent,
            date: details.date.clone(),
            severity: details.severity.clone(),
            status: details.status.clone(),
            components: details.components.clone(),
            findings: Findings::default(),
            snippet: String::new(),
            frames: Vec::new(),
            missing: first(&hit.missing, MAX_MISSING_WORDS),
        }
    }

    fn in_full(hit: &Hit, base: &str) -> Self {
        Self {
            findings: Findings::of_hit(hit, base),
            snippet: hit.snippet.text.text.clone(),
            frames: first(&hit.frames, MAX_FRAMES),
            ..Self::without_text(hit, base)
        }
    }
}

fn first(words: &[String], count: usize) -> Vec<String> {
    words.iter().take(count).cloned().collect()
}

/// A tool's description may be far back in a conversation, so each answer says how to read it.
fn guidance(answer: &Answer) -> String {
    let mut sentences = vec![verdict_guidance(answer).to_owned()];
    if answer.better_hidden {
        sentences.push("A filter hides a better match: search again without filters.".into());
    } else if answer.caveat == Some(Caveat::NoSharedFrames) {
        sentences.push("No write-up shares a frame with this trace.".into());
    }

    for correction in &answer.corrections {
        sentences.push(format!(
            "No write-up has `{}`, so `{}` was searched for.",
            correction.typed, correction.found
        ));
    }

    if answer.hits.iter().any(is_precedent_with_excerpted_remedy) {
        sentences.push(
            "The precedent's remedy is an excerpt, which its author did not state as the fix: \
             read the write-up with get_incident before you recommend it."
                .into(),
        );
    }
    sentences.join(" ")
}

fn verdict_guidance(answer: &Answer) -> &'static str {
    match answer.verdict {
        Some(Verdict::Strong) => {
            "Something like it has happened before: the hit with `precedent: true`. \
             Any others only resemble it."
        }
        Some(Verdict::Weak) => {
            "No clear precedent. These only resemble it, so do not present their fixes as the \
             known fix."
        }
        Some(Verdict::None) if answer.better_hidden => "Nothing matches with these filters.",
        Some(Verdict::None) => {
            "Nothing like it is recorded. Any hits are probably unrelated, so their fixes are \
             left out."
        }
        None => "The query has no words, so this is only a list of incidents, the newest first.",
    }
}

fn is_precedent_with_excerpted_remedy(hit: &Hit) -> bool {
    let urls = &hit.details.excerpt_urls;
    hit.precedent && (urls.fix.is_some() || urls.workaround.is_some())
}
