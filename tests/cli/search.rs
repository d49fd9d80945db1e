//! `zenrei search`.

mod alerts;
mod batch;
mod command;
mod filters;
mod folding;
mod frames;
mod glossary;
mod host;
mod notation;
mod phrasing;
mod ranking;
mod relevance;
mod remote;
mod shown_verdict;
mod verdict;
mod words;

use crate::fixture::Site;
use serde_json::Value;

/// A built site with a page for each text, named `0.md`, `1.md` and so on.
fn site_of(texts: &[&str]) -> Site {
    let site = Site::with(&[]);
    for (number, text) in texts.iter().enumerate() {
        site.write(
            &format!("content/{number}.md"),
            format!("---\ntitle: Untitled\n---\n\n{text}\n"),
        );
    }
    site.build();
    site
}

/// The numbers of the pages that hold every word, best first.
fn complete(site: &Site, query: &str) -> Vec<usize> {
    let answer = site.search(query);
    let hits = answer["hits"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|hit| hit["complete"] == true);
    hits.map(|hit| {
        hit["source"]
            .as_str()
            .unwrap()
            .trim_end_matches(".md")
            .parse()
            .unwrap()
    })
    .collect()
}

fn sorted(mut pages: Vec<usize>) -> Vec<usize> {
    pages.sort_unstable();
    pages
}

fn highlights(hit: &Value) -> Vec<&str> {
    hit["marked"]["snippet"]
        .as_array()
        .unwrap()
        .iter()
        .skip(1)
        .step_by(2)
        .map(|piece| piece.as_str().unwrap())
        .collect()
}
