use crate::fixture::Site;

const FORMATS: [&str; 4] = ["human", "json", "github", "gitlab"];
const FAULTY: &str =
    "---\nseverity: 100%\n---\n网关的日志见[这里](gone.md)，还有[这里](gone.md)。\n";

#[test]
fn each_format_gives_every_problem() {
    let site = Site::with(&[("content/故障,1.md", FAULTY)]);
    for format in FORMATS {
        insta::assert_snapshot!(
            format,
            site.run(&["check", "--format", format]).exits(1).stdout
        );
    }
}

#[test]
fn a_clean_site_has_a_valid_empty_report() {
    let site = Site::with(&[("content/a.md", "# a\n")]);
    assert_eq!(
        site.run(&["check", "--format", "json"]).exits(0).json(),
        serde_json::json!({ "problems": [], "unexamined": [] })
    );
    assert_eq!(
        site.run(&["check", "--format", "gitlab"]).exits(0).stdout,
        "[]\n"
    );
}

#[test]
fn paths_for_ci_start_at_the_repository() {
    let site = Site::with(&[("../.git/HEAD", ""), ("content/a.md", FAULTY)]);
    assert!(
        site.run(&["check", "--format", "github"])
            .stdout
            .starts_with("::error file=site/content/a.md,line=2,")
    );
    assert_eq!(
        site.run(&["check", "--format", "gitlab"]).json()[0]["location"]["path"],
        "site/content/a.md"
    );
    assert!(site.run(&["check"]).stdout.contains("--> content/a.md:2:"));
}

#[test]
fn a_fingerprint_outlives_text_added_above() {
    let site = Site::with(&[("content/a.md", "[a](gone.md)\n")]);
    let fingerprint = || site.run(&["check", "--format", "gitlab"]).json()[0]["fingerprint"].take();
    let before = fingerprint();
    site.write("content/a.md", "# 标题\n\n[a](gone.md)\n");
    assert_eq!(fingerprint(), before);
}

/// Windows does not allow the file's name.
#[cfg(unix)]
#[test]
fn a_write_up_cannot_command_a_runner_or_a_terminal() {
    let text = "---\nseverity: \"x\\n::add-mask::a\\r::stop-commands::b ##[error]c \\e[2J \\x9b\"\n---\n\
                ::warning::d ##[group]e \x1b]0;f\x07 [a](gone%0A::notice::g.md) [a](./gone%0A%23%23[h].md)\n";
    let site = Site::with(&[("content/a\n::debug::i ##[j].md", text)]);
    let runs = FORMATS.map(|format| site.run(&["check", "--format", format]));
    for run in runs.into_iter().chain([site.run(&["build"])]) {
        let log = run.exits(1);
        for line in (log.stdout + &log.stderr).lines() {
            let is_ours = line.starts_with("::error file=content/a%0A");
            assert!(is_ours || !line.trim_start().starts_with("::"), "{line}");
            assert!(
                !line.contains("##[") && !line.contains(char::is_control),
                "{line:?}"
            );
        }
    }
}
