//! From the scores of a page's candidates to its symptom, cause, workaround and fix.

use super::candidates::Candidate;
use super::excerpt::Excerpt;
use super::exclusions;
use super::features::{self, Feature};
use super::genre;
use super::reading::Reading;
use super::weights::{Question, Scores, Weights};
use crate::sources::phrases::{CueSet, Topic};
use crate::writeup::{Summaries, Summary};

/// Candidates compete with "the page does not say", which has this score. A bland one has about
/// zero, so one of a few such sentences is not taken for want of a better.
const SCORE_OF_SILENCE: f32 = 2.5;
/// The least score of a page that is about one fault, as log odds.
const MIN_INCIDENT_SCORE: f32 = -1.0;
const SYMPTOM: Limits = Limits {
    min_chance: 0.14,
    max_stretches: 2,
};
const CAUSE: Limits = Limits {
    min_chance: 0.2,
    max_stretches: 3,
};
const REMEDY: Limits = Limits {
    min_chance: 0.13,
    max_stretches: 3,
};
/// What a heading such as 解决方案 multiplies its candidates' odds by, beyond the fitted weights. On a
/// page that keeps to a template, its author expects that section to be quoted.
const TRUST_IN_HEADING: f32 = 2.0;
/// In candidates.
const MAX_SHORT_ACCOUNT: usize = 20;
/// With this chance, a question claims a candidate from any that has less than this share of it.
const MIN_CHANCE_TO_CLAIM: f32 = 0.25;
const MIN_SHARE_OF_CLAIM: f32 = 0.15;

struct Limits {
    /// Of an excerpt that is shown, where no heading vouches for it.
    min_chance: f32,
    /// More pieces than this from different places no longer read as one account.
    max_stretches: usize,
}

