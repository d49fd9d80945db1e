//! Reading single values of the tree. A wrong one is reported where it is written, and left out,
//! so that one run finds them all.

use super::{Header, Node};
use crate::base::diagnostic::{Diagnostic, suggest};
use crate::sources::Site;
use crate::sources::config::{Vocabulary, WebUrl};
use crate::text::language::Language;
use crate::text::moment::{BadMoment, Moment};
use crate::text::names::{canonical_key, split_names, tidy_component};
use crate::writeup::Summary;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use unicode_normalization::UnicodeNormalization;

const ALIASES: [(&str, &str); 3] = [
    ("author", "authors"),
    ("tag", "tags"),
    ("components", "component"),
];

pub struct ValueReader<'a> {
    header: &'a Header<'a>,
    site: &'a Site,
    problems: &'a mut Vec<Diagnostic>,
    /// The keys that lead to the value being read, as written.
    path: Vec<String>,
}

/// `Recurrence-Of` gives `recurrence_of`, and `tag` gives `tags`.
pub fn canonical(key: &str) -> String {
    let key = canonical_key(key);
    match ALIASES.iter().find(|(alias, _)| *alias == key) {
        Some((_, meant)) => meant.to_string(),
        None => key,
    }
}

/// Walking the tree, and reporting.
impl<'a> ValueReader<'a> {
    pub fn new(header: &'a Header, site: &'a Site, problems: &'a mut Vec<Diagnostic>) -> Self {
        Self {
            header,
            site,
            problems,
            path: Vec::new(),
        }
    }

    /// The keys that lead to the value being read, as in `fix.kind`.
    pub fn key(&self) -> String {
        self.path.join(".")
    }

    /// Where each of a key's `values` is written. One may be a part of an earlier one, so each is
    /// looked for after the last. One that is spelt with escapes gets the key's place.
    pub fn places(&self, values: &[&str]) -> Vec<Range<usize>> {
        let key = self.header.locate(&[&self.key()]);
        let mut from = key.end;
        let mut places = Vec::new();
        for value in values {
            match self.header.text[from..self.header.range.end].find(value) {
                Some(offset) => {
                    let start = from + offset;
                    from = start + value.len();
                    places.push(start..from);
                }
                None => places.push(key.clone()),
            }
        }
        places
    }

    pub fn problem_count(&self) -> usize {
        self.problems.len()
    }

    /// Reports at `value`, or at the key if that is empty.
    pub fn report(&mut self, value: &str, message: String, hint: impl Into<String>) {
        let mut path: Vec<&str> = self.path.iter().map(String::as_str).collect();
        if !value.is_empty() {
            path.push(value);
        }
        let place = self.header.locate(&path);
        self.problems
            .push(self.header.problem(message).at(place).hint(hint));
    }

    pub fn unknown_key(&mut self, key: &str, known: &[&str]) {
        let message = format!("unknown key `{}`", self.key());
        self.report("", message, suggest(key, known.iter().copied()));
    }

    /// Calls `visit` with each entry's [`canonical`] key, but reports a key that comes twice.
    pub fn each_entry(
        &mut self,
        entries: &[(String, Node)],
        mut visit: impl FnMut(&mut Self, &str, &Node),
    ) {
        let mut spellings = BTreeMap::new();
        for (written, value) in entries {
            let key = canonical(written);
            if let Some(first) = spellings.insert(key.clone(), written) {
                self.report_duplicate(first, written);
                continue;
            }

            self.path.push(written.clone());
            visit(self, &key, value);
            self.path.pop();
        }
    }

    fn report_duplicate(&mut self, first: &str, again: &str) {
        // A top-level key starts its line, which tells it from the same word in a value.
        let at_line_start = format!("\n{again}");
        let starts_line = self.path.is_empty() && self.header.source().contains(&at_line_start);

        let mut path: Vec<&str> = self.path.iter().map(String::as_str).collect();
        path.extend([first, if starts_line { &at_line_start } else { again }]);
        let end = self.header.locate(&path).end;

        let duplicate = self.header.problem(format!("duplicate key `{again}`"));
        let hint = format!("`{first}` is already given above; keep one of them");
        self.problems.push(
            duplicate
                .at(end.saturating_sub(again.len())..end)
                .hint(hint),
        );
    }
}

