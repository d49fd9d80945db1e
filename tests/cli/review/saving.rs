//! Saving changes some keys of a file's front matter, and nothing else.

use crate::dice::Dice;
use crate::fixture::{Run, Site};
use serde_json::{Value, json};
use zenrei::base::hash;
use zenrei::review::edit::{Edit, Refusal};
use zenrei::writeup::front_matter;

const FILE: &str = "content/a.md";

fn apply(site: &Site, mut changes: Value) -> Run {
    changes["source"] = "a.md".into();
    site.pipe(&changes.to_string(), &["review", "--apply", "-"])
}

#[track_caller]
fn edited(text: &str, changes: Value) -> String {
    let site = Site::with(&[(FILE, text)]);
    apply(&site, changes).exits(0);
    site.read(FILE)
}

#[track_caller]
fn refusal(text: &str, changes: Value) -> String {
    let site = Site::with(&[(FILE, text)]);
    let run = apply(&site, changes).exits(1);
    assert_eq!(site.read(FILE), text);
    run.stderr
}

#[test]
fn yaml_keeps_its_comments_order_and_spellings() {
    let before = "<!-- MIT -->\n---\n# top\n'Components':\n- a # first\n- b\n\n# the fix\n\
                  \"Fix\": 'see #12' # why\nversion: 1.20\n---\n本文\n";
    let after = "<!-- MIT -->\n---\n# top\n# first\n'Components':\n- mysql\n\n# the fix\n\
                 \"Fix\": # why\n  summary: \"see #12\"\n  kind: code\nversion: 1.20\n\
                 kind: incident\n---\n本文\n";
    let changes = json!({"component": ["mysql"], "fix": {"kind": "code"}, "kind": "incident"});
    assert_eq!(edited(before, changes), after);
}

#[test]
fn one_part_of_a_fix_keeps_the_others() {
    let block = "---\nfix:\n    kind: code # sure\n    workaround: |\n      # text\n      重启\n    \
                 links: [https://example.com/1]\n---\n";
    assert_eq!(
        edited(block, json!({"fix": "回滚"})),
        block.replace("]\n", "]\n    summary: 回滚\n")
    );
    assert_eq!(
        edited(block, json!({"fix": {"kind": "scale"}})),
        block.replace("code", "scale")
    );
    assert_eq!(
        edited(
            "---\nfix: {summary: a}\n---\n",
            json!({"fix": {"kind": "code"}})
        ),
        "---\nfix: { summary: a, kind: code }\n---\n"
    );
}

#[test]
fn null_removes_a_key_and_a_blank_does_not() {
    let before = "---\ntags: [a] # old\ncause: 泄漏\nfix:\n  kind: code\n---\n";
    let changes = json!({"tags": null, "cause": " ", "fix": {"kind": null}});
    assert_eq!(edited(before, changes), "---\n# old\ncause: 泄漏\n---\n");
}

#[test]
fn every_form_of_front_matter_takes_a_kind() {
    let forms = [
        ("# 宕机\n", "---\nfix:\n  kind: code\n---\n# 宕机\n"),
        ("title: a\n---\nb", "title: a\nfix:\n  kind: code\n---\nb"),
        (
            "---\nfix:\ntags: []\n...\n",
            "---\nfix:\n  kind: code\ntags: []\n...\n",
        ),
        (
            "---\n{title: a} # c\n---\n",
            "---\n# c\ntitle: a\nfix:\n  kind: code\n---\n",
        ),
        (
            "+++\nfix = \"a\" # c\n[extra]\nb = 1.20\n+++\n",
            "+++\nfix = { summary = \"a\", kind = \"code\" } # c\n[extra]\nb = 1.20\n+++\n",
        ),
        (
            "+++\n# c\n[fix]\nsummary = 'a'\n+++\n",
            "+++\n# c\n[fix]\nsummary = 'a'\nkind = \"code\"\n+++\n",
        ),
        (
            "+++\nfix.summary = 'a'\n+++\n",
            "+++\nfix.summary = 'a'\nfix.kind = \"code\"\n+++\n",
        ),
    ];
    for (before, after) in forms {
        assert_eq!(edited(before, json!({"fix": {"kind": "code"}})), after);
    }
}

