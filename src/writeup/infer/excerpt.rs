//! Joining the likeliest candidates into a few lines that make sense without the rest of the page.

use super::candidates::{COLONS, Candidate, Form, MAX_WIDTH};
use super::reading::Reading;
use crate::text::columns::width;
use crate::writeup::Summary;
use std::collections::BTreeSet;
use zenrei_script::is_cjk;

/// Marks what is left out.
const GAP: &str = " … ";
/// The least chance at which a candidate starts a stretch of its own, and at which it extends one.
const MIN_CHANCE_ALONE: f32 = 0.03;
const MIN_CHANCE_BESIDE: f32 = 0.006;
/// The least chance of a sentence that is quoted without what it introduces.
const MIN_CHANCE_OF_LEAD_IN: f32 = 0.1;
/// Beside a clear answer, a doubtful one from elsewhere only distracts.
const MIN_SHARE_OF_BEST: f32 = 0.15;
/// A candidate's chance is weighed against its width to this power, since room is scarce.
const COST_OF_WIDTH: f32 = 0.3;
const FIXED_COST_WIDTH: f32 = 40.0;
const FINAL_MARKS: [char; 11] = ['。', '.', '；', ';', '！', '!', '？', '?', '，', ',', '、'];

/// Some of a page's candidates, by their places.
pub struct Excerpt<'r> {
    reading: &'r Reading<'r>,
    chances: &'r [f32],
    chosen: BTreeSet<usize>,
    width: usize,
}

impl<'r> Excerpt<'r> {
    /// `chances` has one for each candidate, which is zero for those that may not be quoted. A
    /// stretch is some candidates that follow each other.
    pub fn new(reading: &'r Reading, chances: &'r [f32], max_stretches: usize) -> Option<Self> {
        let mut excerpt = Self {
            reading,
            chances,
            chosen: BTreeSet::new(),
            width: 0,
        };
        let mut ranked: Vec<usize> = (0..chances.len())
            .filter(|&index| chances[index] > 0.0)
            .collect();
        ranked.sort_by_cached_key(|&index| std::cmp::Reverse(excerpt.worth(index).to_bits()));

        let best = *ranked.first()?;
        excerpt.add(best);
        let min_chance_alone = MIN_CHANCE_ALONE.max(MIN_SHARE_OF_BEST * chances[best]);
        for &index in &ranked[1..] {
            let may_stand_alone =
                chances[index] >= min_chance_alone && excerpt.stretch_count() < max_stretches;
            if may_stand_alone || chances[index] >= MIN_CHANCE_ALONE && excerpt.adjoins(index) {
                excerpt.add(index);
            }
        }
        while let Some(&index) = ranked.iter().find(|&&index| excerpt.can_extend_to(index)) {
            excerpt.add(index);
        }

        excerpt.drop_loose_ends();
        (!excerpt.chosen.is_empty()).then_some(excerpt)
    }

    /// Never negative, so its bits sort as it does.
    fn worth(&self, index: usize) -> f32 {
        let cost = width(&self.candidate(index).text) as f32 + FIXED_COST_WIDTH;
        self.chances[index] / cost.powf(COST_OF_WIDTH)
    }

    fn candidate(&self, index: usize) -> &'r Candidate<'r> {
        &self.reading.candidates[index]
    }

    /// With what joins it to the others.
    fn width_of(&self, index: usize) -> usize {
        let joint = if self.adjoins(index) {
            2
        } else {
            GAP.chars().count()
        };
        width(&self.candidate(index).text) + joint
    }

    fn fits(&self, index: usize) -> bool {
        self.chosen.is_empty() || self.width + self.width_of(index) <= MAX_WIDTH
    }

    /// A page may say the same twice, as in its summary and under its own heading.
    fn is_new(&self, index: usize) -> bool {
        let text = &self.candidate(index).text;
        self.chosen
            .iter()
            .all(|&chosen| !self.candidate(chosen).text.contains(&**text))
    }

