//! An encrypted site, by its address.

use super::{assert_fails, assert_finds, host_of, search};
use crate::encryption::{OTHER_PASSPHRASE, PASSPHRASE};
use crate::fixture::Site;

#[test]
fn it_is_searched_with_its_passphrase_and_cached_encrypted() {
    let mut site = Site::with(&[("content/0.md", "# walrus\n\nnarwhal\n")]);
    site.passphrase = PASSPHRASE;
    site.run(&["build", "--encrypt"]).exits(0);
    let host = host_of(&site);
    let with = |passphrase| search(&site, &host.url(), &[("ZENREI_PASSPHRASE", passphrase)]);

    assert_finds(with(PASSPHRASE));
    for asked in host.take_log() {
        assert!(!asked.head.contains(PASSPHRASE) && !asked.path.contains("search"));
    }
    let published = site.files("public/data");
    let cached = site.files("cache");
    assert!(!cached.is_empty());
    for kept in cached.values() {
        assert!(published.values().any(|sealed| kept.ends_with(sealed)));
    }

    assert_fails(with(""), "is encrypted");
    assert_fails(with(OTHER_PASSPHRASE), "not the passphrase");
}
