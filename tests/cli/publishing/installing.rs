//! A pipeline's install step, against a host of releases on loopback.

use super::nginx::Nginx;
use super::{AUDIENCES, Runner, finish};
use crate::fixture::{Run, Site};
use ring::digest::{SHA256, digest};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

const INSTALLED: &str = ".zenrei-bin/bin/zenrei";
const HOSTS: [&str; 2] = ["github", "gitlab"];

fn program(version: &str) -> String {
    format!("#!/bin/sh\necho zenrei {version}\n")
}

fn sum(text: &str) -> String {
    let sum = digest(&SHA256, text.as_bytes());
    sum.as_ref()
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

/// A runner with nothing installed, and a host that redirects to its files, as GitHub does.
fn start(host: &str) -> (Runner, Nginx) {
    let runner = Runner::new(host, &[]);
    let site = &runner.site;
    std::fs::remove_dir_all(site.path(".zenrei-bin")).unwrap();
    for version in ["1", "2"] {
        site.write(&format!("../host/files/{version}"), program(version));
    }

    let directives = format!(
        "root {}; location ~ ^/releases/(.*) {{ return 302 /files/$1; }}",
        site.path("../host").display()
    );
    let releases = Nginx::start(site, &directives);
    (runner, releases)
}

fn install(runner: &Runner, releases: &Nginx, version: &str, sum: &str) -> Run {
    let url = format!("{}/releases/{version}", releases.url);
    let variables = [
        ("ZENREI_URL", url.as_str()),
        ("ZENREI_SHA256", sum),
        // A release comes first.
        ("ZENREI_GIT", "file:///nowhere"),
    ];
    runner.shell(&runner.steps("build")[..1], &variables)
}

#[test]
fn a_release_is_downloaded_once_for_each_version() {
    for host in HOSTS {
        let (runner, releases) = start(host);
        let first = sum(&program("1"));
        let run = install(&runner, &releases, "1", &first.to_uppercase());
        assert_eq!(run.exits(0).stdout, "zenrei 1\n");

        std::fs::remove_file(runner.site.path("../host/files/1")).unwrap();
        let cached = install(&runner, &releases, "1", &first);
        assert_eq!(cached.exits(0).stdout, "zenrei 1\n");

        let upgraded = install(&runner, &releases, "2", &sum(&program("2")));
        assert_eq!(upgraded.exits(0).stdout, "zenrei 2\n");
    }
}

#[test]
fn a_program_with_another_sum_is_neither_run_nor_kept() {
    for host in HOSTS {
        let (runner, releases) = start(host);
        let pinned = sum(&program("1"));

        let wrong = install(&runner, &releases, "2", &pinned).exits(1);
        assert!(wrong.stderr.contains("does not have the sum"));
        assert_eq!(wrong.stdout, "");

        let unpinned = install(&runner, &releases, "1", "").exits(1);
        assert!(
            unpinned
                .stderr
                .contains("Set the CI variable ZENREI_SHA256")
        );

        assert_ne!(install(&runner, &releases, "gone", &pinned).code, Some(0));
        assert!(runner.site.files(".zenrei-bin").is_empty());

        runner
            .site
            .write(INSTALLED, program("from a damaged cache"));
        let mended = install(&runner, &releases, "1", &pinned);
        assert_eq!(mended.exits(0).stdout, "zenrei 1\n");
    }
}

#[test]
fn without_a_release_cargo_compiles_the_given_commit() {
    for host in HOSTS {
        let runner = Runner::new(host, &[]);
        let site = &runner.site;
        site.write("../bin/cargo", "#!/bin/sh\necho \"$@\"\n");
        std::fs::set_permissions(site.path("../bin/cargo"), PermissionsExt::from_mode(0o755))
            .unwrap();

        let steps = ["PATH=../bin:$PATH", runner.steps("build")[0]];
        let variables = [("ZENREI_GIT", "file:///z"), ("ZENREI_REV", "v1")];
        assert_eq!(
            runner.shell(&steps, &variables).exits(0).stdout,
            "install --locked --root .zenrei-bin --git file:///z --rev v1 zenrei\n"
        );
        // Cargo would refuse to replace the downloaded program.
        assert!(!site.path(INSTALLED).exists());
    }
}

#[test]
fn init_pins_a_release_only_with_its_sum() {
    let url = "https://example.com/zenrei%20v1";
    let sum = sum("");
    let pin = ["--zenrei-url", url, "--zenrei-sha256", &sum];

    let gitlab = Runner::new("gitlab", &pin).pipeline;
    assert_eq!(gitlab["variables"]["ZENREI_URL"], url);
    assert_eq!(gitlab["variables"]["ZENREI_SHA256"], sum);
    assert_eq!(gitlab["default"]["image"], "buildpack-deps:stable-curl");

    let github = Runner::new("github", &pin);
    assert_eq!(
        github.pipeline["env"]["ZENREI_SHA256"],
        format!("${{{{ vars.ZENREI_SHA256 || '{sum}' }}}}")
    );
    finish(Command::new("actionlint").arg(github.site.path(super::GITHUB_FILE))).exits(0);

    for wrong in [
        &pin[..2],
        &pin[2..],
        &["--zenrei-url", url, "--zenrei-sha256", "abc"],
        &[&pin[..], &["--zenrei-git", url]].concat(),
    ] {
        let arguments = [&["init", "--ci", "github"], wrong].concat();
        Site::with(&[]).run(&arguments).exits(2);
    }
}

#[test]
fn the_program_is_cached_even_when_the_check_fails() {
    for options in AUDIENCES {
        let github = Runner::new("github", options);
        let restore = github.uses("build", "actions/cache/restore")[0];
        let save = github.uses("build", "actions/cache/save")[0];
        assert_eq!(save["if"], "${{ !cancelled() }}");
        assert_eq!(save["with"]["path"], restore["with"]["path"]);

        let gitlab = Runner::new("gitlab", options).pipeline;
        assert_eq!(gitlab["build"]["cache"]["when"], "always");
    }
}
