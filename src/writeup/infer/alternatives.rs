//! Several summaries of each finding, for a person to choose from.
//!
//! They come from the same ranking as an excerpt. But a person judges them, so even poor chances
//! are offered; and one may become the author's own statement, so each is whole sentences that
//! follow each other, with nothing left out between them.

use super::candidates::{Candidate, Form, MAX_WIDTH};
use super::excerpt::joint;
use super::findings::{Scope, leave_to_likeliest};
use super::reading::Reading;
use super::weights::{Question, Weights};
use crate::text::columns::width;
use crate::writeup::Finding;
use std::collections::BTreeSet;
use std::ops::Range;

const MAX_ALTERNATIVES: usize = 5;
/// A passage takes in its neighbours up to this width, and further only to finish what it began.
const EASY_WIDTH: usize = 290;
/// The least chance of a neighbour that is taken in, as a share of the likeliest candidate's.
const MIN_SHARE_BESIDE: f32 = 0.02;
/// What is left of the chance of a candidate that rather tells another finding, or a stopgap.
const SHARE_IF_CLAIMED: f32 = 0.7;
/// A passage says nothing new if an earlier one has this share of its pairs of letters.
const MAX_REPEATED_SHARE: f32 = 0.8;
/// A sentence no wider than this that points elsewhere, such as `报错如下：`, does nothing else.
const MAX_POINTER_WIDTH: usize = 40;
/// A heading no wider than this, such as `根本原因分析`, only names its section.
const MAX_LABEL_WIDTH: usize = 14;
/// What a sentence ends with when its line was broken, or it is one item of several.
const LOOSE_ENDS: [char; 7] = [':', '：', '，', ',', '、', '；', ';'];

/// For each of [`Finding::ALL`].
pub struct Alternatives([Vec<String>; Finding::ALL.len()]);

impl Alternatives {
    /// The likeliest first. Those for the fix include workarounds, which may be all that was done.
    pub fn of(&self, finding: Finding) -> &[String] {
        &self.0[finding as usize]
    }
}

impl Reading<'_> {
    pub fn alternatives(&self, weights: &Weights) -> Alternatives {
        let scores = self.scores(weights);
        let questions = [Question::Symptom, Question::Cause, Question::Remedy];
        let all = questions.map(|question| self.chances(question, &scores, Scope::WholeText));

        let mut unclaimed = all.clone();
        self.leave_to_named(&mut unclaimed);
        leave_to_likeliest(&mut unclaimed);
        let [symptom, cause, remedy] = unclaimed;
        let (workaround, fix) = self.split_remedies(remedy);

        let [any_symptom, any_cause, any_remedy] = all;
        let chances = [
            preferring(&symptom, any_symptom),
            preferring(&cause, any_cause),
            preferring(&fix, any_remedy),
            workaround,
        ];
        Alternatives(chances.map(|chances| self.passages(chances)))
    }

    fn passages(&self, mut chances: Vec<f32>) -> Vec<String> {
        for (chance, candidate) in chances.iter_mut().zip(&self.candidates) {
            if !can_be_stated(candidate) {
                *chance = 0.0;
            }
        }
        let mut ranked: Vec<usize> = (0..chances.len()).collect();
        ranked.sort_by(|&a, &b| chances[b].total_cmp(&chances[a]));

        let mut texts: Vec<String> = Vec::new();
        for index in ranked {
            if texts.len() == MAX_ALTERNATIVES {
                break;
            }
            // A question may lead to a finding, but is none.
            if chances[index] == 0.0 || self.candidates[index].text.ends_with(['?', '？']) {
                continue;
            }
            let Some(passage) = Passage::around(index, self, &chances) else {
                continue;
            };

            let text = passage.text();
            let taken = passage.range;
            chances[taken].fill(0.0);
            if !texts.iter().any(|earlier| repeats(&text, earlier)) {
                texts.push(text);
            }
        }
        texts
    }
}

/// `chances`, lowered where `preferred` has none.
fn preferring(preferred: &[f32], mut chances: Vec<f32>) -> Vec<f32> {
    for (chance, &preferred) in chances.iter_mut().zip(preferred) {
        if preferred == 0.0 {
            *chance *= SHARE_IF_CLAIMED;
        }
    }
    chances
}

/// The lines of a log that tell of trouble make sense alone. Half a sentence or a script does not.
fn can_be_stated(candidate: &Candidate) -> bool {
    !candidate.is_cut || candidate.form == Form::Log
}

fn repeats(text: &str, earlier: &str) -> bool {
    let pairs = letter_pairs(text);
    let shared = pairs.intersection(&letter_pairs(earlier)).count();
    shared as f32 >= MAX_REPEATED_SHARE * pairs.len() as f32
}

