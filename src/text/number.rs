//! Numbers as people type them, and as a page shows them.

use unicode_normalization::UnicodeNormalization;

const MULTIPLIERS: [(char, f64); 5] = [
    ('亿', 1e8),
    ('億', 1e8),
    ('万', 1e4),
    ('萬', 1e4),
    ('千', 1e3),
];
/// Up to here, every whole number is exact.
const MAX_MAGNITUDE: f64 = 9e15;
/// How many digits a number keeps, so that `0.1 + 0.2` shows as `0.3`.
const SIGNIFICANT_DIGITS: usize = 15;

/// `1200`, `1,200`, `１２００`, `-0.5`, `1.2万` or `1万2000`.
pub fn parse_number(typed: &str) -> Option<f64> {
    let narrow: String = typed.trim().nfkc().collect();
    let (sign, mut rest) = match narrow.strip_prefix(['-', '−']) {
        Some(rest) => (-1.0, rest),
        None => (1.0, narrow.strip_prefix('+').unwrap_or(&narrow)),
    };
    if rest.is_empty() {
        return None;
    }

    let mut total = 0.0;
    for (mark, multiplier) in MULTIPLIERS {
        if let Some((count, after)) = rest.split_once(mark) {
            total += count_before(count.trim(), multiplier)? * multiplier;
            rest = after.trim();

            // In Chinese `1万2` is 12,000, and in Japanese it is 10,002.
            if rest.len() == 1 {
                return None;
            }
        }
    }
    if !rest.is_empty() {
        total += parse_digits(rest)?;
    }
    (total <= MAX_MAGNITUDE).then(|| rounded(sign * total))
}

/// Thousands may count the larger multipliers, as in `3千万`.
fn count_before(count: &str, multiplier: f64) -> Option<f64> {
    match count.strip_suffix('千') {
        Some(thousands) if multiplier > 1e3 => Some(parse_digits(thousands)? * 1e3),
        _ => parse_digits(count),
    }
}

/// A separator must have three digits after it, since `1,5` may be meant as one and a half.
fn parse_digits(text: &str) -> Option<f64> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
    let mut groups = whole.split([',', '_', ' ']);
    let first = groups.next()?;
    let is_grouped_well = groups.all(|group| group.len() == 3 && !first.is_empty());

    let digits = format!("{}.{fraction}", whole.replace([',', '_', ' '], ""));
    let is_plain = digits.chars().all(|ch| ch.is_ascii_digit() || ch == '.');
    if text.is_empty() || !is_grouped_well || !is_plain {
        return None;
    }
    digits.parse().ok()
}

/// For a page: `1234567.5` gives `1,234,567.5`.
pub fn with_separators(number: f64) -> String {
    let plain = rounded(number).abs().to_string();
    let (whole, fraction) = plain.split_at(plain.find('.').unwrap_or(plain.len()));

    let mut written = String::from(if number < 0.0 { "-" } else { "" });
    for (index, digit) in whole.chars().enumerate() {
        if index > 0 && (whole.len() - index).is_multiple_of(3) {
            written.push(',');
        }
        written.push(digit);
    }
    written + fraction
}

/// A whole number is written as `1200`, and not as `1200.0`.
pub fn number_to_json(number: f64) -> serde_json::Value {
    if number.fract() == 0.0 {
        (number as i64).into()
    } else {
        number.into()
    }
}

/// Without the error that arithmetic on fractions leaves in the last digits.
pub fn rounded(number: f64) -> f64 {
    if number.fract() == 0.0 {
        // Adding zero turns a negative zero into a plain one.
        return number + 0.0;
    }
    let decimals = SIGNIFICANT_DIGITS - 1;
    format!("{number:.decimals$e}").parse().unwrap_or(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_people_type_them() {
        let cases = [
            ("1200", "1,200"),
            ("１，２００", "1,200"),
            ("1_200_000.50", "1,200,000.5"),
            ("-0.5", "-0.5"),
            ("-0", "0"),
            ("1.1万", "11,000"),
            ("1万2千", "12,000"),
            ("1億2,000万", "120,000,000"),
            ("3千万", "30,000,000"),
        ];
        for (typed, shown) in cases {
            let number = parse_number(typed).expect(typed);
            assert_eq!(with_separators(number), shown, "{typed}");
        }
        assert_eq!(with_separators(0.1 + 0.2), "0.3");
    }

    #[test]
    fn what_may_mean_something_else_is_no_number() {
        let cases = [
            "",
            "-",
            ".",
            "1,5",
            ",200",
            "1.2.3",
            "万",
            "1万2",
            "inf",
            "NaN",
            "1e999",
            "10-20",
            "99999999999999999999",
        ];
        for typed in cases {
            assert_eq!(parse_number(typed), None, "{typed}");
        }
    }
}
