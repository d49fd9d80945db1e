//! A summary that is no more than the name of a kind, as in `symptom: 超时`, gives that kind.

use super::{Facts, Finding, Summaries, Summary};
use crate::sources::config::Vocabulary;
use crate::sources::labels::Labels;

/// The summaries that named a kind. They are set aside while the text is searched for excerpts.
pub struct ImpliedKinds(Vec<(Finding, Summary)>);

impl ImpliedKinds {
    /// Beside a kind that is stated, a summary is only a summary.
    pub fn take(facts: &mut Facts, summaries: &mut Summaries, labels: &Labels) -> Self {
        let mut taken = Vec::new();
        for vocabulary in Vocabulary::ALL {
            let finding = Finding::from(vocabulary);
            if facts.kinds[vocabulary].is_none()
                && let Some(text) = summaries.text(finding)
                && let Some(kind) = labels.key_of(vocabulary.name(), text)
                && let Some(summary) = summaries[finding].take()
            {
                facts.kinds[vocabulary] = Some(kind.into());
                taken.push((finding, summary));
            }
        }
        Self(taken)
    }

    /// Puts each back, unless an excerpt says more than a kind's name. Returns the findings whose
    /// kinds were implied.
    pub fn restore(self, summaries: &mut Summaries, labels: &Labels) -> Vec<Finding> {
        let mut findings = Vec::new();
        for (finding, summary) in self.0 {
            let says_more = summaries.text(finding).is_some_and(|excerpt| {
                let words = excerpt.trim_end_matches(['.', '。']);
                labels.key_of(finding.name(), words).is_none()
            });
            if !says_more {
                summaries[finding] = Some(summary);
            }
            findings.push(finding);
        }
        findings
    }
}
