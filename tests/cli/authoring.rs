//! `init`, `new`, the schemas and `zenrei.toml`.

mod configuration;
mod filled_in;
mod folders;
mod gitignore;
mod schemas;

use crate::fixture::Site;
use serde_json::Value;

const LANGUAGES: [&str; 4] = ["zh-Hans", "zh-Hant", "ja", "en"];

/// A site after `zenrei init` with these options.
pub fn initialised(options: &[&str]) -> Site {
    let site = Site::with(&[]);
    site.run(&[&["init"], options].concat()).exits(0);
    site
}

/// The first block of this language in a page of the manual.
pub fn documented<'a>(page: &'a str, language: &str) -> &'a str {
    page.split_once(&format!("```{language}\n"))
        .unwrap()
        .1
        .split_once("```")
        .unwrap()
        .0
}

/// The path that `zenrei new` prints.
fn start(site: &Site, arguments: &[&str]) -> String {
    site.run(&[&["new"], arguments].concat())
        .exits(0)
        .stdout
        .trim_end()
        .into()
}

fn front_matter(text: &str) -> Value {
    serde_yaml::from_str(text.split("---\n").nth(1).unwrap()).unwrap()
}

#[test]
fn a_fresh_site_passes_check_and_its_example_is_found() {
    let words = [
        ("连接池", "模型撰写"),
        ("連線池", "模型撰寫"),
        ("プール", "モデルが執筆"),
        ("pool", "written by a model"),
    ];
    for (language, (query, credit)) in LANGUAGES.into_iter().zip(words) {
        let site = initialised(&["--lang", language]);
        site.run(&["check"]).exits(0);
        site.build();
        assert_eq!(site.find(query), ["example.md"]);
        assert!(site.read("public/incidents/example.html").contains(credit));
        assert!(
            site.read("public/index.html")
                .contains(&format!("<html lang=\"{language}\""))
        );
    }
}

#[test]
fn init_makes_the_folder_and_follows_the_locale() {
    let site = Site::with(&[]);
    assert!(
        site.command(&["init", "a/知识库"])
            .env("LC_ALL", "zh_TW.UTF-8")
            .output()
            .unwrap()
            .status
            .success()
    );
    assert_eq!(
        front_matter(&site.read("a/知识库/content/example.md"))["lang"],
        "zh-Hant"
    );
}

#[test]
fn init_again_adds_only_what_is_missing() {
    let site = initialised(&["--ci", "github"]);
    site.write(".gitignore", site.read(".gitignore") + "mine\n");
    std::fs::remove_file(site.path("content/example.md")).unwrap();
    let before = site.files("");
    std::fs::remove_file(site.path("schemas/config.json")).unwrap();
    let run = site
        .run(&[
            "init",
            "--lang",
            "ja",
            "--ci",
            "github",
            "--publish-to-the-world",
        ])
        .exits(0);
    assert_eq!(site.files(""), before);
    for said in [
        "Created schemas/config.json",
        "Kept    .gitignore",
        "The pipeline is unchanged",
    ] {
        assert!(run.stderr.contains(said), "{}", run.stderr);
    }
}

#[test]
fn init_leaves_the_times_of_existing_write_ups_alone() {
    let site = Site::with(&[(
        "content/a.md",
        "---\ndate: 2025-03-04 14:13\n---\n# Outage\n",
    )]);
    site.run(&["init", "--lang", "ja"]).exits(0);
    assert_eq!(site.files("content").len(), 1);
    site.build();
    assert!(
        site.read("public/incidents/a.html")
            .contains("2025-03-04T14:13:00+00:00")
    );
}

/// Windows lets only some users make symbolic links.
#[cfg(unix)]
#[test]
fn init_does_not_write_through_a_dangling_link() {
    let site = Site::with(&[]);
    std::os::unix::fs::symlink("../elsewhere", site.path(".gitignore")).unwrap();
    site.run(&["init"]).exits(0);
    assert!(!site.path("../elsewhere").exists());
}

#[test]
fn a_new_write_up_is_a_draft_that_passes_check() {
    let site = initialised(&["--lang", "en"]);
    let run = site.run(&["new", "Quorum lost"]).exits(0);
    assert!(run.stderr.contains("draft: true"));
    site.run(&["check"]).exits(0);
    site.build();
    assert_eq!(site.find("quorum"), [""; 0]);
}

