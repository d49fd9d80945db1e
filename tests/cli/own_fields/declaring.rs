//! Declarations, `required`, and the schema.

use super::{SETTINGS, problems, site};
use crate::fixture::Site;
use serde_json::json;
use zenrei::writeup::front_matter::FIELDS;
use zenrei_search::Facet;

#[test]
fn a_wrong_declaration_is_explained_at_its_line() {
    let cases = [
        ("[fields.a]\ntype = 'choise'", 2, "did you mean `choice`?"),
        (
            "[fields.a]\ntype = 'url'\nlable = 'A'",
            3,
            "did you mean `label`?",
        ),
        ("\n[fields.a]\nmany = true", 2, "`type`"),
        ("\n[fields.a]\ntype = 'choice'", 2, "has no values"),
        (
            "[fields.a]\ntype = 'choice'\nvalues = 'b'",
            3,
            "a list of names",
        ),
        (
            "[fields.a]\ntype = 'choice'\nvalues = ['b', 'Ｂ']",
            3,
            "listed twice",
        ),
        ("[fields.a]\ntype = 'choice'\nvalues = [' ']", 3, "is blank"),
        (
            "[fields.a]\ntype = 'choice'\nvalues = { b = 'X', c = 'x' }",
            3,
            "names both",
        ),
        (
            "[fields.a]\ntype = 'text'\nvalues = ['b']",
            3,
            "takes no `values`",
        ),
        (
            "[fields.a]\ntype = 'text'\nunit = 'b'",
            3,
            "takes no `unit`",
        ),
        ("[fields.'a b']\ntype = 'text'", 1, "cannot be the name"),
        ("[fields.Severity]\ntype = 'text'", 1, "a built-in name"),
        (
            "[fields.a-b]\ntype = 'url'\n[fields.a_b]\ntype = 'url'",
            3,
            "the same key",
        ),
        (
            "required = [\n'fix',\n'taem']\n[fields.team]\ntype = 'url'",
            3,
            "did you mean `team`?",
        ),
        ("required = ['sevrity']", 1, "did you mean `severity`?"),
        ("required = [1]", 1, "the name of a field"),
    ];
    for (settings, line, explanation) in cases {
        let site = Site::with(&[("content/.keep", ""), ("zenrei.toml", settings)]);
        let problem = &problems(&site)[0];
        assert!(problem.to_string().contains(explanation), "{problem}");
        assert_eq!(problem["line"], line, "{settings}");
    }
}

#[test]
fn no_built_in_key_filter_or_column_can_be_declared() {
    let site = Site::built(&[("content/a.md", "A walrus.")]);
    let table = site.read("public/incidents.csv");
    let headings = table.trim_start_matches('\u{feff}').lines().next().unwrap();

    let mut names: Vec<String> = headings.split(',').map(String::from).collect();
    names.extend(FIELDS.iter().map(|field| field.key.into()));
    names.extend(Facet::ALL.map(|facet| facet.name().into()));
    for name in names {
        site.write("zenrei.toml", format!("[fields.{name}]\ntype = 'text'"));
        assert!(
            site.run(&["check"]).code == Some(1),
            "add `{name}` to src/sources/config/reserved_names.txt"
        );
    }
}

#[test]
fn a_required_field_fails_only_an_incident_that_lacks_it() {
    let site = site(&[("a", "team:"), ("b", "team: search"), ("c", "kind: note")]);
    site.write("zenrei.toml", format!("required = ['Team']\n{SETTINGS}"));

    let found = problems(&site);
    assert_eq!(found.len(), 1, "{found:?}");
    assert_eq!(found[0]["file"], "content/a.md");
    assert_eq!(
        found[0]["message"],
        "`team` is empty, and zenrei.toml requires it"
    );
    site.build();
}

#[test]
fn the_schema_offers_the_choices() {
    let schema = site(&[]).run(&["schema", "front-matter"]).exits(0).json();
    let keys = &schema["properties"];
    assert_eq!(
        keys["team"]["anyOf"][0]["enum"],
        json!(["search", "payments"])
    );
    assert_eq!(keys["orders"]["description"], "Orders (orders)");
    assert_eq!(keys["versions"]["anyOf"][2]["type"], "array");
}
