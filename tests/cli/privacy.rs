//! Nothing private is published, in any file of the site.

mod attachments;
mod credentials;
mod drafts;
mod personal_data;
mod remarks;

use crate::fixture::Site;
use std::io::Read;

/// Found whole in the index too, being one word in lower case.
const PRIVATE: &str = "zqxprivate";
const PUBLIC: &str = "zqxpublic";

/// The published files that hold `text` in their names or bytes, once unwrapped and inflated.
fn holders(site: &Site, text: &str) -> Vec<String> {
    let holds = |(name, bytes): &(String, Vec<u8>)| {
        let bytes = zenrei::base::artifact::offline::unwrap(bytes).unwrap_or(bytes.clone());
        let mut inflated = Vec::new();
        flate2::read::GzDecoder::new(&bytes[..])
            .read_to_end(&mut inflated)
            .ok();
        [name.as_bytes(), &bytes, &inflated]
            .iter()
            .any(|bytes| String::from_utf8_lossy(bytes).contains(text))
    };
    site.files("public")
        .into_iter()
        .filter(holds)
        .map(|(name, _)| name)
        .collect()
}

/// With feeds, and as an offline copy too.
#[track_caller]
fn assert_private(site: &Site) {
    site.write(
        "content/public.md",
        format!("---\ndate: 2025-03-04\ntags: db\n---\n# {PUBLIC}\n\n数据库连接池耗尽 {PUBLIC}\n"),
    );
    for option in [&[][..], &["--offline"]] {
        site.run(&[&["build", "--base-url", "https://example.com/"], option].concat())
            .exits(0);
        assert_eq!(holders(site, PRIVATE), [""; 0]);
        assert_eq!(site.find(PRIVATE), [""; 0]);
        let seen = holders(site, PUBLIC);
        for place in ["search/", "atom.xml", "incidents.csv"] {
            assert!(
                seen.iter().any(|name| name.starts_with(place)),
                "{place} is not searched"
            );
        }
    }
}

#[test]
fn comments_and_files_that_no_page_shows_are_not_published() {
    let text = format!(
        "---\n# {PRIVATE}\ninternal: {PRIVATE}\n---\n<!-- {PRIVATE} -->\n# 标题 <!-- {PRIVATE} -->\n\n## 原因\n\n\
         <!--\n![](a.png)\n\n{PRIVATE}\n-->\n文字<!-- {PRIVATE} -->\n\n<div><!-- {PRIVATE} --></div>\n\n\
         [unused]: b.log\n\n[a](.env)\n"
    );
    let site = Site::with(&[("content/a.md", &text)]);
    [
        "content/a.png",
        "content/b.log",
        "content/c.sql",
        "content/.env",
        "static/.env",
        "notes.md",
    ]
    .iter()
    .for_each(|name| site.write(name, PRIVATE));
    assert_private(&site);
}

#[test]
fn local_paths_and_what_they_lead_to_are_not_published() {
    let site = Site::with(&[("outside.txt", PRIVATE), ("../outside.txt", PRIVATE)]);
    let targets = [
        "../outside.txt".into(),
        "/../outside.txt".into(),
        "%2E%2E/%2E%2E/outside.txt".into(),
        site.path("outside.txt").display().to_string(),
        format!("/Users/{PRIVATE}/a.png"),
        format!("../../../{PRIVATE}/Library/a.png"),
        format!("C:\\Users\\{PRIVATE}\\a.png"),
        format!("file:///home/{PRIVATE}/a.png"),
        format!("~/{PRIVATE}/a.png"),
        format!("/Users/{PRIVATE}/Library/Application Support/editor/a (1).png"),
        format!("C:\\Users\\{PRIVATE}\\My Pictures\\a.png \"图 1\""),
        format!("../../../{PRIVATE}/My Pictures/a.png"),
    ];
    site.write(
        "content/a.md",
        targets
            .map(|target| format!("![图]({target}) [链接]({target})\n\n"))
            .concat(),
    );
    site.write(
        "content/b.md",
        format!("![图][1] ![C:\\Users\\{PRIVATE}\\a.png](a.png)\n\n[1]: /home/{PRIVATE}/My Pictures/a.png\n"),
    );
    assert_private(&site);
    let folder = site
        .path("")
        .parent()
        .unwrap()
        .file_name()
        .unwrap()
        .to_str()
        .unwrap()
        .to_owned();
    assert_eq!(holders(&site, &folder), [""; 0]);
}

