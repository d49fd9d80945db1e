//! The reviews of quarters and years, and what the charts say that they cover.

use crate::fixture::Site;
use crate::pages::{assert_in_order, text_of};

/// Noon on 2 January 2027, in UTC.
const NOW: &str = "1798891200";

const SETTINGS: &str = r#"
languages = ["en"]
severities = ["P1", "P2"]

[fields.team]
type = "choice"
values = ["payments", "search"]
label = "Team"

[fields.orders]
type = "number"
label = "Orders lost"
"#;

/// Each write-up is given as its name and its front matter.
fn site_of(write_ups: &[(&str, &str)]) -> Site {
    let site = Site::with(&[("zenrei.toml", SETTINGS)]);
    for (name, front_matter) in write_ups {
        let text = format!("---\ntitle: {name}\n{front_matter}\n---\n\nText.\n");
        site.write(&format!("content/{name}.md"), text);
    }

    let mut build = site.command(&["build"]);
    let output = build.env("SOURCE_DATE_EPOCH", NOW).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    site
}

fn two_quarters() -> Site {
    site_of(&[
        (
            "summer",
            "date: 2026-09-30 23:00\nresolved: 2026-10-01 01:00\nseverity: P2\ncomponent: db\n\
             team: search\norders: 5\nactions:\n\
             - { task: Never done, owner: sre, due: 2026-10-10 }\n\
             - { task: Done in time, done: 2026-10-02 }\n\
             - { task: Done too late, done: 2026-11-20 }",
        ),
        (
            "again",
            "date: 2026-11-01 10:00\ndetected: 2026-11-01 10:05\nresolved: 2026-11-01 10:30\n\
             severity: P1\ncomponent: db/pool\ncause: { kind: capacity }\nteam: payments\n\
             orders: 1,200\nrecurrence_of: summer.md\nactions:\n\
             - { task: Late, due: 2027-01-01 }\n\
             - { task: Due today, due: 2027-01-02 }",
        ),
        (
            "winter",
            "date: 2026-12-31 20:00\nresolved: 2026-12-31 21:30\nseverity: P1\ncomponent: db\n\
             team: payments\norders: 34\nactions: [{ task: Finished, done: true }]",
        ),
        ("sketchy", "date: 2026-10"),
        ("undated", "component: db"),
        ("background", "kind: note\ndate: 2026-11-05\ncomponent: db"),
    ])
}

#[test]
fn a_review_sets_each_figure_beside_the_period_before() {
    let review = text_of(&two_quarters(), "reviews/2026-Q4.html");
    let pieces = [
        "Incident review, Q4 2026",
        "Compared with Q3 2026",
        "Incidents 3 +2 Before 1",
        "Recurrences 1 +1 Before 0",
        "Orders lost 1,234 (2 of 3 state it) Before 5",
        "in no review: 1",
        "Severity Now Before P1 2 0 P2 0 1 Not stated 1 0",
        "Cause Now Before Capacity 1 0 Not stated 2 1",
        "Component Now Before db 2 1 db/pool 1 0 Not stated 1 0",
        "Team Now Before payments 2 0 search 0 1 Not stated 1 0",
        "Time to detect Now",
        "5 min 5 min 5 min 1 / 3",
        "Time to resolve Now",
        "30 min 1 h 1 h 30 min 2 / 3 Before",
        "2 h 2 h 2 h 1 / 1",
        "Done 1 −1 Before 2",
        "Open 2 +1 Before 1",
        "Of which overdue 1 Before 1",
        "Open when a fault came back 2 +2 Before 0",
        "All periods together have 3 open, of which 2 overdue",
        "10 Oct 2026 Never done summer sre 1 Jan 2027 Late",
    ];
    assert_in_order(&review, &pieces);
    assert!(!review.contains("background") && !review.contains("Due today"));
}

#[test]
fn a_recurrence_shows_the_follow_ups_that_were_open_on_its_day() {
    let review = text_of(&two_quarters(), "reviews/2026-Q4.html");
    let pieces = [
        "Incidents that recurred",
        "again Last time: 30 Sep 2026 summer",
        "Open then Never done",
        "Open then Done too late",
    ];
    assert_in_order(&review, &pieces);
    assert!(!review.contains("Done in time"));
}

#[test]
fn the_first_period_is_compared_with_nothing() {
    let review = text_of(&two_quarters(), "reviews/2026.html");
    assert_in_order(&review, &["Incidents 4 Recurrences 1", "Orders lost 1,239"]);
    assert!(!review.contains("Before") && !review.contains("Compared"));
}

#[test]
fn quiet_quarters_have_a_review_for_a_year_once_they_have_begun() {
    let site = site_of(&[("old", "date: 2019-11-01"), ("new", "date: 2026-08-01")]);

    let mut reviews = Vec::new();
    for name in site.files("public/reviews").into_keys() {
        if !name.contains(".lists.") {
            reviews.push(name.replace(".html", ""));
        }
    }
    let expected = "2019-Q4 2019 2020-Q1 2020-Q2 2020-Q3 2020-Q4 2020 2026-Q3 2026-Q4 2026 \
                    2027-Q1 2027";
    assert_eq!(reviews.join(" "), expected);

    let quiet = text_of(&site, "reviews/2026-Q4.html");
    assert_in_order(&quiet, &["Incidents 0 −1 Before 1"]);
    assert!(!quiet.contains("So far"));
    assert!(text_of(&site, "reviews/2027-Q1.html").contains("So far, as of 2 Jan 2027"));
}

#[test]
fn each_chart_says_what_it_covers() {
    let pieces = [
        "Incidents 5 No usable date 1",
        "Of the 3 in 5 that give the times",
        "Incidents by month",
        "Counts 4 of 5 incidents",
        "Repeat offenders db 4",
        "Counts 4 of 5 incidents",
        "Time to resolve",
        "Counts 3 of 5 incidents",
    ];
    assert_in_order(&text_of(&two_quarters(), "insights.html"), &pieces);
}

#[test]
fn a_mistyped_year_leaves_the_charts_to_the_others() {
    for year in ["2926", "1026"] {
        let site = site_of(&[
            ("first", "date: 2026-03-01"),
            ("second", "date: 2026-04-01"),
            ("mistyped", &format!("date: {year}-05-01")),
        ]);
        let insights = text_of(&site, "insights.html");
        assert_in_order(&insights, &["March 2026", "April 2026", "Counts 2 of 3"]);
        assert!(!insights.contains("Incidents by year") && !insights.contains(year));
        assert!(text_of(&site, "reviews/2026.html").contains("in no review: 1"));
    }
}

#[test]
fn check_finds_a_mistyped_year() {
    let cases = [
        ("date: 2926-05-01", "`date` (2926-05-01) is in the future"),
        ("date: 1026-05-01", "`date` (1026-05-01) is before 1970"),
        (
            "date: 2015-05-01\nresolved: 2025-05-02",
            "`resolved` (2025-05-02) is whole years after `date` (2015-05-01)",
        ),
    ];
    for (front_matter, message) in cases {
        let checked = site_of(&[("a", front_matter)]).run(&["check"]).exits(1);
        assert!(checked.stdout.contains(message), "{}", checked.stdout);
    }

    let fine = site_of(&[
        ("slow", "date: 2023-05-01\nresolved: 2025-01-10"),
        ("plan", "kind: note\ndate: 2926-05-01"),
    ]);
    fine.run(&["check"]).exits(0);
}
