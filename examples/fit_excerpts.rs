//! Fits the weights by which symptoms, causes and fixes are found in a text, and reports how they
//! do on authors that they were not fitted to.
//!
//! ```sh
//! cargo run --release --example fit_excerpts -- SITE LABELS > weights.txt
//! mv weights.txt src/writeup/infer/
//! ```
//!
//! Each line of LABELS is a JSON object. `source` is a write-up of the site, whose second folder is
//! its author. `symptom`, `cause` and `fix` list short strings of it that state each, and are empty
//! where it does not say. `"incident": false` marks a page that is not about one fault. Lines with
//! `"scored": false` are fitted to, and left out of the report.

mod fitting;

use fitting::{Choice, Features};
use rayon::prelude::*;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::Path;
use zenrei::sources::{self, Site};
use zenrei::writeup::infer::{Alternatives, Feature, Question, Reading, Weights};
use zenrei::writeup::{Body, Finding, Summaries, Writeup};

const FOLDS: usize = 5;
const STEPS: usize = 150;
/// How strongly large weights are penalised.
const PAGE_PENALTY: f32 = 1.0;
const CANDIDATE_PENALTY: f32 = 3.0;
/// A smaller weight changes nothing, and is left out of the file.
const MIN_WEIGHT: f32 = 0.03;
/// What a search result shows, in columns.
const SHOWN_WIDTH: usize = 360;

#[derive(Deserialize)]
struct Labels {
    source: String,
    symptom: Vec<String>,
    cause: Vec<String>,
    fix: Vec<String>,
    incident: Option<bool>,
    scored: Option<bool>,
}

struct Page {
    labels: Labels,
    title: String,
    body: Body,
    fold: usize,
    /// For each [`Question`], what the model has to choose from, if the labels give an answer.
    choices: [Option<Choice>; 4],
}

/// What is made of a page: the build's excerpts, and the review's suggestions.
struct Outcome<'p> {
    labels: &'p Labels,
    summaries: Summaries,
    alternatives: Alternatives,
}

impl Labels {
    fn author(&self) -> &str {
        self.source.split('/').nth(1).unwrap_or_default()
    }

    fn answers(&self, question: Question) -> &[String] {
        match question {
            Question::IsIncident => &[],
            Question::Symptom => &self.symptom,
            Question::Cause => &self.cause,
            Question::Remedy => &self.fix,
        }
    }
}

/// Numbers the names of features.
#[derive(Default)]
struct Vocabulary(BTreeMap<String, usize>);

impl Vocabulary {
    fn id(&mut self, name: String) -> usize {
        let next = self.0.len();
        *self.0.entry(name).or_insert(next)
    }

    fn len(&self) -> usize {
        self.0.len()
    }

    /// In order of name.
    fn iter(&self) -> impl Iterator<Item = (&str, usize)> {
        self.0.iter().map(|(name, &id)| (name.as_str(), id))
    }
}

fn main() -> anyhow::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [root, labels] = &arguments[..] else {
        anyhow::bail!("give a site's folder and a file of labels");
    };
    let site = Site::open(Path::new(root)).map_err(|_| anyhow::anyhow!("cannot open the site"))?;

    let mut vocabulary = Vocabulary::default();
    let mut pages = Vec::new();
    for line in std::fs::read_to_string(labels)?.lines() {
        pages.push(read(serde_json::from_str(line)?, &site, &mut vocabulary)?);
    }
    assign_folds(&mut pages);

    let mut held_out = Vec::new();
    for fold in 0..FOLDS {
        let (tested, fitted): (Vec<&Page>, _) = pages.iter().partition(|page| page.fold == fold);
        held_out.extend(excerpts(&tested, &fit(&fitted, &vocabulary), &site));
    }
    report("authors held out", &held_out);

    let all: Vec<&Page> = pages.iter().collect();
    let weights = fit(&all, &vocabulary);
    report("fitted to all", &excerpts(&all, &weights, &site));
    print!("{weights}");
    Ok(())
}

fn read(labels: Labels, site: &Site, vocabulary: &mut Vocabulary) -> anyhow::Result<Page> {
    let path = site.root.join(sources::CONTENT_FOLDER).join(&labels.source);
    let text = sources::read_text(&path, &labels.source)
        .map_err(|problem| anyhow::anyhow!(problem.message))?;
    let (writeup, body) = Writeup::read(&labels.source, text, site);
    let title = writeup.version.title;
    let reading = Reading::new(&title, &body.blocks, &site.phrases);

    let mut of_page = Features::new();
    reading.page_features(|feature, strength| {
        of_page.push((vocabulary.id(name_of(feature)), strength))
    });
    let mut of_candidates = vec![Features::new(); reading.candidates.len()];
    reading.candidate_features(|index, feature, strength| {
        of_candidates[index].push((vocabulary.id(name_of(feature)), strength));
    });

    let choices = Question::ALL.map(|question| {
        if question == Question::IsIncident {
            return Some(Choice::yes_or_no(
                of_page.clone(),
                labels.incident != Some(false),
            ));
        }
        let candidates = reading.candidates.iter();
        let is_right =
            candidates.map(|candidate| states(&candidate.text, labels.answers(question)));
        let is_right: Vec<bool> = is_right.collect();
        let has_answer = is_right.contains(&true);
        has_answer.then(|| Choice::among(of_candidates.clone(), is_right))
    });
    Ok(Page {
        labels,
        title,
        body,
        fold: 0,
        choices,
    })
}

