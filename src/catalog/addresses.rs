//! Where each page and attachment goes. No two share a path, even where letter case does not count.

use crate::base::hash;
use crate::base::paths::{OutputPath, portable_name, split_extension};
use crate::sources::is_markdown;
use rustc_hash::FxHashSet;

/// The folder of the built site that holds write-ups and attachments.
pub const PAGES_FOLDER: &str = "incidents/";

/// Types that a server or a browser runs, beyond those whose media type says so.
const ACTIVE_EXTENSIONS: [&str; 13] = [
    "php", "phtml", "shtml", "xht", "jsp", "asp", "aspx", "cgi", "mht", "mhtml", "svgz", "xsl",
    "swf",
];

/// A path below `incidents/`, in the two parts between which a suffix can go.
struct Wanted {
    stem: String,
    /// With its dot.
    extension: String,
}

/// The path for each name below `content/`, in the same order.
pub fn assign(names: &[&str]) -> Vec<OutputPath> {
    let wanted: Vec<Wanted> = names.iter().map(|name| Wanted::of(name)).collect();

    // A folder may be named like a file, and then it is the file that gives way.
    let mut taken = FxHashSet::default();
    for Wanted { stem, .. } in wanted.iter().filter(|wanted| wanted.stem.contains('.')) {
        taken.extend(
            stem.match_indices('/')
                .map(|(at, _)| stem[..at].to_lowercase()),
        );
    }

    // A name that needed no change goes first, so it keeps its address when a rival appears.
    let mut order: Vec<usize> = (0..names.len()).collect();
    order.sort_by_key(|&index| (!names[index].starts_with(&wanted[index].stem), names[index]));

    let mut paths = vec![OutputPath::new(""); names.len()];
    for index in order {
        let mut stem = wanted[index].stem.clone();
        let extension = &wanted[index].extension;
        while !taken.insert(format!("{stem}{extension}").to_lowercase()) {
            stem = format!("{stem}-{}", hash::short(names[index].as_bytes()));
        }
        paths[index] = OutputPath::new(&format!("{PAGES_FOLDER}{stem}{extension}"));
    }
    paths
}

/// The path that a name gets if no other wants it.
pub fn unrivalled(name: &str) -> OutputPath {
    let Wanted { stem, extension } = Wanted::of(name);
    OutputPath::new(&format!("{PAGES_FOLDER}{stem}{extension}"))
}

impl Wanted {
    fn of(name: &str) -> Self {
        let (stem, extension) = split_extension(name);
        let parts: Vec<String> = stem.split('/').map(portable_name).collect();

        // It is judged once it is portable, since that makes `_html` into `html`.
        let portable = portable_name(extension);
        let extension = if is_markdown(name) {
            ".html".into()
        } else if extension.is_empty() {
            ".txt".into()
        } else if is_active(&portable) {
            format!(".{portable}.txt")
        } else {
            format!(".{portable}")
        };
        Self {
            stem: parts.join("/"),
            extension,
        }
    }
}

/// A browser or a server could run a file of this type, so it is published as text. SVG is made
/// safe when it is copied.
fn is_active(extension: &str) -> bool {
    let lower = extension.to_ascii_lowercase();
    let is_listed = ACTIVE_EXTENSIONS.contains(&&*lower);
    lower != "svg" && (is_listed || mime_guess::from_ext(&lower).iter().any(is_markup_or_script))
}

fn is_markup_or_script(mime: mime_guess::Mime) -> bool {
    matches!(mime.subtype().as_str(), "html" | "xml" | "javascript")
        || mime.suffix().is_some_and(|suffix| suffix == "xml")
}
