//! From a passphrase to keys, and from a file to an opaque one.

use super::envelope;
use super::passphrase::Passphrase;
use crate::base::paths::OutputPath;
use ring::aead::{AES_256_GCM, Aad, LessSafeKey, NONCE_LEN, Nonce, UnboundKey};
use ring::{hkdf, hmac, pbkdf2};
use serde::{Deserialize, Serialize};
use std::io::{self, ErrorKind};
use std::num::NonZeroU32;

/// At the root of an encrypted site, and only there.
pub const KEY_FILE: &str = "zenrei-encrypted.json";
const SEALED_FOLDER: &str = "data/";

/// It fixes every choice in this file, so a host cannot ask for weaker ones.
const FORMAT: u32 = 1;
/// OWASP's figure for PBKDF2 with SHA-256.
const ITERATIONS: NonZeroU32 = NonZeroU32::new(600_000).expect("it is not zero");
/// Of a salt, a check and a file's name.
const ID_BYTES: usize = 16;

/// All that a reader needs beside the passphrase. None of it is secret.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct KeyFile {
    format: u32,
    salt: Salt,
    /// Tells a wrong passphrase from a damaged file.
    check: String,
}

/// 32 hexadecimal digits. PBKDF2 takes them as text.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Salt(String);

pub struct Keys {
    names: hmac::Key,
    nonces: hmac::Key,
    content: LessSafeKey,
    pub key_file: KeyFile,
}

/// For `zenrei.toml`.
pub fn new_salt() -> Result<String, getrandom::Error> {
    let mut bytes = [0; ID_BYTES];
    getrandom::fill(&mut bytes)?;
    Ok(id_of(&bytes))
}

/// Whether a path is one that [`Keys::name`] could give.
pub fn is_sealed(path: &OutputPath) -> bool {
    let name = path.as_str().strip_prefix(SEALED_FOLDER);
    name.and_then(|name| name.strip_suffix(".bin"))
        .is_some_and(is_id)
}

impl Salt {
    pub fn parse(written: &str) -> Option<Self> {
        is_id(written).then(|| Self(written.into()))
    }

    /// For a site that states none. A random one would be lost with each cold build, and lock every
    /// reader out. A plain hash of the title would give the title away.
    pub fn derived(passphrase: &Passphrase, title: &str) -> Self {
        let salt = format!("zenrei salt {title}");
        Self(id_of(&stretched(passphrase, &salt)))
    }
}

impl KeyFile {
    pub fn is_of_this_version(&self) -> bool {
        self.format == FORMAT
    }

    /// `None` if the passphrase is not the site's.
    pub fn unlock(&self, passphrase: &Passphrase) -> Option<Keys> {
        let keys = Keys::derive(passphrase, self.salt.clone());
        (keys.key_file == *self).then_some(keys)
    }
}

impl Keys {
    pub fn derive(passphrase: &Passphrase, salt: Salt) -> Self {
        let secret = stretched(passphrase, &salt.0);
        let content = UnboundKey::new(&AES_256_GCM, &subkey(&secret, "content"));
        Self {
            names: hmac::Key::new(hmac::HMAC_SHA256, &subkey(&secret, "names")),
            nonces: hmac::Key::new(hmac::HMAC_SHA256, &subkey(&secret, "nonces")),
            content: LessSafeKey::new(content.expect("the key has 256 bits")),
            key_file: KeyFile {
                format: FORMAT,
                salt,
                check: id_of(&subkey(&secret, "check")),
            },
        }
    }

    /// Where the host has the file of this path.
    pub fn name(&self, path: &OutputPath) -> OutputPath {
        let tag = hmac::sign(&self.names, path.as_str().as_bytes());
        OutputPath::new(&format!("{SEALED_FOLDER}{}.bin", id_of(tag.as_ref())))
    }

    /// The nonce, the ciphertext and the tag. The path is authenticated too, so a host cannot
    /// answer with another file.
    pub fn seal(&self, path: &OutputPath, bytes: &[u8]) -> Vec<u8> {
        let mut body = envelope::pack(path, bytes);
        let nonce = self.nonce(path, &body);

        let unique = Nonce::assume_unique_for_key(nonce);
        let tag = self
            .content
            .seal_in_place_separate_tag(unique, Aad::from(path.as_str()), &mut body)
            .expect("no file is near GCM's limit of 64 GiB");
        [&nonce[..], &body, tag.as_ref()].concat()
    }

    pub fn open(&self, path: &OutputPath, mut sealed: Vec<u8>) -> io::Result<Vec<u8>> {
        let Some((nonce, body)) = sealed.split_first_chunk_mut() else {
            return Err(ErrorKind::InvalidData.into());
        };

        let nonce = Nonce::assume_unique_for_key(*nonce);
        let aad = Aad::from(path.as_str());
        match self.content.open_in_place(nonce, aad, body) {
            Ok(envelope) => envelope::unpack(envelope),
            Err(_) => Err(ErrorKind::InvalidData.into()),
        }
    }

    /// A keyed hash of all that is encrypted. So a nonce repeats only for the very same file, which
    /// then has the same bytes and need not be uploaded again.
    fn nonce(&self, path: &OutputPath, plaintext: &[u8]) -> [u8; NONCE_LEN] {
        let path = path.as_str().as_bytes();
        let mut hash = hmac::Context::with_key(&self.nonces);
        hash.update(&(path.len() as u64).to_be_bytes());
        hash.update(path);
        hash.update(plaintext);

        let tag = hash.sign();
        *tag.as_ref().first_chunk().expect("a tag is longer")
    }
}

fn stretched(passphrase: &Passphrase, salt: &str) -> [u8; 32] {
    let mut secret = [0; 32];
    pbkdf2::derive(
        pbkdf2::PBKDF2_HMAC_SHA256,
        ITERATIONS,
        salt.as_bytes(),
        passphrase.as_bytes(),
        &mut secret,
    );
    secret
}

/// HKDF-SHA256 with an empty salt, and `zenrei PURPOSE` as its info.
fn subkey(secret: &[u8], purpose: &str) -> [u8; 32] {
    let extracted = hkdf::Salt::new(hkdf::HKDF_SHA256, &[]).extract(secret);
    let info = [b"zenrei ", purpose.as_bytes()];

    let mut key = [0; 32];
    extracted
        .expand(&info, hkdf::HKDF_SHA256)
        .and_then(|expanded| expanded.fill(&mut key))
        .expect("the key is as long as one hash");
    key
}

/// The first 128 bits, in hexadecimal.
fn id_of(bytes: &[u8]) -> String {
    let first = bytes.first_chunk().expect("it is given at least so many");
    format!("{:032x}", u128::from_be_bytes(*first))
}

fn is_id(text: &str) -> bool {
    text.len() == 2 * ID_BYTES && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}
