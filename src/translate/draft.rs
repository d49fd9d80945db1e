//! A new translation: the original's words to translate, and none of its facts.

use super::{Versions, scan, shown, unreadable};
use crate::catalog::{renewal_command, shell_word};
use crate::privacy::secrets;
use crate::review::edit::as_yaml;
use crate::scaffold::NewFile;
use crate::sources::{Site, read_text};
use crate::text::language::Language;
use crate::writeup::front_matter::{self, FrontMatter, Node};
use crate::writeup::{Action, DIGEST_KEY, Digest, Finding, split_language};
use anyhow::{Context, bail, ensure};

type Entry = (String, Node);

pub struct Started {
    /// From the site's folder.
    pub path: String,
    /// Then the translation is hidden too, even once it is no draft.
    pub is_original_hidden: bool,
}

/// Writes the draft beside the original, and replaces nothing.
pub fn start(site: &Site, typed: &str, language: Language) -> anyhow::Result<Started> {
    let content = scan(site)?;
    let versions = Versions::find(site, &content, typed)?;
    check_is_wanted(&versions, language)?;

    let original = &versions.original().writeup;
    let source = &versions.named.path;
    let text = read_text(source, &shown(&versions.named.name)).map_err(unreadable)?;
    let file_name = source.file_name().unwrap_or_default().to_string_lossy();
    let file = NewFile {
        name: sibling_name(&file_name, language),
        text: draft_of(text, &original.implied_kinds, language, site),
    };

    let path = shown(&sibling_name(&versions.named.name, language));
    let folder = source.parent().context("the original is in no folder")?;
    ensure!(file.create(folder)?, "{path} already exists, and was kept");
    Ok(Started {
        path,
        is_original_hidden: original.version.is_hidden(),
    })
}

fn check_is_wanted(versions: &Versions, language: Language) -> anyhow::Result<()> {
    let tag = language.tag();
    let original = versions.original();
    let original_path = shown(&original.name);
    if original.writeup.version.language == language {
        bail!("the original, {original_path}, is in {tag}; if it is not, give it a `lang`");
    }

    for translation in &versions.sources[1..] {
        if translation.writeup.version.language == language {
            bail!(
                "{} already exists, and was kept; once it matches the original, run `{}`",
                shown(&translation.name),
                renewal_command(&translation.name)
            );
        }
    }

    // A change of the original would not reach the far end of a chain of translations.
    ensure!(
        versions.is_original_named(),
        "{} is itself a translation; start from its original: `zenrei translate {} --lang {tag}`",
        shown(&versions.named.name),
        shell_word(&original_path)
    );
    Ok(())
}

/// `a.zh-Hans.md` gives `a.ja.md`.
fn sibling_name(name: &str, language: Language) -> String {
    let (stem, _) = split_language(name);
    let extension = name.rsplit('.').next().unwrap_or_default();
    format!("{stem}.{}.{extension}", language.tag())
}

/// A credential is masked, so that it does not spread to another file.
fn draft_of(text: String, implied_kinds: &[Finding], language: Language, site: &Site) -> String {
    let (text, _) = secrets::mask(text, &site.config.secrets.allow);
    let (mut matter, body_start) = front_matter::read(&text, "", site, &mut Vec::new());
    let body = &text[body_start..];
    let digest = Digest::of(&matter, body);

    // A kind is a fact, and has its label in each language already.
    for &finding in implied_kinds {
        matter.wording.summaries[finding] = None;
    }

    let mut entries = Vec::new();
    push_text(&mut entries, "title", matter.title.as_deref());
    push_text(&mut entries, "lang", Some(language.tag()));
    entries.push(("draft".into(), Node::Literal("true".into())));
    push_text(&mut entries, DIGEST_KEY, Some(&digest.to_string()));
    entries.extend(summaries(&matter));
    if !matter.wording.actions.is_empty() {
        entries.push(("actions".into(), tasks(&matter.wording.actions)));
    }

    let body = body.trim_start_matches('\n');
    format!("---\n{}---\n\n{body}", as_yaml(&entries))
}

fn summaries(matter: &FrontMatter) -> Vec<Entry> {
    let summaries = &matter.wording.summaries;
    let mut entries = Vec::new();
    push_text(&mut entries, "symptom", summaries.text(Finding::Symptom));
    push_text(&mut entries, "cause", summaries.text(Finding::Cause));

    let fix = summaries.text(Finding::Fix);
    let workaround = summaries.text(Finding::Workaround);
    if workaround.is_none() {
        push_text(&mut entries, "fix", fix);
    } else {
        let mut parts = Vec::new();
        push_text(&mut parts, "summary", fix);
        push_text(&mut parts, "workaround", workaround);
        entries.push(("fix".into(), Node::Map(parts)));
    }
    entries
}

/// An owner and a due date are the original's to state. They are repeated only as far as it takes
/// to tell which task is which, once the words differ.
fn tasks(actions: &[Action]) -> Node {
    let mut items = Vec::new();
    for action in actions {
        let mut parts = Vec::new();
        push_text(&mut parts, "task", Some(&action.task));
        if actions.len() > 1 {
            push_text(&mut parts, "owner", action.owner().as_deref());
        }

        let of_same_owner = actions.iter().filter(|other| other.owners == action.owners);
        if of_same_owner.count() > 1 {
            let due = action.due.map(|due| due.iso_date());
            push_text(&mut parts, "due", due.as_deref());
        }
        items.push(Node::Map(parts));
    }
    Node::List(items)
}

fn push_text(entries: &mut Vec<Entry>, key: &str, text: Option<&str>) {
    if let Some(text) = text {
        entries.push((key.into(), Node::Text(text.into())));
    }
}
