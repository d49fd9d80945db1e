//! Other tools' additions to Markdown, such as Liquid's tags and Hugo's shortcodes, as plain
//! Markdown. What is not known stays as text, and so does whatever is in code.

mod components;
mod containers;
mod embeds;
mod inline;
mod place;
mod syntax;
mod verbatim;
mod yuque;

use super::Remark;
use super::files::File;
use super::layout::Generator;
use crate::text::edits::Edited;
use crate::text::regex;
use place::Place;
use regex::Regex;
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::LazyLock;

/// Gives the title of the post that a slug names.
pub type Titles<'a> = &'a dyn Fn(&str) -> Option<String>;

/// `{{</* note */>}}`, which Hugo shows as `{{< note >}}`.
static ESCAPED_SHORTCODE: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"(?x) (?<open> \{\{[<%] ) /\* (?<inner> [^\n]*? ) \*/ (?<close> [>%]\}\} )")
});

/// `{% raw %}` or `{% endraw %}`.
static RAW_MARK: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?xm)
          ^ [\x20\t]* \{%-? \x20* (?:end)?raw \x20* -?%\} [\x20\t]* \n   # with its whole line
        |             \{%-? \x20* (?:end)?raw \x20* -?%\}
        ",
    )
});

pub fn convert(
    body: &str,
    file: &File,
    generator: Generator,
    titles: Titles,
    remarks: &mut Vec<Remark>,
) -> String {
    if !generator.has_templates() {
        return embeds::convert_lines(body);
    }

    // Code comes first: until it is fenced, a parser misreads all that follows it.
    let text = convert_verbatim(body);
    let text = yuque::convert(&text);
    let is_mdx = generator == Generator::Docusaurus || file.old_name.ends_with(".mdx");
    let text = components::convert_mdx(&text, is_mdx, remarks);
    let text = components::convert_mkdocs(&text, remarks);
    let text = convert_tags(&text, titles, remarks);
    let text = embeds::convert_lines(&text);

    // Jekyll and Hugo obey these in code as well, which is where they are needed.
    let unescaped = match generator {
        Generator::Jekyll => RAW_MARK.replace_all(&text, ""),
        _ => ESCAPED_SHORTCODE.replace_all(&text, "${open}${inner}${close}"),
    };
    unescaped.into_owned()
}

/// Where the code between tags such as `{% highlight %}` is.
pub fn code_ranges(text: &str) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    for tag in syntax::tags(text) {
        if let Some(end) = tag.end
            && syntax::CODE.contains(&tag.name)
        {
            ranges.push(tag.range.end..end.start);
        }
    }
    ranges
}

/// Converts the pairs around code and comments, unless `{% raw %}` protects them.
fn convert_verbatim(text: &str) -> String {
    let mut edited = Edited::new(text);
    let mut raw_end = 0;
    for tag in syntax::tags(text) {
        let Some(end) = &tag.end else {
            continue;
        };
        if tag.range.start < edited.done().max(raw_end) {
            continue;
        }

        let pair = tag.range.start..end.end;
        let content = &text[tag.range.end..end.start];
        if tag.name == "raw" {
            raw_end = pair.end;
        } else if let Some(markdown) = verbatim::convert(&tag, content, Place::of(text, &pair)) {
            edited.replace(pair, &markdown);
        }
    }
    edited.finish()
}

fn convert_tags(text: &str, titles: Titles, remarks: &mut Vec<Remark>) -> String {
    let mut edited = Edited::new(text);
    // What each container's end tag becomes, by where that tag starts.
    let mut closings: FxHashMap<usize, String> = FxHashMap::default();

    for tag in syntax::tags(text) {
        if tag.range.start < edited.done() {
            continue;
        }

        let place = Place::of(text, &tag.range);
        let indent = place.indent.unwrap_or_default();
        if let Some(end) = &tag.end
            && matches!(tag.name, "raw" | "rawhtml")
        {
            edited.replace(tag.range.start..end.end, &text[tag.range.end..end.start]);
        } else if let Some(end) = &tag.end
            && let Some(container) = containers::convert(&tag)
        {
            edited.replace(tag.range.clone(), &place.on_own_lines(&container.opening));
            closings.insert(end.start, format!("{indent}{}", container.closing));
        } else if let Some(closing) = closings.remove(&tag.range.start) {
            // It takes the opening's indentation in place of its own, with which it could be code.
            let with_indent = tag.range.start - indent.len()..tag.range.end;
            edited.replace(with_indent, &place.on_own_lines(&closing));
        } else if let Some(markdown) = inline::convert(&tag, &text[tag.range.end..], titles) {
            edited.replace(tag.range, &markdown);
        } else if !tag.is_closing && !tag.is_expression() {
            remarks.push(Remark::UnknownTag(tag.name.into()));
        }
    }
    edited.finish()
}
