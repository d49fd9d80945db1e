//! Characters of the symbol fonts, which mean nothing in any other font.

use super::content::{CHECKED, CROSSED, UNCHECKED};

/// Word adds this to a symbol's code, which puts it in the private use area. WPS may not.
const PRIVATE_OFFSET: u32 = 0xF000;

pub fn is_private(ch: char) -> bool {
    (PRIVATE_OFFSET..PRIVATE_OFFSET + 0x100).contains(&u32::from(ch))
}

pub fn to_unicode(font: &str, code: u32) -> Option<char> {
    let code = code.checked_sub(PRIVATE_OFFSET).unwrap_or(code);
    Some(match (font, code) {
        ("Wingdings", 0x6F..=0x72 | 0xA8) | ("Wingdings 2", 0x2A | 0xA3) => UNCHECKED,
        ("Wingdings", 0xFE) | ("Wingdings 2", 0x52) => CHECKED,
        ("Wingdings", 0x78 | 0xFD) | ("Wingdings 2", 0x51 | 0x53 | 0x54) => CROSSED,
        ("Wingdings", 0xFC) | ("Wingdings 2", 0x50) => '✓',
        ("Wingdings", 0xFB) | ("Wingdings 2", 0x4F) => '✗',
        ("Wingdings", 0x6E | 0xA7) | ("Wingdings 2", 0xA2) => '■',
        ("Wingdings", 0x6C | 0x9F) | ("Symbol", 0xB7) => '•',
        ("Wingdings", 0xD8 | 0xE0 | 0xE8 | 0xF0) | ("Symbol", 0xAE | 0xDE) => '→',
        ("Wingdings", 0xDF | 0xE7 | 0xEF) | ("Symbol", 0xAC | 0xDC) => '←',
        ("Wingdings", 0x4A) => '☺',
        ("Symbol", 0x6D) => 'μ',
        ("Symbol", 0xA3) => '≤',
        ("Symbol", 0xB0) => '°',
        ("Symbol", 0xB1) => '±',
        ("Symbol", 0xB3) => '≥',
        ("Symbol", 0xB4) => '×',
        ("Symbol", 0xB9) => '≠',
        _ if font.contains("dings") || font == "Symbol" => return None,
        _ => return char::from_u32(code).filter(|ch| !ch.is_control()),
    })
}
