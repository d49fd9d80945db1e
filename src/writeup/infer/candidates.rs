//! The pieces of a text that can be quoted: sentences, headings, rows and code.

use super::rows::{self, Row};
use super::sections::Sections;
use super::sentences::{clipped, sentences};
use crate::sources::phrases::{CueSet, Phrases, Topic};
use crate::text::columns::width;
use crate::text::one_line;
use crate::text::spans::code_span;
use crate::writeup::markdown::{Block, BlockKind};
use std::borrow::Cow;

/// What a search result has room for, in columns.
pub const MAX_WIDTH: usize = 356;
pub const COLONS: [char; 2] = [':', '：'];
/// More code would be all that an excerpt holds.
const MAX_CODE_WIDTH: usize = 200;
const MAX_WORD_WIDTH: usize = 8;
const MAX_PROPERTY_NAME_WIDTH: usize = 16;
const MAX_PROPERTY_WIDTH: usize = 80;
const MAX_EXAMINED_LINES: usize = 60;
/// A write-up has said what it has to say by then. The rest of a longer text is not read.
const MAX_CANDIDATES: usize = 1500;
const MAX_SENTENCES_PER_BLOCK: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Sentence,
    /// A sentence in a list.
    Item,
    Task,
    Heading,
    Row,
    /// Short enough to be quoted whole.
    Code,
    /// The first lines of longer code.
    LongCode,
    /// Longer code from its first line that tells of trouble.
    Log,
}

pub struct Candidate<'a> {
    pub text: Cow<'a, str>,
    pub(super) form: Form,
    /// The text goes on past what is quoted.
    pub(super) is_cut: bool,
    pub(super) section: usize,
    pub(super) block: usize,
    pub(super) cues: CueSet,
}

impl Candidate<'_> {
    /// Code is between backticks, as it would be in front matter.
    pub(super) fn quoted(&self) -> String {
        if self.form.is_code() {
            code_span(&self.text)
        } else {
            one_line(&self.text)
        }
    }

    /// Such as `方法一`, or `如下图：`.
    pub(super) fn is_bare_word(&self) -> bool {
        !self.form.is_code() && width(&self.text) <= MAX_WORD_WIDTH
    }
}

impl Form {
    pub fn name(self) -> &'static str {
        match self {
            Self::Sentence => "sentence",
            Self::Item => "item",
            Self::Task => "task",
            Self::Heading => "heading",
            Self::Row => "row",
            Self::Code => "code",
            Self::LongCode => "long_code",
            Self::Log => "log",
        }
    }

    pub fn is_code(self) -> bool {
        matches!(self, Self::Code | Self::LongCode | Self::Log)
    }
}

/// A row that starts with a label becomes a section, and is added to `sections`.
pub fn of<'a>(
    blocks: &'a [Block],
    sections: &mut Sections<'a>,
    phrases: &Phrases,
) -> Vec<Candidate<'a>> {
    let mut cutter = Cutter {
        phrases,
        trouble: phrases.cues.named(&["trouble", "unable"]),
        candidates: Vec::new(),
        section: 0,
        block: 0,
    };

    while cutter.block < blocks.len() && cutter.candidates.len() < MAX_CANDIDATES {
        let block = &blocks[cutter.block];
        let label_length = sections.label_length(cutter.block);
        cutter.section = sections.of_block(cutter.block);

        let mut block_count = 1;
        match block.kind {
            BlockKind::Image => {}
            BlockKind::Code { caption_bytes } => cutter.add_code(&block.text[caption_bytes..]),
            BlockKind::Cell { .. } => {
                let (rows, count) = rows::table(&blocks[cutter.block..]);
                cutter.add_table(rows, sections);
                block_count = count;
            }
            _ if is_only_links(block) => {}
            BlockKind::Prose if label_length == 0 && cutter.is_property(&block.text) => {}
            BlockKind::Prose if cutter.is_grade(&block.text) => {}
            BlockKind::Heading { .. } => cutter.add_block(block, label_length, Form::Heading),
            BlockKind::Task { .. } => cutter.add_block(block, label_length, Form::Task),
            BlockKind::Prose if block.list_depth > 0 => {
                cutter.add_block(block, label_length, Form::Item)
            }
            BlockKind::Prose => cutter.add_block(block, label_length, Form::Sentence),
        }
        cutter.block += block_count;
    }
    cutter.candidates
}

/// As in a table of contents, or a list of sources.
fn is_only_links(block: &Block) -> bool {
    block.link_bytes * 5 > block.text.len() * 4
}

struct Cutter<'a, 'p> {
    phrases: &'p Phrases,
    trouble: CueSet,
    candidates: Vec<Candidate<'a>>,
    /// Where the text that is being added stands.
    section: usize,
    block: usize,
}