    fn add(&mut self, index: usize) {
        if self.fits(index) && self.is_new(index) {
            self.width += self.width_of(index);
            self.chosen.insert(index);
        }
    }

    fn adjoins(&self, index: usize) -> bool {
        let follows =
            index > 0 && self.chosen.contains(&(index - 1)) && self.reading.runs_on(index - 1);
        follows || self.chosen.contains(&(index + 1)) && self.reading.runs_on(index)
    }

    fn can_extend_to(&self, index: usize) -> bool {
        // What a chosen sentence introduces belongs to it, however little it says itself.
        let is_introduced =
            index > 0 && self.chosen.contains(&(index - 1)) && self.reading.leads_in(index - 1);
        (is_introduced || self.chances[index] >= MIN_CHANCE_BESIDE)
            && self.adjoins(index)
            && self.fits(index)
            && self.is_new(index)
    }

    fn stretch_count(&self) -> usize {
        let ends = self.chosen.iter().filter(|&&index| !self.goes_on(index));
        ends.count()
    }

    fn goes_on(&self, index: usize) -> bool {
        self.chosen.contains(&(index + 1)) && self.reading.runs_on(index)
    }

    /// A sentence that only introduces what there was no room for says nothing.
    fn drop_loose_ends(&mut self) {
        for index in self.chosen.clone().into_iter().rev() {
            let is_loose = self.reading.leads_in(index) && !self.goes_on(index);
            let says_little = self.chances[index] < MIN_CHANCE_OF_LEAD_IN && self.chosen.len() > 1;
            if is_loose && (says_little || self.candidate(index).is_bare_word()) {
                self.chosen.remove(&index);
            }
        }
    }

    /// The chance of its best stretch. Many doubtful pieces from all over a page do not add up to
    /// an answer: they are the sign of a page that has none.
    pub fn chance(&self) -> f32 {
        let mut stretch = 0.0;
        let mut best_stretch: f32 = 0.0;
        for &index in &self.chosen {
            stretch += self.chances[index];
            best_stretch = best_stretch.max(stretch);
            if !self.goes_on(index) {
                stretch = 0.0;
            }
        }
        best_stretch
    }

    pub fn likeliest(&self) -> &Candidate<'r> {
        let chosen = self.chosen.iter();
        let index = chosen.max_by(|&&a, &&b| self.chances[a].total_cmp(&self.chances[b]));
        self.candidate(*index.expect("one is chosen"))
    }

    pub fn summary(&self) -> Summary {
        let mut text = String::new();
        for &index in &self.chosen {
            let candidate = self.candidate(index);
            let is_last = self.chosen.last() == Some(&index);
            text.push_str(&candidate.quoted());

            if candidate.is_cut || !self.goes_on(index) && (!is_last || text.ends_with(COLONS)) {
                text.push_str(GAP);
            } else if !is_last {
                text.push_str(joint(candidate, self.candidate(index + 1)));
            }
        }

        let section = &self.reading.sections.all[self.likeliest().section];
        Summary {
            text: text.trim_end().into(),
            language: None,
            section: Some(section.anchor.into()),
        }
    }
}

/// What goes between two candidates that follow each other. Headings and items have no full stops.
pub(super) fn joint(first: &Candidate, second: &Candidate) -> &'static str {
    let is_wide = first.text.contains(is_cjk) && !first.form.is_code();
    let has_end = first.text.ends_with(FINAL_MARKS) || first.text.ends_with(COLONS);
    if first.form.is_code() && second.form.is_code() {
        "\n"
    } else if first.form.is_code() || second.form.is_code() {
        " "
    } else if has_end {
        if first.text.ends_with(is_cjk) {
            ""
        } else {
            " "
        }
    } else if first.form == Form::Heading {
        if is_wide { "：" } else { ": " }
    } else if is_wide {
        "；"
    } else {
        "; "
    }
}
