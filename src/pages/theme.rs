//! Templates and assets: the built-in ones, under the site's own.

use super::assets::Assets;
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::hash;
use crate::sources::Site;
use tera::Tera;

/// These define components, and Tera refuses a second definition.
const LIBRARIES: [&str; 5] = [
    "components.html",
    "findings.html",
    "charts.html",
    "figures.html",
    "agenda.html",
];

pub struct Theme {
    tera: Tera,
    pub(super) assets: Assets,
    /// Changes with any template.
    pub(super) key: u64,
}

impl Theme {
    pub fn load(site: &Site) -> Result<Self, Diagnostic> {
        let mut templates = Vec::new();
        for name in site.templates.names() {
            templates.push((name.to_owned(), site.templates.text(name)?));
        }

        // So that a site's template can extend the one that it replaces.
        if !site.templates.own.is_empty() {
            for (name, bytes) in &site.templates.built_in {
                if !LIBRARIES.contains(&name.as_str()) {
                    templates.push((format!("zenrei/{name}"), String::from_utf8_lossy(bytes)));
                }
            }
        }

        let mut tera = Tera::new();
        let named = templates.iter().map(|(name, text)| (name, text));
        tera.add_raw_templates(named).map_err(problem)?;
        Ok(Self {
            tera,
            assets: Assets::load(&site.static_files)?,
            key: hash::of(&templates),
        })
    }

    pub(super) fn render(
        &self,
        template: &str,
        context: &tera::Context,
    ) -> Result<String, Diagnostic> {
        let text = self.tera.render(template, context).map_err(problem)?;
        Ok(if template.ends_with(".xml") {
            text.replace(is_refused_by_xml, "")
        } else {
            text
        })
    }
}

/// XML cannot hold control characters, even escaped, and pasted logs have them.
fn is_refused_by_xml(ch: char) -> bool {
    ch < ' ' && !matches!(ch, '\t' | '\n') || matches!(ch, '\u{fffe}' | '\u{ffff}')
}

/// Tera's message has the place in it, as ` --> name:line:column`, above its own excerpt.
fn problem(error: tera::Error) -> Diagnostic {
    let report = error.to_string();
    let report = report.trim_start_matches("error: ");
    let (message, excerpt) = report.split_once('\n').unwrap_or((report, ""));
    let place = excerpt
        .lines()
        .find_map(|line| line.trim().strip_prefix("--> "));

    let mut parts = place.unwrap_or_default().split(':');
    let file = format!("templates/{}", parts.next().unwrap_or_default());
    let line = parts.next().and_then(|line| line.parse().ok());
    let column = parts.next().and_then(|column| column.parse().ok());
    Diagnostic {
        position: line.zip(column),
        ..Diagnostic::new(Problem::Template, file, message)
    }
}
