//! The steps in which one write-up is typed: what each field states, or may be given.

use crate::review::{Field, Pending};
use crate::sources::Site;
use crate::sources::config::{FieldType, RequiredField, Vocabulary};
use crate::writeup::{Facts, Finding, PageKind, Status, Wording, missing_key};
use serde::Serialize;

#[derive(Serialize)]
pub struct Step {
    /// A key of front matter, or `workaround`.
    pub field: String,
    pub shape: Shape,
    pub value: Choice,
    pub kind: Option<Choice>,
    pub required: bool,
    /// It is asked only on request.
    pub optional: bool,
    /// It is still asked of a write-up that is not an incident.
    pub for_note: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    Passage,
    /// Several, with commas between them.
    Names,
    Line,
    /// One of a list, and nothing else.
    Choice,
}

#[derive(Default, Serialize)]
pub struct Choice {
    /// Under which its answer is sent.
    pub key: String,
    /// Empty if only a translation states it.
    pub stated: Option<String>,
    /// Guesses, best first.
    suggested: Vec<String>,
    others: Vec<String>,
}

impl Step {
    fn new(field: &str, shape: Shape) -> Self {
        Self {
            field: field.into(),
            shape,
            value: Choice {
                key: field.into(),
                ..Choice::default()
            },
            kind: None,
            required: false,
            optional: false,
            for_note: false,
        }
    }

    /// Its value and its kind, as far as they are not stated.
    pub fn open_choices(&self) -> impl Iterator<Item = &Choice> {
        let choices = [&self.value].into_iter().chain(&self.kind);
        choices.filter(|choice| choice.stated.is_none())
    }

    pub fn is_asked(&self) -> bool {
        !self.optional && self.open_choices().next().is_some()
    }

    fn has_something_to_show(&self) -> bool {
        let mut choices = [&self.value].into_iter().chain(&self.kind);
        choices.any(|choice| choice.stated.as_deref() != Some(""))
    }
}

pub fn steps(page: &Pending, site: &Site) -> Vec<Step> {
    let mut steps = Vec::new();
    for finding in Finding::ALL {
        steps.push(finding_step(finding, page, site));
    }
    steps.push(component_step(page));
    steps.push(date_step(page));

    for field in &page.missing {
        let step = step_for_required(field, page, site);
        if steps.iter().all(|other| other.field != step.field) {
            steps.push(step);
        }
    }
    for field in &site.config.required {
        mark_required(field, &mut steps);
    }

    steps.retain(Step::has_something_to_show);
    steps
}

fn finding_step(finding: Finding, page: &Pending, site: &Site) -> Step {
    let suggestions = &page.suggestions;
    let mut step = Step::new(finding.name(), Shape::Passage);
    step.optional = finding == Finding::Workaround;
    step.value.suggested = match finding {
        Finding::Symptom => suggestions.symptom.clone(),
        Finding::Cause => suggestions.cause.clone(),
        Finding::Fix => suggestions.fix.clone(),
        Finding::Workaround => suggestions.workaround.clone(),
    };

    // An excerpt has a section, and is a guess.
    let summary = page.writeup.version.wording.summaries[finding].as_ref();
    let stated = summary.filter(|summary| summary.section.is_none());
    let text = stated.map(|summary| summary.text.clone());
    step.value.stated = if_stated(page, Field::Summary(finding), text);

    if let Some(vocabulary) = finding.vocabulary() {
        step.kind = Some(kind_choice(vocabulary, page, site));
    }
    step
}

fn kind_choice(vocabulary: Vocabulary, page: &Pending, site: &Site) -> Choice {
    let suggested = match vocabulary {
        Vocabulary::Symptom => &page.suggestions.symptom_kind,
        Vocabulary::Cause => &page.suggestions.cause_kind,
        Vocabulary::Fix => &page.suggestions.fix_kind,
    };
    let mut others: Vec<String> = site.labels.kinds(vocabulary).map(String::from).collect();
    others.retain(|kind| !suggested.contains(kind));

    let kind = page.writeup.facts.kinds[vocabulary].clone();
    Choice {
        key: format!("{}_kind", vocabulary.name()),
        stated: if_stated(page, Field::Kind(vocabulary), kind),
        suggested: suggested.clone(),
        others,
    }
}

fn component_step(page: &Pending) -> Step {
    let names = page.writeup.facts.components.join(", ");
    let mut step = Step::new("component", Shape::Names);
    step.value.stated = if_stated(page, Field::Component, Some(names));
    step.value.suggested = page.suggestions.component.clone();
    step
}

fn date_step(page: &Pending) -> Step {
    let date = page.writeup.facts.date().map(|date| date.iso_date());
    let mut step = Step::new("date", Shape::Line);
    step.value.stated = if_stated(page, Field::Date, date);
    step.value.suggested = page.suggestions.date.clone();
    step
}

fn if_stated(page: &Pending, field: Field, value: Option<String>) -> Option<String> {
    if page.unstated.contains(&field) {
        return None;
    }
    Some(value.unwrap_or_default())
}

/// `None` if a page with these facts never needs the field.
fn key_of<'a>(field: &'a RequiredField, facts: &Facts) -> Option<&'a str> {
    match field {
        RequiredField::Title => Some("title"),
        _ => missing_key(field, facts, &Wording::default()),
    }
}

fn mark_required(field: &RequiredField, steps: &mut [Step]) {
    let key = key_of(field, &Facts::default());
    let note = Facts {
        page_kind: Some(PageKind::Note),
        ..Facts::default()
    };

    if let Some(step) = steps.iter_mut().find(|step| Some(&*step.field) == key) {
        step.required = true;
        step.for_note = key_of(field, &note).is_some();
    }
}

fn step_for_required(field: &RequiredField, page: &Pending, site: &Site) -> Step {
    let (shape, others) = match field {
        RequiredField::Severity => (Shape::Choice, site.config.severities.clone()),
        RequiredField::Status => {
            let names = Status::ALL.map(|status| status.name().to_owned());
            (Shape::Choice, names.into())
        }
        RequiredField::Tags | RequiredField::Authors => (Shape::Names, Vec::new()),
        RequiredField::Own(name) => match site.config.fields.named(name) {
            Some(own) if own.kind == FieldType::Choice => {
                (Shape::Choice, own.value_names().map(String::from).collect())
            }
            _ => (Shape::Line, Vec::new()),
        },
        _ => (Shape::Line, Vec::new()),
    };

    let key = key_of(field, &Facts::default()).expect("a blank page lacks every field");
    let mut step = Step::new(key, shape);
    step.value.others = others;
    if matches!(field, RequiredField::Title) {
        // It is made from the file's name.
        step.value
            .suggested
            .push(page.writeup.version.title.clone());
    }
    step
}
