//! Copying a team's history into a site. The source is only read, and nothing that the site has is
//! changed.
//!
//! ```text
//! source -> layout -> scan (exports, formats) -> post -> hiding
//!        -> convert (comments, tags, links, front_matter) -> destination
//! ```

mod archive;
mod code;
mod comments;
mod convert;
mod destination;
mod exports;
mod files;
mod formats;
mod front_matter;
mod hiding;
mod layout;
mod links;
mod markup;
mod post;
mod remote_images;
mod scan;
mod source;
mod tags;
mod targets;

pub use formats::{Format, Input, published_text};
pub use layout::Generator;

use crate::sources::Site;
use convert::{Converted, Converter};
use destination::{Copied, Destination, Written};
use encoding_rs::Encoding;
use exports::Exports;
use files::File;
use hiding::{Clock, Hiding};
use indicatif::ProgressBar;
use layout::Layout;
use links::Links;
use post::Post;
use rayon::prelude::*;
use remote_images::RemoteImages;
use source::Source;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::Path;
use std::sync::OnceLock;

/// Posts differ much in size, so a thread takes few at a time.
const POSTS_PER_JOB: usize = 4;
/// Fetching mostly waits, so it takes more threads than there are cores.
const FETCHING_THREADS: usize = 12;

#[derive(Clone, Copy)]
pub struct Options {
    /// That of the files that are not UTF-8.
    pub encoding: Option<&'static Encoding>,
    pub fetches_images: bool,
}

/// Why nothing was done.
pub enum Refusal {
    Unreadable(io::Error),
    /// The source and `content/` are one inside the other.
    Overlap,
}

/// Something to tell about a file. None holds a value from it, which could be a credential.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Remark {
    /// The field that was filled in from the text.
    Inferred(&'static str),
    /// A required field that it lacks.
    Missing(String),
    /// The key that now holds a value which ours cannot have.
    SetAside(String),
    /// Why it is a draft.
    Hidden(String),
    UnknownTag(String),
    /// Something in a file that was dropped, or kept only as text.
    NotConverted(String),
    DatedByCommit,
    UnclosedComment,
    BrokenLink,
    Credential,
    /// It shows an image from another server, and `--fetch-images` was not given.
    RemoteImage,
    /// Why such an image was not copied.
    NotFetched(String),
    LeftOut(&'static str),
    /// An image, a log or the like that no post links to.
    Unused,
    Failed(String),
    /// The site has another file of its name.
    NameTaken,
}

/// The files of each remark: by their new names if they were imported, or else by their old ones.
#[derive(Default)]
pub struct Remarks(pub BTreeMap<Remark, BTreeSet<String>>);

pub struct Outcome {
    pub generator: Generator,
    pub writeups: usize,
    pub attachments: usize,
    /// Write-ups that an earlier run left just as this one would.
    pub unchanged: usize,
    /// How often each was asked for an image.
    pub hosts: BTreeMap<String, usize>,
    pub remarks: Remarks,
}

impl Remarks {
    fn add(&mut self, remark: Remark, file: &str) {
        self.0.entry(remark).or_default().insert(file.into());
    }
}

pub fn run(
    source: &Path,
    site: &Site,
    options: Options,
    progress: &ProgressBar,
) -> Result<Outcome, Refusal> {
    let Options {
        encoding,
        fetches_images,
    } = options;
    if fetches_images {
        let threads = rayon::ThreadPoolBuilder::new().num_threads(FETCHING_THREADS);
        threads.build_global().ok();
    }

    let mut remarks = Remarks::default();
    let source = Source::open(source, encoding, &mut remarks).map_err(Refusal::Unreadable)?;
    let only_file = source.only_file.as_deref();
    let destination = Destination::beside(only_file.unwrap_or(&source.folder), &site.root)?;
    let layout = Layout::of(&source.folder);

    let mut outcome = Outcome::new(layout.generator, remarks);
    let exports = Exports {
        site,
        encoding,
        scratch: source.scratch.path(),
    };
    let files = scan::files(&layout, only_file, &exports, &mut outcome.remarks);
    let mut posts = read_posts(&files, encoding, &mut outcome.remarks);

    let clock = Clock {
        now: jiff::Timestamp::now(),
        zone: site.config.timezone.0.clone(),
    };
    let hiding = Hiding::new(&layout, &posts, encoding, clock);
    posts
        .par_iter_mut()
        .for_each(|post| post.hidden_by = hiding.reason(post));

    // A list page goes only now, since its front matter may hide the pages below it.
    for listing in posts.extract_if(.., |post| post.is_listing()) {
        let remark = Remark::LeftOut("a list page with no text");
        outcome.remarks.add(remark, &listing.file.old_name);
    }

    let remote_images = fetches_images.then(|| RemoteImages::new(&destination));
    let links = Links::new(
        &files,
        &posts,
        &destination,
        &hiding,
        remote_images.as_ref(),
    );
    let converter = Converter {
        site,
        layout: &layout,
        links: &links,
        history: OnceLock::new(),
    };
    progress.set_length(posts.len() as u64);
    let results: Vec<_> = posts
        .par_iter()
        .with_max_len(POSTS_PER_JOB)
        .map(|post| {
            progress.inc(1);
            import_post(post, &converter, &destination)
        })
        .collect();

    for (post, result) in posts.iter().zip(results) {
        outcome.count_post(post.file, result);
    }
    for (file, copy) in files.iter().zip(&links.copies) {
        if let Some(result) = copy.get() {
            outcome.count_attachment(file, result);
        } else if !file.is_post
            && only_file.map_or(layout.holds_posts(&file.path), |path| path == file.path)
        {
            outcome.remarks.add(why_unused(file), &file.old_name);
        }
    }
    if let Some(images) = &remote_images {
        outcome.attachments += images.new_count();
        outcome.hosts = images.requests_by_host();
    }
    Ok(outcome)
}

/// What to say of a file that is no post, and that no post links to.
fn why_unused(file: &File) -> Remark {
    if let Some(advice) = formats::advice(&file.old_name) {
        Remark::LeftOut(advice)
    } else if formats::Format::of(&file.old_name).is_some() {
        Remark::LeftOut("no post links to it; to make it a write-up, import it by itself")
    } else {
        Remark::Unused
    }
}

/// All are read before any is converted, since one may hide another or lend it a title.
fn read_posts<'a>(
    files: &'a [File],
    encoding: Option<&'static Encoding>,
    remarks: &mut Remarks,
) -> Vec<Post<'a>> {
    let results: Vec<_> = files
        .par_iter()
        .filter(|file| file.is_post)
        .map(|file| Post::read(file, encoding))
        .collect();

    let mut posts = Vec::new();
    for result in results {
        match result {
            Ok(post) => posts.push(post),
            Err(problem) => remarks.add(Remark::Failed(problem.message), &problem.file),
        }
    }
    posts
}

