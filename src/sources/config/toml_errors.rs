//! Errors from reading TOML, in the words of someone who writes it.

use super::{CONFIG_FILE, Config};
use crate::base::diagnostic::{Diagnostic, Problem, suggest};
use crate::encryption::PASSPHRASE_VARIABLE;
use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, Deserializer, Error};

/// Serde's words, and TOML's.
const WORDING: [(&str, &str); 10] = [
    ("unknown field", "unknown key"),
    ("unknown variant", "unknown name"),
    ("expected a sequence", "expected a list in [ ]"),
    ("expected a string", "expected text in quotes"),
    ("expected usize", "expected a whole number"),
    (
        "expected a nonzero usize",
        "expected a whole number above 0",
    ),
    ("expected a map", "expected a table"),
    ("expected struct", "expected a table for"),
    ("invalid type: sequence", "invalid type: list"),
    ("invalid type: map", "invalid type: table"),
];

/// What an input method types in place of TOML's punctuation.
const FULL_WIDTH: &str = "＝“”‘’，［］　";
const NO_BREAK_SPACE: char = '\u{a0}';

/// Where people put the passphrase by mistake. No message quotes their values.
const KEYS_OF_ENCRYPTION: [&str; 5] = [
    "encrypt",
    "encrypted",
    "encryption",
    "passphrase",
    "password",
];

/// Serde stops at the `first` error, so each setting is tried again alone to find the others.
pub(super) fn in_settings(text: &str, first: &Error) -> Vec<Diagnostic> {
    let mut problems = Vec::new();
    if let Ok(table) = DeTable::parse(text) {
        for (key, value) in table.get_ref().clone() {
            let name = key.get_ref().to_string();
            let alone = Spanned::new(table.span(), DeTable::from_iter([(key, value)]));
            let Err(error) = Config::deserialize(Deserializer::from(alone)) else {
                continue;
            };

            if KEYS_OF_ENCRYPTION.contains(&name.as_str()) {
                problems.push(misplaced_passphrase(&name));
            } else {
                problems.push(toml_problem(
                    Problem::Configuration,
                    CONFIG_FILE,
                    text,
                    &error,
                ));
            }
        }
    }

    if problems.is_empty() {
        problems.push(toml_problem(
            Problem::Configuration,
            CONFIG_FILE,
            text,
            first,
        ));
    }
    problems
}

fn misplaced_passphrase(key: &str) -> Diagnostic {
    let message = format!("`{key}` is not set as encryption needs");
    let hint =
        format!("write `encrypt = true`, and keep the passphrase only in {PASSPHRASE_VARIABLE}");
    Diagnostic::new(Problem::Configuration, CONFIG_FILE, message).hint(hint)
}

/// An `error` in `text`, which may be any TOML: settings, labels or front matter.
pub fn toml_problem(problem: Problem, file: &str, text: &str, error: &Error) -> Diagnostic {
    let start = error.span().map_or(0, |span| span.start);
    let start = text.floor_char_boundary(start);
    let mut message = error.message();
    let mut hint = hint_for_typing(line_at(text, start));

    // For example: unknown field `titel`, expected one of `title`, `description`
    if hint.is_none()
        && message.starts_with("unknown ")
        && let Some((unknown, expected)) = message.split_once(", expected ")
    {
        let wrong = in_backticks(unknown).next().unwrap_or("");
        let is_in_table = text[..start].lines().any(|line| line.starts_with('['));

        message = unknown;
        hint = Some(if file == CONFIG_FILE && is_in_table && is_setting(wrong) {
            format!("move `{wrong}` above the first [table]; here it belongs to the table")
        } else {
            suggest(wrong, in_backticks(expected))
        });
    }

    let mut diagnostic = Diagnostic::new(problem, file, reworded(message)).at(error.span());
    diagnostic.hint = hint;
    diagnostic
}

/// For a line with characters that look right and are not.
fn hint_for_typing(line: &str) -> Option<String> {
    let outside_quotes: String = line.split(['"', '\'']).step_by(2).collect();
    let mut before_comment = outside_quotes.chars().take_while(|&ch| ch != '#');
    if let Some(wide) = before_comment.find(|&ch| FULL_WIDTH.contains(ch)) {
        return Some(format!(
            "`{wide}` is a full-width or curly character; type its ASCII form"
        ));
    }

    if outside_quotes.contains(NO_BREAK_SPACE) || line.starts_with("```") {
        let hint = "remove the no-break space or the code fence that came with pasted text";
        return Some(hint.into());
    }
    None
}

fn line_at(text: &str, offset: usize) -> &str {
    let line_start = text[..offset].rfind('\n').map_or(0, |at| at + 1);
    text[line_start..].lines().next().unwrap_or("")
}

fn in_backticks(message: &str) -> impl Iterator<Item = &str> {
    message.split('`').skip(1).step_by(2)
}

/// Whether `key` belongs at the top of `zenrei.toml`.
fn is_setting(key: &str) -> bool {
    let schema = schemars::schema_for!(Config);
    schema.as_value()["properties"].get(key).is_some()
}

fn reworded(message: &str) -> String {
    let mut message = message.to_owned();
    for (serde_words, toml_words) in WORDING {
        message = message.replace(serde_words, toml_words);
    }
    message
}