fn name_of(feature: Feature) -> String {
    let name = [feature.family, feature.detail, feature.qualifier].join("\t");
    name.trim_end_matches('\t').into()
}

/// All of an author's pages are in one fold. The most prolific go first, each to the smallest fold.
fn assign_folds(pages: &mut [Page]) {
    let mut by_author: BTreeMap<String, Vec<&mut Page>> = BTreeMap::new();
    for page in pages {
        by_author
            .entry(page.labels.author().into())
            .or_default()
            .push(page);
    }
    let mut authors: Vec<Vec<&mut Page>> = by_author.into_values().collect();
    authors.sort_by_key(|pages| std::cmp::Reverse(pages.len()));

    let mut sizes = [0; FOLDS];
    for pages in authors {
        let fold = (0..FOLDS).min_by_key(|&fold| sizes[fold]).unwrap_or(0);
        sizes[fold] += pages.len();
        for page in pages {
            page.fold = fold;
        }
    }
}

/// The text of a weights file.
fn fit(pages: &[&Page], vocabulary: &Vocabulary) -> String {
    let columns: Vec<Vec<f32>> = (Question::ALL.par_iter())
        .map(|&question| {
            let choices: Vec<&Choice> = pages
                .iter()
                .flat_map(|page| &page.choices[question as usize])
                .collect();
            let penalty = if question == Question::IsIncident {
                PAGE_PENALTY
            } else {
                CANDIDATE_PENALTY
            };
            fitting::fit(&choices, vocabulary.len(), penalty, STEPS)
        })
        .collect();

    let mut text = String::from(
        "# Written by examples/fit_excerpts.rs. features/ and genre.rs say what each feature is.\n\
         # incident, symptom, cause, fix; then the feature\n",
    );
    for (name, id) in vocabulary.iter() {
        if columns
            .iter()
            .any(|weights| weights[id].abs() >= MIN_WEIGHT)
        {
            text.extend(
                columns
                    .iter()
                    .map(|weights| format!("{:5.2}\t", weights[id])),
            );
            text.extend([name, "\n"]);
        }
    }
    text
}

fn excerpts<'p>(pages: &[&'p Page], weights: &str, site: &Site) -> Vec<Outcome<'p>> {
    let weights = Weights::parse(weights);
    let excerpts = pages.iter().map(|page| {
        let reading = Reading::new(&page.title, &page.body.blocks, &site.phrases);
        Outcome {
            labels: &page.labels,
            summaries: reading.excerpts(&weights),
            alternatives: reading.alternatives(&weights),
        }
    });
    excerpts.collect()
}

fn report(what: &str, results: &[Outcome]) {
    let questions: [(Question, &[Finding]); 3] = [
        (Question::Symptom, &[Finding::Symptom]),
        (Question::Cause, &[Finding::Cause]),
        (Question::Remedy, &[Finding::Fix, Finding::Workaround]),
    ];

    eprintln!("{what}:");
    for (question, findings) in questions {
        let mut stated = 0.0;
        let mut right = 0.0;
        let mut wrong = 0.0;
        let mut suggested_first = 0.0;
        let mut suggested = 0.0;
        for Outcome {
            labels,
            summaries,
            alternatives,
        } in results
        {
            let answers = labels.answers(question);
            if answers.is_empty() || labels.scored == Some(false) {
                continue;
            }

            stated += 1.0;
            let shown: Vec<&str> = findings
                .iter()
                .filter_map(|&finding| summaries.text(finding))
                .collect();
            if shown.iter().any(|text| states(text, answers)) {
                right += 1.0;
            } else if !shown.is_empty() {
                wrong += 1.0;
            }

            let mut offered = alternatives.of(findings[0]).iter();
            if let Some(rank) = offered.position(|text| states(text, answers)) {
                suggested += 1.0;
                if rank == 0 {
                    suggested_first += 1.0;
                }
            }
        }
        eprintln!(
            "  {question:?}: {:.3} right, {:.3} wrong; suggested {:.3}, and first {:.3}",
            right / stated,
            wrong / stated,
            suggested / stated,
            suggested_first / stated
        );
    }

    let others: Vec<_> = results
        .iter()
        .filter(|outcome| outcome.labels.incident == Some(false))
        .collect();
    let with_fix = others
        .iter()
        .filter(|outcome| outcome.summaries.has_remedy())
        .count();
    eprintln!(
        "  {with_fix} of {} pages that are not about one fault get a fix",
        others.len()
    );
}

/// Whether the part of a text that is shown holds one of the answers, spacing and markup aside.
fn states(text: &str, answers: &[String]) -> bool {
    let mut width = 0;
    let shown = text.chars().take_while(|&ch| {
        width += zenrei::text::columns::char_width(ch);
        width <= SHOWN_WIDTH
    });
    let shown = squeezed(shown);
    answers
        .iter()
        .any(|answer| shown.contains(&squeezed(answer.chars())))
}

fn squeezed(text: impl Iterator<Item = char>) -> String {
    text.filter(|ch| !ch.is_whitespace() && !matches!(ch, '`' | '*'))
        .collect()
}
