//! Pointing a post's links at the new places of their targets, and bringing attachments along.

use super::code::replace_in_prose;
use super::destination::{Copied, Destination};
use super::files::File;
use super::hiding::Hiding;
use super::post::Post;
use super::remote_images::RemoteImages;
use super::targets::Targets;
use super::{Remark, markup};
use crate::base::paths::{folder_of, joined, last_name};
use crate::text::regex;
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use regex::{Captures, Match, Regex};
use std::io;
use std::sync::{LazyLock, OnceLock};
use unicode_normalization::UnicodeNormalization;

static LINK: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r#"(?x)
          # ](a.png =250x "title"){: .wide}
          \]\( [\x20\t]*
          (?<inline> < [^<>\n]* > | (?: [^()\n] | \( [^()\n]* \) )+? )
          (?<size> \x20 = [0-9]* %? x [0-9]* %? )?
          (?<title> [\x20\t]+ (?: "[^"\n]*" | '[^'\n]*' ) )?
          [\x20\t]* \)
          (?<attributes> \{ (?: : | \x20? (?: width | height ) = ) [^{}\n]* \} )?
        |
          # [label]: a.png
          (?m: ^ ) \x20{0,3} \[ [^\^\[\]\n] [^\[\]\n]* \]: [\x20\t]*
          (?<defined> < [^<>\n]* > | \S+ )
        |
          # <img width="200" src="a.png"
          < (?i: img | a | video | audio | source ) \s (?: [^<>]*? \s )? (?i: src | href ) =
          (?: " (?<double> [^"<>]* ) " | ' (?<single> [^'<>]* ) ' | (?<bare> [^\s"'<>]+ ) )
        |
          # [[note|label]] or ![[a.png]]
          (?<embed> ! )? \[\[ (?<wiki> [^\[\]|\n]+ ) (?: \| (?<label> [^\[\]\n]* ) )? \]\]
        "#,
    )
});
/// The groups of [`LINK`] that hold an address. A wiki link has none of them.
const ADDRESS_GROUPS: [&str; 5] = ["inline", "defined", "double", "single", "bare"];
/// How far back to look for the start of an image.
const MAX_ALT_BYTES: usize = 1000;
const NOT_IN_REQUESTS: &AsciiSet = &CONTROLS.add(b' ').add(b'"');

pub struct Links<'a> {
    files: &'a [File],
    targets: Targets<'a>,
    destination: &'a Destination,
    hiding: &'a Hiding,
    /// With `--fetch-images`.
    remote_images: Option<&'a RemoteImages<'a>>,
    /// For each file, its copy, once a post has referred to it.
    pub copies: Vec<OnceLock<io::Result<Copied>>>,
}

/// What becomes of an address.
enum Fate {
    Unchanged,
    Moved(String),
    /// Its target is nowhere.
    Broken,
}

