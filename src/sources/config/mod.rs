//! `zenrei.toml`. Every setting is optional, and so is the file.

mod contradictions;
mod declarations;
mod folders;
mod own_fields;
mod toml_errors;

pub use folders::{Folder, FolderDefaults, unknown_folders};
pub use own_fields::{Choice, FieldType, OwnField, OwnFields};
pub use toml_errors::toml_problem;

use crate::base::diagnostic::Diagnostic;
use crate::base::paths::folders_above;
use crate::text::language::Language;
use jiff::fmt::temporal::DateTimeParser;
use jiff::tz::{Offset, TimeZone};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::num::NonZeroUsize;

pub const CONFIG_FILE: &str = "zenrei.toml";

/// The settings of a zenrei site.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// The site's name.
    pub title: Option<Localized>,
    /// A sentence for the home page.
    pub description: Option<Localized>,
    /// The interface languages, the main one first. By default, those of the write-ups.
    pub languages: Vec<Language>,
    /// The zone of times without an offset: a name such as `Asia/Tokyo`, or `+08:00`.
    #[serde(alias = "time_zone")]
    pub timezone: Zone,
    /// Where the site is published. Feeds, the sitemap and link previews need it.
    pub base_url: Option<WebUrl>,
    /// Where a write-up is edited. `{path}` is its path below `content/`.
    pub edit_url: Option<WebUrl>,
    /// Whether every build is encrypted, with the passphrase in `ZENREI_PASSPHRASE`. By default, it
    /// is if there is a `salt`.
    encrypt: Option<bool>,
    /// 32 random hexadecimal digits that make an encrypted site's keys its own. It is no secret.
    pub salt: Option<String>,
    /// The severity scale, worst first.
    pub severities: Vec<String>,
    /// Fields without which an incident fails `zenrei check`.
    pub required: Vec<RequiredField>,
    /// If any are listed, write-ups may name only these. A slash nests them.
    pub components: BTreeMap<String, Component>,
    /// Defaults for the write-ups below a folder, by its path below `content/`.
    pub folders: BTreeMap<String, Folder>,
    /// Kinds of symptom, cause and fix beyond the built-in ones, with their labels.
    pub kinds: BTreeMap<Vocabulary, BTreeMap<String, Localized>>,
    /// Keys of front matter beyond the built-in ones, such as a team or a ticket.
    pub fields: OwnFields,
    /// Which stack frames are the site's own, and which may be folded away.
    pub traces: Traces,
    /// Text that looks like a credential is masked.
    pub secrets: Secrets,
    /// What the host allows. By default, the limits of Cloudflare Pages' free plan.
    pub host: Host,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Component {
    /// What readers see in place of its name.
    pub label: Option<Localized>,
    /// Other names, for front matter and for search.
    pub aliases: Vec<String>,
    /// Where a stack frame's source is. `{file}` and `{line}` are the frame's.
    pub repository: Option<WebUrl>,
}

