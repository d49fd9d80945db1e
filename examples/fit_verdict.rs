//! Fits the verdict's weights, and reports how they do on authors that they were not fitted to.
//!
//! ```sh
//! cargo run --release --example fit_verdict -- CONTENT QUERIES [BACKGROUND] > weights.rs
//! mv weights.rs crates/search/src/query/verdict/
//! ```
//!
//! CONTENT is a folder of write-ups, whose second folder is the author. Each line of QUERIES is
//! `{"text": "...", "relevant": ["its/write-up.md"]}`. Each query is asked of sites of several
//! sizes, with its write-up and without. The largest also has the pages in BACKGROUND.

mod fitting;

use fitting::Choice;
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use zenrei::built_site::{BuiltSite, Location};
use zenrei::pipeline;
use zenrei_search::{Request, SIGN_NAMES, Signs};

const FOLDS: usize = 5;
const STEPS: usize = 1500;
const PENALTY: f32 = 1.0;
/// The share of absent write-ups that may get a strong verdict.
const STRONG_WHEN_ABSENT: f32 = 0.072;
/// The share of right first results that may get none.
const NONE_WHEN_RIGHT: f32 = 0.01;

#[derive(Deserialize)]
struct Query {
    text: String,
    relevant: BTreeSet<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Truth {
    Right,
    /// The site has the write-up, and another came first.
    Wrong,
    Absent,
}

/// One query asked of one site.
struct Case {
    size: &'static str,
    fold: usize,
    truth: Truth,
    signs: Signs,
    has_complete_page: bool,
}

struct Model {
    weights: Vec<f32>,
    min_strong: f32,
    min_weak: f32,
}

fn main() -> anyhow::Result<()> {
    let arguments: Vec<PathBuf> = std::env::args().skip(1).map(PathBuf::from).collect();
    let [content, queries, background @ ..] = &arguments[..] else {
        anyhow::bail!("give a folder of write-ups and a file of queries");
    };
    let lines = std::fs::read_to_string(queries)?;
    let queries = lines.lines().map(serde_json::from_str);
    let queries: Vec<Query> = queries.collect::<Result<_, _>>()?;

    let pages = pages_in(content)?;
    let mut cases = Vec::new();
    for (size, count) in [("small", 16), ("medium", 4)] {
        for part in 0..count {
            let site = pages.iter().skip(part).step_by(count);
            cases.extend(ask(size, site.collect(), &queries, count)?);
        }
    }
    let mut backgrounds = vec![("whole", BTreeMap::new())];
    for folder in background {
        backgrounds.push(("with background", pages_in(folder)?));
    }
    for (size, more) in &backgrounds {
        for part in 0..4 {
            let kept = pages.iter().enumerate().filter(|(at, _)| at % 4 != part);
            let site = kept.map(|(_, page)| page).chain(more);
            cases.extend(ask(size, site.collect(), &queries, 1)?);
        }
    }

    report(&cases);
    print!("{}", Model::fit(&cases.iter().collect::<Vec<_>>()).source());
    Ok(())
}

/// The Markdown files below a folder, by their names in it.
fn pages_in(folder: &Path) -> anyhow::Result<BTreeMap<String, PathBuf>> {
    let mut pages = BTreeMap::new();
    for entry in walkdir::WalkDir::new(folder) {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "md") {
            let name = path.strip_prefix(folder)?.to_string_lossy().into_owned();
            pages.insert(name, path);
        }
    }
    Ok(pages)
}

/// Builds a site and searches it. It is asked one in `thinning` of the queries whose write-up it
/// lacks, so that on a small site they do not outnumber the others.
fn ask(
    size: &'static str,
    pages: BTreeMap<&String, &PathBuf>,
    queries: &[Query],
    thinning: usize,
) -> anyhow::Result<Vec<Case>> {
    let root = tempfile::tempdir()?;
    let mut site = build(root.path(), &pages)?;

    let mut cases = Vec::new();
    for query in queries {
        let is_present = query.relevant.iter().any(|name| pages.contains_key(name));
        let lot = hash(&(&query.text, pages.keys().next()));
        if !is_present && !lot.is_multiple_of(thinning) {
            continue;
        }

        let answer = site.search(&Request {
            text: query.text.clone(),
            limit: 1,
            ..Request::default()
        })?;
        let truth = match answer.hits.first() {
            _ if !is_present => Truth::Absent,
            Some(hit) if query.relevant.contains(&hit.details.source) => Truth::Right,
            _ => Truth::Wrong,
        };
        let source = query.relevant.first();
        cases.push(Case {
            size,
            fold: hash(&source.and_then(|name| name.split('/').nth(1))) % FOLDS,
            truth,
            signs: answer.signs,
            has_complete_page: answer.complete > 0,
        });
    }
    Ok(cases)
}

