//! Reading a table as a spreadsheet saves it.

pub const DELIMITERS: [u8; 3] = *b",;\t";
/// A title may stand above the header, so more than the first line is looked at.
const SAMPLE_LINES: usize = 5;

pub struct Row {
    /// Where it starts, from 1.
    pub line: usize,
    pub cells: Vec<String>,
}

pub fn rows(text: &str, delimiter: u8) -> Vec<Row> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());

    // With rows of any length allowed, a text that is UTF-8 has no errors.
    let mut rows = Vec::new();
    for record in reader.into_records().flatten() {
        // A record's position is that of any blank lines before it.
        let position = record.position().expect("a record that was read has one");
        let rest = text.as_bytes()[position.byte() as usize..].iter();
        let blank_count = rest.take_while(|&&byte| byte == b'\n').count();
        rows.push(Row {
            line: position.line() as usize + blank_count,
            cells: record.iter().map(String::from).collect(),
        });
    }
    rows
}

/// The one that the first lines have most of, outside quotation marks.
pub fn likeliest_delimiter(text: &str) -> u8 {
    let sample: String = text.lines().take(SAMPLE_LINES).collect();
    let unquoted: String = sample.split('"').step_by(2).collect();

    // Of equals the last wins, and that should be the comma.
    let delimiters = DELIMITERS.into_iter().rev();
    let commonest = delimiters.max_by_key(|&mark| unquoted.matches(char::from(mark)).count());
    commonest.unwrap_or(b',')
}

/// The line of a row whose quotation mark is never closed. The reader takes all that follows for
/// one cell, and says nothing.
pub fn line_left_open(text: &str, rows: &[Row]) -> Option<usize> {
    let last = rows.last()?;
    let lines = text.lines().skip(last.line - 1);
    let mark_count: usize = lines.map(|line| line.matches('"').count()).sum();

    let runs_on = last.cells.last().is_some_and(|cell| cell.contains('\n'));
    (mark_count % 2 == 1 && runs_on).then_some(last.line)
}
