//! Whether a build is encrypted, and which of its files.

use crate::base::artifact::{Artifact, OutputFile};
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::hash;
use crate::encryption::{Keys, PASSPHRASE_VARIABLE, Passphrase, Salt};
use crate::sources::config::{CONFIG_FILE, Config};
use crate::sources::{STATIC_FOLDER, host_files};
use crate::text::language::Language;

const NEW_PASSPHRASE: &str = "`zenrei passphrase` prints a new one";

/// Takes a noticeable time, on purpose.
pub fn keys_for(config: &Config, offline: bool) -> Result<Keys, Diagnostic> {
    if offline {
        let message =
            "an offline copy cannot be encrypted, since a browser decrypts no file on disk";
        let hint = "for a copy that anyone who has it can read, give `--no-encrypt` and `--out`";
        return Err(Diagnostic::new(Problem::Configuration, "--offline", message).hint(hint));
    }

    let Some(passphrase) = Passphrase::from_environment().map_err(refusal)? else {
        let message = format!("the site is to be encrypted, and {PASSPHRASE_VARIABLE} is not set");
        return Err(refusal(message).hint(format!("set it to the passphrase; {NEW_PASSPHRASE}")));
    };
    if !passphrase.is_strong() {
        let message = format!(
            "{PASSPHRASE_VARIABLE} may be too easy to guess, for files that anyone can download"
        );
        return Err(refusal(message).hint(NEW_PASSPHRASE));
    }

    let salt = salt_of(config, &passphrase)?;
    Ok(Keys::derive(&passphrase, salt))
}

fn salt_of(config: &Config, passphrase: &Passphrase) -> Result<Salt, Diagnostic> {
    let Some(written) = &config.salt else {
        let title = config.title.as_ref();
        let title = title.map_or("", |title| title.get(Language::English));
        return Ok(Salt::derived(passphrase, title));
    };

    Salt::parse(written).ok_or_else(|| {
        let message = "`salt` must be 32 hexadecimal digits";
        let hint = "remove it, and `zenrei init --encrypt` writes a new one";
        Diagnostic::new(Problem::Configuration, CONFIG_FILE, message).hint(hint)
    })
}

fn refusal(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Problem::Configuration, PASSPHRASE_VARIABLE, message)
}

/// The same files under opaque names, encrypted.
pub fn sealed<'a>(artifact: Artifact<'a>, keys: &'a Keys) -> Artifact<'a> {
    Artifact {
        key: hash::of(&(artifact.key, &keys.key_file)),
        make: Box::new(move || {
            let mut files = Vec::new();
            for file in (artifact.make)()? {
                files.push(seal(file, keys)?);
            }
            Ok(files)
        }),
    }
}

fn seal(file: OutputFile, keys: &Keys) -> Result<OutputFile, Diagnostic> {
    let name = file.path.as_str();
    if host_files::is_for_whole_host(name) {
        return Ok(file);
    }
    if host_files::is_access_control(name) {
        let message = "this would protect nothing, since an encrypted site has no such folder";
        let hint = format!("move it to the top of {STATIC_FOLDER}/, or remove it");
        let file = format!("{STATIC_FOLDER}/{name}");
        return Err(Diagnostic::new(Problem::Output, file, message).hint(hint));
    }

    Ok(OutputFile {
        path: keys.name(&file.path),
        bytes: keys.seal(&file.path, &file.bytes),
        plain_path: Some(file.path),
    })
}