fn build(root: &Path, pages: &BTreeMap<&String, &PathBuf>) -> anyhow::Result<BuiltSite> {
    for (name, path) in pages {
        let copy = root.join(zenrei::sources::CONTENT_FOLDER).join(name);
        std::fs::create_dir_all(copy.parent().unwrap_or(root))?;
        std::fs::copy(path, copy)?;
    }

    let out = root.join("public");
    let options = pipeline::Options {
        out: Some(out.clone()),
        drafts: true,
        ..pipeline::Options::default()
    };
    let outcome = pipeline::run(root, &options, &indicatif::ProgressBar::hidden());
    anyhow::ensure!(!outcome.failed(), "the write-ups do not build");
    BuiltSite::open(&Location::Folder(out))
}

fn hash(value: &impl serde::Serialize) -> usize {
    zenrei::base::hash::of(value) as usize
}

impl Model {
    fn fit(cases: &[&Case]) -> Self {
        let mut choices = Vec::new();
        for case in cases.iter().filter(|case| case.has_result()) {
            let features = case.signs.into_iter().enumerate().collect();
            choices.push(Choice::yes_or_no(features, case.truth == Truth::Right));
        }

        let choices: Vec<&Choice> = choices.iter().collect();
        let mut model = Self {
            weights: fitting::fit(&choices, SIGN_NAMES.len(), PENALTY, STEPS),
            min_strong: 0.0,
            min_weak: 0.0,
        };
        model.min_strong = model.quantile(cases, Truth::Absent, 1.0 - STRONG_WHEN_ABSENT);
        model.min_weak = model.quantile(cases, Truth::Right, NONE_WHEN_RIGHT);
        model
    }

    fn log_odds(&self, case: &Case) -> f32 {
        if !case.has_result() {
            return f32::MIN;
        }
        let terms = case.signs.iter().zip(&self.weights);
        terms.map(|(sign, weight)| sign * weight).sum()
    }

    /// The log odds below which a share of some cases lie.
    fn quantile(&self, cases: &[&Case], truth: Truth, share: f32) -> f32 {
        let cases = cases.iter().filter(|case| case.truth == truth);
        let mut odds: Vec<f32> = cases.map(|case| self.log_odds(case)).collect();
        odds.sort_by(f32::total_cmp);
        odds[(share * odds.len() as f32) as usize]
    }

    fn source(&self) -> String {
        let mut source = String::from("//! Written by `examples/fit_verdict.rs`.\n\n");
        source += "/// The least log odds of each verdict.\n";
        source += &format!("pub const MIN_STRONG: f32 = {:.2};\n", self.min_strong);
        source += &format!("pub const MIN_WEAK: f32 = {:.2};\n\n", self.min_weak);
        source += "#[rustfmt::skip]\npub const WEIGHTS: super::Signs = [\n";
        for (weight, name) in self.weights.iter().zip(SIGN_NAMES) {
            source += &format!("    {weight:6.3}, // {name}\n");
        }
        source + "];\n"
    }
}

impl Case {
    fn has_result(&self) -> bool {
        self.signs != Signs::default()
    }
}

#[derive(Default)]
struct Counts {
    all: f32,
    strong: f32,
    none: f32,
}

fn report(cases: &[Case]) {
    let mut counts: BTreeMap<(&str, &str), Counts> = BTreeMap::new();
    for fold in 0..FOLDS {
        let (tested, fitted): (Vec<&Case>, _) = cases.iter().partition(|case| case.fold == fold);
        let model = Model::fit(&fitted);
        for case in tested {
            let truth = match case.truth {
                Truth::Right => "right",
                Truth::Wrong => "wrong",
                Truth::Absent => "absent",
            };
            let log_odds = model.log_odds(case);
            let counts = counts.entry((case.size, truth)).or_default();
            counts.all += 1.0;
            counts.strong += f32::from(log_odds >= model.min_strong);
            counts.none += f32::from(log_odds < model.min_weak && !case.has_complete_page);
        }
    }

    eprintln!("authors held out:");
    for ((size, truth), Counts { all, strong, none }) in counts {
        let shares = format!("{:.3} strong, {:.3} none", strong / all, none / all);
        eprintln!("  {size}, {truth}: {shares} of {all}");
    }
}
