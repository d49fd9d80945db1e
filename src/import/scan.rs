//! Finding the files of the source, and the name that each would have below `content/`.

use super::exports::{Exports, is_attachment};
use super::files::{File, decode, marked};
use super::formats::Format;
use super::layout::{Generator, Layout};
use super::{Remark, Remarks};
use crate::base::diagnostic::Diagnostic;
use crate::base::paths::{split_extension, with_slashes};
use crate::sources::{self, is_ignored, is_markdown};
use encoding_rs::Encoding;
use percent_encoding::percent_decode;
use rustc_hash::FxHashSet;
use std::path::Path;
use unicode_normalization::UnicodeNormalization;
use walkdir::{DirEntry, WalkDir};

/// Markdown by names that a build does not read.
const OTHER_MARKDOWN: [&str; 4] = ["mdown", "mkd", "mkdn", "mdx"];

/// In order of name. Symbolic links are never followed.
pub fn files(
    layout: &Layout,
    only_file: Option<&Path>,
    exports: &Exports,
    remarks: &mut Remarks,
) -> Vec<File> {
    let mut scan = Scan {
        layout,
        encoding: exports.encoding,
        remarks,
        files: Vec::new(),
    };
    let entries = WalkDir::new(&layout.root).sort_by_file_name().into_iter();
    let only = only_file.map(OnlyFile::new);
    let is_needed = |entry: &DirEntry| only.as_ref().is_none_or(|only| only.needs(entry, layout));
    for entry in entries.filter_entry(|entry| is_wanted(entry, layout) && is_needed(entry)) {
        match entry {
            Ok(entry) => scan.visit(&entry),
            Err(error) => scan.report_unreadable(&error),
        }
    }
    let mut files = scan.files;

    // A blog's HTML and CSV files are its templates and downloads.
    let may_be_post = |file: &File| match only_file {
        Some(path) => file.path == path,
        None => layout.generator == Generator::Notes,
    };
    exports.read(&mut files, may_be_post, remarks);

    // Beside other posts, text files are their logs. Alone, they are the notes.
    if !files
        .iter()
        .any(|file| file.is_post && file.exported.is_none())
    {
        let linked = exports.linked_names(&files);
        for file in &mut files {
            let is_text = file.old_name.to_ascii_lowercase().ends_with(".txt");
            file.is_post |= is_text && may_be_post(file) && !is_attachment(file, &linked);
        }
    }

    give_distinct_names(&mut files);
    files
}

/// The walk starts at the blog's root, which may be above the folder that was given.
fn is_wanted(entry: &DirEntry, layout: &Layout) -> bool {
    let path = entry.path();
    let leads_to_source = layout.source.starts_with(path);
    if leads_to_source {
        return true;
    }
    if is_ignored(&entry.file_name().to_string_lossy()) || layout.is_plumbing(path) {
        return false;
    }
    path.starts_with(&layout.source) || layout.serves(path)
}

/// The one file that was given. Of its folder, which may be a whole home, only what it may link to
/// is looked at.
struct OnlyFile<'a> {
    path: &'a Path,
    /// In lower case, and without percent signs' escapes.
    text: String,
}

impl<'a> OnlyFile<'a> {
    fn new(path: &'a Path) -> Self {
        let bytes = sources::read_bytes(path, "").unwrap_or_default();
        let text = percent_decode(&bytes).decode_utf8_lossy().to_lowercase();
        Self { path, text }
    }

    fn needs(&self, entry: &DirEntry, layout: &Layout) -> bool {
        let path = entry.path();
        if self.path.starts_with(path) {
            return true;
        }

        // Another page is no attachment, and may be a draft.
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if is_any_markdown(&name) || Format::of(&name) == Some(Format::Html) {
            return false;
        }
        let is_own_folder = self.path.with_extension("") == path;
        is_own_folder || self.text.contains(&name) || (path.is_dir() && layout.serves(path))
    }
}

struct Scan<'a> {
    layout: &'a Layout,
    encoding: Option<&'static Encoding>,
    remarks: &'a mut Remarks,
    files: Vec<File>,
}

impl Scan<'_> {
    fn visit(&mut self, entry: &DirEntry) {
        let path = entry.path();
        if !entry.file_type().is_file() {
            if entry.path_is_symlink() && path.starts_with(&self.layout.source) {
                let reason = "a symbolic link, which is never followed";
                self.report(Remark::LeftOut(reason), path);
            }
            return;
        }

        if self.layout.is_content(path) {
            match self.file_at(path) {
                Ok(file) => self.files.push(file),
                Err(problem) => self.report(Remark::Failed(problem.message), path),
            }
        } else if is_markdown(&entry.file_name().to_string_lossy()) {
            self.report(Remark::LeftOut("outside the blog's posts"), path);
        }
    }

    fn file_at(&self, path: &Path) -> Result<File, Diagnostic> {
        let layout = self.layout;
        let old_name = self.name_of(path.strip_prefix(&layout.root).unwrap_or(path))?;

        // Names start at the folder that was given, unless it has the generator's own folders.
        let new_name = if let Ok(below_source) = path.strip_prefix(&layout.source)
            && layout.source != layout.root
            && !layout.source.join("_posts").is_dir()
        {
            self.name_of(below_source)?
        } else {
            layout.generator.shorten(&old_name).to_owned()
        };

        Ok(File {
            path: path.to_owned(),
            is_post: layout.holds_posts(path) && is_any_markdown(&old_name),
            old_name,
            new_name,
            exported: None,
        })
    }

    /// An archive made on Windows unpacks to names in the encoding of its text.
    fn name_of(&self, relative_path: &Path) -> Result<String, Diagnostic> {
        let mut names = Vec::new();
        for name in relative_path {
            names.push(decode(name.as_encoded_bytes(), "", self.encoding)?);
        }
        Ok(names.join("/").nfc().collect())
    }

    fn report(&mut self, remark: Remark, path: &Path) {
        self.remarks.add(remark, &self.shown(path));
    }

    fn report_unreadable(&mut self, error: &walkdir::Error) {
        let cause = match error.io_error() {
            Some(cause) => cause.to_string(),
            None => error.to_string(),
        };
        let name = error
            .path()
            .map(|path| self.shown(path))
            .unwrap_or_default();

        let problem = sources::unreadable(&name, &cause);
        self.remarks.add(Remark::Failed(problem.message), &name);
    }

    fn shown(&self, path: &Path) -> String {
        let from_root = path.strip_prefix(&self.layout.root).unwrap_or(path);
        with_slashes(from_root)
    }
}

fn is_any_markdown(name: &str) -> bool {
    let (_, extension) = split_extension(name);
    is_markdown(name) || OTHER_MARKDOWN.contains(&extension.to_ascii_lowercase().as_str())
}

/// Letter case aside, since the site may be checked out where it does not count.
fn give_distinct_names(files: &mut [File]) {
    let mut taken = FxHashSet::default();
    for file in files {
        let would_be_page = is_markdown(&file.new_name);
        if file.is_post && !would_be_page {
            let (stem, _) = split_extension(&file.new_name);
            file.new_name = format!("{stem}.md");
        } else if !file.is_post && would_be_page {
            // A download must not turn into a page.
            file.new_name.push_str(".txt");
        }

        while !taken.insert(file.new_name.to_lowercase()) {
            file.new_name = marked(&file.new_name, file.old_name.as_bytes());
        }
    }
}
