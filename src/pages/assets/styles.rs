//! The style sheet that a page links.

use super::{Assets, join};
use crate::base::diagnostic::Diagnostic;
use crate::base::paths::last_name;
use crate::sources::Overlay;

/// The place for a site's own rules, which come after all others.
const CUSTOM: &str = "css/custom.css";
/// Whoever gives a file this name means it for paper, whether or not it says `@media print`.
const PRINT: &str = "css/print.css";

/// The built-in parts joined or, if the site replaces any, a list of imports in the parts' order.
/// An `@import` must come before all rules, so then each run of built-in parts is a file too:
///
/// ```css
/// @import "./site-1a2b3c4d.css";
/// @import "./custom.css?v=5e6f7a8b";
/// ```
pub fn entry(name: &str, overlay: &Overlay, assets: &mut Assets) -> Result<String, Diagnostic> {
    let parts = if is_own(name, overlay) {
        vec![name.to_owned(), CUSTOM.to_owned()]
    } else {
        join::parts(name, overlay)
    };
    if !parts.iter().any(|part| is_own(part, overlay)) {
        return Ok(join::text(&parts, overlay));
    }

    let version = assets.expose_parts(".css", overlay)?;
    let mut imports = String::new();
    for run in parts.chunk_by(|left, right| !is_own(left, overlay) && !is_own(right, overlay)) {
        let url = if is_own(&run[0], overlay) {
            format!("{}?v={version}", run[0])
        } else {
            let rules = join::text(run, overlay);
            if rules.is_empty() {
                continue;
            }
            assets.add_hashed(name, rules.into_bytes()).url()
        };
        let medium = if run == [PRINT] { " print" } else { "" };
        imports += &format!("@import \"./{}\"{medium};\n", last_name(&url));
    }
    Ok(imports)
}

fn is_own(name: &str, overlay: &Overlay) -> bool {
    overlay.own.contains_key(name)
}
