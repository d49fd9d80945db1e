//! The write-ups of one run of the review, and what has been done with each.
//!
//! All are read when the run starts, so the next one is ready at once. One is read again only if
//! its file has changed, or a translation of it has been saved.

use super::answers::Answers;
use super::view::{Ending, Leftover, Notice, Sheet, View};
use super::{article, sheet};
use crate::base::hash;
use crate::review::edit::{self, Edit, Refusal, Saved};
use crate::review::{self, Pending};
use crate::sources::{self, Content, Site};
use crate::writeup::split_language;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "lowercase")]
pub enum Action {
    Show,
    Save {
        source: String,
        /// That of the [`Sheet`] which was answered.
        hash: String,
        #[serde(flatten)]
        answers: Answers,
    },
    Skip {
        source: String,
    },
    Undo,
    /// Puts the skipped write-ups back.
    Again,
}

pub struct Queue {
    items: Vec<Item>,
    /// The items that were saved or skipped, the latest last.
    history: Vec<usize>,
    undone: Option<usize>,
}

struct Item {
    page: Pending,
    is_stale: bool,
    state: State,
}

enum State {
    Waiting,
    Skipped,
    /// Typed elsewhere meanwhile, or in a translation.
    Complete,
    Answered {
        /// `None` if every field was left empty.
        saved: Option<Saved>,
        is_note: bool,
        empty: Vec<String>,
    },
}

impl Queue {
    pub fn new(pending: Vec<Pending>) -> Self {
        let items = pending.into_iter().map(|page| Item {
            page,
            is_stale: false,
            state: State::Waiting,
        });
        Self {
            items: items.collect(),
            history: Vec::new(),
            undone: None,
        }
    }

    pub fn act(&mut self, action: Action, site: &Site, content: &Content) -> View {
        let mut notice = match action {
            Action::Show => None,
            Action::Save {
                source,
                hash,
                answers,
            } => Some(match self.save(&source, &hash, &answers, site, content) {
                Ok(label) => Notice::done(label, &source),
                Err(Refusal::Changed) => Notice::problem("changed", &source, ""),
                Err(refusal) => Notice::problem("refused", &source, refusal),
            }),
            Action::Skip { source } => self.skip(&source),
            Action::Undo => self.undo(),
            Action::Again => {
                self.put_skipped_back();
                None
            }
        };

        let sheet = self.next_sheet(site, content, &mut notice);
        View {
            total: self.items.len(),
            left: self.items.iter().filter(|item| item.is_waiting()).count(),
            can_undo: !self.history.is_empty(),
            ending: sheet.is_none().then(|| self.ending()),
            sheet,
            notice,
        }
    }

    /// `None` if another tab has dealt with it.
    fn waiting(&self, source: &str) -> Option<usize> {
        let mut items = self.items.iter();
        items.position(|item| item.is_waiting() && item.page.source == source)
    }

    /// Returns the label that says what was done.
    fn save(
        &mut self,
        source: &str,
        hash: &str,
        answers: &Answers,
        site: &Site,
        content: &Content,
    ) -> Result<&'static str, Refusal> {
        let index = self.waiting(source).ok_or(Refusal::Changed)?;
        let page = &self.items[index].page;
        if hash != page.file_hash.to_string() {
            return Err(Refusal::Changed);
        }

        let steps = sheet::steps(page, site);
        let file = edit::find(content, source)?;
        let edit = Edit::of_file(site, file, &answers.changes(&steps), Some(page.file_hash))?;
        edit.check_alone(site, content)?;
        let (saved, label) = if edit.is_empty() {
            (None, "untouched")
        } else if answers.is_note {
            (Some(edit.save()?), "noted")
        } else {
            (Some(edit.save()?), "saved")
        };

