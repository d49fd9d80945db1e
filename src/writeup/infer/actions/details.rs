//! The forms that an owner, a date or a state takes within a line.

use super::dates;
use super::line::{ADDRESS, Line};
use super::pieces::{is_boundary, starts_with_separator};
use crate::sources::phrases::{ActionField, ActionValue, ActionWords};
use crate::text::regex;
use regex::Regex;
use std::sync::LazyLock;

const MAX_WORD_BYTES: usize = 32;
/// What runs on for longer after a label is a sentence.
const MAX_VALUE_BYTES: usize = 80;

static MENTION: LazyLock<Regex> = LazyLock::new(|| regex(r"^[@＠]\w+(?:[-./][A-Za-z]\w*|-\w+)*"));
static COLON: LazyLock<Regex> = LazyLock::new(|| regex(r"^\s*[:：=＝]+\s*"));
/// A ticket's number or a priority.
static ASIDE: LazyLock<Regex> = LazyLock::new(|| regex(r"^(?:#|[A-Z]{2,}-|P)[0-9]+(?-u:\b)"));
/// The team in `张三（SRE）`.
static REMARK: LazyLock<Regex> = LazyLock::new(|| regex(r"^\s?[(（]([\p{L}\s]+)[)）]"));
/// Between a done mark and its date.
static BEFORE_DAY: LazyLock<Regex> = LazyLock::new(|| regex(r"^[\s:：]*([(（])?"));
/// `已完成 50%` is not done.
static SHARE: LazyLock<Regex> = LazyLock::new(|| regex(r"^[\s:：(（]*\d{1,2}\s?[%％]"));
static UNTIL: LazyLock<Regex> = LazyLock::new(|| regex(r"^\s*(?:[~〜～→至]|->)\s*"));