impl<'a> Links<'a> {
    pub fn new(
        files: &'a [File],
        posts: &'a [Post<'a>],
        destination: &'a Destination,
        hiding: &'a Hiding,
        remote_images: Option<&'a RemoteImages<'a>>,
    ) -> Self {
        Self {
            files,
            targets: Targets::new(files, posts),
            destination,
            hiding,
            remote_images,
            copies: files.iter().map(|_| OnceLock::new()).collect(),
        }
    }

    /// A hidden post's title is hidden with it.
    pub fn title_of(&self, from: &Post, slug: &str) -> Option<String> {
        let index = self.targets.find(from.file, slug)?;
        let post = self.targets.post(index)?;
        if post.hidden_by.is_some() {
            return None;
        }
        post.values("title").first().map(|title| title.to_string())
    }

    pub fn rewrite(&self, post: &Post, body: &str, remarks: &mut Vec<Remark>) -> String {
        replace_in_prose(body, &LINK, |found| {
            let Some(written) = ADDRESS_GROUPS.iter().find_map(|group| found.name(group)) else {
                return self.wiki_link(post, found, remarks);
            };

            let address = written.as_str().trim_matches(['<', '>']);
            let fate = if is_remote(address) && shows_image(body, found) {
                self.fate_of_remote_image(address, post, remarks)
            } else {
                self.fate_of(address, post, remarks)
            };
            // `[原因]: 磁盘写满` only looks like a definition.
            if matches!(fate, Fate::Broken) && found.name("defined").is_none() {
                remarks.push(Remark::BrokenLink);
            }

            let address = match &fate {
                Fate::Moved(address) => address,
                Fate::Unchanged | Fate::Broken => written.as_str(),
            };
            Some(with_address(body, found, written, address))
        })
    }

    fn fate_of_remote_image(&self, address: &str, post: &Post, remarks: &mut Vec<Remark>) -> Fate {
        let Some(images) = self.remote_images else {
            remarks.push(Remark::RemoteImage);
            return Fate::Unchanged;
        };

        match images.copy(&as_browser_asks(address)) {
            Ok(name) => Fate::Moved(relative(&post.file.new_name, &name)),
            Err(cause) => {
                remarks.push(Remark::NotFetched(cause));
                Fate::Unchanged
            }
        }
    }

    fn fate_of(&self, address: &str, post: &Post, remarks: &mut Vec<Remark>) -> Fate {
        let (path, suffix) = split_address(address);
        if path.is_empty() || leads_to_another_site(path) {
            return Fate::Unchanged;
        }

        let decoded = decoded(path);
        let target = self.targets.find(post.file, &decoded);
        let Some(name) = target.and_then(|index| self.bring_along(index, remarks)) else {
            return Fate::Broken;
        };

        let still_works = !path.starts_with('/')
            && !path.contains([' ', '\\'])
            && joined(folder_of(&post.file.new_name), &decoded).as_deref() == Some(name);
        if still_works {
            Fate::Unchanged
        } else {
            Fate::Moved(relative(&post.file.new_name, name) + suffix)
        }
    }

    /// `[[note]]` and `![[image.png]]`. One that names no file stays: it may be a shell's test.
    fn wiki_link(
        &self,
        post: &Post,
        found: &Captures,
        remarks: &mut Vec<Remark>,
    ) -> Option<String> {
        let written = &found["wiki"];
        let (name, heading) = written.split_once('#').unwrap_or((written, ""));
        if name.is_empty() {
            return None;
        }

        let index = self
            .targets
            .named(post.file, &name.nfc().collect::<String>())?;
        let mut address = relative(&post.file.new_name, self.bring_along(index, remarks)?);
        if !heading.is_empty() {
            address = format!("{address}#{}", heading.replace(' ', "-"));
        }

        let label = found.name("label").map(|label| label.as_str());
        if found.name("embed").is_some() && is_image(name) {
            let alt = label.filter(|label| !is_size(label)).unwrap_or_default();
            Some(markup::image(alt, &address, ""))
        } else {
            Some(markup::link(label.unwrap_or(written), &address))
        }
    }

    /// A file's name in the site. An attachment is copied the first time, which may fail.
    fn bring_along(&self, index: usize, remarks: &mut Vec<Remark>) -> Option<&str> {
        let file = &self.files[index];
        if file.is_post {
            return Some(&file.new_name);
        }

        // The link was dead on the old site. Here it works, and would publish the file.
        if self.hiding.withholds(file) {
            let reason = "a link to a file that the old site left out";
            remarks.push(Remark::Hidden(reason.into()));
        }

        let copy = self.copies[index].get_or_init(|| self.destination.add_attachment(file));
        copy.as_ref().ok().map(|copy| copy.name.as_str())
    }
}