/// The types of values. Each gives nothing for an empty value, too.
impl ValueReader<'_> {
    pub fn text(&mut self, value: &Node) -> Option<String> {
        if matches!(value, Node::List(_) | Node::Map(_)) {
            let message = format!("`{}` must be text", self.key());
            self.report("", message, "put the value in quotes");
        }
        value
            .text()
            .filter(|text| !text.is_empty())
            .map(String::from)
    }

    pub fn list<T>(
        &mut self,
        value: &Node,
        read: impl Fn(&mut Self, &Node) -> Option<T>,
    ) -> Vec<T> {
        items(value)
            .iter()
            .filter_map(|item| read(self, item))
            .collect()
    }

    /// Text, or a list of lines.
    pub fn summary(&mut self, value: &Node) -> Option<Summary> {
        let lines = self.list(value, Self::text);
        (!lines.is_empty()).then(|| Summary::stated(lines.join("\n")))
    }

    /// A list, or text with commas. Blogs also nest lists, and give an author as a map with a name.
    pub fn names(&mut self, value: &Node) -> Vec<String> {
        let is_list = value.text().is_none();
        let mut names = Vec::new();
        let mut seen = BTreeSet::new();
        for item in items(value).iter().flat_map(items) {
            let text = self.text(name_in(item)).unwrap_or_default();
            for name in split_names(&text, is_list) {
                if seen.insert(name.to_ascii_lowercase()) {
                    names.push(name);
                }
            }
        }
        names
    }

    pub fn owners(&mut self, value: &Node) -> Vec<String> {
        let mut owners = Vec::new();
        for name in self.names(value) {
            self.site.phrases.actions.add_owners(&name, &mut owners);
        }
        owners
    }

    pub fn web_url(&mut self, value: &Node) -> Option<WebUrl> {
        let written = self.text(value)?;
        match WebUrl::try_from(written.clone()) {
            Ok(url) => Some(url),
            Err(message) => {
                self.report(&written, message, "give the whole address");
                None
            }
        }
    }

    pub fn moment(&mut self, value: &Node) -> Option<Moment> {
        let written = self.text(value)?;
        let (problem, hint) = match Moment::parse(&written, &self.site.config.timezone.0) {
            Ok(moment) => return Some(moment),
            Err(BadMoment::Ambiguous) => (
                "is ambiguous: the day and the month could be either way round",
                "write the year first, in full: 2025-03-04",
            ),
            Err(BadMoment::Range) => (
                "looks like two times",
                "give the start here and the end under `resolved`; \
                 for a zone, write 2025-03-04 09:00 UTC-10",
            ),
            Err(BadMoment::Impossible) => {
                ("does not exist", "check the month, the day and the hour")
            }
            Err(BadMoment::Unreadable) => (
                "is not a date",
                "write 2025-03-04, 2025-03-04 14:13 or 2025-03-04 14:13 +09:00",
            ),
        };
        self.report(&written, format!("`{written}` {problem}"), hint);
        None
    }

    /// A date means true.
    pub fn flag_or_moment(&mut self, value: &Node) -> (bool, Option<Moment>) {
        let written = value.text().unwrap_or_default();
        if parse_flag(written).is_none() && written.contains(char::is_numeric) {
            let moment = self.moment(value);
            return (moment.is_some(), moment);
        }

        let flag = self.choice(value, "value", &["true", "false"], parse_flag);
        (flag.unwrap_or(false), None)
    }

    pub fn language(&mut self, value: &Node) -> Option<Language> {
        let tags = Language::ALL.map(Language::tag);
        self.choice(value, "language", &tags, |tag| tag.parse().ok())
    }

    pub fn severity(&mut self, value: &Node) -> Option<String> {
        let config = &self.site.config;
        let scale: Vec<&str> = config.severities.iter().map(String::as_str).collect();
        self.choice(value, "severity", &scale, |written| {
            config.severity_named(written)
        })
    }

    pub fn kind_of(&mut self, vocabulary: Vocabulary, value: &Node) -> Option<String> {
        let labels = &self.site.labels;
        let kinds: Vec<&str> = labels.kinds(vocabulary).collect();
        let what = format!("kind of {}", vocabulary.name());
        self.choice(value, &what, &kinds, |written| {
            labels.key_of(vocabulary.name(), written).map(String::from)
        })
    }

    pub fn components(&mut self, value: &Node) -> Vec<String> {
        let config = &self.site.config;
        let listed: Vec<&str> = config.components.keys().map(String::as_str).collect();
        let mut components = Vec::new();
        let mut seen = BTreeSet::new();
        for name in self.names(value) {
            let tidied = Node::Text(tidy_component(&name));
            let component = self.choice(&tidied, "component", &listed, |written| {
                if listed.is_empty() {
                    Some(written.into())
                } else {
                    config.component_named(written)
                }
            });
            if let Some(component) = component
                && seen.insert(component.clone())
            {
                components.push(component);
            }
        }
        components
    }

    /// One of `all`, by its name or by its label in any language.
    pub fn labelled<T: Copy>(
        &mut self,
        value: &Node,
        section: &str,
        all: &[T],
        name: fn(T) -> &'static str,
    ) -> Option<T> {
        let labels = &self.site.labels;
        let names: Vec<&str> = all.iter().copied().map(name).collect();
        self.choice(value, section, &names, |written| {
            let key = labels.key_of(section, written)?;
            all.iter().copied().find(|&item| name(item) == key)
        })
    }

    /// What `find` makes of the value. `what` and `allowed` word the error if it finds nothing.
    pub fn choice<T>(
        &mut self,
        value: &Node,
        what: &str,
        allowed: &[&str],
        find: impl Fn(&str) -> Option<T>,
    ) -> Option<T> {
        let written = self.text(value)?;
        let found = find(&written).or_else(|| find(&written.nfkc().collect::<String>()));
        if found.is_none() {
            let setting = match what {
                "severity" => " (`severities` in zenrei.toml sets the scale)",
                "component" => " (zenrei.toml lists the components)",
                _ => "",
            };
            let hint = suggest(&written, allowed.iter().copied()) + setting;
            self.report(&written, format!("unknown {what} `{written}`"), hint);
        }
        found
    }
}

/// A single value stands for a list of one.
pub fn items(value: &Node) -> &[Node] {
    match value {
        Node::List(items) => items,
        _ => std::slice::from_ref(value),
    }
}

/// The `name` of a map that has one, or else the item itself.
fn name_in(item: &Node) -> &Node {
    let Node::Map(entries) = item else {
        return item;
    };
    entries
        .iter()
        .find(|(key, _)| key == "name")
        .map_or(item, |(_, name)| name)
}

fn parse_flag(text: &str) -> Option<bool> {
    match &*text.to_ascii_lowercase() {
        "true" | "yes" | "on" | "1" => Some(true),
        "false" | "no" | "off" | "0" => Some(false),
        _ => None,
    }
}
