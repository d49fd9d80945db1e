//! A pull request's copy of the site, which shows drafts.

use super::{AUDIENCES, Runner};

const DRAFT: &str = "---\nkind: note\ncomponent: a\ndraft: true\n---\nUnfinished\n";
const ONLY_FOR_REVIEWERS: &str =
    "github.event_name == 'pull_request' && github.event.repository.private";

#[test]
fn drafts_are_in_the_preview_and_nowhere_else() {
    for host in ["github", "gitlab"] {
        for options in AUDIENCES {
            let runner = Runner::new(host, options);
            let site = &runner.site;
            site.write("content/unfinished.md", DRAFT);

            runner.check_and_build("").exits(0);
            assert!(!site.path("offline").exists());

            let variables = [("CI_PIPELINE_SOURCE", "merge_request_event")];
            runner
                .shell(&runner.steps("build")[1..], &variables)
                .exits(0);
            assert!(
                site.read("offline/incidents/unfinished.html")
                    .contains("Unfinished")
            );
            for (name, bytes) in site.files("public") {
                assert!(
                    !String::from_utf8_lossy(&bytes).contains("nfinished"),
                    "{name}"
                );
            }
        }
    }
}

#[test]
fn a_draft_that_does_not_build_fails_no_request() {
    for host in ["github", "gitlab"] {
        let runner = Runner::new(host, &[]);
        let draft = "---\ndraft: true\ndate: TBD\n---\nUnfinished\n";
        runner.site.write("content/unfinished.md", draft);

        let variables = [("CI_PIPELINE_SOURCE", "merge_request_event")];
        let run = runner.shell(&runner.steps("build")[1..], &variables);
        assert!(run.exits(0).stdout.contains("no preview"));
    }
}

#[test]
fn a_preview_is_kept_from_strangers_and_never_deployed() {
    for options in AUDIENCES {
        let github = Runner::new("github", options);
        let upload = github.uses("build", "actions/upload-artifact")[0];
        assert_eq!(upload["with"]["path"], "offline");
        assert_eq!(upload["if"], ONLY_FOR_REVIEWERS);
        assert!(
            !github.pipeline["jobs"]["publish"]
                .to_string()
                .contains("offline")
        );

        let gitlab = Runner::new("gitlab", options).pipeline;
        assert_eq!(gitlab["build"]["artifacts"]["paths"][1], "offline");
        assert_eq!(gitlab["build"]["artifacts"]["access"], "developer");
        assert!(!gitlab["publish"].to_string().contains("offline"));
    }
}
