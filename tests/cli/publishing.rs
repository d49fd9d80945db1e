//! The pipelines that `init` writes, and the recipes in the manual.

// The pipelines run on Linux, and the tests need its bash, nginx and linters.
#![cfg(target_os = "linux")]

mod encrypted;
mod installing;
mod nginx;
mod previews;
mod release;
mod single_sign_on;

use crate::authoring::{documented, initialised};
use crate::fixture::{Run, Site};
use nginx::Nginx;
use serde_json::{Value, json};
use std::process::Command;

const MANUAL: &str = include_str!("../../docs/publishing.md");
const WORLD: &str = "--publish-to-the-world";
const ENCRYPT: &str = "--encrypt";
/// The options of each kind of pipeline.
const AUDIENCES: [&[&str]; 3] = [&[], &[ENCRYPT], &[WORLD]];
const GITHUB_FILE: &str = ".github/workflows/zenrei.yml";

/// A site with a pipeline, on a runner that has installed zenrei.
struct Runner {
    site: Site,
    pipeline: Value,
}

impl Runner {
    fn new(host: &str, options: &[&str]) -> Self {
        let site = initialised(&[&["--lang", "en", "--ci", host], options].concat());
        let file = if host == "github" {
            GITHUB_FILE
        } else {
            ".gitlab-ci.yml"
        };
        std::fs::create_dir_all(site.path(".zenrei-bin/bin")).unwrap();
        std::os::unix::fs::symlink(
            env!("CARGO_BIN_EXE_zenrei"),
            site.path(".zenrei-bin/bin/zenrei"),
        )
        .unwrap();
        Self {
            pipeline: serde_yaml::from_str(&site.read(file)).unwrap(),
            site,
        }
    }

    /// A job's shell steps. The first of `build` installs zenrei.
    fn steps(&self, job: &str) -> Vec<&str> {
        match self.pipeline["jobs"][job]["steps"].as_array() {
            Some(steps) => steps
                .iter()
                .filter_map(|step| step["run"].as_str())
                .collect(),
            None => self.pipeline[job]["script"]
                .as_array()
                .unwrap()
                .iter()
                .map(|line| line.as_str().unwrap())
                .collect(),
        }
    }

    fn shell(&self, steps: &[&str], variables: &[(&str, &str)]) -> Run {
        let mut bash = Command::new("bash");
        bash.env_clear()
            .env("PATH", std::env::var_os("PATH").unwrap())
            .envs(variables.iter().copied());
        finish(
            bash.args(["-ec", &steps.join("\n")])
                .current_dir(self.site.path("")),
        )
    }

    /// The steps of a GitHub job that use this action.
    fn uses(&self, job: &str, action: &str) -> Vec<&Value> {
        let steps = self.pipeline["jobs"][job]["steps"].as_array().unwrap();
        steps
            .iter()
            .filter(|step| {
                step["uses"]
                    .as_str()
                    .is_some_and(|name| name.starts_with(action))
            })
            .collect()
    }

    /// As on the default branch.
    fn check_and_build(&self, base_url: &str) -> Run {
        let mut steps = self.steps("build");
        // GitHub decides outside the shell that a preview is for pull requests.
        if self.pipeline["jobs"].is_object() {
            steps.retain(|step| !step.contains("--drafts"));
        }
        self.shell(
            &steps[1..],
            &[("BASE_URL", base_url), ("CI_PAGES_URL", base_url)],
        )
    }
}

