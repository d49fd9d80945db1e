//! A file for `zenrei review --apply`, to a site of one write-up. Nothing is saved.
#![no_main]

use std::fs;
use std::sync::LazyLock;
use tempfile::TempDir;
use zenrei::review::apply::Plan;
use zenrei::sources::Site;

static SITE: LazyLock<(Site, TempDir)> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    let text = "---\ntitle: a # kept\nfix:\n  kind: code\n---\n磁盘写满。\n";
    fs::create_dir(folder.path().join("content")).unwrap();
    fs::write(folder.path().join("content/a.md"), text).unwrap();
    (Site::open(folder.path()).unwrap(), folder)
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    Plan::read(&SITE.0, bytes).ok();
});
