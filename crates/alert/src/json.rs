//! JSON as it gets pasted: cut short, broken across lines, or printed by Python in single quotes.
//! Nothing is an error, and what is read up to a fault counts.

/// A payload has about ten levels.
const MAX_DEPTH: usize = 40;

pub enum Value {
    /// A number or a flag too, as it is written.
    Text(String),
    List(Vec<Value>),
    Map(Vec<(String, Value)>),
}

impl Value {
    pub fn text(&self) -> &str {
        match self {
            Self::Text(text) => text,
            _ => "",
        }
    }
}

/// Where the first object starts, at a brace that a quoted key follows.
pub fn start(text: &str) -> Option<usize> {
    for (at, ch) in text.char_indices() {
        if ch == '{' && text[at + 1..].trim_start().starts_with(['"', '\'']) {
            return Some(at);
        }
    }
    None
}

/// The value at the start of `text`, and what follows it.
pub fn parse(text: &str) -> (Value, &str) {
    let mut parser = Parser { rest: text };
    let value = parser.value(0);
    (value, parser.rest)
}

struct Parser<'a> {
    rest: &'a str,
}

impl Parser<'_> {
    fn next(&mut self) -> Option<char> {
        let mut chars = self.rest.chars();
        let ch = chars.next()?;
        self.rest = chars.as_str();
        Some(ch)
    }

    fn value(&mut self, depth: usize) -> Value {
        if depth > MAX_DEPTH {
            self.rest = "";
        }

        self.rest = self.rest.trim_start();
        let start = self.rest;
        match self.next() {
            Some('{') => Value::Map(self.members(depth + 1)),
            Some('[') => Value::List(self.items(depth + 1)),
            Some(quote @ ('"' | '\'')) => Value::Text(self.string(quote)),
            _ => {
                self.rest = self.rest.trim_start_matches(|ch| !",:]}".contains(ch));
                match start[..start.len() - self.rest.len()].trim_end() {
                    "null" | "None" => Value::Text(String::new()),
                    written => Value::Text(written.into()),
                }
            }
        }
    }

    fn members(&mut self, depth: usize) -> Vec<(String, Value)> {
        let mut members = Vec::new();
        while self.has_more() {
            let key = self.value(depth);
            if let Some(rest) = self.rest.trim_start().strip_prefix(':') {
                self.rest = rest;
                members.push((key.text().into(), self.value(depth)));
            }
        }
        members
    }

    fn items(&mut self, depth: usize) -> Vec<Value> {
        let mut items = Vec::new();
        while self.has_more() {
            items.push(self.value(depth));
        }
        items
    }

    /// Passes a comma, or else the end of the list or the object.
    fn has_more(&mut self) -> bool {
        self.rest = self
            .rest
            .trim_start_matches(|ch: char| ch == ',' || ch.is_whitespace());
        if let Some(rest) = self.rest.strip_prefix([']', '}']) {
            self.rest = rest;
            return false;
        }
        !self.rest.is_empty()
    }

    fn string(&mut self, quote: char) -> String {
        let mut text = String::new();
        while let Some(ch) = self.next() {
            match ch {
                '\\' => text.extend(self.escape()),
                _ if ch == quote => break,
                _ => text.push(ch),
            }
        }
        text
    }

    /// Half of a surrogate pair gives nothing. Those are emoji, in an alert.
    fn escape(&mut self) -> Option<char> {
        match self.next()? {
            'n' => Some('\n'),
            't' => Some('\t'),
            'r' | 'b' | 'f' => None,
            'u' => {
                let (digits, rest) = self.rest.split_at_checked(4)?;
                self.rest = rest;
                char::from_u32(u32::from_str_radix(digits, 16).ok()?)
            }
            other => Some(other),
        }
    }
}
