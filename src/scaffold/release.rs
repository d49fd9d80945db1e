//! Where a pipeline gets zenrei from.
//!
//! The release workflow sets two variables while it compiles, so that a released binary pins
//! pipelines to its own version without asking the network:
//!
//! - `ZENREI_RELEASE_URL` is the address of the release's program for x86-64 Linux.
//! - `ZENREI_RELEASE_SHA256` is that program's sum. The program cannot hold its own sum, so it is
//!   compiled without this one, and reads its own file instead.

use anyhow::{Context, anyhow};
use ring::digest::{SHA256, digest};
use std::str::FromStr;

const SHA256_DIGITS: usize = 64;

pub enum Source {
    Release { url: SourceUrl, sha256: Checksum },
    Git(SourceUrl),
}

impl Source {
    /// The release that this binary belongs to, if any.
    pub fn own_release() -> anyhow::Result<Option<Self>> {
        let Some(url) = option_env!("ZENREI_RELEASE_URL") else {
            return Ok(None);
        };
        let url = url
            .parse()
            .map_err(|reason| anyhow!("this zenrei has a wrong ZENREI_RELEASE_URL: {reason}"))?;

        let sha256 = match option_env!("ZENREI_RELEASE_SHA256") {
            Some(sum) => sum.parse().map_err(|reason| {
                anyhow!("this zenrei has a wrong ZENREI_RELEASE_SHA256: {reason}")
            })?,
            None => Checksum::of_this_program().context("cannot read zenrei's own file")?,
        };
        Ok(Some(Self::Release { url, sha256 }))
    }
}

/// Holds nothing that YAML, a CI system or a shell would interpret, and no credential.
#[derive(Clone)]
pub struct SourceUrl(pub(super) String);

impl SourceUrl {
    pub fn is_archive(&self) -> bool {
        self.0.ends_with(".tar.gz") || self.0.ends_with(".zip")
    }
}

impl FromStr for SourceUrl {
    type Err = &'static str;

    fn from_str(url: &str) -> Result<Self, Self::Err> {
        let is_plain = url
            .chars()
            .all(|ch| ch.is_alphanumeric() || ":/@._~+-%".contains(ch));
        let (scheme, rest) = url.split_once("://").unwrap_or_default();
        if !is_plain || rest.is_empty() {
            return Err("give a URL such as https://git.example.com/tools/zenrei \
                        or, for git, ssh://git@example.com/zenrei");
        }

        // Only SSH names a user who is no secret, as in `ssh://git@example.com`.
        let authority = rest.split('/').next().unwrap_or(rest);
        if let Some((user, _)) = authority.split_once('@')
            && (scheme != "ssh" || user.contains(':'))
        {
            return Err("this would commit a credential; leave it out of the URL");
        }
        Ok(Self(url.into()))
    }
}

/// A SHA-256 sum, in lower-case hexadecimal.
#[derive(Clone)]
pub struct Checksum(pub(super) String);

impl Checksum {
    fn of_this_program() -> std::io::Result<Self> {
        let program = std::fs::read(std::env::current_exe()?)?;
        let sum = digest(&SHA256, &program);
        Ok(Self(
            sum.as_ref()
                .iter()
                .map(|byte| format!("{byte:02x}"))
                .collect(),
        ))
    }
}

impl FromStr for Checksum {
    type Err = &'static str;

    fn from_str(sum: &str) -> Result<Self, Self::Err> {
        if sum.len() != SHA256_DIGITS || !sum.chars().all(|ch| ch.is_ascii_hexdigit()) {
            return Err("give the 64 hexadecimal digits from the release's SHA256SUMS");
        }
        Ok(Self(sum.to_ascii_lowercase()))
    }
}
