//! The front matter that an imported post gets. The build's own reader judges every key, so what
//! it would refuse is known without a second set of rules.

pub mod entries;
mod synonyms;

use super::Remark;
use super::layout::Generator;
use crate::sources::Site;
use crate::sources::config::RequiredField;
use crate::text::moment::Moment;
use crate::writeup::front_matter::{self, FrontMatter, INFERRED, Node, TO_FILL_IN};
use crate::writeup::{Facts, Wording, Writeup, missing_key, split_language};
use entries::{Entry, Parsed, texts};
use rustc_hash::FxHashSet;

/// Goes before a key whose value would stop a build.
const SET_ASIDE: &str = "original_";
static ALWAYS_WANTED: [RequiredField; 5] = [
    RequiredField::Date,
    RequiredField::Component,
    RequiredField::Symptom,
    RequiredField::Cause,
    RequiredField::Fix,
];
/// Keys that hold the address which a post had, which may have a date in it.
const ADDRESS_KEYS: [&str; 3] = ["permalink", "url", "path"];

pub struct Matter<'a> {
    site: &'a Site,
    kept: Vec<Kept>,
    inferred: Vec<Entry>,
    comments: String,
    pub remarks: Vec<Remark>,
}

/// One of the post's own entries.
struct Kept {
    entry: Entry,
    /// The key of ours that it is, if any.
    our_key: Option<String>,
}

/// What a build makes of this entry alone. `None` if it would stop.
pub fn accepted(entry: &Entry, site: &Site) -> Option<FrontMatter> {
    // The first key makes it front matter, whatever the second looks like.
    let text = format!("---\n_0: 0\n{}---\n", entry.yaml);
    let mut problems = Vec::new();
    let (matter, _) = front_matter::read(&text, "", site, &mut problems);
    problems.is_empty().then_some(matter)
}

impl<'a> Matter<'a> {
    pub fn new(parsed: &Parsed, generator: Generator, site: &'a Site) -> Self {
        let mut matter = Self {
            site,
            kept: Vec::new(),
            inferred: Vec::new(),
            comments: parsed.comments.clone(),
            remarks: Vec::new(),
        };

        let mut taken = FxHashSet::default();
        for entry in &parsed.entries {
            if let Some(alone) = accepted(entry, site) {
                let our_key = alone.places.keys().next().map(String::from);
                if taken.insert(our_key.clone().unwrap_or_else(|| entry.name())) {
                    matter.kept.push(Kept {
                        entry: entry.clone(),
                        our_key,
                    });
                    continue;
                }
            }
            matter.set_aside(entry, &mut taken);
        }

        synonyms::apply(&mut matter, &parsed.entries, generator);
        matter
    }

    fn set_aside(&mut self, entry: &Entry, taken: &mut FxHashSet<String>) {
        let mut aside = entry.renamed(&format!("{SET_ASIDE}{}", entry.key));
        while !taken.insert(aside.name()) {
            let number = self.kept.len() + 1;
            aside = aside.renamed(&format!("{}_{number}", aside.key));
        }
        self.remarks.push(Remark::SetAside(aside.key.clone()));

        // It may have been its spelling that was refused, and not its key.
        if accepted(&aside, self.site).is_none() {
            aside = Entry::new(&aside.key, aside.value);
        }
        self.kept.push(Kept {
            entry: aside,
            our_key: None,
        });
    }

    fn stated(&self, key: &str) -> Option<&Entry> {
        self.kept
            .iter()
            .find(|kept| kept.is(key))
            .map(|kept| &kept.entry)
    }

    pub fn hide(&mut self) {
        let entry = Entry::new("draft", Node::Literal("true".into()));
        match self.kept.iter_mut().find(|kept| kept.is("draft")) {
            Some(kept) if kept.entry.value == entry.value => {}
            Some(kept) => kept.entry = entry,
            None => self.kept.push(Kept {
                entry,
                our_key: Some("draft".into()),
            }),
        }
    }

