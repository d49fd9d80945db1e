//! `zenrei review --apply`.

use crate::cli::{BOLD_RED, RESET, counted, print_to_stderr};
use crate::privacy::secrets;
use crate::report::printable;
use crate::review::apply::{Mistake, Plan};
use crate::sources::Site;
use anyhow::{Context, ensure};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::process::ExitCode;

const MAX_ANSWERS_BYTES: u64 = 256 << 20;

/// `file` is `-` for standard input.
pub fn run(site: &Site, file: &Path) -> anyhow::Result<ExitCode> {
    let (name, bytes) = if file == "-" {
        ("standard input".into(), read_all(io::stdin()))
    } else {
        let bytes = File::open(file).map_err(Into::into).and_then(read_all);
        (file.to_string_lossy(), bytes)
    };
    let bytes = bytes.with_context(|| format!("cannot read {name}"))?;

    let plan = match Plan::read(site, &bytes) {
        Ok(plan) => plan,
        Err(mistakes) => return Ok(fail(site, &name, &mistakes, 0)),
    };
    if let Err(failure) = plan.save() {
        return Ok(fail(site, &name, &failure.mistakes, failure.written_count));
    }

    let mut summary = format!("Changed {}", counted(plan.changed_count(), "write-up"));
    if plan.unchanged_count > 0 {
        let lines = counted(plan.unchanged_count, "line");
        summary.push_str(&format!("; {lines} had nothing new"));
    }
    print_to_stderr(&format!("{summary}\n"));
    Ok(ExitCode::SUCCESS)
}

fn read_all(input: impl Read) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(MAX_ANSWERS_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= MAX_ANSWERS_BYTES,
        "it is larger than the limit of {} MiB",
        MAX_ANSWERS_BYTES >> 20
    );
    Ok(bytes)
}

fn fail(site: &Site, name: &str, mistakes: &[Mistake], written_count: usize) -> ExitCode {
    for mistake in mistakes {
        let mut parts = Vec::new();
        parts.extend(mistake.line.map(|line| format!("{name}:{line}")));
        parts.extend(mistake.source.clone());
        parts.push(mistake.fault.to_string());

        // A message may quote the value that is wrong.
        for part in &mut parts {
            *part = printable(&secrets::mask(part.clone(), &site.config.secrets.allow).0);
        }
        print_to_stderr(&format!("{BOLD_RED}error{RESET}: {}\n", parts.join(": ")));
    }

    let problems = counted(mistakes.len(), "problem");
    let outcome = match written_count {
        0 => "Nothing was changed".into(),
        count => format!("{} could not be put back", counted(count, "write-up")),
    };
    print_to_stderr(&format!("{problems}. {outcome}.\n"));
    ExitCode::FAILURE
}
