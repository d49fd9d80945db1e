//! The symptom, cause and remedies of an incident, under the names that `zenrei search --json`
//! gives them.

use super::records::{Record, Records};
use schemars::JsonSchema;
use serde::Serialize;
use std::collections::BTreeMap;
use zenrei_search::Hit;

#[derive(Default, Serialize, JsonSchema)]
pub struct Findings {
    #[serde(skip_serializing_if = "String::is_empty")]
    symptom: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    cause: String,
    /// What stopped the harm for the time being.
    #[serde(skip_serializing_if = "String::is_empty")]
    workaround: String,
    /// What mended that incident for good.
    #[serde(skip_serializing_if = "String::is_empty")]
    fix: String,
    /// `none` means that nothing was changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    fix_kind: Option<String>,
    /// The findings that are excerpts: a program picked them from the text, and may be wrong.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    inferred: Vec<String>,
    /// Where each excerpt stands.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    excerpt_urls: BTreeMap<String, String>,
}

impl Findings {
    pub fn of_hit(hit: &Hit, base: &str) -> Self {
        let mut findings = Self {
            symptom: hit.summaries.symptom.text.clone(),
            cause: hit.summaries.cause.text.clone(),
            workaround: hit.summaries.workaround.text.clone(),
            fix: hit.summaries.fix.text.clone(),
            fix_kind: hit.details.fix_kind.clone(),
            ..Self::default()
        };

        for (name, url) in hit.details.excerpt_urls.named() {
            if let Some(url) = url {
                findings.mark_excerpt(name, format!("{base}{url}"));
            }
        }
        findings
    }

    pub fn of_record(record: &Record, records: &Records) -> Self {
        let mut findings = Self {
            symptom: record.symptom.summary.clone().unwrap_or_default(),
            cause: record.cause.summary.clone().unwrap_or_default(),
            workaround: record.fix.workaround.clone().unwrap_or_default(),
            fix: record.fix.summary.clone().unwrap_or_default(),
            fix_kind: record.fix.kind.clone(),
            ..Self::default()
        };

        for (name, url) in &record.excerpt_urls {
            findings.mark_excerpt(name, records.link(&record.original, url));
        }
        findings
    }

    fn mark_excerpt(&mut self, name: &str, url: String) {
        self.inferred.push(name.into());
        self.excerpt_urls.insert(name.into(), url);
    }
}
