//! Nothing of the user's is destroyed, and no page overwrites another.

mod dot_files;
// These use signals, `ulimit` and modes.
#[cfg(unix)]
mod interruptions;
mod second_site;

use crate::fixture::Site;
#[cfg(target_os = "linux")]
use unicode_normalization::UnicodeNormalization;

const PAGE: (&str, &str) = ("content/a.md", "# 网关超时\n");

#[track_caller]
fn assert_refused(site: &Site, out: &str, cause: &str) {
    let of_the_user = || {
        site.files("..")
            .into_iter()
            .filter(|file| !file.0.contains(".zenrei-"))
            .collect::<Vec<_>>()
    };
    let before = of_the_user();
    let message = site.run(&["build", "--out", out]).exits(1).stderr;
    assert!(message.contains(cause), "{out}: {message}");
    assert!(of_the_user() == before, "{out}");
}

#[test]
fn the_site_and_its_sources_are_refused_as_output() {
    let site = Site::with(&[PAGE]);
    for out in [
        ".",
        "..",
        "content",
        "content/out",
        "static",
        "new/../content",
        site.path("").to_str().unwrap(),
    ] {
        assert_refused(&site, out, "the site's sources");
    }
    assert_refused(&site, ".zenrei-cache", "the cache");
}

#[test]
fn a_folder_with_other_files_is_refused() {
    let site = Site::with(&[
        PAGE,
        ("public/index.html", "mine"),
        ("../notes/.hidden", "mine"),
    ]);
    assert_refused(&site, "public", "did not write, such as `index.html`");
    assert_refused(&site, "../notes", "did not write");
    assert_refused(&site, "public/index.html", "not an ordinary folder");
}

#[test]
fn a_refusal_names_the_folder_that_was_given() {
    let site = Site::with(&[("kb/content/a.md", ""), ("out/mine.txt", "")]);
    assert!(
        site.run(&["build", "kb", "--out", "out"])
            .exits(1)
            .stderr
            .contains("--> out")
    );
}

#[test]
fn files_added_later_stay_and_deleted_pages_go() {
    let site = Site::built(&[
        PAGE,
        ("content/old/b.md", "# 旧\n"),
        ("content/kept/c.md", "# 旧\n"),
    ]);
    let added = [
        "public/.git/HEAD",
        "public/CNAME",
        "public/incidents/kept/notes.txt",
    ];
    added.iter().for_each(|name| site.write(name, "mine"));
    ["content/old", "content/kept"]
        .iter()
        .for_each(|name| std::fs::remove_dir_all(site.path(name)).unwrap());
    std::fs::remove_dir_all(site.path(".zenrei-cache")).unwrap();
    site.build();
    assert_eq!(added.map(|name| site.read(name)), ["mine"; 3]);
    assert!(
        !site.path("public/incidents/old").exists()
            && !site.path("public/incidents/kept/c.html").exists()
    );
}

#[test]
fn a_file_added_later_is_never_replaced() {
    for (added, source) in [
        ("public/incidents/b.html", "content/b.md"),
        ("public/incidents/b", "content/b/c.md"),
    ] {
        let site = Site::built(&[PAGE]);
        site.write(added, "mine");
        site.write(source, "# 新\n");
        assert_refused(&site, "public", "in the way");
    }
}

#[test]
fn a_file_may_become_a_folder_and_back() {
    let site = Site::built(&[PAGE, ("static/data", "file")]);
    std::fs::remove_file(site.path("static/data")).unwrap();
    site.write("static/data/a", "in a folder");
    site.build();
    assert_eq!(site.read("public/data/a"), "in a folder");
    std::fs::remove_dir_all(site.path("static/data")).unwrap();
    site.write("static/data", "file again");
    site.build();
    assert_eq!(site.read("public/data"), "file again");
}

/// Windows lets only some users make symbolic links.
#[cfg(unix)]
#[test]
fn nothing_is_written_through_a_link() {
    let site = Site::built(&[
        PAGE,
        ("../mine/a.html", "mine"),
        ("../mine/.gitignore", "mine"),
    ]);
    std::os::unix::fs::symlink("content", site.path("link")).unwrap();
    assert_refused(&site, "link", "the site's sources");
    for (name, target) in [
        ("public/incidents", "../../mine"),
        (".zenrei-cache", "../mine"),
    ] {
        std::fs::remove_dir_all(site.path(name)).unwrap();
        std::os::unix::fs::symlink(target, site.path(name)).unwrap();
    }
    assert!(site.run(&["build"]).exits(1).stderr.contains("in the way"));
    assert_eq!(
        [site.read("../mine/a.html"), site.read("../mine/.gitignore")],
        ["mine"; 2]
    );
}

#[test]
fn a_failed_build_leaves_the_last_site() {
    for (name, text) in [
        ("content/b.md", "---\ndate: 昨天\n---\n"),
        ("templates/incident.html", "{{ page.no.such }}"),
    ] {
        let site = Site::built(&[PAGE]);
        let last = site.files("public");
        site.write("content/a.md", "# 改过\n");
        site.write(name, text);
        site.run(&["build"]).exits(1);
        assert!(site.files("public") == last, "{name}");
    }
}

#[test]
fn damage_to_the_output_or_the_cache_is_mended() {
    let site = Site::built(&[PAGE]);
    let whole = site.files("public");
    site.write("public/incidents/a.html", "edited");
    std::fs::remove_file(site.path("public/index.html")).unwrap();
    site.files(".zenrei-cache/bodies")
        .keys()
        .for_each(|name| site.write(&format!(".zenrei-cache/bodies/{name}"), "cut"));
    site.build();
    assert!(site.files("public") == whole);
}

#[test]
fn a_cache_that_cannot_be_hidden_from_git_stays_empty() {
    let site = Site::with(&[PAGE]);
    std::fs::create_dir_all(site.path(".zenrei-cache/.gitignore")).unwrap();

    site.build();

    assert!(site.files(".zenrei-cache").is_empty());
}

/// Other systems' disks cannot hold these names side by side.
#[cfg(target_os = "linux")]
#[test]
fn sources_that_would_share_an_address_get_one_each() {
    let decomposed: String = "ガ.md".nfd().collect();
    let names = [
        "a.md",
        "A.md",
        "a.markdown",
        "_a.md",
        "a.html/b.md",
        "b?.md",
        "b-.md",
        "ガ.md",
        &decomposed,
    ];
    let site = Site::with(&[]);
    for (index, name) in names.iter().enumerate() {
        site.write(&format!("content/{name}"), format!("# Outage {index}\n"));
    }
    site.build();
    let mut addresses = std::collections::BTreeSet::new();
    for hit in site.search("outage")["hits"].as_array().unwrap() {
        let path = percent_encoding::percent_decode_str(hit["url"].as_str().unwrap())
            .decode_utf8()
            .unwrap();
        assert!(
            site.read(&format!("public/{path}"))
                .contains(&format!("<title>{}", hit["title"].as_str().unwrap()))
        );
        addresses.insert(path.nfc().collect::<String>().to_lowercase());
    }
    assert_eq!(addresses.len(), names.len());
}

#[test]
fn a_static_file_cannot_replace_a_page() {
    let site = Site::with(&[PAGE, ("static/incidents/a.html", "mine")]);
    assert!(
        site.run(&["build"])
            .exits(1)
            .stderr
            .contains("static/incidents/a.html")
    );
}