#[test]
fn encodings_and_line_ends_stay() {
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_be_bytes)
                .collect()
        },
    ];
    let texts = [
        (
            "---\r\na: b\n---\r\n一\n二\r三",
            "---\r\na: b\ncause: 泄漏\r\n---\r\n一\n二\r三",
        ),
        ("一\r\n", "---\r\ncause: 泄漏\r\n---\r\n一\r\n"),
    ];
    for encode in encodings {
        for (before, after) in texts {
            let site = Site::with(&[]);
            site.write(FILE, encode(before));
            apply(&site, json!({"cause": "泄漏"})).exits(0);
            assert_eq!(site.files("content")["a.md"], encode(after));
        }
    }
}

#[test]
fn the_list_of_what_to_fill_in_shrinks() {
    let before = "---\n# Inferred by zenrei import:\ntitle: a\n# To fill in: component, fix\n---\n";
    let half =
        "---\nfix: 重启\n# Inferred by zenrei import:\ntitle: a\n# To fill in: component\n---\n";
    assert_eq!(edited(before, json!({"fix": "重启"})), half);
    assert!(!edited(half, json!({"component": "db"})).contains("To fill in"));
}

#[test]
fn a_mask_is_never_written() {
    let before = "---\nfix: 改用 password=Xk29fjq81Lz 登录\n---\n";
    let as_shown = "改用 password=████████ 登录";
    let after = edited(
        before,
        json!({"fix": {"summary": as_shown, "kind": "code"}}),
    );
    assert!(
        after.contains("Xk29fjq81Lz") && after.contains("kind: code"),
        "{after}"
    );
    assert!(refusal(before, json!({"cause": as_shown})).contains("masked credential"));
}

#[test]
fn a_change_that_would_spread_is_refused() {
    let aliased = "---\ntags: &names [a]\ncategories: *names\n---\n";
    assert!(refusal(aliased, json!({"tags": ["b"]})).contains("by hand"));
    assert!(refusal("---\ntitle: [a\n---\n", json!({"fix": "b"})).contains("mend that first"));
}

#[test]
fn a_hidden_page_is_not_published_by_accident() {
    let before = "---\nstatus: pending\n---\n";
    assert!(refusal(before, json!({"status": "resolved"})).contains("would publish"));
    edited(before, json!({"status": "resolved", "draft": false}));
}

#[test]
fn an_old_wrong_value_is_no_obstacle() {
    let after = edited("---\nseverity: huge\n---\n", json!({"fix": "b"}));
    assert_eq!(after, "---\nseverity: huge\nfix: b\n---\n");
}

/// Windows has no modes, and lets only some users make symbolic links.
#[cfg(unix)]
#[test]
fn permissions_and_links_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let site = Site::with(&[("content/real.md", "text\n")]);
    let real = site.path("content/real.md");
    symlink("real.md", site.path(FILE)).unwrap();
    std::fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();

    apply(&site, json!({"kind": "note"})).exits(0);
    assert!(site.path(FILE).is_symlink());
    assert_eq!(site.read("content/real.md"), "---\nkind: note\n---\ntext\n");
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(site.files("content").len(), 1);

    std::fs::set_permissions(&real, PermissionsExt::from_mode(0o440)).unwrap();
    assert!(
        apply(&site, json!({"tags": "a"}))
            .exits(1)
            .stderr
            .contains("read-only")
    );
}

#[test]
fn a_file_that_changed_meanwhile_is_not_overwritten() {
    let folder = Site::with(&[(FILE, "one\n")]);
    let site = zenrei::sources::Site::open(&folder.path("")).unwrap();
    let changes = json!({"kind": "note"}).as_object().unwrap().clone();
    let stale = Edit::prepare(&site, "a.md", &changes, Some(hash::of_bytes(b"zero\n")));
    assert!(matches!(stale, Err(Refusal::Changed)));

    let edit = Edit::prepare(&site, "a.md", &changes, Some(hash::of_bytes(b"one\n"))).unwrap();
    edit.save().unwrap().undo().unwrap();
    assert_eq!(folder.read(FILE), "one\n");

    let saved = edit.save().unwrap();
    folder.write(FILE, "two\n");
    assert!(matches!(saved.undo(), Err(Refusal::Changed)));
    assert!(matches!(edit.save(), Err(Refusal::Changed)));
    assert_eq!(folder.read(FILE), "two\n");
}

