//! One post, from its old text to the text that the site gets.

use super::code::Code;
use super::comments::Comments;
use super::files::File;
use super::front_matter::Matter;
use super::layout::{Generator, Layout};
use super::links::Links;
use super::post::Post;
use super::{Remark, tags};
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::sources::Site;
use crate::sources::history::FirstCommits;
use crate::text::regex;
use crate::writeup::{Writeup, front_matter};
use regex::Regex;
use std::sync::{LazyLock, OnceLock};

/// Liquid's tags that may show their content or not.
const CONDITIONS: [&str; 4] = ["if", "unless", "case", "capture"];

static MDX_SCRIPT: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r#"(?xm)
          style=\{\{ [^{}]* display: \x20* ["']none   # <p style={{display: 'none'}}>
        | ^ export \x20+ (?: const | let ) \x20       # export const token = …
        | ^ \{ \s* //                                 # { // a remark
        "#,
    )
});

pub struct Converted {
    pub text: String,
    pub remarks: Vec<Remark>,
}

pub struct Converter<'a> {
    pub site: &'a Site,
    pub layout: &'a Layout,
    pub links: &'a Links<'a>,
    /// Read when the first post without a date is met.
    pub history: OnceLock<FirstCommits>,
}

impl Converter<'_> {
    /// Fails rather than give front matter that would stop a build.
    pub fn convert(&self, post: &Post) -> Result<Converted, Diagnostic> {
        let Self { site, links, .. } = *self;
        let name = &post.file.new_name;
        let (generator, mut remarks) = match &post.file.exported {
            Some(exported) => (Generator::Export, exported.remarks.clone()),
            None => (self.layout.generator, Vec::new()),
        };

        let (body, comments) = Comments::cut(post.body(), post.file, generator, &mut remarks);
        let body = tags::convert(
            &body,
            post.file,
            generator,
            &|slug| links.title_of(post, slug),
            &mut remarks,
        );
        let body = links.rewrite(post, &body, &mut remarks);
        let body = comments.put_back(&body);

        // Reading it as a build would shows what is wrong with it, and what can be inferred.
        let mut matter = Matter::new(&post.matter, generator, site);
        let (mut writeup, _) = Writeup::read(name, matter.text() + &body, site);
        let doubt = comments
            .doubt
            .or_else(|| fault_in_body(&writeup))
            .or_else(|| hiding_by_template(&body, post.file, &remarks));
        // An excerpt of a doubtful text could be private, and would outlast the text's repair.
        if doubt.is_none() {
            matter.complete(&writeup, name, self.first_commit(post.file, &writeup));
        }

        let by_link = take_hiding_reason(&mut remarks);
        let stated = post
            .hidden_by
            .as_deref()
            .or(writeup.version.hidden_by.as_deref());
        if let Some(reason) = stated.or(doubt).or(by_link.as_deref()) {
            matter.hide();
            remarks.push(Remark::Hidden(reason.into()));
        }

        // The front matter may have changed since it was read.
        let text = matter.text() + &body;
        front_matter::read(&text, name, site, &mut writeup.problems);
        for found in writeup.problems {
            if refuses_file(found.problem) {
                return Err(found);
            }
            if found.problem == Problem::Credential {
                remarks.push(Remark::Credential);
            }
        }

        remarks.append(&mut matter.remarks);
        Ok(Converted { text, remarks })
    }

    fn first_commit(&self, file: &File, writeup: &Writeup) -> Option<String> {
        // An export was committed when it was made, which says nothing of its incidents.
        if writeup.facts.date().is_some() || file.exported.is_some() {
            return None;
        }
        let history = self
            .history
            .get_or_init(|| FirstCommits::of(&self.layout.root));
        history.day(&file.path)
    }
}

fn refuses_file(problem: Problem) -> bool {
    matches!(problem, Problem::File | Problem::FrontMatter)
}

/// A text that would stop a build can wait as a draft until someone mends it.
fn fault_in_body(writeup: &Writeup) -> Option<&'static str> {
    let mut problems = writeup.problems.iter().map(|found| found.problem);
    problems
        .any(|problem| problem.stops_build() && !refuses_file(problem))
        .then_some("a text that would stop a build (`zenrei build --drafts` gives the line)")
}

/// What a condition or a script hid would now be shown as text.
fn hiding_by_template(body: &str, file: &File, remarks: &[Remark]) -> Option<&'static str> {
    if remarks.iter().any(is_about_condition) {
        Some("a condition of the old generator's templates, which may have hidden text")
    } else if file.old_name.ends_with(".mdx") && has_mdx_script(body) {
        Some("a script of MDX, which the old site did not show")
    } else {
        None
    }
}

fn is_about_condition(remark: &Remark) -> bool {
    matches!(remark, Remark::UnknownTag(name) if CONDITIONS.contains(&name.as_str()))
}

fn has_mdx_script(body: &str) -> bool {
    let code = Code::of(body);
    let mut scripts = MDX_SCRIPT.find_iter(body);
    scripts.any(|script| !code.contains(script.start()))
}

/// Removes every reason for hiding a post, so that the report counts it once, and gives one back.
fn take_hiding_reason(remarks: &mut Vec<Remark>) -> Option<String> {
    let hidings = remarks.extract_if(.., |remark| matches!(remark, Remark::Hidden(_)));
    match hidings.last() {
        Some(Remark::Hidden(reason)) => Some(reason),
        _ => None,
    }
}
