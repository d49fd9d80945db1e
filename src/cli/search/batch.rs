//! `zenrei search --batch`: a line of JSON out for each line in, whatever is wrong with it.

use super::{Args, print_json};
use crate::built_site::{BuiltSite, Filters};
use crate::cli::counted;
use anyhow::{anyhow, bail};
use serde::Deserialize;
use serde_json::json;
use std::io::{BufRead, stdin};
use std::time::{Duration, Instant};
use zenrei_search::Filter;

/// A bot may keep one batch open for days. An open tab looks for a new deployment as often.
const REFRESH_INTERVAL: Duration = Duration::from_secs(15);

/// The Jaro-Winkler similarity from which a key is taken for a misspelt filter.
const NEAR_MISS: f64 = 0.9;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct Line {
    text: String,
    /// With the caller's own keys, such as an id.
    #[serde(flatten)]
    filters: Filters,
}

struct Batch<'a> {
    site: BuiltSite,
    refreshed: Instant,
    args: &'a Args,
}

pub fn run(site: BuiltSite, args: &Args) -> anyhow::Result<()> {
    let mut batch = Batch {
        site,
        refreshed: Instant::now(),
        args,
    };

    let mut failures = 0;
    let mut first_failure = None;
    for (number, line) in (1..).zip(stdin().lock().split(b'\n')) {
        let line = line?;
        let line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&line);
        if line.trim_ascii().is_empty() {
            continue;
        }

        match batch.answer(line) {
            Ok(answer) => print_json(&answer)?,
            Err(error) => {
                let message = format!("{error:#}");
                print_json(&json!({"error": message, "line": number}).to_string())?;
                failures += 1;
                first_failure.get_or_insert(format!("line {number}: {message}"));
            }
        }
    }

    if let Some(first) = first_failure {
        bail!("{} got no answer; {first}", counted(failures, "line"));
    }
    Ok(())
}

impl Batch<'_> {
    fn answer(&mut self, line: &[u8]) -> anyhow::Result<String> {
        let line: Line = serde_json::from_slice(line)
            .map_err(|error| anyhow!(r#"it is not {{"text": "..."}} with filters: {error}"#))?;
        for key in line.filters.unknown_keys(&self.site) {
            check_key(key, &self.site)?;
        }

        let own = line.filters.to_filters(&self.site)?;
        let mut request = self.args.request(line.text, &self.site)?;
        let options = &mut request.filters;
        options.retain(|option| !own.iter().any(|filter| have_same_name(option, filter)));
        options.extend(own);

        if self.refreshed.elapsed() > REFRESH_INTERVAL {
            self.site.refresh()?;
            self.refreshed = Instant::now();
        }

        let mut answer = self.site.search(&request)?;
        self.site.link_hits(&mut answer);
        Ok(answer.to_json())
    }
}

/// A filter that was passed over would give an answer that only looks right.
fn check_key(key: &str, site: &BuiltSite) -> anyhow::Result<()> {
    if key == "filters" {
        bail!(r#"filters stand beside the text: {{"text": "...", "component": "doris"}}"#);
    }

    for name in Filters::names(site) {
        if strsim::jaro_winkler(&key.to_lowercase(), &name.to_lowercase()) >= NEAR_MISS {
            bail!("`{key}` is no filter; did you mean `{name}`?");
        }
    }
    Ok(())
}

fn have_same_name(a: &Filter, b: &Filter) -> bool {
    match (a, b) {
        (Filter::Is(a), Filter::Is(b)) => a.facet == b.facet,
        _ => std::mem::discriminant(a) == std::mem::discriminant(b),
    }
}
