//! The second stage: one file's text becomes a [`Writeup`], whatever the other files hold.

mod digest;
mod facts;
pub mod front_matter;
mod implied_kinds;
pub mod infer;
mod inherited;
pub mod markdown;
mod names;
mod own_values;
mod required;
mod wording;

pub use crate::sources::config::PageKind;
pub use digest::{DIGEST_KEY, Digest};
pub use facts::{Facts, Milestone, Status};
pub use inherited::Inherited;
pub use markdown::{Body, Link};
pub use names::split_language;
pub use own_values::OwnValue;
pub use required::missing_key;
pub use wording::{Action, Finding, Summaries, Summary, UnreadDue, Wording};

use crate::base::diagnostic::{Diagnostic, Problem};
use crate::privacy::{hiding, secrets};
use crate::sources::{CONTENT_FOLDER, Site};
use crate::text::language::Language;
use crate::text::moment::Moment;
use front_matter::{Alias, FrontMatter, Places};
use implied_kinds::ImpliedKinds;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

/// What the rest of the site needs to know about a file. Its [`Body`] is kept apart, being large.
#[derive(Debug, Serialize, Deserialize)]
pub struct Writeup {
    /// As far as this file states them. Its translations may state more.
    pub facts: Facts,
    pub version: Version,
    pub inherited: Inherited,
    /// The findings whose kinds come from a summary that is only a kind's name.
    pub implied_kinds: Vec<Finding>,
    pub problems: Vec<Diagnostic>,
}

/// All that belongs to one file of an incident, and not to its translations.
#[derive(Debug, Serialize, Deserialize)]
pub struct Version {
    pub title: String,
    /// Whether the title is no more than the file's name.
    pub untitled: bool,
    /// Whether its front matter or its text gives the date, and not only its path.
    pub states_date: bool,
    pub language: Language,
    /// What keeps the page out of the site, in words that follow "because of".
    pub hidden_by: Option<String>,
    pub wording: Wording,
    /// Of the words that a translator would read here.
    pub digest: Digest,
    /// What a translation records of the original that it was made from.
    pub original_digest: Option<Digest>,
    /// Whether the original has changed since. Only the catalog can tell.
    pub is_stale: bool,
    /// The start of the text.
    pub lead: String,
    /// Other generators' keys, as a JSON object.
    pub extra: String,
    pub places: Places,
    /// Paths of earlier write-ups, as written.
    pub recurrence_of: Vec<String>,
    /// Its earlier names and addresses, as written.
    pub aliases: Vec<Alias>,
    /// Links and images that point into the site, in the order of [`Body::links`].
    pub links: Vec<Link>,
    pub anchors: Vec<String>,
    /// The exceptions and signals of its stack traces, and those pasted without frames.
    pub exceptions: Vec<String>,
}

impl Writeup {
    /// `name` is the path below `content/`.
    pub fn read(name: &str, text: String, site: &Site) -> (Self, Body) {
        let file = format!("{CONTENT_FOLDER}/{name}");
        let (text, masked) = secrets::mask(text, &site.config.secrets.allow);
        let mut problems = secrets::problems(&masked, &file);

        let (mut matter, body_start) = front_matter::read(&text, &file, site, &mut problems);
        let digest = Digest::of(&matter, &text[body_start..]);
        let defaults = site.config.folder_defaults(name);
        let inherited = Inherited::apply(defaults, &mut matter.facts, &mut matter.wording);
        let hidden_by = hidden_by(name, &text, &matter, body_start, &mut problems);
        let (stem, language_in_name) = split_language(name);
        let prepared = markdown::Prepared::new(&text[body_start..]);
        let language = (matter.language.or(language_in_name))
            .or_else(|| Language::detect(&[&text[..body_start], &prepared.prose()].concat()))
            .or_else(|| Language::detect(&text))
            .or(site.config.languages.first().copied())
            .unwrap_or(Language::English);

        let options = markdown::Options {
            site,
            file: &file,
            language,
            title: matter.title.as_deref(),
            components: &matter.facts.components,
        };
        let mut rendered =
            markdown::render_prepared(&prepared, &text, body_start, &options, &mut problems);
        markdown::mark_unfilled(&mut rendered.body.blocks, &site.phrases.headings);
        let blocks = &rendered.body.blocks;

        let FrontMatter {
            mut facts,
            mut wording,
            ..
        } = matter;
        let stated_title = matter.title.or(rendered.title);
        let untitled = stated_title.is_none();
        let title = stated_title.unwrap_or_else(|| names::title_from(stem));

        let implied = ImpliedKinds::take(&mut facts, &mut wording.summaries, &site.labels);
        infer::add_facts(&mut facts, blocks, site);
        let zone = &site.config.timezone.0;
        let stated_date = facts.date().or(rendered.opening_date);
        facts.times.began = stated_date.or_else(|| day_from_path(name, &facts, zone));

        let read = infer::Text {
            source: &text,
            title: &title,
            language,
            blocks,
        };
        infer::complete(&facts, &mut wording, &read, site);
        let implied_kinds = implied.restore(&mut wording.summaries, &site.labels);

        let mut exceptions = rendered.exceptions;
        for block in blocks {
            let names = zenrei_trace::reported_exceptions(&block.text);
            exceptions.extend(names.into_iter().map(String::from));
        }

        let version = Version {
            title,
            untitled,
            states_date: stated_date.is_some(),
            language,
            hidden_by,
            wording,
            digest,
            original_digest: matter.original_digest,
            is_stale: false,
            lead: infer::lead(blocks),
            extra: serde_json::Value::Object(matter.extra).to_string(),
            places: matter.places,
            recurrence_of: matter.recurrence_of,
            aliases: matter.aliases,
            links: rendered.links,
            anchors: rendered.anchors,
            exceptions,
        };
        (
            Self {
                facts,
                version,
                inherited,
                implied_kinds,
                problems,
            },
            rendered.body,
        )
    }
}

impl Version {
    pub fn is_hidden(&self) -> bool {
        self.hidden_by.is_some()
    }
}

/// A file is often named for the day on which it was written, which may be days after the incident.
/// The day of the first time that it states is then the better guess.
fn day_from_path(name: &str, facts: &Facts, zone: &TimeZone) -> Option<Moment> {
    let in_path = Moment::in_path(name, zone)?;
    match facts.times.known().first() {
        Some(&(_, first)) if first.is_before(in_path) => {
            Moment::parse(&first.iso_date(), zone).ok()
        }
        _ => Some(in_path),
    }
}

fn hidden_by(
    name: &str,
    text: &str,
    matter: &FrontMatter,
    body_start: usize,
    problems: &mut Vec<Diagnostic>,
) -> Option<String> {
    if let Some(key) = &matter.hidden_by {
        return Some(format!("`{key}`"));
    }
    if hiding::is_in_drafts(name) {
        return Some("a folder of drafts".into());
    }
    // Mistyped front matter stops the build, with a better message.
    if problems.iter().any(|found| found.problem.stops_build()) {
        return None;
    }

    let line = hiding::misplaced_line(text, body_start)?;
    let message = "this line hides the page, though it is not a key of the front matter";
    let hint = "move it between two `---` lines at the very top; \
                to publish the page, remove the line or mark it as code";
    let file = format!("{CONTENT_FOLDER}/{name}");
    problems.push(
        Diagnostic::new(Problem::MisplacedDraft, file, message)
            .at(line)
            .hint(hint),
    );
    Some("a line outside the front matter".into())
}