        self.items[index].state = State::Answered {
            saved,
            is_note: answers.is_note || page.writeup.facts.is_note(),
            empty: answers.left_empty(&steps),
        };
        self.history.push(index);
        self.outdate_translations(source);
        Ok(label)
    }

    fn skip(&mut self, source: &str) -> Option<Notice> {
        let index = self.waiting(source)?;
        self.items[index].state = State::Skipped;
        self.history.push(index);
        Some(Notice::done("skipped", source))
    }

    fn undo(&mut self) -> Option<Notice> {
        let index = self.history.pop()?;
        let item = &mut self.items[index];
        let source = item.page.source.clone();
        if let Some(saved) = item.saved()
            && let Err(refusal) = saved.undo()
        {
            return Some(Notice::problem("not_undone", &source, refusal));
        }

        item.state = State::Waiting;
        self.undone = Some(index);
        self.outdate_translations(&source);
        Some(Notice::done("undone", &source))
    }

    fn put_skipped_back(&mut self) {
        self.undone = None;
        for item in &mut self.items {
            if matches!(item.state, State::Skipped) {
                item.state = State::Waiting;
            }
        }
        self.history
            .retain(|&index| !self.items[index].is_waiting());
    }

    /// What one version states, the others need not.
    fn outdate_translations(&mut self, source: &str) {
        let stem = split_language(source).0;
        for item in &mut self.items {
            let other = item.page.source.as_str();
            if other != source && other.starts_with(stem) && split_language(other).0 == stem {
                item.is_stale = true;
                if matches!(item.state, State::Complete) {
                    item.state = State::Waiting;
                }
            }
        }
    }

    /// The item that was just undone, or else the first that waits.
    fn current(&self) -> Option<usize> {
        let undone = self.undone.filter(|&index| self.items[index].is_waiting());
        undone.or_else(|| self.items.iter().position(Item::is_waiting))
    }

    fn next_sheet(
        &mut self,
        site: &Site,
        content: &Content,
        notice: &mut Option<Notice>,
    ) -> Option<Sheet> {
        loop {
            let index = self.current()?;
            let item = &mut self.items[index];
            if item.is_stale || item.has_changed(content) {
                match review::read(site, &item.page.source) {
                    Ok(page) => item.page = page,
                    Err(problem) => {
                        let source = &item.page.source;
                        *notice = Some(Notice::problem("unreadable", source, problem.message));
                        item.state = State::Skipped;
                        continue;
                    }
                }
                item.is_stale = false;
            }

            let page = &item.page;
            if !page.needs_review(site) {
                item.state = State::Complete;
                continue;
            }
            return Some(Sheet {
                source: page.source.clone(),
                hash: page.file_hash.to_string(),
                title: page.writeup.version.title.clone(),
                lang: page.writeup.version.language.tag(),
                html: article::html(page, site, content),
                steps: sheet::steps(page, site),
            });
        }
    }

    fn ending(&self) -> Ending {
        let mut ending = Ending::default();
        for item in &self.items {
            match &item.state {
                State::Waiting | State::Complete => {}
                State::Skipped => ending.skipped.push(item.leftover(&[])),
                State::Answered {
                    saved,
                    is_note,
                    empty,
                } => {
                    match saved {
                        Some(_) if *is_note => ending.notes += 1,
                        Some(_) => ending.saved += 1,
                        None => {}
                    }
                    if !empty.is_empty() {
                        ending.unfinished.push(item.leftover(empty));
                    }
                }
            }
        }
        ending
    }
}

impl Item {
    fn is_waiting(&self) -> bool {
        matches!(self.state, State::Waiting)
    }

    fn saved(&self) -> Option<&Saved> {
        match &self.state {
            State::Answered { saved, .. } => saved.as_ref(),
            _ => None,
        }
    }

    fn has_changed(&self, content: &Content) -> bool {
        let Ok(file) = edit::find(content, &self.page.source) else {
            return true;
        };
        match sources::read_bytes(&file.path, &file.name) {
            Ok(bytes) => hash::of_bytes(&bytes) != self.page.file_hash,
            Err(_) => true,
        }
    }

    fn leftover(&self, empty: &[String]) -> Leftover {
        Leftover {
            source: self.page.source.clone(),
            title: self.page.writeup.version.title.clone(),
            empty: empty.to_vec(),
        }
    }
}
