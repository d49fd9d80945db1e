//! Several summaries of each finding, for a person to choose from.

use super::findings::Scope;
use super::reading::Reading;
use super::weights::{Question, Weights};
use crate::writeup::Finding;

const MAX_ALTERNATIVES: usize = 5;

impl Reading<'_> {
    /// For each of [`Finding::ALL`], the likeliest first.
    pub fn alternatives(&self, weights: &Weights) -> [Vec<String>; 4] {
        let scores = self.scores(weights);
        Finding::ALL.map(|finding| {
            let question = match finding {
                Finding::Symptom => Question::Symptom,
                Finding::Cause => Question::Cause,
                Finding::Fix | Finding::Workaround => Question::Remedy,
            };
            let mut chances = self.chances(question, &scores, Scope::WholeText);
            if finding == Finding::Workaround {
                chances = self.split_remedies(chances).0;
            }

            let mut ranked: Vec<usize> = (0..chances.len()).collect();
            ranked.retain(|&index| chances[index] > 0.0);
            ranked.sort_by(|&a, &b| chances[b].total_cmp(&chances[a]));
            ranked.truncate(MAX_ALTERNATIVES);
            let texts = ranked.into_iter().map(|index| &self.candidates[index].text);
            texts.map(|text| text.to_string()).collect()
        })
    }
}
