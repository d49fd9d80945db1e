//! One line as an action: `加泄漏检查（负责人：storage，期限：2021-09-30）`.
//!
//! A detail with a label counts wherever it stands. One without counts only where it stands apart
//! from the sentence, since a wrong owner or a false "done" is worse than none.

use super::details::{Part, State, StateForm, is_name_shaped};
use super::line::Line;
use super::pieces::{self, Gap, Piece};
use super::{Context, dates, task};
use crate::sources::phrases::ActionValue;
use crate::text::owners;
use crate::writeup::Action;

#[derive(Default)]
pub struct Entry {
    pub action: Action,
    /// Whether it has a due date, a state or a labelled owner. An `@name` alone may be code.
    pub is_tracked: bool,
    /// What was given as the due date, and is none.
    pub unread_due: Option<String>,
}

impl Entry {
    pub fn read(line: &Line, context: &Context) -> Self {
        let mut reader = Reader {
            line,
            context,
            pieces: pieces::of(line, context.words),
        };
        reader.find_names();

        let mut entry = Self::default();
        entry.action.url = line.url.clone();
        if line.is_struck {
            entry.action.done = true;
            entry.is_tracked = true;
        }

        let mut taken = Vec::new();
        for (index, piece) in reader.pieces.iter().enumerate() {
            if reader.is_detail(index) && entry.take(piece.part, context) {
                taken.push(piece.place.clone());
            }
        }
        entry.action.task = task::without(&line.text, &taken);
        entry
    }

    /// Returns whether the part was understood, and so can leave the task's words.
    fn take(&mut self, part: Part, context: &Context) -> bool {
        match part {
            Part::Words | Part::Aside => return false,
            Part::Address => {}
            Part::Mention(names) => context.words.add_owners(names, &mut self.action.owners),
            Part::Owner(names) => {
                context.words.add_owners(names, &mut self.action.owners);
                self.is_tracked = true;
            }
            Part::Due(text) => return self.set_due(text, context),
            Part::Deadline(text) | Part::Date(text) => {
                return self.action.due.is_none() && self.set_due(text, context);
            }
            Part::State(state) => self.set_state(state, context),
        }
        true
    }

    /// Returns whether `text` is a date, or says that there is none.
    pub fn set_due(&mut self, text: &str, context: &Context) -> bool {
        self.is_tracked = true;
        if context.words.is_blank(text) {
            return true;
        }

        let due = dates::read_due(text, context);
        match due {
            Some(_) => self.action.due = due,
            None => self.unread_due = Some(text.into()),
        }
        due.is_some()
    }

    pub fn set_state(&mut self, state: State, context: &Context) {
        self.is_tracked = true;
        self.action.done |= state.done;
        if let Some(day) = state.day {
            self.action.done_on = dates::read(day, context);
        }
    }

    /// Takes the details of a line below it.
    pub fn absorb(&mut self, below: Self) {
        let action = &mut self.action;
        for owner in &below.action.owners {
            if !owners::includes(&action.owners, owner) {
                action.owners.push(owner.clone());
            }
        }
        action.due = action.due.or(below.action.due);
        action.url = action.url.take().or(below.action.url);
        action.done |= below.action.done;
        action.done_on = action.done_on.or(below.action.done_on);
        self.is_tracked |= below.is_tracked;

        if below.unread_due.is_some() {
            action.task = format!("{} ({})", action.task, below.action.task);
            self.unread_due = below.unread_due;
        }
    }
}

/// Whether a line has no words of its own, as `担当：sre` has not.
pub fn is_only_details(line: &Line, context: &Context) -> bool {
    let mut reader = Reader {
        line,
        context,
        pieces: pieces::of(line, context.words),
    };
    reader.find_names();
    !reader.pieces.iter().any(is_in_sentence)
}

struct Reader<'a> {
    line: &'a Line,
    context: &'a Context<'a>,
    pieces: Vec<Piece<'a>>,
}

