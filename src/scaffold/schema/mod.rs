//! JSON Schemas for editors. They offer each value in its usual spelling; `zenrei check` also
//! accepts others, such as `zh-CN` or a kind's label.

mod own_fields;

use crate::sources::Site;
use crate::sources::config::Config;
use crate::text::language::Language;
use crate::writeup::front_matter::{self, FIELDS};
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Value, json};
use std::borrow::Cow;

pub const CONFIG_FILE: &str = "schemas/config.json";
pub const FRONT_MATTER_FILE: &str = "schemas/front-matter.json";

pub fn config() -> String {
    format!("{:#}\n", schema_of::<Config>())
}

/// Offers the site's own components, severities, kinds and fields.
pub fn front_matter(site: &Site) -> String {
    let mut schema = schema_of::<FrontMatter>();
    for (name, values) in front_matter::choices(site) {
        if !values.is_empty() {
            schema["definitions"][&*name] = one_of(&values);
        }
    }

    let main_language = site.config.languages.first().copied();
    let language = main_language.unwrap_or(Language::English);
    for field in site.config.fields.iter() {
        schema["properties"][&field.name] = own_fields::schema(field, language);
    }
    format!("{schema:#}\n")
}

fn one_of(values: &[&str]) -> Value {
    let mut allowed: Vec<Value> = values.iter().map(|&value| value.into()).collect();

    // YAML reads `severity: 1` as a number.
    for value in values {
        if let Ok(number) = value.parse::<u64>() {
            allowed.push(number.into());
        }
    }
    json!({ "enum": allowed })
}

/// In draft 7, the newest that YAML and TOML editors all read.
fn schema_of<T: JsonSchema>() -> Value {
    SchemaSettings::draft07()
        .into_generator()
        .into_root_schema_for::<T>()
        .to_value()
}

struct FrontMatter;

impl JsonSchema for FrontMatter {
    fn schema_name() -> Cow<'static, str> {
        "FrontMatter".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut properties = serde_json::Map::new();
        for field in FIELDS {
            let mut schema = (field.schema)(generator);
            schema.insert("description".into(), field.about.into());
            properties.insert(field.key.into(), schema.into());
        }

        json_schema!({
            "description": "The front matter of a write-up. Other keys are passed to templates.",
            "type": "object",
            "properties": properties,
        })
    }
}
