//! Reduces a trace to what stays the same when the crash happens again.

mod names;

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::model::{Format, Relation, Stack, Trace};
use crate::ownership::{is_entry_point, reporting_frames};
use names::stable_name;

impl Trace {
    /// The function names of each distinct stack, innermost first. The root cause's stack comes
    /// first, then the exceptions around it, then the rest in the order of the text.
    ///
    /// Addresses, arguments, templates, generated numbers and repeats are left out. So are the
    /// frames that start a thread or report a crash, which differ between printers.
    pub fn signatures(&self) -> Vec<Vec<String>> {
        let mut stacks: Vec<_> = self.stacks.iter().collect();
        stacks.sort_by_key(|stack| Reverse(depth_among_causes(stack)));

        let mut signatures = Vec::new();
        // Kept sorted. The code of a hash set would add to what browsers download.
        let mut seen = Vec::new();
        for stack in stacks {
            let names = signature(stack, self.format);
            if !names.is_empty()
                && let Err(place) = seen.binary_search(&names)
            {
                seen.insert(place, names.clone());
                signatures.push(names);
            }
        }
        signatures
    }

    /// The exception or signal at the end of the chain of causes, and its message. Either may be empty.
    pub fn root_cause(&self) -> (&str, &str) {
        let causes = self.stacks.iter().filter(|stack| stack.exception.is_some());
        let (exception, message) =
            match causes.min_by_key(|stack| Reverse(depth_among_causes(stack))) {
                Some(root) => (&root.exception, &root.message),
                None => (&self.exception, &self.message),
            };
        (
            exception.as_deref().unwrap_or(""),
            message.as_deref().unwrap_or(""),
        )
    }

    /// The exception types and signals that the trace names, causes included, without repeats.
    pub fn exceptions(&self) -> Vec<&str> {
        let of_stacks = self.stacks.iter().flat_map(|stack| &stack.exception);

        let mut exceptions = Vec::new();
        let mut seen = HashSet::new();
        for name in self.exception.iter().chain(of_stacks) {
            if seen.insert(name) {
                exceptions.push(name.as_str());
            }
        }
        exceptions
    }
}

/// `None` for a stack outside the chain of causes, such as a thread.
fn depth_among_causes(stack: &Stack) -> Option<isize> {
    match stack.relation {
        Relation::Main | Relation::Cause => Some(stack.depth),
        Relation::Suppressed | Relation::Thread | Relation::Related => None,
    }
}

fn signature(stack: &Stack, format: Format) -> Vec<String> {
    let frames = &stack.frames;
    let mut names: Vec<_> = frames[reporting_frames(frames, format)..]
        .iter()
        .filter(|frame| !frame.unreliable && !is_entry_point(frame, format))
        .filter_map(|frame| stable_name(frame, format))
        .collect();

    // A stack of nothing but such frames is still better matched by them than by nothing.
    if names.is_empty() {
        names.extend(frames.iter().filter_map(|frame| stable_name(frame, format)));
    }

    // Recursion goes to a different depth each time.
    names.dedup();
    names
}

#[cfg(test)]
mod tests {
    use crate::parse;

    fn signatures(text: &str) -> Vec<Vec<String>> {
        parse(text)[0].signatures()
    }

    #[test]
    fn native_printers_agree() {
        let glog = "\
@ 0x1 google::LogMessage::Fail()
@ 0x2 kv::Sink::~Sink()
@ 0x3 kv::Sink::~Sink()
@ 0x4 std::shared_ptr<>::reset()
@ 0x5 _start
";
        let gdb = "\
#0  __GI_raise (sig=6) at raise.c:50
#1  0x9 in ?? ()
#2  0x9 in google::LogMessage::Fail () at l.cc:1
#3  0x8 in kv::Sink::~Sink (this=0x1) at a.cc:2
#4  0x7 in std::shared_ptr<kv::Sink>::reset (this=0x2) at p.h:3
";
        let mysql = "\
./kvd(_ZN2kv4SinkD1Ev+0x1)[0x1]
./kvd(_ZNSt10shared_ptrIN2kv4SinkEE5resetEv+0x2)[0x2]
";
        for text in [glog, gdb, mysql] {
            assert_eq!(
                signatures(text),
                [["kv::Sink::~Sink", "std::shared_ptr::reset"]]
            );
        }
    }

    #[test]
    fn an_alias_is_its_function_and_a_frame_without_a_symbol_is_its_library() {
        let text = "\
#0  0x1 in IA__g_object_unref (object=0x1) at gobject.c:50
#1  0x2 in ?? () from /usr/lib/libgtk-3.so.0.2404
#2  0x3 in ?? () from /usr/lib/libgtk-3.so.0.2404
#3  0x4 in ?? () from /usr/bin/editor
#4  0x5 in ?? () from /lib/libc.so.6
";
        assert_eq!(signatures(text), [["g_object_unref", "libgtk-3.so"]]);
    }

    #[test]
    fn ruby_versions_agree() {
        let old = "\
/a/out.rb:8:in `block (2 levels) in emit'
/a/out.rb:7:in `emit'
/a/in.rb:1:in `run'
";
        let new = "\
/b/out.rb:9:in 'block in Fluent::Out#emit'
/b/in.rb:2:in 'Fluent::In.run'
";
        assert_eq!(signatures(old), [["out.rb:emit", "in.rb:run"]]);
        assert_eq!(signatures(old), signatures(new));
    }

    #[test]
    fn generated_names_lose_their_numbers() {
        let text = "\
at a.B.lambda$pay$2(B.java:1)
at a.B$$Lambda$14/0x0800.run(Unknown Source)
at a.C$$EnhancerBySpringCGLIB$$9f3a.pay(<generated>)
at jdk.proxy2.$Proxy81.find(Unknown Source)
";
        assert_eq!(
            signatures(text),
            [[
                "a.B.lambda$pay$",
                "a.B.run",
                "a.C.pay",
                "jdk.proxy.$Proxy.find"
            ]]
        );
    }

    #[test]
    fn the_root_cause_comes_first() {
        let text = "\
a.OuterException
\tat a.B.outer(B.java:1)
Caused by: a.InnerException
\tat a.B.inner(B.java:2)
";
        assert_eq!(signatures(text), [["a.B.inner"], ["a.B.outer"]]);
        assert_eq!(
            parse(text)[0].exceptions(),
            ["a.OuterException", "a.InnerException"]
        );
    }

    #[test]
    fn identical_threads_count_once() {
        let thread = "\"t\" prio=5 tid=0x1\n\tat a.B.c(B.java:1)\n\n";
        assert_eq!(signatures(&thread.repeat(3)), [["a.B.c"]]);
    }
}
