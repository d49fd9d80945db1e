//! Where the rules of Linux, macOS and Windows differ.

#[cfg(windows)]
mod windows;

use crate::fixture::Site;

const PAGE: (&str, &str) = ("content/a.md", "# 网关超时\n");

#[test]
fn a_listed_file_that_a_killed_build_made_a_folder_is_passed_over() {
    let site = Site::built(&[PAGE]);
    let listed = site.read("public/.zenrei-files");
    site.write("public/.zenrei-files", listed + "data\n");
    site.write("public/data/a.txt", "kept");

    site.build();

    assert_eq!(site.read("public/data/a.txt"), "kept");
}

#[test]
fn a_site_may_lie_deeper_than_windows_260_characters() {
    let deep = vec!["folder".repeat(10); 5].join("/");
    let site = Site::with(&[(&format!("{deep}/content/a.md"), PAGE.1)]);

    site.run(&["build", &deep]).exits(0);
    site.write(&format!("{deep}/content/a.md"), "# 磁盘写满\n");
    site.run(&["build", &deep]).exits(0);

    let page = site.read(&format!("{deep}/public/incidents/a.html"));
    assert!(page.contains("磁盘写满"));
}

#[test]
fn a_name_that_is_cut_short_does_not_end_in_a_dot() {
    let kept = "a".repeat(199);
    let site = Site::built(&[(&format!("content/{kept}.b/c.md"), PAGE.1)]);

    let files = site.files("public/incidents");
    assert!(files.contains_key(&format!("{kept}/c.html")));
}

/// Windows cannot hold the sources, but it may serve the site or open a copy.
#[cfg(unix)]
#[test]
fn no_page_is_named_as_one_of_windows_devices() {
    let names = ["aux", "COM1", "lpt²", "nul .old"];
    let site = Site::with(&[]);
    for name in names {
        site.write(&format!("content/{name}.md"), PAGE.1);
    }

    site.build();

    let files = site.files("public/incidents");
    for name in names {
        assert!(files.contains_key(&format!("-{name}.html")), "{name}");
    }
}

/// macOS's `/tmp` is such a link. Windows lets only some users make one.
#[cfg(unix)]
#[test]
fn a_write_up_may_be_named_through_a_link_to_the_site() {
    let site = Site::with(&[PAGE]);
    std::os::unix::fs::symlink("site", site.path("../link")).unwrap();
    let file = site.path("../link/content/a.md");

    site.run(&["translate", file.to_str().unwrap(), "--lang", "ja"])
        .exits(0);

    assert!(site.path("content/a.ja.md").exists());
}