#[derive(Clone, Copy, PartialEq)]
pub enum Part<'a> {
    Words,
    /// `owner: sre`, or a name that its place shows to be an owner's.
    Owner(&'a str),
    /// `@sre`.
    Mention(&'a str),
    /// What follows `due:`, be it a date or not.
    Due(&'a str),
    /// A date that `by` or `まで` makes a deadline.
    Deadline(&'a str),
    Date(&'a str),
    State(State<'a>),
    /// A bare address.
    Address,
    /// Stays in the task, but does not part it from its details.
    Aside,
}

#[derive(Clone, Copy, PartialEq)]
pub struct State<'a> {
    pub done: bool,
    pub day: Option<&'a str>,
    pub form: StateForm,
}

#[derive(Clone, Copy, PartialEq)]
pub enum StateForm {
    Labelled,
    Mark,
    Word,
}

/// A part, and where it ends.
type Found<'a> = Option<(Part<'a>, usize)>;

pub struct Details<'a> {
    pub line: &'a Line,
    pub words: &'a ActionWords,
}

impl<'a> Details<'a> {
    pub fn at(&self, at: usize) -> Found<'a> {
        self.labelled(at).or_else(|| self.unlabelled(at))
    }

    fn rest(&self, at: usize) -> &'a str {
        &self.line.masked[at..]
    }

    fn after_spaces(&self, at: usize) -> usize {
        self.line.masked.len() - self.rest(at).trim_start().len()
    }

    fn unlabelled(&self, at: usize) -> Found<'a> {
        let rest = self.rest(at);
        if let Some(mention) = MENTION.find(rest) {
            return Some((Part::Mention(mention.as_str()), at + mention.len()));
        }
        if rest.starts_with(ADDRESS) {
            let length = rest.len() - rest.trim_start_matches(ADDRESS).len();
            return Some((Part::Address, at + length));
        }
        if let Some(aside) = ASIDE.find(rest) {
            return Some((Part::Aside, at + aside.len()));
        }

        let (state, end) = match self.state(at) {
            Some(found) => found,
            None => return self.date(at),
        };
        Some((Part::State(state), end))
    }

    fn labelled(&self, at: usize) -> Found<'a> {
        let (field, label_end) = self.word(at, |name| self.words.label(name))?;
        let colon = COLON.find(self.rest(label_end));
        let start = self.after_spaces(label_end + colon.map_or(0, |colon| colon.len()));

        match field {
            ActionField::Owner if colon.is_some() || self.is_plain_owner(at, start) => {
                self.owner(start)
            }
            ActionField::Due => match self.date(start) {
                Some((Part::Date(date) | Part::Deadline(date), end)) if colon.is_some() => {
                    Some((Part::Due(date), end))
                }
                Some((Part::Date(date) | Part::Deadline(date), end)) => {
                    Some((Part::Deadline(date), end))
                }
                _ if colon.is_some() => {
                    let end = self.value_end(start, field)?;
                    Some((Part::Due(&self.line.text[start..end]), end))
                }
                _ => None,
            },
            ActionField::Status => {
                let (state, end) = colon.and(self.state(start))?;
                let form = StateForm::Labelled;
                Some((Part::State(State { form, ..state }), end))
            }
            ActionField::DoneOn => {
                let (day, length) = dates::at_start(self.rest(start))?;
                let state = State {
                    done: true,
                    day: Some(day),
                    form: StateForm::Labelled,
                };
                Some((Part::State(state), start + length))
            }
            ActionField::Ticket if colon.is_some() => match self.unlabelled(start) {
                Some((Part::Address, end)) => Some((Part::Address, end)),
                _ => Some((Part::Aside, self.value_end(start, field)?)),
            },
            _ => None,
        }
    }

    /// With no colon, the label must be followed by an `@`, or be as in `（负责人 张三）`.
    fn is_plain_owner(&self, label: usize, value: usize) -> bool {
        let text = &self.line.masked;
        let is_set_off = text[..label]
            .trim_end()
            .ends_with(['(', '（', '【', '[', '，', '、']);
        MENTION.is_match(self.rest(value)) || is_set_off && text[..value].ends_with(' ')
    }

    fn owner(&self, start: usize) -> Found<'a> {
        let mut end = self.value_end(start, ActionField::Owner)?;
        let names = &self.line.text[start..end];
        if let Some(remark) = REMARK.captures(self.rest(end))
            && self.words.state(&remark[1]).is_none()
        {
            end += remark[0].len();
        }
        Some((Part::Owner(names), end))
    }

    /// A value runs to a separator, or to a detail of another kind.
    fn value_end(&self, start: usize, field: ActionField) -> Option<usize> {
        let text = &self.line.masked;
        let mut end = text.len();
        for (offset, _) in self.rest(start).char_indices() {
            let at = start + offset;
            if offset > MAX_VALUE_BYTES {
                return None;
            }
            let may_end = offset > 0 && is_boundary(text, at);
            if starts_with_separator(self.rest(at))
                || self.starts_with_label(at) && (offset == 0 || may_end)
                || may_end && self.ends_value(at, field)
            {
                end = at;
                break;
            }
        }

        let value = text[start..end].trim_end_matches([' ', '/', '・']);
        Some(start + value.len())
    }

    fn starts_with_label(&self, at: usize) -> bool {
        let Some((_, end)) = self.word(at, |name| self.words.label(name)) else {
            return false;
        };
        COLON.is_match(self.rest(end)) || self.date(self.after_spaces(end)).is_some()
    }

    fn ends_value(&self, at: usize, field: ActionField) -> bool {
        match self.unlabelled(at) {
            Some((Part::Mention(_), _)) => field != ActionField::Owner,
            Some((Part::Date(_) | Part::Deadline(_), _)) => field != ActionField::Due,
            found => found.is_some(),
        }
    }

    fn date(&self, at: usize) -> Found<'a> {
        let before = self.words.prefix(ActionValue::BeforeDue, self.rest(at));
        let start = self.after_spaces(at + before.unwrap_or(0));
        let (mut date, length) = dates::at_start(self.rest(start))?;
        let mut end = start + length;
        if let Some(until) = UNTIL.find(self.rest(end))
            && let Some((last, length)) = dates::at_start(self.rest(end + until.len()))
        {
            date = last;
            end += until.len() + length;
        }

        let next = self.after_spaces(end);
        match self.words.prefix(ActionValue::AfterDue, self.rest(next)) {
            Some(length) => Some((Part::Deadline(date), next + length)),
            None if before.is_some() => Some((Part::Deadline(date), end)),
            None => Some((Part::Date(date), end)),
        }
    }

    /// `✅`, `完了` or `✅ 完了`, and then perhaps the day on which it was done.
    fn state(&self, at: usize) -> Option<(State<'a>, usize)> {
        let done_mark = self.words.prefix(ActionValue::DoneMarks, self.rest(at));
        let open_mark = self.words.prefix(ActionValue::OpenMarks, self.rest(at));
        let (done, form, mut end) = match done_mark.or(open_mark) {
            Some(length) => {
                // U+FE0F asks for an emoji's colours.
                let after = self.rest(at + length).trim_start_matches('\u{fe0f}');
                let end = self.line.masked.len() - after.len();
                (done_mark.is_some(), StateForm::Mark, end)
            }
            None => {
                let (done, end) = self.word(at, |word| self.words.state(word))?;
                let is_partial = SHARE.is_match(self.rest(end));
                (done && !is_partial, StateForm::Word, end)
            }
        };

        let mut day = None;
        if done && let Some((date, day_end)) = self.day_after(end) {
            day = Some(date);
            end = day_end;
        }
        Some((State { done, day, form }, end))
    }

    fn day_after(&self, at: usize) -> Option<(&'a str, usize)> {
        let before = BEFORE_DAY.captures(self.rest(at))?;
        let start = at + before[0].len();
        let (day, length) = dates::at_start(self.rest(start))?;

        let mut rest = self.rest(start + length);
        if before.get(1).is_some() {
            rest = rest.strip_prefix([')', '）'])?;
        }
        Some((day, self.line.masked.len() - rest.len()))
    }

    /// The longest run of whole words from `at` that `meaning_of` knows, and its end.
    fn word<T>(&self, at: usize, meaning_of: impl Fn(&str) -> Option<T>) -> Option<(T, usize)> {
        let rest = self.rest(at);
        if !rest.starts_with(char::is_alphabetic) {
            return None;
        }

        let mut longest = None;
        for (offset, ch) in rest.char_indices().chain([(rest.len(), '\n')]) {
            if offset > MAX_WORD_BYTES {
                break;
            }
            if ch.is_alphabetic() {
                continue;
            }
            if rest[..offset].ends_with(char::is_alphabetic)
                && let Some(meaning) = meaning_of(&rest[..offset])
            {
                longest = Some((meaning, at + offset));
            }
            if !matches!(ch, ' ' | '\'' | '’') {
                break;
            }
        }
        longest
    }
}
