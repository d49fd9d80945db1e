//! Named values, such as a register's row or the properties of a Notion page, as front matter and
//! text. What the front matter cannot hold whole stays in the text.

use super::Document;
use crate::import::front_matter::accepted;
use crate::import::front_matter::entries::Entry;
use crate::import::{Remark, markup};
use crate::privacy::hiding::hides;
use crate::sources::Site;
use crate::sources::phrases::{ColumnName, FactName, Topic};
use crate::text::columns::width;
use crate::text::one_line;
use crate::writeup::front_matter::Node;
use crate::writeup::infer::{FactValues, facts_from};
use std::collections::BTreeMap;

/// A longer finding is a section of the text, from which a build takes an excerpt.
const MAX_SUMMARY_WIDTH: usize = 320;
/// A longer value gets a heading, and not just a line.
const MAX_LINE_WIDTH: usize = 80;
const LIST_MARKS: [char; 6] = [',', '，', '、', ';', '；', '\n'];

#[derive(Clone, Copy)]
pub struct Cell<'a> {
    pub name: &'a str,
    pub value: &'a str,
}

/// What a value's name says that it is.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Column(ColumnName),
    Fact(FactName),
    Section(Topic),
}

impl Role {
    pub fn of(name: &str, site: &Site) -> Option<Self> {
        let phrases = &site.phrases;
        if let Some(column) = phrases.column_named(name) {
            return Some(Self::Column(column));
        }
        if let Some(fact) = phrases.fact_named(name) {
            return Some(Self::Fact(fact));
        }

        // 原因分类 and 対策担当者 hold a heading's word, and no account of anything.
        let meaning = phrases.headings.meaning_of(&name.replace('_', " "))?;
        let is_account = meaning.is_plain || !phrases.is_about_another_column(name);
        is_account.then_some(Self::Section(meaning.topic))
    }

    pub fn is_time(self) -> bool {
        use FactName::{Began, Detected, Mitigated, Resolved};
        matches!(
            self,
            Self::Column(ColumnName::Created) | Self::Fact(Began | Detected | Mitigated | Resolved)
        )
    }
}

pub fn fill(document: &mut Document, cells: &[Cell], site: &Site) {
    let mut cells: Vec<(Cell, Option<Role>)> = cells
        .iter()
        .filter(|cell| !is_blank(cell.value))
        .map(|&cell| (cell, Role::of(cell.name, site)))
        .collect();

    for (cell, _) in &cells {
        if hides(cell.name, &cell.value.into()) {
            let reason = format!("the column `{}`", cell.name);
            document.remarks.push(Remark::Hidden(reason));
        }
    }

    cells.retain(|&(cell, _)| !take_own_field(document, cell, site));
    cells.retain(|&(cell, role)| !take_column(document, cell, role));
    take_facts(document, &mut cells, site);
    // 未定 under "Fix" is no fix, and stays as a line of the text.
    for (cell, role) in &mut cells {
        if site.phrases.cues.is_placeholder(cell.value) {
            *role = None;
        }
    }
    take_findings(document, &mut cells);
    document.markdown = text_of(&cells);
}

/// Forms have a dash or a slash where there is nothing to say.
pub fn is_blank(value: &str) -> bool {
    value
        .chars()
        .all(|ch| ch.is_whitespace() || "-－—―ー/／".contains(ch))
}

/// Returns whether the front matter now has the value. One that does not fit stays in the text.
fn take_own_field(document: &mut Document, cell: Cell, site: &Site) -> bool {
    let Some(field) = site.config.fields.called(cell.name) else {
        return false;
    };

    let is_taken = document.fields.iter().any(|(key, _)| *key == field.name);
    let entry = Entry::new(&field.name, Node::Text(cell.value.trim().into()));
    if is_taken || site.phrases.cues.is_placeholder(cell.value) {
        return false;
    }
    if accepted(&entry, site).is_none() {
        document.remarks.push(unread(cell));
        return false;
    }

    document.set(&field.name, cell.value);
    true
}

fn unread(cell: Cell) -> Remark {
    Remark::NotConverted(format!(
        "a value under `{}` that is unclear, and stays text",
        cell.name
    ))
}

/// Returns whether the front matter now has the whole value.
fn take_column(document: &mut Document, cell: Cell, role: Option<Role>) -> bool {
    let key = match role {
        Some(Role::Column(ColumnName::Title)) => "title",
        Some(Role::Column(ColumnName::Tags)) => "tags",
        Some(Role::Column(ColumnName::Authors)) => "authors",
        _ => return false,
    };
    if document.fields.iter().any(|(taken, _)| taken == key) {
        return false;
    }

    if key == "title" {
        document.set(key, &one_line(cell.value));
    } else {
        let items = cell.value.split(LIST_MARKS).map(str::trim);
        let items = items.filter(|item| !item.is_empty()).map(String::from);
        document.set_list(key, items.collect());
    }
    true
}

