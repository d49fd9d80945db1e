//! CI pipelines. Each is a start for its host, and an ending for its audience.

use super::{NewFile, Source, built_in};
use crate::encryption::PASSPHRASE_VARIABLE;
use std::path::Path;

/// A line of `scaffold/ci/` that stands for another file there.
const INCLUDE: &str = "#include ";

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Host {
    /// GitHub Actions
    Github,
    /// GitLab CI
    Gitlab,
}

impl Host {
    /// Where the host looks for a pipeline, from the top of a repository.
    pub fn file_name(self) -> &'static str {
        match self {
            Self::Github => ".github/workflows/zenrei.yml",
            Self::Gitlab => ".gitlab-ci.yml",
        }
    }

    /// The name in `--ci`, and of its files in `scaffold/ci/`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Github => "github",
            Self::Gitlab => "gitlab",
        }
    }

    /// `None` if the site has no pipeline for this host.
    pub fn existing_pipeline(self, root: &Path) -> Option<Existing> {
        let text = std::fs::read_to_string(root.join(self.file_name())).ok()?;
        Some(
            if text.contains(PASSPHRASE_VARIABLE) && text.contains("--encrypt") {
                Existing::Encrypting
            } else if text.contains("zenrei") {
                Existing::Plain
            } else {
                Existing::Unrelated
            },
        )
    }
}

/// What a pipeline does that `init` finds in place.
#[derive(PartialEq)]
pub enum Existing {
    Encrypting,
    Plain,
    /// It does not run zenrei at all.
    Unrelated,
}

/// Who is meant to read the site.
#[derive(Clone, Copy)]
pub enum Audience {
    /// Those who can read the repository.
    Private,
    /// Those who have the passphrase.
    Encrypted,
    Public,
}

pub struct Pipeline {
    pub host: Host,
    pub audience: Audience,
    /// Where zenrei is installed from, unless a CI variable says.
    pub source: Option<Source>,
}

impl Pipeline {
    pub fn file(&self) -> NewFile {
        let host = self.host.name();
        let audience = match self.audience {
            Audience::Private => "private",
            Audience::Encrypted => "encrypted",
            Audience::Public => "public",
        };
        let start = expanded(&format!("{host}.yml"));
        let ending = expanded(&format!("{host}-{audience}.yml"));

        let mut text = start + &ending;
        for (placeholder, value) in self.values() {
            text = text.replace(placeholder, value);
        }
        NewFile::new(self.host.file_name(), text)
    }

    fn values(&self) -> [(&'static str, &str); 5] {
        let mut image = "rust:1";
        let mut download = "";
        let mut sum = "";
        let mut git = "";
        match &self.source {
            Some(Source::Release { url, sha256 }) => {
                image = "buildpack-deps:stable-curl";
                download = &url.0;
                sum = &sha256.0;
            }
            Some(Source::Git(url)) => git = &url.0,
            None => {}
        }

        [
            ("%SECRET%", self.place_of_secret()),
            ("%IMAGE%", image),
            ("%SHA256%", sum),
            ("%URL%", download),
            ("%GIT%", git),
        ]
    }

    fn place_of_secret(&self) -> &'static str {
        match self.host {
            Host::Github => {
                "the secret ZENREI_PASSPHRASE, under Settings > Environments > github-pages"
            }
            Host::Gitlab => {
                "the masked, protected variable ZENREI_PASSPHRASE, for the environment 'pages', \
                 under Settings > CI/CD"
            }
        }
    }

    /// Who will be able to read the site, and what the user must still set.
    pub fn advice(&self) -> Vec<String> {
        let mut advice = vec![self.readers().to_owned()];
        if let Audience::Encrypted = self.audience {
            let place = self.place_of_secret();
            advice.push(format!("Keep the passphrase in {place}."));
            advice.push("Keep the repository private: its Markdown is not encrypted.".into());
        }
        if self.source.is_none() {
            advice.push(
                "Set the CI variable ZENREI_GIT to the git URL that zenrei is compiled from, \
                 or ZENREI_URL and ZENREI_SHA256 to a release."
                    .into(),
            );
        }
        advice
    }

    fn readers(&self) -> &'static str {
        match (self.host, self.audience) {
            (Host::Github, Audience::Private) => {
                "The pipeline checks and builds the site, and does not publish it."
            }
            (Host::Github, Audience::Encrypted) => {
                "The pipeline publishes the site encrypted, \
                 once Settings > Pages > Source is \"GitHub Actions\"."
            }
            (Host::Github, Audience::Public) => {
                "The pipeline PUBLISHES THE SITE TO THE WORLD, \
                 once Settings > Pages > Source is \"GitHub Actions\"."
            }
            (Host::Gitlab, Audience::Private) => {
                "The pipeline publishes to project members only, \
                 once the masked, protected variable PAGES_SETTINGS_TOKEN is set."
            }
            (Host::Gitlab, Audience::Encrypted) => "The pipeline publishes the site encrypted.",
            (Host::Gitlab, Audience::Public) => {
                "The pipeline PUBLISHES THE SITE TO THE WORLD, if the Pages settings allow it."
            }
        }
    }
}

/// A file of `scaffold/ci/`, with each file that it includes indented as far as the `#include`.
fn expanded(name: &str) -> String {
    let mut text = String::new();
    for line in built_in(&format!("ci/{name}")).split_inclusive('\n') {
        let Some((indent, included)) = line.split_once(INCLUDE) else {
            text.push_str(line);
            continue;
        };

        for included_line in expanded(included.trim_end()).split_inclusive('\n') {
            text.push_str(indent);
            text.push_str(included_line);
        }
    }
    text
}
