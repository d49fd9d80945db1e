//! The release scripts, on the binary under test.

#![cfg(target_os = "linux")]

use super::finish;
use crate::fixture::{Run, Site};
use std::env::consts::ARCH;
use std::process::Command;

const SCRIPTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/release");

fn target() -> String {
    format!("{ARCH}-unknown-linux-gnu")
}

fn script(folder: &Site, name: &str, arguments: &[&str]) -> Run {
    let mut command = Command::new(format!("{SCRIPTS}/{name}"));
    // The binary under test is large, and how small its archive is does not matter here.
    command.env("GZIP", "-1");
    finish(command.args(arguments).current_dir(folder.path("")))
}

#[test]
fn the_archive_does_the_main_job_without_rust() {
    let folder = Site::with(&[]);
    let binary = env!("CARGO_BIN_EXE_zenrei");
    let packed = script(&folder, "pack", &[binary, &target(), "dist"]).exits(0);
    let archive = packed.stdout.trim_end();
    let tried = script(&folder, "try", &[archive]).exits(0);
    assert!(tried.stdout.contains(".tar.gz: OK") && tried.stdout.contains("example.md"));

    script(&folder, "image", &["dist", "context"]).exits(0);
    let processor = if ARCH == "x86_64" { "amd64" } else { "arm64" };
    let image = format!("context/{processor}");
    finish(Command::new(folder.path(&format!("{image}/bin/zenrei"))).arg("--version")).exits(0);

    let notices = folder.read(&format!("{image}/share/doc/zenrei/THIRD-PARTY-NOTICES.txt"));
    for embedded in [
        "K.Kosako",
        "Daan Leijen",
        "Eric Biggers",
        ": data/LICENSE",
        "syntaxes/",
        "Paul Masurel",
    ] {
        assert!(notices.contains(embedded), "{embedded}");
    }
    assert!(!notices.contains("\nproptest "));

    std::fs::write(archive, "damaged").unwrap();
    assert!(
        script(&folder, "try", &[archive])
            .exits(1)
            .stdout
            .contains("FAILED")
    );
}

#[test]
fn a_crate_without_a_fitting_licence_stops_the_release() {
    let cases = [
        ("", "it names no licence"),
        ("license = 'GPL-3.0-only'", "not in accepted-licences.txt"),
        (
            "license = '(MIT OR ISC) AND GPL-3.0-only'",
            "not in accepted-licences.txt",
        ),
        ("license = 'ISC'", "lacks the text of ISC"),
        ("license = 'GPL-3.0-only OR MIT'", ""),
    ];
    for (licence, complaint) in cases {
        let ours = "package.name = 'ours'\ndependencies.theirs.path = '../theirs'";
        let folder = Site::with(&[
            ("Cargo.toml", ours),
            ("src/lib.rs", ""),
            (
                "../theirs/Cargo.toml",
                &format!("[package]\nname = 'theirs'\n{licence}"),
            ),
            ("../theirs/src/lib.rs", ""),
        ]);
        let mut cargo = Command::new("cargo");
        cargo.args(["generate-lockfile", "--offline"]);
        finish(cargo.current_dir(folder.path(""))).exits(0);

        let mut node = Command::new("node");
        node.args([&format!("{SCRIPTS}/notices.mjs"), &target(), "Cargo.toml"]);
        let run = finish(node.current_dir(folder.path("")));
        assert_eq!(run.code == Some(0), complaint.is_empty(), "{}", run.stderr);
        assert!(run.stderr.contains(complaint), "{}", run.stderr);
    }
}

#[test]
fn the_scripts_pass_the_linter() {
    let mut shellcheck = Command::new("shellcheck");
    shellcheck.args(["build", "image", "pack", "try"]);
    finish(shellcheck.current_dir(SCRIPTS)).exits(0);
}
