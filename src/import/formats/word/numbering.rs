//! Automatic bullets and numbers, counted as Word counts them.

use super::content::{Marker, MarkerKind};
use super::xml::Element;
use roxmltree::Node;
use std::collections::{HashMap, HashSet};

const LEVELS: usize = 9;
const MAX_NUMBER: usize = 999_999;
const MAX_PATTERN_CHARS: usize = 60;

pub struct Numbering<'a> {
    lists: HashMap<&'a str, Node<'a, 'a>>,
    definitions: HashMap<&'a str, Node<'a, 'a>>,
    /// The last number at each level. Lists that share a definition count on from each other.
    counts: HashMap<&'a str, [Option<usize>; LEVELS]>,
    /// The lists and levels that have had an item, and so do not restart again.
    begun: HashSet<(&'a str, usize)>,
}

impl<'a> Numbering<'a> {
    pub fn new(root: Node<'a, 'a>) -> Self {
        Self {
            lists: by_attribute(root, "num", "numId"),
            definitions: by_attribute(root, "abstractNum", "abstractNumId"),
            counts: HashMap::new(),
            begun: HashSet::new(),
        }
    }

    /// Counts a paragraph, given its properties with the nearest first.
    pub fn next(&mut self, properties: &[Node<'a, 'a>]) -> Option<Marker> {
        let references = properties.iter().filter_map(|node| node.child("numPr"));
        let list_id = references.clone().find_map(|node| node.value("numId"))?;
        let level = references.clone().find_map(|node| node.number("ilvl"));
        let level = level.unwrap_or(0).min(LEVELS - 1);

        let list = *self.lists.get(list_id)?;
        let definition = self.definition(list)?;
        let settings = level_settings(list, definition, level)?;

        let id = definition.attr("abstractNumId")?;
        let counts = self.counts.entry(id).or_default();
        let mut number = counts[level].map_or(start(settings), |last| last + 1);
        if self.begun.insert((list_id, level))
            && let Some(changes) = at_level(list, "lvlOverride", level)
            && let Some(restart) = changes.number("startOverride")
        {
            number = restart.min(MAX_NUMBER);
        }
        counts[level] = Some(number);
        counts[level + 1..].fill(None);

        let format = settings.value("numFmt").unwrap_or("decimal");
        let pattern = settings.value("lvlText").unwrap_or_default();
        let mut label: String = pattern.chars().take(MAX_PATTERN_CHARS).collect();
        for (outer, count) in counts[..=level].iter_mut().enumerate() {
            let Some(outer_settings) = level_settings(list, definition, outer) else {
                continue;
            };
            let format = match outer_settings.value("numFmt") {
                Some(format) if settings.switch("isLgl") != Some(true) => format,
                _ => "decimal",
            };
            let written = numeral(*count.get_or_insert(start(outer_settings)), format);
            label = label.replace(&format!("%{}", outer + 1), &written);
        }

        let kind = match format {
            "none" => return None,
            "bullet" => {
                label.clear();
                MarkerKind::Bullet
            }
            _ if is_plain(format, pattern) => MarkerKind::Number(number),
            _ => MarkerKind::Label,
        };
        Some(Marker { level, kind, label })
    }

    fn definition(&self, list: Node<'a, 'a>) -> Option<Node<'a, 'a>> {
        let definition = *self.definitions.get(list.value("abstractNumId")?)?;
        let Some(style) = definition.value("numStyleLink") else {
            return Some(definition);
        };

        let mut all = definition.parent()?.all("abstractNum");
        all.find(|other| other.value("styleLink") == Some(style))
    }
}

fn by_attribute<'a>(root: Node<'a, 'a>, name: &str, key: &str) -> HashMap<&'a str, Node<'a, 'a>> {
    let nodes = root.all(name);
    (nodes.filter_map(|node| Some((node.attr(key)?, node)))).collect()
}

fn at_level<'a>(parent: Node<'a, 'a>, name: &str, level: usize) -> Option<Node<'a, 'a>> {
    let level = level.to_string();
    (parent.all(name)).find(|node| node.attr("ilvl") == Some(&level))
}

fn level_settings<'a>(
    list: Node<'a, 'a>,
    definition: Node<'a, 'a>,
    level: usize,
) -> Option<Node<'a, 'a>> {
    let own = at_level(list, "lvlOverride", level).and_then(|node| node.child("lvl"));
    own.or_else(|| at_level(definition, "lvl", level))
}

fn start<'a>(settings: Node<'a, 'a>) -> usize {
    settings.number("start").unwrap_or(1).min(MAX_NUMBER)
}

/// Whether a Markdown list says the same. It does for `(a)`, but not for `一、`, `2.1` or `步骤1`.
fn is_plain(format: &str, pattern: &str) -> bool {
    let is_han = format.contains("Counting") || format.starts_with("ideograph");
    !is_han && pattern.matches('%').count() == 1 && !pattern.contains(char::is_alphabetic)
}

fn numeral(number: usize, format: &str) -> String {
    let series = match format {
        "lowerLetter" => "abcdefghijklmnopqrstuvwxyz",
        "upperLetter" => "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
        "lowerRoman" => "ⅰⅱⅲⅳⅴⅵⅶⅷⅸⅹⅺⅻ",
        "upperRoman" => "ⅠⅡⅢⅣⅤⅥⅦⅧⅨⅩⅪⅫ",
        "ideographTraditional" => "甲乙丙丁戊己庚辛壬癸",
        "aiueo" | "aiueoFullWidth" => "アイウエオカキクケコサシスセソタチツテト",
        "iroha" | "irohaFullWidth" => "イロハニホヘトチリヌルヲワカヨタレソツネ",
        _ if format.starts_with("decimalEnclosedCircle") => "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳",
        _ if format.contains("Counting") || format == "ideographDigital" => {
            return han_numeral(number);
        }
        _ => "",
    };
    match number.checked_sub(1).and_then(|at| series.chars().nth(at)) {
        Some(ch) => ch.into(),
        None => number.to_string(),
    }
}

fn han_numeral(number: usize) -> String {
    const DIGITS: [&str; 10] = ["", "一", "二", "三", "四", "五", "六", "七", "八", "九"];
    match number {
        1..10 => DIGITS[number].into(),
        10..20 => format!("十{}", DIGITS[number % 10]),
        20..100 => format!("{}十{}", DIGITS[number / 10], DIGITS[number % 10]),
        _ => number.to_string(),
    }
}
