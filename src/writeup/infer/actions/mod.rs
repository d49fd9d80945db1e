//! The actions in the lists and tables under a follow-up heading.
//!
//! A [`line`] is cut into [`pieces`], some of which look like [`details`]. An [`entry`] decides
//! which of them are, and the rest is the [`task`]. [`lists`] and [`tables`] decide what counts.
//! Before that, lines with typed [`markers`] such as `・` become items.

mod dates;
mod details;
mod entry;
mod line;
mod lists;
mod markers;
mod pieces;
mod tables;
mod task;

pub use markers::starts_item;

use super::sections::Sections;
use crate::sources::phrases::{ActionWords, Topic};
use crate::text::language::Language;
use crate::text::moment::Moment;
use crate::writeup::markdown::{Block, BlockKind};
use crate::writeup::{Action, UnreadDue, Wording};
use entry::Entry;
use jiff::tz::TimeZone;

/// What reading an action takes from its site and its page.
pub struct Context<'a> {
    pub words: &'a ActionWords,
    pub zone: &'a TimeZone,
    pub language: Language,
    /// Gives a year to dates that have none.
    pub began: Option<Moment>,
    pub is_note: bool,
    /// The whole file, in which problems are placed.
    pub source: &'a str,
}

#[derive(Default)]
struct Found {
    entries: Vec<Entry>,
    /// Whether there were also items of which it is unknown if they are work, or done.
    has_untracked: bool,
}

pub fn add(wording: &mut Wording, sections: &Sections, blocks: &[Block], context: &Context) {
    let is_follow_up = |index| sections.is_under(sections.of_block(index), Topic::FollowUp);
    let blocks = &*markers::as_items(blocks, is_follow_up);
    let mut entries = Vec::new();
    let mut untracked = None;
    let mut prose = None;

    let mut start = 0;
    while let Some(first) = blocks.get(start) {
        let mut end = start + 1;
        if !is_follow_up(start) {
            start = end;
            continue;
        }
        while end < blocks.len() && is_follow_up(end) && goes_on(&blocks[end - 1], &blocks[end]) {
            end += 1;
        }

        let anchor = sections.all[sections.of_block(start)].anchor;
        let mut found = Found::default();
        if matches!(first.kind, BlockKind::Cell { .. }) {
            found = tables::read(&blocks[start..end], context);
        } else if first.list_depth > 0 {
            found = lists::read(&blocks[start..end], lead(start, blocks, sections), context);
        } else if first.kind == BlockKind::Prose && !context.words.is_blank(&first.text) {
            prose = prose.or(Some(anchor));
        }

        if found.has_untracked {
            untracked = untracked.or(Some(anchor));
        }
        entries.append(&mut found.entries);
        start = end;
    }

    // A note's checklist is for whoever reads it. Only what has an owner or a date was taken on.
    if context.is_note {
        entries.retain(|entry| !entry.action.owners.is_empty() || entry.action.due.is_some());
    }
    merge(entries, wording, context);

    // Beside actions, prose only introduces or explains them.
    if wording.actions.is_empty() {
        untracked = untracked.or(prose);
    }
    if !context.is_note {
        wording.untracked_actions = untracked.map(String::from);
    }
}

/// Whether two blocks in a row are of one table, or of one list.
fn goes_on(before: &Block, block: &Block) -> bool {
    match (cell_place(before), cell_place(block)) {
        (Some(before), Some(place)) => before < place,
        (None, None) => before.list_depth > 0 && block.list_depth > 0,
        _ => false,
    }
}

fn cell_place(block: &Block) -> Option<(u32, u32)> {
    match block.kind {
        BlockKind::Cell { row, column } => Some((row, column)),
        _ => None,
    }
}

/// The heading or paragraph before a list, unless it only says that follow-ups come next.
fn lead<'a>(list: usize, blocks: &'a [Block], sections: &Sections) -> Option<&'a Block> {
    let index = list.checked_sub(1)?;
    let section = &sections.all[sections.of_block(index)];
    let is_task = match blocks[index].kind {
        BlockKind::Heading { .. } => section.plain_topic().is_none(),
        BlockKind::Prose => sections.is_under(sections.of_block(index), Topic::FollowUp),
        _ => false,
    };
    is_task.then_some(&blocks[index])
}

/// The text may repeat each action of the front matter once. Any other is an action of its own,
/// whatever its words.
fn merge(entries: Vec<Entry>, wording: &mut Wording, context: &Context) {
    let mut unrepeated: Vec<usize> = (0..wording.actions.len()).collect();
    for entry in entries {
        let mut action = entry.action;
        if context.words.is_blank(&action.task) {
            continue;
        }

        let is_repeated = |&index: &usize| is_same(&action, &wording.actions[index]);
        if let Some(place) = unrepeated.iter().position(is_repeated) {
            complete(&mut wording.actions[unrepeated.remove(place)], action);
            continue;
        }

        if let Some(text) = entry.unread_due {
            let after_task = start_of(&action, context.source);
            let found = context.source[after_task..].find(&text);
            let place = found.map(|at| after_task + at..after_task + at + text.len());
            wording.unread_dues.push(UnreadDue { text, place });
        }
        action.in_text = true;
        wording.actions.push(action);
    }
}

/// Either may leave out what the other states.
fn is_same(written: &Action, stated: &Action) -> bool {
    let mut completed = stated.clone();
    complete(&mut completed, written.clone());
    written.task == stated.task && written.agrees_with(&completed)
}

fn complete(stated: &mut Action, written: Action) {
    if stated.owners.is_empty() {
        stated.owners = written.owners;
    }
    stated.due = stated.due.or(written.due);
    stated.url = stated.url.take().or(written.url);
}

/// Blocks do not know their places, so an action is looked for by its first words.
fn start_of(action: &Action, source: &str) -> usize {
    let first_words = action.task.split(['(', '（']).next().unwrap_or_default();
    source.rfind(first_words.trim()).unwrap_or(0)
}