    /// Writes down the title, the date and the language, which the file's new name or place could
    /// change. Excerpts stay in the text, since here they would pass for an author's words.
    pub fn complete(&mut self, writeup: &Writeup, name: &str, committed: Option<String>) {
        let version = &writeup.version;
        let mut facts = writeup.facts.clone();
        facts.times.began = facts.date().or_else(|| self.date_in(&version.title));

        // A translation takes these from its original, which may know better.
        let is_translation = split_language(name).1.is_some();
        if !is_translation || !version.untitled {
            self.infer("title", Node::Text(version.title.clone()));
        }
        if !is_translation && let Some(date) = facts.date() {
            let written = date.as_written(&self.site.config.timezone.0);
            self.infer("date", Node::Text(written));
        }

        if !is_translation
            && facts.date().is_none()
            && let Some(day) = committed
        {
            facts.times.began = Moment::parse(&day, &self.site.config.timezone.0).ok();
            self.infer("date", Node::Text(day));
            self.comments
                .push_str("# The date is that of the file's first commit.\n");
            self.remarks.push(Remark::DatedByCommit);
        }

        // Detection knows four languages, and the author may have named another.
        if !self
            .remarks
            .contains(&Remark::SetAside(format!("{SET_ASIDE}lang")))
        {
            self.infer("lang", Node::Text(version.language.tag().into()));
        }
        self.note_missing(&facts, &version.wording);
    }

    fn note_missing(&mut self, facts: &Facts, wording: &Wording) {
        let mut missing = Vec::new();
        for field in ALWAYS_WANTED.iter().chain(&self.site.config.required) {
            if let Some(key) = missing_key(field, facts, wording)
                && !missing.contains(&key)
            {
                missing.push(key);
            }
        }

        if !missing.is_empty() {
            self.comments
                .push_str(&format!("{TO_FILL_IN}{}\n", missing.join(", ")));
        }
        for key in missing {
            self.remarks.push(Remark::Missing(key.into()));
        }
    }

    /// With its delimiters.
    pub fn text(&self) -> String {
        let mut text = String::from("---\n");
        text.extend(self.kept.iter().map(|kept| kept.entry.yaml.as_str()));
        if !self.inferred.is_empty() {
            text.push_str(INFERRED);
            text.extend(self.inferred.iter().map(|entry| entry.yaml.as_str()));
        }
        text + &self.comments + "---\n"
    }

    /// Sets a key that the post lacks or leaves blank, if the value is one that the key can have.
    fn infer(&mut self, key: &'static str, value: Node) {
        let is_stated = self
            .stated(key)
            .is_some_and(|entry| !is_blank(&entry.value));
        let is_inferred = self.inferred.iter().any(|entry| entry.key == key);
        if !is_stated && !is_inferred && !is_blank(&value) {
            self.replace(key, value);
        }
    }

    fn replace(&mut self, key: &'static str, value: Node) {
        let entry = Entry::new(key, value);
        if accepted(&entry, self.site).is_some() {
            self.kept.retain(|kept| !kept.is(key));
            self.inferred.push(entry);
            self.remarks.push(Remark::Inferred(key));
        }
    }

    /// In the title, or else in the address that the post had.
    fn date_in(&self, title: &str) -> Option<Moment> {
        let mut candidates = vec![title];
        for Kept { entry, .. } in &self.kept {
            if ADDRESS_KEYS.contains(&entry.key.as_str()) {
                candidates.extend(texts(&entry.value));
            }
        }
        let zone = &self.site.config.timezone.0;
        candidates
            .into_iter()
            .find_map(|text| Moment::in_path(text, zone))
    }
}

impl Kept {
    fn is(&self, key: &str) -> bool {
        self.our_key.as_deref() == Some(key)
    }
}

fn is_blank(value: &Node) -> bool {
    match value {
        Node::Map(members) => members.is_empty(),
        Node::List(items) => items.iter().all(|item| *item == Node::Null),
        _ => texts(value).is_empty(),
    }
}
