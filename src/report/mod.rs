//! Diagnostics for people and for CI systems. Quoted lines are masked, and cannot drive a terminal
//! or a CI runner.
//!
//! [`locate`] finds each diagnostic's line in its file, and [`render`] writes the report.

pub mod baseline;
mod human;
mod located;
mod machine;
mod quote;
mod terminal;

pub use located::{Description, Located, distinct, locate};
pub use terminal::{is_obeyed, printable, printable_json};

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Human,
    Json,
    /// GitHub Actions annotations
    Github,
    /// A GitLab Code Quality report
    Gitlab,
}

/// Every problem that fails `check` is an error. JSON gives the baseline's `tally` in place of
/// the notes on it.
pub fn render(located: &[Located], format: Format, tally: Option<baseline::Tally>) -> String {
    match format {
        Format::Human => located.iter().map(human::for_check).collect(),
        Format::Json => machine::json(located, tally),
        Format::Github => located.iter().map(machine::github).collect(),
        Format::Gitlab => machine::gitlab(located),
    }
}

/// For people. Problems that do not stop a build are only warnings.
pub fn render_for_build(located: &[Located]) -> String {
    located.iter().map(human::for_build).collect()
}
