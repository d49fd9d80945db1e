//! `init` in a folder that has a `.gitignore`.

use crate::fixture::Site;

const ALL: &str = "/public/\n/offline/\n/.zenrei-bin/\n";
const OTHERS: &str = "/offline/\n/.zenrei-bin/\n";

#[track_caller]
fn assert_appended(before: &[u8], appended: &str) {
    let site = Site::with(&[]);
    site.write(".gitignore", before);
    let expected = [before, appended.as_bytes()].concat();

    let first = site.run(&["init"]).exits(0).stderr;
    assert_eq!(site.files("")[".gitignore"], expected);
    let lines: Vec<_> = appended.split_whitespace().collect();
    assert!(first.contains(&format!("Added   {} to .gitignore", lines.join(" "))));

    let second = site.run(&["init"]).exits(0).stderr;
    assert_eq!(site.files("")[".gitignore"], expected);
    assert!(second.contains("Nothing was missing"), "{second}");
}

#[test]
fn missing_lines_are_appended_in_the_style_of_the_file() {
    assert_appended(b"", ALL);
    assert_appended(b"target\n", ALL);
    assert_appended(b"target", &format!("\n{ALL}"));
    assert_appended(b"a\r\nb", &format!("\n{ALL}").replace('\n', "\r\n"));
    // A comment in GBK.
    assert_appended(b"# \xb9\xb9\xbd\xa8\n", ALL);
}

#[test]
fn a_folder_that_is_named_in_any_spelling_is_not_added() {
    for line in [
        "public",
        "/public",
        "public/ ",
        "**/public/",
        "/public/**",
        "!/public/",
        "\u{feff}public",
    ] {
        assert_appended(format!("{line}\n").as_bytes(), OTHERS);
    }
}

#[test]
fn lines_about_something_else_do_not_count() {
    assert_appended(b"# public\ndocs/public/\npublic/*.bin\npublication\n", ALL);
}

#[test]
fn a_file_in_utf_16_is_left_alone_with_a_word() {
    let before = b"\xff\xfea\0\n\0";
    let site = Site::with(&[]);
    site.write(".gitignore", before);

    let message = site.run(&["init"]).exits(0).stderr;

    assert_eq!(site.files("")[".gitignore"], before);
    assert!(message.contains("UTF-16") && message.contains("/public/"));
}

/// Windows lets only some users make symbolic links.
#[cfg(unix)]
#[test]
fn a_link_is_left_alone_with_a_word() {
    let site = Site::with(&[("../linked", "mine\n")]);
    std::os::unix::fs::symlink("../linked", site.path(".gitignore")).unwrap();

    let message = site.run(&["init"]).exits(0).stderr;

    assert_eq!(site.read("../linked"), "mine\n");
    assert!(message.contains("symbolic link") && message.contains("/public/"));
}