impl Reader<'_> {
    /// Finds the owners that only their place shows: `dba` in `owner: sre, dba`, and `sre` in
    /// `(sre, 2026-06-01)`.
    fn find_names(&mut self) {
        for index in 1..self.pieces.len() {
            let piece = &self.pieces[index];
            let follows_owner = matches!(self.pieces[index - 1].part, Part::Owner(_));
            let is_listed = self.line.text[..piece.place.start]
                .trim_end()
                .ends_with(['/', '／']);
            if follows_owner && (piece.gap == Gap::Comma || is_listed) {
                self.take_as_name(index);
            }
        }
        if self.has_owner() {
            return;
        }

        let Some(date) = self.pieces.iter().rposition(is_date) else {
            return;
        };
        // `（张三 2026-06-01）` names someone, and `（预计 2026-06-01）` does not.
        let ends_phrase = self.is_glued_before(date) && !self.is_person(date - 1);
        if ends_phrase || !self.is_in_tail(date) {
            return;
        }
        let mut first = date;
        while first > 1 && self.is_name(first - 1) {
            first -= 1;
            if self.pieces[first].gap == Gap::Wide {
                break;
            }
        }
        if self.pieces[first].gap == Gap::Wide {
            for index in first..date {
                self.take_as_name(index);
            }
        }

        let next = self.pieces.get(date + 1);
        let is_listed = next.is_some_and(|next| next.is_bracketed && next.gap == Gap::Comma);
        if is_listed && !self.has_owner() {
            self.take_as_name(date + 1);
        }
    }

    fn is_name(&self, index: usize) -> bool {
        let Some(piece) = self.pieces.get(index) else {
            return false;
        };
        let next = self.pieces.get(index + 1);
        let text = &self.line.masked[piece.place.clone()];
        piece.part == Part::Words
            && is_name_shaped(text)
            && self.context.words.label(text).is_none()
            && next.is_none_or(|next| next.gap != Gap::Colon)
    }

    fn is_person(&self, index: usize) -> bool {
        let text = &self.line.masked[self.pieces[index].place.clone()];
        self.context.words.is_person(text)
    }

    fn take_as_name(&mut self, index: usize) {
        if self.is_name(index) {
            let piece = &mut self.pieces[index];
            piece.part = Part::Owner(&self.line.text[piece.place.clone()]);
        }
    }

    fn has_owner(&self) -> bool {
        let mut parts = self.pieces.iter().map(|piece| piece.part);
        parts.any(|part| matches!(part, Part::Owner(_) | Part::Mention(_)))
    }

    fn is_detail(&self, index: usize) -> bool {
        let piece = &self.pieces[index];
        let ends_line = self.is_in_tail(index) && !self.is_glued_after(index);
        let stands_apart = !self.is_glued_before(index) && !self.is_glued_after(index);

        match piece.part {
            Part::Words | Part::Aside => false,
            Part::Owner(_) | Part::Due(_) => true,
            Part::Mention(_) => {
                self.is_in_head(index) || stands_apart || ends_line && !self.is_object(index)
            }
            Part::Address => ends_line && !self.is_object(index) && self.is_ticket(piece),
            Part::Deadline(date) => {
                // As in `Cut the retries by 1/2`.
                let is_sure = !dates::is_two_numbers(date) || self.can_read(date);
                stands_apart || ends_line && is_sure
            }
            Part::Date(date) => ends_line && stands_apart && self.may_be_due(date),
            Part::State(state) => match state.form {
                StateForm::Labelled => true,
                StateForm::Mark => self.is_in_head(index) || ends_line,
                StateForm::Word => self.is_state_word(index),
            },
        }
    }

    /// `Check that the backup is done` and `Handle open, closed` are still to do.
    fn is_state_word(&self, index: usize) -> bool {
        let piece = &self.pieces[index];
        if self.is_glued_after(index) {
            return false;
        }
        if self.is_in_head(index) {
            let next = self.pieces.get(index + 1);
            return next.is_none_or(|next| next.gap != Gap::Comma || next.part != Part::Words);
        }

        let follows_words = match self.pieces[index - 1].part {
            Part::State(state) => state.form == StateForm::Word && self.is_glued_before(index - 1),
            part => part == Part::Words,
        };
        let is_set_off = !follows_words
            || piece.gap == Gap::Wide
            || piece.gap == Gap::Comma && piece.is_bracketed
            || self.follows_cjk(piece);
        is_set_off && self.is_in_tail(index)
    }

    /// With no owner beside it, `(1/2)` may be a fraction, and a day long past is an event's.
    fn may_be_due(&self, date: &str) -> bool {
        if self.has_owner() && !dates::is_two_numbers(date) {
            return self.is_ahead(date) || !self.can_read(date);
        }
        (self.has_owner() || !dates::is_two_numbers(date)) && self.is_ahead(date)
    }

    fn can_read(&self, date: &str) -> bool {
        dates::read(date, self.context).is_some()
    }

    fn is_ahead(&self, date: &str) -> bool {
        let Some(due) = dates::read(date, self.context) else {
            return false;
        };
        self.context.began.is_none_or(|began| !due.is_before(began))
    }

    /// An address that is all of the task stays, or nothing would be left.
    fn is_ticket(&self, piece: &Piece) -> bool {
        let text = &self.line.text[piece.place.clone()];
        let url = self.line.url.as_ref();
        url.is_some_and(|url| text.ends_with(url.as_str()))
            && self.pieces.iter().any(is_in_sentence)
    }

    fn is_in_head(&self, index: usize) -> bool {
        let is_within_remark = self.pieces[index].is_bracketed && self.is_glued_before(index);
        !is_within_remark && !self.pieces[..index].iter().any(is_in_sentence)
    }

    fn is_in_tail(&self, index: usize) -> bool {
        !self.pieces[index..].iter().any(is_in_sentence)
    }

    fn is_glued_before(&self, index: usize) -> bool {
        index > 0
            && self.pieces[index].gap <= Gap::Colon
            && self.pieces[index - 1].part == Part::Words
    }

    fn is_glued_after(&self, index: usize) -> bool {
        let next = self.pieces.get(index + 1);
        next.is_some_and(|next| next.gap == Gap::Space && next.part == Part::Words)
    }

    /// Chinese and Japanese have no spaces within a sentence, so one there sets something off.
    fn follows_cjk(&self, piece: &Piece) -> bool {
        let before = self.line.masked[..piece.place.start].trim_end();
        before.ends_with(|ch: char| !ch.is_ascii())
    }

    /// As in `Ask for a review from @alice`.
    fn is_object(&self, index: usize) -> bool {
        let before = self.line.masked[..self.pieces[index].place.start].trim_end();
        let last_word = before.rsplit([' ', '(', '（']).next().unwrap_or_default();
        let last_word = last_word.to_lowercase();
        let mut words = self.context.words.list(ActionValue::BeforeObject).iter();
        words.any(|word| last_word == *word || !word.is_ascii() && last_word.ends_with(word))
    }
}

fn is_in_sentence(piece: &Piece) -> bool {
    piece.part == Part::Words && !piece.is_bracketed
}

fn is_date(piece: &Piece) -> bool {
    matches!(piece.part, Part::Date(_) | Part::Deadline(_))
}
