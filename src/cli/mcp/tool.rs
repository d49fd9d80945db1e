//! What a tool is. The doc comments on the fields of its arguments and its result go into their
//! schemas, so they are written for the model that calls it.

use crate::built_site::BuiltSite;
use anyhow::Context;
use rmcp::model::{JsonObject, ToolAnnotations};
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::sync::Arc;

/// Implemented by the tool's arguments.
pub trait Tool: DeserializeOwned + JsonSchema {
    const NAME: &str;
    const TITLE: &str;
    const DESCRIPTION: &str;
    type Output: Serialize + JsonSchema;

    fn run(self, site: &mut BuiltSite) -> anyhow::Result<Self::Output>;
}

/// A tool as the server holds it, with JSON in place of its types.
pub struct Offer {
    pub listing: rmcp::model::Tool,
    pub call: fn(JsonObject, &mut BuiltSite) -> anyhow::Result<Value>,
}

impl Offer {
    pub fn of<T: Tool>() -> Self {
        let input = schema::<T>(SchemaSettings::draft2020_12());
        let output = schema::<T::Output>(SchemaSettings::draft2020_12().for_serialize());
        let annotations = ToolAnnotations::new()
            .read_only(true)
            .destructive(false)
            .idempotent(true)
            .open_world(false);

        let listing = rmcp::model::Tool::new(T::NAME, T::DESCRIPTION, input)
            .with_title(T::TITLE)
            .with_raw_output_schema(output)
            .with_annotations(annotations);
        Self {
            listing,
            call: call::<T>,
        }
    }
}

fn call<T: Tool>(mut arguments: JsonObject, site: &mut BuiltSite) -> anyhow::Result<Value> {
    // Some models send every argument, with null for those that they mean to leave out.
    arguments.retain(|_, value| !value.is_null());

    let tool: T = serde_json::from_value(arguments.into()).context("wrong arguments")?;
    Ok(serde_json::to_value(tool.run(site)?)?)
}

/// Without references and Rust's number formats, which some assistants refuse.
fn schema<T: JsonSchema>(mut settings: SchemaSettings) -> Arc<JsonObject> {
    settings.inline_subschemas = true;
    settings.meta_schema = None;
    let settings = settings.with_transform(RecursiveTransform(remove_format));

    let mut schema = settings.into_generator().into_root_schema_for::<T>();
    schema.remove("title");
    Arc::new(std::mem::take(schema.ensure_object()))
}

fn remove_format(schema: &mut Schema) {
    schema.remove("format");
}
