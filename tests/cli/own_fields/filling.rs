//! The commands that write fields: `new`, `review --apply` and `import`.

use super::{exported, site};
use serde_json::json;

#[test]
fn a_new_write_up_has_each_field_once_with_its_choices() {
    let site = site(&[]);
    site.write("scaffold/new.md", "---\nOrders: 0\n---\n\nText\n");
    let run = site.run(&["new", "walrus", "--lang", "ja"]).exits(0);

    let text = site.read(run.stdout.lines().next().unwrap());
    assert!(
        text.contains("# チーム: search (検索), payments (決済)\nteam:\n"),
        "{text}"
    );
    assert!(
        text.contains("\n地域: []\n---\n") && !text.contains("\norders:"),
        "{text}"
    );
    site.run(&["build", "--drafts"]).exits(0);
}

#[test]
fn answers_may_state_fields_and_are_checked() {
    let site = site(&[("a", "title: A")]);
    let wrong = r#"{"source": "a.md", "team": "serach"}"#;
    let run = site.pipe(wrong, &["review", "--apply", "-"]).exits(1);
    assert!((run.stdout + &run.stderr).contains("did you mean `search`?"));

    let right = r#"{"source": "a.md", "team": "search", "orders": 12, "versions": ["1.10"]}"#;
    site.pipe(right, &["review", "--apply", "-"]).exits(0);
    assert_eq!(
        exported(&site),
        json!({"team": "search", "orders": 12, "versions": ["1.10"], "ticket": null, "地域": []})
    );
}

#[test]
fn a_table_changes_only_the_cells_that_a_person_did() {
    let site = site(&[(
        "a",
        "orders: 1.2万\nversions: 1.10\n地域: ['North, East', 东京]",
    )]);
    let before = site.read("content/a.md");
    site.build();
    site.run(&["review", "--apply", "public/incidents.csv"])
        .exits(0);
    let resaved = "source,orders,versions\na.md,\"12,000\",1.1\n";
    site.pipe(resaved, &["review", "--apply", "-"]).exits(0);
    assert_eq!(site.read("content/a.md"), before);

    let edited = "source,チーム,orders,versions\na.md,決済,\"1,300\",\"1.10, 1.11\"\n";
    site.pipe(edited, &["review", "--apply", "-"]).exits(0);
    let fields = exported(&site);
    assert_eq!(fields["team"], "payments");
    assert_eq!(fields["orders"], 1300);
    assert_eq!(fields["versions"], json!(["1.10", "1.11"]));
}

#[test]
fn a_registers_column_fills_the_field_of_its_name_or_label() {
    let site = site(&[]);
    site.write(
        "../register.csv",
        "件名,発生日,チーム,注文数,versions\n決済の停止,2025/3/4,決済,数えきれない,1.10\n",
    );
    site.run(&["import", "../register.csv"]).exits(0);

    let fields = exported(&site);
    assert_eq!(fields["team"], "payments");
    assert_eq!(fields["versions"], json!(["1.10"]));
    assert_eq!(site.find("数えきれない").len(), 1);
}
