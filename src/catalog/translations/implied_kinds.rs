//! A kind that a summary only implies never disagrees with another version's. It yields to one that
//! is stated, and to one that an earlier version implies.

use crate::catalog::Source;
use crate::sources::config::Vocabulary;

pub fn withdraw_overridden(group: &mut [Source]) {
    for vocabulary in Vocabulary::ALL {
        let mut is_settled = group.iter().any(|source| {
            source.writeup.facts.kinds[vocabulary].is_some() && !implies(source, vocabulary)
        });

        for source in group.iter_mut() {
            if !implies(source, vocabulary) {
                continue;
            }
            if is_settled {
                source.writeup.facts.kinds[vocabulary] = None;
            }
            is_settled = true;
        }
    }
}

fn implies(source: &Source, vocabulary: Vocabulary) -> bool {
    source.writeup.implied_kinds.contains(&vocabulary.into())
}