fn letter_pairs(text: &str) -> BTreeSet<(char, char)> {
    let letters = text.chars().filter(|ch| ch.is_alphanumeric());
    letters.clone().zip(letters.skip(1)).collect()
}

/// Candidates that follow each other in one section.
struct Passage<'r> {
    reading: &'r Reading<'r>,
    /// Zero for the candidates that may not be taken.
    chances: &'r [f32],
    range: Range<usize>,
}

impl<'r> Passage<'r> {
    /// `None` if it would say nothing without what cannot be quoted, such as a picture.
    fn around(index: usize, reading: &'r Reading, chances: &'r [f32]) -> Option<Self> {
        let mut passage = Self {
            reading,
            chances,
            range: index..index + 1,
        };
        passage.complete();

        let min_chance = MIN_SHARE_BESIDE * chances[index];
        while let Some(neighbour) = passage.likelier_neighbour()
            && chances[neighbour] >= min_chance
        {
            passage.take(neighbour);
            passage.complete();
        }

        while passage.range.end > index + 1 && passage.is_unfinished() {
            passage.range.end -= 1;
        }
        (!passage.says_nothing()).then_some(passage)
    }

    fn candidates(&self) -> &'r [Candidate<'r>] {
        &self.reading.candidates[self.range.clone()]
    }

    fn before(&self, max_width: usize) -> Option<usize> {
        let index = self.range.start.checked_sub(1)?;
        (self.reading.runs_on(index) && self.can_take(index, max_width)).then_some(index)
    }

    fn after(&self, max_width: usize) -> Option<usize> {
        let index = self.range.end;
        (self.reading.runs_on(index - 1) && self.can_take(index, max_width)).then_some(index)
    }

    fn can_take(&self, index: usize, max_width: usize) -> bool {
        const JOINT_WIDTH: usize = 2;
        let added = width(&self.reading.candidates[index].quoted()) + JOINT_WIDTH;
        self.chances[index] > 0.0 && width(&self.text()) + added <= max_width
    }

    fn likelier_neighbour(&self) -> Option<usize> {
        let neighbours = self
            .before(EASY_WIDTH)
            .into_iter()
            .chain(self.after(EASY_WIDTH));
        neighbours.max_by(|&a, &b| self.chances[a].total_cmp(&self.chances[b]))
    }

    fn take(&mut self, index: usize) {
        self.range = self.range.start.min(index)..self.range.end.max(index + 1);
    }

    /// Adds what its last sentence introduces, and the words that go with code at its start.
    fn complete(&mut self) {
        while self.is_unfinished()
            && let Some(next) = self.after(MAX_WIDTH)
        {
            self.take(next);
        }

        if self.candidates()[0].form.is_code()
            && let Some(previous) = self.before(MAX_WIDTH)
            && !self.reading.candidates[previous].form.is_code()
        {
            self.take(previous);
        }
    }

    fn is_unfinished(&self) -> bool {
        let index = self.range.end - 1;
        let last = &self.reading.candidates[index];
        let breaks_off = !last.form.is_code() && last.text.ends_with(['，', ',', '、']);
        self.reading.leads_in(index) || last.form == Form::Heading || breaks_off
    }

    fn says_nothing(&self) -> bool {
        let [only] = self.candidates() else {
            return false;
        };
        let points = only.cues.meets(self.reading.cues.named(&["pointer"]));
        let only_points = points && !only.form.is_code() && width(&only.text) <= MAX_POINTER_WIDTH;
        only_points || self.is_unfinished() && width(&only.text) <= MAX_LABEL_WIDTH
    }

    fn text(&self) -> String {
        let candidates = self.candidates();
        let mut text = candidates[0].quoted();
        for pair in candidates.windows(2) {
            text.push_str(joint(&pair[0], &pair[1]));
            text.push_str(&pair[1].quoted());
        }
        let text = without_marker(&text).trim_end_matches(LOOSE_ENDS);
        text.trim_end().into()
    }
}

/// Without the number of a step, the time of a timeline's row or an arrow from the line before.
fn without_marker(text: &str) -> &str {
    if let Some((first_cell, rest)) = text.split_once(" | ")
        && !first_cell.contains(|ch: char| ch.is_alphabetic() || ch == '`')
    {
        return rest;
    }

    let after_number = text.trim_start_matches(|ch: char| ch.is_ascii_digit());
    for mark in [". ", "、", "）", ") ", "→", "⇒", "・"] {
        if let Some(rest) = after_number.strip_prefix(mark) {
            return rest.trim_start();
        }
    }
    text
}
