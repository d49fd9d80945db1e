//! `init --encrypt`, and the pipelines that deploy an encrypted site.

use super::{ENCRYPT, GITHUB_FILE, Runner, WORLD};
use crate::fixture::Site;

const SALT: &str = "0123456789abcdef0123456789abcdef";

fn settings(site: &Site) -> toml::Table {
    site.read("zenrei.toml").parse().unwrap()
}

#[test]
fn a_new_site_gets_a_salt_of_its_own() {
    let mut salts = Vec::new();
    for _ in 0..2 {
        let site = Site::with(&[]);
        let run = site.run(&["init", ENCRYPT]).exits(0);
        assert!(run.stderr.contains("Run `zenrei passphrase`"));
        assert_eq!(settings(&site)["encrypt"].as_bool(), Some(true));
        salts.push(settings(&site)["salt"].as_str().unwrap().to_owned());

        let before = site.read("zenrei.toml");
        site.run(&["init", ENCRYPT]).exits(0);
        assert_eq!(site.read("zenrei.toml"), before);
    }
    assert_eq!(salts[0].len(), SALT.len());
    assert_ne!(salts[0], salts[1]);
}

#[test]
fn existing_settings_keep_their_comments_line_ends_and_salt() {
    let before = format!("# Ours\r\nencrypt = false # later\r\nsalt = '{SALT}'\r\n");
    let site = Site::with(&[("zenrei.toml", &before)]);
    site.run(&["init", ENCRYPT]).exits(0);
    assert_eq!(site.read("zenrei.toml"), before.replace("false", "true"));

    let schema = "#:schema ./schemas/config.json\n";
    let tables = "\n# Ours\n[components.mysql]\n";
    let site = Site::with(&[("zenrei.toml", &format!("{schema}{tables}"))]);
    site.run(&["init", ENCRYPT]).exits(0);
    let after = site.read("zenrei.toml");
    assert!(
        after.starts_with(schema) && after.ends_with(tables),
        "{after}"
    );
    assert_eq!(settings(&site)["encrypt"].as_bool(), Some(true));
}

#[test]
fn an_encrypted_site_gets_the_encrypted_pipeline_and_no_other() {
    let site = Site::with(&[("zenrei.toml", "encrypt = true\n")]);
    site.run(&["init", "--ci", "github", WORLD, ENCRYPT])
        .exits(2);
    site.run(&["init", "--ci", "github", WORLD]).exits(1);
    assert!(!site.path(GITHUB_FILE).exists());

    site.run(&["init", "--ci", "github"]).exits(0);
    let asked = Runner::new("github", &[ENCRYPT]);
    assert_eq!(site.read(GITHUB_FILE), asked.site.read(GITHUB_FILE));
    assert!(settings(&site).contains_key("salt"));
}

#[test]
fn only_an_encrypted_site_reaches_the_upload() {
    for host in ["github", "gitlab"] {
        let runner = Runner::new(host, &[ENCRYPT]);
        let site = &runner.site;
        let steps = &runner.steps("publish")[1..];
        let guard = &steps[steps.len() - 1..];
        runner.check_and_build("").exits(0);

        // What an earlier, plain pipeline left in the cache.
        site.run(&["build", "--no-encrypt"]).exits(0);
        site.write("public/stray.txt", "timeout");
        assert!(
            runner
                .shell(guard, &[])
                .exits(1)
                .stderr
                .contains("not an encrypted site")
        );

        let missing = runner.shell(steps, &[("ZENREI_PASSPHRASE", "")]).exits(1);
        assert!(missing.stderr.contains("zenrei passphrase"));
        assert!(missing.stderr.contains("ZENREI_PASSPHRASE"));
        let weak = runner.shell(steps, &[("ZENREI_PASSPHRASE", "weak")]);
        assert_ne!(weak.code, Some(0));

        // Taking the setting away does not make this pipeline publish in the clear.
        site.write("zenrei.toml", format!("salt = '{SALT}'"));
        let passphrase = site.run(&["passphrase"]).exits(0).stdout;
        let variables = [
            ("ZENREI_PASSPHRASE", passphrase.trim()),
            ("BASE_URL", "https://example.com/kb"),
            ("CI_PAGES_URL", "https://example.com/kb"),
        ];
        let run = runner.shell(steps, &variables).exits(0);
        assert!(!(run.stdout + &run.stderr).contains(passphrase.trim()));

        let published = site.files("public");
        assert!(published.contains_key("zenrei-encrypted.json"));
        assert!(!published.contains_key("stray.txt"));
        assert!(!published.contains_key("incidents.json"));
    }
}

#[test]
fn only_the_default_branch_is_given_the_passphrase() {
    let github = Runner::new("github", &[ENCRYPT]).pipeline;
    assert_eq!(github.to_string().matches("secrets.").count(), 1);
    let publish = &github["jobs"]["publish"];
    let condition = publish["if"].as_str().unwrap();
    assert!(condition.starts_with("github.event_name != 'pull_request' && github.ref =="));
    let steps = publish["steps"].as_array().unwrap();
    let build = steps.iter().find(|step| step["name"] == "Build").unwrap();
    assert_eq!(
        build["env"]["ZENREI_PASSPHRASE"],
        "${{ secrets.ZENREI_PASSPHRASE }}"
    );

    let gitlab = Runner::new("gitlab", &[ENCRYPT]);
    let publish = &gitlab.pipeline["publish"];
    assert_eq!(publish["environment"], "pages");
    assert_eq!(publish["artifacts"]["access"], "developer");

    // Even if the variable is given to every job, what is compiled does not see it.
    let cargo = r#"cargo() { echo "[${ZENREI_PASSPHRASE:-}]"; }"#;
    let variables = [
        ("ZENREI_GIT", "file:///z"),
        ("ZENREI_PASSPHRASE", "example"),
    ];
    for job in ["build", "publish"] {
        let run = gitlab.shell(&[cargo, gitlab.steps(job)[0]], &variables);
        assert_eq!(run.exits(0).stdout, "[]\n");
    }
}
