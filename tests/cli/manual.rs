//! The README and the manual, followed as written.

use crate::fixture::Site;
use crate::import::zipped;
use regex::Regex;
use std::path::Path;

const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");

fn read(name: &str) -> String {
    std::fs::read_to_string(Path::new(REPOSITORY).join(name)).unwrap()
}

/// Each fenced block's label and text.
fn blocks(page: &str) -> Vec<(&str, &str)> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.split_once('\n'))
        .collect()
}

/// Runs the block's zenrei commands in a shell, and returns what they print. `serve` never ends,
/// and has tests of its own.
fn run(site: &Site, folder: &str, block: &str) -> String {
    let lines = block.lines().filter(|line| {
        line.starts_with("cd ") || line.starts_with("zenrei ") && *line != "zenrei serve"
    });
    let script = format!(
        "zenrei() {{ \"$ZENREI\" \"$@\"; }}\n{}",
        lines.collect::<Vec<_>>().join("\n")
    );
    let mut shell = std::process::Command::new("sh");
    let output = shell
        .args(["-ec", &script])
        .env("ZENREI", env!("CARGO_BIN_EXE_zenrei"))
        .current_dir(site.path(folder))
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{block}{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[cfg_attr(windows, ignore = "the manual's commands are for a POSIX shell")]
fn each_quick_start_ends_with_a_search_that_finds_its_write_up() {
    for name in [
        "README.md",
        "docs/quick-start.zh-Hans.md",
        "docs/quick-start.ja.md",
    ] {
        let (page, site) = (read(name), Site::with(&[]));
        let (mut folder, mut fix, mut printed) = ("", "", String::new());
        for (label, block) in blocks(&page) {
            if label == "markdown" {
                site.write("kb/content/first.md", block);
                (folder, fix) = (
                    "kb",
                    block
                        .lines()
                        .find_map(|line| line.strip_prefix("fix: "))
                        .unwrap(),
                );
            } else {
                printed = run(&site, folder, block);
            }
        }
        assert!(
            printed.contains("first.md") && printed.contains(fix),
            "{name}: {printed}"
        );
    }
}

#[test]
#[cfg_attr(windows, ignore = "the manual's commands are for a POSIX shell")]
fn the_commands_of_the_search_page_run_on_the_examples() {
    let site = Site::with(&[("crash.log", "MemTracker\n")]);
    site.run(&["build", REPOSITORY, "--out", "public"]).exits(0);
    let page = read("docs/searching.md").replace("/srv/kb", "public");
    let printed: String = blocks(&page)
        .into_iter()
        .map(|(_, block)| run(&site, "", block))
        .collect();
    assert!(
        printed.contains("order-connection-pool.md")
            && printed.contains("export-memtracker-crash.md"),
        "{printed}"
    );
}

#[test]
fn no_link_between_the_pages_is_broken() {
    let link = Regex::new(r"\]\(([^):#]+)[)#]").unwrap();
    let code = Regex::new(r"(?ms)^ *```.*?^ *```|`[^`\n]*`").unwrap();
    let manual = std::fs::read_dir(Path::new(REPOSITORY).join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    for page in manual
        .filter(|path| path.extension().unwrap() == "md")
        .chain([Path::new(REPOSITORY).join("README.md")])
    {
        for target in
            link.captures_iter(&code.replace_all(&std::fs::read_to_string(&page).unwrap(), ""))
        {
            assert!(
                page.with_file_name(&target[1]).exists(),
                "{}: {}",
                page.display(),
                &target[1]
            );
        }
    }
}

#[test]
#[cfg_attr(windows, ignore = "the manual's commands are for a POSIX shell")]
fn the_way_from_a_confluence_export_ends_with_a_clean_check() {
    let page = "<html><head><title>SRE : 磁盘写满</title></head><body>\
                <h1 id=\"title-heading\"><span id=\"title-text\">SRE : 磁盘写满</span></h1>\
                <div id=\"main-content\" class=\"wiki-content\">\
                <p>见<a href=\"gone.html\">旧文</a>。</p></div></body></html>";
    let site = Site::with(&[]);
    site.write(
        "export.zip",
        zipped(&[("SRE/98304001.html", page.as_bytes())]),
    );

    // `review` waits for a person, and has tests of its own.
    let manual = read("docs/adopting.md");
    for (label, block) in blocks(&manual) {
        if label == "sh" && !block.contains("zenrei review") {
            run(&site, "", block);
        }
    }
    assert!(
        site.read("kb/zenrei-baseline.txt")
            .contains("content/磁盘写满.md: missing-field")
    );
}
