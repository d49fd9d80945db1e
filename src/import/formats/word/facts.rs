//! The title and the date. The file's properties come last, since a report is often a copy of an
//! earlier one or of a template, and keeps what they had.

use super::content::{Block, Cell, Paragraph, Role, prose};
use super::words::WORDS;
use super::xml::Element;
use crate::import::formats::Input;
use crate::text::columns;
use crate::text::moment::Moment;
use crate::text::one_line;
use crate::writeup::Writeup;
use roxmltree::Node;

/// A Japanese report has its date, addressee and sender above the title.
const OPENING_BLOCKS: usize = 10;
const MAX_TITLE_COLUMNS: usize = 160;
const MAX_FORM_NAME_COLUMNS: usize = 28;
/// A file that was still edited this long after it was made is likely a copy.
const MAX_WRITING_SECONDS: i64 = 90 * 24 * 60 * 60;

/// Takes the title's paragraph out of the text, since a page shows its title above it.
pub fn take_title<'a>(blocks: &mut [Block], properties: Node<'a, 'a>) -> Option<String> {
    let shown = title_position(blocks).map(|at| take_text(blocks, at));
    match shown {
        Some(title) if names_form(&title) => Some(subject(blocks).unwrap_or(title)),
        Some(title) => Some(title),
        None if opens_with_title_heading(blocks) => None,
        None => subject(blocks).or_else(|| stated_title(properties, &prose(blocks))),
    }
}

/// As 生产故障报告 and 障害報告書（第2報） do. A longer title tells of the incident too.
fn names_form(title: &str) -> bool {
    let unspaced: String = title.split_whitespace().collect();
    columns::width(&unspaced) <= MAX_FORM_NAME_COLUMNS && WORDS.form_titles.has_part_of(&unspaced)
}

fn opening(blocks: &[Block]) -> impl Iterator<Item = (usize, &Block)> {
    let filled = blocks.iter().enumerate();
    (filled.filter(|(_, block)| !block.is_blank())).take(OPENING_BLOCKS)
}

fn title_position(blocks: &[Block]) -> Option<usize> {
    let mut centered = None;
    let mut in_text = false;
    for (at, block) in opening(blocks) {
        let Some(paragraph) = block.paragraph() else {
            // A centred line below a table or a picture may be its caption.
            in_text = true;
            continue;
        };

        let text = paragraph.text();
        if paragraph.role == Role::Title && !text.trim().is_empty() {
            return Some(at);
        }

        let is_title = WORDS.form_titles.has(&text) || (!in_text && looks_like_title(paragraph));
        if is_title && centered.is_none() {
            centered = Some(at);
        }
        in_text |= matches!(paragraph.role, Role::Heading(_)) || text.contains('。');
        in_text |= text.trim().ends_with('.');
    }
    centered
}

fn looks_like_title(paragraph: &Paragraph) -> bool {
    let text = paragraph.text();
    let letters = text.chars().filter(|ch| ch.is_alphabetic()).count();
    // `記` and a date have too few letters.
    paragraph.is_centered && paragraph.marker.is_none() && letters > 3 && fits_title(&text)
}

fn fits_title(text: &str) -> bool {
    !text.trim().is_empty() && !text.contains('。') && columns::width(text) <= MAX_TITLE_COLUMNS
}

/// A picture or a note in the paragraph stays.
fn take_text(blocks: &mut [Block], at: usize) -> String {
    let Block::Paragraph(paragraph) = &mut blocks[at] else {
        return String::new();
    };

    let text = paragraph.text();
    paragraph.spans.retain(|span| span.text().is_empty());
    one_line(&text)
}

/// The only heading of the first level is a title, as it is in Markdown.
fn opens_with_title_heading(blocks: &[Block]) -> bool {
    let is_top = |block: &Block| {
        block
            .paragraph()
            .is_some_and(|p| p.role == Role::Heading(1))
    };
    let opens = opening(blocks)
        .next()
        .is_some_and(|(_, first)| is_top(first));
    opens && blocks.iter().filter(|block| is_top(block)).count() == 1
}

/// What a form gives for `件名` or `故障名称`, in the next cell or after a colon.
fn subject(blocks: &[Block]) -> Option<String> {
    for (_, block) in opening(blocks) {
        let found = match block {
            Block::Paragraph(paragraph) => {
                let text = paragraph.text();
                let parts = text.split_once([':', '：']);
                let parts = parts.filter(|(label, _)| WORDS.subjects.has(label));
                parts.map(|(_, value)| value.to_string())
            }
            Block::Table(rows) => {
                // In a row of three cells, the label more likely heads a column.
                let rows = rows.iter().map(|row| without_side_label(row));
                let rows = rows.filter(|row| row.len() % 2 == 0);
                let mut pairs = rows.flat_map(|row| row.chunks_exact(2));
                let pair = pairs.find(|pair| WORDS.subjects.has(&prose(&pair[0].blocks)));
                pair.map(|pair| prose(&pair[1].blocks))
            }
        };
        if let Some(text) = found.filter(|text| fits_title(text)) {
            return Some(one_line(&text));
        }
    }
    None
}

/// A label such as 基本信息 may be merged down beside the pairs.
fn without_side_label(row: &[Cell]) -> &[Cell] {
    match row {
        [first, rest @ ..] if first.rows > 1 && rest.len() % 2 == 0 => rest,
        _ => row,
    }
}

/// The title among the properties, if it is about this text.
fn stated_title<'a>(properties: Node<'a, 'a>, text: &str) -> Option<String> {
    let title = properties.child("title")?.text()?.trim();
    if !fits_title(title) || title.contains('\\') || WORDS.stock_properties.has_part_of(title) {
        return None;
    }

    let text = text.to_lowercase();
    let lower = title.to_lowercase();
    let mut terms = Vec::new();
    for word in lower.split(|ch: char| !ch.is_alphanumeric()) {
        let chars: Vec<char> = word.chars().collect();
        if !word.is_ascii() {
            terms.extend(chars.windows(2).map(String::from_iter));
        } else if !word.is_empty() {
            terms.push(word.to_string());
        }
    }

    let shared = terms.iter().filter(|term| text.contains(*term)).count();
    (shared * 2 >= terms.len().max(2)).then(|| title.into())
}

/// Gives none where the text or the path tells the date in a way that any write-up may.
pub fn date<'a>(
    markdown: &str,
    blocks: &[Block],
    properties: Node<'a, 'a>,
    input: &Input,
) -> Option<String> {
    let (writeup, _) = Writeup::read(input.name, markdown.into(), input.site);
    if writeup.facts.date().is_some() {
        return None;
    }

    let zone = &input.site.config.timezone.0;
    let text = prose(blocks);
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    let written = lines.find_map(|line| {
        let alone = Moment::parse(line.trim(), zone).ok();
        (alone.filter(|moment| moment.has_day)).or_else(|| Moment::in_path(line, zone))
    });
    if let Some(moment) = written {
        return Some(moment.iso_date());
    }

    let property = |name| properties.child(name).and_then(|node| node.text());
    if property("creator").is_some_and(|name| WORDS.stock_properties.has_part_of(name)) {
        return None;
    }
    let created: jiff::Timestamp = property("created")?.parse().ok()?;
    let modified = property("modified").and_then(|text| text.parse().ok());
    let age = modified.unwrap_or(created).as_second() - created.as_second();
    (age <= MAX_WRITING_SECONDS).then(|| zone.to_datetime(created).date().to_string())
}
