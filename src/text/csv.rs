//! Reading a table as a spreadsheet saves it.

const DELIMITERS: [char; 3] = [';', '\t', ','];
/// A title may stand above the header, so more than the first line is looked at.
const SAMPLE_LINES: usize = 5;

/// The delimiter is a comma, a semicolon or a tab, whichever the first lines have most of.
pub fn rows(text: &str) -> Result<Vec<Vec<String>>, String> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter(text))
        .from_reader(text.as_bytes());

    let mut rows = Vec::new();
    for record in reader.records() {
        let record = record.map_err(|error| error.to_string())?;
        rows.push(record.iter().map(String::from).collect());
    }
    Ok(rows)
}

fn delimiter(text: &str) -> u8 {
    let sample: String = text.lines().take(SAMPLE_LINES).collect();
    let unquoted: String = sample.split('"').step_by(2).collect();
    let commonest = DELIMITERS
        .into_iter()
        .max_by_key(|&delimiter| unquoted.matches(delimiter).count());
    commonest.unwrap_or(',') as u8
}
