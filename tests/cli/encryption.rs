//! `build --encrypt`. The browser's half is in `tests/browser/encrypted-*.test.js`.

use crate::fixture::Site;
use aho_corasick::AhoCorasick;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;

pub const PASSPHRASE: &str = "x7kq-m2vd-9rtb-c4hn-w8zs-f3pj";
pub const OTHER_PASSPHRASE: &str = "n3wb-6hdz-k8qc-v5xr-t2jm-g9sf";

const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");
const SETTING: (&str, &str) = ("zenrei.toml", "encrypt = true\n");
const PAGE: (&str, &str) = ("content/gateway.md", "# 网关证书过期\n\nwalrus\n");
const LOADER: [&str; 3] = ["index.html", "404.html", "worker.js"];

fn site_with(files: &[(&str, &str)]) -> Site {
    let mut site = Site::with(files);
    site.passphrase = PASSPHRASE;
    site
}

/// The names of the published files that are not encrypted, apart from zenrei's own lists.
fn plain_names(site: &Site) -> Vec<String> {
    let names = site.files("public").into_keys();
    names
        .filter(|name| !name.starts_with("data/") && !name.starts_with(".zenrei-"))
        .collect()
}

/// Those that are long enough not to turn up in random bytes or hexadecimal digits.
fn telling_words(files: &BTreeMap<String, Vec<u8>>) -> BTreeSet<String> {
    let mut words = BTreeSet::new();
    for (name, bytes) in files {
        let text = format!("{name} {}", String::from_utf8_lossy(bytes));
        for word in text.split(|ch: char| !ch.is_alphabetic()) {
            let is_hexadecimal = word.chars().all(|ch| ch.is_ascii_hexdigit());
            if word.len() >= 6 && !is_hexadecimal {
                words.insert(word.to_owned());
            }
        }
    }
    words
}

#[test]
fn no_word_or_name_of_the_example_site_is_in_its_files() {
    let site = site_with(&[PAGE]);
    site.run(&["build", "--encrypt", "--out", "other"]).exits(0);
    site.run(&["build", REPOSITORY, "--no-encrypt", "--out", "plain"])
        .exits(0);
    site.run(&["build", REPOSITORY, "--encrypt", "--out", "public"])
        .exits(0);

    // The loader has words of its own, but they are those of every site.
    let mut published = site.files("public");
    for name in LOADER {
        let of_other_site = site.read(&format!("other/{name}"));
        assert_eq!(published.remove(name).unwrap(), of_other_site.as_bytes());
    }

    let mut words = telling_words(&site.files("plain"));
    words.retain(|word| !"zenrei-encrypted worker format".contains(word));
    assert!(words.len() > 1000 && words.contains("incidents") && words.contains("storefront"));

    let finder = AhoCorasick::new(&words).unwrap();
    for (name, bytes) in published {
        for text in [name.as_bytes(), &bytes] {
            let found = finder.find(text).map(|found| &text[found.range()]);
            assert_eq!(found.map(String::from_utf8_lossy), None, "{name}");
        }
    }
}

#[test]
fn turning_it_on_removes_every_plain_file_and_it_stays_on() {
    let site = site_with(&[PAGE, ("static/notes/a.txt", "walrus")]);
    site.build();

    site.run(&["build", "--encrypt"]).exits(0);
    let encrypted = site.files("public");
    assert_eq!(
        plain_names(&site),
        [
            "404.html",
            "index.html",
            "worker.js",
            "zenrei-encrypted.json"
        ]
    );
    for folder in ["incidents", "notes", "search"] {
        assert!(!site.path("public").join(folder).exists(), "{folder}");
    }

    for arguments in [&["build"][..], &["build", "--no-encrypt"]] {
        let refusal = site.run(arguments).exits(1).stderr;
        assert!(refusal.contains("holds an encrypted site"), "{refusal}");
        assert_eq!(site.files("public"), encrypted);
    }
}

#[test]
fn a_missing_or_weak_passphrase_stops_the_build() {
    let mut site = Site::with(&[SETTING, PAGE]);
    for (passphrase, reason) in [
        ("", "is not set"),
        (" \n", "is not set"),
        ("Postmortem-2026!", "too easy to guess"),
        ("x7kq-m2vd-9rtb\nc4hn-w8zs-f3pj", "line break"),
    ] {
        site.passphrase = passphrase;
        let refusal = site.run(&["build"]).exits(1).stderr;
        assert!(refusal.contains(reason), "{refusal}");
        assert!(!refusal.contains("Postmortem") && !refusal.contains("x7kq"));
        assert!(!site.path("public/index.html").exists());
    }

    // Checking publishes nothing.
    site.run(&["check"]).exits(0);
}

#[test]
fn a_printed_passphrase_is_new_and_is_accepted() {
    let mut site = Site::with(&[SETTING, PAGE]);
    let first = site.run(&["passphrase"]).exits(0);
    assert_eq!((first.stdout.lines().count(), &*first.stderr), (1, ""));
    assert_ne!(site.run(&["passphrase"]).stdout, first.stdout);

    // With its line break, as a secret that was pasted may be.
    site.passphrase = first.stdout.leak();
    site.build();
    site.passphrase = site.passphrase.trim();
    assert_eq!(site.find("证书"), ["gateway.md"]);
}

