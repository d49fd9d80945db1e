//! The files that a search by address keeps.

use super::{BASIC, assert_fails, assert_finds, forget, guarded_host, host_of, search};
use crate::search::site_of;
use std::thread;
use std::time::Duration;

#[test]
fn the_cache_is_private_and_loses_what_the_site_has_lost() {
    let site = site_of(&["walrus"]);
    let host = host_of(&site);
    assert_finds(search(&site, &host.url(), &[]));
    assert!(!site.files("cache").is_empty());

    // Windows has no modes.
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let folder = site.path("cache/zenrei/sites").metadata().unwrap();
        assert_eq!(folder.permissions().mode() & 0o777, 0o700);
    }

    let before = site.files("cache");
    site.write("content/0.md", "# Another\n\nnarwhal");
    site.build();
    assert_eq!(search(&site, &host.url(), &[]).exits(0).json()["total"], 0);
    assert!(
        site.files("cache")
            .keys()
            .all(|name| !before.contains_key(name))
    );
}

#[test]
fn the_cache_never_answers_for_a_host_that_does_not() {
    let site = site_of(&["walrus"]);
    let host = guarded_host(&site, BASIC);
    assert_finds(search(&site, &host.url(), &[("ZENREI_AUTH", "me:s3cr@t")]));
    assert_fails(search(&site, &host.url(), &[]), "HTTP 401");
}

#[test]
fn a_damaged_unwritable_or_shared_cache_does_no_harm() {
    let site = site_of(&["walrus"]);
    let host = host_of(&site);
    thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| assert_finds(search(&site, &host.url(), &[])));
        }
    });

    let whole = site.files("cache");
    for (name, mut bytes) in whole.clone() {
        *bytes.last_mut().unwrap() ^= 1;
        site.write(&format!("cache/{name}"), bytes);
    }
    assert_finds(search(&site, &host.url(), &[]));
    assert_eq!(site.files("cache"), whole);

    forget(&site);
    site.write("cache", "a file where the folder should be");
    assert_finds(search(&site, &host.url(), &[]));
}

#[test]
fn the_cache_is_bounded_in_size_and_age() {
    let site = site_of(&["walrus"]);
    let mut paths = Vec::new();
    for (name, bytes, days) in [("new", 1, 0), ("large", 300 << 20, 1), ("old", 1, 31)] {
        let path = format!("cache/zenrei/sites/{name}/a.bin");
        site.write(&path, "");
        let file = std::fs::File::create(site.path(&path)).unwrap();
        file.set_len(bytes).unwrap();
        let age = Duration::from_secs(days * 24 * 60 * 60);
        file.set_modified(std::time::SystemTime::now() - age)
            .unwrap();
        paths.push(site.path(&path));
    }

    assert_finds(search(&site, &host_of(&site).url(), &[]));
    let kept: Vec<bool> = paths.iter().map(|path| path.exists()).collect();
    assert_eq!(kept, [true, false, false]);
}
