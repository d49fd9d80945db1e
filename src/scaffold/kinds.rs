//! The site's kinds, as comments in the front matter of a new write-up.

use crate::sources::config::Vocabulary;
use crate::sources::labels::Labels;
use crate::text::columns::width;
use crate::text::language::Language;

const MAX_COLUMNS: usize = 88;
/// The kind that is offered last.
const OTHER: &str = "other";

/// Replaces each line such as `# {symptom kinds}` with a list of them.
pub fn listed_in(template: &str, labels: &Labels, language: Language) -> String {
    let mut text = String::new();
    for line in template.split_inclusive('\n') {
        let asked = Vocabulary::ALL
            .into_iter()
            .find(|vocabulary| line.trim() == format!("# {{{} kinds}}", vocabulary.name()));

        match asked {
            Some(vocabulary) => {
                let indent = &line[..line.len() - line.trim_start().len()];
                text.push_str(&comment(indent, &names(vocabulary, labels, language)));
            }
            None => text.push_str(line),
        }
    }
    text
}

/// Each kind's label, or its key where the label could not be typed in its place.
fn names(vocabulary: Vocabulary, labels: &Labels, language: Language) -> Vec<&str> {
    let section = vocabulary.name();
    let mut kinds: Vec<&str> = labels.kinds(vocabulary).collect();
    kinds.sort_by_key(|&kind| kind == OTHER);

    let mut names = Vec::new();
    for kind in kinds {
        let label = labels.of(language).get(section, kind);
        let is_plain = label.starts_with(char::is_alphanumeric)
            && !label.contains(|ch: char| ch.is_control() || ":#|\u{2028}\u{2029}".contains(ch));
        if is_plain && labels.key_of(section, label) == Some(kind) {
            names.push(label);
        } else {
            names.push(kind);
        }
    }
    names
}

fn comment(indent: &str, names: &[&str]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for name in names {
        let addition = format!(" | {name}");
        match lines.last_mut() {
            Some(line) if width(line) + width(&addition) <= MAX_COLUMNS => line.push_str(&addition),
            _ => lines.push(format!("{indent}# {name}")),
        }
    }
    lines.join("\n") + "\n"
}
