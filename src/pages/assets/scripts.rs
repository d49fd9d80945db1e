//! The script that a page links. It is a classic script, since a page that is opened from disk
//! cannot load modules.

use super::{Assets, bytes_in_force, join};
use crate::base::diagnostic::Diagnostic;
use crate::base::paths::last_name;
use crate::sources::Overlay;
use crate::text::regex;
use regex::Regex;
use std::sync::LazyLock;

/// Syntax that only a module may have, as in `import { all } from "./dom.js";`.
static MODULE_SYNTAX: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?mx)
        (?: ^ \x{feff}? | [;}] | \*/ ) \s*     # where a statement can start
        (?: import \b \s* [^\s(] | export \b ) # any script may call `import(…)`
        | \b import \. meta \b",
    )
});

pub fn entry(name: &str, overlay: &Overlay, assets: &mut Assets) -> Result<Vec<u8>, Diagnostic> {
    let parts = join::parts(name, overlay);
    let code = join::text(&parts, overlay);
    let built_in = format!("(() => {{\n\"use strict\";\n{code}}})();\n");
    if !parts.iter().any(|part| overlay.own.contains_key(part)) {
        return Ok(built_in.into_bytes());
    }

    // A site's entry that stands alone can be the page's script itself.
    let version = assets.expose_parts(".js", overlay)?;
    let in_force = bytes_in_force(name, overlay)?;
    if !MODULE_SYNTAX.is_match(&String::from_utf8_lossy(&in_force)) {
        return Ok(in_force);
    }

    // From disk the site's modules are out of reach, and the built-in script keeps search working.
    let url = format!("./{}?v={version}", last_name(name));
    let loader = format!("if (location.protocol !== \"file:\") import(\"{url}\");\n");
    Ok(format!("{loader}else {built_in}").into_bytes())
}

#[cfg(test)]
mod tests {
    use super::MODULE_SYNTAX;

    #[test]
    fn modules_are_told_from_classic_scripts() {
        for module in [
            "import {\n  all,\n} from './dom.js';",
            "\u{feff}import './a.js';",
            "let a=1;import*as b from'./b.js'",
            "/* Ours. */ export const a = 1;",
            "fetch(new URL('a.json', import.meta.url));",
        ] {
            assert!(MODULE_SYNTAX.is_match(module), "{module}");
        }

        for classic in [
            "// Adds a button to export the table.\nimportant();",
            "import('./later.js');",
            "exports.a = 1;",
        ] {
            assert!(!MODULE_SYNTAX.is_match(classic), "{classic}");
        }
    }
}
