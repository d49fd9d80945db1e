//! The Simplified, Traditional and Japanese forms of Han characters, from OpenCC's tables.
//!
//! One character may be written in three ways: 发, 發 and 発. Search folds them all to the
//! Simplified form, and the forms that a text uses tell its language.

use hanconv::RawDictionary;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;
use std::sync::LazyLock;
use zenrei_search::analysis::HAN_BLOCK;

/// OpenCC lists these as Japanese forms of 豫, 缺, 辨, 罐 and 酢, but each is a word of its own.
const DISTINCT_IN_JAPANESE: &str = "予欠弁缶醋";

// The dictionaries are chosen in constants, which keeps OpenCC's megabyte of phrases out of the
// program. A line is a character and then its other forms: `发 發 髮`.
const SIMPLIFIED_TO_TRADITIONAL: &str = RawDictionary::STCharacters.text();
const TRADITIONAL_TO_SIMPLIFIED: &str = RawDictionary::TSCharacters.text();

/// Each maps OpenCC's standard Traditional form to the one that a region writes.
const REGIONAL_VARIANTS: [(&str, Form); 3] = [
    (RawDictionary::TWVariants.text(), Form::Traditional),
    (RawDictionary::HKVariants.text(), Form::Traditional),
    (RawDictionary::JPVariants.text(), Form::Japanese),
];

pub static HAN: LazyLock<HanTable> = LazyLock::new(HanTable::from_opencc);

/// Which writing system uses a form, where the three do not share it.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Simplified,
    Traditional,
    Japanese,
}

pub struct HanTable {
    /// Each variant and its Simplified form, in ascending order.
    pub pairs: Vec<(char, char)>,
    /// For each character of [`HAN_BLOCK`].
    forms: Vec<Option<Form>>,
}

impl HanTable {
    /// `None` for a character that tells nothing of the writing system, such as 中 or `a`.
    pub fn form(&self, ch: char) -> Option<Form> {
        *self.forms.get(index(ch))?
    }

    fn from_opencc() -> Self {
        let mut simplified_of: BTreeMap<char, char> = han_pairs(TRADITIONAL_TO_SIMPLIFIED)
            .filter(|(traditional, simplified)| traditional != simplified)
            .collect();
        let mut forms = chinese_forms(&simplified_of);
        add_regional_variants(&mut simplified_of, &mut forms);

        // What a variant maps to may be listed as a variant itself.
        let mut pairs = Vec::with_capacity(simplified_of.len());
        for (&variant, simplified) in &simplified_of {
            let simplest = simplified_of.get(simplified).unwrap_or(simplified);
            pairs.push((variant, *simplest));
        }

        Self { pairs, forms }
    }
}

/// Marks the characters that only Simplified Chinese uses, and those that only Traditional does.
fn chinese_forms(simplified_of: &BTreeMap<char, char>) -> Vec<Option<Form>> {
    let mut forms = vec![None; HAN_BLOCK.count()];
    for &simplified in simplified_of.values() {
        forms[index(simplified)] = Some(Form::Simplified);
    }

    // A Simplified character that Traditional text also uses, such as 里 or 后, tells nothing.
    for line in SIMPLIFIED_TO_TRADITIONAL.lines() {
        let mut words = line.split_whitespace();
        let simplified = words.next().unwrap_or_default();
        let traditional_forms: Vec<&str> = words.collect();

        let is_shared = traditional_forms.len() > 1 && traditional_forms.contains(&simplified);
        if is_shared && let Some(ch) = single_han(simplified) {
            forms[index(ch)] = None;
        }
    }

    for &traditional in simplified_of.keys() {
        forms[index(traditional)] = Some(Form::Traditional);
    }
    forms
}

/// Adds the forms of Taiwan, Hong Kong and Japan, such as 発. What is known already stays.
fn add_regional_variants(simplified_of: &mut BTreeMap<char, char>, forms: &mut [Option<Form>]) {
    // Japanese shares many forms with Simplified Chinese, such as 国. Those are no variants.
    let simplified_forms: FxHashSet<char> = simplified_of.values().copied().collect();

    for (dictionary, form) in REGIONAL_VARIANTS {
        for (standard, variant) in han_pairs(dictionary) {
            let simplified = *simplified_of.get(&standard).unwrap_or(&standard);
            let is_simplified = variant == simplified || simplified_forms.contains(&variant);
            if is_simplified || DISTINCT_IN_JAPANESE.contains(variant) {
                continue;
            }

            simplified_of.entry(variant).or_insert(simplified);
            forms[index(variant)].get_or_insert(form);
        }
    }
}

/// A character's place in [`HAN_BLOCK`]. Any other character's is past the end.
fn index(ch: char) -> usize {
    (ch as usize).wrapping_sub(*HAN_BLOCK.start() as usize)
}

/// The entries of a dictionary that map one character of [`HAN_BLOCK`] to another.
fn han_pairs(dictionary: &str) -> impl Iterator<Item = (char, char)> {
    dictionary.lines().filter_map(|line| {
        let mut words = line.split_whitespace();
        Some((single_han(words.next()?)?, single_han(words.next()?)?))
    })
}

fn single_han(text: &str) -> Option<char> {
    let ch = text.parse().ok()?;
    HAN_BLOCK.contains(&ch).then_some(ch)
}
