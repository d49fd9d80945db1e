//! Unpacking a zip, within a folder and within limits.

use super::files::decode;
use super::{Remark, Remarks};
use crate::base::paths::{is_refused_by_windows, joined};
use encoding_rs::Encoding;
use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Write};
use std::path::Path;
use zip::ZipArchive;

const MAX_EXPANDED_BYTES: u64 = 2 << 30;
const MAX_FILES: usize = 200_000;
/// Notion puts zips in a zip.
const MAX_NESTING: usize = 2;
/// Where a Mac keeps the attributes of the other files.
const MAC_FOLDER: &str = "__MACOSX/";

pub struct Unpacker<'a> {
    folder: &'a Path,
    encoding: Option<&'static Encoding>,
    remarks: &'a mut Remarks,
    /// What is left of the limits, which inner zips share.
    bytes_left: u64,
    files_left: usize,
}

pub fn is_zip(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(".zip")
}

impl<'a> Unpacker<'a> {
    pub fn new(
        folder: &'a Path,
        encoding: Option<&'static Encoding>,
        remarks: &'a mut Remarks,
    ) -> Self {
        Self {
            folder,
            encoding,
            remarks,
            bytes_left: MAX_EXPANDED_BYTES,
            files_left: MAX_FILES,
        }
    }

    /// A zip that holds only zips is a wrapper around them. Any other zip in it is an attachment.
    pub fn unpack(&mut self, zip: File, nesting: usize) -> io::Result<()> {
        let mut archive = ZipArchive::new(BufReader::new(zip))?;
        let declared = archive.decompressed_size().unwrap_or(0);
        if declared > self.bytes_left.into() || archive.len() > self.files_left {
            return Err(past_limit());
        }
        self.files_left -= archive.len();

        let mut entries = Vec::new();
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index)?;
            if let Some(name) = self.name_of(entry.name_raw(), entry.is_symlink()) {
                entries.push((index, name));
            }
        }
        let is_wrapper = nesting < MAX_NESTING && entries.iter().all(|(_, name)| is_zip(name));

        for (index, name) in entries {
            let mut entry = archive.by_index(index)?;
            if is_wrapper {
                let mut inner = tempfile::tempfile()?;
                self.copy(&mut entry, &mut inner)?;
                self.unpack(inner, nesting + 1)?;
                continue;
            }

            match self.create(&name) {
                Ok(mut file) => self.copy(&mut entry, &mut file)?,
                Err(error) => {
                    let remark = Remark::Failed(format!("cannot unpack this: {error}"));
                    self.remarks.add(remark, &name);
                }
            }
        }
        Ok(())
    }

    /// `None` for an entry that is not to be unpacked.
    fn name_of(&mut self, raw_name: &[u8], is_link: bool) -> Option<String> {
        // Windows writes names in the system's encoding, and does not say which.
        let written = match decode(raw_name, "", self.encoding) {
            Ok(name) => name.replace('\\', "/"),
            Err(problem) => {
                let shown = String::from_utf8_lossy(raw_name);
                self.remarks.add(Remark::Failed(problem.message), &shown);
                return None;
            }
        };
        if written.ends_with('/') || written.contains(MAC_FOLDER) || written.ends_with(".DS_Store")
        {
            return None;
        }
        if is_link {
            let remark = Remark::LeftOut("a symbolic link, which is never followed");
            self.remarks.add(remark, &written);
            return None;
        }

        let Some(name) = joined("", &written) else {
            let remark = Remark::Failed("its name leads out of the zip".into());
            self.remarks.add(remark, &written);
            return None;
        };

        // A colon would name a drive. Another name could escape the rules that hide a draft.
        if cfg!(windows) && name.split('/').any(is_refused_by_windows) {
            let remark = Remark::Failed("Windows does not allow its name".into());
            self.remarks.add(remark, &written);
            return None;
        }
        Some(name)
    }

    fn create(&self, name: &str) -> io::Result<File> {
        let path = self.folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(self.folder))?;
        File::create_new(path)
    }

    /// A zip may understate its sizes, so the bytes are counted too.
    fn copy(&mut self, entry: &mut impl Read, file: &mut impl Write) -> io::Result<()> {
        let copied = io::copy(&mut entry.take(self.bytes_left + 1), file)?;
        self.bytes_left = self.bytes_left.checked_sub(copied).ok_or_else(past_limit)?;
        Ok(())
    }
}

fn past_limit() -> io::Error {
    io::Error::other(format!(
        "it holds more than the limit of {} GiB or {MAX_FILES} files; \
         if you trust it, unpack it and import the folder",
        MAX_EXPANDED_BYTES >> 30
    ))
}

/// For a zip that a library will read, with no limit of its own.
pub fn check_expanded_size(zip: &[u8], limit: u64) -> io::Result<()> {
    let mut archive = ZipArchive::new(Cursor::new(zip))?;
    let mut size = 0;
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index)?.take(limit + 1 - size);
        size += io::copy(&mut entry, &mut io::sink())?;
        if size > limit {
            let message = format!("it expands past the limit of {} MiB", limit >> 20);
            return Err(io::Error::other(message));
        }
    }
    Ok(())
}
