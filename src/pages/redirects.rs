//! The small page at each earlier address of a write-up.

use super::presenter::Target;
use super::render::Renderer;
use super::views::RedirectView;
use crate::base::artifact::Artifact;
use crate::catalog::{Page, Redirect};

pub fn artifact<'a>(redirect: &Redirect, page: &'a Page, renderer: &Renderer<'a>) -> Artifact<'a> {
    let view = RedirectView {
        title: &page.version.title,
        target: page.path.url(),
    };
    let place = Target::new(redirect.from.path.clone(), Vec::new());
    renderer.page(place, "redirect.html", view)
}
