//! What the headings and labels of a postmortem mean. The words are in `phrases/headings.toml`.

use rustc_hash::FxHashMap;
use serde::Deserialize;
use std::collections::BTreeMap;

/// A longer heading is a sentence that happens to hold the word.
const MAX_MARKED_BYTES: usize = 72;
const MAX_LABEL_BYTES: usize = 64;
const LABEL_ENDS: [char; 3] = [':', '：', '】'];
const SENTENCE_ENDS: [char; 7] = ['。', '.', '！', '!', '、', '，', ','];
const NUMERALS: &str = "一二三四五六七八九十";

/// A heading with the marks of several topics is about the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    Attempts,
    FollowUp,
    Workaround,
    Fix,
    Cause,
    Symptom,
    IncidentSummary,
    Summary,
    Conclusion,
    Investigation,
    Timeline,
    Background,
    Impact,
    Lessons,
    Generic,
    Contents,
    References,
}

/// The words of one topic in one file.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Words {
    names: Vec<String>,
    marks: Vec<String>,
}

pub struct Headings {
    names: FxHashMap<String, Topic>,
    /// In the order of their topics.
    marks: Vec<(Topic, String)>,
}

#[derive(Clone, Copy)]
pub struct Meaning {
    pub topic: Topic,
    /// The heading names its topic and says nothing more.
    pub is_plain: bool,
}

/// A name at the start of a line, as in `现象：导出失败`, or alone on it.
#[derive(Clone, Copy)]
pub struct Label {
    pub topic: Topic,
    /// Where the rest of the line starts.
    pub end: usize,
}

impl Topic {
    /// Any report may have it, whatever that is about.
    pub fn is_generic(self) -> bool {
        self >= Self::IncidentSummary
    }

    /// As the files name it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Attempts => "attempts",
            Self::FollowUp => "follow_up",
            Self::Workaround => "workaround",
            Self::Fix => "fix",
            Self::Cause => "cause",
            Self::Symptom => "symptom",
            Self::IncidentSummary => "incident_summary",
            Self::Summary => "summary",
            Self::Conclusion => "conclusion",
            Self::Investigation => "investigation",
            Self::Timeline => "timeline",
            Self::Background => "background",
            Self::Impact => "impact",
            Self::Lessons => "lessons",
            Self::Generic => "generic",
            Self::Contents => "contents",
            Self::References => "references",
        }
    }
}

impl Headings {
    /// A later file's name takes the place of an earlier one's.
    pub(super) fn new(files: Vec<BTreeMap<Topic, Words>>) -> Self {
        let mut names = FxHashMap::default();
        let mut marks = Vec::new();
        for (topic, words) in files.into_iter().flat_map(|file| file.into_iter().rev()) {
            for word in words.names.iter().chain(&words.marks) {
                names.insert(word.to_lowercase(), topic);
            }
            marks.extend(words.marks.iter().map(|mark| (topic, mark.to_lowercase())));
        }

        names.remove("");
        marks.retain(|(_, mark)| !mark.is_empty());
        marks.sort();
        Self { names, marks }
    }

    pub fn meaning_of(&self, heading: &str) -> Option<Meaning> {
        if let Some(topic) = self.named(heading) {
            return Some(Meaning {
                topic,
                is_plain: true,
            });
        }
        if heading.len() > MAX_MARKED_BYTES {
            return None;
        }

        let lower = heading.to_lowercase();
        let unnumbered = lower.trim_start_matches(|ch: char| !ch.is_alphabetic());
        // In English these words are common in other senses, as in "DNS resolution".
        let (topic, _) = self.marks.iter().find(|(_, mark)| {
            if mark.is_ascii() {
                unnumbered.starts_with(mark)
            } else {
                lower.contains(mark)
            }
        })?;
        Some(Meaning {
            topic: *topic,
            is_plain: false,
        })
    }

    pub fn label_of(&self, line: &str) -> Option<Label> {
        let start = &line[..line.floor_char_boundary(MAX_LABEL_BYTES)];
        if let Some((name, _)) = start.split_once(LABEL_ENDS) {
            let rest = line[name.len()..].trim_start_matches([':', '：', '】', ' ']);
            return Some(Label {
                topic: self.named(name)?,
                end: line.len() - rest.len(),
            });
        }

        if line.ends_with(SENTENCE_ENDS) {
            return None;
        }
        Some(Label {
            topic: self.named(line)?,
            end: line.len(),
        })
    }

    /// Looks past numbering, ornaments and a second language: `2.3. ■ Phenomenon / 事象`.
    pub fn named(&self, heading: &str) -> Option<Topic> {
        if heading.len() > MAX_LABEL_BYTES {
            return None;
        }

        let lower = heading.to_lowercase();
        let parts = lower
            .split(['/', '／', '(', '（', '|'])
            .map(|part| part.trim_start_matches("0x"));
        let mut parts = parts.filter(|part| !part.chars().all(is_ornament));
        let first = parts.next()?;
        if let Some(topic) = self.undecorated(first) {
            return Some(topic);
        }

        let mut translations =
            parts.filter(|part| lower.contains('/') && part.is_ascii() != first.is_ascii());
        translations.find_map(|part| self.undecorated(part))
    }

    /// A name may itself start with a numeral, as 一時対応 does.
    fn undecorated(&self, name: &str) -> Option<Topic> {
        let name = name.trim_matches(|ch: char| !ch.is_alphabetic());
        // Forms space a short label out to the width of the others: `原　因`.
        let unspaced = name.replace([' ', '\u{3000}'], "");
        let readings = [
            name,
            if name.is_ascii() { name } else { &unspaced },
            name.trim_start_matches(is_ornament),
            name.trim_matches(is_ornament),
        ];
        readings
            .into_iter()
            .find_map(|reading| self.names.get(reading).copied())
    }
}

fn is_ornament(ch: char) -> bool {
    !ch.is_alphabetic() || NUMERALS.contains(ch)
}