/// The last name in each address of a text, in lower case: `a.png` for `../img/A.png#top`.
pub fn names_in(text: &str) -> Vec<String> {
    let mut names = Vec::new();
    for found in LINK.captures_iter(text) {
        let mut groups = ADDRESS_GROUPS.iter().chain(&["wiki"]);
        if let Some(written) = groups.find_map(|group| found.name(group)) {
            let (path, _) = split_address(written.as_str().trim_matches(['<', '>']));
            names.push(last_name(&decoded(path)).to_lowercase());
        }
    }
    names
}

/// The path, and the query or fragment that follows it.
fn split_address(address: &str) -> (&str, &str) {
    address.split_at(address.find(['#', '?']).unwrap_or(address.len()))
}

fn decoded(path: &str) -> String {
    let decoded = percent_decode_str(path).decode_utf8_lossy();
    htmlize::unescape_attribute(decoded).nfc().collect()
}

/// A match of [`LINK`] in `body`, with `address` in place of the `written` one.
fn with_address(body: &str, found: &Captures, written: Match, address: &str) -> String {
    let whole = found.get_match();
    let before = &body[whole.start()..written.start()];
    let after = &body[written.end()..whole.end()];

    // CommonMark would show a size or a list of attributes as text.
    if found.name("size").is_some() || found.name("attributes").is_some() {
        let title = found.name("title").map_or("", |title| title.as_str());
        return format!("{before}{address}{title})");
    }
    format!("{before}{address}{after}")
}

/// `C:/a.png` and `file:///a.png` do not: such a file may have come along with the posts.
fn leads_to_another_site(path: &str) -> bool {
    let has_scheme = path
        .split_once(':')
        .is_some_and(|(scheme, _)| !scheme.contains('/') && scheme.len() > 1 && scheme != "file");
    has_scheme || path.starts_with("//")
}

fn is_remote(address: &str) -> bool {
    let starts = ["http://", "https://", "//"];
    starts.iter().any(|start| address.starts_with(start))
}

/// Whether a match of [`LINK`] in `body` is an image, and not a link.
fn shows_image(body: &str, found: &Captures) -> bool {
    if let Some(defined) = found.name("defined") {
        return is_image(split_address(defined.as_str()).0);
    }
    if found.name("inline").is_none() {
        return found[0].to_ascii_lowercase().starts_with("<img");
    }

    // The bracket that opens it, past any that its text holds.
    let before = &body.as_bytes()[..found.get_match().start()];
    let mut depth = 0;
    for (at, byte) in before.iter().enumerate().rev().take(MAX_ALT_BYTES) {
        match byte {
            b'[' if depth == 0 => return before[..at].ends_with(b"!"),
            b'[' => depth -= 1,
            b']' => depth += 1,
            _ => {}
        }
    }
    false
}

/// Without entities or a fragment, and with a scheme and escapes.
fn as_browser_asks(address: &str) -> String {
    let address = htmlize::unescape_attribute(address);
    let address = address.split('#').next().unwrap_or_default();
    let scheme = if address.starts_with("//") {
        "https:"
    } else {
        ""
    };
    let escaped = utf8_percent_encode(address, NOT_IN_REQUESTS);
    format!("{scheme}{escaped}")
}

fn is_image(name: &str) -> bool {
    let mime = mime_guess::from_path(name).first();
    mime.is_some_and(|mime| mime.type_() == "image")
}

/// Obsidian's `![[a.png|300x200]]` has one in place of a label.
fn is_size(label: &str) -> bool {
    label.chars().all(|ch| ch.is_ascii_digit() || ch == 'x')
}

/// The address of `to` in the file `from`: `../img/a.png` for `img/a.png` in `db/b.md`.
fn relative(from: &str, to: &str) -> String {
    let mut folder = folder_of(from);
    let mut climb = String::new();
    while !folder.is_empty() && !to.starts_with(&format!("{folder}/")) {
        folder = folder_of(folder);
        climb.push_str("../");
    }

    let below = to[folder.len()..].trim_start_matches('/');
    markup::escape_path(&(climb + below))
}
