//! Joining built-in style sheets, or scripts, into one text without comments or indentation.
//!
//! This works line by line and is no parser, so it is never given a site's file. Ours keep to what
//! it understands:
//!
//! - An import is one line: `@import "./a.css";` or `import { a, b } from "./a.js";`.
//! - `export` only stands before a declaration.
//! - No string spans lines, and `/*` always starts a comment.
//! - A comment with `//` has its line to itself.
//! - The scripts of an entry share one scope, so their top-level names differ.
//!
//! `tests/browser/joining.test.js` reads the files and the joined text with real parsers, and fails
//! if they do not mean the same.

use crate::base::paths;
use crate::sources::Overlay;
use std::borrow::Cow;

/// No white space is needed after these, in either language. Every first search waits for these
/// files, so the line break is saved.
const SEPARATORS: [char; 6] = ['{', '}', '(', '[', ';', ','];
const SPACED_MARKS: [&str; 13] = [
    ": ", ", ", " {", "{ ", " }", " = ", " => ", " === ", " && ", " || ", " ?? ", " !== ", " ? ",
];

/// The names of a built-in file and of all that it imports. Each comes after its own imports.
pub fn parts(entry: &str, overlay: &Overlay) -> Vec<String> {
    let mut parts = Vec::new();
    collect_parts(entry, overlay, &mut parts);
    parts
}

fn collect_parts(name: &str, overlay: &Overlay, parts: &mut Vec<String>) {
    let (folder, _) = name.rsplit_once('/').unwrap_or_default();

    for relative in source(name, overlay).lines().filter_map(imported_path) {
        let imported = paths::joined(folder, relative).expect("an import from within static/");
        if !parts.contains(&imported) {
            collect_parts(&imported, overlay, parts);
        }
    }
    parts.push(name.to_owned());
}

/// The code of these built-in files, without their imports and exports.
pub fn text(parts: &[String], overlay: &Overlay) -> String {
    let mut joined = String::new();

    for part in parts {
        for line in without_comments(&source(part, overlay)).lines() {
            let line = line.trim();
            if line.is_empty() || imported_path(line).is_some() {
                continue;
            }
            joined.push_str(&tightened(line.strip_prefix("export ").unwrap_or(line)));
            if !line.ends_with(SEPARATORS) {
                joined.push('\n');
            }
        }
    }
    joined
}

/// Without spaces that neither language needs. Only plain strings are told from code, so a line
/// that may have any other kind, or a pattern, stays as it is.
fn tightened(line: &str) -> String {
    // The condition of an at-rule is kept as text, by which a test compares it.
    if line.starts_with('@') || line.contains(['\'', '`', '/', '\\']) {
        return line.into();
    }

    let mut pieces: Vec<String> = line.split('"').map(String::from).collect();
    for code in pieces.iter_mut().step_by(2) {
        for spaced in SPACED_MARKS {
            if code.contains(spaced) {
                *code = code.replace(spaced, spaced.trim());
            }
        }
    }
    pieces.join("\"")
}

fn source(name: &str, overlay: &Overlay) -> Cow<'static, str> {
    String::from_utf8_lossy(overlay.built_in[name])
}

/// The `./a.js` of `import { a } from "./a.js";`, or the `./a.css` of `@import "./a.css";`.
fn imported_path(line: &str) -> Option<&str> {
    let quoted = match line.strip_prefix("import { ") {
        Some(rest) => rest.split_once(" } from ")?.1,
        None => line.strip_prefix("@import ")?,
    };
    quoted.strip_prefix('"')?.strip_suffix("\";")
}

/// Drops whole lines that start with `//`, and `/* … */` wherever it stands.
fn without_comments(source: &str) -> String {
    let lines: Vec<&str> = source
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"))
        .collect();
    let source = lines.join("\n");

    let mut code = String::new();
    let mut rest = source.as_str();
    while let Some((before, comment)) = rest.split_once("/*") {
        code.push_str(before);
        (_, rest) = comment.split_once("*/").unwrap_or_default();
    }
    code + rest
}