fn finish(command: &mut Command) -> Run {
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("{command:?}: {error}; scripts/setup installs it"));
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        code: output.status.code(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

#[test]
fn pipelines_and_our_own_workflows_pass_the_linters() {
    let mut actionlint = Command::new("actionlint");
    let ours =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.github/workflows")).unwrap();
    let options = AUDIENCES;
    let github = options.map(|options| Runner::new("github", options));
    actionlint.args(ours.map(|entry| entry.unwrap().path()));
    finish(actionlint.args(github.iter().map(|runner| runner.site.path(GITHUB_FILE)))).exits(0);
    for runner in options.map(|options| Runner::new("gitlab", options)) {
        runner.site.write(
            "steps.sh",
            [runner.steps("build"), runner.steps("publish")]
                .concat()
                .join("\n"),
        );
        finish(
            Command::new("shellcheck")
                .arg("--shell=sh")
                .arg(runner.site.path("steps.sh")),
        )
        .exits(0);
    }
}

#[test]
fn github_publishes_only_when_asked_in_so_many_words() {
    let private = Runner::new("github", &[]);
    assert!(!private.pipeline.to_string().contains("pages"));
    let upload = private.uses("build", "actions/upload-artifact")[1];
    assert_eq!(upload["with"]["name"], "site");
    assert_eq!(upload["if"], "github.event.repository.private");
    assert_eq!(upload["with"]["include-hidden-files"], true);

    let public = Runner::new("github", &[WORLD]).pipeline;
    assert!(
        public["jobs"]["publish"]["if"]
            .as_str()
            .unwrap()
            .starts_with("github.event_name != 'pull_request' &&")
    );
    Site::with(&[]).run(&["init", WORLD]).exits(2);
}

#[test]
fn gitlab_publishes_only_where_strangers_must_sign_in() {
    let runner = Runner::new("gitlab", &[]);
    let gitlab = Nginx::start(
        &runner.site,
        r#"location ~ ^/api/projects/(\w+)$ {
             if ($http_private_token != valid) { return 401; }
             return 200 '{"visibility":"private","pages_access_level":"$1"}';
           }
           location /guarded/ { return 302 /auth?state=1; }
           location /moved/ { return 308 /open/; }
           location /open/ { return 200; }
           location /new/ { return 404; }"#,
    );
    let cases = [
        ("valid", "private", "guarded", true),
        ("expired", "private", "guarded", false),
        ("valid", "public", "guarded", false),
        ("valid", "enabled", "guarded", false),
        ("valid", "private", "open", false),
        ("valid", "private", "moved", false),
        ("valid", "private", "new", false),
    ];
    for (token, level, pages, publishes) in cases {
        let variables = [
            ("PAGES_SETTINGS_TOKEN", token),
            ("CI_API_V4_URL", &format!("{}/api", gitlab.url)),
            ("CI_PROJECT_ID", level),
            ("CI_PAGES_URL", &format!("{}/{pages}", gitlab.url)),
        ];
        let run = runner.shell(&runner.steps("publish"), &variables);
        assert_eq!(
            run.code == Some(0),
            publishes,
            "{token} {level} {pages}: {}",
            run.stderr
        );
    }
    for job in ["build", "publish"] {
        assert_eq!(runner.pipeline[job]["artifacts"]["access"], "developer");
    }
}

#[test]
fn installing_needs_a_git_url_without_credentials() {
    for host in ["github", "gitlab"] {
        let runner = Runner::new(host, &[]);
        assert!(
            runner
                .shell(&runner.steps("build")[..1], &[])
                .exits(1)
                .stderr
                .contains("Set the CI variable ZENREI_GIT")
        );
    }
    let url = "ssh://git@example.com/zenrei.git";
    assert_eq!(
        Runner::new("gitlab", &["--zenrei-git", url]).pipeline["variables"],
        json!({ "ZENREI_URL": "", "ZENREI_SHA256": "", "ZENREI_GIT": url })
    );
    for wrong in [
        "zenrei",
        "https://token@example.com/z",
        "https://example.com/it's",
        "https://example.com/$HOME",
    ] {
        Site::with(&[])
            .run(&["init", "--ci", "github", "--zenrei-git", wrong])
            .exits(2);
    }
}

#[test]
fn a_problem_fails_the_pipeline_with_a_report_for_the_host() {
    let [github, gitlab] = ["github", "gitlab"].map(|host| {
        let runner = Runner::new(host, &[]);
        runner.site.write(
            "content/a.md",
            "---\nkind: note\ncomponent: a\n---\n[gone](gone.md)\n",
        );
        (runner.check_and_build("").exits(1).stdout, runner.site)
    });
    assert!(
        github.0.starts_with("::error file=content/a.md,line=5"),
        "{}",
        github.0
    );
    assert!(gitlab.0.contains("gone.md"));
    let report: Value = gitlab.1.read("code-quality.json").parse().unwrap();
    assert_eq!(
        report[0]["location"],
        json!({ "path": "content/a.md", "lines": { "begin": 5 } })
    );
}