/// Windows lets only some users make symbolic links.
#[cfg(unix)]
#[test]
fn links_out_of_the_site_are_not_followed() {
    let site = Site::with(&[
        ("../out/a.md", PRIVATE),
        ("../out/a.txt", PRIVATE),
        ("content/_drafts/b.md", PRIVATE),
        ("content/c.md", &format!("---\ndraft: true\n---\n{PRIVATE}")),
        ("content/page.md", "[a](a.txt) [b](out/a.txt) [c](c.txt)\n"),
        ("static/kept.txt", ""),
    ]);
    let link = |name: &str, target: &str| {
        std::os::unix::fs::symlink(site.path(target), site.path(name)).unwrap()
    };
    link("content/a.md", "../out/a.md");
    link("content/a.txt", "../out/a.txt");
    link("content/out", "../out");
    link("content/b.md", "content/_drafts/b.md");
    link("content/c.txt", "content/c.md");
    link("content/circle", "content");
    link("static/a.txt", "../out/a.txt");
    assert_private(&site);
    assert!(
        site.run(&["check"])
            .stdout
            .contains("left out, being a symbolic link")
    );

    std::fs::remove_dir_all(site.path("static")).unwrap();
    link("static", "../out");
    assert!(
        site.run(&["build"])
            .exits(1)
            .stderr
            .contains("symbolic link out of the site")
    );
}

#[test]
fn text_that_was_deleted_edited_or_hidden_is_gone() {
    let text = format!(
        "---\ndate: 2025-03-04\ntags: {PRIVATE}\nfix: {PRIVATE}\n---\n# {PRIVATE}\n\n{PRIVATE} [a](a.txt)\n"
    );
    let site = Site::with(&[("content/a.txt", PRIVATE), ("content/_drafts/d.md", &text)]);
    ["deleted", "edited", "hidden"]
        .iter()
        .for_each(|name| site.write(&format!("content/{name}.md"), &text));
    site.run(&["build", "--drafts", "--base-url", "https://example.com/"])
        .exits(0);
    assert_eq!(site.find(PRIVATE).len(), 4);
    std::fs::remove_file(site.path("content/deleted.md")).unwrap();
    site.write("content/edited.md", "# 改过\n");
    site.write(
        "content/hidden.md",
        text.replace("date:", "draft: true\ndate:"),
    );
    assert_private(&site);
}

/// It takes the time of a file's last change of status, which Rust does not give on Windows.
#[cfg(unix)]
#[test]
fn an_attachment_replaced_with_its_old_size_and_time_is_copied_again() {
    let site = Site::built(&[("content/a.md", "[a](a.txt)\n"), ("content/a.txt", PRIVATE)]);
    let modified = site
        .path("content/a.txt")
        .metadata()
        .unwrap()
        .modified()
        .unwrap();
    site.write("content/a.txt", "-".repeat(PRIVATE.len()));
    std::fs::File::open(site.path("content/a.txt"))
        .unwrap()
        .set_modified(modified)
        .unwrap();
    assert_private(&site);
}

#[test]
fn an_attachment_that_could_run_is_published_as_text() {
    let names = ["a.html", "b._html", "c.XHTML", "d.js", "e.php"];
    let site = Site::with(&[(
        "content/page.md",
        &names.map(|name| format!("[a]({name}) ")).concat(),
    )]);
    names
        .iter()
        .for_each(|name| site.write(&format!("content/{name}"), "<script>alert(1)</script>"));
    site.build();
    let copies = holders(&site, "alert(1)");
    assert!(
        copies.len() == names.len() && copies.iter().all(|name| name.ends_with(".txt")),
        "{copies:?}"
    );
}
