//! The items of a list as actions.
//!
//! An item with no box, owner, date or state may be advice that nobody took on. It counts only
//! beside items that show their list to be one of tracked work.

use super::entry::{Entry, is_only_details};
use super::line::Line;
use super::{Context, Found};
use crate::writeup::markdown::{Block, BlockKind};
use std::collections::BTreeMap;

struct Item {
    entry: Entry,
    depth: u8,
    parent: Option<usize>,
    has_box: bool,
    /// Whether an item within it is an action, which makes a plain item a mere heading.
    holds_action: bool,
}

/// What the plain items with one parent say of themselves.
#[derive(Default)]
struct Siblings {
    count: usize,
    tracked: usize,
    mentioning: usize,
}

/// `lead` is the heading or paragraph before the list. It is the task if the list is of details.
pub fn read(blocks: &[Block], lead: Option<&Block>, context: &Context) -> Found {
    let mut items = items(blocks, lead, context);
    let mut siblings: BTreeMap<Option<usize>, Siblings> = BTreeMap::new();
    for item in items.iter().filter(|item| !item.has_box) {
        let group = siblings.entry(item.parent).or_default();
        group.count += 1;
        group.tracked += usize::from(item.entry.is_tracked);
        group.mentioning += usize::from(!item.entry.action.owners.is_empty());
    }

    let mut is_action = vec![false; items.len()];
    for index in (0..items.len()).rev() {
        let item = &items[index];
        let is_among_work = siblings.get(&item.parent).is_some_and(Siblings::are_work);
        let is_remark = item.parent.is_some_and(|parent| items[parent].is_work());
        let is_plain_work = is_among_work && !item.has_box && !item.holds_action && !is_remark;
        is_action[index] = item.is_work() || is_plain_work;

        if let Some(parent) = item.parent {
            items[parent].holds_action |= is_action[index] || items[index].holds_action;
        }
    }

    let mut found = Found::default();
    for (index, item) in items.into_iter().enumerate() {
        if is_action[index] {
            found.entries.push(item.entry);
        } else if item.parent.is_none() && !item.holds_action {
            found.has_untracked |= !context.words.is_blank(&item.entry.action.task);
        }
    }
    found
}

impl Item {
    fn new(block: &Block, depth: u8, parent: Option<usize>, context: &Context) -> Self {
        let line = Line::new(block);
        let mut entry = Entry::read(&line, context);
        // In `担当：sre 監視を追加` nothing shows where the name ends, but the task must not be lost.
        if entry.action.task.is_empty() && !entry.action.owners.is_empty() {
            entry.action.task = line.text;
        }
        entry.action.done |= block.kind == BlockKind::Task { done: true };
        Self {
            entry,
            depth,
            parent,
            has_box: matches!(block.kind, BlockKind::Task { .. }),
            holds_action: false,
        }
    }

    fn is_work(&self) -> bool {
        self.has_box || self.entry.is_tracked
    }
}

impl Siblings {
    /// One `@Transactional` in a list of advice names no owner.
    fn are_work(&self) -> bool {
        self.tracked > 0 || self.mentioning * 2 > self.count
    }
}

fn items(blocks: &[Block], lead: Option<&Block>, context: &Context) -> Vec<Item> {
    let mut items: Vec<Item> = Vec::new();
    // The items that the block is within, the outermost first.
    let mut around: Vec<usize> = Vec::new();

    for block in blocks {
        let has_box = matches!(block.kind, BlockKind::Task { .. });
        if !has_box && block.kind != BlockKind::Prose {
            continue;
        }
        let opens_item = has_box || block.opens_item;
        let outer_depth = block.list_depth - u8::from(opens_item);
        around.retain(|&index| items[index].depth <= outer_depth);

        let line = Line::new(block);
        if !has_box && is_only_details(&line, context) {
            let details = Entry::read(&line, context);
            if items.is_empty()
                && details.is_tracked
                && let Some(lead) = lead
            {
                around.push(items.len());
                items.push(Item::new(lead, 0, None, context));
            }
            if let Some(&above) = around.last() {
                items[above].entry.absorb(details);
                continue;
            }
        }

        if opens_item {
            let parent = around.last().copied();
            around.push(items.len());
            items.push(Item::new(block, block.list_depth, parent, context));
        }
    }
    items
}
