//! Form encoding: `alertName=Redis+%E5%86%85%E5%AD%98&level=CRITICAL`.

/// `None` for any other text.
pub fn fields(text: &str) -> Option<Vec<(String, String)>> {
    let text = text.trim();
    if text.contains(char::is_whitespace) || !text.contains('&') || text.starts_with("http") {
        return None;
    }

    let mut fields = Vec::new();
    for field in text.split('&') {
        if let Some((key, value)) = field.split_once('=') {
            fields.push((decoded(key), decoded(value)));
        }
    }
    Some(fields)
}

fn decoded(text: &str) -> String {
    let mut bytes = Vec::new();
    let mut at = 0;
    while let Some(&byte) = text.as_bytes().get(at) {
        let digits = text.get(at + 1..at + 3).filter(|_| byte == b'%');
        match digits.and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            Some(escaped) => {
                bytes.push(escaped);
                at += 3;
            }
            None => {
                bytes.push(if byte == b'+' { b' ' } else { byte });
                at += 1;
            }
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
