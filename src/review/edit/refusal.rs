//! Why a file was left as it is.

use crate::base::diagnostic::Diagnostic;
use std::fmt;

#[derive(Debug)]
pub enum Refusal {
    /// The file is no longer what it was when it was read.
    Changed,
    /// The changes are wrong, or the file cannot take them.
    Faults(Vec<Fault>),
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub message: String,
    pub hint: Option<String>,
}

impl Fault {
    pub fn new(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            hint: Some(hint.into()),
        }
    }
}

impl Refusal {
    pub fn faults(&self) -> Vec<Fault> {
        match self {
            Self::Changed => vec![Fault::new(
                "the file has changed on disk, and was not overwritten",
                "look at it again",
            )],
            Self::Faults(faults) => faults.clone(),
        }
    }
}

impl From<Diagnostic> for Fault {
    fn from(problem: Diagnostic) -> Self {
        Self {
            message: problem.message,
            hint: problem.hint,
        }
    }
}

impl<T: Into<Fault>> From<T> for Refusal {
    fn from(fault: T) -> Self {
        Self::Faults(vec![fault.into()])
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.hint {
            Some(hint) => write!(out, "{}; {hint}", self.message),
            None => write!(out, "{}", self.message),
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let lines: Vec<String> = self.faults().iter().map(Fault::to_string).collect();
        write!(out, "{}", lines.join("\n"))
    }
}

impl std::error::Error for Refusal {}
