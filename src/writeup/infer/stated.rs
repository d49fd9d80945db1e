//! The facts that people put at the top of a text, in a table or on labelled lines: `故障等级：P1`.
//! Front matter wins, and a value that does not fit is passed over.

use super::rows;
use crate::sources::Site;
use crate::sources::config::Config;
use crate::sources::phrases::{FactName, Topic};
use crate::text::columns::width;
use crate::text::moment::Moment;
use crate::text::regex;
use crate::writeup::markdown::{Block, BlockKind};
use crate::writeup::{Facts, Milestone, Status};
use jiff::tz::TimeZone;
use regex::Regex;
use std::collections::BTreeMap;
use std::sync::LazyLock;

const MAX_TOP_BLOCKS: usize = 80;
/// A longer name is a description, such as 全部用户的下单接口.
const MAX_COMPONENT_WIDTH: usize = 24;
const MAX_COMPONENTS: usize = 8;
const SECONDS_PER_DAY: i64 = 24 * 60 * 60;
const LIST_MARKS: [char; 7] = ['、', '，', ',', '；', ';', '\n', '\t'];

/// The first value that is given for each name.
pub type FactValues = BTreeMap<FactName, String>;

impl From<Milestone> for FactName {
    fn from(milestone: Milestone) -> Self {
        match milestone {
            Milestone::Began => Self::Began,
            Milestone::Detected => Self::Detected,
            Milestone::Mitigated => Self::Mitigated,
            Milestone::Resolved => Self::Resolved,
        }
    }
}

/// `date` is the day on which a time with no date of its own falls.
pub fn facts_from(values: &FactValues, date: Option<Moment>, site: &Site) -> Facts {
    let values: FactValues = values
        .iter()
        .map(|(&name, value)| (name, ticked(value)))
        .collect();
    let value = |name| values.get(&name).map(|value| without_remark(value));
    Facts {
        severity: value(FactName::Severity).and_then(|value| severity(value, &site.config)),
        status: value(FactName::Status).and_then(|value| status(value, site)),
        components: values
            .get(&FactName::Component)
            .map_or(Vec::new(), |value| components(value, &site.config)),
        ..times(&values, date, &site.config.timezone.0)
    }
}

pub fn add_facts(facts: &mut Facts, blocks: &[Block], site: &Site) {
    let values = values_at_top(blocks, site);
    if values.is_empty() {
        return;
    }

    let mut in_text = facts_from(&values, facts.date(), site);
    let times_in_text = Facts {
        times: std::mem::take(&mut in_text.times),
        ..Facts::default()
    };
    facts.merge(&in_text);

    // A blog's `date` is when it was posted, and the times of the text do not go with that.
    let mut timed = facts.clone();
    let disagreements = timed.merge(&times_in_text);
    let known = timed.times.known();
    let is_in_order = known.windows(2).all(|pair| !pair[1].1.is_before(pair[0].1));
    if is_in_order && !disagreements.contains(&Milestone::Began.key()) {
        facts.times = timed.times;
    }
}

fn values_at_top(blocks: &[Block], site: &Site) -> FactValues {
    let phrases = &site.phrases;
    let mut values = FactValues::new();
    let mut note = |name: &str, value: &str| {
        if let Some(name) = phrases.fact_named(name)
            && !value.trim().is_empty()
        {
            values
                .entry(name)
                .or_insert_with(|| value.trim().replace('`', ""));
        }
    };

    let mut index = 0;
    while index < blocks.len().min(MAX_TOP_BLOCKS) {
        let block = &blocks[index];
        let mut block_count = 1;
        match block.kind {
            BlockKind::Heading { .. } if ends_top(phrases.headings.named(&block.text)) => break,
            BlockKind::Cell { .. } => {
                let (table, count) = rows::table(&blocks[index..]);
                // A row may hold two names, each with its value.
                for pair in rows::named_values(table)
                    .iter()
                    .flat_map(|row| row.chunks_exact(2))
                {
                    note(&pair[0], &pair[1]);
                }
                block_count = count;
            }
            BlockKind::Prose => {
                if let Some((name, value)) = block.quotable().split_once([':', '：', '】']) {
                    note(name, value.trim_start_matches([':', '：']));
                }
            }
            _ => {}
        }
        if let Some((label, time)) = time_under_label(&blocks[index..], site) {
            note(label, time);
        }
        index += block_count;
    }
    values
}

/// A letter has `1. 発生日時` on a line or as a heading, and the time on the next line.
fn time_under_label<'a>(blocks: &'a [Block], site: &Site) -> Option<(&'a str, &'a str)> {
    let [label, value, ..] = blocks else {
        return None;
    };
    // A number such as `一、` is made of letters, and would count as a part of the name.
    let unnumbered = label
        .text
        .trim_start_matches(|ch| "一二三四五六七八九十、（）()".contains(ch));
    let name = site.phrases.fact_named(unnumbered)?;
    let is_digit = |ch: char| ch.is_numeric();
    let is_label = matches!(label.kind, BlockKind::Heading { .. } | BlockKind::Prose)
        && !label.text.ends_with(is_digit);
    let is_time = Milestone::ALL.map(FactName::from).contains(&name)
        && value.kind == BlockKind::Prose
        && value.text.contains(is_digit);
    (is_label && is_time).then_some((unnumbered, &value.text))
}

