//! Old problems that are recorded once, and let pass.

use super::problems;
use crate::fixture::{Run, Site};
use serde_json::json;
use unicode_normalization::UnicodeNormalization;

const FILE: &str = "zenrei-baseline.txt";
const OLD: &str = "# 网关超时\n\n![](图.png)\n";
const MENDED: &str = "---\ncomponent: gateway\n---\n# 网关超时\n";

fn update(site: &Site) -> Run {
    site.run(&["check", "--update-baseline"])
}

/// With three old problems.
fn recorded() -> Site {
    let site = Site::with(&[
        ("zenrei.toml", "required = ['component']\n"),
        ("content/a.md", OLD),
        ("content/ガイド.md", "# ガイド\n"),
    ]);
    update(&site).exits(0);
    site
}

fn entries(site: &Site) -> Vec<String> {
    let text = site.read(FILE);
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    lines.map(String::from).collect()
}

#[test]
fn old_problems_pass_and_every_format_counts_them() {
    let site = recorded();
    assert_eq!(
        entries(&site),
        [
            "content/a.md: broken-link: the image `图.png` is not in content/",
            "content/a.md: missing-field: `component` is missing, and zenrei.toml requires it",
            "content/ガイド.md: missing-field: `component` is missing, and zenrei.toml requires it",
        ]
    );

    for format in ["human", "github", "gitlab"] {
        let run = site.run(&["check", "--format", format]).exits(0);
        assert!(run.stdout.contains("old problems that remain: 3"));
        assert!(!run.stdout.contains("error") && !run.stdout.contains("major"));
        assert!(run.stderr.contains("0 new problems, and 3 in the baseline"));
    }
    assert_eq!(
        site.run(&["check", "--format", "json"]).exits(0).json(),
        json!({ "problems": [], "unexamined": [], "baseline": { "remaining": 3, "mended": 0 } })
    );
    let all = site.run(&["check", "--no-baseline"]).exits(1);
    assert!(all.stderr.contains(": 3 problems"));
}

#[test]
fn one_more_problem_fails_is_never_added_and_is_all_that_a_build_counts() {
    let site = recorded();
    assert!(!site.build().stderr.contains("lesser"));

    let before = site.read(FILE);
    site.write("content/a.md", format!("{OLD}\n![](图.png)\n"));
    site.write("content/new.md", "# 新的\n");
    update(&site).exits(1);
    assert_eq!(site.read(FILE), before);
    assert_eq!(
        problems(&site),
        [
            "content/a.md:5 broken-link",
            "content/new.md:1 missing-field"
        ]
    );
    assert!(site.build().stderr.contains("lists 2 lesser problems"));
}

#[test]
fn one_broken_link_does_not_excuse_another() {
    let site = recorded();
    site.write("content/a.md", OLD.replace('图', "表"));
    assert_eq!(problems(&site), ["content/a.md:3 broken-link"]);
}

#[test]
fn a_mended_problem_cannot_come_back_even_to_an_empty_baseline() {
    let site = recorded();
    site.write("content/a.md", MENDED);
    std::fs::remove_file(site.path("content/ガイド.md")).unwrap();
    let report = site.run(&["check"]).exits(0).stdout;
    assert!(report.contains("old problems that are mended: 3"));

    update(&site).exits(0);
    site.write("content/a.md", OLD);
    update(&site).exits(1);
    assert!(entries(&site).is_empty());
}

#[test]
fn entries_survive_moved_lines_other_systems_and_other_wording() {
    let site = recorded();
    let moved = OLD.replace("\n\n", "\n\n一段。\n\n");
    site.write("content/a.md", moved.replace('\n', "\r\n"));
    let decomposed: String = "content/ガイド.md".nfd().collect();
    std::fs::rename(site.path("content/ガイド.md"), site.path(&decomposed)).unwrap();

    let text = site.read(FILE).replace("is missing", "is lacking") + "# ours\n";
    let text: String = text.replace('\n', "\r\n").nfd().collect();
    site.write(FILE, format!("\u{feff}{text}"));
    site.run(&["check"]).exits(0);

    site.write("content/a.md", MENDED);
    update(&site).exits(0);
    assert_eq!(entries(&site).len(), 1);
    assert!(site.read(FILE).ends_with("\r\n# ours\r\n"));
}

#[test]
fn a_renamed_file_keeps_its_lines_until_their_path_is_changed() {
    let site = recorded();
    std::fs::rename(site.path("content/a.md"), site.path("content/b.md")).unwrap();
    let report = update(&site).exits(1).stdout;
    assert!(report.contains("names content/a.md, which no longer exists"));

    site.write(FILE, site.read(FILE).replace("/a.md", "/b.md"));
    site.run(&["check"]).exits(0);
}

#[test]
fn credentials_and_drafts_stay_out_of_it() {
    let secret = "q8Zr2LmX9vTb4KdW";
    let text = format!("# 泄漏\n\nDB_PASSWORD={secret}\n\n[log](logs/{secret}.txt)\n");
    let site = Site::with(&[
        ("content/a.md", &text),
        ("content/_drafts/merger.md", "[plan](merger-plan.md)\n"),
    ]);
    site.run(&["check", "--update-baseline", "--drafts"])
        .exits(2);
    update(&site).exits(1);

    let baseline = site.read(FILE);
    assert_eq!(entries(&site).len(), 1);
    assert!(!baseline.contains(secret) && !baseline.contains("merger"));
    assert!(problems(&site).iter().all(|it| it.ends_with("credential")));
    let report = site.run(&["check", "--drafts"]).exits(1).stdout;
    assert!(report.contains("merger-plan.md"));

    site.write(FILE, baseline + "content/a.md: credential: this is one\n");
    assert!(problems(&site).contains(&format!("{FILE}:5 damaged-baseline")));
}

#[test]
fn nothing_counts_as_mended_while_the_site_cannot_be_built() {
    let site = recorded();
    let before = site.read(FILE);
    site.write("content/a.md", b"\xb9\xca\xd5\xcf");
    assert!(!update(&site).exits(1).stdout.contains("old problems"));
    assert_eq!(site.read(FILE), before);

    std::fs::remove_file(site.path(FILE)).unwrap();
    update(&site).exits(1);
    assert!(!site.path(FILE).exists());
}

#[test]
fn a_merge_conflict_is_the_one_error_and_stops_no_build() {
    let site = recorded();
    let damaged = site.read(FILE) + "<<<<<<< HEAD\n=======\n>>>>>>> theirs\n";
    site.write(FILE, &damaged);
    assert_eq!(problems(&site), [format!("{FILE}:7 damaged-baseline")]);
    assert!(update(&site).exits(1).stdout.contains("merge conflict"));
    assert_eq!(site.read(FILE), damaged);
    assert!(site.build().stderr.contains("merge conflict"));
}

#[test]
fn checking_drafts_does_not_mend_a_link_to_one() {
    let site = Site::with(&[
        ("content/a.md", "[b](b.md)\n"),
        ("content/b.md", "---\ndraft: true\n---\n"),
    ]);
    update(&site).exits(0);
    assert_eq!(entries(&site).len(), 1);
    assert_eq!(site.run(&["check", "--drafts"]).exits(0).stdout, "");
}
