//! Opening a site: its settings, its labels and its theme.

use super::access_control;
use super::config::{CONFIG_FILE, Config};
use super::labels::{Labels, LocaleFile};
use super::names::{
    GLOSSARY_FOLDER, LOCALES_FOLDER, PHRASES_FOLDER, STATIC_FOLDER, TEMPLATES_FOLDER,
};
use super::overlay::Overlay;
use super::phrases::Phrases;
use super::read::read_text;
use crate::base::diagnostic::Diagnostic;
use crate::base::hash;
use crate::privacy::secrets;
use crate::text::language::Language;
use include_dir::{Dir, include_dir};
use std::path::{Path, PathBuf};

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");
static STATIC: Dir = include_dir!("$CARGO_MANIFEST_DIR/static");
static LOCALES: Dir = include_dir!("$CARGO_MANIFEST_DIR/locales");
static GLOSSARY: Dir = include_dir!("$CARGO_MANIFEST_DIR/glossary");
static PHRASES: Dir = include_dir!("$CARGO_MANIFEST_DIR/phrases");

/// Everything about a site but its content.
pub struct Site {
    pub root: PathBuf,
    pub config: Config,
    pub labels: Labels,
    pub phrases: Phrases,
    pub templates: Overlay,
    pub static_files: Overlay,
    pub glossary: Overlay,
    /// Changes with the configuration, labels and phrases: all that reading a write-up uses.
    pub fingerprint: u64,
    /// What is wrong with the site, and did not keep it from opening.
    pub problems: Vec<Diagnostic>,
}

impl Site {
    pub fn open(root: &Path) -> Result<Self, Vec<Diagnostic>> {
        let config_text = read_config(root)?;
        let (config, mut problems) = masked_config(&config_text)?;

        let locales = Overlay::open(root, LOCALES_FOLDER, &LOCALES)?;
        let labels = Labels::parse(&locale_files(&locales)?, &config)?;
        let phrases = Phrases::load(&Overlay::open(root, PHRASES_FOLDER, &PHRASES)?, &labels)?;
        let fingerprint = hash::of(&(config_text, &labels, phrases.key));

        let static_files = Overlay::open(root, STATIC_FOLDER, &STATIC)?;
        problems.extend(access_control::left_out(root, &static_files));

        Ok(Self {
            root: root.to_owned(),
            config,
            labels,
            phrases,
            templates: Overlay::open(root, TEMPLATES_FOLDER, &TEMPLATES)?,
            static_files,
            glossary: Overlay::open(root, GLOSSARY_FOLDER, &GLOSSARY)?,
            fingerprint,
            problems,
        })
    }
}

/// Empty if there is no such file, since every setting has a default.
fn read_config(root: &Path) -> Result<String, Diagnostic> {
    let path = root.join(CONFIG_FILE);
    if path.exists() {
        read_text(&path, CONFIG_FILE)
    } else {
        Ok(String::new())
    }
}

/// Settings such as `edit_url` are published on every page, and may have been pasted with a token.
/// Returns the settings with such tokens masked, and a warning for each.
fn masked_config(text: &str) -> Result<(Config, Vec<Diagnostic>), Vec<Diagnostic>> {
    let config = Config::parse(text)?;
    let (masked, found) = secrets::mask(text.into(), &config.secrets.allow);
    if found.is_empty() {
        return Ok((config, Vec::new()));
    }

    let warnings = secrets::problems(&found, CONFIG_FILE);
    Ok((Config::parse(&masked)?, warnings))
}

/// For each language the built-in file, and then the site's.
fn locale_files(locales: &Overlay) -> Result<Vec<LocaleFile>, Diagnostic> {
    let mut files = Vec::new();
    for language in Language::ALL {
        let name = format!("{}.toml", language.tag());
        for text in locales.layers(&name)? {
            files.push(LocaleFile {
                language,
                name: format!("{LOCALES_FOLDER}/{name}"),
                text,
            });
        }
    }
    Ok(files)
}
