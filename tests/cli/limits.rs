//! Input of extreme shapes is built in proportion, or refused by name.

use crate::fixture::Site;

#[test]
fn a_write_up_with_too_much_markup_is_refused_by_name() {
    let table = format!("|a|b|c|\n|-|-|-|\n{}", "|1|2|3|\n".repeat(95_000));
    let html = format!("<table>{}</table>", "<td>1</td>".repeat(260_000));
    for text in [table, html] {
        let site = Site::with(&[("content/a.md", &text)]);
        let refusal = site.run(&["build"]).exits(1).stderr;
        assert!(refusal.contains("pieces of markup"), "{refusal}");
        assert!(refusal.contains("content/a.md:"), "{refusal}");
    }
}

#[test]
fn many_components_are_all_on_their_page_and_not_on_every_card() {
    let names: Vec<String> = (0..100).map(|number| format!("part{number}")).collect();
    let text = format!("---\ncomponent: [{}]\n---\n磁盘写满\n", names.join(", "));
    let site = Site::built(&[("content/a.md", &text)]);

    let links = |page: &str| site.read(page).matches("components/part").count();
    assert!(links("public/incidents/a.html") >= 100);
    assert!(links("public/components/part99.html") < 20);
    assert_eq!(site.find("component:part99"), ["a.md"]);
}

#[test]
fn a_deeply_nested_component_has_only_its_first_parents() {
    let name = vec!["ab"; 30].join("/");
    let site = Site::built(&[("content/a.md", &format!("---\ncomponent: {name}\n---\nx\n"))]);

    assert!(site.files("public/components").len() < 20);
    assert_eq!(site.find("component:ab/ab"), ["a.md"]);
    assert_eq!(site.find(&format!("component:{name}")), ["a.md"]);
}
