//! Code blocks. What a block holds decides how it is shown, since labels on traces say nothing.

use super::fence_info::FenceInfo;
use super::{Options, diagram, escape, highlight, repository};
use crate::sources::labels::Locale;
use zenrei_trace::{Ownership, html};

/// Renders the blocks of one page, and keeps what their traces tell.
pub struct CodeBlocks<'a> {
    options: &'a Options<'a>,
    labels: Locale<'a>,
    ownership: Ownership,
    /// The blocks so far that could be traces or logs. It numbers their ids.
    count: usize,
    pub stacks: Vec<Vec<String>>,
    pub exceptions: Vec<String>,
    /// The ids of the frames, which a link may name.
    pub anchors: Vec<String>,
}

impl<'a> CodeBlocks<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self {
            options,
            labels: options.site.labels.of(options.language),
            ownership: options.site.config.traces.ownership(),
            count: 0,
            stacks: Vec::new(),
            exceptions: Vec::new(),
            anchors: Vec::new(),
        }
    }

    pub fn render(&mut self, info: &FenceInfo, code: &str) -> String {
        let content = match self.as_trace_or_log(info.language, code) {
            Some(html) => html,
            None => as_source_code(info.language, code),
        };
        let figure = figure(info.caption, &content);

        // A diagram is drawn, with its source folded away below.
        if info.is_diagram()
            && let Some(drawing) = diagram::draw(code, self.labels.get("page", "diagram"))
        {
            let summary = escape(self.labels.get("page", "diagram_source"));
            return format!("{drawing}<details><summary>{summary}</summary>{figure}</details>\n");
        }
        figure
    }

    fn as_trace_or_log(&mut self, language: &str, code: &str) -> Option<String> {
        let traces = zenrei_trace::parse(code);
        if traces.is_empty() && highlight::is_source_code(language) {
            return None;
        }

        for trace in &traces {
            self.stacks.extend(trace.signatures());
            self.exceptions
                .extend(trace.exceptions().into_iter().map(String::from));
        }
        self.count += 1;

        let options = html::Options {
            ownership: &self.ownership,
            labels: html::Labels {
                folded: self.labels.get("trace", "folded"),
                threads: self.labels.get("trace", "threads"),
                culprit: self.labels.get("trace", "culprit"),
                holds: self.labels.get("trace", "holds"),
            },
            id_prefix: &format!("trace-{}", self.count),
            source_url: &|frame| repository::source_url(frame, self.options),
        };
        let html = html::render(code, &traces, &options)?;

        let id_start = format!(r#" id="{}-"#, options.id_prefix);
        let numbers = 1..=html.matches(&id_start).count();
        self.anchors
            .extend(numbers.map(|number| format!("{}-{number}", options.id_prefix)));
        Some(html)
    }
}

fn as_source_code(language: &str, code: &str) -> String {
    let html = highlight::highlight(language, code).unwrap_or_else(|| escape(code));
    format!(r#"<pre tabindex="0"><code data-source>{html}</code></pre>"#)
}

fn figure(caption: &str, content: &str) -> String {
    let caption = if caption.is_empty() {
        String::new()
    } else {
        format!("<figcaption>{}</figcaption>", escape(caption))
    };
    format!("<figure class=\"code\">{caption}{content}</figure>\n")
}
