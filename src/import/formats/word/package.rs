//! The zip that a Word file is: its parts, read within limits, and the links between them.

use super::xml::{self, Element};
use crate::import::Remark;
use percent_encoding::percent_decode_str;
use std::collections::BTreeMap;
use std::io::{Cursor, Read};
use zip::ZipArchive;

const MIB: u64 = 1024 * 1024;
const MAX_PART: u64 = 64 * MIB;
const MAX_TOTAL: u64 = 512 * MIB;

/// How a `.doc` starts, and also a `.docx` that has a password.
const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";

pub struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// Entries by their names in lower case, since the names of parts ignore case.
    entries: BTreeMap<String, usize>,
    bytes_read: u64,
}

pub struct Relationship {
    /// The last word of its type: `styles`, `image`, `hyperlink`.
    kind: String,
    /// A part's full name or, if it is external, an address.
    pub target: String,
    pub is_external: bool,
}

/// What one part refers to, by id.
#[derive(Default)]
pub struct Relationships(BTreeMap<String, Relationship>);

impl Relationships {
    pub fn get(&self, id: &str) -> Option<&Relationship> {
        self.0.get(id)
    }

    pub fn part(&self, kind: &str) -> Option<&str> {
        let found = self.0.values().find(|found| found.kind == kind)?;
        Some(&found.target)
    }
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Remark> {
        let Ok(mut archive) = ZipArchive::new(Cursor::new(bytes)) else {
            return Err(not_a_zip(bytes));
        };

        let mut entries = BTreeMap::new();
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index).map_err(|_| damaged())?;
            let name = String::from_utf8_lossy(entry.name_raw());
            entries.insert(name.replace('\\', "/").to_lowercase(), index);
        }
        Ok(Self {
            archive,
            entries,
            bytes_read: 0,
        })
    }

    pub fn bytes(&mut self, part: &str) -> Result<Option<Vec<u8>>, Remark> {
        let Some(&index) = self.entries.get(&part.to_lowercase()) else {
            return Ok(None);
        };

        // The size that an entry states may be false, so count what comes out.
        let entry = self.archive.by_index(index).map_err(|_| damaged())?;
        let mut bytes = Vec::new();
        let mut limited = entry.take(MAX_PART + 1);
        let size = limited.read_to_end(&mut bytes).map_err(|_| damaged())? as u64;

        self.bytes_read += size;
        if size > MAX_PART {
            let limit = format!("{} MiB of text or in one picture", MAX_PART / MIB);
            return Err(too_large(&limit));
        }
        if self.bytes_read > MAX_TOTAL {
            return Err(too_large(&format!("{} MiB in all", MAX_TOTAL / MIB)));
        }
        Ok(Some(bytes))
    }

    /// A part that is absent reads as an empty element.
    pub fn xml(&mut self, part: &str) -> Result<String, Remark> {
        let Some(bytes) = self.bytes(part)? else {
            return Ok("<absent/>".into());
        };

        // This also reads UTF-16, by its byte order mark.
        let (text, _, _) = encoding_rs::UTF_8.decode(&bytes);
        Ok(text.into_owned())
    }

    /// Those of the package itself, if `part` is empty.
    pub fn relationships(&mut self, part: &str) -> Result<Relationships, Remark> {
        let (folder, file) = part.rsplit_once('/').unwrap_or(("", part));
        let text = self.xml(&resolve(folder, &format!("_rels/{file}.rels")))?;
        let document = xml::parse(&text)?;

        let mut relationships = Relationships::default();
        for node in document.root_element().all("Relationship") {
            let (Some(id), Some(target)) = (node.attr("Id"), node.attr("Target")) else {
                continue;
            };

            let kind = node.attr("Type").and_then(|kind| kind.rsplit('/').next());
            let is_external = node.attr("TargetMode") == Some("External");
            let target = if is_external {
                target.into()
            } else {
                resolve(folder, &percent_decode_str(target).decode_utf8_lossy())
            };
            let relationship = Relationship {
                kind: kind.unwrap_or_default().into(),
                target,
                is_external,
            };
            relationships.0.insert(id.into(), relationship);
        }
        Ok(relationships)
    }
}

/// `word` and `../media/a.png` give `media/a.png`.
fn resolve(folder: &str, target: &str) -> String {
    let start = if target.starts_with('/') { "" } else { folder };
    let mut steps = Vec::new();
    for step in start.split('/').chain(target.split('/')) {
        match step {
            "" | "." => {}
            ".." => _ = steps.pop(),
            _ => steps.push(step),
        }
    }
    steps.join("/")
}

fn not_a_zip(bytes: &[u8]) -> Remark {
    if bytes.is_empty() || bytes.starts_with(b"PK") {
        return damaged();
    }

    let stream = "EncryptedPackage".encode_utf16();
    let stream: Vec<u8> = stream.flat_map(u16::to_le_bytes).collect();
    let message = if !bytes.starts_with(COMPOUND_FILE) {
        return not_word();
    } else if memchr::memmem::find(bytes, &stream).is_some() {
        "it is protected by a password or a sensitivity label; \
         open it in Word, remove the protection and save a copy"
    } else {
        "it is in the old .doc format, whatever its name; open it in Word and save it as .docx"
    };
    Remark::Failed(message.into())
}

pub fn not_word() -> Remark {
    Remark::Failed("it is not a .docx file inside; open it in Word and save it as .docx".into())
}

pub fn damaged() -> Remark {
    Remark::Failed("it is damaged; in Word, use Open and Repair, then save it as .docx".into())
}

pub fn too_large(limit: &str) -> Remark {
    Remark::Failed(format!(
        "it holds more than {limit}; split it or compress its pictures in Word"
    ))
}
