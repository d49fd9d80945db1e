//! A quick guess at whether a query holds a trace or an alert, which needs none of the parsers.
//!
//! The browser asks it before downloading them. A wrong yes costs that download, but a wrong no
//! loses the trace, so the guess errs towards yes. It is part of the search module, which every
//! visitor loads, so it must stay tiny.

/// What is left of a frame on a single line, as it looks in a [`shape`]. `*` is any text.
#[rustfmt::skip]
const CLUES: &[&str] = &[
    // A JSON record and HTML entities, which may hide any of the others.
    "{\"", "&*;",
    // An alert on one line: as a form or as labels, and as Alertmanager titles it.
    "=*=", "[FIRING", "{'",
    // JVM, Node and .NET: `at com.acme.Order.pay(Order.java:12)`.
    " at *(*)", "在 *.*(*)", "於 *.*(*)", "于 *.*(*)", "場所 *.*(*)", "@bci=",
    // Node without a function, `at /srv/cart.js:4:29`, but not `at 02:14:07`.
    " at *.*:0:0", " at */*:0:0", " at *:*:0:0", " at *<*:0:0", " at *[*:0:0",
    // Firefox and Safari: `total@https://a.test/cart.js:4:29`.
    "@*:0:0", "[native code]",
    // IPython.
    "File *:0", "In*[0]", ".py* in ", "<ipython-",
    // Lua.
    "0: in ", "]: in ", "]: at 0x",
    // Python, Ruby and Perl.
    "File *, line 0", ":0:in ", " called at ",
    // gdb, lldb, the sanitizers, PHP and the `crash` utility: `#1 0x7f81 in flush ()`.
    "#0*0x", "#0 *(", "#0 [", "#0 {", "PHP*0. *(",
    // Android, and the Java frames of an `hs_err` file.
    "#0 pc ", " j *.*(*)", " J *.*(*)",
    // Rust, and Node's native frames.
    " panicked at", "0: *.rs:", " at *.rs:", "0: 0x* - ", "0: 0*::",
    // glog and Valgrind.
    "@ 0", "@0x", "@*(nil)", " at 0x*: ", " by 0x*: ",
    // Doris and ClickHouse.
    "0# ", "0. 0x", "::*)* in ", "0. inlined ",
    // Go, the kernel and MySQL: `schedule+0x29/0x70`.
    "+0x", "[<", "[0x", "!*[*]",
];

/// Whether `text` is worth parsing: true for a pasted trace, even one that lost its line breaks,
/// and false for keywords, a sentence or an ordinary error line.
pub fn may_hold_trace(text: &str) -> bool {
    // Nobody types a line break, a tab or a colour code into a search box.
    if text.trim().bytes().any(|byte| byte.is_ascii_control()) {
        return true;
    }

    // Line breaks as JSON and syslog escape them.
    if has_clue(text, "\\n") || has_clue(text, "#012") {
        return true;
    }

    let shape = shape(text);
    CLUES.iter().any(|clue| has_clue(&shape, clue))
}

/// `text` after a space, with `0` for each number and one space for each run of white space or
/// quoting marks: `> #12  0x7f` becomes ` #0 0x0f`.
fn shape(text: &str) -> String {
    let mut shape = String::new();
    let mut previous = ' ';
    shape.push(previous);

    for ch in text.chars() {
        let ch = match ch {
            '0'..='9' => '0',
            '>' | '|' => ' ',
            _ if ch.is_whitespace() => ' ',
            _ => ch,
        };
        if ch != previous || !matches!(ch, '0' | ' ') {
            shape.push(ch);
        }
        previous = ch;
    }
    shape
}

/// Whether the fragments between the stars of `clue` occur in `text`, in their order.
fn has_clue(text: &str, clue: &str) -> bool {
    // On bytes, since `str::find` would bring a searcher larger than all of this module.
    let mut rest = text.as_bytes();
    for fragment in clue.as_bytes().split(|&byte| byte == b'*') {
        let mut windows = rest.windows(fragment.len());
        let Some(at) = windows.position(|window| window == fragment) else {
            return false;
        };
        rest = &rest[at + fragment.len()..];
    }
    true
}
