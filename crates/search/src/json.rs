//! An answer as JSON, for `zenrei search --json` and for the search page. Written directly, since
//! a JSON library would add half again to the wasm.

use crate::answer::{Answer, Caveat, Hit, Marked, Substitution};
use crate::facet::Filter;
use crate::format::{Details, PerFinding, push_digits};
use crate::parts::parts;
use crate::searcher::Unanswered;

/// Scores are written as whole numbers, in thousandths.
const SCORE_SCALE: f32 = 1000.0;

impl Answer {
    pub fn to_json(&self) -> String {
        let mut json = Json::default();
        json.open("{");
        match self.verdict {
            Some(verdict) => json.key("verdict").string(verdict.name()),
            None => json.key("verdict").open("null"),
        }
        json.key("total").number(self.total);
        json.key("complete").number(self.complete);
        json.key("loose").number(self.loose);
        json.key("better_hidden").boolean(self.better_hidden);
        json.key("corrections").substitutions(&self.corrections);

        json.key("given_filters").filters(&self.given_filters);
        json.key("filters").filters(&self.typed_filters);
        json.key("alert").optional(&self.alert);
        json.key("words").optional(&self.words);

        json.key("caveat").string(match self.caveat {
            None => "",
            Some(Caveat::NoneComplete) => "none_complete",
            Some(Caveat::NoSharedFrames) => "no_shared_frames",
        });

        json.key("facets").open("{");
        for facet in &self.facets {
            json.key(&facet.value.encode()).number(facet.count);
        }
        json.close("}");

        json.key("hits").open("[");
        for hit in &self.hits {
            json.hit(hit);
        }
        json.close("]}");
        json.0
    }
}

impl Unanswered {
    pub fn to_json(&self) -> String {
        let mut json = Json::default();
        json.open("{");
        match self {
            Self::Missing(files) => json.key("missing").strings(files),
            Self::TooLong => json.key("tooLong").boolean(true),
        }
        json.close("}");
        json.0
    }
}

#[derive(Default)]
struct Json(String);

/// The parts of an answer.
impl Json {
    fn hit(&mut self, hit: &Hit) {
        self.open("{");
        self.details(&hit.details);
        self.key("complete").boolean(hit.complete);
        self.key("loose").boolean(hit.loose);
        self.key("precedent").boolean(hit.precedent);
        self.key("score").number((hit.score * SCORE_SCALE) as usize);
        self.key("matches").number(hit.matches);
        self.key("missing").strings(&hit.missing);
        self.key("synonyms").substitutions(&hit.synonyms);
        self.key("frames").strings(&hit.frames);
        self.key("section").string(&hit.snippet.section);
        self.key("anchor").string(&hit.snippet.anchor);

        // Each text is given twice: plain, and in pieces for highlighting.
        self.texts(hit, |json, marked| json.string(&marked.text));
        self.key("marked").open("{");
        self.texts(hit, |json, marked| json.strings(&marked.pieces()));
        self.close("}");

        self.key("parts").open("{");
        for (name, summary) in hit.summaries.named() {
            self.key(name).parts(summary);
        }
        self.close("}}");
    }

    fn parts(&mut self, summary: &Marked) {
        self.open("[");
        for part in parts(&summary.text) {
            self.open("{");
            self.key("form").string(part.form.name());
            self.key("marked").strings(&summary.part(&part).pieces());
            self.close("}");
        }
        self.close("]");
    }

    /// A member for each text of a hit, whose value is left to `write`.
    fn texts(&mut self, hit: &Hit, write: fn(&mut Self, &Marked)) {
        write(self.key("title"), &hit.title);
        for (name, summary) in hit.summaries.named() {
            write(self.key(name), summary);
        }
        write(self.key("snippet"), &hit.snippet.text);
    }

    fn details(&mut self, details: &Details) {
        self.key("source").string(&details.source);
        self.key("url").string(&details.url);
        self.key("lang").string(&details.language);
        self.key("date").optional(&details.date);
        self.key("severity").optional(&details.severity);
        self.key("status").optional(&details.status);
        self.key("fix_kind").optional(&details.fix_kind);
        self.key("components").strings(&details.components);

        let borrowed = details.borrowed_from.named();
        if borrowed.iter().any(|(_, language)| language.is_some()) {
            self.key("languages").per_finding(&details.borrowed_from);
        }

        self.key("inferred").open("[");
        for (name, url) in details.excerpt_urls.named() {
            if url.is_some() {
                self.string(name);
            }
        }
        self.close("]");
        self.key("excerpt_urls").per_finding(&details.excerpt_urls);
    }

    /// An object with a member for each finding that has a text.
    fn per_finding(&mut self, texts: &PerFinding<Option<String>>) {
        self.open("{");
        for (name, text) in texts.named() {
            if let Some(text) = text {
                self.key(name).string(text);
            }
        }
        self.close("}");
    }

    fn filters(&mut self, filters: &[Filter]) {
        self.open("[");
        for filter in filters {
            self.string(&filter.encode());
        }
        self.close("]");
    }

    fn substitutions(&mut self, substitutions: &[Substitution]) {
        self.open("[");
        for substitution in substitutions {
            self.open("{");
            self.key("typed").string(&substitution.typed);
            self.key("found").string(&substitution.found);
            self.close("}");
        }
        self.close("]");
    }
}

/// The syntax.
impl Json {
    /// Starts a value, after a comma where one is due.
    fn open(&mut self, text: &str) {
        if !matches!(self.0.as_bytes().last(), None | Some(b'{' | b'[' | b':')) {
            self.0.push(',');
        }
        self.0.push_str(text);
    }

    fn close(&mut self, text: &str) {
        self.0.push_str(text);
    }

    fn key(&mut self, name: &str) -> &mut Self {
        self.string(name);
        self.close(":");
        self
    }

    fn boolean(&mut self, value: bool) {
        self.open(if value { "true" } else { "false" });
    }

    fn number(&mut self, number: usize) {
        self.open("");
        push_digits(&mut self.0, number, 10);
    }

    fn string(&mut self, text: &str) {
        self.open("\"");
        for ch in text.chars() {
            match ch {
                '"' | '\\' => {
                    self.0.push('\\');
                    self.0.push(ch);
                }
                '\0'..='\x1f' => {
                    self.0
                        .push_str(if ch < '\x10' { "\\u000" } else { "\\u00" });
                    push_digits(&mut self.0, ch as usize, 16);
                }
                _ => self.0.push(ch),
            }
        }
        self.close("\"");
    }

    fn optional(&mut self, text: &Option<String>) {
        match text {
            Some(text) => self.string(text),
            None => self.open("null"),
        }
    }

    fn strings<T: AsRef<str>>(&mut self, strings: &[T]) {
        self.open("[");
        for string in strings {
            self.string(string.as_ref());
        }
        self.close("]");
    }
}