/// Starts of function names, or parts of file paths, that tell whose a stack frame is.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Traces {
    pub own: Vec<String>,
    pub library: Vec<String>,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Secrets {
    /// Examples that look like credentials and may be published.
    pub allow: Vec<String>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Host {
    /// A site that would have more files gets fewer and larger ones for its search, which is slower.
    /// By default 20,000, where a site can be fitted into that.
    pub max_files: Option<usize>,
    /// A larger export, such as `incidents.json`, is written in parts.
    pub max_file_mib: NonZeroUsize,
}

impl Default for Host {
    fn default() -> Self {
        Self {
            max_files: None,
            max_file_mib: NonZeroUsize::new(25).expect("it is not zero"),
        }
    }
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Vocabulary {
    Symptom,
    Cause,
    Fix,
}

impl Vocabulary {
    pub const ALL: [Self; 3] = [Self::Symptom, Self::Cause, Self::Fix];

    pub fn name(self) -> &'static str {
        ["symptom", "cause", "fix"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum PageKind {
    Incident,
    /// Background reading, with no symptom or fix.
    Note,
}

impl PageKind {
    pub const ALL: [Self; 2] = [Self::Incident, Self::Note];

    pub fn name(self) -> &'static str {
        match self {
            Self::Incident => "incident",
            Self::Note => "note",
        }
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(
    rename_all = "lowercase",
    expecting = "expected the name of a field, in quotes"
)]
pub enum RequiredField {
    Title,
    Date,
    Detected,
    Mitigated,
    Resolved,
    Severity,
    Status,
    #[serde(alias = "components")]
    Component,
    Symptom,
    Cause,
    Fix,
    Actions,
    Tags,
    Authors,
    /// One of the site's `fields`.
    #[serde(untagged)]
    Own(String),
}

impl RequiredField {
    const BUILT_IN_NAMES: [&str; 14] = [
        "title",
        "date",
        "detected",
        "mitigated",
        "resolved",
        "severity",
        "status",
        "component",
        "symptom",
        "cause",
        "fix",
        "actions",
        "tags",
        "authors",
    ];
}

/// One text for all languages, or one for each.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = "expected text, or a table of texts under zh-Hans, zh-Hant, ja and en"
)]
pub enum Localized {
    Same(String),
    ByLanguage(BTreeMap<Language, String>),
}

impl Localized {
    /// Falls back on English, and then on any language.
    pub fn get(&self, language: Language) -> &str {
        match self {
            Self::Same(text) => text,
            Self::ByLanguage(texts) => texts
                .get(&language)
                .or(texts.get(&Language::English))
                .or(texts.values().next())
                .map_or("", String::as_str),
        }
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct Zone(#[schemars(with = "String")] pub TimeZone);

impl TryFrom<String> for Zone {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        // `UTC+08:00` is `+08:00`.
        let name_or_offset = match name.strip_prefix("UTC") {
            Some(offset) if !offset.is_empty() => offset,
            _ => &name,
        };

        let zone = DateTimeParser::new().parse_time_zone(name_or_offset);
        zone.map(Self).map_err(|_| {
            format!("`{name}` is not a time zone such as `Asia/Shanghai`, `Asia/Tokyo` or `+08:00`")
        })
    }
}

/// An `http` or `https` address, and so safe to link to.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize, JsonSchema)]
#[schemars(extend("pattern" = WebUrl::PATTERN))]
#[serde(try_from = "String")]
pub struct WebUrl(String);

impl WebUrl {
    /// For a JSON Schema.
    pub const PATTERN: &str = "^https?://.";

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for WebUrl {
    type Error = String;

    fn try_from(url: String) -> Result<Self, String> {
        match url.split_once("://") {
            Some(("http" | "https", rest))
                if !rest.is_empty() && !rest.contains(char::is_control) =>
            {
                Ok(Self(url))
            }
            _ => Err(format!(
                "`{url}` is not an address that starts with https:// or http://"
            )),
        }
    }
}

impl Default for Config {
    fn default() -> Self {
        Self {
            title: None,
            description: None,
            languages: Vec::new(),
            timezone: Zone(TimeZone::fixed(Offset::UTC)),
            base_url: None,
            edit_url: None,
            encrypt: None,
            salt: None,
            severities: ["P0", "P1", "P2", "P3", "P4"].map(String::from).into(),
            required: Vec::new(),
            components: BTreeMap::new(),
            folders: BTreeMap::new(),
            kinds: BTreeMap::new(),
            fields: OwnFields::default(),
            traces: Traces::default(),
            secrets: Secrets::default(),
            host: Host::default(),
        }
    }
}

impl Config {
    pub fn parse(text: &str) -> Result<Self, Vec<Diagnostic>> {
        let mut config: Self =
            toml::from_str(text).map_err(|error| toml_errors::in_settings(text, &error))?;

        let problems = contradictions::find(text, &config);
        if !problems.is_empty() {
            return Err(problems);
        }

        // From here on, a field has only the spelling that it is declared in.
        for required in &mut config.required {
            if let RequiredField::Own(name) = required
                && let Some(field) = config.fields.named(name)
            {
                name.clone_from(&field.name);
            }
        }
        Ok(config)
    }

    /// A site that has lost its `encrypt` line must not go out in the clear.
    pub fn is_encrypted(&self) -> bool {
        self.encrypt.unwrap_or(self.salt.is_some())
    }

    /// The name of the component that `written` means, if the site has it: by a name, or else by a
    /// label or an alias. A listed `a/b` implies `a`.
    pub fn component_named(&self, written: &str) -> Option<String> {
        let mut names = self.components.keys().flat_map(|name| lineage(name));
        if let Some(name) = names.find(|name| name.eq_ignore_ascii_case(written)) {
            return Some(name.into());
        }

        for (name, component) in &self.components {
            let mut other_names = component.other_names();
            if other_names.any(|other| other.eq_ignore_ascii_case(written)) {
                return Some(name.clone());
            }
        }
        None
    }

    /// The level of the site's scale that `written` means.
    pub fn severity_named(&self, written: &str) -> Option<String> {
        self.severities
            .iter()
            .find(|level| level.eq_ignore_ascii_case(written))
            .cloned()
    }

    /// The name itself, if the component has no label.
    pub fn component_label<'a>(&'a self, name: &'a str, language: Language) -> &'a str {
        self.components
            .get(name)
            .and_then(|component| component.label.as_ref())
            .map_or(name, |label| label.get(language))
    }
}

impl Component {
    /// Its labels and aliases.
    pub fn other_names(&self) -> impl Iterator<Item = &str> {
        let labels = self
            .label
            .iter()
            .flat_map(|label| Language::ALL.map(|language| label.get(language)));
        labels.chain(self.aliases.iter().map(String::as_str))
    }
}

/// A component and those that it is nested in: `a/b/c` gives `a`, `a/b` and `a/b/c`.
pub fn lineage(component: &str) -> impl Iterator<Item = &str> {
    // Each has a list that names all those above it.
    const MAX_PARENTS: usize = 16;
    folders_above(component)
        .take(MAX_PARENTS)
        .chain([component])
}

impl Traces {
    pub fn ownership(&self) -> zenrei_trace::Ownership {
        zenrei_trace::Ownership {
            own: self.own.clone(),
            library: self.library.clone(),
        }
    }
}
