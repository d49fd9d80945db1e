//! The dot files that hosts read are published, and no others.

use super::{PAGE, assert_refused};
use crate::fixture::Site;
use std::fs;

const READ_BY_HOSTS: [&str; 5] = [
    ".htaccess",
    ".nojekyll",
    ".well-known/.htaccess",
    ".well-known/security.txt",
    "incidents/.htaccess",
];

/// The published files with a dot name in their path, apart from zenrei's own.
fn dot_files(site: &Site) -> Vec<String> {
    site.files("public")
        .into_keys()
        .filter(|path| path.starts_with('.') || path.contains("/."))
        .filter(|path| !path.starts_with(".zenrei-"))
        .collect()
}

#[test]
fn what_hosts_read_is_published_updated_and_removed() {
    let site = Site::with(&[PAGE]);
    for text in ["first", "second"] {
        for name in READ_BY_HOSTS {
            site.write(&format!("static/{name}"), text);
        }
        site.build();

        for name in READ_BY_HOSTS {
            assert_eq!(site.read(&format!("public/{name}")), text);
        }
    }
    site.run(&["check"]).exits(0);

    fs::remove_dir_all(site.path("static")).unwrap();
    site.build();
    assert_eq!(dot_files(&site), [""; 0]);
    assert!(!site.path("public/.well-known").exists());
}

#[test]
fn no_other_dot_file_is_published() {
    let links = "[a](.htaccess) [b](.well-known/a.txt) [c](.nojekyll)\n";
    let site = Site::with(&[("content/a.md", links)]);
    for name in [
        "content/.htaccess",
        "content/.nojekyll",
        "content/.well-known/a.txt",
        "static/.env",
        "static/.git/.htaccess",
        "static/.git/HEAD",
        "static/.htaccess.bak",
        "static/.htpasswd",
        "static/.well-known/.env",
        "static/.well-known/a.txt~",
        "static/old.htaccess~",
    ] {
        site.write(name, "private");
    }

    site.build();

    for (name, bytes) in site.files("public") {
        assert_ne!(bytes, b"private", "{name}");
    }
}

#[test]
fn a_password_file_is_left_out_with_a_word() {
    let site = Site::with(&[
        PAGE,
        ("static/.htaccess", "Require valid-user"),
        ("static/.htpasswd", "reader:example"),
        ("static/.DS_Store", ""),
    ]);

    let message = site.build().stderr;

    assert!(message.contains(".htpasswd") && message.contains("AuthUserFile"));
    assert!(!message.contains(".DS_Store"));
    assert_eq!(dot_files(&site), [".htaccess"]);
    site.run(&["check"]).exits(1);
}

#[test]
fn the_users_own_dot_files_in_the_output_are_never_touched() {
    let site = Site::built(&[PAGE]);
    site.write("public/.htaccess", "mine");
    site.write("public/.git/HEAD", "mine");
    let listed = site.read("public/.zenrei-files");
    site.write("public/.zenrei-files", listed + ".git/HEAD\n");

    site.build();
    assert_eq!(dot_files(&site), [".git/HEAD", ".htaccess"]);

    site.write("static/.htaccess", "the site's");
    assert_refused(&site, "public", "in the way");
}

#[test]
fn access_control_is_in_place_before_any_other_file() {
    let site = Site::built(&[PAGE, ("static/-first.txt", "")]);
    site.write("static/.htaccess", "Require valid-user");
    site.write("content/b.md", "# 新\n");

    // A file cannot replace a folder, so the build stops as this one moves in.
    fs::remove_file(site.path("public/-first.txt")).unwrap();
    site.write("public/-first.txt/mine", "");
    site.run(&["build"]).exits(1);

    assert!(site.path("public/.htaccess").exists());
    assert!(!site.path("public/incidents/b.html").exists());
}

/// Windows lets only some users make symbolic links.
#[cfg(unix)]
#[test]
fn access_control_that_cannot_be_published_stops_the_build() {
    for target in ["../htaccess", "nowhere", ".env"] {
        let site = Site::with(&[PAGE, ("htaccess", ""), ("static/.env", "")]);
        std::os::unix::fs::symlink(target, site.path("static/.htaccess")).unwrap();

        assert_refused(&site, "public", "static/.htaccess");
    }
}

/// Windows lets only some users make symbolic links.
#[cfg(unix)]
#[test]
fn folders_can_share_access_control_through_a_link() {
    let site = Site::with(&[PAGE, ("static/a/.htaccess", "shared")]);
    std::os::unix::fs::symlink("a/.htaccess", site.path("static/.htaccess")).unwrap();

    site.build();

    assert_eq!(site.read("public/.htaccess"), "shared");
}
