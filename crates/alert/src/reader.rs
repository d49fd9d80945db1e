//! Walks a payload, in whatever forms it is nested, and sorts its values by their keys.

use crate::json::{self, Value};
use crate::vocabulary::{Role, Vocabulary, plain};
use crate::words::{self, push_new};
use crate::{Alert, form, frames, lines, markup};
use std::ops::RangeInclusive;

/// Text holds JSON, which holds text, and so on.
const MAX_NESTING: usize = 5;
/// Past so many keys and lines, a payload only repeats itself.
const MAX_STEPS: usize = 2000;
/// One known key may be chance, as in `Error: disk full`.
const MIN_KNOWN_KEYS: usize = 2;
const MAX_SERVICES: usize = 6;
/// A shorter code, such as `0` or `-1`, is on any page.
const CODE_BYTES: RangeInclusive<usize> = 3..=60;
const MAX_CODES: usize = 3;
const MAX_SERVICE_BYTES: usize = 80;
/// Alertmanager's, which many others copy.
const FIRING_MARK: &str = "[FIRING";

pub struct Found {
    vocabulary: Vocabulary,
    skips_calm: bool,
    names: Vec<String>,
    titles: Vec<String>,
    codes: Vec<String>,
    /// What a telling key holds, and lines that have no key.
    texts: Vec<String>,
    /// Sentences under keys that are not known. They come last, if there is room.
    asides: Vec<String>,
    services: Vec<String>,
    traces: Vec<String>,
    known_keys: usize,
    /// The text has lines that no bot would write, so it may be a log or a person's question.
    unkeyed_lines: usize,
    steps: usize,
    nesting: usize,
}

/// What is firing or failing counts, and the rest only if there is nothing else.
pub fn read(text: &str) -> Found {
    let found = read_records(text, true);
    if found.names.is_empty() && found.texts.is_empty() {
        return read_records(text, false);
    }
    found
}

fn read_records(text: &str, skips_calm: bool) -> Found {
    let mut found = Found {
        vocabulary: Vocabulary::new(),
        skips_calm,
        names: Vec::new(),
        titles: Vec::new(),
        codes: Vec::new(),
        texts: Vec::new(),
        asides: Vec::new(),
        services: Vec::new(),
        traces: Vec::new(),
        known_keys: 0,
        unkeyed_lines: 0,
        steps: 0,
        nesting: 0,
    };
    found.read_text(text, Some(Role::Text));
    found
}

impl Found {
    pub fn stacks(&self) -> Vec<Vec<String>> {
        let traces = self.traces.iter();
        traces
            .flat_map(|trace| zenrei_trace::stacks(trace))
            .collect()
    }

    /// `None` if it is no alert, or nothing in it tells.
    pub fn into_alert(mut self) -> Option<Alert> {
        let is_keyed =
            self.known_keys >= MIN_KNOWN_KEYS && self.known_keys * 2 >= self.unkeyed_lines;
        if !is_keyed {
            return None;
        }

        let texts = [&self.names[..], &self.texts, &self.asides].concat();
        let mut words = words::query(&texts, &self.vocabulary);
        for code in self.codes.iter().take(MAX_CODES) {
            push_new(&mut words, code);
        }

        self.services.truncate(MAX_SERVICES);
        (!words.is_empty()).then(|| Alert {
            words: words.join(" "),
            names: words::possible_names(&self.names, &self.titles),
            services: self.services,
        })
    }

    fn take_step(&mut self) -> bool {
        self.steps += 1;
        self.steps <= MAX_STEPS
    }

    /// `role` is that of the key that the text stands under, and so of any part with no key.
    fn read_text(&mut self, text: &str, role: Option<Role>) {
        if self.nesting == MAX_NESTING {
            return;
        }
        self.nesting += 1;

        let mut rest = text.trim();
        if rest.starts_with("\"{") {
            self.read_text(json::parse(rest).0.text(), role);
        } else if let Some(fields) = form::fields(rest) {
            for (key, value) in fields {
                self.read_member("", &key, &Value::Text(value));
            }
        } else {
            while let Some(start) = json::start(rest) {
                self.read_lines(&rest[..start], role);
                let (value, after) = json::parse(&rest[start..]);
                self.read_record("", &value, None);
                rest = after;
            }
            self.read_lines(rest, role);
        }
        self.nesting -= 1;
    }

    fn read_member(&mut self, parent: &str, key: &str, value: &Value) {
        if !self.take_step() {
            return;
        }

        // `k8s.pod.name` is `name` within `pod`.
        let mut path = key.rsplit('.').map(plain);
        let key = path.next().unwrap_or_default();
        let parent = path.next().unwrap_or_else(|| parent.into());

        let role = self.vocabulary.role(&parent, &key);
        let holds_more = !matches!(value, Value::Text(_));
        self.known_keys += usize::from(role.is_some());
        // `values` holds numbers in one payload, and exceptions in another.
        if role != Some(Role::Noise) || (holds_more && self.vocabulary.has("wrapper", &key)) {
            self.read_value(&key, value, role.filter(|&role| role != Role::Noise));
        }
    }

