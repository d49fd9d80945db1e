//! `--site`, for the commands that read a built site.

use crate::built_site::Location;
use std::ffi::OsString;

#[derive(clap::Args)]
pub struct SiteArg {
    // Clap neither parses this nor reads the variable, since it would print an address's password
    // in its errors and its help.
    /// The built site: its folder or its address [default: $ZENREI_SITE, or public]
    #[arg(long, value_name = "FOLDER|URL")]
    site: Option<OsString>,
}

impl SiteArg {
    pub fn location(&self) -> anyhow::Result<Location> {
        Location::resolve(self.site.as_deref())
    }
}
