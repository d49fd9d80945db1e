//! Writes the content as plain HTML. Word has only paragraphs, so this is where those that
//! belong together become one list, quotation or code block.

use super::content::{Block, Cell, Content, MarkerKind, Paragraph, Role, Span};
use super::content::{CHECKED, CROSSED, UNCHECKED};

/// Stands on both sides of a note's number until the text is Markdown. Unicode keeps this code
/// for a program's own use.
pub const NOTE_MARK: char = '\u{FDD0}';

const BOXES: [char; 3] = [UNCHECKED, CHECKED, CROSSED];
const DEEPEST_HEADING: usize = 6;

struct OpenList {
    level: usize,
    /// `None` for bullets.
    last_number: Option<usize>,
}

#[derive(Default)]
struct Writer {
    html: String,
    /// Each has an item open.
    lists: Vec<OpenList>,
}

pub fn to_html(mut blocks: &[Block]) -> String {
    let mut writer = Writer::default();
    while let [first, ..] = blocks {
        let mut taken = 1;
        match first {
            Block::Table(rows) => writer.table(rows),
            Block::Paragraph(paragraph) if paragraph.is_blank() => {}
            Block::Paragraph(paragraph) if paragraph.is_code() => {
                let lines = leading(blocks, |next| next.is_code() || next.is_blank());
                taken = lines.len();
                writer.code(&lines);
            }
            Block::Paragraph(paragraph) if is_quotation(paragraph) => {
                let paragraphs = leading(blocks, is_quotation);
                taken = paragraphs.len();
                writer.quotation(&paragraphs);
            }
            Block::Paragraph(paragraph) => writer.paragraph(paragraph),
        }
        blocks = &blocks[taken..];
    }

    writer.close_lists(0);
    writer.html
}

fn leading(blocks: &[Block], belongs: fn(&Paragraph) -> bool) -> Vec<&Paragraph> {
    let paragraphs = blocks.iter().map_while(Block::paragraph);
    paragraphs.take_while(|next| belongs(next)).collect()
}

fn is_quotation(paragraph: &Paragraph) -> bool {
    paragraph.role == Role::Quote && paragraph.marker.is_none()
}

impl Writer {
    fn block(&mut self, html: &str) {
        self.close_lists(0);
        self.html += html;
    }

    fn code(&mut self, lines: &[&Paragraph]) {
        let lines: Vec<String> = lines.iter().map(|line| line.text()).collect();
        let code = escape(lines.join("\n").trim_end());
        self.block(&format!("<pre><code>{code}</code></pre>"));
    }

    fn quotation(&mut self, paragraphs: &[&Paragraph]) {
        self.block("<blockquote>");
        for paragraph in paragraphs {
            self.html += &format!("<p>{}</p>", inline(paragraph));
        }
        self.html += "</blockquote>";
    }

    fn table(&mut self, rows: &[Vec<Cell>]) {
        self.block("<table>");
        for row in rows {
            self.html += "<tr>";
            for cell in row {
                self.html += &format!("<td colspan={} rowspan={}>", cell.columns, cell.rows);
                self.html += &match cell.blocks.as_slice() {
                    // One line of code needs no block, which a table in Markdown cannot hold.
                    [Block::Paragraph(only)] if only.is_code() && !only.text().contains('\n') => {
                        format!("<code>{}</code>", escape(only.text().trim()))
                    }
                    blocks => to_html(blocks),
                };
                self.html += "</td>";
            }
            self.html += "</tr>";
        }
        self.html += "</table>";
    }

    fn paragraph(&mut self, paragraph: &Paragraph) {
        let html = inline(paragraph);
        let marker = paragraph.marker.as_ref();
        let level = marker.map_or(0, |marker| marker.level);
        let label = marker.map_or(String::new(), |marker| spaced(&marker.label));

        let heading = match paragraph.role {
            Role::Title => Some(1),
            Role::Heading(level) => Some((level + 1).min(DEEPEST_HEADING)),
            _ => None,
        };
        if let Some(rank) = heading.filter(|_| !paragraph.text().trim().is_empty()) {
            let html = html.replace("<br>", " ");
            return self.block(&format!("<h{rank}>{label}{html}</h{rank}>"));
        }

        let task = as_task(paragraph, &html);
        match (marker.map(|marker| marker.kind), task) {
            (Some(MarkerKind::Label), _) | (None, None) => {
                self.block(&format!("<p>{label}{html}</p>"));
            }
            (Some(MarkerKind::Number(number)), task) => {
                self.item(level, Some(number), &task.unwrap_or(html));
            }
            (_, task) => self.item(level, None, &task.unwrap_or(html)),
        }
    }