    fn read_value(&mut self, key: &str, value: &Value, role: Option<Role>) {
        match value {
            Value::Text(text) => {
                if text.contains('\n') {
                    self.traces.push(text.clone());
                }
                self.read_text(text, role);
            }
            Value::List(items) => self.read_list(key, items, role),
            Value::Map(members) => {
                let name = frames::member(value, "pair-key", &self.vocabulary);
                let named = frames::member(value, "pair-value", &self.vocabulary);
                if !name.is_empty() && !named.is_empty() {
                    return self.read_member(key, name, &Value::Text(named.into()));
                }
                for (name, member) in members {
                    self.read_member(key, name, member);
                }
            }
        }
    }

    fn read_list(&mut self, key: &str, items: &[Value], role: Option<Role>) {
        let is_reversed = self.vocabulary.has("frames-outermost-first", key);
        let has_objects = matches!(items.first(), Some(Value::Map(_)));
        if has_objects && (is_reversed || self.vocabulary.has("frames", key)) {
            let mut frames: Vec<&Value> = items.iter().collect();
            if is_reversed {
                frames.reverse();
            }
            self.traces
                .push(frames::as_trace(&frames, &self.vocabulary));
            return;
        }

        for item in items {
            self.read_record(key, item, role);
        }
    }

    fn read_record(&mut self, key: &str, record: &Value, role: Option<Role>) {
        let state = frames::member(record, "calm-key", &self.vocabulary);
        if !self.is_skipped(state) && self.take_step() {
            self.read_value(key, record, role);
        }
    }

    fn is_skipped(&self, state: &str) -> bool {
        self.skips_calm && self.vocabulary.has("calm", &plain(state))
    }

    fn read_lines(&mut self, text: &str, role: Option<Role>) {
        // A key alone on its line is that of the line below.
        let mut key_above = None;
        let has_several_lines = text.contains('\n');
        for line in markup::visible(text).lines() {
            if !line.contains(char::is_alphanumeric) || !self.take_step() {
                continue;
            }
            if line.contains(FIRING_MARK) {
                self.known_keys += MIN_KNOWN_KEYS;
                push_new(&mut self.titles, line);
            }

            let (pairs, _) = lines::pairs(line, '=');
            let state = pairs
                .iter()
                .find(|(key, _)| self.vocabulary.has("calm-key", key));
            if pairs.len() > 1 && state.is_some_and(|(_, state)| self.is_skipped(state)) {
                continue;
            }

            let labelled = lines::labelled(line);
            let (key, value) = labelled.unwrap_or((line, ""));
            let is_label = labelled.is_some() || has_several_lines;
            let own_role = self
                .vocabulary
                .role("text", &plain(key))
                .filter(|_| is_label);
            let has_pairs = line.matches('=').count() > 1;

            if own_role.is_none() || (has_pairs && line[..line.len() - value.len()].contains('=')) {
                self.read_unkeyed(line, key_above.take().or(role));
                continue;
            }
            self.known_keys += 1;
            key_above = own_role.filter(|_| value.trim_matches(['|', '>', '-']).is_empty());
            self.read_unkeyed(value, own_role);
        }
    }

    /// Such a line may still hold pairs.
    fn read_unkeyed(&mut self, line: &str, role: Option<Role>) {
        let is_list_of_tags = !line.trim().contains(' ') && !line.contains('=');
        let (pairs, around) = lines::pairs(line, if is_list_of_tags { ':' } else { '=' });
        let mut keys = pairs.iter().map(|(key, _)| plain(key));
        if !keys.any(|key| self.vocabulary.role("text", &key).is_some()) {
            return self.keep(line, role);
        }

        self.keep(&around, role);
        for (key, value) in pairs {
            self.read_member("text", key, &Value::Text(value.into()));
        }
    }

    /// As against an address or a sentence.
    fn is_name(&self, text: &str) -> bool {
        text.starts_with(char::is_alphabetic)
            && text.len() <= MAX_SERVICE_BYTES
            && !words::is_sentence(text, &self.vocabulary)
    }

    fn keep(&mut self, text: &str, role: Option<Role>) {
        let text = text.trim();
        match role {
            Some(Role::Name) => push_new(&mut self.names, text),
            Some(Role::Service) if self.is_name(text) => push_new(&mut self.services, text),
            Some(Role::Code) if CODE_BYTES.contains(&text.len()) && text != "null" => {
                push_new(&mut self.codes, text)
            }
            Some(Role::Title) => {
                push_new(&mut self.titles, text);
                push_new(&mut self.texts, text);
            }
            Some(Role::Noise) => {}
            _ if is_frame(text) => {}
            Some(Role::Text) => {
                self.unkeyed_lines += usize::from(self.nesting == 1);
                push_new(&mut self.texts, text);
            }
            _ if words::is_sentence(text, &self.vocabulary) => push_new(&mut self.asides, text),
            _ => {}
        }
    }
}

fn is_frame(line: &str) -> bool {
    let starts_like_one = ["at ", "File \"", "@", "#"]
        .iter()
        .any(|start| line.starts_with(start));
    starts_like_one && zenrei_trace::may_hold_trace(line) && !line.contains(FIRING_MARK)
}