#[test]
fn the_passphrase_is_in_no_file_and_no_message() {
    let site = site_with(&[SETTING, PAGE]);
    let run = site.build();

    let mut files = site.files("");
    assert!(files.keys().any(|name| name.starts_with(".zenrei-cache/")));
    files.insert("messages".into(), (run.stdout + &run.stderr).into());
    for (name, bytes) in files {
        assert!(
            !String::from_utf8_lossy(&bytes).contains(PASSPHRASE),
            "{name}"
        );
    }
}

#[test]
fn a_passphrase_in_the_settings_is_not_repeated() {
    for key in ["encrypt", "passphrase"] {
        let site = site_with(&[("zenrei.toml", &format!("{key} = '{PASSPHRASE}'")), PAGE]);
        let refusal = site.run(&["build"]).exits(1).stderr;
        assert!(refusal.contains("ZENREI_PASSPHRASE") && !refusal.contains("x7kq"));
    }
}

#[test]
fn an_edit_changes_few_files_and_gives_those_of_a_cold_build() {
    let site = site_with(&[SETTING, PAGE, ("content/disk.md", "# 磁盘写满\n")]);
    site.build();
    let before = site.files("public");

    site.write(PAGE.0, format!("{}\nnarwhal\n", PAGE.1));
    site.build();
    let after = site.files("public");
    let kept = after
        .iter()
        .filter(|(name, bytes)| before.get(*name) == Some(bytes));
    assert!(kept.count() * 2 > after.len());

    fs::remove_dir_all(site.path("public")).unwrap();
    fs::remove_dir_all(site.path(".zenrei-cache")).unwrap();
    site.build();
    assert!(site.files("public") == after);
}

#[test]
fn a_new_passphrase_leaves_no_file_of_the_old_one() {
    let mut site = site_with(&[SETTING, PAGE]);
    site.build();
    let before = site.files("public/data");

    site.passphrase = OTHER_PASSPHRASE;
    site.build();

    let after = site.files("public/data");
    assert_eq!(after.len(), before.len());
    assert!(after.keys().all(|name| !before.contains_key(name)));
}

#[test]
fn a_salt_turns_it_on_and_keeps_the_keys_when_the_title_changes() {
    let salt = "9f2c41d7b08e63a5c1f4927be0d35a68";
    let site = site_with(&[PAGE]);
    let mut key_files = BTreeSet::new();
    for title in ["故障", "障害"] {
        let settings = format!("title = '{title}'\nsalt = '{salt}'\n");
        site.write("zenrei.toml", settings);
        site.run(&["check"]).exits(0);
        site.build();
        key_files.insert(site.read("public/zenrei-encrypted.json"));
    }
    assert_eq!(key_files.len(), 1);
    assert!(key_files.first().unwrap().contains(salt));

    site.write("zenrei.toml", "encrypt = true\nsalt = 'pepper'\n");
    assert!(site.run(&["build"]).exits(1).stderr.contains("`salt`"));
}

#[test]
fn what_the_host_itself_reads_stays_plain() {
    let site = site_with(&[
        SETTING,
        PAGE,
        ("static/.htaccess", "Require valid-user"),
        ("static/CNAME", "kb.example.com"),
        ("static/logo.svg", "<svg/>"),
    ]);
    site.build();
    let plain = plain_names(&site);
    assert_eq!(plain[..3], [".htaccess", "404.html", "CNAME"]);
    assert!(!plain.contains(&"logo.svg".into()));

    site.write("static/incidents/.htaccess", "Require valid-user");
    let refusal = site.run(&["build"]).exits(1).stderr;
    assert!(refusal.contains("would protect nothing"), "{refusal}");
}

#[test]
fn an_offline_copy_is_plain_only_when_that_is_asked_for() {
    let site = site_with(&[SETTING, PAGE]);
    let offline = ["build", "--offline", "--out", "offline", "--no-encrypt"];

    let refusal = site.run(&offline[..4]).exits(1).stderr;
    assert!(refusal.contains("--no-encrypt"), "{refusal}");

    site.run(&offline).exits(0);
    assert!(
        site.read("offline/incidents/gateway.html")
            .contains("walrus")
    );
}

#[test]
fn search_says_what_it_lacks() {
    let mut site = site_with(&[SETTING, PAGE]);
    site.build();
    assert_eq!(site.find("walrus"), ["gateway.md"]);

    for (passphrase, reason) in [
        ("", "is encrypted"),
        (OTHER_PASSPHRASE, "not the passphrase"),
    ] {
        site.passphrase = passphrase;
        let refusal = site.run(&["search", "walrus"]).exits(1).stderr;
        assert!(refusal.contains(reason), "{refusal}");
    }

    site.passphrase = PASSPHRASE;
    for (name, mut bytes) in site.files("public/data") {
        bytes[20] ^= 1;
        site.write(&format!("public/data/{name}"), bytes);
    }
    let refusal = site.run(&["search", "walrus"]).exits(1).stderr;
    assert!(refusal.contains("damaged"), "{refusal}");

    fs::remove_dir_all(site.path("public/data")).unwrap();
    let refusal = site.run(&["search", "walrus"]).exits(1).stderr;
    assert!(refusal.contains("lacks some of its files"), "{refusal}");
}