#[test]
fn guidance_is_never_taken_for_an_answer_but_answers_are() {
    for language in LANGUAGES {
        let site = Site::with(&[
            ("content/.keep", ""),
            (
                "zenrei.toml",
                "required = ['symptom', 'cause', 'fix', 'actions']",
            ),
        ]);
        let path = start(&site, &["Outage", "--lang", language]);
        let unfilled = site.read(&path).replace("draft: true\n", "");
        site.write(&path, &unfilled);
        let report = site.run(&["check", "--format", "json"]).exits(1).json();
        let checks: Vec<_> = report["problems"]
            .as_array()
            .unwrap()
            .iter()
            .map(|found| &found["check"])
            .collect();
        assert_eq!(checks, ["missing-field"; 4], "{language}");
        site.write(&path, unfilled.replace("-->\n", "-->\n\n- [ ] An answer\n"));
        site.run(&["check"]).exits(0);
    }
}

#[test]
fn any_title_gives_valid_yaml_and_a_portable_name() {
    let site = Site::with(&[("content/.keep", "")]);
    let long = "障".repeat(300);
    let titles = [
        ("He said \"no\": it's #1 \\ {{ x }}", "he-said-no-it-s-1-x"),
        ("../../etc/passwd", "etc-passwd"),
        ("并发导出时 BE 宕机（Ｐ１）", "并发导出时-be-宕机-p1"),
        ("notes.ja", "notes-ja"),
        ("null", "null"),
        ("- [a]: *b", "a-b"),
        ("🔥", "incident"),
        ("???", "incident-2"),
        (&long, &long[..90]),
    ];
    for (title, slug) in titles {
        let path = start(&site, &["--", title]);
        let matter = front_matter(&site.read(&path));
        assert_eq!(matter["title"], title);
        let day: jiff::civil::Date = path["content/".len()..][..10].parse().unwrap();
        assert_eq!(path, format!("content/{day}-{slug}.md"));
    }
    assert_eq!(
        front_matter(&site.read(&start(&site, &["a\r\n---\u{85}b\x1b"])))["title"],
        "a --- b"
    );
    site.run(&["check", "--drafts"]).exits(0);
    site.run(&["new", " \n"]).exits(2);
}

#[test]
fn the_date_is_todays_in_the_sites_zone() {
    // At any moment, one of these has another date than UTC.
    for hours in [14, -12] {
        let site = Site::with(&[
            ("content/.keep", ""),
            ("scaffold/new.md", "## Asks for no date\n"),
            ("zenrei.toml", &format!("timezone = '{hours:+}:00'")),
        ]);
        let today = || {
            jiff::tz::offset(hours)
                .to_datetime(jiff::Timestamp::now())
                .date()
                .to_string()
        };
        let (before, matter, after) = (
            today(),
            front_matter(&site.read(&start(&site, &["a"]))),
            today(),
        );
        assert!(matter["date"] == before || matter["date"] == after);
    }
}

#[test]
fn the_language_is_the_sites_unless_the_title_is_plainly_in_another() {
    let cases = [
        ("ja", "OOM in BE", "ja"),
        ("ja", "障害報告", "ja"),
        ("ja", "导出超时", "zh-Hans"),
        ("zh-Hans", "メモリが足りない", "ja"),
        ("zh-Hant", "故障", "zh-Hant"),
        ("en", "导出超时", "zh-Hans"),
    ];
    for (main, title, expected) in cases {
        let site = Site::with(&[
            ("content/.keep", ""),
            ("zenrei.toml", &format!("languages = ['{main}']")),
        ]);
        assert_eq!(
            front_matter(&site.read(&start(&site, &[title])))["lang"],
            expected,
            "{title}"
        );
    }
}

#[test]
fn a_site_can_replace_the_template() {
    let site = Site::with(&[
        ("content/.keep", ""),
        (
            "scaffold/new.ja.md",
            "\u{feff}---\r\ntitle: >\r\n  仮\r\ndraft: false\r\ntags:\r\n  - 障害\r\n---\r\ndate: 本文\r\n",
        ),
        ("scaffold/new.md", "## Ours\n"),
    ]);
    let text = site.read(&start(&site, &["a", "--lang", "ja"]));
    assert!(text.starts_with("---\ntitle: \"a\"\n"), "{text}");
    assert!(
        text.ends_with("lang: ja\ndraft: true\ntags:\n  - 障害\n---\ndate: 本文\n"),
        "{text}"
    );
    assert!(
        site.read(&start(&site, &["b"]))
            .ends_with("draft: true\n---\n\n## Ours\n")
    );

    site.write("scaffold/new.md", "---\nstatus: finished\n---\n");
    assert!(
        site.run(&["new", "c"])
            .exits(1)
            .stderr
            .contains("scaffold/new.md: unknown status `finished`")
    );
    assert_eq!(site.files("content").len(), 3);
}

#[test]
fn new_outside_a_site_writes_nothing() {
    let site = Site::with(&[]);
    assert!(
        site.run(&["new", "a"])
            .exits(1)
            .stderr
            .contains("zenrei init")
    );
    assert!(site.files("").is_empty());
}
