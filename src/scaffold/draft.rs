//! A new write-up. A template is an ordinary write-up, to whose front matter zenrei adds the title,
//! the language, `draft: true` and, unless it asks for one, the date. So it has no placeholders
//! that a title could break.

use super::{NewFile, built_in, kinds, schema};
use crate::base::paths::file_stem;
use crate::sources::{CONTENT_FOLDER, Site, read_text};
use crate::text::han::{Form, HAN};
use crate::text::language::Language;
use crate::writeup::Writeup;
use anyhow::{anyhow, bail, ensure};
use jiff::civil::Date;

const FENCE: &str = "---";

struct Template {
    /// What messages call it.
    name: String,
    text: String,
}

/// Writes the draft under a name that is free, and returns that name.
pub fn start_draft(
    site: &Site,
    title: &str,
    language: Option<Language>,
    today: Date,
) -> anyhow::Result<String> {
    ensure!(
        site.root.join(CONTENT_FOLDER).is_dir(),
        "there is no {CONTENT_FOLDER}/ here; \
         go to the site's folder, or start a site with `zenrei init`"
    );

    let main_language = site.config.languages.first().copied();
    let language = language.unwrap_or_else(|| language_of(title, main_language));
    let mut template = Template::find(site, language)?;
    template.text = kinds::listed_in(&template.text, &site.labels, language);

    // A JSON string is a YAML string.
    let quoted_title = serde_json::Value::from(title).to_string();
    let mut fields = vec![
        ("title", quoted_title),
        ("date", today.to_string()),
        ("lang", language.tag().into()),
        ("draft", "true".into()),
    ];
    // Today is seldom the day of the incident, and one left in by mistake would be believed.
    if template.asks_for_date() {
        fields.retain(|(key, _)| *key != "date");
    }
    let text = template.fill(site, &fields)?;
    let text = super::own_fields::added_to(text, &site.config.fields, language);

    let stem = format!("{CONTENT_FOLDER}/{today}-{}", file_stem(title));
    let mut file = NewFile::new(format!("{stem}.md"), text);
    let mut number = 1;
    while !file.create(&site.root)? {
        number += 1;
        file.name = format!("{stem}-{number}.md");
    }
    Ok(file.name)
}

/// The site's `main` language, unless the title is plainly in another. A title in Latin letters
/// says nothing, since it may be an error message.
fn language_of(title: &str, main: Option<Language>) -> Language {
    let main = main.unwrap_or(Language::English);
    let Some(detected) = Language::detect(title) else {
        return main;
    };

    let is_plain = match detected {
        Language::Japanese => true,
        // Han characters that all three share are detected as Simplified too.
        Language::SimplifiedChinese => title
            .chars()
            .any(|ch| HAN.form(ch) == Some(Form::Simplified)),
        // Japanese without kana can look Traditional.
        Language::TraditionalChinese | Language::English => false,
    };
    if is_plain || main == Language::English {
        detected
    } else {
        main
    }
}

impl Template {
    /// The site's template for this language, its one for all, or else ours.
    fn find(site: &Site, language: Language) -> anyhow::Result<Self> {
        let for_language = format!("new.{}.md", language.tag());
        for name in [format!("scaffold/{for_language}"), "scaffold/new.md".into()] {
            let path = site.root.join(&name);
            if path.exists() {
                let text = read_text(&path, &name)
                    .map_err(|found| anyhow!("{name}: {}", found.message))?;
                return Ok(Self { name, text });
            }
        }

        Ok(Self {
            name: "the built-in template".into(),
            text: built_in(&for_language),
        })
    }

    /// Whether its front matter has `date:` with no value, for the author to fill in.
    fn asks_for_date(&self) -> bool {
        let mut lines = self.text.trim_start().lines();
        if !lines.next().is_some_and(is_fence) {
            return false;
        }
        let mut front_matter = lines.take_while(|line| !is_fence(line));
        front_matter.any(|line| line.trim_end() == "date:")
    }

    /// The text of the draft. Fails if that would stop a build.
    fn fill(&self, site: &Site, fields: &[(&str, String)]) -> anyhow::Result<String> {
        let name = &self.name;
        ensure!(
            !self.text.starts_with("+++"),
            "{name}: a template's front matter must be YAML, between `---`"
        );

        let mut text = format!("{FENCE}\n");
        let schema = schema::FRONT_MATTER_FILE;
        if site.root.join(schema).is_file() {
            text.push_str(&format!("# yaml-language-server: $schema=../{schema}\n"));
        }
        for (key, value) in fields {
            text.push_str(&format!("{key}: {value}\n"));
        }
        text.push_str(&self.rest_without(fields));

        let (writeup, _) = Writeup::read("new.md", text.clone(), site);
        for found in &writeup.problems {
            if found.problem.stops_build() {
                bail!("{name}: {}", found.message);
            }
        }
        Ok(text)
    }

    /// All that follows the opening `---`, but for the template's own values for these fields.
    fn rest_without(&self, fields: &[(&str, String)]) -> String {
        let mut lines = self.text.trim_start().split_inclusive('\n');
        if !lines.next().is_some_and(is_fence) {
            return format!("{FENCE}\n\n{}", self.text);
        }

        let mut rest = String::new();
        let mut is_replaced = false;
        for line in lines.by_ref() {
            // An indented line belongs to the key above it.
            if !line.starts_with(' ') {
                let key = line.split(':').next().unwrap_or(line).trim();
                is_replaced = fields
                    .iter()
                    .any(|(ours, _)| ours.eq_ignore_ascii_case(key));
            }

            if !is_replaced {
                rest.push_str(line);
            }
            if is_fence(line) {
                break;
            }
        }

        rest.extend(lines);
        rest
    }
}

fn is_fence(line: &str) -> bool {
    line.trim_end() == FENCE
}