/// Ways to write each of some keys. Every comment has the word `note`.
const YAML_KEYS: [&[&str]; 4] = [
    &[
        "title: a\n",
        "title: \"a # b\" # note\n",
        "title: >\n  a\n  # b\n",
    ],
    &[
        "",
        "tags:\n",
        "Tag: a, b\n",
        "tags: [a, # note\n  b]\n",
        "tags:\n- a\n# note\n- b\n",
    ],
    &[
        "",
        "fix:  # note\n",
        "fix: see #12\n  and more\n",
        "'fix': \"a\" #note\n",
        "fix:\n  - a\n  - b # note\n",
        "FIX:\n    # note\n    Summary: |\n      a\n\n      # b\n    workaround: w\n",
        "fix: {\n  kind: none, # note\n  workaround: w }\n",
        "fix:\n  { workaround: w }\n",
    ],
    &["", "\n# note\nother:\n  fix: 1.20\n"],
];
const TOML_KEYS: [&[&str]; 4] = [
    &["title = 'a'\n", "title = \"\"\"\na\n# b\"\"\" # note\n"],
    &["", "Tag = 'a'\n", "# note\ntags = [\n  'a', # note\n]\n"],
    &[
        "",
        "\"fix\" = 'a' # note\n",
        "fix.workaround = 'w'\n",
        "fix = { workaround = 'w' }\n",
        "# note\n[fix] # note\nsummary = 'a' # note\n",
    ],
    &["", "[other]\nfix = 1.20\n"],
];
const PIECES: [&str; 30] = [
    "重启", "a", " ", ": ", " #", "#1", "\n", "\n---\n", "\n+++\n", "\"", "'", "\\", "[", "}",
    "- ", "null", "~", "true", "1.20", "*a", "&a", "|", ">", "\t", "：", "\u{2028}", "\u{85}", "%",
    "?", "😀",
];

fn random_file(dice: &mut Dice) -> String {
    let (mut text, keys, closing) = match dice.roll(3) {
        0 => (String::from("+++\n"), TOML_KEYS, "+++\n"),
        1 => (String::from("---\n"), YAML_KEYS, "---\n"),
        _ => (String::new(), YAML_KEYS, "---\n"),
    };
    text.extend(keys.map(|spellings| dice.pick(spellings)));
    (text + closing + "\nfix: body\n\n---\n").replace('\n', dice.pick(&["\n", "\r\n"]))
}

#[test]
fn any_text_is_read_back_and_all_else_stays() {
    let folder = Site::with(&[]);
    let site = zenrei::sources::Site::open(&folder.path("")).unwrap();
    let read = |text: &str| {
        let mut problems = Vec::new();
        let (matter, _) = front_matter::read(&text.replace('\r', ""), "", &site, &mut problems);
        assert!(problems.is_empty(), "{text}\n{problems:?}");
        matter
    };

    let mut dice = Dice(15);
    for _ in 0..400 {
        let before = random_file(&mut dice);
        let pieces: String = (0..=dice.roll(4)).map(|_| dice.pick(&PIECES)).collect();
        let summary = Some(pieces.trim()).filter(|text| !text.is_empty() && dice.roll(4) > 0);
        let tags = [json!(["x y", "#1"]), Value::Null][dice.roll(2)].clone();
        let changes =
            json!({"fix": {"kind": "code", "summary": summary.unwrap_or("")}, "tags": tags});

        folder.write(FILE, &before);
        let edit = Edit::prepare(&site, "a.md", changes.as_object().unwrap(), None);
        let edit = edit.unwrap_or_else(|refusal| panic!("{refusal}\n{before}\n{changes}"));
        let saved = edit.save().unwrap();
        let after = folder.read(FILE);

        let old = read(&before);
        let new = read(&after);
        let fix = |matter: &front_matter::FrontMatter| {
            json!(matter.wording.summaries.fix)["text"].clone()
        };
        assert_eq!(fix(&new), summary.map_or(fix(&old), Value::from), "{after}");
        assert_eq!(new.facts.kinds.fix.as_deref(), Some("code"));
        assert_eq!(
            json!(new.wording.tags),
            if tags.is_null() { json!([]) } else { tags }
        );
        assert_eq!(
            json!(new.wording.summaries.workaround),
            json!(old.wording.summaries.workaround)
        );
        assert_eq!((new.title, new.extra), (old.title, old.extra));
        assert_eq!(
            after.matches("note").count(),
            before.matches("note").count(),
            "{after}"
        );
        assert!(after.ends_with(&before[before.find("fix: body").unwrap()..]));

        saved.undo().unwrap();
        assert_eq!(folder.read(FILE), before);
    }
}
