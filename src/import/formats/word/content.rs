//! What a reader of the document sees, between Word's XML and the HTML that is made of it.

pub const UNCHECKED: char = '☐';
pub const CHECKED: char = '☑';
pub const CROSSED: char = '☒';

pub enum Block {
    Paragraph(Paragraph),
    Table(Vec<Vec<Cell>>),
}

pub struct Cell {
    pub blocks: Vec<Block>,
    pub columns: usize,
    pub rows: usize,
}

#[derive(Default)]
pub struct Paragraph {
    pub role: Role,
    pub marker: Option<Marker>,
    pub is_centered: bool,
    pub spans: Vec<Span>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    #[default]
    Text,
    Title,
    /// From 1.
    Heading(usize),
    Quote,
    Code,
    /// A line of a table of contents.
    Contents,
}

/// The bullet or number that Word draws before a paragraph.
pub struct Marker {
    /// From 0.
    pub level: usize,
    pub kind: MarkerKind,
    /// A number as it is drawn: `3.`, `2.1`, `三、`.
    pub label: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum MarkerKind {
    Bullet,
    Number(usize),
    /// A number that Markdown's lists cannot show, and that is written as text.
    Label,
}

pub struct Span {
    pub content: Content,
    pub look: Look,
    pub link: Option<String>,
}

pub enum Content {
    Text(String),
    Ruby {
        base: String,
        reading: String,
    },
    Picture {
        address: String,
        alt: String,
    },
    /// A footnote or an endnote, by its number in the write-up.
    Note(usize),
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Look {
    pub bold: bool,
    pub italic: bool,
    pub struck: bool,
    pub raised: bool,
    pub monospaced: bool,
}

impl Span {
    pub fn text(&self) -> &str {
        match &self.content {
            Content::Text(text) | Content::Ruby { base: text, .. } => text,
            Content::Picture { .. } | Content::Note(_) => "",
        }
    }

    pub fn is_text(&self) -> bool {
        matches!(self.content, Content::Text(_))
    }

    pub fn is_blank(&self) -> bool {
        self.is_text() && self.text().trim().is_empty()
    }
}

impl Paragraph {
    pub fn plain(text: String) -> Self {
        let span = Span {
            content: Content::Text(text),
            look: Look::default(),
            link: None,
        };
        Self {
            spans: vec![span],
            ..Self::default()
        }
    }

    pub fn text(&self) -> String {
        self.spans.iter().map(Span::text).collect()
    }

    pub fn is_blank(&self) -> bool {
        self.spans.iter().all(Span::is_blank)
    }

    pub fn is_bold(&self) -> bool {
        (self.spans.iter()).all(|span| span.look.bold || span.is_blank())
    }

    /// Whether it is styled as code, or is in a font for code and does not read as prose.
    pub fn is_code(&self) -> bool {
        // A code block could show neither a picture nor that a command was struck out.
        if (self.spans.iter()).any(|span| !span.is_text() || span.look.struck) {
            return false;
        }
        if self.role != Role::Text || self.marker.is_some() {
            return self.role == Role::Code;
        }

        let text = self.text();
        let text = text.trim();
        let is_monospaced = (self.spans.iter()).all(|span| span.look.monospaced || span.is_blank());
        // The font is that of the Latin letters, so Chinese or Japanese prose may have it too.
        let is_mostly_ascii =
            text.chars().filter(char::is_ascii).count() * 2 > text.chars().count();
        let starts_as_code = text.starts_with(|ch: char| ch.is_ascii()) && !text.ends_with('。');
        is_monospaced && (is_mostly_ascii || starts_as_code)
    }
}

impl Block {
    pub fn paragraph(&self) -> Option<&Paragraph> {
        match self {
            Self::Paragraph(paragraph) => Some(paragraph),
            Self::Table(_) => None,
        }
    }

    pub fn is_blank(&self) -> bool {
        self.paragraph().is_some_and(Paragraph::is_blank)
    }
}

/// A line for each paragraph that is not code, those in tables included.
pub fn prose(blocks: &[Block]) -> String {
    let mut text = String::new();
    for block in blocks {
        match block {
            Block::Paragraph(paragraph) if paragraph.is_code() => {}
            Block::Paragraph(paragraph) => text += &(paragraph.text() + "\n"),
            Block::Table(rows) => {
                text.extend(rows.iter().flatten().map(|cell| prose(&cell.blocks)))
            }
        }
    }
    text
}
