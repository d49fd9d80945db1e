//! From a view to a file. Nothing here can see the catalog, so a file cannot show what its key does
//! not cover.

use super::presenter::{Presenter, Target};
use super::theme::Theme;
use crate::base::artifact::{Artifact, Failure};
use crate::base::hash;
use serde::Serialize;
use std::hash::Hash;
use std::sync::Arc;
use tera::Context;

/// Renders the pages of one language.
pub struct Renderer<'a> {
    theme: &'a Theme,
    /// The variables that all of them have.
    frame: Arc<Context>,
    /// Covers those and the templates.
    key: u64,
}

impl<'a> Renderer<'a> {
    pub fn new(presenter: &Presenter<'a, '_>) -> Self {
        let theme = presenter.inputs.theme;
        let frame = presenter.frame();
        Self {
            theme,
            key: hash::of_hashable(&(theme.key, &frame)),
            frame: Arc::new(context_of(&frame)),
        }
    }

    pub fn page<View: Serialize + Hash + Send + Sync + 'a>(
        &self,
        target: Target<'a>,
        template: &'static str,
        view: View,
    ) -> Artifact<'a> {
        self.page_from(target, template, view, |view| Ok(context_of(view)))
    }

    /// For a view that is completed only when the page is needed. `variables` is a plain function
    /// so that it can capture nothing beside the `view`.
    pub fn page_from<View: Hash + Send + Sync + 'a>(
        &self,
        target: Target<'a>,
        template: &'static str,
        view: View,
        variables: fn(&View) -> Result<Context, Failure>,
    ) -> Artifact<'a> {
        let Target { path, place } = target;
        let key = hash::of_hashable(&(self.key, template, &place, &view));
        let theme = self.theme;
        let frame = self.frame.clone();

        Artifact::file(path, &key, move || {
            let mut context = Context::clone(&frame);
            context.extend(context_of(&place));
            context.extend(variables(&view)?);
            Ok(theme.render(template, &context)?.into_bytes())
        })
    }
}

pub fn context_of(view: &impl Serialize) -> Context {
    Context::from_serialize(view).expect("a view is a struct")
}