struct Imported {
    written: Written,
    remarks: Vec<Remark>,
}

/// The error says why the post is not in the site.
fn import_post(
    post: &Post,
    converter: &Converter,
    destination: &Destination,
) -> Result<Imported, Remark> {
    let Converted { text, remarks } = converter
        .convert(post)
        .map_err(|problem| Remark::Failed(problem.message))?;
    let written = destination
        .add_text(&post.file.new_name, &text)
        .map_err(|error| failed_copy(&error))?;
    Ok(Imported { written, remarks })
}

fn failed_copy(error: &io::Error) -> Remark {
    Remark::Failed(format!("cannot copy this: {error}"))
}

impl Outcome {
    fn new(generator: Generator, remarks: Remarks) -> Self {
        Self {
            generator,
            writeups: 0,
            attachments: 0,
            unchanged: 0,
            hosts: BTreeMap::new(),
            remarks,
        }
    }

    fn count_post(&mut self, file: &File, result: Result<Imported, Remark>) {
        let imported = match result {
            Ok(imported) => imported,
            Err(failure) => {
                self.remarks.add(failure, &file.old_name);
                return;
            }
        };

        match imported.written {
            Written::New => {
                self.writeups += 1;
                for remark in imported.remarks {
                    self.remarks.add(remark, &file.new_name);
                }
            }
            Written::Same => self.unchanged += 1,
            Written::Taken => self.remarks.add(Remark::NameTaken, &file.new_name),
        }
    }

    fn count_attachment(&mut self, file: &File, result: &io::Result<Copied>) {
        match result {
            Ok(copy) if copy.written == Written::New => self.attachments += 1,
            Ok(_) => {}
            Err(error) => self.remarks.add(failed_copy(error), &file.old_name),
        }
    }
}
