//! The options of `zenrei search` that narrow its results.

use crate::base::diagnostic::suggest;
use crate::built_site::BuiltSite;
use crate::text::language::Language;
use crate::writeup::Status;
use anyhow::bail;
use zenrei_search::{Facet, FacetValue, Filter};

#[derive(clap::Args)]
#[command(next_help_heading = "Filters (repeat one to allow several values)")]
pub struct FilterArgs {
    /// A component, with those nested in it
    #[arg(long, value_name = "NAME")]
    component: Vec<String>,
    /// A kind of symptom
    #[arg(long, value_name = "KIND")]
    symptom: Vec<String>,
    /// A kind of cause
    #[arg(long, value_name = "KIND")]
    cause: Vec<String>,
    /// A kind of fix
    #[arg(long, value_name = "KIND")]
    fix: Vec<String>,
    /// A level of the site's scale
    #[arg(long, value_name = "LEVEL")]
    severity: Vec<String>,
    /// How far the incident has got
    #[arg(long, value_parser = Status::ALL.map(Status::name))]
    status: Vec<String>,
    /// The language of the write-up
    #[arg(long)]
    lang: Vec<Language>,
    /// A tag
    #[arg(long)]
    tag: Vec<String>,
    /// A value of one of the site's own fields, as in team=payments
    #[arg(long, value_name = "NAME=VALUE", value_parser = name_and_value)]
    field: Vec<(String, String)>,
    /// The earliest year, quarter, month or day: 2025, 2025-Q1, 2025-03 or 2025-03-04
    #[arg(long, value_name = "DATE", value_parser = date)]
    from: Vec<String>,
    /// The latest year, quarter, month or day
    #[arg(long, value_name = "DATE", value_parser = date)]
    to: Vec<String>,
}

impl FilterArgs {
    /// Fails for a field that the site does not have.
    pub fn to_filters(&self, site: &BuiltSite) -> anyhow::Result<Vec<Filter>> {
        let mut filters = Vec::new();
        for facet in Facet::ALL {
            for value in self.values_of(&facet) {
                filters.push(Filter::Is(FacetValue::new(facet.clone(), &value)));
            }
        }
        for (name, value) in &self.field {
            filters.push(Filter::Is(FacetValue::new(own_facet(name, site)?, value)));
        }

        filters.extend(self.from.iter().cloned().map(Filter::From));
        filters.extend(self.to.iter().cloned().map(Filter::To));
        Ok(filters)
    }

    fn values_of(&self, facet: &Facet) -> Vec<String> {
        match facet {
            Facet::Component => self.component.clone(),
            Facet::Symptom => self.symptom.clone(),
            Facet::Cause => self.cause.clone(),
            Facet::Fix => self.fix.clone(),
            Facet::Severity => self.severity.clone(),
            Facet::Status => self.status.clone(),
            Facet::Language => self.lang.iter().map(|lang| lang.tag().into()).collect(),
            Facet::Tag => self.tag.clone(),
            // These have no option, and are typed among the words: `kind:note`.
            Facet::Kind | Facet::Date => Vec::new(),
            Facet::Own(_) => Vec::new(),
        }
    }
}

fn own_facet(name: &str, site: &BuiltSite) -> anyhow::Result<Facet> {
    if let Some(facet) = site.own_facet(name) {
        return Ok(facet);
    }

    let names = site.own_facet_names();
    if names.is_empty() {
        bail!("the site has no choice or text fields of its own to filter by");
    }
    bail!(
        "the site has no choice or text field `{name}`; {}",
        suggest(name, names)
    )
}

fn name_and_value(typed: &str) -> Result<(String, String), &'static str> {
    match typed.split_once(['=', ':', '＝', '：']) {
        Some((name, value)) if !value.is_empty() => Ok((name.into(), value.into())),
        _ => Err("write the field's name and a value, as in team=payments"),
    }
}

fn date(typed: &str) -> Result<String, &'static str> {
    zenrei_search::iso_date(typed).ok_or("write 2025, 2025-Q1, 2025-03 or 2025-03-04")
}
