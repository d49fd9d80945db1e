//! A digest of the words that a translator reads, which a translation keeps to show what it was
//! made from.
//!
//! Digests are stored in users' files, so one text must give the same in every release and on every
//! platform. That is why this reads the source, and nothing that rendering or inference makes of
//! it. Other rules would need another [`PREFIX`], and these kept beside them.

use super::Finding;
use super::front_matter::FrontMatter;
use super::markdown::comments;
use crate::base::hash;
use crate::text::edits::Edited;
use crate::text::regex;
use regex::Regex;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::LazyLock;
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// The key of front matter under which a translation has its original's digest.
pub const DIGEST_KEY: &str = "original_digest";

/// It also keeps YAML from reading the digits as a number.
const PREFIX: &str = "v1-";
const HEX_DIGITS: usize = 12;

static TICKED_BOX: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?x)
        ^ (?<bullet> [>\x20]* (?: [-*+] | [0-9]+ [.)] ) \x20 )      # `- ` or `> 1. `
        \[ [xX] \]",
    )
});

/// Such as `v1-3f9a1c07b2e4`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Digest(String);

impl Digest {
    /// Both must come from the masked text, or guesses at a secret could be tried against this.
    pub fn of(matter: &FrontMatter, body: &str) -> Self {
        let mut words = String::new();
        push_part(&mut words, "title", matter.title.as_deref().unwrap_or(""));
        for finding in Finding::ALL {
            let summary = matter.wording.summaries.text(finding).unwrap_or("");
            push_part(&mut words, finding.name(), summary);
        }

        // A translation may list the tasks in any order.
        let mut tasks = Vec::new();
        for action in &matter.wording.actions {
            tasks.push(normalized(&action.task));
        }
        tasks.sort();
        for task in &tasks {
            push_part(&mut words, "task", task);
        }
        push_part(&mut words, "body", &without_comments(body));

        let hex = format!("{:016x}", hash::of_bytes(words.as_bytes()));
        Self(format!("{PREFIX}{}", &hex[..HEX_DIGITS]))
    }

    pub fn parse(written: &str) -> Option<Self> {
        let hex = written.strip_prefix(PREFIX)?;
        let fits = hex.len() == HEX_DIGITS && hex.bytes().all(|byte| byte.is_ascii_hexdigit());
        fits.then(|| Self(written.to_ascii_lowercase()))
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

/// With its name and length, so that words which move to another part are a change.
fn push_part(words: &mut String, name: &str, text: &str) {
    let text = normalized(text);
    if !text.is_empty() {
        words.push_str(&format!("{name} {}\n{text}", text.len()));
    }
}

fn without_comments(body: &str) -> String {
    let mut edited = Edited::new(body);
    for comment in comments::find(body).ranges {
        edited.replace(comment, "");
    }
    edited.finish()
}

/// In NFC, without blank lines or ticks, and with one space between words. Indentation stays, since
/// it has a meaning in code.
fn normalized(text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    let mut words = String::new();
    for line in text.lines() {
        words.clear();
        for word in line.split_whitespace() {
            words.push_str(word);
            words.push(' ');
        }
        if words.pop().is_none() {
            continue;
        }

        kept.push_str(&line[..line.len() - line.trim_start().len()]);
        kept.push_str(&TICKED_BOX.replace(&words, "${bullet}[ ]"));
        kept.push('\n');
    }

    if is_nfc(&kept) {
        kept
    } else {
        kept.nfc().collect()
    }
}
