//! All that templates and exports are given. This is the API that `docs/templates.md` describes, so
//! a field is never removed or renamed.
//!
//! A file is rendered from its view and nothing else, and is made again exactly when the view's
//! hash changes. So a view derives both `Serialize` and `Hash`, and no cache key is kept by hand.
//! Every URL is relative to the site's root.

mod actions;
mod charts;
mod exports;
mod pages;
mod reviews;
mod shapes;

pub use actions::*;
pub use charts::*;
pub use exports::*;
pub use pages::*;
pub use reviews::*;
pub use shapes::*;

use crate::base::hash;
use serde::{Serialize, Serializer};
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

/// A view that many others hold, and that is hashed only once.
pub struct Shared<T> {
    view: Arc<T>,
    hash: u64,
}

impl<T: Hash> Shared<T> {
    pub fn new(view: T) -> Self {
        Self {
            hash: hash::of_hashable(&view),
            view: Arc::new(view),
        }
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self {
            view: self.view.clone(),
            hash: self.hash,
        }
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.view
    }
}

impl<T> Hash for Shared<T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.hash.hash(hasher);
    }
}

impl<T: Serialize> Serialize for Shared<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.view.serialize(serializer)
    }
}

/// A number to two decimal places, which unlike a float can be hashed.
#[derive(Clone, Copy, Hash)]
pub struct Decimal {
    hundredths: i64,
}

impl From<f64> for Decimal {
    fn from(value: f64) -> Self {
        Self {
            hundredths: (value * 100.0).round() as i64,
        }
    }
}

impl From<Decimal> for f64 {
    fn from(decimal: Decimal) -> Self {
        decimal.hundredths as f64 / 100.0
    }
}

impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64((*self).into())
    }
}

/// JSON text, which a template sees as the value that it stands for.
#[derive(Hash)]
pub struct Json<'a>(pub &'a str);

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let value: serde_json::Value = self.0.parse().unwrap_or_default();
        value.serialize(serializer)
    }
}