/// From there on, a time or a service is that of some step, and not the incident's.
fn ends_top(topic: Option<Topic>) -> bool {
    matches!(
        topic,
        Some(Topic::Timeline | Topic::Investigation | Topic::Cause | Topic::Fix | Topic::FollowUp)
    )
}

/// Of a form's `□P0 ■P1 □P2`, what is ticked. A value with no empty box is given whole.
fn ticked(value: &str) -> String {
    const EMPTY_BOXES: [char; 3] = ['□', '☐', '○'];
    const TICKS: [char; 7] = ['■', '☑', '☒', '✓', '✔', '√', '●'];
    if !value.contains(EMPTY_BOXES) {
        return value.into();
    }

    let after_ticks = value.split(TICKS).skip(1);
    let choices = after_ticks.filter_map(|rest| rest.split(EMPTY_BOXES).next());
    choices.map(str::trim).collect::<Vec<_>>().join("、")
}

/// `P1（核心业务不可用）` gives `P1`.
fn without_remark(value: &str) -> &str {
    value.split(['（', '(']).next().unwrap_or(value).trim()
}

fn severity(value: &str, config: &Config) -> Option<String> {
    let first_word = value
        .split(|ch: char| !ch.is_ascii_alphanumeric() && ch != '-')
        .find(|word| !word.is_empty());
    config
        .severity_named(value)
        .or_else(|| config.severity_named(first_word?))
}

fn status(value: &str, site: &Site) -> Option<Status> {
    let word = value.trim_matches(|ch: char| !ch.is_alphanumeric());
    let labelled = site.labels.key_of("status", word);
    let key = labelled.or_else(|| site.phrases.status_named(word))?;
    Status::ALL.into_iter().find(|status| status.name() == key)
}

fn components(value: &str, config: &Config) -> Vec<String> {
    static REMARK: LazyLock<Regex> = LazyLock::new(|| regex(r"[(（][^()（）]*[)）]"));
    /// What is written where there is none, or too many to name.
    const NO_NAMES: [&str; 10] = [
        "无", "無", "なし", "不明", "全部", "全体", "n/a", "none", "all", "tbd",
    ];

    let mut components = Vec::new();
    for name in REMARK
        .replace_all(value, "")
        .split(LIST_MARKS)
        .map(str::trim)
    {
        let reads_as_name = name.starts_with(char::is_alphanumeric)
            && name.ends_with(char::is_alphanumeric)
            && width(name) <= MAX_COMPONENT_WIDTH
            && !name.contains([':', '：', '/', '。'])
            && !NO_NAMES.contains(&&*name.to_lowercase());
        let component = match config.component_named(name) {
            None if config.components.is_empty() && reads_as_name => Some(name.into()),
            listed => listed,
        };
        if let Some(component) = component
            && !components.contains(&component)
        {
            components.push(component);
        }
    }
    components.truncate(MAX_COMPONENTS);
    components
}

fn times(values: &FactValues, date: Option<Moment>, zone: &TimeZone) -> Facts {
    static RANGE_MARK: LazyLock<Regex> =
        LazyLock::new(|| regex(r"[~～〜–—→至到]|から|\s-\s|\sto\s|--"));

    let mut facts = Facts::default();
    let times = &mut facts.times;
    if let Some(period) = values.get(&FactName::Began) {
        let mut ends = RANGE_MARK.splitn(period, 2);
        times.began = ends.next().and_then(|start| moment(start, date, zone));
        times.resolved = ends.next().and_then(|end| moment(end, times.began, zone));
    }

    let day = times.began.or(date);
    for milestone in [
        Milestone::Detected,
        Milestone::Mitigated,
        Milestone::Resolved,
    ] {
        let stated = values
            .get(&milestone.into())
            .and_then(|value| moment(value, day, zone));
        times[milestone] = stated.or(times[milestone]);
    }
    facts
}

fn moment(value: &str, day: Option<Moment>, zone: &TimeZone) -> Option<Moment> {
    // Words such as 左右 and 頃 may stand around it, and a remark may follow it.
    static LOOSE_WORDS: LazyLock<Regex> = LazyLock::new(|| regex(r"约|約|左右|前后|頃|ごろ|まで"));
    let value = LOOSE_WORDS.replace_all(value, "");
    let without_last_remark = value.rfind(['（', '(']).map_or(&*value, |at| &value[..at]);

    for text in [value.trim(), without_last_remark.trim()] {
        if let Ok(moment) = Moment::parse(text, zone) {
            return Some(moment);
        }
        // A time of day alone is on the same clock as the day.
        if let Some(day) = day.filter(|day| day.has_day)
            && let Ok(mut moment) = Moment::parse(&format!("{} {text}", day.date()), &day.zone())
            && moment.has_time
        {
            // `23:10 ～ 00:40` ends on the next day. `10:40 ～ 10:00` is a slip of the pen.
            if day.has_time && day.unix_seconds - moment.unix_seconds > SECONDS_PER_DAY / 2 {
                moment.unix_seconds += SECONDS_PER_DAY;
            }
            return Some(moment);
        }
    }
    None
}
