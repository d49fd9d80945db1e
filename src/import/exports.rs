//! Which files of the source are read by one of the [`Format`]s, and the posts that they become.

use super::files::{Exported, File};
use super::formats::{Document, Embedded, Format, Input, is_notion_index, without_notion_ids};
use super::{Remark, Remarks, failed_copy, links, markup};
use crate::base::paths::{folder_of, last_name, split_extension};
use crate::sources::{self, Site};
use encoding_rs::Encoding;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::io::{self, Write};
use std::path::Path;

/// A Word file is mostly its pictures.
const MAX_FILE_BYTES: u64 = 256 << 20;
/// A document in a folder whose name ends so belongs to some page.
const ATTACHMENT_FOLDERS: [&str; 5] = ["attachments", "assets", "images", "_files", ".files"];

pub struct Exports<'a> {
    pub site: &'a Site,
    pub encoding: Option<&'static Encoding>,
    /// For the files that were inside others.
    pub scratch: &'a Path,
}

/// What became of one file.
struct Reading {
    posts: Vec<File>,
    remarks: Vec<Remark>,
}

impl Exports<'_> {
    /// Puts posts and their pictures in the place of each file that `may_be_read`, unless it is an
    /// attachment.
    pub fn read(
        &self,
        files: &mut Vec<File>,
        may_be_read: impl Fn(&File) -> bool,
        remarks: &mut Remarks,
    ) {
        let is_of = |file: &File, format| {
            file.exported.is_none()
                && Format::of(&file.old_name) == Some(format)
                && may_be_read(file)
        };
        if files.iter().any(|file| is_of(file, Format::Notion)) {
            prepare_notion(files, remarks);
        }

        for format in Format::ALL {
            if !files.iter().any(|file| is_of(file, format)) {
                continue;
            }
            let linked = self.linked_names(files);
            let originals: Vec<File> = files
                .extract_if(.., |file| {
                    is_of(file, format) && (file.is_post || !is_attachment(file, &linked))
                })
                .collect();

            let readings: Vec<_> = originals
                .par_iter()
                .map(|file| self.read_file(file, format))
                .collect();
            for (original, reading) in originals.iter().zip(readings) {
                files.extend(reading.posts);
                for remark in reading.remarks {
                    remarks.add(remark, &original.old_name);
                }
            }
        }
    }

    /// The last names of the files that posts link to, in lower case.
    pub fn linked_names(&self, files: &[File]) -> FxHashSet<String> {
        let posts = files.par_iter().filter(|file| file.is_post);
        let texts = posts.filter_map(|file| file.text(self.encoding).ok());
        texts.flat_map_iter(|text| links::names_in(&text)).collect()
    }

    fn read_file(&self, file: &File, format: Format) -> Reading {
        let mut remarks = Vec::new();
        let posts = self.posts_of(file, format, &mut remarks);
        let posts = posts.unwrap_or_else(|remark| {
            remarks.push(remark);
            Vec::new()
        });
        Reading { posts, remarks }
    }

    fn posts_of(
        &self,
        file: &File,
        format: Format,
        remarks: &mut Vec<Remark>,
    ) -> Result<Vec<File>, Remark> {
        let bytes = sources::read_at_most(MAX_FILE_BYTES, "", &file.path, &file.old_name)
            .map_err(|problem| Remark::Failed(problem.message))?;
        let input = Input {
            bytes: &bytes,
            name: &file.old_name,
            path: &file.path,
            encoding: self.encoding,
            site: self.site,
        };

        let mut files = Vec::new();
        let mut name_counts = FxHashMap::default();
        for mut document in format.read(&input, remarks)? {
            let count = name_counts.entry(document.name.clone()).or_insert(0);
            *count += 1;
            if *count > 1 {
                document.name.push_str(&format!("-{count}"));
            }

            let post = post_of(&document, file, format);
            for embedded in &document.embedded {
                let copy = self.set_down(embedded, &post);
                files.push(copy.map_err(|error| failed_copy(&error))?);
            }
            files.push(post);
        }
        Ok(files)
    }

    /// In the site it goes into a folder that is named after its post.
    fn set_down(&self, embedded: &Embedded, post: &File) -> io::Result<File> {
        let (mut copy, path) = tempfile::NamedTempFile::new_in(self.scratch)?.keep()?;
        copy.write_all(&embedded.bytes)?;

        let (stem, _) = split_extension(&post.new_name);
        Ok(File {
            path,
            old_name: format!("{}/{}", post.old_name, embedded.name),
            new_name: format!("{stem}/{}", markup::file_name(&embedded.name)),
            is_post: false,
            exported: None,
        })
    }
}

/// A database's rows are pages already, and the ids in names mean nothing outside Notion.
fn prepare_notion(files: &mut Vec<File>, remarks: &mut Remarks) {
    for index in files.extract_if(.., |file| is_notion_index(&file.old_name)) {
        let remark = Remark::LeftOut("a list of Notion's pages, which are imported one by one");
        remarks.add(remark, &index.old_name);
    }
    for file in files {
        file.new_name = without_notion_ids(&file.new_name);
    }
}

pub fn is_attachment(file: &File, linked: &FxHashSet<String>) -> bool {
    let name = file.old_name.to_lowercase();
    let mut folders = folder_of(&name).split('/');
    linked.contains(last_name(&name))
        || folders.any(|folder| ATTACHMENT_FOLDERS.iter().any(|end| folder.ends_with(end)))
}

fn post_of(document: &Document, original: &File, format: Format) -> File {
    let (stem, _) = split_extension(&original.new_name);
    let name = markup::file_name(&document.name);

    let mut old_name = original.old_name.clone();
    let new_stem = if format.is_list() {
        old_name.push_str(&format!("#{name}"));
        format!("{stem}/{name}")
    } else if document.name.is_empty() {
        stem.to_owned()
    } else {
        let folder = &stem[..stem.len() - last_name(stem).len()];
        format!("{folder}{name}")
    };

    File {
        path: original.path.clone(),
        old_name,
        new_name: format!("{new_stem}.md"),
        is_post: true,
        exported: Some(Exported {
            text: document.text(),
            remarks: document.remarks.clone(),
        }),
    }
}