    fn item(&mut self, level: usize, number: Option<usize>, html: &str) {
        self.close_lists(level + 1);
        match self.lists.last() {
            Some(list) if list.level < level => self.open_list(number),
            Some(list) if list.last_number.map(|last| last + 1) == number => {
                self.lists.pop();
                self.html += "</li>";
            }
            // Bullets that follow numbers at the same level are the details of the last step.
            Some(_) if number.is_none() => return self.item(level + 1, None, html),
            _ => {
                self.close_lists(level);
                self.open_list(number);
            }
        }

        self.html += "<li>";
        self.html += html;
        self.lists.push(OpenList {
            level,
            last_number: number,
        });
    }

    fn open_list(&mut self, first_number: Option<usize>) {
        match first_number {
            Some(number) => self.html += &format!("<ol start={number}>"),
            None => self.html += "<ul>",
        }
    }

    /// Closes those at this level and deeper.
    fn close_lists(&mut self, level: usize) {
        while let Some(list) = self.lists.pop_if(|list| list.level >= level) {
            self.html += match list.last_number {
                Some(_) => "</li></ol>",
                None => "</li></ul>",
            };
        }
    }
}

/// A line that starts with its only check box is a task. One with several is a choice.
fn as_task(paragraph: &Paragraph, html: &str) -> Option<String> {
    let text = paragraph.text();
    let rest = text.trim().strip_prefix(BOXES)?;
    if rest.is_empty() || rest.contains(BOXES) {
        return None;
    }

    let state = if text.contains(UNCHECKED) {
        ""
    } else {
        " checked"
    };
    let html = html.replacen(BOXES, "", 1);
    Some(format!("<input type=checkbox{state}>{}", html.trim_start()))
}

fn spaced(label: &str) -> String {
    if label.is_empty() || label.ends_with(['、', '）', '．', '：']) {
        escape(label)
    } else {
        escape(label) + " "
    }
}

fn inline(paragraph: &Paragraph) -> String {
    let mut html = String::new();
    for spans in paragraph.spans.chunk_by(|one, next| one.link == next.link) {
        let content = emphasized(spans, &EMPHASES);
        html += &match &spans[0].link {
            Some(address) => format!("<a href=\"{}\">{content}</a>", escape(address)),
            None => content,
        };
    }

    // Ideographic spaces at the start of a paragraph are an indent.
    html.trim().replace('\n', "<br>")
}

struct Emphasis {
    tag: &'static str,
    applies: fn(&Span) -> bool,
}

/// The outermost first.
const EMPHASES: [Emphasis; 5] = [
    Emphasis {
        tag: "del",
        applies: |span| span.look.struck,
    },
    Emphasis {
        tag: "strong",
        applies: |span| span.look.bold,
    },
    Emphasis {
        tag: "em",
        applies: |span| span.look.italic,
    },
    Emphasis {
        tag: "sup",
        applies: |span| span.look.raised,
    },
    Emphasis {
        tag: "code",
        applies: is_inline_code,
    },
];

/// Gives neighbours that share an emphasis one element, as a person would.
fn emphasized(spans: &[Span], emphases: &[Emphasis]) -> String {
    let [Emphasis { tag, applies }, inner @ ..] = emphases else {
        return spans.iter().map(content).collect();
    };

    let mut html = String::new();
    for group in spans.chunk_by(|one, next| applies(one) == applies(next)) {
        let content = emphasized(group, inner);
        if applies(&group[0]) && !content.trim().trim_matches(BOXES).is_empty() {
            html += &format!("<{tag}>{content}</{tag}>");
        } else {
            html += &content;
        }
    }
    html
}

/// The font is that of the Latin letters, so Chinese or Japanese prose may have it too.
fn is_inline_code(span: &Span) -> bool {
    let text = span.text();
    span.look.monospaced
        && text.contains(|ch: char| ch.is_ascii_graphic())
        && !text.contains(['，', '。', '、', '\n'])
}

fn content(span: &Span) -> String {
    match &span.content {
        Content::Text(text) => escape(text),
        Content::Ruby { base, reading } => {
            format!("<ruby>{}<rt>{}</rt></ruby>", escape(base), escape(reading))
        }
        Content::Picture { address, alt } => {
            format!("<img src=\"{}\" alt=\"{}\">", escape(address), escape(alt))
        }
        Content::Note(number) => format!("{NOTE_MARK}{number}{NOTE_MARK}"),
    }
}

fn escape(text: &str) -> String {
    let text = text.replace(NOTE_MARK, "").replace('&', "&amp;");
    text.replace('<', "&lt;").replace('"', "&quot;")
}
