//! The grammars, and which of them the label on a fence names.

use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, Once};
use syntect::parsing::{SyntaxReference, SyntaxSet};

/// Steps of backtracking after which a pattern gives up. A count, unlike a timeout, gives the same
/// result on every run.
const MAX_RETRIES: std::ffi::c_ulong = 100_000;

const SHELL_LABELS: &[&str] = &[
    "bash",
    "sh",
    "shell",
    "zsh",
    "console",
    "terminal",
    "shell-session",
    "shellsession",
    "shellscript",
];
const PLAIN_LABELS: &[&str] = &[
    "",
    "text",
    "txt",
    "plain",
    "plaintext",
    "none",
    "log",
    "output",
];
/// Languages whose names people also put on what a program printed.
const OUTPUT_LABELS: &[&str] = &["sql", "java", "powershell"];

/// The syntaxes, by name, in which indentation means nothing.
const FREE_FORM: &[&str] = &[
    "JavaScript",
    "JavaScript (Babel)",
    "TypeScript",
    "TypeScriptReact",
    "Java",
    "C",
    "C++",
    "C#",
    "Go",
    "Rust",
    "SQL",
    "JSON",
    "CSS",
    "PHP",
    "HTML",
    "XML",
    "Kotlin",
    "Scala",
];

/// `None` until some code needs them, and after [`release`].
static LOADED: Mutex<Option<Arc<Grammars>>> = Mutex::new(None);

pub struct Grammars {
    pub set: SyntaxSet,
    /// The place of each syntax by its name and by its file extensions, in lower case. syntect's own
    /// look-up goes through every extension of every syntax each time.
    by_token: FxHashMap<String, usize>,
}

pub fn loaded() -> Arc<Grammars> {
    let mut loaded = LOADED.lock().expect("loading does not panic");
    loaded.get_or_insert_with(Grammars::load).clone()
}

/// A grammar compiles its patterns as it needs them, and some languages' take tens of megabytes.
pub fn release() {
    LOADED.lock().expect("loading does not panic").take();
}

impl Grammars {
    fn load() -> Arc<Self> {
        static LIMIT: Once = Once::new();
        // SAFETY: sets a plain global of Oniguruma's. No pattern runs before this has.
        LIMIT.call_once(|| _ = unsafe { onig_sys::onig_set_retry_limit_in_search(MAX_RETRIES) });

        let set = two_face::syntax::extra_newlines();
        let mut by_token = FxHashMap::default();
        for (place, syntax) in set.syntaxes().iter().enumerate() {
            by_token.insert(syntax.name.to_ascii_lowercase(), place);
        }

        // These come second, so that an extension wins over a name.
        for (place, syntax) in set.syntaxes().iter().enumerate() {
            for extension in &syntax.file_extensions {
                by_token.insert(extension.to_ascii_lowercase(), place);
            }
        }
        Arc::new(Self { set, by_token })
    }

    pub fn named(&self, token: &str) -> Option<&SyntaxReference> {
        Some(&self.set.syntaxes()[*self.by_token.get(token)?])
    }
}

/// What the grammars call the language of a label. `None` for plain text, which needs none of them.
pub fn token_of(label: &str) -> Option<String> {
    let label = label.to_ascii_lowercase();
    let token = match label.as_str() {
        plain if PLAIN_LABELS.contains(&plain) => return None,
        shell if SHELL_LABELS.contains(&shell) => "bash",
        "promql" | "mysql" | "postgresql" | "pgsql" | "plsql" => "sql",
        "golang" => "go",
        "csharp" => "cs",
        "jsonc" | "json5" => "json",
        "jsx" | "node" => "js",
        "docker" => "dockerfile",
        "conf" | "cnf" => "ini",
        "apache" => "htaccess",
        "hcl" => "tf",
        "objc" => "m",
        other => other,
    };
    Some(token.into())
}

/// Whether a label names a language under which a log or a session is unlikely to be pasted.
pub fn is_source_code(label: &str) -> bool {
    let mut output_labels = SHELL_LABELS.iter().chain(OUTPUT_LABELS);
    let may_be_output = output_labels.any(|known| known.eq_ignore_ascii_case(label));
    !may_be_output && token_of(label).is_some_and(|token| loaded().named(&token).is_some())
}

pub fn ignores_indentation(syntax: &SyntaxReference) -> bool {
    FREE_FORM.contains(&syntax.name.as_str())
}
