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
/// `【担当】`, `[owner]` or `「期限」`.
static BRACKETED: LazyLock<Regex> =
    LazyLock::new(|| regex(r"^[【\[［「〔]\s*([\p{L} ]{1,24})[】\]］」〕]"));
/// A ticket's number or a priority.
static ASIDE: LazyLock<Regex> = LazyLock::new(|| regex(r"^(?:#|[A-Z]{2,}-|P)[0-9]+(?-u:\b)"));
/// The team in `张三（SRE）`.
static REMARK: LazyLock<Regex> = LazyLock::new(|| regex(r"^\s?[(（]([\p{L}\s]+)[)）]"));
/// Between a done mark and its date.
static BEFORE_DAY: LazyLock<Regex> = LazyLock::new(|| regex(r"^[\s:：]*([(（])?"));
/// `已完成 50%` is not done.
static SHARE: LazyLock<Regex> = LazyLock::new(|| regex(r"^[\s:：(（]*\d{1,2}\s?[%％]"));
static UNTIL: LazyLock<Regex> = LazyLock::new(|| regex(r"^\s*(?:[~〜～→至]|->)\s*"));

static NAME: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?x) ^ (?:
            [\p{Latin}] [\p{Latin}0-9_./-]*                        # sre, alice/bob
          | \p{Lu} \p{Ll}+ \s \p{Lu} \p{Ll}+                       # Ada Lovelace
          | \p{Han}{2,3} | \p{Han}{1,3} \s \p{Han}{1,3}            # 张三, 山田 太郎
          | .{1,10} (?: team | チーム | さん | 团队 | 團隊 | [组組部課班] )
        ) $",
    )
});

pub fn is_name_shaped(text: &str) -> bool {
    NAME.is_match(text)
}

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

impl<'a> State<'a> {
    pub fn done_on(day: &'a str) -> Self {
        Self {
            done: true,
            day: Some(day),
            form: StateForm::Labelled,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum StateForm {
    Labelled,
    Mark,
    Word,
}

struct Label {
    field: ActionField,
    /// Where its value starts.
    end: usize,
    /// A colon or brackets show that the word is meant as a label.
    is_marked: bool,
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

    /// Past a word of the list, if one starts at `at`, and past any spaces.
    fn after_any(&self, list: ActionValue, at: usize) -> usize {
        let length = self.words.prefix(list, self.rest(at));
        self.after_spaces(at + length.unwrap_or(0))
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

        let (state, end) = match self.state(at).or_else(|| self.day_then_done(at)) {
            Some(found) => found,
            None => return self.date(at),
        };
        Some((Part::State(state), end))
    }

    /// Whether a bracket at `at` opens a label, and so is part of a detail.
    pub fn opens_label(&self, at: usize) -> bool {
        BRACKETED.is_match(self.rest(at)) && self.labelled(at).is_some()
    }

    fn label(&self, at: usize) -> Option<Label> {
        let bracketed = BRACKETED.captures(self.rest(at));
        let (field, word_end) = match &bracketed {
            Some(found) => (self.words.label(&found[1])?, at + found[0].len()),
            None => self.word(at, |name| self.words.label(name))?,
        };
        let colon = COLON.find(self.rest(word_end));
        let end = self.after_spaces(word_end + colon.map_or(0, |colon| colon.len()));

        // Brackets also tag a task or quote a word: `[Bug] …`, `「期限」を設定する`.
        let is_marked = colon.is_some() || bracketed.is_some() && self.starts_value(field, end);
        Some(Label {
            field,
            end,
            is_marked,
        })
    }

    fn starts_value(&self, field: ActionField, at: usize) -> bool {
        let rest = self.rest(at);
        let first_word = rest.split(|ch: char| !ch.is_alphanumeric()).next();
        let first_word = first_word.unwrap_or_default();
        match field {
            ActionField::Owner => {
                let has_hiragana = first_word.contains(|ch| matches!(ch, 'ぁ'..='ん'));
                !has_hiragana || is_name_shaped(first_word)
            }
            ActionField::Due => {
                self.words.is_blank(first_word)
                    || rest.starts_with(char::is_numeric)
                    || self.date(at).is_some()
            }
            ActionField::Ticket => rest.starts_with(ADDRESS),
            _ => true,
        }
    }

    fn labelled(&self, at: usize) -> Found<'a> {
        let label = self.label(at)?;
        let start = label.end;

        match label.field {
            ActionField::Owner if label.is_marked || self.is_plain_owner(at, start) => {
                self.owner(start)
            }
            ActionField::Due => match self.date(start) {
                Some((Part::Date(date) | Part::Deadline(date), end)) if label.is_marked => {
                    Some((Part::Due(date), end))
                }
                Some((Part::Date(date) | Part::Deadline(date), end)) => {
                    Some((Part::Deadline(date), end))
                }
                _ if label.is_marked => {
                    let end = self.value_end(start, label.field)?;
                    Some((Part::Due(&self.line.text[start..end]), end))
                }
                _ => None,
            },
            ActionField::Status if label.is_marked => {
                let (state, end) = self.state(start)?;
                let form = StateForm::Labelled;
                Some((Part::State(State { form, ..state }), end))
            }
            ActionField::DoneOn => {
                let (day, length) = dates::at_start(self.rest(start))?;
                Some((Part::State(State::done_on(day)), start + length))
            }
            ActionField::Ticket if label.is_marked => match self.unlabelled(start) {
                Some((Part::Address, end)) => Some((Part::Address, end)),
                _ => Some((Part::Aside, self.value_end(start, label.field)?)),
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
        self.label(at)
            .is_some_and(|label| label.is_marked || self.date(label.end).is_some())
    }

    fn ends_value(&self, at: usize, field: ActionField) -> bool {
        match self.unlabelled(at) {
            Some((Part::Mention(_), _)) => field != ActionField::Owner,
            Some((Part::Date(_) | Part::Deadline(_), _)) => field != ActionField::Due,
            found => found.is_some(),
        }
    }

    fn date(&self, at: usize) -> Found<'a> {
        let at = self.after_spaces(at);
        let start = self.after_any(ActionValue::BeforeDue, at);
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
            None if start > at => Some((Part::Deadline(date), end)),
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

    /// `已于 2026-11-20 完成` or `11/20に完了`. With neither word, the date may be the deadline.
    fn day_then_done(&self, at: usize) -> Option<(State<'a>, usize)> {
        let start = self.after_any(ActionValue::BeforeDoneDay, at);
        let (day, length) = dates::at_start(self.rest(start))?;
        let day_end = self.after_spaces(start + length);
        let word_start = self.after_any(ActionValue::AfterDoneDay, day_end);
        if start == at && word_start == day_end {
            return None;
        }

        let (done, end) = self.word(word_start, |word| self.words.state(word))?;
        done.then_some((State::done_on(day), end))
    }

    fn day_after(&self, at: usize) -> Option<(&'a str, usize)> {
        let before = BEFORE_DAY.captures(self.rest(at))?;
        let start = self.after_any(ActionValue::BeforeDay, at + before[0].len());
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
