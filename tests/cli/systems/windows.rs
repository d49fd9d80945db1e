//! Open files, drives and backslashes.

use super::PAGE;
use crate::fixture::Site;
use crate::import::zipped;
use std::fs::{self, File};
use std::os::windows::fs::OpenOptionsExt;
use std::thread;
use std::time::Duration;

const FILE_SHARE_READ: u32 = 1;

/// While it is open, the file can be neither replaced nor removed.
fn open_as_a_scanner(site: &Site, name: &str) -> File {
    File::options()
        .read(true)
        .share_mode(FILE_SHARE_READ)
        .open(site.path(name))
        .unwrap()
}

#[test]
fn a_build_waits_for_a_reader_to_let_go() {
    let site = Site::built(&[PAGE, ("content/b.md", "# 旧\n")]);
    site.write("content/a.md", "# 磁盘写满\n");
    site.write("content/c.md", "# 新\n");
    fs::remove_file(site.path("content/b.md")).unwrap();
    let replaced = open_as_a_scanner(&site, "public/incidents/a.html");
    let removed = open_as_a_scanner(&site, "public/incidents/b.html");

    // New pages move in just before the known ones, and stale ones go last.
    let mut build = site.command(&["build"]).spawn().unwrap();
    while !site.path("public/incidents/c.html").exists() && build.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(5));
    }
    for file in [replaced, removed] {
        thread::sleep(Duration::from_millis(700));
        drop(file);
    }

    assert!(build.wait().unwrap().success());
    assert!(site.read("public/incidents/a.html").contains("磁盘写满"));
    assert!(!site.path("public/incidents/b.html").exists());
}

#[test]
fn a_file_that_stays_open_is_named() {
    let site = Site::built(&[PAGE]);
    site.write("content/a.md", "# 磁盘写满\n");
    let _open = open_as_a_scanner(&site, "public/incidents/a.html");

    let stderr = site.run(&["build"]).exits(1).stderr;

    assert!(stderr.contains("public/incidents/a.html"), "{stderr}");
    assert!(stderr.contains("close any program"), "{stderr}");
}

#[test]
fn the_list_of_built_files_cannot_lead_to_a_drive() {
    let site = Site::built(&[PAGE, ("mine.txt", "mine")]);
    let drive = site.path("").to_str().unwrap()[..2].to_owned();
    let listed = site.read("public/.zenrei-files");
    site.write("public/.zenrei-files", format!("{listed}{drive}mine.txt\n"));

    site.build();

    assert_eq!(site.read("mine.txt"), "mine");
}

#[test]
fn a_path_may_be_given_with_backslashes() {
    let site = Site::with(&[("content/dns/a.md", PAGE.1)]);

    let run = site.run(&["translate", r".\content\dns\a.md", "--lang", "ja"]);

    assert_eq!(run.exits(0).stdout, "content/dns/a.ja.md\n");
}

#[test]
fn messages_spell_a_path_as_people_do() {
    let site = Site::with(&[PAGE, ("../out/mine.txt", "")]);

    let stderr = site.run(&["build", "--out", r"..\out"]).exits(1).stderr;

    assert!(stderr.contains("/out") && !stderr.contains('?'), "{stderr}");
}

#[test]
fn names_in_a_zip_that_windows_refuses_are_reported() {
    let site = Site::with(&[]);
    let names = ["a.md", "C:b.md", "why?.md", "aux.md", "dot./c.md"];
    let entries = names.map(|name| (name, PAGE.1.as_bytes()));
    site.write("../export.zip", zipped(&entries));

    let stderr = site.run(&["import", "../export.zip"]).exits(1).stderr;

    assert!(stderr.contains("not allow its name: 4 files"), "{stderr}");
    assert!(site.files("content").keys().eq(["a.md"]));
}
