//! What every stage uses. Nothing here knows a stage.

pub mod artifact;
pub mod cache;
pub mod diagnostic;
pub mod files;
pub mod gzip;
pub mod hash;
pub mod lock;
pub mod memory;
pub mod network;
pub mod paths;
