//! Other tools' and teams' names for our keys. The original key stays beside ours.

use super::entries::{Entry, member, texts};
use super::{Matter, accepted};
use crate::import::layout::Generator;
use crate::sources::Site;
use crate::sources::phrases::{Headings, Topic};
use crate::writeup::front_matter::Node;

/// Each key of ours and its other names, as [`Entry::name`] spells them.
const SYNONYMS: [(&str, &[&str]); 10] = [
    ("title", &["标题", "標題", "タイトル"]),
    (
        "date",
        &[
            "日期",
            "日付",
            "发生时间",
            "發生時間",
            "発生日時",
            "incidentdate",
            "starttime",
            "startedat",
        ],
    ),
    ("detected", &["detectedat", "发现时间", "検知日時"]),
    ("mitigated", &["mitigatedat"]),
    (
        "resolved",
        &["resolvedat", "resolvedwhen", "恢复时间", "復旧日時"],
    ),
    ("lang", &["language", "locale"]),
    ("severity", &["sev", "故障等级", "重大度"]),
    (
        "component",
        &[
            "service",
            "services",
            "subsystem",
            "affected",
            "affectedservices",
            "组件",
            "影响系统",
            "影響サービス",
        ],
    ),
    ("authors", &["作者", "著者"]),
    ("aliases", &["redirectfrom"]),
];
const TAG_KEYS: [&str; 8] = [
    "categories",
    "category",
    "topics",
    "标签",
    "標籤",
    "分类",
    "タグ",
    "カテゴリ",
];

pub fn apply(matter: &mut Matter, entries: &[Entry], generator: Generator) {
    let mut fix = Vec::new();
    for entry in entries {
        let name = entry.name();
        let value = entry.value.clone();
        if let Some((key, _)) = SYNONYMS
            .iter()
            .find(|(_, names)| names.contains(&name.as_str()))
        {
            matter.infer(key, value.clone());
        }

        match topic_told_by(entry, &matter.site.phrases.headings) {
            Some(Topic::Symptom) => matter.infer("symptom", value),
            Some(Topic::Cause) => matter.infer("cause", value),
            Some(Topic::Fix) => fix.push(("summary".to_owned(), value)),
            Some(Topic::Workaround) => fix.push(("workaround".to_owned(), value)),
            _ => {}
        }
    }
    matter.infer("fix", Node::Map(fix));
    gather_tags(matter, entries, generator);
}

/// A key may be any heading, as in `root_cause`. But `issue: 1234` and `resolution: 1080p` are no
/// accounts of anything.
fn topic_told_by(entry: &Entry, headings: &Headings) -> Option<Topic> {
    let topic = headings.named(&entry.key.replace(['_', '-'], " "))?;
    let is_in_words = texts(&entry.value)
        .iter()
        .any(|text| !text.is_ascii() || text.contains(' '));
    is_in_words.then_some(topic)
}

/// Categories and topics are tags here. A tag that names one of the site's components is that too.
fn gather_tags(matter: &mut Matter, entries: &[Entry], generator: Generator) {
    let site = matter.site;
    let own = matter.stated("tags");
    let stated = own
        .map(|entry| tags_in(entry.value.clone(), site))
        .unwrap_or_default();

    let mut tags = Vec::new();
    let others = entries
        .iter()
        .filter(|entry| TAG_KEYS.contains(&entry.name().as_str()));
    for entry in own.into_iter().chain(others) {
        tags.extend(tags_in(as_generator_reads(entry, generator), site));
    }
    // Zola's.
    for taxonomies in entries.iter().filter(|entry| entry.key == "taxonomies") {
        for value in ["tags", "categories"]
            .iter()
            .filter_map(|key| member(&taxonomies.value, key))
        {
            tags.extend(tags_in(value.clone(), site));
        }
    }
    if tags.is_empty() {
        return;
    }

    // Reading them again as one list takes out the repeats.
    let tags = tags_in(list(&tags), site);
    if tags != stated {
        matter.replace("tags", list(&tags));
    }
    let components: Vec<String> = tags
        .iter()
        .filter_map(|tag| site.config.component_named(tag))
        .collect();
    matter.infer("component", list(&components));
}

/// Jekyll splits the text of a plural key at its spaces.
fn as_generator_reads(entry: &Entry, generator: Generator) -> Node {
    let splits = generator == Generator::Jekyll && entry.key.ends_with('s');
    match entry.value.text() {
        Some(text) if splits && text.is_ascii() && !text.contains(',') => {
            list(&text.split_whitespace().collect::<Vec<_>>())
        }
        _ => entry.value.clone(),
    }
}

/// As a build would read them.
fn tags_in(value: Node, site: &Site) -> Vec<String> {
    accepted(&Entry::new("tags", value), site)
        .map(|matter| matter.wording.tags)
        .unwrap_or_default()
}

fn list(texts: &[impl AsRef<str>]) -> Node {
    Node::List(
        texts
            .iter()
            .map(|text| Node::Text(text.as_ref().into()))
            .collect(),
    )
}
