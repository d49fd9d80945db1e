//! An export as one file or, where a host would refuse that, in parts.
//!
//! The file of its own name then lists the parts, in a form that no program takes for the records.

use crate::base::artifact::{Artifact, OutputFile};
use crate::base::hash;
use crate::base::paths::OutputPath;
use crate::sources::config::Host;
use serde::Serialize;
use serde_json::json;
use std::hash::Hash;
use std::ops::Range;

/// Without it, Excel reads a file in the system's legacy encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub trait Export: Hash + Send + Sync {
    fn record_count(&self) -> usize;

    /// A whole file, with some of the records.
    fn encode(&self, records: Range<usize>) -> Vec<u8>;

    fn list_of_parts(names: Vec<String>) -> Vec<u8>;
}

#[derive(Hash)]
pub struct Json<Record>(pub Vec<Record>);

impl<Record: Serialize + Hash + Send + Sync> Export for Json<Record> {
    fn record_count(&self) -> usize {
        self.0.len()
    }

    /// A record to a line, so that `grep` and `diff` are of use.
    fn encode(&self, records: Range<usize>) -> Vec<u8> {
        let mut lines = Vec::new();
        for record in &self.0[records] {
            lines.push(serde_json::to_string(record).expect("a record is JSON"));
        }
        format!("[\n{}\n]\n", lines.join(",\n")).into()
    }

    fn list_of_parts(names: Vec<String>) -> Vec<u8> {
        format!("{}\n", json!({ "parts": names })).into()
    }
}

#[derive(Hash)]
pub struct Csv {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Export for Csv {
    fn record_count(&self) -> usize {
        self.rows.len()
    }

    fn encode(&self, records: Range<usize>) -> Vec<u8> {
        let mut builder = csv::WriterBuilder::new();
        let mut table = builder
            .terminator(csv::Terminator::CRLF)
            .from_writer(Vec::from(BYTE_ORDER_MARK));

        for row in [&self.headings].into_iter().chain(&self.rows[records]) {
            table.write_record(row).expect("rows are equally long");
        }
        table.into_inner().expect("memory takes any bytes")
    }

    fn list_of_parts(names: Vec<String>) -> Vec<u8> {
        let list = Self {
            headings: vec!["parts".into()],
            rows: names.into_iter().map(|name| vec![name]).collect(),
        };
        list.encode(0..list.record_count())
    }
}

pub fn artifact<'a>(path: OutputPath, export: impl Export + 'a, host: &Host) -> Artifact<'a> {
    let max_bytes = host.max_file_mib.get().saturating_mul(1 << 20);
    Artifact {
        key: hash::of(&(&path, max_bytes, hash::of_hashable(&export))),
        make: Box::new(move || Ok(files(&path, &export, max_bytes))),
    }
}

fn files<E: Export>(path: &OutputPath, export: &E, max_bytes: usize) -> Vec<OutputFile> {
    let mut parts = Vec::new();
    push_parts(export, 0..export.record_count(), max_bytes, &mut parts);
    if parts.len() == 1 {
        return vec![OutputFile::new(path.clone(), parts.remove(0))];
    }

    let mut names = Vec::new();
    let mut files = Vec::new();
    for (number, bytes) in (1..).zip(parts) {
        let name = path.as_str().replacen('.', &format!(".{number}."), 1);
        files.push(OutputFile::new(OutputPath::new(&name), bytes));
        names.push(name);
    }
    files.push(OutputFile::new(path.clone(), E::list_of_parts(names)));
    files
}

/// Halves the records until each part is small enough, or is one record.
fn push_parts(
    export: &impl Export,
    records: Range<usize>,
    max_bytes: usize,
    parts: &mut Vec<Vec<u8>>,
) {
    let bytes = export.encode(records.clone());
    if bytes.len() < max_bytes || records.len() <= 1 {
        parts.push(bytes);
        return;
    }

    drop(bytes);
    let middle = records.start.midpoint(records.end);
    push_parts(export, records.start..middle, max_bytes, parts);
    push_parts(export, middle..records.end, max_bytes, parts);
}
