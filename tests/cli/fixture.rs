//! A site in a temporary folder.

use serde_json::Value;
use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub struct Site {
    folder: tempfile::TempDir,
    /// What each command finds in `ZENREI_PASSPHRASE`.
    pub passphrase: &'static str,
}

pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}{}", self.stdout, self.stderr);
        self
    }

    pub fn json(&self) -> Value {
        self.stdout.parse().unwrap()
    }
}

impl Site {
    /// Paths are relative to the site: `content/a.md`, `zenrei.toml`.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let site = Self {
            folder: tempfile::tempdir().unwrap(),
            passphrase: "",
        };
        std::fs::create_dir(site.path("")).unwrap();
        files.iter().for_each(|(name, text)| site.write(name, text));
        site
    }

    #[track_caller]
    pub fn built(files: &[(&str, &str)]) -> Self {
        let site = Self::with(files);
        site.build();
        site
    }

    /// The site is one level down, so that `..` is the test's own too.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join("site").join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// Every file below a folder, by its path from there.
    pub fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let top = self.path(folder);
        let files = walkdir::WalkDir::new(&top)
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_file());
        let name = |path: &Path| {
            path.strip_prefix(&top)
                .unwrap()
                .to_str()
                .unwrap()
                .replace('\\', "/")
        };
        files
            .map(|entry| (name(entry.path()), std::fs::read(entry.path()).unwrap()))
            .collect()
    }

    /// zenrei, in the site's folder.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_zenrei"));
        command
            .args(arguments)
            .current_dir(self.path(""))
            .env_remove("ZENREI_SITE")
            .env("ZENREI_PASSPHRASE", self.passphrase)
            .env("NO_COLOR", "1");
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        self.pipe("", arguments)
    }

    pub fn pipe(&self, input: &str, arguments: &[&str]) -> Run {
        let mut command = self.command(arguments);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input.as_bytes()).ok());
            child.wait_with_output().unwrap()
        });
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn build(&self) -> Run {
        self.run(&["build"]).exits(0)
    }

    /// The whole answer.
    #[track_caller]
    pub fn search(&self, query: &str) -> Value {
        self.pipe(query, &["search", "--json", "--limit", "0"])
            .exits(0)
            .json()
    }

    /// The sources of the results, in order.
    #[track_caller]
    pub fn find(&self, query: &str) -> Vec<String> {
        let answer = self.search(query);
        answer["hits"]
            .as_array()
            .unwrap()
            .iter()
            .map(|hit| hit["source"].as_str().unwrap().into())
            .collect()
    }
}