impl<'a> Cutter<'a, '_> {
    fn is_property(&self, line: &str) -> bool {
        let property = line.split_once(": ").or_else(|| line.split_once('：'));
        property.is_some_and(|(name, value)| self.names_property(name, value))
    }

    /// `Impact: minor` or `影响：大`, which says how bad it was and not what happened.
    fn is_grade(&self, line: &str) -> bool {
        let Some(label) = self.phrases.headings.label_of(line) else {
            return false;
        };
        let value = &line[label.end..];
        let is_one_word =
            value.chars().count() == 1 || value.bytes().all(|byte| byte.is_ascii_alphabetic());
        label.topic == Topic::Impact && is_one_word
    }

    /// `故障等级：P1` anywhere, or `负责人：王` before the first heading. Neither tells a finding.
    fn names_property(&self, name: &str, value: &str) -> bool {
        if width(value) > MAX_PROPERTY_WIDTH {
            return false;
        }

        let is_terse = width(name) <= MAX_PROPERTY_NAME_WIDTH
            && !value.trim().is_empty()
            && !value.ends_with(['。', '.'])
            && self.phrases.cues.of(name) == CueSet::default()
            && !self.phrases.cues.of(value).meets(self.trouble);
        self.phrases.fact_named(name).is_some() || self.section == 0 && is_terse
    }

    fn add_block(&mut self, block: &'a Block, label_length: usize, form: Form) {
        match block.quotable() {
            Cow::Borrowed(text) => {
                for sentence in sentences(&text[label_length..]).take(MAX_SENTENCES_PER_BLOCK) {
                    self.add(sentence.into(), form);
                }
            }
            Cow::Owned(text) => {
                let text = text
                    .strip_prefix(&block.text[..label_length])
                    .unwrap_or(&text);
                self.add_copies(text, form);
            }
        }
    }

    fn add_copies(&mut self, text: &str, form: Form) {
        for sentence in sentences(text).take(MAX_SENTENCES_PER_BLOCK) {
            self.add(sentence.to_owned().into(), form);
        }
    }

    fn add(&mut self, text: Cow<'a, str>, form: Form) {
        if !text.contains(char::is_alphabetic) {
            return;
        }

        let fitting = clipped(&text, MAX_WIDTH);
        let is_cut = fitting.len() < text.len();
        let text = if is_cut {
            fitting.to_owned().into()
        } else {
            text
        };
        let cues = self.phrases.cues.of(&text);
        self.candidates.push(Candidate {
            text,
            form,
            is_cut,
            section: self.section,
            block: self.block,
            cues,
        });
    }

    fn add_code(&mut self, code: &str) {
        let filled = code.lines().filter(|line| !line.trim().is_empty());
        let lines: Vec<&str> = filled.take(MAX_EXAMINED_LINES).map(str::trim_end).collect();
        let (text, is_whole) = fitting_lines(&lines);
        if is_whole {
            return self.add(text.into(), Form::Code);
        }

        let cues = &self.phrases.cues;
        let count = self.candidates.len();
        match lines
            .iter()
            .position(|line| cues.of(clipped(line, MAX_WIDTH)).meets(self.trouble))
        {
            Some(error) => self.add(fitting_lines(&lines[error..]).0.into(), Form::Log),
            None => self.add(text.into(), Form::LongCode),
        }
        if let Some(added) = self.candidates.get_mut(count) {
            added.is_cut = true;
        }
    }

    fn add_table(&mut self, rows: Vec<Row>, sections: &mut Sections<'a>) {
        let around = self.section;
        let is_turned = rows.len() == 2 && rows[0].len() > 2;
        for (index, row) in rows::named_values(rows).into_iter().enumerate() {
            let Some((name, values)) = row.split_first() else {
                continue;
            };

            // A header with a label in its second cell names columns, and states nothing.
            let headings = &self.phrases.headings;
            let names_columns = values
                .first()
                .is_some_and(|value| headings.named(value).is_some());
            if let Some(topic) = headings.named(name).filter(|_| !names_columns) {
                self.section = sections.open_label(around, "", topic);
                self.add_copies(&values.join(" "), Form::Sentence);
            } else if (index > 0 || is_turned) && !self.names_property(name, &values.join(" ")) {
                self.section = around;
                self.add(row.join(" | ").into(), Form::Row);
            }
        }
    }
}

/// As many whole lines as fit, without the indentation that they share, and whether that is all.
fn fitting_lines(lines: &[&str]) -> (String, bool) {
    let mut count = 0;
    let mut used = 0;
    for line in lines {
        used += width(clipped(line, MAX_WIDTH)) + 1;
        if used > MAX_CODE_WIDTH {
            break;
        }
        count += 1;
    }
    if count == 0 {
        let first = lines.first().map_or("", |line| line.trim_start());
        return (clipped(first, MAX_CODE_WIDTH).into(), false);
    }

    let kept = &lines[..count];
    let indents = kept
        .iter()
        .map(|line| line.len() - line.trim_ascii_start().len());
    let shared = indents.min().unwrap_or(0);
    let dedented: Vec<&str> = kept.iter().map(|line| &line[shared..]).collect();
    (dedented.join("\n"), count == lines.len())
}
