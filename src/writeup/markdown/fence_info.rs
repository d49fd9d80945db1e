//! What follows the backticks that open a block of code.
//!
//! What is neither a language nor its options is meant to be read: a file's name, a label, or a
//! first line that was typed on the fence.
//!
//! | Written | Language | Caption |
//! |---|---|---|
//! | `js {1,3}` | `js` | |
//! | `js title="a.js"` | `js` | `a.js` |
//! | `ruby:app.rb` | `ruby` | `app.rb` |
//! | `diff js:a.js` | `diff` | `a.js` |
//! | `kubectl get pods` | `kubectl` | `kubectl get pods` |

/// Either may be empty.
pub struct FenceInfo<'a> {
    pub language: &'a str,
    pub caption: &'a str,
}

impl<'a> FenceInfo<'a> {
    pub fn is_diagram(&self) -> bool {
        self.language.eq_ignore_ascii_case("mermaid")
    }

    pub fn parse(info: &'a str) -> Self {
        let info = info.trim();
        let language_end = info.find([' ', ':', ',', '{']).unwrap_or(info.len());
        let (language, rest) = info.split_at(language_end);

        let caption = if let Some((_, title)) = rest.split_once("title=\"") {
            title.split('"').next().unwrap_or_default()
        } else if is_path_or_prose(language) {
            info
        } else if is_only_options(rest) {
            ""
        } else {
            file_name(language, rest).unwrap_or(info)
        };
        Self { language, caption }
    }
}

/// `nginx.conf`, `/etc/hosts` and `修改前` are. `.js` is not.
fn is_path_or_prose(word: &str) -> bool {
    let has_extension = word.rfind('.').is_some_and(|dot| dot > 0);
    has_extension || word.contains(['/', '\\']) || !word.is_ascii()
}

/// Nothing at all, or `{1,3}`, `,ignore` or `linenums="1"`.
fn is_only_options(rest: &str) -> bool {
    match rest.split_whitespace().next() {
        Some(word) => word.contains('=') || word.starts_with(['{', ',', '"']),
        None => true,
    }
}

/// The name after a colon, as Qiita and Zenn write it. `Error: no space` has none.
fn file_name<'a>(language: &str, rest: &'a str) -> Option<&'a str> {
    let (between, name) = rest.split_once(':')?;
    let follows_language = between.is_empty() || language == "diff";
    (follows_language && !name.starts_with(' ')).then_some(name)
}
