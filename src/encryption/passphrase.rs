//! The secret that a site's readers share.

use super::strength;
use std::env::{self, VarError};
use unicode_normalization::UnicodeNormalization;

pub const PASSPHRASE_VARIABLE: &str = "ZENREI_PASSPHRASE";

/// No vowels, so that it spells no word, and nothing that is misread, such as `l` and `1`.
const ALPHABET: &[u8] = b"bcdfghjkmnpqrstvwxz23456789";
/// Twenty-four of 27 characters are 114 bits.
const GROUPS: usize = 6;
const GROUP_LENGTH: usize = 4;

/// Anyone can download the files and guess at leisure. Stretching adds 20 bits to these.
const MIN_BITS: usize = 64;

/// In NFKC, without white space around it, as the browser takes what a reader types.
pub struct Passphrase(String);

impl Passphrase {
    /// `None` if the variable is unset or blank, as a secret that CI does not have is.
    pub fn from_environment() -> Result<Option<Self>, String> {
        let typed = match env::var(PASSPHRASE_VARIABLE) {
            Ok(typed) => typed,
            Err(VarError::NotPresent) => return Ok(None),
            // This error would print the value.
            Err(VarError::NotUnicode(_)) => {
                return Err(format!("{PASSPHRASE_VARIABLE} is not UTF-8"));
            }
        };

        let normal: String = typed.nfkc().collect();
        let trimmed = normal.trim_matches(|ch: char| ch.is_whitespace() || ch == '\u{feff}');
        if trimmed.contains(char::is_control) {
            return Err(format!(
                "{PASSPHRASE_VARIABLE} holds a line break or another character that nobody can type"
            ));
        }
        Ok((!trimmed.is_empty()).then(|| Self(trimmed.into())))
    }

    /// Such as `x7kq-m2vd-9rtb-c4hn-w8zs-f3pj`.
    pub fn generate() -> Result<String, getrandom::Error> {
        loop {
            let mut groups = Vec::new();
            for _ in 0..GROUPS {
                groups.push(random_group()?);
            }

            // By a rare chance, a random one looks like a weak one.
            let passphrase = Self(groups.join("-"));
            if passphrase.is_strong() {
                return Ok(passphrase.0);
            }
        }
    }

    pub fn is_strong(&self) -> bool {
        strength::estimated_bits(&self.0) >= MIN_BITS
    }

    pub(super) fn as_bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }
}

fn random_group() -> Result<String, getrandom::Error> {
    let mut group = String::new();
    for _ in 0..GROUP_LENGTH {
        // With 64 bits, the remainder's bias is too small to matter.
        let index = getrandom::u64()? % ALPHABET.len() as u64;
        group.push(ALPHABET[index as usize].into());
    }
    Ok(group)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_people_make_up_is_weak() {
        for weak in [
            "password",
            "Tr0ub4dor&3",
            "P4ssw0rd!2024Tokyo",
            "Password123!Password123!Password123!Password123!",
            "Acme-SRE-Postmortem-2026-Tokyo!",
            "correct horse battery staple",
            "correcthorsebatterystaple",
            "the quick brown fox jumps over the lazy dog",
            "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa",
            "xxxx-xxxx-xxxx-xxxx-xxxx-xxxx",
            "abcdefghijklmnopqrstuvwxyz0123456789",
            "qwertyuiopasdfghjklzxcvbnm1234567890",
            "1qaz2wsx3edc4rfv5tgb6yhn7ujm",
            "31415926535897932384626433832795",
            "床前明月光，疑是地上霜。举头望明月，低头思故乡。",
            "じゅげむじゅげむごこうのすりきれ",
            "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめも",
            "TheQuickBrownFoxJumpsOverTheLazyDog",
            "C0rr3ctH0rs3B4tt3rySt4pl3",
            "https://github.com/acme/incident-postmortems",
        ] {
            assert!(!Passphrase(weak.into()).is_strong(), "{weak}");
        }
    }

    #[test]
    fn what_a_generator_makes_is_strong() {
        for strong in [
            "x7kq-m2vd-9rtb-c4hn-w8zs-f3pj",
            "9f2c41d7b08e63a5c1f4927be0d35a68",
            "Qm3vT8xLp0Rz_5nWc7YdK1sB",
            "kT9#mQ2$vL7!pX4@",
            "lantern outpost gravel timid walnut scribe",
        ] {
            assert!(Passphrase(strong.into()).is_strong(), "{strong}");
        }
    }
}
