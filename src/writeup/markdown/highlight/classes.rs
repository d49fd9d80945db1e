//! One line of code as HTML: `x = 1` becomes `x = <span class="n">1</span>`. Spans never nest.

use pulldown_cmark_escape::escape_html_body_text;
use std::sync::LazyLock;
use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxReference, SyntaxSet};

// The classes that the style sheet colours. They are short because a page may have thousands.
const COMMENT: &str = "c";
const FUNCTION: &str = "f";
const KEYWORD: &str = "k";
const CONSTANT: &str = "n";
const STRING: &str = "s";
const TYPE: &str = "t";
/// No span at all.
const PLAIN: &str = "";

/// A scope takes the class of the first of these that it starts with.
const CLASSES: &[(&str, &str)] = &[
    ("comment", COMMENT),
    ("entity.name.tag", TYPE),
    ("string.unquoted", PLAIN),
    ("string", STRING),
    ("constant.numeric", CONSTANT),
    ("constant.language", CONSTANT),
    ("constant.character", CONSTANT),
    ("constant.other", CONSTANT),
    ("keyword.operator.word", KEYWORD),
    ("keyword.operator", PLAIN),
    ("keyword", KEYWORD),
    ("storage", KEYWORD),
    ("entity.name.function", FUNCTION),
    ("support.function", FUNCTION),
    ("variable.function", FUNCTION),
    ("entity.name", TYPE),
    ("entity.other", TYPE),
    ("support", TYPE),
    ("variable.other.readwrite.shell", TYPE),
    ("variable.language", KEYWORD),
    ("markup.inserted", "added"),
    ("markup.deleted", "removed"),
    ("markup.heading", KEYWORD),
    ("meta.diff", COMMENT),
];

struct Rule {
    prefix: Scope,
    class: &'static str,
}

static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    let mut rules = Vec::new();
    for &(prefix, class) in CLASSES {
        let prefix = Scope::new(prefix).expect("a valid scope");
        rules.push(Rule { prefix, class });
    }
    rules
});

/// All that the lines so far mean for the next one, such as being inside a comment.
#[derive(Clone, PartialEq)]
pub struct State {
    parser: ParseState,
    pub scopes: ScopeStack,
}

impl State {
    pub fn new(syntax: &SyntaxReference) -> Self {
        Self {
            parser: ParseState::new(syntax),
            scopes: ScopeStack::new(),
        }
    }
}

/// The HTML of a line, and `state` moved past it. `None` if the grammar gives up.
pub fn mark_up(line: &str, state: &mut State, set: &SyntaxSet) -> Option<String> {
    let mut spans = SpanWriter {
        html: String::with_capacity(line.len() * 2),
        open_class: PLAIN,
    };

    // The parser says at which offsets the scopes change. The text between two is one token.
    let mut token_start = 0;
    for (at, change) in state.parser.parse_line(line, set).ok()? {
        spans.write(line.get(token_start..at)?, &state.scopes);
        state.scopes.apply(&change).ok()?;
        token_start = at;
    }
    spans.write(line.get(token_start..)?, &state.scopes);

    spans.switch_to(PLAIN);
    Some(spans.html)
}

struct SpanWriter {
    html: String,
    open_class: &'static str,
}

impl SpanWriter {
    fn write(&mut self, token: &str, scopes: &ScopeStack) {
        // Spaces stay in the span that is open, which saves tags.
        if !token.trim().is_empty() {
            self.switch_to(class_of(scopes));
        }
        escape_html_body_text(&mut self.html, token).expect("a string takes any text");
    }

    fn switch_to(&mut self, class: &'static str) {
        if class == self.open_class {
            return;
        }

        if self.open_class != PLAIN {
            self.html.push_str("</span>");
        }
        if class != PLAIN {
            self.html.extend(["<span class=\"", class, "\">"]);
        }
        self.open_class = class;
    }
}

/// The innermost scope that has a rule decides.
fn class_of(scopes: &ScopeStack) -> &'static str {
    for &scope in scopes.as_slice().iter().rev() {
        if let Some(rule) = RULES.iter().find(|rule| rule.prefix.is_prefix_of(scope)) {
            return rule.class;
        }
    }
    PLAIN
}