impl Reading<'_> {
    pub fn page_features(&self, mut emit: impl FnMut(Feature, f32)) {
        genre::features(self, &mut emit);
    }

    /// Calls `emit` with the index of each candidate and each of its features.
    pub fn candidate_features(&self, emit: impl FnMut(usize, Feature, f32)) {
        features::each(self, emit);
    }

    pub fn excerpts(&self, weights: &Weights) -> Summaries {
        let Some(scope) = self.scope(weights) else {
            return Summaries::default();
        };

        let scores = self.scores(weights);
        let questions = [Question::Symptom, Question::Cause, Question::Remedy];
        let mut chances = questions.map(|question| self.chances(question, &scores, scope));
        self.leave_to_named(&mut chances);
        leave_to_likeliest(&mut chances);

        let [symptom, cause, remedy] = chances;
        let (workaround, fix) = self.split_remedies(remedy);
        Summaries {
            symptom: self.excerpt(&symptom, Topic::Symptom, SYMPTOM),
            cause: self.excerpt(&cause, Topic::Cause, CAUSE),
            fix: self.excerpt(&fix, Topic::Fix, REMEDY),
            workaround: self.excerpt(&workaround, Topic::Workaround, REMEDY),
        }
    }

    pub(super) fn scores(&self, weights: &Weights) -> Vec<Scores> {
        let mut scores = vec![Scores::default(); self.candidates.len()];
        self.candidate_features(|index, feature, strength| {
            weights.add(feature, strength, &mut scores[index])
        });
        scores
    }

    /// Which candidates may speak for the page, if any may.
    fn scope(&self, weights: &Weights) -> Option<Scope> {
        let mut scores = Scores::default();
        self.page_features(|feature, strength| weights.add(feature, strength, &mut scores));
        let is_incident = scores[Question::IsIncident as usize] >= MIN_INCIDENT_SCORE;
        if is_incident && genre::tells_of_trouble(self) && !genre::lists_many_faults(self) {
            return Some(Scope::WholeText);
        }

        let has_own_section = self
            .candidates
            .iter()
            .any(|candidate| self.is_in_own_section(candidate));
        has_own_section.then_some(Scope::OwnSections)
    }

    fn is_in_own_section(&self, candidate: &Candidate) -> bool {
        let findings = [Topic::Symptom, Topic::Cause, Topic::Fix, Topic::Workaround];
        self.heading_over(candidate, &findings)
            .is_some_and(|section| genre::subject_of(section, &self.sections).is_none())
    }

    /// The section that gives the candidate its topic, if its heading plainly names one of these.
    fn heading_over(&self, candidate: &Candidate, topics: &[Topic]) -> Option<usize> {
        let topic = self
            .topic_of(candidate)
            .filter(|topic| topics.contains(topic))?;
        let mut lineage = self.sections.lineage(candidate.section);
        lineage.find(|&section| self.sections.all[section].plain_topic() == Some(topic))
    }

    /// For each candidate, the chance that it is the one that answers the question.
    pub(super) fn chances(&self, question: Question, scores: &[Scores], scope: Scope) -> Vec<f32> {
        let topics: &[Topic] = match question {
            Question::Symptom => &[Topic::Symptom],
            Question::Cause => &[Topic::Cause],
            _ => &[Topic::Fix, Topic::Workaround],
        };

        let mut odds = Vec::with_capacity(scores.len());
        for (index, candidate) in self.candidates.iter().enumerate() {
            let is_vouched_for = self.heading_over(candidate, topics).is_some();
            let is_in_scope =
                scope == Scope::WholeText || is_vouched_for && self.is_in_own_section(candidate);
            let trust = if is_vouched_for {
                TRUST_IN_HEADING
            } else {
                1.0
            };
            let may_answer = is_in_scope && !exclusions::applies(self, index, question);
            odds.push(if may_answer {
                trust * scores[index][question as usize].exp()
            } else {
                0.0
            });
        }

        let total = odds.iter().sum::<f32>() + SCORE_OF_SILENCE.exp();
        odds.iter().map(|odds| odds / total).collect()
    }

    /// Keeps a sentence that plainly tells one finding out of the others.
    pub(super) fn leave_to_named(&self, [symptom, cause, remedy]: &mut [Vec<f32>; 3]) {
        let names_cause = self.cues.named(&["names_cause"]);
        let endings = self.cues.named(&["names_fix", "solved"]);
        let actions = self.cues.named(&["remedy", "restart", "stopgap"]);
        let reasons = self
            .cues
            .named(&["because", "leads_to", "discovery", "defect"]);
        let best_symptom = symptom.iter().copied().fold(0.0, f32::max);

        for (index, candidate) in self.candidates.iter().enumerate() {
            // The words in code are not the author's.
            let cues = if candidate.form.is_code() {
                CueSet::default()
            } else {
                candidate.cues
            };
            let is_best_symptom = symptom[index] == best_symptom;
            if cues.meets(names_cause.union(endings)) && !is_best_symptom {
                symptom[index] = 0.0;
            }

            let topic = self.topic_of(candidate);
            let is_symptom =
                is_best_symptom || self.heading_over(candidate, &[Topic::Symptom]).is_some();
            let gives_reason =
                topic == Some(Topic::Cause) || cues.meets(reasons.union(names_cause));
            if (is_symptom || cues.meets(endings)) && !gives_reason {
                cause[index] = 0.0;
            }

            let is_remedy = matches!(topic, Some(Topic::Fix | Topic::Workaround))
                || cues.meets(actions.union(endings));
            if cues.meets(names_cause) && !is_remedy {
                remedy[index] = 0.0;
            }
        }
    }

    /// The chances of the workarounds, and those of the lasting fixes.
    pub(super) fn split_remedies(&self, mut fix: Vec<f32>) -> (Vec<f32>, Vec<f32>) {
        let stopgap = self.cues.named(&["stopgap"]);
        let mut workaround = vec![0.0; fix.len()];
        for (index, candidate) in self.candidates.iter().enumerate() {
            // Under a heading for the fix, its author has called it the fix.
            let is_workaround = match self.topic_of(candidate) {
                Some(Topic::Workaround) => true,
                Some(Topic::Fix) => false,
                _ => !candidate.form.is_code() && candidate.cues.meets(stopgap),
            };
            if is_workaround {
                std::mem::swap(&mut workaround[index], &mut fix[index]);
            }
        }
        (workaround, fix)
    }

    /// `加了超时后解决。` A page of three sentences gives the model little else to go by.
    fn says_outright(&self, candidate: &Candidate, topic: Topic) -> bool {
        let actions = self.cues.named(&["remedy", "restart", "stopgap"]);
        matches!(topic, Topic::Fix | Topic::Workaround)
            && self.candidates.len() <= MAX_SHORT_ACCOUNT
            && candidate.cues.meets(self.cues.named(&["solved"]))
            && candidate.cues.meets(actions)
    }

    /// A section that is headed with the topic is always quoted, if nothing else is good enough.
    fn excerpt(&self, chances: &[f32], topic: Topic, limits: Limits) -> Option<Summary> {
        let best = Excerpt::new(self, chances, limits.max_stretches)?;
        if best.chance() >= limits.min_chance || self.says_outright(best.likeliest(), topic) {
            return Some(best.summary());
        }

        let mut in_section = chances.to_vec();
        for (chance, candidate) in in_section.iter_mut().zip(&self.candidates) {
            if self.heading_over(candidate, &[topic]).is_none() {
                *chance = 0.0;
            }
        }
        let total: f32 = in_section.iter().sum();
        if total == 0.0 {
            return None;
        }
        let among_themselves: Vec<f32> = in_section.iter().map(|chance| chance / total).collect();
        Some(Excerpt::new(self, &among_themselves, limits.max_stretches)?.summary())
    }
}

/// A candidate that is far likelier to answer one question does not pad the answer to another.
pub(super) fn leave_to_likeliest(chances: &mut [Vec<f32>; 3]) {
    for index in 0..chances[0].len() {
        let highest = chances
            .iter()
            .map(|of_question| of_question[index])
            .fold(0.0, f32::max);
        for of_question in chances.iter_mut() {
            let chance = &mut of_question[index];
            if highest >= MIN_CHANCE_TO_CLAIM && *chance < MIN_SHARE_OF_CLAIM * highest {
                *chance = 0.0;
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scope {
    WholeText,
    /// For a tutorial or a list of many faults: only what a heading at the top level names.
    OwnSections,
}
