//! Answers in bulk, from a program or a spreadsheet.
//!
//! [`json_lines`] and [`table`] each turn their file into answers, and every answer becomes an
//! [`Edit`]. Nothing is written unless all of them are sound.

mod cells;
mod day_order;
mod exported;
mod json_lines;
mod table;

use super::edit::{self, Edit, Fault, Refusal, Saved};
use crate::base::diagnostic::Diagnostic;
use crate::base::paths::real_path;
use crate::sources::{self, Content, Site, SourceFile};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde_json::{Map, Value};
use std::path::PathBuf;

/// What one line asks of one write-up.
struct Answer<'a> {
    line: usize,
    file: &'a SourceFile,
    changes: Map<String, Value>,
}

/// What is wrong with a line of the answers.
pub struct Mistake {
    /// From 1. `None` if the answers are not to blame.
    pub line: Option<usize>,
    /// The write-up, as the line names it.
    pub source: Option<String>,
    pub fault: Fault,
}

/// Edits that have all been validated.
pub struct Plan {
    steps: Vec<Step>,
    /// The lines that ask for nothing new.
    pub unchanged_count: usize,
}

struct Step {
    line: usize,
    source: String,
    edit: Edit,
}

/// Gathers the answers and the mistakes of a file.
struct Reading<'a> {
    content: &'a Content,
    /// By a file's real path, since links give it several names.
    first_lines: FxHashMap<PathBuf, usize>,
    answers: Vec<Answer<'a>>,
    mistakes: Vec<Mistake>,
}

impl Plan {
    /// `bytes` are JSON lines or a table. The mistakes are in order of their lines.
    pub fn read(site: &Site, bytes: &[u8]) -> Result<Self, Vec<Mistake>> {
        let text = sources::decode(bytes, "").map_err(|problem| vec![not_utf8(&problem)])?;
        let content = Content::scan(&site.root, &site.config.secrets.allow)
            .map_err(|problem| vec![Mistake::of_site(problem)])?;

        let mut reading = Reading {
            content: &content,
            first_lines: FxHashMap::default(),
            answers: Vec::new(),
            mistakes: Vec::new(),
        };
        if json_lines::is_json(&text) {
            json_lines::read(&text, &mut reading);
        } else if !text.trim().is_empty() {
            table::read(&text, site, &mut reading);
        }
        Self::of_answers(site, &content, &reading.answers, reading.mistakes)
    }

    fn of_answers(
        site: &Site,
        content: &Content,
        answers: &[Answer],
        mut mistakes: Vec<Mistake>,
    ) -> Result<Self, Vec<Mistake>> {
        // A file of which nothing is asked need not even be readable.
        let edits: Vec<_> = answers
            .par_iter()
            .filter(|answer| !answer.changes.is_empty())
            .map(|answer| {
                (
                    answer,
                    Edit::of_file(site, answer.file, &answer.changes, None),
                )
            })
            .collect();

        let mut steps = Vec::new();
        for (Answer { line, file, .. }, edit) in edits {
            match edit {
                Ok(edit) if edit.is_empty() => {}
                Ok(edit) => steps.push(Step {
                    line: *line,
                    source: file.name.clone(),
                    edit,
                }),
                Err(refusal) => mistakes.extend(Mistake::all_of(&refusal, *line, &file.name)),
            }
        }

        mistakes.extend(mistakes_together(site, content, &steps));
        if !mistakes.is_empty() {
            mistakes.sort_by_key(|mistake| mistake.line);
            return Err(mistakes);
        }
        Ok(Self {
            unchanged_count: answers.len() - steps.len(),
            steps,
        })
    }

    pub fn changed_count(&self) -> usize {
        self.steps.len()
    }

    /// If a file cannot be written, those before it are put back.
    pub fn save(&self) -> Result<(), Failure> {
        let mut saved = Vec::new();
        for step in &self.steps {
            match step.edit.save() {
                Ok(file) => saved.push(file),
                Err(refusal) => {
                    let undone = saved.iter().map(Saved::undo);
                    return Err(Failure {
                        mistakes: Mistake::all_of(&refusal, step.line, &step.source),
                        written_count: undone.filter(Result::is_err).count(),
                    });
                }
            }
        }
        Ok(())
    }
}

/// The steps are judged as one, since a write-up and its translation may have to change together.
fn mistakes_together(site: &Site, content: &Content, steps: &[Step]) -> Vec<Mistake> {
    let files: Vec<&SourceFile> = content.writeups.iter().collect();
    let edits: Vec<&Edit> = steps.iter().map(|step| &step.edit).collect();

    let mut mistakes = Vec::new();
    for (index, fault) in edit::new_faults(site, content, &files, &edits) {
        let step = &steps[index];
        mistakes.push(Mistake {
            line: Some(step.line),
            source: Some(step.source.clone()),
            fault,
        });
    }
    mistakes
}

/// Why saving stopped.
pub struct Failure {
    pub mistakes: Vec<Mistake>,
    /// The files that could not be put back.
    pub written_count: usize,
}

impl<'a> Reading<'a> {
    /// The write-up that a line names. Reports one that is unknown, or was named before.
    fn file(&mut self, line: usize, source: &str) -> Option<&'a SourceFile> {
        if source.trim().is_empty() {
            let hint = "give the write-up's path below content/";
            self.report(line, None, Fault::new("this line has no `source`", hint));
            return None;
        }
        let file = match edit::find(self.content, source) {
            Ok(file) => file,
            Err(refusal) => {
                self.mistakes
                    .extend(Mistake::all_of(&refusal, line, source));
                return None;
            }
        };

        let first = *self
            .first_lines
            .entry(real_path(&file.path))
            .or_insert(line);
        if first != line {
            let message = format!("this write-up is already on line {first}");
            self.report(
                line,
                Some(source),
                Fault::new(message, "keep one line for it"),
            );
        }
        Some(file)
    }

    fn report(&mut self, line: usize, source: Option<&str>, fault: Fault) {
        self.mistakes.push(Mistake {
            line: Some(line),
            source: source.map(String::from),
            fault,
        });
    }
}

impl Mistake {
    fn all_of(refusal: &Refusal, line: usize, source: &str) -> Vec<Self> {
        let faults = refusal.faults().into_iter();
        faults
            .map(|fault| Self {
                line: Some(line),
                source: Some(source.into()),
                fault,
            })
            .collect()
    }

    fn of_site(problem: Diagnostic) -> Self {
        Self {
            line: None,
            source: Some(problem.file.clone()),
            fault: problem.into(),
        }
    }
}

fn not_utf8(problem: &Diagnostic) -> Mistake {
    Mistake {
        line: problem.position.map(|(line, _)| line as usize),
        source: None,
        fault: Fault::new(
            "the file is not UTF-8, and may be GBK, Big5, Shift_JIS or a workbook",
            "in a spreadsheet, save it as \"CSV UTF-8\"",
        ),
    }
}