fn take_facts(document: &mut Document, cells: &mut Vec<(Cell, Option<Role>)>, site: &Site) {
    let mut values = FactValues::new();
    for &(cell, role) in cells.iter() {
        let Some(Role::Fact(name)) = role else {
            continue;
        };
        // A day and its time may have a column each.
        let value = values.entry(name).or_default();
        if value.is_empty() || (!value.contains(':') && is_time_of_day(cell.value)) {
            *value = format!("{value} {}", cell.value).trim().into();
        }
    }
    if let Some((cell, _)) = cells.iter().find(|(_, role)| is_creation(*role)) {
        values.entry(FactName::Began).or_insert(cell.value.into());
    }

    let facts = facts_from(&values, None, site);
    let mut typed = BTreeMap::new();
    for (milestone, moment) in facts.times.known() {
        document.set(milestone.key(), &moment.as_written(&site.config.timezone.0));
        typed.insert(FactName::from(milestone), None);
    }
    if let Some(status) = facts.status {
        document.set("status", status.name());
        typed.insert(FactName::Status, None);
    }
    if let Some(severity) = facts.severity {
        document.set("severity", &severity);
        typed.insert(FactName::Severity, Some(severity));
    }
    typed.insert(FactName::Component, Some(facts.components.join(", ")));
    document.set_list("component", facts.components);

    for &(cell, role) in cells.iter() {
        if let Some(role @ Role::Fact(name)) = role
            && role.is_time()
            && !typed.contains_key(&name)
            && !site.phrases.cues.is_placeholder(cell.value)
        {
            document.remarks.push(unread(cell));
        }
    }

    // A value stays if it may say more than was read of it, as `P1（核心业务）` does.
    cells.retain(|&(cell, role)| {
        let Some(Role::Fact(name)) = role else {
            return true;
        };
        let was_read = values[&name].contains(cell.value) && !cell.value.contains(['(', '（']);
        match typed.get(&name) {
            Some(Some(text)) => text != cell.value,
            Some(None) => !was_read,
            None => true,
        }
    });
}

fn is_creation(role: Option<Role>) -> bool {
    role == Some(Role::Column(ColumnName::Created))
}

fn is_time_of_day(value: &str) -> bool {
    let hour = value.split([':', '：']).next().unwrap_or(value);
    hour.len() < value.len() && hour.parse::<u8>().is_ok()
}

/// Under the name of a finding, a short text is its author's own summary.
fn take_findings(document: &mut Document, cells: &mut Vec<(Cell, Option<Role>)>) {
    for (topic, key) in [(Topic::Symptom, "symptom"), (Topic::Cause, "cause")] {
        document.set(key, take_summary(cells, topic).unwrap_or_default());
    }

    let fix = take_summary(cells, Topic::Fix);
    let Some(workaround) = take_summary(cells, Topic::Workaround) else {
        document.set("fix", fix.unwrap_or_default());
        return;
    };
    let mut members = Vec::new();
    if let Some(fix) = fix {
        members.push(("summary".to_owned(), Node::Text(fix.into())));
    }
    members.push(("workaround".to_owned(), Node::Text(workaround.into())));
    document.fields.push(("fix".into(), Node::Map(members)));
}

fn take_summary<'a>(cells: &mut Vec<(Cell<'a>, Option<Role>)>, topic: Topic) -> Option<&'a str> {
    let index = cells
        .iter()
        .position(|(_, role)| *role == Some(Role::Section(topic)))?;
    let value = cells[index].0.value;
    if width(value) > MAX_SUMMARY_WIDTH || value.contains('\n') {
        return None;
    }

    cells.remove(index);
    Some(value)
}

/// Short values as a list, and then a section for each of the others.
fn text_of(cells: &[(Cell, Option<Role>)]) -> String {
    let mut list = String::new();
    let mut sections = String::new();
    for (cell, role) in cells {
        let name = markup::plain_text(&one_line(cell.name));
        let value = markup::plain_text(cell.value);
        let is_long = width(cell.value) > MAX_LINE_WIDTH || cell.value.contains('\n');

        if name.is_empty() {
            sections.push_str(&format!("{value}\n\n"));
        } else if is_long || (matches!(role, Some(Role::Section(_))) && !is_one_word(cell.value)) {
            sections.push_str(&format!("## {name}\n\n{value}\n\n"));
        } else {
            let colon = if name.is_ascii() { ": " } else { "：" };
            list.push_str(&format!("- {name}{colon}{value}\n"));
        }
    }
    format!("{list}\n{sections}")
}

/// Such as the `minor` under "Impact".
fn is_one_word(value: &str) -> bool {
    value.chars().all(|ch| ch.is_ascii_alphanumeric())
}