#[test]
fn a_run_with_the_cache_gives_the_same_site() {
    for (host, options) in [("github", &[WORLD][..]), ("gitlab", &[])] {
        let [first, second] = [(); 2].map(|()| Runner::new(host, options));
        first.check_and_build("https://example.com/kb").exits(0);
        let sitemap = first.site.read("public/sitemap.xml");
        assert!(sitemap.contains("https://example.com/kb/incidents/example.html"));

        assert!(first.pipeline.to_string().contains(".zenrei-cache"));
        for (name, bytes) in first.site.files(".zenrei-cache") {
            second.site.write(&format!(".zenrei-cache/{name}"), bytes);
        }
        second.check_and_build("https://example.com/kb").exits(0);
        assert!(second.site.files("public") == first.site.files("public"));
    }
}

#[test]
fn init_says_when_a_pipeline_will_not_do_what_is_wanted() {
    let gitlab = ["init", "--ci", "gitlab"];
    let site = Runner::new("gitlab", &[]).site;
    let said = site.run(&["init", ENCRYPT]).exits(0).stderr;
    assert!(said.contains(".gitlab-ci.yml has no passphrase"), "{said}");

    site.write(".gitlab-ci.yml", "test:\n  script: make\n");
    let said = site.run(&gitlab).exits(0).stderr;
    assert!(said.contains("copy the jobs") && !said.contains("Remove"));

    std::fs::remove_file(site.path(".gitlab-ci.yml")).unwrap();
    site.write("../.git/HEAD", "");
    let said = site.run(&gitlab).exits(0).stderr;
    assert!(said.contains("not at the top of its repository"), "{said}");
    assert!(
        !site
            .run(&["init", ENCRYPT])
            .stderr
            .contains("will now fail")
    );
}

#[test]
fn the_documented_nginx_serves_what_the_pipeline_built() {
    const READER: &str = "reader:example";
    let runner = Runner::new("github", &[]);
    let site = &runner.site;
    site.write(
        "content/磁盘 满.md",
        "---\nkind: note\ncomponent: a\n---\n磁盘写满\n",
    );
    site.write("static/.well-known/security.txt", "Contact: sre");
    site.write("static/.htaccess", "Require valid-user");
    runner.check_and_build("").exits(0);
    site.write("../htpasswd", "reader:{PLAIN}example\n");
    let directives = documented(MANUAL, "nginx")
        .replace("/srv/incidents", site.path("public").to_str().unwrap())
        .replace(
            "/etc/nginx/incidents.htpasswd",
            site.path("../htpasswd").to_str().unwrap(),
        );
    let nginx = Nginx::start(site, &directives);

    for (name, bytes) in site
        .files("public")
        .into_iter()
        .filter(|file| !file.0.starts_with('.'))
    {
        let response = nginx.get(&zenrei::base::paths::encode(&name), READER);
        assert!(response.body == bytes, "{name}: {}", response.head);
        let is_hashed = [".bin", ".css", ".js"]
            .iter()
            .any(|end| name.ends_with(end))
            && !name.contains("manifest");
        let lifetime = if is_hashed {
            "max-age=31536000, immutable"
        } else {
            "no-cache"
        };
        assert!(
            response
                .head
                .contains(&format!("cache-control: private, {lifetime}")),
            "{name}: {}",
            response.head
        );
        assert!(
            nginx
                .get(&zenrei::base::paths::encode(&name), "reader:wrong")
                .head
                .starts_with("http/1.1 401"),
            "{name}"
        );
    }
    assert_eq!(
        nginx.get("", READER).body,
        site.read("public/index.html").as_bytes()
    );
    assert_eq!(
        nginx.get(".well-known/security.txt", READER).body,
        b"Contact: sre"
    );
    for missing in [
        ".htaccess",
        ".zenrei-files",
        "incidents/gone.html",
        "search/terms/0-abcdef.bin",
    ] {
        let response = nginx.get(missing, READER);
        assert!(
            response.head.starts_with("http/1.1 404") && response.head.contains("no-cache"),
            "{}",
            response.head
        );
        assert_eq!(response.body, site.read("public/404.html").as_bytes());
    }
}
