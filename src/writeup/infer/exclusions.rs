//! What is never quoted, however well it scores.

use super::actions;
use super::candidates::{Candidate, Form};
use super::reading::Reading;
use super::weights::Question;
use crate::sources::phrases::Topic;
use crate::text::columns::width;
use crate::writeup::markdown::BlockKind;

/// A longer sentence that tells of a failure is about more than the attempt before it.
const MAX_OUTCOME_WIDTH: usize = 60;
/// In candidates.
const MAX_ATTEMPT_LENGTH: usize = 6;
/// A longer line is a sentence of the author's, whatever words it has.
const MAX_BOILERPLATE_WIDTH: usize = 80;
const CLAUSE_ENDS: [char; 5] = ['，', ',', '、', '；', ';'];
/// What other generators' tags start with.
const TAG_OPENERS: [&str; 4] = ["{{<", "{{%", "{% ", "[:contents]"];

pub fn applies(reading: &Reading, index: usize, question: Question) -> bool {
    let candidate = &reading.candidates[index];
    let says_nothing = is_placeholder(reading, candidate) || is_boilerplate(reading, candidate);
    if says_nothing || is_aside(reading, candidate) {
        return true;
    }

    match question {
        Question::Symptom | Question::Cause if is_follow_up(reading, candidate) => true,
        Question::Cause => {
            let gives_cause = candidate
                .cues
                .meets(reading.cues.named(&["names_cause", "discovery"]));
            is_first_guess(reading, candidate) || !gives_cause && is_failed_attempt(reading, index)
        }
        Question::Remedy => is_failed_attempt(reading, index),
        _ => false,
    }
}

fn is_aside(reading: &Reading, candidate: &Candidate) -> bool {
    let topic = reading.topic_of(candidate);
    reading
        .sections
        .is_under(candidate.section, Topic::Attempts)
        || matches!(topic, Some(Topic::Contents | Topic::References))
}

/// An item or a row under a follow-up heading tells what will be done, and not what happened.
fn is_follow_up(reading: &Reading, candidate: &Candidate) -> bool {
    let block = &reading.blocks[candidate.block];
    let is_listed = block.list_depth > 0
        || matches!(block.kind, BlockKind::Cell { .. })
        || actions::starts_item(block);

    // A label within the item, as in `- 监控：加告警`, leaves it a follow-up.
    let sections = &reading.sections;
    let mut around = sections.lineage(candidate.section);
    let topic = around.find_map(|index| {
        let section = &sections.all[index];
        let topic = section.meaning?.topic;
        (!section.is_label || topic == Topic::FollowUp).then_some(topic)
    });
    is_listed && topic == Some(Topic::FollowUp)
}

/// No more than `TBD`, `同上` or `方法一`.
fn is_placeholder(reading: &Reading, candidate: &Candidate) -> bool {
    let placeholder = reading.cues.named(&["placeholder"]);
    if !candidate.cues.meets(placeholder) {
        return false;
    }

    // A remark may follow, as in 未定（来週検討）.
    let text = candidate
        .text
        .trim_matches(|ch: char| !ch.is_alphanumeric());
    let before_remark = text.split(['（', '(']).next().unwrap_or(text);
    before_remark
        .split(CLAUSE_ENDS)
        .map(str::trim)
        .all(|clause| reading.cues.is_placeholder(clause))
}

/// What a blog puts around a post, the title over again, or an address on its own.
fn is_boilerplate(reading: &Reading, candidate: &Candidate) -> bool {
    if candidate.form.is_code() {
        return false;
    }

    let text = &*candidate.text;
    let is_address = text.starts_with("http") && text.is_ascii() && !text.contains(' ');
    let is_of_blog = candidate.cues.meets(reading.cues.named(&["boilerplate"]))
        && width(text) <= MAX_BOILERPLATE_WIDTH;
    is_address
        || is_of_blog
        || text == reading.title
        || TAG_OPENERS.iter().any(|tag| text.contains(tag))
}

/// `We thought that it was DNS`, unless it goes on to what was found.
fn is_first_guess(reading: &Reading, candidate: &Candidate) -> bool {
    candidate.cues.meets(reading.cues.named(&["supposed"]))
        && !candidate.cues.meets(reading.cues.named(&["discovery"]))
}

#[derive(PartialEq)]
enum Outcome {
    Success,
    Failure,
}

/// It says that it failed or was turned down, or else its heading or the next sentence does.
fn is_failed_attempt(reading: &Reading, index: usize) -> bool {
    let candidate = &reading.candidates[index];
    if !candidate.form.is_code()
        && let Some(outcome) = outcome_of(reading, candidate)
    {
        return outcome == Outcome::Failure;
    }

    let heading = reading.sections.all[candidate.section].heading;
    let following = reading.candidates[index + 1..].iter().take(2);
    let next_sentence = following
        .take_while(|next| next.section == candidate.section)
        .find(|next| !next.form.is_code())
        .filter(|next| width(&next.text) <= MAX_OUTCOME_WIDTH);

    outcome_in(reading, heading) == Some(Outcome::Failure)
        || next_sentence.and_then(|next| outcome_of(reading, next)) == Some(Outcome::Failure)
        || section_ends_in_failure(reading, index)
}

/// A short section, such as `方案一：增加分区`, is one attempt, and its last sentence tells the outcome.
fn section_ends_in_failure(reading: &Reading, index: usize) -> bool {
    let section = reading.candidates[index].section;
    let rest = reading.candidates[index..]
        .iter()
        .take(MAX_ATTEMPT_LENGTH + 1);
    let rest: Vec<&Candidate> = rest.take_while(|next| next.section == section).collect();
    let earlier = reading.candidates[..=index]
        .iter()
        .rev()
        .take(MAX_ATTEMPT_LENGTH);
    let mut in_section = earlier.take_while(|other| other.section == section);
    let has_own_subject = in_section.any(|other| other.form == Form::Heading);

    let last = rest[rest.len() - 1];
    has_own_subject
        && rest.len() <= MAX_ATTEMPT_LENGTH
        && !last.form.is_code()
        && outcome_of(reading, last) == Some(Outcome::Failure)
}

fn outcome_of(reading: &Reading, candidate: &Candidate) -> Option<Outcome> {
    let outcomes = ["failed", "rejected", "solved", "names_fix"];
    if candidate.cues.meets(reading.cues.named(&outcomes)) {
        outcome_in(reading, &candidate.text)
    } else {
        None
    }
}

/// The last clause that tells one decides. 还是没有成功 holds the word for success, so within a
/// clause a failure wins.
fn outcome_in(reading: &Reading, text: &str) -> Option<Outcome> {
    for clause in text.rsplit(CLAUSE_ENDS) {
        let cues = reading.cues.of(clause);
        if cues.meets(reading.cues.named(&["failed", "rejected"])) {
            return Some(Outcome::Failure);
        }
        if cues.meets(reading.cues.named(&["solved", "names_fix"])) {
            return Some(Outcome::Success);
        }
    }
    None
}
