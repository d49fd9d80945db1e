//! An answer for people to read in a terminal.

use super::summary::{self, BOLD, DIM, GREEN, PLAIN, RESET, highlighted};
use crate::cli::counted;
use crate::report::printable;
use std::io::{self, Write};
use zenrei_search::format::{Details, NO_CHANGE};
use zenrei_search::{Answer, Caveat, Hit, Marked, Substitution, Verdict};

const MAX_FRAMES: usize = 6;

/// A label, and the lines beside it. One without lines is not printed.
struct Row {
    label: &'static str,
    lines: Vec<String>,
}

pub fn answer(answer: &Answer, shows_loose: bool, out: &mut impl Write) -> io::Result<()> {
    let notices = notices(answer);
    if !notices.is_empty() {
        writeln!(out, "{}\n", notices.join("\n"))?;
    }

    for (index, found) in answer.hits.iter().enumerate() {
        if index == answer.total {
            writeln!(out, "{BOLD}Loose matches, probably unrelated:{RESET}\n")?;
        }

        // With no words nothing is asked, and each result looks as it does in a list.
        let is_answer = found.precedent || answer.verdict.is_none();
        hit(index + 1, found, is_answer, out)?;
    }

    writeln!(out, "{DIM}{}{RESET}", count_line(answer, shows_loose))
}

/// The verdict, and then any warnings.
fn notices(answer: &Answer) -> Vec<String> {
    let mut notices = Vec::new();
    if let Some(verdict) = answer.verdict {
        let text = verdict_text(verdict, answer.better_hidden);
        notices.push(format!("{BOLD}{text}{RESET}"));
    }
    if let Some(alert) = &answer.alert {
        notices.push(format!("Read as an alert: {}", printable(alert)));
    }
    if answer.better_hidden {
        notices.push("A filter hides a better match. Search without filters to see it.".into());
    }

    for correction in &answer.corrections {
        let typed = printable(&correction.typed);
        let found = printable(&correction.found);
        notices.push(format!(
            "No page has “{typed}”, so these are for “{BOLD}{found}{RESET}”."
        ));
    }
    // The caveat is about the pages that pass the filters, and a hidden one may share frames.
    if answer.caveat == Some(Caveat::NoSharedFrames) && !answer.better_hidden {
        notices.push(
            "No page shares a frame with this trace. Any results match only its words.".into(),
        );
    }
    notices
}

fn verdict_text(verdict: Verdict, better_hidden: bool) -> &'static str {
    match verdict {
        Verdict::Strong => "Something like it has happened before.",
        Verdict::Weak => {
            "No clear precedent. These only resemble it, so their fixes may not apply."
        }
        Verdict::None if better_hidden => "Nothing matches with these filters.",
        Verdict::None => "Nothing like it is recorded.",
    }
}

/// `10 of 12 results, and 30 loose (--loose lists them)`.
fn count_line(answer: &Answer, shows_loose: bool) -> String {
    let mut line = counted(answer.total, "result");
    if answer.hits.len() < answer.total {
        line = format!("{} of {line}", answer.hits.len());
    }

    if answer.loose > 0 {
        line.push_str(&format!(", and {} loose", answer.loose));
        if !shows_loose {
            line.push_str(" (--loose lists them)");
        }
    }
    line
}

fn hit(number: usize, hit: &Hit, is_answer: bool, out: &mut impl Write) -> io::Result<()> {
    let title = highlighted(&hit.title, BOLD);
    if hit.precedent {
        writeln!(out, "{number:>2}. {title}  {GREEN}[precedent]{RESET}")?;
    } else {
        writeln!(out, "{number:>2}. {title}")?;
    }
    let details = printable(&details_line(&hit.details));
    writeln!(out, "    {DIM}{details}{RESET}")?;

    for row in rows(hit, is_answer) {
        let mut label = row.label;
        for line in row.lines {
            writeln!(out, "    {DIM}{label:<8}{RESET}{line}")?;
            label = "";
        }
    }
    writeln!(out)
}

/// A precedent leads with what to do.
fn rows(hit: &Hit, is_answer: bool) -> Vec<Row> {
    let is_no_change = hit.details.fix_kind.as_deref() == Some(NO_CHANGE);
    let remedy_style = if is_answer { GREEN } else { PLAIN };
    let (fix_label, fix_style) = if is_no_change {
        ("no fix", PLAIN)
    } else {
        ("fix", remedy_style)
    };

    let texts = &hit.summaries;
    let urls = &hit.details.excerpt_urls;
    let mut rows = vec![
        finding_row(
            "stopgap",
            &texts.workaround,
            remedy_style,
            &urls.workaround,
            hit,
        ),
        finding_row(fix_label, &texts.fix, fix_style, &urls.fix, hit),
    ];
    if is_no_change && texts.fix.text.is_empty() {
        rows[1].lines.push("nothing was changed".into());
    }

    let symptom = finding_row("symptom", &texts.symptom, PLAIN, &urls.symptom, hit);
    if hit.precedent {
        rows.push(symptom);
    } else {
        rows.insert(0, symptom);
    }

    let frames = &hit.frames[..hit.frames.len().min(MAX_FRAMES)];
    let synonyms: Vec<String> = hit.synonyms.iter().map(synonym_text).collect();
    for (label, line) in [
        ("frames", printable(&frames.join(" ← "))),
        ("text", highlighted(&hit.snippet.text, PLAIN)),
        ("through", printable(&synonyms.join(", "))),
        ("lacks", printable(&hit.missing.join(", "))),
        ("link", printable(whole_link(&hit.details))),
    ] {
        if !line.is_empty() {
            let lines = vec![line];
            rows.push(Row { label, lines });
        }
    }
    rows
}

fn finding_row(
    label: &'static str,
    text: &Marked,
    style: &str,
    excerpt_url: &Option<String>,
    hit: &Hit,
) -> Row {
    let mut lines = summary::lines(text, style);
    if let Some(url) = excerpt_url {
        summary::quote(&mut lines, url, &hit.details.url);
    }
    Row { label, lines }
}

/// `2025-03-04  P1  doris/be  2025/export.md`.
fn details_line(details: &Details) -> String {
    let mut parts = Vec::new();
    parts.extend(details.date.as_deref());
    parts.extend(details.severity.as_deref());
    parts.extend(details.components.iter().map(String::as_str));
    parts.push(&details.source);
    parts.join("  ")
}

/// Empty for a site in a folder, whose addresses lead nowhere from a terminal.
fn whole_link(details: &Details) -> &str {
    if details.url.contains("://") {
        &details.url
    } else {
        ""
    }
}

fn synonym_text(synonym: &Substitution) -> String {
    if synonym.found.is_empty() {
        synonym.typed.clone()
    } else {
        format!("{} → {}", synonym.typed, synonym.found)
    }
}
